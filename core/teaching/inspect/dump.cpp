#include "core/teaching/inspect/dump.h"

#include "core/base/text/encoding.h"
#include "core/kafka/api/internal_records.h"
#include "core/kafka/log/plain/plain_log.h"
#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/record/commit_record.h"
#include "core/kafka/record/record_json.h"
#include "core/kafka/topics/own_files.h"
#include "core/kafka/topics/settings_file.h"

namespace minikafka {
namespace {

constexpr std::int64_t largestIndex = std::int64_t(64) << 20;

class Dumper {
public:
    Dumper(FileSystem& disk, const PrintLine& print) : m_disk(disk), m_print(print) {}

    Result<void> anything(const Path& path)
    {
        if (const auto state = m_disk.state(path); !state)
            return fail(state.error());
        const std::string name = path.filename().string();
        if (m_disk.list(path))
            return folder(path, 0);
        if (name == settingsFileName || name == plainLogFileName)
            return folder(path.parent_path(), 0);

        const auto base = baseOffsetOf(name.substr(0, name.find('.')), "");
        if (name.ends_with(".index") || name.ends_with(".timeindex"))
            return base ? index(path, *base) : refuse(name + " must have its own name, which gives its base offset.");
        if (name.ends_with(".txnindex"))
            return transactionIndex(path);
        if (base || name.ends_with(".log"))
            return segment(path, base);
        return refuse(name + " is no segment (.log), index (.index, .timeindex, .txnindex) or topic folder.");
    }

    std::int64_t faults = 0;

private:
    void say(const std::string& line) { m_isRead = m_isRead && m_print(line); }
    void complain(const std::string& line)
    {
        ++faults;
        say(line);
    }

    /// Dumps a folder: a topic, one broker's part of a topic, a partition, or @cluster.
    Result<void> folder(const Path& path, int depth)
    {
        const bool isSegmented = m_disk.state(path / settingsFileName).has_value();
        if (!isSegmented && m_disk.state(path / plainLogFileName))
            return plainLog(path / plainLogFileName);
        if (isSegmented)
            topicHeading(path);

        for (const std::string& name : m_disk.list(path).value_or(std::vector<std::string>{})) {
            const auto base = baseOffsetOf(name);
            const bool isBroker = isSegmented && name.starts_with("broker-") && toInteger(name.substr(7));
            if (isBroker && m_namesBrokers) {
                say("");
                say(concat("Broker ", name.substr(7)));
            }
            const bool leadsOn
                = isBroker
                  || (!isSegmented && toInteger(name.substr(name.rfind('-') + 1)) && name.find('-') != std::string::npos
                      && !holdsPlainTopic(m_disk, path / name) && !holdsTopicSettings(m_disk, path / name));
            if (leadsOn && !isBroker && m_namesPartitions) {
                say("");
                say(concat("Partition ", name.substr(name.rfind('-') + 1), ", in ", asUtf8(name)));
            }
            auto done = base                   ? wholeSegment(path, *base)
                        : leadsOn && depth < 2 ? folder(path / name, depth + 1)
                                               : Result<void>{};
            if (!done)
                return done;
        }
        if (depth == 0 && m_segments == 0)
            return refuse(path.string() + " holds no segments. Name one topic's folder, or a file in it.");
        return {};
    }

    void topicHeading(const Path& path)
    {
        const auto file = loadSettingsFile(m_disk, path / settingsFileName);
        if (!file)
            return complain(file.error().message);
        const auto& partitions = file->partitions;
        const std::size_t replicas = partitions.front().current.size();
        m_namesPartitions = partitions.size() > 1;
        m_namesBrokers = std::ranges::count(partitions, ReplicaPlacement{{1}}) < std::ssize(partitions);
        say(concat("Topic ", asUtf8(topicNameOf(path)), ": segments",
                   m_namesPartitions ? concat(", ", partitions.size(), " partitions") : "",
                   replicas > 1 ? concat(", ", replicas, " replicas") : "", file->settings.empty() ? "" : ", ",
                   settingsText(asChanges(file->settings))));
        for (int number = 0; (m_namesPartitions || m_namesBrokers) && number < std::ssize(partitions); ++number) {
            for (const int broker : partitions.at(static_cast<std::size_t>(number)).all()) {
                if (!m_disk.state(findPartitionFolder(m_disk, path, broker, number)))
                    complain(concat("The folder of partition ", number,
                                    m_namesBrokers ? concat(" on Broker ", broker) : "", " is missing."));
            }
        }
    }

