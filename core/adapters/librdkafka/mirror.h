// What was last heard of a real cluster, and the events that follow from each difference.
//
// Answers come from several threads and several brokers, so they can overtake each other. Each figure therefore keeps
// the time at which it was asked for, and an older answer never replaces a newer one.
#pragma once

#include "core/adapters/librdkafka/survey.h"
#include "core/base/text/text.h"
#include "core/kafka/api/cluster.h"

namespace minikafka::remote {

class Mirror final : public Cluster {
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
    /// Without records.
    [[nodiscard]] ClusterSnapshot inspect(const View& view) override;

    // A mirror changes nothing, and holds no records.
    void createTopic(Caller, const std::string&, Reply<void> reply) override { reply(onlyAMirror()); }
    void deleteTopic(Caller, const std::string&, Reply<void> reply) override { reply(onlyAMirror()); }
    void produce(Caller, ProduceRequest, Reply<ProduceResponse> reply) override { reply(onlyAMirror()); }
    void fetch(Caller, FetchRequest, Reply<FetchResponse> reply) override { reply(onlyAMirror()); }
    void offsetForTime(const TopicPartition&, TimestampMs, Reply<Offset> reply) override { reply(onlyAMirror()); }
    void commit(Caller, CommitRequest, Reply<void> reply) override { reply(onlyAMirror()); }
    void deleteGroup(Caller, const std::string&, const std::string&, Reply<void> reply) override
    {
        reply(onlyAMirror());
    }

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

    [[nodiscard]] static tl::unexpected<Error> onlyAMirror();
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
