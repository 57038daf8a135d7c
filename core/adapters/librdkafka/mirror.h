// What was last heard of a real cluster, and the events that follow from each difference.
//
// Answers come from several threads and several brokers, so they can overtake each other. Each figure therefore keeps
// the time at which it was asked for, and an older answer never replaces a newer one.
#pragma once

#include "core/adapters/librdkafka/survey.h"
#include "core/adapters/views/snapshot.h"
#include "core/base/text/text.h"
#include "core/kafka/api/cluster.h"

namespace minikafka::remote {

class Mirror final : public ClusterInfo {
public:
    explicit Mirror(EventSink events) : m_events(std::move(events)) {}

    void take(const Survey& survey);
    void take(const GroupList& list, Instant asked);
    void noteEnds(const TopicPartition& where, OffsetRange ends, Instant asked);
    /// Even a refusal counts as having asked.
    void noteSettings(const std::string& topic, const Result<TopicSettings>& settings);
    void noteCommit(const std::string& group, const TopicPartition& where, std::optional<Offset> offset, Instant asked);
    void noteFetch(const std::string& group, const TopicPartition& where, OffsetRange offsets);

    // What we do ourselves is told by whoever does it, and must not be told again as somebody else's.
    /// Between these two, the topic's coming and going is ours, and so are its commits.
    void beginChange(const std::string& topic) { ++m_changing[topic]; }
    void endChange(const std::string& topic);
    /// Likewise for a partition's end.
    void beginWrite(const TopicPartition& where) { ++m_writing[where]; }
    void endWrite(const TopicPartition& where, OffsetRange written);
    void forgetTopic(const std::string& topic);
    void forgetGroup(const std::string& topic, const std::string& group);

    /// What others do to this one is told, and charted.
    void watch(const std::string& topic);
    [[nodiscard]] const std::string& watched() const { return m_watched; }

    /// Null if it is not known.
    [[nodiscard]] const TopicInfo* find(const std::string& topic) const;
    /// With its number in place of anyPartition.
    [[nodiscard]] Result<TopicPartition> resolve(TopicPartition where) const;
    [[nodiscard]] std::vector<GroupInfo> groupsOn(const std::string& topic) const;
    [[nodiscard]] std::optional<Offset> commitOf(const std::string& group, const TopicPartition& where) const;
    [[nodiscard]] std::string whyOffline(const TopicPartition& where) const;
    [[nodiscard]] bool hasFreshSettings(const std::string& topic) const;
    /// Its `max.message.bytes`. None if Kafka has not told its settings, which a user may lack the right to read.
    [[nodiscard]] std::optional<std::int64_t> maxMessageBytes(const std::string& topic) const;
    /// Counts the topics that have gone, or begun again.
    [[nodiscard]] int incarnation() const { return m_incarnation; }

    void listTopics(Reply<std::vector<TopicInfo>> reply) override;
    void describeTopic(const std::string& topic, Reply<TopicInfo> reply) override;
    void committed(Caller caller, const TopicPartition& where, const std::string& group,
                   Reply<CommittedResponse> reply) override;
    void listGroups(const std::string& topic, Reply<GroupsResponse> reply) override;
    [[nodiscard]] int partitionCount(const std::string& topic) const override;
    [[nodiscard]] GroupDescription describeGroup(const std::string& group) const override;
    [[nodiscard]] BatchRules batchRulesOf(const TopicPartition& where) const override;
    void groupOffsets(const std::string& topic, const std::optional<std::string>&, Reply<GroupsResponse> reply) override
    {
        listGroups(topic, std::move(reply));
    }
    /// Our own retries and receipts are not used on a real cluster, so to the clients each partition has one replica.
    [[nodiscard]] int replicaCount(const std::string&) const override { return 1; }
    [[nodiscard]] std::vector<ReplicaInfo> describeReplicas(const TopicPartition&) const override { return {}; }
    [[nodiscard]] BrokersResponse describeBrokers() const override { return {}; }

    /// The snapshot has no records.
    [[nodiscard]] ClusterSnapshot inspect(std::span<const View> views) const;

private:
    struct Cursor {
        std::optional<Offset> committed;
        Instant asked;
        std::optional<OffsetRange> lastFetch;
    };
    struct Topic {
        TopicInfo info;
        Instant seen;
        std::vector<std::optional<Instant>> endsAsked = {};
        std::map<std::string, std::map<int, Cursor>, NaturalOrder> cursors = {};
        std::optional<Instant> settingsAsked = {};
        bool hasSettings = false;
    };

    void place(Topic& topic, const std::vector<PartitionAssignment>& assignments);
    void markOffline(Topic& topic) const;
    void chart();

    EventSink m_events;
    std::map<std::string, Topic, NaturalOrder> m_topics;
    std::map<std::string, GroupDescription> m_groups;
    std::map<int, std::string> m_unreachable;
    std::map<std::string, Instant> m_deleted;
    std::map<std::string, int> m_changing;
    std::map<TopicPartition, int> m_writing;
    std::string m_watched;
    Instant m_watchedSince;
    bool m_hasTopics = false;
    bool m_hasGroups = false;
    int m_incarnation = 0;
};

} // namespace minikafka::remote