    Result<void> wholeSegment(const Path& partition, Offset base)
    {
        say("");
        auto done = segment(partition / segmentFileName(base), base);
        for (const std::string_view extension : {".index", ".timeindex"}) {
            const Path path = partition / segmentFileName(base, extension);
            if (!m_disk.state(path))
                complain(path.filename().string() + " is missing. The broker will rebuild it.");
            else if (done)
                done = index(path, base);
        }
        const Path aborted = partition / segmentFileName(base, ".txnindex");
        return done && m_disk.state(aborted) ? transactionIndex(aborted) : done;
    }

    /// A segment's offsets end where the next one's begin.
    Offset limitOf(const Path& path, Offset base)
    {
        for (const std::string& name : m_disk.list(path.parent_path()).value_or(std::vector<std::string>{})) {
            if (const auto next = baseOffsetOf(name); next > base && path.extension() == ".log")
                return *next;
        }
        return base + LogSegment::maxOffsets;
    }

    Result<void> eachBatch(const Path& path, OffsetRange allowed, const std::function<void(const StoredBatch&)>& visit)
    {
        const auto file = m_disk.open(path, OpenMode::Existing);
        const auto state = file ? (*file)->state() : fail(file.error());
        if (!state)
            return fail(state.error());
        BatchReader reader(**file, {}, {state->sizeBytes}, allowed);
        while (const auto batch = m_isRead ? reader.next() : std::nullopt)
            visit(*batch);
        return reader.status();
    }

    Result<void> segment(const Path& path, std::optional<Offset> base)
    {
        ++m_segments;
        const std::string folderName = path.parent_path().filename().string();
        const std::string topic = folderName.substr(0, folderName.rfind('-'));
        say(concat(asUtf8(path.filename().string()), ": ",
                   counted(m_disk.state(path).value_or(FileState{}).sizeBytes, "byte")));
        std::int64_t batches = 0;
        std::int64_t records = 0;
        const OffsetRange allowed{base.value_or(0), base ? limitOf(path, *base) : INT64_MAX};
        auto done = eachBatch(path, allowed, [&](const StoredBatch& batch) {
            if (!batch.isSound())
                return complain(concat("  byte ", batch.position.bytes, ": DAMAGED, ", counted(batch.sizeBytes, "byte"),
                                       ": ", batch.damage));
            ++batches;
            records += batch.header.recordCount;
            describe(batch, topic);
        });
        say(concat("  ", counted(batches, "batch", "batches"), ", ", counted(records, "record")));
        return done;
    }

    void describe(const StoredBatch& batch, const std::string& topic)
    {
        const BatchHeader& it = batch.header;
        say(concat("  byte ", batch.position.bytes, ": batch ", it.baseOffset, "-", it.lastOffset(), ", ",
                   counted(it.recordCount, "record"), ", ", counted(batch.sizeBytes, "byte"), ", compression ",
                   nameOf(it.codec()), ", crc ", hexadecimal(it.crc), " ok",
                   it.leaderEpoch > 0 || m_namesBrokers ? concat(", leader epoch ", it.leaderEpoch) : "",
                   it.producerId >= 0 ? concat(", producer ", it.producerId, " sequence ", it.baseSequence) : "",
                   it.isTransactional() ? concat(", transactional, producer epoch ", it.producerEpoch) : "",
                   it.isControl() ? ", transaction marker" : "",
                   it.deleteHorizon() ? concat(", delete horizon ", it.baseTimestamp) : ""));
        if (const auto result = resultInMarker(batch.bytes))
            return say(
                concat("    offset ", it.baseOffset, result == TransactionResult::Commit ? ": COMMIT" : ": ABORT"));
        const auto unpacked = forEachRecord(batch.bytes, [&](const RecordView& record) {
            const Payload payload = record.payload();

            std::string line = "    ";
            appendRecordJson(line, record.offset, record.timestamp, readableRecord(topic, payload).value_or(payload));
            say(line);
            return m_isRead;
        });
        if (!unpacked)
            complain("    DAMAGED: " + unpacked.error().message);
    }

