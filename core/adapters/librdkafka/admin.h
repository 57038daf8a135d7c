// Questions and orders to a cluster, each a call that blocks until it is answered. Any thread may make them.
#pragma once
#include <functional>
#include <span>

#include "core/adapters/librdkafka/handle.h"
#include "core/kafka/api/group_description.h"
#include "core/kafka/api/types.h"

namespace minikafka::remote {

/// What Kafka calls metadata.
struct Layout {
    std::map<int, Address> brokers;
    std::map<std::string, std::vector<PartitionAssignment>> topics; ///< By partition.
};

using Offsets = std::map<TopicPartition, Offset>;

struct GroupFacts {
    GroupDescription description;
    std::optional<Offsets> commits = {}; ///< None if its coordinator did not answer.
};

struct GroupList {
    std::map<std::string, GroupFacts> groups;
    bool isWhole = true; ///< Every broker has answered, so a group that is missing is gone.
};

class Admin {
public:
    static constexpr TimestampMs latest = -1; ///< In place of a time, as in Kafka's ListOffsets.
    static constexpr TimestampMs earliest = -2;
    static constexpr std::size_t maxGroups = 2'000;

    Admin(const Context& context, std::unique_ptr<Handle> handle) : m_context(context), m_handle(std::move(handle)) {}

    [[nodiscard]] Handle& handle() const { return *m_handle; }
    [[nodiscard]] const Context& context() const { return m_context; }

    // These ask once, and soon give up.
    [[nodiscard]] Result<Layout> layout() const;
    /// It leaves out a partition that gave an error. -1 means that no record is that late.
    [[nodiscard]] Result<Offsets> offsetsAt(std::span<const TopicPartition> partitions, TimestampMs time) const;
    /// Those that are not Kafka's defaults.
    [[nodiscard]] Result<TopicSettings> settingsOf(const std::string& topic) const;
    [[nodiscard]] Result<GroupList> groups() const;

    [[nodiscard]] bool hasGroups() const;

    // These go on trying through a change of leader or coordinator.
    [[nodiscard]] Result<Offset> offsetAt(const TopicPartition& where, TimestampMs time) const;
    /// From the log start to the high watermark.
    [[nodiscard]] Result<OffsetRange> endsOf(const TopicPartition& where) const;
    [[nodiscard]] Result<std::optional<Offset>> committed(const std::string& group, const TopicPartition& where) const;
    Result<void> commit(const std::string& group, const TopicPartition& where, Offset offset) const;
    Result<void> forgetCommits(const std::string& group, const Offsets& commits) const;
    /// Each waits until the partitions have leaders that serve them.
    Result<void> createTopic(const std::string& topic, int partitions, int replicas,
                             const SettingChanges& settings) const;
    Result<void> addPartitions(const std::string& topic, int count) const;
    Result<void> awaitLeaders(const std::string& topic, int count) const;
    Result<void> deleteTopic(const std::string& topic) const;

private:
    using Event = Owned<rd_kafka_event_t, rd_kafka_event_destroy>;
    using Send = std::function<void(const rd_kafka_AdminOptions_t*, rd_kafka_queue_t*)>;
    static constexpr int briefMs = 2'500;
    static constexpr int longMs = 10'000;

    /// Makes `count` requests at once, and gives their answers in any order.
    [[nodiscard]] std::vector<Event> requestAll(const Handle& on, int timeoutMs, std::size_t count,
                                                const Send& send) const;
    [[nodiscard]] Result<Event> request(const Handle& on, int timeoutMs, const Send& send) const;
    /// The client for what goes to a group's coordinator. Hold it for as long as its answers.
    [[nodiscard]] Result<std::shared_ptr<Handle>> coordinators() const;
    /// Takes each refusal by a coordinator.
    void noteRefusal(const std::shared_ptr<Handle>& client, const Error& error) const;
    /// Makes one such request, and gives the offsets that `groupsOf` finds in its answer.
    template <class Groups, class Ask>
    Result<Offsets> askCoordinator(int timeoutMs, Groups groupsOf, Ask ask) const;
    void addMembers(const Handle& client, GroupList& list) const;
    /// Null stands for every partition.
    void addCommits(const std::shared_ptr<Handle>& client, GroupList& list,
                    const rd_kafka_topic_partition_list_t* partitions) const;

    /// While it fails as Unavailable.
    template <class Try>
    auto persist(Try attempt) const
    {
        const Instant deadline = instantNow() + patience;
        auto outcome = attempt();
        while (!outcome && outcome.error().code == ErrorCode::Unavailable && m_context.pauseBefore(deadline))
            outcome = attempt();
        return outcome;
    }

    const Context& m_context;
    std::unique_ptr<Handle> m_handle;
    mutable std::mutex m_mutex; ///< For the next.
    mutable std::shared_ptr<Handle> m_coordinators;
};

[[nodiscard]] tl::unexpected<Error> noSuchTopic(const std::string& topic);

} // namespace minikafka::remote
