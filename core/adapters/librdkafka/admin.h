// Admin requests to a real cluster. Each call blocks until the cluster responds. Any thread may make these calls.
#pragma once

#include "core/adapters/librdkafka/handle.h"
#include "core/kafka/api/group_description.h"
#include "core/kafka/api/limits.h"
#include "core/kafka/api/replication.h"

namespace minikafka::remote {

/// The brokers and topics of a cluster. Kafka calls this metadata.
struct Layout {
    std::map<int, Address> brokers;
    std::map<std::string, std::vector<PartitionAssignment>> topics; ///< One entry for each partition.
};

using Partitions = std::vector<TopicPartition>;
using Offsets = std::map<TopicPartition, Offset>;

struct GroupFacts {
    GroupDescription description;
    std::optional<Offsets> commits = {}; ///< Empty if the group's coordinator did not respond.
};

struct GroupList {
    std::map<std::string, GroupFacts> groups;
    /// Whether every broker responded. Only then is a missing group forgotten: it is deleted, or beyond `maxGroups`.
    bool isWhole = true;
};

/// The response to an admin request.
using AdminEvent = Owned<rd_kafka_event_t, rd_kafka_event_destroy>;
/// Sends an admin request. Its response arrives in the queue.
using Send = std::function<void(rd_kafka_t*, const rd_kafka_AdminOptions_t*, rd_kafka_queue_t*)>;

/// Most admin requests take a list of things. This returns the Send for a list of one thing, which it then owns.
template <class Thing>
[[nodiscard]] Send sendOne(auto request, Thing* thing, void (*destroy)(Thing*))
{
    return [request, owned = std::shared_ptr<Thing>(thing, destroy)](auto client, auto options, auto queue) {
        Thing* one = owned.get();
        request(client, &one, 1, options, queue);
    };
}

/// librdkafka returns a list as a pointer and a count. This calls such a function, and returns the two as a span.
[[nodiscard]] auto itemsOf(auto getItems, const auto* owner)
{
    std::size_t count = 0;
    const auto* items = getItems(owner, &count);
    return std::span(items, count);
}

[[nodiscard]] PartitionList listOf(const Partitions& partitions, Offset offset = RD_KAFKA_OFFSET_INVALID);
[[nodiscard]] std::span<const rd_kafka_topic_partition_t> entriesOf(const rd_kafka_topic_partition_list_t* list);

class AdminClient {
public:
    static constexpr TimestampMs latest = -1; ///< Special timestamps, as in Kafka's ListOffsets request.
    static constexpr TimestampMs earliest = -2;
    static constexpr std::size_t maxGroups = 2'000;

    AdminClient(const Context& context, std::unique_ptr<Handle> own) : m_context(context), m_handle(std::move(own)) {}

    [[nodiscard]] Handle& handle() const { return *m_handle; }
    [[nodiscard]] const Context& context() const { return m_context; }

    // These calls do not retry, and have a short timeout.
    [[nodiscard]] Result<Layout> layout() const;
    /// Returns each partition's first offset at or after `time`, or -1. Partitions that gave an error are left out.
    [[nodiscard]] Result<Offsets> offsetsAt(const Partitions& partitions, TimestampMs time) const;
    /// Returns the topic's settings that differ from Kafka's built-in defaults.
    [[nodiscard]] Result<TopicSettings> settingsOf(const std::string& topic) const;
    /// Returns the first `maxGroups` groups by name, without their members and commits.
    [[nodiscard]] Result<GroupList> listGroups() const;
    [[nodiscard]] Result<GroupList> describeGroups() const;

    // These calls retry while a leader or a coordinator is changing.
    [[nodiscard]] Result<Offset> offsetAt(const TopicPartition& where, TimestampMs time) const;

    [[nodiscard]] Result<std::optional<Offset>> committed(const std::string& group, const TopicPartition& where) const;
    Result<void> commit(const std::string& group, const TopicPartition& where, Offset offset) const;
    Result<void> forgetCommits(const std::string& group, const Partitions& partitions) const;
    /// These three wait until every partition has a leader that responds.
    Result<void> createTopic(const std::string& topic, int partitions, int replicas,
                             const SettingChanges& settings) const;
    Result<void> addPartitions(const std::string& topic, int count) const;
    Result<void> awaitLeaders(const std::string& topic, int count) const;
    Result<void> deleteTopic(const std::string& topic) const;

private:
    static constexpr int briefMs = 2'500;
    static constexpr int longMs = 10'000;

    /// Sends the requests together, and returns the responses that arrive in time, in any order.
    [[nodiscard]] std::vector<AdminEvent> requestAll(const Handle& on, int timeoutMs,
                                                     const std::vector<Send>& sends) const;
    [[nodiscard]] Result<AdminEvent> request(const Handle& on, int timeoutMs, const Send& send) const;
    /// Returns the client for requests to group coordinators. Keep the pointer for as long as you use its responses.
    [[nodiscard]] Result<std::shared_ptr<Handle>> coordinators() const;
    /// Call this with every error from a coordinator. After NOT_COORDINATOR, it replaces the client.
    void noteRefusal(const std::shared_ptr<Handle>& client, const Error& error) const;
    /// Sends one request to a coordinator, and returns the offsets that `groupsOf` finds in the response.
    Result<Offsets> askCoordinator(int timeoutMs, const Send& send, auto groupsOf) const;
    void addMembers(const Handle& client, GroupList& list) const;
    /// Fetches every listed group's commits on `partitions`. Null means all partitions.
    void addCommits(const std::shared_ptr<Handle>& client, GroupList& list,
                    const rd_kafka_topic_partition_list_t* partitions) const;

    /// Repeats `attempt` while it fails with Unavailable, for at most `retryTimeout`.
    auto withRetries(auto attempt) const
    {
        const Instant deadline = instantNow() + retryTimeout;
        auto outcome = attempt();
        while (!outcome && outcome.error().code == ErrorCode::Unavailable && m_context.pauseBefore(deadline))
            outcome = attempt();
        return outcome;
    }

    const Context& m_context;
    std::unique_ptr<Handle> m_handle;
    mutable std::mutex m_mutex; ///< Guards `m_coordinators`.
    mutable std::shared_ptr<Handle> m_coordinators;
};

} // namespace minikafka::remote
