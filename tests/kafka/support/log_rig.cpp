#include "tests/kafka/support/log_rig.h"

#include "core/base/text/text.h"

#include <QtGlobal>

namespace minikafka::testing {
namespace {

constexpr std::string_view folder = "/t-0";

template <class T>
T must(Result<T> result)
{
    if (!result)
        qFatal("%s", result.error().message.c_str());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace

Result<AppendResult> appendTo(Log& log, std::span<const Payload> records, TimestampMs now, Codec codec)
{
    auto packed = packBatches(records, now, {.codec = codec});
    return packed ? log.appendAsLeader(packed->bytes) : fail(packed.error());
}

LogRig::LogRig(const TopicSettings& settings) : config(settings)
{
    must(SegmentedLog::createFiles(*disk, folder));
    must(disk->syncFolder("/"));
    open();
}

Path LogRig::pathOf(Offset base, std::string_view extension)
{
    return Path(folder) / segmentFileName(base, extension);
}

void LogRig::open(std::unique_ptr<MemoryDisk> other)
{
    log.reset();
    problems.clear();
    if (other)
        disk = std::move(other);
    log = must(
        SegmentedLog::open(*disk, folder, config, true, [this](const std::string& it) { problems += it + "\n"; }));
}

void LogRig::append(std::string_view keys, Codec codec)
{
    std::vector<Payload> batch;
    for (const char key : keys) {
        const Offset offset = log->logEndOffset() + std::ssize(batch);
        batch.push_back({lowerCased({&key, 1}), key < 'a' ? std::nullopt : NullableBytes(concat(1000 + offset))});
        model.push_back({offset, now, batch.back()});
    }
    must(appendTo(*log, batch, now, config.compression.value_or(codec)));
    now += 10;
}

void LogRig::appendSingly(std::string_view keys)
{
    for (const char& key : keys)
        append({&key, 1});
}

void LogRig::roll()
{
    must(log->roll(log->logEndOffset()));
}

CompactionReport LogRig::compact(std::int64_t maxMapBytes)
{
    while (!must(log->syncNextClosed(INT64_MAX))) {}
    must(log->checkpoint());
    Compaction compaction(*log, now, maxMapBytes);
    while (!must(compaction.step())) {}
    return compaction.report();
}

std::vector<Record> LogRig::records()
{
    std::vector<Record> found;
    for (Offset from = log->logStartOffset(); from < log->logEndOffset();) {
        const auto read = log->read(from, {.maxRecords = 3});
        const std::string message = read ? "" : read.error().message;
        const auto resume
            = read ? read->nextOffset : toInteger(replaced(message.substr(message.rfind(' ') + 1), ".", ""));
        if (!(resume > from))
            qFatal("Stuck at offset %lld. %s", static_cast<long long>(from), message.c_str());
        for (Record& record : read ? read->records.records() : std::vector<Record>{})
            found.push_back(std::move(record));
        from = *resume;
    }
    return found;
}

std::string LogRig::offsets()
{
    std::string text;
    for (const Record& record : records())
        minikafka::append(text, text.empty() ? "" : " ", record.offset);
    return text;
}

std::string LogRig::bases() const
{
    std::string text;
    for (const auto& segment : log->segments())
        minikafka::append(text, text.empty() ? "" : " ", segment->baseOffset());
    return text;
}

std::int64_t LogRig::wrongRecords()
{
    const auto found = records();
    return std::count_if(found.begin(), found.end(), [&](const Record& it) {
        return it.offset >= std::ssize(model) || it != model[static_cast<std::size_t>(it.offset)];
    });
}

} // namespace minikafka::testing
