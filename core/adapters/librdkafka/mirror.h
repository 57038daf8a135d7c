// The last known state of a real cluster. The mirror emits an event when a new answer differs from that state.
//
// Answers come from several threads and several brokers, so they can overtake each other. Each figure therefore keeps
// the time at which it was asked for, and an older answer never replaces a newer one.
#pragma once

#include "core/adapters/librdkafka/survey.h"
#include "core/adapters/views/snapshot.h"
#include "core/kafka/api/cluster.h"

namespace minikafka::remote {

class Mirror final : public ClusterInfo {
public:
    explicit Mirror(EventSink events) : m_events(std::move(events)) {}

    void take(const Survey& survey);
    void take(const GroupList& list, Instant asked);
    void noteEnds(const TopicPartition& where, OffsetRange ends, Instant asked);
    /// Notes the answer to a request for settings. A refusal also counts as an answer.
    void noteSettings(const std::string& topic, const Result<TopicSettings>& settings);
    void noteCommit(const std::string& group, const TopicPartition& where, std::optional<Offset> offset, Instant asked);
    void noteFetch(const std::string& group, const TopicPartition& where, OffsetRange offsets);

    // The code that makes one of our own changes emits its event. The mirror must not report that change again.
    /// Between beginChange() and endChange(), the topic's creation, deletion and commits count as our own changes.
    void beginChange(const std::string& topic) { m_changing.insert(topic); }
    void endChange(const std::string& topic) { m_changing.erase(m_changing.find(topic)); }
    /// Between beginWrite() and endWrite(), a move of the partition's end counts as our own write.
    void beginWrite(const TopicPartition& where) { ++m_writing[where]; }
    void endWrite(const TopicPartition& where, OffsetRange written);
    void forgetTopic(const std::string& topic);
    void forgetGroup(const std::string& topic, const std::string& group);

    /// From now on, other clients' changes to this topic are reported as events and charted.
    void watch(const std::string& topic);
    [[nodiscard]] const std::string& watched() const { return m_watched; }

    /// Null if the topic is not known.
    [[nodiscard]] const TopicInfo* find(const std::string& topic) const;
    /// Returns `where`, with anyPartition replaced by the partition's number.
    [[nodiscard]] Result<TopicPartition> resolve(TopicPartition where) const;
    [[nodiscard]] std::vector<GroupInfo> groupsOn(const std::string& topic) const;
    [[nodiscard]] std::optional<Offset> commitOf(const std::string& group, const TopicPartition& where) const;
    [[nodiscard]] std::string whyOffline(const TopicPartition& where) const;
    [[nodiscard]] bool hasFreshSettings(const std::string& topic) const;
    /// The topic's `max.message.bytes`. Empty if its settings are unknown: a user may lack the right to read them.
    [[nodiscard]] std::optional<std::int64_t> maxMessageBytes(const std::string& topic) const;
    /// Counts how often a topic has been deleted, or has started again.
    [[nodiscard]] int incarnation() const { return m_incarnation; }

    void listTopics(Reply<std::vector<TopicInfo>> reply) override;
    void describeTopic(const std::string& topic, Reply<TopicInfo> reply) override;
    void committed(Caller caller, const TopicPartition& where, const std::string& group,
                   Reply<CommittedResponse> reply) override;
    void listGroups(const std::string& topic, Reply<GroupsResponse> reply) override;
    [[nodiscard]] int partitionCount(const std::string& topic) const override;
    [[nodiscard]] GroupDescription describeGroup(const std::string& group) const override;
    [[nodiscard]] BatchRules batchRulesOf(const TopicPartition& where) const override;
    /// Our own retries and receipts are not used on a real cluster, so to the clients each partition has one replica.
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

    void markOffline(Topic& topic) const;
    void chart();

    EventSink m_events;
    std::map<std::string, Topic, NaturalOrder> m_topics;
    std::map<std::string, GroupDescription> m_groups;
    std::map<int, std::string> m_unreachable;
    std::map<std::string, Instant> m_deleted;
    std::multiset<std::string> m_changing;
    std::map<TopicPartition, int> m_writing;
    std::string m_watched;
    Instant m_watchedSince;
    bool m_hasTopics = false;
    bool m_hasGroups = false;
    int m_incarnation = 0;
};

} // namespace minikafka::remote
