#include "core/adapters/librdkafka/strips.h"

#include "core/kafka/record/commit_record.h"

namespace minikafka::remote {
namespace {

constexpr Milliseconds timeout{3'000};
/// A band is fetched again after this time, because compaction may remove a record and Kafka does not notify us.
constexpr Milliseconds shelfLife{10'000};

} // namespace

void Strips::fetch(auto job, auto keep)
{
    m_isFetching = true;
    m_worker.run(job, [this, keep, subject = m_subject](auto read) {
        if (read && subject == m_subject)
            keep(std::move(*read));
        m_isFetching = false;
        m_restsUntil = instantNow() + Milliseconds(read ? 0 : 300); // Pause after a failure. The next survey retries.
        m_changed();
    });
}

void Strips::fill(TopicSnapshot& topic, const View& view, int incarnation, bool mayFetch)
{
    if (const Subject subject{topic.info.name, incarnation, view.formats};
        std::exchange(m_subject, subject) != subject) {
        m_bands.clear();
        m_selectedAt.reset();
    }
    std::vector<Need> needs;
    fillStrip(topic.log(), view, topic.strip, needs);
    const int count = static_cast<int>(topic.info.partitions.size());
    const int first = std::clamp(view.firstPartition, 0, count - 1);
    for (int number = first; number < std::min(first + view.partitionSpan, count); ++number)
        fillStrip(topic.info.partitions[static_cast<std::size_t>(number)], view.tail(number),
                  topic.tails.emplace_back(PartitionTail{number, {}}).strip, needs);
    m_bands = std::exchange(m_shown, {});

    const OffsetRange stored{topic.log().logStartOffset, topic.log().highWatermark};
    const bool canSelect = view.selectedOffset && !topic.log().isOffline && stored.contains(*view.selectedOffset);
    const bool hasSelected = canSelect && m_selectedAt == std::pair(topic.partition, *view.selectedOffset);
    topic.selected = hasSelected ? m_selected : nullptr;
    if (m_isFetching || !mayFetch || instantNow() < m_restsUntil)
        return;
    if (canSelect && !hasSelected)
        return fetchSelected(topic.partition, *view.selectedOffset);

    // The partitions take turns. Otherwise a busy partition would keep the later ones from being fetched.
    std::ranges::stable_partition(needs, [&](const Need& it) { return it.key.partition > m_lastPartition; });
    std::ranges::stable_partition(needs, &Need::isMissing);
    if (!needs.empty())
        fetchBands(needs.front());
}

void Strips::fillStrip(const PartitionInfo& log, const View& view, StripSnapshot& strip, std::vector<Need>& needs)
{
    const Key key{log.partition, std::max<std::int64_t>(view.bandSize, 1)};
    const std::int64_t size = key.bandSize;
    const Offset wanted = view.followsEnd ? log.highWatermark - view.span : view.firstOffset;
    const Offset first = std::clamp(wanted, log.logStartOffset, log.highWatermark) / size * size;
    const Offset end = view.followsEnd ? log.highWatermark : std::min(wanted + view.span, log.highWatermark);
    strip = {{first, first}, size, {}};

    std::optional<Need> need;
    const Instant stale = instantNow() - shelfLife;
    const Bands& known = m_bands[key];
    for (Offset start = first; start < end && (start - first) / size < maxBands; start += size) {
        const Offset bandEnd = std::min(start + size, log.highWatermark);
        const auto band = known.find(start);
        const bool isMissing
            = band == known.end() || (band->second.end < bandEnd && std::ssize(band->second.records) < samplesPerBand);
        if (isMissing && (!need || !need->isMissing))
            need = {key, {std::max(start, log.logStartOffset), bandEnd}, true};
        else if (!need && band->second.fetched < stale)
            need = {key, {std::max(start, log.logStartOffset), bandEnd}, false};
        else if (need && need->offsets.end == start && (isMissing || band->second.fetched < stale))
            need->offsets.end = bandEnd;
        if (band == known.end())
            continue;

        m_shown[key].insert(*band);
        if (strip.covered.isEmpty()) // After a scroll to the left, show the cached bands until the others arrive.
            strip.covered = {start, start};
        if (strip.covered.end != start)
            continue;
        strip.covered.end = isMissing ? band->second.end : bandEnd;
        if (band->second.damaged)
            strip.damaged.push_back(*band->second.damaged);
        std::ranges::copy_if(band->second.records, std::back_inserter(strip.records),
                             [&](const auto& it) { return it.offset >= log.logStartOffset; });
    }
    if (need && !log.isOffline)
        needs.push_back(*need);
}

Result<Strips::Bands> Strips::readBands(Reader& reader, ReadRequest stretch, std::int64_t bandSize, ByteFormats formats)
{
    // Narrow bands are read completely. From wide bands, only the first records are read. Stop after about 100 ms.
    const bool samples = bandSize > 64;
    const Instant until = instantNow() + Milliseconds(100);
    const Offset end = stretch.offsets.end;
    Bands bands;
    do {
        const Offset first = stretch.offsets.first / bandSize * bandSize;
        stretch.offsets.end = samples ? std::min(first + bandSize, end) : end;
        stretch.maxRecords = samples ? samplesPerBand : INT64_MAX;
        const auto read = reader.read(stretch, timeout);
        if (!read || (read->nextOffset <= stretch.offsets.first && !read->metDamage))
            return bands.empty() ? fail(read ? errorOf(RD_KAFKA_RESP_ERR_OFFSET_OUT_OF_RANGE) : read.error())
                                 : Result<Bands>(bands);

        // We cannot know where a damaged batch ends, so continue with a new read at the next band.
        const Offset reached = read->nextOffset + (read->metDamage ? 1 : 0);
        for (Offset start = first; start < reached; start += bandSize)
            bands[start] = {{}, std::min(start + bandSize, stretch.offsets.end), instantNow()};
        if (read->metDamage)
            bands.rbegin()->second.damaged = OffsetRange{read->nextOffset, reached};
        for (const Record& record : read->records) {
            if (auto& previews = bands[record.offset / bandSize * bandSize].records;
                std::ssize(previews) < samplesPerBand)
                previews.push_back(previewOf(record, stretch.where.topic, formats));
        }
        stretch.offsets.first = bands.rbegin()->second.end;
    } while (stretch.offsets.first < end && instantNow() < until);
    return bands;
}

void Strips::fetchBands(const Need& need)
{
    constexpr std::int64_t maxBytes = std::int64_t(4) << 20;
    const Key key = need.key;
    m_lastPartition = key.partition;
    const ReadRequest stretch{
        {m_subject.topic, key.partition}, m_subject.incarnation, need.offsets, maxBands, maxBytes};
    const auto job = [=, formats = m_subject.formats](Reader& reader) {
        return readBands(reader, stretch, key.bandSize, formats);
    };
    fetch(job, [this, key](Bands read) {
        read.merge(m_bands[key]);
        m_bands[key] = std::move(read);
    });
}

void Strips::fetchSelected(int partition, Offset offset)
{
    const ReadRequest stretch{{m_subject.topic, partition}, m_subject.incarnation, {offset, offset + 1}, 1, 1};
    const auto job = [=](Reader& reader) { return reader.read(stretch, timeout); };
    fetch(job, [=, this](Read read) {
        m_selectedAt = {partition, offset};
        m_selected = read.records.empty() ? nullptr : std::make_shared<const Record>(std::move(read.records.front()));
    });
}

} // namespace minikafka::remote
