#include "core/teaching/narration/journey.h"

#include "core/kafka/api/internal_records.h"
#include "core/kafka/api/limits.h"

namespace minikafka {
namespace {

using Handling = RecordFollower::Handling;

std::optional<Handling> newestWith(const std::deque<Handling>& all, const TopicPartition& where, Offset offset)
{
    const auto found = std::find_if(
        all.rbegin(), all.rend(), [&](const Handling& it) { return it.where == where && it.offsets.contains(offset); });
    return found == all.rend() ? std::nullopt : std::optional(*found);
}

void remember(std::deque<Handling>& all, Handling handling)
{
    if (all.size() == RecordFollower::maxRemembered)
        all.pop_front();
    all.push_back(std::move(handling));
}

/// It marks only the oldest such write: after an election, a retry may get the same offsets.
void noteFailure(std::deque<Handling>& writes, const TopicPartition& where, OffsetRange offsets, const std::string& why)
{
    const auto write = std::ranges::find_if(
        writes, [&](const Handling& it) { return it.where == where && it.offsets == offsets && it.failure.empty(); });
    if (write != writes.end())
        write->failure = why;
}

} // namespace

void RecordFollower::observe(const Event& event)
{
    const auto isFollowed = [&](OffsetRange offsets) {
        return m_followed && m_followed->where == event.where && offsets.contains(m_followed->record.offset);
    };
    if (const auto* appended = event.as<event::Appended>(); appended && !event.isBookkeeping()) {
        const Routing routing = appended->routing.value_or(Routing{{}, 0, false, 0});
        remember(m_writes, {event.where,
                            appended->offsets,
                            {event.origin, appended->clientId},
                            appended->acks,
                            appended->leader,
                            routing.isNamed,
                            routing.partitionCount});
        followRetry(*appended);
    } else if (const auto* fetched = event.as<event::Fetched>(); fetched && fetched->count > 0) {
        remember(m_reads, {event.where, fetched->offsets, {event.origin, fetched->clientId, event.group}});
        // Only a group commits, so a group takes the place of a consumer that has none.
        if (isFollowed(fetched->offsets) && (!m_followed->read || !m_followed->read->client.group))
            m_followed->read = m_reads.back();
    } else if (const auto* outcome = event.as<event::ProduceOutcome>()) {
        if (outcome->error)
            noteFailure(m_writes, event.where, outcome->offsets, outcome->error->message);
        if (isFollowed(outcome->offsets) && m_followed->write && outcome->epoch == m_followed->epoch) {
            if (outcome->error)
                m_followed->write->failure = outcome->error->message;
            m_followed->isAcknowledged |= outcome->kind == event::ProduceOutcome::Kind::Acknowledged;
        }
    } else if (event.as<event::TopicDeleted>()) {
        for (auto* all : {&m_writes, &m_reads})
            std::erase_if(*all, [&](const Handling& it) { return it.where.topic == event.where.topic; });
        if (m_followed && m_followed->where.topic == event.where.topic)
            m_followed.reset();
    }
}

void RecordFollower::followRetry(const event::Appended& appended)
{
    const Handling& retry = m_writes.back();
    if (!m_followed || !m_followed->write || m_followed->isAcknowledged || m_followed->where != retry.where)
        return;
    const Handling& first = *m_followed->write;
    const auto place = static_cast<std::size_t>(m_followed->record.offset - first.offsets.first);
    const Payload& payload = m_followed->record.payload;
    if (first.acks != Acks::All || first.leader == retry.leader || first.client.clientId != retry.client.clientId
        || place >= appended.payloads.size() || appended.payloads[place].key != payload.key
        || appended.payloads[place].value != payload.value)
        return;
    m_followed->record.offset = retry.offsets.first + static_cast<Offset>(place);
    m_followed->write = retry;
    m_followed->wasSentAgain = true;
    m_followed->current = std::min(m_followed->current, JourneyStop::Leader);
    for (const ReplicaInfo& it : m_cluster.describeReplicas(retry.where)) {
        if (it.broker.id == retry.leader)
            m_followed->epoch = it.epochs.epochAt(m_followed->record.offset);
    }
}

Result<void> RecordFollower::follow(TopicPartition where, std::optional<Offset> offset)
{
    const ClusterOverview cluster = m_inspector.overview();
    const TopicOverview* topic = cluster.find(where.topic);
    if (!topic)
        return isInternalName(where.topic) ? refuse("Only a record that a producer wrote can be followed.")
                                           : noSuchTopic(where.topic);
    const int count = static_cast<int>(topic->info.partitions.size());
    if (where.partition == anyPartition && count > 1) {
        const auto newest = std::find_if(m_writes.rbegin(), m_writes.rend(),
                                         [&](const Handling& it) { return it.where.topic == where.topic; });
        if (offset || newest == m_writes.rend())
            return offset ? needsPartition(where.topic, count) : refuse("Produce a record first.");
        where = newest->where;
    }
    where.partition = std::max(where.partition, 0);
    if (where.partition >= count)
        return refuse(where.topic, " has no partition ", where.partition, ".");

    const PartitionInfo& log = topic->info.partitions[static_cast<std::size_t>(where.partition)];
    const View view{
        .topic = where.topic, .selectedOffset = offset.value_or(log.logEndOffset - 1), .partition = where.partition};
    const auto seen = m_inspector.inspect({&view, 1}).views.front();
    if (!seen || !seen->selected)
        return offset ? refuse(partitionName(where), " has no record at offset ", *offset, ".")
                      : refuse("Produce a record first.");

    const Offset found = seen->selected->offset;
    m_followed = {where, *seen->selected, 0, newestWith(m_writes, where, found), newestWith(m_reads, where, found)};
    m_followed->isAcknowledged = found < log.highWatermark;
    for (const ReplicaSnapshot& replica : seen->replicas) {
        if (replica.info.offsets.contains(found) && found < replica.info.agreedEnd)
            m_followed->epoch = replica.info.epochs.epochAt(found);
    }
    return {};
}

Result<void> RecordFollower::goTo(std::optional<JourneyStop> stop)
{
    const auto now = journey();
    if (!now || !m_followed)
        return refuse("No record is being followed.");
    if (!stop && now->current == JourneyStop::Commit)
        return refuse("The commit is the record's last stop.");
    const auto wanted = static_cast<std::size_t>(stop.value_or(now->current)) + (stop ? 0 : 1);
    for (const Journey::Stop& earlier : std::span(now->stops).first(wanted)) {
        if (!earlier.hasHappened)
            return fail(ErrorCode::Conflict, earlier.narration.headline, ". ", earlier.narration.sentence);
    }
    m_followed->current = static_cast<JourneyStop>(wanted);
    return {};
}

std::optional<Journey> RecordFollower::journey() const
{
    if (!m_followed)
        return std::nullopt;
    const ClusterOverview cluster = m_inspector.overview();
    const TopicOverview* topic = cluster.find(m_followed->where.topic);
    if (!topic || m_followed->where.partition >= std::ssize(topic->info.partitions))
        return std::nullopt;
    return describeJourney(*m_followed, *topic, m_cluster.describeReplicas(m_followed->where), m_clients);
}

} // namespace minikafka