    Result<void> index(const Path& path, Offset base)
    {

        const bool isTimes = path.extension() == ".timeindex";
        SparseIndex file(m_disk, path, isTimes ? SparseIndex::Kind::Times : SparseIndex::Kind::Offsets);
        const std::int64_t size = m_disk.state(path).value_or(FileState{}).sizeBytes;
        if (size > largestIndex)
            return fail(ErrorCode::TooLarge, "The limit for an index is ", byteSize(largestIndex), ".");
        file.reset(size / file.entryBytes());
        auto entries = file.entries(0, file.count());
        if (!entries)
            return fail(entries.error());
        while (!entries->empty() && entries->back().key == 0 && entries->back().value == 0)
            entries->pop_back(); // Kafka fills its active indexes with zeros, to 10 MiB.

        // Both kinds of index entry name a batch by its last offset, and add its position or its timestamp.
        std::map<Offset, std::optional<std::int64_t>> actual;
        for (const auto& [key, value] : *entries)
            actual[base + (isTimes ? value : key)];
        const Path log = path.parent_path() / segmentFileName(base);
        const auto checked = eachBatch(log, {base, base + LogSegment::maxOffsets}, [&](const StoredBatch& batch) {
            if (const auto named = actual.find(batch.offsets.end - 1); named != actual.end() && batch.isSound())
                named->second = isTimes ? batch.header.maxTimestamp : batch.position.bytes;
        });

        say(concat(path.filename().string(), ": ", counted(std::ssize(*entries), "entry", "entries"),
                   checked ? "" : ", not checked without the segment"));
        for (const auto& [key, value] : *entries) {
            const Offset offset = base + (isTimes ? value : key);
            const std::string line = isTimes ? concat("  time ", key, " -> offset ", offset)
                                             : concat("  offset ", offset, " -> byte ", value);
            if (!checked || actual[offset] == (isTimes ? key : value)
                || (!isTimes && startsEarlier(log, base, value, offset)))
                say(line);
            else
                complain(line + ": WRONG, no sound batch agrees");
        }
        if (size % file.entryBytes() != 0)
            complain(concat("  DAMAGED: ", counted(size % file.entryBytes(), "byte"), " after the last whole entry"));
        return {};
    }

    Result<void> transactionIndex(const Path& path)
    {
        const auto file = m_disk.open(path, OpenMode::Existing);
        const auto bytes = file ? readPart(**file, {}, largestIndex) : fail(file.error());
        if (!bytes)
            return fail(bytes.error());
        const auto entries = AbortedTransaction::readAll(*bytes);
        say(concat(asUtf8(path.filename().string()), ": ", counted(std::ssize(entries), "aborted transaction")));
        for (const AbortedTransaction& it : entries)
            say(concat("  producer ", it.producerId, ": offsets ", it.firstOffset, "-", it.lastOffset,
                       ", last stable offset ", it.lastStableOffset));
        if (const std::size_t rest = bytes->size() % AbortedTransaction::bytes; rest > 0)
            complain(concat("  DAMAGED: ", counted(std::int64_t(rest), "byte"), " after the last whole entry"));
        return {};
    }

    /// Kafka may give several batches one index entry, with the first batch's position and the last batch's offset.
    bool startsEarlier(const Path& log, Offset base, std::int32_t position, Offset offset)
    {
        const auto file = m_disk.open(log, OpenMode::Existing);
        if (!file || position < 0)
            return false;
        BatchReader reader(**file, {position}, {(*file)->state().value_or(FileState{}).sizeBytes}, {base, INT64_MAX});
        auto batch = reader.next();
        while (batch && batch->isSound() && batch->offsets.end <= offset)
            batch = reader.next();
        return batch && batch->isSound() && batch->offsets.end == offset + 1;
    }

    Result<void> plainLog(const Path& path)
    {
        const auto file = m_disk.open(path, OpenMode::Existing);
        const auto state = file ? (*file)->state() : fail(file.error());
        auto read = state ? LogScan(**file, {state->sizeBytes}).advance() : fail(state.error());
        if (!read)
            return fail(read.error());
        const LogLayout scan = std::move(*read).value_or(LogLayout{});
        say(concat("log.jsonl: ", counted(state->sizeBytes, "byte"), ", ", counted(scan.recordCount, "record"),
                   ", next offset ", scan.endOffset));
        say("  This topic is plain: it has lines of text and no batches, so any editor shows it.");
        for (const DamagedLine& line : scan.firstDamaged)
            say(concat("  line ", line.number, ": DAMAGED: ", line.reason));
        faults += scan.damagedCount;
        if (scan.end.bytes < state->sizeBytes)
            complain("  DAMAGED: the last line is cut short");
        return {};
    }

    FileSystem& m_disk;
    const PrintLine& m_print;
    bool m_namesPartitions = false;
    bool m_namesBrokers = false;
    bool m_isRead = true;
    std::int64_t m_segments = 0;
};

} // namespace

Result<std::int64_t> dump(FileSystem& disk, const Path& path, const PrintLine& print)
{
    Dumper dumper(disk, print);
    const auto done = dumper.anything(path);
    return done ? Result<std::int64_t>(dumper.faults) : fail(done.error());
}

} // namespace minikafka
