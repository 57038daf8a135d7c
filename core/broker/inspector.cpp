#include "core/broker/inspector.h"

#include "core/text/encoding.h"
#include "core/text/text.h"

namespace minikafka {
namespace {

constexpr std::int64_t maxBands = 2'000;
constexpr std::int64_t samplesPerBand = 4;
/// Requests wait while we look, so one look reads no more than this.
constexpr std::int64_t bytesPerLook = std::int64_t(2) << 20;

RecordPreview previewOf(const Record& record)
{
    constexpr std::size_t shownBytes = 120;
    const auto& [key, value, headers] = record.payload;
    RecordPreview preview;
    preview.offset = record.offset;
    if (key) {
        preview.key = asUtf8(shortened(*key, shownBytes));
        // Keys that differ by one in their last character, as user-1 and user-2 do, get neighbouring hashes.
        for (const char byte : *key)
            preview.keyHash = (preview.keyHash * 31U) + static_cast<unsigned char>(byte);
    }
    preview.valueKind = kindOf(value);
    if (value) {
        preview.valueBytes = std::ssize(*value);
        preview.value = preview.valueKind == ValueKind::Binary ? "" : shortened(*value, shownBytes);
    }
    return preview;
}

} // namespace

TopicSnapshot Inspector::inspect(const std::shared_ptr<PlainTopic>& topic, const View& view)
{
    if (m_topic.lock() != topic || m_loadCount != topic->loadCount()) {
        m_topic = topic;
        m_loadCount = topic->loadCount();
        m_bands.clear();
        m_selected.reset();
    }

    TopicSnapshot snapshot;
    snapshot.info = topic->info();
    snapshot.groups = topic->groups();
    snapshot.folder = topic->folder().string();
    if (topic->checkOnline()) {
        snapshot.isComplete = readStrip(topic->log(), view, snapshot.strip);
        readSelected(topic->log(), view.selectedOffset);
        snapshot.selected = m_selected;
    }
    if (view.showsFiles) {
        for (const auto name : {PlainTopic::logFileName, PlainTopic::offsetsFileName})
            snapshot.files.push_back(readTail(topic->folder() / name));
    }
    return snapshot;
}

bool Inspector::readStrip(Log& log, const View& view, StripSnapshot& strip)
{
    const std::int64_t size = std::max<std::int64_t>(view.bandSize, 1);
    if (std::exchange(m_bandSize, size) != size)
        m_bands.clear();

    const Offset logEnd = log.logEndOffset();
    const Offset wanted = view.followsEnd ? logEnd - view.span : view.firstOffset;
    const Offset first = std::clamp(wanted, log.logStartOffset(), logEnd) / size * size;
    const Offset end = view.followsEnd ? logEnd : std::min(wanted + view.span, logEnd);
    strip = {{first, first}, size, {}};

    std::map<Offset, Band> kept;
    std::int64_t budget = bytesPerLook;
    for (Offset start = first; start < end && (start - first) / size < maxBands && budget > 0; start += size) {
        Band band;
        if (const auto known = m_bands.find(start); known != m_bands.end()) {
            band = known->second;
        } else if (const auto read = log.read(start, {std::min(size, samplesPerBand), bytesPerLook / 16})) {
            budget -= read->records.sizeBytes();
            for (const Record& record : read->records.records()) {
                if (record.offset - start < size)
                    band.push_back(previewOf(record));
            }
        } else {
            break;
        }
        strip.records.insert(strip.records.end(), band.begin(), band.end());
        strip.covered.end = start + std::min(size, logEnd - start);
        if (logEnd - start >= std::min(size, samplesPerBand) && (!band.empty() || logEnd - start >= size))
            kept[start] = std::move(band); // Otherwise the next append may add to its samples.
    }

    const bool isComplete = budget > 0 || strip.covered.end >= end;
    if (!isComplete)
        kept.merge(m_bands);
    m_bands = std::move(kept);
    return isComplete;
}

void Inspector::readSelected(Log& log, std::optional<Offset> offset)
{
    if (m_selected && offset == m_selected->offset)
        return;
    m_selected.reset();
    const auto read = log.read(offset.value_or(log.logEndOffset()), {});
    if (!read)
        return;
    for (Record& record : read->records.records()) {
        if (record.offset == offset)
            m_selected = std::make_shared<const Record>(std::move(record));
    }
}

FileExcerpt Inspector::readTail(const Path& path)
{
    constexpr std::int64_t tailBytes = 4096;
    FileExcerpt excerpt;
    excerpt.name = path.filename().string();
    const auto file = m_disk.open(path, OpenMode::Existing);
    if (!file) {
        excerpt.text = file.error().message;
        return excerpt;
    }

    excerpt.sizeBytes = (*file)->state().value_or(FileState{}).sizeBytes;
    excerpt.isWhole = excerpt.sizeBytes <= tailBytes;
    const FilePosition start{std::max<std::int64_t>(excerpt.sizeBytes - tailBytes, 0)};
    const auto tail = readPart(**file, start, tailBytes);
    std::string_view text = tail ? *tail : tail.error().message;
    if (const auto lineEnd = text.find('\n'); !excerpt.isWhole && lineEnd + 1 < text.size())
        text.remove_prefix(lineEnd + 1); // Start with a whole line, if there is one. (npos + 1 is 0.)
    excerpt.text = asUtf8(text);
    return excerpt;
}

} // namespace minikafka
