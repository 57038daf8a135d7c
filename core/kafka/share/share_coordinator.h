// The durable memory of all share groups: their settings, and their state on each partition. Each change is a record in
// __share_group_state, and at the start the table is read back from there.
//
// An acknowledgement is stored before it is answered, so an accepted record is never delivered again. A lock is never
// stored. After a crash, each record that was acquired is available again, so none is lost.
#pragma once

#include "core/kafka/partition/internal_log.h"
#include "core/kafka/share/share_partition.h"

namespace minikafka::share {

class ShareCoordinator {
public:
    struct Entry {
        std::string topicName;
        SharePartition state;
        int leaderEpoch = 0; ///< Of the leader that gave out the locks.
        int snapshotEpoch = 0;
        TimestampMs createTime = 0;
    };
    using Entries = std::map<SharePartitionKey, Entry>;

    ShareCoordinator(BrokerContext& context, InternalLog& log) : m_context(context), m_log(log) {}

    /// A damaged batch is skipped, so its partition keeps an older state, and some records are delivered again.
    void load();
    /// If the log could not be read, nothing may be handed out: we would not know what has been accepted.
    [[nodiscard]] const Result<void>& checkLoaded() const { return m_loaded; }

    /// A change that needs no record, such as a new lock, may be made directly in an entry.
    [[nodiscard]] Entries& entries() { return m_entries; }
    [[nodiscard]] const Entries& entries() const { return m_entries; }
    /// Adds or replaces an entry, but only if the log has taken it.
    Result<void> store(const SharePartitionKey& key, Entry entry, Durability durability);
    /// Removes the entries that pass `test`: all of them, or none.
    Result<void> removeIf(const std::function<bool(const SharePartitionKey&)>& test);
    [[nodiscard]] bool hasEntries(const std::string& group) const { return m_entryCounts.contains(group); }
    [[nodiscard]] const std::map<std::string, int>& entryCounts() const { return m_entryCounts; }

    [[nodiscard]] ShareSettings settingsOf(const std::string& group) const;
    [[nodiscard]] const ShareConfig& configOf(const std::string& group) const;
    Result<void> storeSettings(const std::string& group, const ShareSettings& settings);

private:
    void apply(const ShareStateRecord& record);
    void apply(const ShareSettingsRecord& record);
    Result<void> append(std::span<const Payload> records, Durability durability);

    BrokerContext& m_context;
    InternalLog& m_log;
    Result<void> m_loaded;
    Entries m_entries;
    std::map<std::string, int> m_entryCounts; ///< By group.
    std::map<std::string, std::pair<ShareSettings, ShareConfig>> m_settings;
};

} // namespace minikafka::share
