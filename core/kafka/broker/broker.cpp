#include "core/kafka/broker/broker.h"

#include "core/kafka/partition/replication.h"

namespace minikafka {

Result<std::unique_ptr<Broker>> Broker::open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                             EventSink events)
{
    auto folder = DataFolder::open(disk, options.folder, options.holder, options.durability);
    if (!folder)
        return fail(folder.error());
    return std::unique_ptr<Broker>(new Broker(disk, clock, std::move(*folder), options, std::move(events)));
}

Broker::Broker(FileSystem& disk, Clock& clock, DataFolder folder, const BrokerOptions& options, EventSink events)
    : m_listener(std::move(events))
    , m_context{disk,
                clock,
                options.groupClock ? *options.groupClock : clock,
                options.durability,
                options.isSandbox,
                [this](const Event& event) {
                    m_replicas.observe(event);
                    m_cleaner.observe(event);
                    m_listener(event);
                },
                BrokerRegistry(disk, folder.clusterFolder() / "brokers.json"),
                options.replication,
                [this](const TopicPartition& where) { m_replicas.noteChange(where); }}
    , m_logs(m_context, std::move(folder))
    , m_pending(clock, options.durability)
    , m_replicas(m_context, m_logs, m_pending)
    , m_coordinator(m_context.pacedClock, clock, options.groupRules, static_cast<std::uint32_t>(clock.now()),
                    m_context.events)
    , m_offsets(m_context, m_logs, m_pending, m_coordinator)
    , m_tasks(clock, !options.isSandbox)
    , m_cleaner(m_context, m_logs, m_tasks)
    , m_maintenance(m_context, m_logs, m_replicas, m_cleaner)
    , m_topics(m_context, m_logs, m_replicas, m_tasks)
    , m_controller(m_context, m_logs, m_replicas)
{
    m_logs.load();
    m_replicas.answerWaiting();
}

Broker::~Broker()
{
    finishWaitingRequests();
    if (!m_context.isSandbox) // A sandbox's files are about to be removed.
        m_logs.close();
}

void Broker::finishPendingWrites()
{
    // An answer can lead to another write, such as a commit. A busy outside client would never stop, so we set a limit.
    constexpr int mostRounds = 4;
    for (int round = 0; round < mostRounds && !m_pending.isEmpty(); ++round)
        m_pending.flush();
    m_replicas.answerWaiting();
}

void Broker::finishWaitingRequests()
{
    m_tasks.abandon();
    m_replicas.finishWaitingRequests();
}

void Broker::prepareToWrite(Caller caller, const TopicPartition& where, std::span<const Payload> records,
                            Reply<TopicMetadata> reply)
{
    reply(m_topics.prepareToWrite(caller, where, records));
}

void Broker::produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply)
{
    m_replicas.produce(caller, std::move(request), std::move(notes), std::move(reply));
}

void Broker::fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply)
{
    m_replicas.fetch(caller, std::move(request), reply);
}

void Broker::offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply)
{
    reply(m_replicas.offsetForTime(where, time));
}

void Broker::commit(Caller caller, CommitRequest request, Reply<void> reply)
{
    m_offsets.commit(caller, std::move(request), std::move(reply));
}

void Broker::createTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    reply(m_topics.create(caller, topic, options));
}

void Broker::alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    m_topics.alter(caller, topic, options, reply);
}

void Broker::deleteTopic(Caller caller, const std::string& topic, Reply<void> reply)
{
    reply(m_topics.remove(caller, topic));
}

void Broker::deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply)
{
    m_offsets.deleteGroupOn(caller, topic, group, reply);
}

void Broker::committed(Caller caller, const TopicPartition& where, const std::string& group,
                       Reply<CommittedResponse> reply)
{
    reply(m_offsets.committed(caller, where, group));
}

void Broker::listGroups(const std::string& topic, Reply<GroupsResponse> reply)
{
    reply(m_offsets.listGroups(topic));
}

void Broker::groupOffsets(const std::string& topic, const std::optional<std::string>& group,
                          Reply<GroupsResponse> reply)
{
    reply(m_offsets.groupOffsets(topic, group));
}

int Broker::partitionCount(const std::string& topic) const
{
    const auto known = m_logs.known(topic);
    return known ? known->partitionCount() : 0;
}

int Broker::replicaCount(const std::string& topic) const
{
    const auto known = m_logs.known(topic);
    return known ? known->replicaCount() : 1;
}

BatchRules Broker::batchRulesOf(const TopicPartition& where) const
{
    const auto known = m_logs.known(where.topic);
    return known ? known->batchRules() : BatchRules{};
}

GroupDescription Broker::describeGroup(const std::string& group) const
{
    return m_coordinator.describe(group);
}

BrokersResponse Broker::describeBrokers() const
{
    return {m_context.registry.brokers(), m_context.settings};
}

std::vector<ReplicaInfo> Broker::describeReplicas(const TopicPartition& where) const
{
    const auto known = m_logs.knownPartition({where.topic, std::max(where.partition, 0)});
    return known && known->replication() ? known->replication()->describe() : std::vector<ReplicaInfo>{};
}

void Broker::joinGroup(const std::string& group, group::JoinRequest request, Answer<group::JoinResponse> answer)
{
    m_coordinator.join(group, std::move(request), std::move(answer));
}

void Broker::syncGroup(const std::string& group, const group::SyncRequest& request, Answer<group::SyncResponse> answer)
{
    m_pending.flush(); // A new owner is about to ask where to start, so the old owner's last commit must be stored.
    m_coordinator.sync(group, request, std::move(answer));
}

void Broker::heartbeat(const std::string& group, const group::MemberIdentity& identity,
                       Answer<group::GroupError> answer)
{
    answer(m_coordinator.heartbeat(group, identity));
}

void Broker::leaveGroup(const std::string& group, const std::string& memberId, Answer<group::GroupError> answer)
{
    answer(m_coordinator.leave(group, memberId));
}

Result<WaitId> Broker::awaitRecords(WaitRequest request, std::function<void()> woken)
{
    return m_replicas.waitingFetches().add(std::move(request), std::move(woken));
}

} // namespace minikafka
