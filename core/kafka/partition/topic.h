// A topic is a name, settings, and a list of partitions. The records and the offsets belong to the partitions.
#pragma once

#include "core/kafka/partition/partition.h"
#include "core/kafka/partition/topic_folder.h"

namespace minikafka {

class Topic {
public:
    Topic(const Topic&) = delete;
    Topic& operator=(const Topic&) = delete;
    virtual ~Topic() = default;

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const TopicId& id() const { return m_id; }
    [[nodiscard]] const Path& folder() const { return m_folder; }
    /// There is always at least one.
    [[nodiscard]] const Partitions& partitions() const { return m_partitions; }
    [[nodiscard]] int partitionCount() const { return static_cast<int>(m_partitions.size()); }
    /// That of partition 0. A replica that is still being added does not count.
    [[nodiscard]] int replicaCount() const
    {
        return std::max(static_cast<int>(m_partitions.front()->placement().current.size()), 1);
    }
    /// The most replicas that any partition has now.
    [[nodiscard]] int mostReplicas() const { return m_mostReplicas; }
    /// Null if there is no such partition.
    [[nodiscard]] std::shared_ptr<Partition> partition(int number) const
    {
        return number >= 0 && number < partitionCount() ? m_partitions[static_cast<std::size_t>(number)] : nullptr;
    }
    /// Whether only the broker may change it (internal_log.h).
    [[nodiscard]] bool isInternal() const { return m_kind == Kind::Internal; }
    [[nodiscard]] bool isSegmented() const { return m_kind != Kind::Plain; }
    [[nodiscard]] const BatchRules& batchRules() const { return m_rules; }

    [[nodiscard]] TopicInfo info() const
    {
        TopicInfo info{m_name, isSegmented() ? "segments" : "plain", {}, {}, m_settings, isInternal()};
        info.id = m_id;
        for (const auto& it : m_partitions)
            info.partitions.push_back(it->info());
        // A topic is offline only if all of its partitions are.
        const bool isOffline = std::ranges::all_of(info.partitions, &PartitionInfo::isOffline);
        if (const auto served = isOffline ? m_partitions.front()->checkLeader() : Result<void>{}; !served)
            info.offlineReason = served.error().message;
        return info;
    }

    /// Reads what somebody has changed in the settings, and in one partition. Returns false if the files are gone, or
    /// are now in the other format.
    [[nodiscard]] bool refresh(Needs needs, int number = 0)
    {
        if (!refreshSettings())
            return false;
        return needs == Needs::Settings || (partition(number) ? partition(number) : partition(0))->refresh(needs);
    }

    /// Changes settings, and adds partitions and replicas.
    virtual Result<void> alter(const TopicOptions& change, Origin origin) = 0;
    /// Starts a reassignment, or replaces the one that is under way.
    virtual Result<void> beginMove(int /*partition*/, const Assignment& /*target*/) { return isPlainTopic(m_name); }
    /// Ends a reassignment. The replicas on other brokers than `kept` are deleted.
    virtual Result<void> endMove(int /*partition*/, const Assignment& /*kept*/) { return isPlainTopic(m_name); }
    /// Renames one file, after which the folder is no topic. LogManager then removes the files.
    virtual Result<void> markForDeletion() = 0;
    /// The topic is gone. A task that still holds it must not touch the files of a new topic with the same name.
    virtual void retire() {}

    /// See TopicMetadata.
    const std::shared_ptr<int> stickyPartition = std::make_shared<int>(0);

protected:
    enum class Kind { Plain, Segmented, Internal };

    /// A topic is named after its folder, unless it is internal.
    Topic(Path folder, Kind kind, std::string_view internalName = {})
        : m_folder(std::move(folder))
        , m_kind(kind)
        , m_name(isInternal() ? std::string(internalName) : topicNameOf(m_folder))
    {
    }

    /// Returns false as refresh() does.
    virtual bool refreshSettings() { return true; }
    [[nodiscard]] const TopicSettings& settings() const { return m_settings; }
    void setSettings(TopicSettings settings)
    {
        const LogConfig config(settings);
        m_rules = {config.maxMessageBytes, config.compacts, config.compression, config.usesAppendTime};
        m_settings = std::move(settings);
    }
    void setPartitions(Partitions partitions)
    {
        m_partitions = std::move(partitions);
        m_mostReplicas = 1;
        for (const auto& it : m_partitions)
            m_mostReplicas = std::max(m_mostReplicas, static_cast<int>(it->assignment().size()));
    }
    /// Only for the constructor, since the id must not change.
    void setCreationTime(TimestampMs created) { m_id = TopicId::of(m_name, created); }

private:
    Path m_folder;
    Kind m_kind;
    std::string m_name;
    TopicId m_id = TopicId::of(m_name, 0);
    TopicSettings m_settings;
    BatchRules m_rules;
    Partitions m_partitions;
    int m_mostReplicas = 1;
};

} // namespace minikafka
