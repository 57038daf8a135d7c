#include "core/kafka/share/share_coordinator.h"

namespace minikafka::share {

void ShareCoordinator::load()
{
    m_loaded = m_log.forEachRecord([this](const Payload& payload) {
        if (const auto state = decodeShareState(payload))
            apply(*state);
        else if (const auto settings = decodeShareSettings(payload))
            apply(*settings);
    });
}

void ShareCoordinator::apply(const ShareStateRecord& record)
{
    int& count = m_entryCounts[record.key.group];
    count -= static_cast<int>(m_entries.erase(record.key));
    if (const auto& it = record.snapshot) {
        m_entries[record.key] = {record.topicName, SharePartition(it->startOffset, it->batches), it->leaderEpoch,
                                 it->snapshotEpoch, it->createTime};
        ++count;
    }
    if (count == 0)
        m_entryCounts.erase(record.key.group);
}

void ShareCoordinator::apply(const ShareSettingsRecord& record)
{
    if (record.settings.empty())
        m_settings.erase(record.group);
    else
        m_settings.insert_or_assign(record.group, std::pair(record.settings, ShareConfig(record.settings)));
}

Result<void> ShareCoordinator::store(const SharePartitionKey& key, Entry entry, Durability durability)
{
    const auto old = m_entries.find(key);
    const bool isNew = old == m_entries.end();
    if (isNew && m_entries.size() >= limits::maxSharePartitions)
        return fail(ErrorCode::LimitReached, "All share groups together may read ",
                    counted(limits::maxSharePartitions, "partition"), ". Delete a group first.");

    const TimestampMs now = m_context.clock.now();
    entry.createTime = isNew ? now : old->second.createTime;
    entry.snapshotEpoch = isNew || old->second.snapshotEpoch == INT32_MAX ? 0 : old->second.snapshotEpoch + 1;
    const ShareSnapshot snapshot{entry.state.startOffset(), entry.state.stateBatches(), entry.snapshotEpoch,
                                 entry.leaderEpoch,         entry.createTime,           now};
    if (auto stored = append(std::array{encodeShareState({key, entry.topicName, snapshot})}, durability); !stored)
        return stored;
    m_entries[key] = std::move(entry);
    m_entryCounts[key.group] += isNew ? 1 : 0;
    return {};
}

Result<void> ShareCoordinator::removeIf(const std::function<bool(const SharePartitionKey&)>& test)
{
    std::vector<ShareStateRecord> tombstones;
    std::vector<Payload> records;
    for (const auto& [key, entry] : m_entries) {
        if (test(key))
            records.push_back(encodeShareState(tombstones.emplace_back(ShareStateRecord{key, entry.topicName, {}})));
    }
    if (auto stored = records.empty() ? Result<void>{} : append(records, m_context.durability); !stored)
        return stored;
    for (const ShareStateRecord& it : tombstones)
        apply(it);
    return {};
}

ShareSettings ShareCoordinator::settingsOf(const std::string& group) const
{
    return m_settings.contains(group) ? m_settings.at(group).first : ShareSettings{};
}

const ShareConfig& ShareCoordinator::configOf(const std::string& group) const
{
    static const ShareConfig defaults;
    const auto found = m_settings.find(group);
    return found == m_settings.end() ? defaults : found->second.second;
}

Result<void> ShareCoordinator::storeSettings(const std::string& group, const ShareSettings& settings)
{
    if (settings == settingsOf(group))
        return {};
    if (!m_settings.contains(group) && m_settings.size() >= limits::maxGroups)
        return fail(ErrorCode::LimitReached, "The limit is ", counted(limits::maxGroups, "group"), " with settings.");
    const ShareSettingsRecord record{group, settings};
    auto stored = append(std::array{encodeShareSettings(record)}, m_context.durability);
    if (stored)
        apply(record);
    return stored;
}

Result<void> ShareCoordinator::append(std::span<const Payload> records, Durability durability)
{
    return m_loaded.then([&] { return m_log.appendRecords(records, durability); });
}

} // namespace minikafka::share
