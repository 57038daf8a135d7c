#include "tests/kafka/support/storage_workload.h"

#include "core/base/text/text.h"
#include "core/kafka/record/record_json.h"

namespace minikafka::testing {
namespace {

constexpr Milliseconds retention{10'000};

Result<TopicInfo> describe(Broker& broker, const std::string& topic)
{
    Result<TopicInfo> info;
    broker.describeTopic(topic, [&](Result<TopicInfo> it) { info = std::move(it); });
    return info;
}

Result<std::vector<Record>> readAll(Broker& broker, const std::string& topic)
{
    Result<std::vector<Record>> records;
    broker.fetch({}, {.where = {topic}, .maxRecords = INT32_MAX}, [&](const Result<FetchResponse>& it) {
        if (it && it->nextOffset == it->highWatermark)
            records = it->records.records();
        else
            records = it ? fail(ErrorCode::Corrupt, "The read stopped early.") : fail(it.error());
    });
    return records;
}

std::map<std::string, std::string> tableOf(std::span<const Record> records)
{
    std::map<std::string, std::string> table;
    for (const Record& record : records) {
        if (record.payload.value)
            table[*record.payload.key] = *record.payload.value;
        else
            table.erase(*record.payload.key);
    }
    return table;
}

} // namespace

std::unique_ptr<Broker> StorageWorkload::open(MemoryDisk& disk, ManualClock& clock, EventSink sink) const
{
    auto broker = Broker::open(disk, clock, {"/", m_durability}, std::move(sink));
    return broker ? std::move(*broker) : nullptr;
}

template <class T>
bool StorageWorkload::ask(const std::function<void(Reply<T>)>& start)
{
    bool isDone = false;
    start([&](const Result<T>& answer) { isDone = answer.has_value(); });
    m_clock.advance(1);
    refusals += isDone ? 0 : 1;
    return isDone;
}

void StorageWorkload::create(const std::string& topic, const TopicOptions& options)
{
    m_topics[topic].isCompacted = options.settings.contains("cleanup.policy");
    m_topics[topic].isCreated = ask<void>([&](auto reply) { m_broker->createTopic({}, topic, options, reply); });
}

/// A record for each letter. A capital is a tombstone.
void StorageWorkload::produce(const std::string& topic, std::string_view keys, Packing packing)
{
    TopicModel& model = m_topics[topic];
    const auto before = describe(*m_broker, topic);
    if (!before || before->offlineReason || (m_disk->diesAt && m_disk->operations > m_disk->diesAt))
        return;
    // The topic is online, so what it refused must have left no trace.
    model.records.resize(model.acknowledged);
    if (before->partitions.at(0).logEndOffset != std::ssize(model.records))
        m_fault = topic + " ends elsewhere than its acknowledged records do.";

    std::vector<Payload> batch;
    for (const char key : keys) {
        batch.push_back({lowerCased({&key, 1}), key < 'a' ? std::nullopt : NullableBytes(concat(++m_values))});
        model.records.push_back({std::ssize(model.records), m_clock.now(), batch.back()});
    }
    if (ask<RecordMetadata>([&](auto reply) { produceRecords(*m_broker, {}, {{topic}, batch, packing}, reply); }))
        model.acknowledged = model.records.size();
}

void StorageWorkload::commit(const std::string& topic)
{
    TopicModel& model = m_topics[topic];
    const auto offset = static_cast<Offset>(model.acknowledged);
    model.commits.emplace_back(offset);
    if (ask<void>([&](auto reply) { m_broker->commit({}, {{topic}, "g", offset}, reply); }))
        model.acknowledgedCommit = model.commits.size() - 1;
}

void StorageWorkload::maintenance(const std::string& topic, Maintenance which)
{
    TopicModel& model = m_topics[topic];
    while (which == Maintenance::Expire && model.mayExpireBelow < std::ssize(model.records)
           && m_clock.now() + 1 - model.records[static_cast<std::size_t>(model.mayExpireBelow)].timestamp
                  > retention.count())
        ++model.mayExpireBelow;
    ask<MaintenanceResponse>(
        [&](auto reply) { m_broker->partitionAdmin()->maintain({}, {topic, anyPartition}, which, reply); });
}

void StorageWorkload::convert(const std::string& topic)
{
    m_topics[topic].mayBeConverted = true;
    m_topics[topic].isConverted = ask<void>([&](auto reply) {
        m_broker->alterTopic({}, topic, {TopicFormat::Segments, {{"segment.bytes", "120"}}}, reply);
    });
}

void StorageWorkload::play()
{
    constexpr Packing singly{.batchBytes = 0};
    create("events", {{}, {{"segment.bytes", "220"}, {"retention.ms", concat(retention.count())}}});
    create("table", {{}, {{"segment.bytes", "260"}, {"cleanup.policy", "compact"}, {"delete.retention.ms", "5000"}}});
    create("old", {});

    produce("events", "ab");
    produce("events", "cdefg", singly);
    commit("events");
    produce("table", "abac", singly);
    produce("table", "dB", {.codec = Codec::Lz4});
    produce("table", "aeD", singly);
    commit("table");
    maintenance("table", Maintenance::Roll);
    maintenance("table", Maintenance::Compact);
    produce("old", "abcdefgh");
    commit("old");
    produce("old", "ij");
    convert("old");
    produce("old", "k");
    commit("old");

    m_clock.advance(retention.count() + 100);
    produce("events", "hi", singly);
    maintenance("events", Maintenance::Expire);
    produce("table", "cCa");
    maintenance("table", Maintenance::Roll);
    maintenance("table", Maintenance::Compact); // The first tombstones go, and segments merge.
    commit("events");
    maintenance("__consumer_offsets", Maintenance::Roll);
    maintenance("__consumer_offsets", Maintenance::Compact);
    m_clock.advance(retention.count() + 100);
    maintenance("events", Maintenance::Expire); // The active segment too.
    produce("events", "j");
    produce("table", "f");

    create("doomed", {TopicFormat::Segments});
    produce("doomed", "a");
    commit("doomed");
    m_topics["doomed"].mayBeDeleted = true;
    ask<void>([&](auto reply) { m_broker->deleteTopic({}, "doomed", reply); });
}

std::string StorageWorkload::run(MemoryDisk& disk)
{
    const auto broker = open(disk, m_clock, [this](const Event& event) { ++events[event.what.index()]; });
    m_disk = &disk;
    m_broker = broker.get();
    if (broker)
        play();
    std::erase_if(m_topics, [](const auto& it) { return it.first.starts_with("__"); });
    return !m_fault.empty() || !broker || disk.diesAt ? m_fault : compare(*broker, true, true);
}

void StorageWorkload::recover(MemoryDisk& disk) const
{
    ManualClock clock;
    std::ignore = open(disk, clock);
}

std::string StorageWorkload::check(MemoryDisk& disk, bool keepsAcknowledged) const
{
    ManualClock clock;
    std::string problems;
    auto broker = open(disk, clock);
    if (!broker)
        return "The folder does not open.";
    if (std::string fault = compare(*broker, keepsAcknowledged, false); !fault.empty())
        return fault;

    std::map<std::string, std::vector<Record>> expected;
    for (const auto& [topic, model] : m_topics) {
        const auto info = describe(*broker, topic);
        if (!info)
            continue;
        const Record last{info->partitions.at(0).logEndOffset, clock.now(), {"z", "0"}};
        (expected[topic] = *readAll(*broker, topic)).push_back(last);
        produceRecords(*broker, {}, {{topic}, {last.payload}}, [](const Result<RecordMetadata>&) {});
    }
    broker.reset();
    broker = open(disk, clock, [&](const Event& event) {
        // A plain topic's unsynced commits may be lost, and their file is left for the user to look at.
        if (const auto* problem = event.as<event::Problem>();
            problem && (keepsAcknowledged || !problem->text.starts_with("offsets.json")))
            problems += problem->text;
    });
    for (const auto& [topic, records] : expected) {
        if (readAll(*broker, topic) != records)
            return topic + " is not the same after one more append and a restart.";
    }
    return problems;
}

std::string StorageWorkload::compare(Broker& broker, bool keepsAcknowledged, bool mayBeOffline) const
{
    for (const auto& [topic, model] : m_topics) {
        const auto info = describe(broker, topic);
        if (!info && model.isCreated && !model.mayBeDeleted
            && (keepsAcknowledged || topic != "old" || model.isConverted))
            return topic + " is gone.";
        if (!info || (info->offlineReason && mayBeOffline))
            continue;
        if (topic == "old" && (info->isSegmented() ? !model.mayBeConverted : model.isConverted))
            return "old has the wrong format.";
        const auto records = readAll(broker, topic);
        if (!records)
            return concat(topic, ": ", records.error().message);
        const PartitionInfo& log = info->partitions.at(0);
        if (keepsAcknowledged && log.logEndOffset < static_cast<Offset>(model.acknowledged))
            return topic + " has lost an acknowledged record.";
        if (const std::string fault = compareRecords(model, log, *records); !fault.empty())
            return concat(topic, " ", fault);

        Result<CommittedResponse> answer;
        broker.committed({}, {topic}, "g", [&](Result<CommittedResponse> it) { answer = std::move(it); });
        if (!answer && !keepsAcknowledged && answer.error().code == ErrorCode::Conflict)
            continue; // A power cut has damaged commits that were not synced, and the group is told so.
        if (!answer)
            return concat(topic, ": ", answer.error().message);
        const std::optional<Offset> committed = answer->committed;
        const auto allowed = std::span(model.commits).subspan(keepsAcknowledged ? model.acknowledgedCommit : 0);
        if (std::find(allowed.begin(), allowed.end(), committed) == allowed.end())
            return topic + " has the wrong commit.";
    }
    return {};
}

std::string StorageWorkload::compareRecords(const TopicModel& model, const PartitionInfo& log,
                                            const std::vector<Record>& found)
{
    if (log.logEndOffset > std::ssize(model.records) || log.logStartOffset > model.mayExpireBelow)
        return "has the wrong ends.";
    if (log.recordCount != std::ssize(found))
        return "counts its records wrongly.";
    const auto appended = std::span(model.records).first(static_cast<std::size_t>(log.logEndOffset));
    for (const Record& record : found) {
        if (record.offset >= log.logEndOffset || record != appended[static_cast<std::size_t>(record.offset)])
            return concat("has the wrong record at offset ", record.offset, ": ", payloadJson(record.payload), " at ",
                          record.timestamp);
    }
    if (model.isCompacted ? tableOf(found) != tableOf(appended)
                          : log.recordCount != log.logEndOffset - log.logStartOffset)
        return "is not a prefix of what was appended.";
    return {};
}

} // namespace minikafka::testing
