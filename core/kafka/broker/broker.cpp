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
                options.settings,
                [this](const TopicPartition& where) { m_replicas.noteChange(where); },
                [this](const TopicPartition& where) { m_reassignments.noteProgress(where); }}
    , m_logs(m_context, std::move(folder))
    , m_coordinator(m_context.pacedClock, clock, options.groupRules, static_cast<std::uint32_t>(clock.now()), m_logs,
                    m_context.events)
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
    for (int round = 0; round < mostRounds && !m_replicas.pendingWrites().isEmpty(); ++round)
        m_replicas.flush();
    m_replicas.answerWaiting();
}

void Broker::finishWaitingRequests()
{
    m_tasks.abandon();
    m_replicas.finishWaitingRequests();
}

std::vector<ReplicaInfo> Broker::describeReplicas(const TopicPartition& where) const
{
    const auto known = m_logs.knownPartition({where.topic, std::max(where.partition, 0)});
    return known && known->replication() ? known->replication()->describe() : std::vector<ReplicaInfo>{};
}

} // namespace minikafka
