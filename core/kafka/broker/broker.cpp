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
                [this](const TopicPartition& where) { m_reassignments.noteProgress(where); },
                [this](const TopicPartition& where) { m_transactions.lookForOrphans(where); },
                [this](Partition& partition) { return m_shares.beforeAppend(partition); },
                [this](const std::string& name) { return m_shares.isShareGroup(name); }}
    , m_logs(m_context, std::move(folder))
    , m_coordinator(m_context.pacedClock, clock, options.groupRules, static_cast<std::uint32_t>(clock.now()), m_logs,
                    m_context.events)
    , m_transactions({m_context, m_logs.transactionLog(), m_markers, [this] { return newProducerId(); }})
{
    m_context.readsInSlices = options.readsInSlices;
    m_logs.load();
    m_shares.load(); // Before the next line, which may append markers.
    m_transactions.load();
    m_replicas.answerWaiting();
}

Broker::~Broker()
{
    finishWaitingRequests();
    if (!m_context.isSandbox) // A sandbox's files are about to be removed.
        m_logs.close();
}

void Broker::produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply)
{
    for (const auto& [partition, batches] : request.parts) {
        const BatchHeader first = batches.size() < BatchHeader::bytes ? BatchHeader{} : BatchHeader::read(batches);
        if (!first.isTransactional())
            continue;
        const TransactionalIdentity writer{request.transactionalId, {first.producerId, first.producerEpoch}};
        const TopicPartition where{request.topic, std::max(partition, 0)};
        if (auto allowed
            = m_markers.checkTakesPart(where).then([&] { return m_transactions.checkWrite(writer, where); });
            !allowed)
            return reply(fail(allowed.error()));
    }
    m_replicas.produce(caller, std::move(request), std::move(notes), std::move(reply));
}

void Broker::commit(Caller caller, CommitRequest request, Reply<void> reply)
{
    if (auto allowed
        = request.transaction ? m_transactions.checkWrite(*request.transaction, offsetsPartition()) : Result<void>{};
        !allowed)
        return reply(allowed);
    m_offsets.commit(caller, std::move(request), std::move(reply));
}

void Broker::deleteTopic(Caller caller, const std::string& topic, Reply<void> reply)
{
    const TopicId id = m_logs.lookUp(topic).id;
    const auto removed = m_topics.remove(caller, topic);
    if (removed)
        m_shares.forgetTopic(id, topic);
    reply(removed);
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
