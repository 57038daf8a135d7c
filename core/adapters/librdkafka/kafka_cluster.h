// RemoteCluster's one implementation. kafka_cluster.cpp keeps the mirror fresh, kafka_cluster_topics.cpp and
// kafka_cluster_groups.cpp change the cluster, and kafka_cluster_records.cpp reads and writes.
#pragma once

#include "core/adapters/librdkafka/mirror.h"
#include "core/adapters/librdkafka/remote_cluster.h"
#include "core/adapters/librdkafka/strips.h"
#include "core/adapters/librdkafka/writer.h"

namespace minikafka::remote {

class KafkaCluster final : public RemoteCluster {
public:
    KafkaCluster(Clock& clock, std::unique_ptr<Context> context, std::unique_ptr<Handle> handle,
                 std::unique_ptr<Handle> stableHandle, bool isWatched, EventSink events);
    KafkaCluster(const KafkaCluster&) = delete;
    KafkaCluster& operator=(const KafkaCluster&) = delete;
    ~KafkaCluster() override { m_context->isClosing = true; }

    [[nodiscard]] const RemoteState& state() const override { return m_state; }
    void allowWrites(bool allows) override;
    Result<void> checkWritable() const override;
    [[nodiscard]] ClusterInfo& mirror() override { return m_mirror; }
    void refresh(const std::string& topic, Reply<void> reply) override;
    void finishWaitingRequests() override;

    void createTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply) override;
    void alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply) override;
    void deleteTopic(Caller caller, const std::string& topic, Reply<void> reply) override;
    void listTopics(Reply<std::vector<TopicInfo>> reply) override;
    void describeTopic(const std::string& topic, Reply<TopicInfo> reply) override;

    void prepareToWrite(Caller caller, const TopicPartition& asked, std::span<const Payload> records,
                        Reply<TopicMetadata> reply) override;
    void produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply) override;
    [[nodiscard]] std::int64_t newProducerId() override { return -1; }
    void fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply) override;
    void peek(const FetchRequest& request, Reply<FetchResponse> reply) override;
    void offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply) override;

    void commit(Caller caller, CommitRequest request, Reply<void> reply) override;
    void committed(Caller caller, const TopicPartition& where, const std::string& group,
                   Reply<CommittedResponse> reply) override;
    void listGroups(const std::string& topic, Reply<GroupsResponse> reply) override;
    void deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply) override;

    [[nodiscard]] BrokersResponse describeBrokers() const override;
    [[nodiscard]] int partitionCount(const std::string& topic) const override { return m_mirror.partitionCount(topic); }
    [[nodiscard]] GroupDescription describeGroup(const std::string& group) const override
    {
        return m_mirror.describeGroup(group);
    }
    [[nodiscard]] BatchRules batchRulesOf(const TopicPartition& where) const override
    {
        return m_mirror.batchRulesOf(where);
    }

    /// Only the first view gets records. The other views get only their topics' offsets and counts.
    [[nodiscard]] ClusterSnapshot inspect(std::span<const View> views) override;
    [[nodiscard]] ClusterOverview overview() override;
    [[nodiscard]] std::vector<ReplicaSnapshot> replicaStrips(const View&) override { return {}; }
    Result<std::int64_t> countRecords(const TopicPartition&, OffsetRange) override { return notOwnBroker(); }
    [[nodiscard]] std::int64_t waitingFetchesOn(const TopicPartition& where) const override
    {
        return std::ranges::count(m_longPolls, where, &LongPoll::where);
    }
    void noticeOutsideChanges(const std::string&) override {} // The surveys already notice changes.

