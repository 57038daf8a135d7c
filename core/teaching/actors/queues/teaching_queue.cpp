#include "core/teaching/actors/queues/teaching_queue.h"

#include "core/teaching/actors/value_fields.h"

namespace minikafka {

TeachingWorker& TeachingQueue::addWorker()
{
    m_workers.remove_if([this](const TeachingWorker& it) {
        return !it.isAlive() && !m_context.shares().hasMember(m_context.group, it.identity().memberId);
    });
    std::string name;
    for (int number = 1; name.empty() || std::ranges::count(m_workers, name, &TeachingWorker::name) > 0; ++number)
        name = concat("worker-", number);
    TeachingWorker& worker = m_workers.emplace_back(m_context, name);
    worker.start();
    return worker;
}

Result<TeachingWorker*> TeachingQueue::findWorker(const std::string& name)
{
    std::vector<std::string> names;
    for (TeachingWorker& worker : m_workers) {
        if (!worker.isAlive())
            continue;
        if (equalsIgnoringCase(worker.name(), name) || worker.name() == "worker-" + name)
            return &worker;
        names.push_back(worker.name());
    }
    return fail(ErrorCode::NotFound, "The window runs no worker \"", shortened(name, 40), "\" in ", m_context.group,
                ".", didYouMean(name, names));
}

void TeachingQueue::configure(const WorkerSettings& settings)
{
    m_context.settings = settings;
    for (TeachingWorker& worker : m_workers)
        worker.settingsChanged();
}

Result<std::vector<Acquired>> TeachingQueue::acquire(Origin origin, int partition, std::int64_t count)
{
    AcquireRequest request{m_context.group, m_byHand, {}, count};
    for (int number = 0; partition == anyPartition && number < m_context.cluster.partitionCount(m_context.topic);
         ++number)
        request.partitions.push_back({m_context.topic, number});
    if (partition != anyPartition)
        request.partitions.push_back({m_context.topic, partition});
    return m_context.shares().acquire(origin, request);
}

std::vector<TeachingQueue::Held> TeachingQueue::findHeld(int partition, std::optional<Offset> offset)
{
    std::vector<Held> found;
    const auto known = m_context.cluster.describeShareGroup(m_context.group, m_context.topic);
    for (const SharePartitionInfo& it : known ? known->partitions : std::vector<SharePartitionInfo>()) {
        for (const InFlightInfo& run : it.inFlight) {
            if ((partition != anyPartition && it.where.partition != partition)
                || (offset && !run.offsets.contains(*offset)))
                continue;
            const auto worker = std::ranges::find_if(m_workers, [&](const TeachingWorker& own) {
                return own.identity().memberId == run.holder.memberId && own.health() == TeachingWorker::Health::Running
                       && own.work() && own.work()->offset == offset && own.work()->where == it.where;
            });
            if (run.holder.memberId == m_byHand.memberId || worker != m_workers.end())
                found.push_back(
                    {it.where, offset.value_or(run.offsets.first), worker == m_workers.end() ? nullptr : &*worker});
        }
    }
    return found;
}

Result<void> TeachingQueue::answer(Origin origin, int partition, std::optional<Offset> offset, AcknowledgeType type)
{
    const std::vector<Held> held = findHeld(partition, offset);
    const int partitions = m_context.cluster.partitionCount(m_context.topic);
    if (!offset && held.empty())
        return fail(ErrorCode::Conflict,
                    "You hold no record. Acquire one first, or name the offset of a worker's record.");
    if (offset && held.size() != 1 && partition == anyPartition && partitions > 1)
        return needsPartition(m_context.topic, partitions);
    if (held.empty()) // The broker will say why not.
        return answerByHand(origin, {{m_context.topic, std::max(partition, 0)}, offset.value_or(0)}, type);
    return held.front().worker ? held.front().worker->answer(origin, type) : answerByHand(origin, held.front(), type);
}

Result<void> TeachingQueue::answerByHand(Origin origin, const Held& held, AcknowledgeType type)
{
    auto answered = m_context.shares().acknowledge(
        origin, {m_context.group, m_byHand.memberId, held.where, {{{held.offset, held.offset + 1}, type}}});
    if (!answered)
        return fail(answered.error().code, replaced(answered.error().message, "This worker does", "You do"));
    if (type != AcknowledgeType::Accept)
        return {};
    const FetchRequest request{.where = held.where, .offset = held.offset, .maxRecords = 1};
    const auto read = answerOf<FetchResponse>([&](auto reply) { m_context.cluster.peek(request, reply); });
    const auto records = read ? read->records.records() : std::vector<Record>();
    const bool isThere = !records.empty() && records.front().offset == held.offset;
    m_context.ledgers[held.where.partition].noteProcessed(
        held.offset, isThere ? numberIn(records.front().payload.value, "amount") : std::nullopt);
    return {};
}

const Ledger& TeachingQueue::ledger(int partition) const
{
    static const Ledger empty;
    return m_context.ledgers.contains(partition) ? m_context.ledgers.at(partition) : empty;
}

void TeachingQueue::observe(const Event& event, const event::Delivery& delivery)
{
    const int partition = event.where.partition;
    if (delivery.kind == event::Delivery::Kind::Reset) {
        m_deliveries[partition].set({delivery.startOffset, INT64_MAX}, 0);
        for (TeachingWorker& worker : m_workers)
            worker.dropWorkOn(partition);
        return;
    }
    m_deliveries[partition].set(delivery.offsets, delivery.deliveryCount);
    if (delivery.state == RecordState::Archived)
        m_context.ledgers[partition].noteArchived(delivery.offsets);
    else if (delivery.state == RecordState::Acknowledged && isOutside(event.origin))
        m_context.ledgers[partition].noteProcessed(delivery.offsets);
}

void TeachingQueue::noteTruncation(int partition, Offset end)
{
    m_context.ledgers[partition].forgetFrom(end);
    m_deliveries[partition].set({end, INT64_MAX}, 0);
    for (TeachingWorker& worker : m_workers) {
        if (worker.work() && worker.work()->offset >= end)
            worker.dropWorkOn(partition);
    }
}

void TeachingQueue::close()
{
    m_isClosed = true;
    for (TeachingWorker& worker : m_workers)
        worker.crash();
}

} // namespace minikafka