private:
    /// Only one query runs at a time. Callers that arrive meanwhile share the next query. All callers are answered in
    /// the order in which they asked.
    struct Round {
        std::vector<Reply<void>> next;
        bool isOut = false;
    };
    /// The state of a partition and a group at the time `asked`.
    struct Standing {
        Instant asked;
        OffsetRange ends;
        std::optional<Offset> committed = {};
    };
    struct LongPoll {
        TopicPartition where;
        Offset highWatermark; ///< The fetch waits until this moves. The end of a transaction also moves it.
        Milliseconds deadline;
        std::function<bool()> isAbandoned;
        std::function<void()> answer;
    };

    void survey(const SurveyPlan& plan, Reply<void> reply);
    /// Surveys the cluster and then goes on. It fails at once if there is no connection.
    void afterSurvey(const SurveyPlan& plan, const OnError& failed, std::function<void()> next);
    void startSurvey();
    void surveyGroups(Reply<void> reply);
    void startGroupSurvey();
    void keepFresh();
    void keepGroupsFresh();
    void noteSurvey(const Result<Survey>& survey);
    void noteChange() const { m_events({Origin::Kafka, {}, {}, event::Spoke{}}); }
    Result<void> checkConnected() const;

    /// Asks the cluster for the topic if the mirror does not know it. This function and the next never create a topic.
    void withTopic(const std::string& topic, const OnError& failed, std::function<void()> next);
    void withPartition(const TopicPartition& where, const OnError& failed,
                       std::function<void(const TopicPartition&)> next);
    /// Makes sure that the mirror's settings for a topic are fresh. Callers continue in the order in which they asked.
    void withSettings(const std::string& topic, std::function<void()> next);
    /// Calls Mirror::beginChange(), and returns a reply that ends the change and calls `reply`.
    [[nodiscard]] Reply<void> asOwnChange(const std::string& topic, Reply<void> reply);
    void create(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply);
    /// Waits until the mirror has `count` partitions. The broker that we ask may be the last to learn of them.
    void awaitPartitions(const std::string& topic, int count, Reply<void> reply, int triesLeft = 200);
    using StandingJob = std::function<Result<Standing>(Reader&)>; ///< It must run on a worker thread.
    [[nodiscard]] StandingJob standingOf(const TopicPartition& where, const std::optional<std::string>& group) const;

    void writeParts(Caller caller, const ProduceRequest& request, const WriteNotes& notes,
                    const Reply<ProduceResponse>& reply);
    [[nodiscard]] Writer& writerFor(std::optional<std::int64_t> maxMessageBytes);
    void write(Caller caller, const TopicPartition& where, std::vector<Record> records, const event::Appended& noted,
               Reply<std::vector<Record>> reply);
    void read(const FetchRequest& request, bool isPeek, Reply<FetchResponse> reply);
    void tellOfFetch(Caller caller, const FetchRequest& request, const FetchResponse& fetched);
    void answerLongPolls();

    Clock& m_clock;
    bool m_isWatched;
    EventSink m_events;
    std::unique_ptr<Context> m_context;
    RemoteState m_state{m_context->settings.servers(), m_context->settings.unusedNotice};
    Mirror m_mirror{m_events};
    AdminClient m_admin;
    AdminClient m_stableAdmin; ///< With read_committed: its "latest" is the last stable offset, not the high watermark.
    Surveyor m_surveyor{m_admin};
    SurveyPlan m_nextPlan;
    Round m_surveys;
    Round m_groupSurveys;
    int m_rounds = 0;
    std::shared_ptr<int> m_stickyPartition = std::make_shared<int>(0);
    std::list<LongPoll> m_longPolls;
    Timer m_surveyTimer;
    Timer m_groupTimer;
    Timer m_longPollTimer;
    std::map<std::string, std::vector<std::function<void()>>> m_awaitingSettings; ///< By topic.
    std::map<std::int64_t, Writer> m_writers;                                     ///< By batch size.
    // These members come last, so that their threads end before the members that their jobs use are destroyed.
    Strips m_strips{*m_context, [this] { noteChange(); }};
    Workers m_surveyWorker{*m_context, 1};
    Workers m_groupWorker{*m_context, 1};
    Workers m_settingsWorker{*m_context, 1};
    Workers m_workers{*m_context, 4, m_context->settings.readsUncommitted};
};

} // namespace minikafka::remote
