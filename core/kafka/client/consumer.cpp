#include "core/kafka/client/consumer.h"

#include <ranges>

namespace minikafka {

void Consumer::assign(const group::Partitions& partitions)
{
    stopWaiting();
    std::erase_if(m_partitions, [&](const auto& it) { return !partitions.contains(it.first); });
    for (const TopicPartition& where : partitions)
        m_partitions.try_emplace(where, std::make_shared<PartitionState>());
}

std::vector<TopicPartition> Consumer::assignment() const
{
    const auto partitions = std::views::keys(m_partitions);
    return {partitions.begin(), partitions.end()};
}

void Consumer::subscribe(Membership::Options options, std::function<void()> onChange)
{
    m_membership = Membership::make({m_cluster, m_group, m_config, std::move(options), std::move(onChange)});
}

void Consumer::rebalanceStep(const std::function<void(const Membership::Step&)>& onStep)
{
    if (m_membership->isOutdated()) { // Kafka's consumer would have to be closed, and made again.
        const auto old = std::exchange(m_membership, Membership::make(m_membership->context()));
        assign({});
        if (onStep)
            onStep({event::MemberNews::Kind::Reconfigured, old->owned()});
        return old->leave(true);
    }

    const bool isNewAssignment = m_membership->phase() == Membership::Phase::Assigned;
    m_membership->step([&](const Membership::Step& step) {
        using Kind = event::MemberNews::Kind;
        const int generation = m_membership->identity().generation;
        const bool missedGeneration
            = step.news == Kind::Lost || (step.news == Kind::Rejoined && generation != m_assignedInGeneration);
        if (isNewAssignment)
            m_assignedInGeneration = generation;
        if (isNewAssignment || missedGeneration || !m_config.keepsPositions)
            assign(m_membership->owned());
        if (onStep)
            onStep(step);
    });
}

void Consumer::report(Origin origin, event::MemberNews::Kind kind, std::string detail, std::int64_t partitions) const
{
    const auto& topics = m_membership->topics();
    const event::MemberNews news{kind,       m_membership->clientId(), std::move(detail),
                                 partitions, m_membership->protocol(), m_membership->isStatic()};
    m_events({origin, {topics.empty() ? "" : topics.front()}, m_group, news});
}

void Consumer::seek(const TopicPartition& where, Offset offset)
{
    if (isAssigned(where))
        m_partitions.at(where)->position = offset;
}

std::vector<Polled> Consumer::poll(Origin origin, std::int64_t maxRecords)
{
    // Loop over a copy: a request may reveal that a topic was deleted, and that removes its partitions.
    using Entry = std::pair<TopicPartition, std::shared_ptr<PartitionState>>;
    const auto first = m_partitions.upper_bound(m_lastPolled);
    std::vector<Entry> order(first, m_partitions.end());
    order.insert(order.end(), m_partitions.begin(), first);

    std::vector<Polled> polled;
    std::int64_t maxBytes = limits::maxFetchBytes / 2;
    TopicInfo topic;
    for (const Entry& entry : order) {
        const TopicPartition& where = entry.first;
        PartitionState& state = *entry.second;
        const auto describe = [&](auto reply) { m_cluster.describeTopic(where.topic, reply); };
        if (topic.name != where.topic)
            topic = answerOf<TopicInfo>(describe).value_or(TopicInfo{});
        const auto index = static_cast<std::size_t>(where.partition);
        if (!isAssigned(where) || index >= topic.partitions.size() || topic.partitions[index].isOffline)
            continue;
        const PartitionInfo& log = topic.partitions[index];
        auto outcome = updatePosition(origin, where, state, log);
        if (outcome && isAssigned(where) && state.position && state.position < log.readableEnd(m_config.isolation)
            && maxRecords > 0 && maxBytes > 0) {
            const FetchRequest request{.where = where, .maxRecords = maxRecords, .maxBytes = maxBytes};
            auto fetched = answerOf<std::optional<FetchResponse>>([&](auto reply) { fetch(origin, request, reply); });
            if (!fetched) {
                outcome = fail(fetched.error());
            } else if (std::optional<FetchResponse>& response = *fetched) {
                maxRecords -= response->records.count();
                maxBytes -= response->records.sizeBytes();
                polled.push_back({where, std::move(*response)});
                m_lastPolled = where;
            }
        }
        if (!std::exchange(state.isFailing, !outcome) && !outcome)
            m_events({origin, where, m_group, event::Refused{"poll", outcome.error().message}});
    }
    return polled;
}

/// The group's commit matters only to a consumer that has no position yet.
Result<void> Consumer::updatePosition(Origin origin, const TopicPartition& where, PartitionState& state,
                                      const PartitionInfo& log)
{
    if (!state.position) {
        const auto broker
            = answerOf<CommittedResponse>([&](auto reply) { m_cluster.committed({}, where, m_group, reply); });
        if (!broker)
            return fail(broker.error());
        if (broker->isUnstable)
            return {};
        state.position = state.committed = broker->committed;
    }
    auto start = findStart(origin, where, std::exchange(state.position, std::nullopt), log);
    return assignOrFail(state.position, std::move(start));
}

Result<Offset> Consumer::findStart(Origin origin, const TopicPartition& where, std::optional<Offset> wanted,
                                   const PartitionInfo& log) const
{
    if (wanted && log.isInRange(*wanted))
        return *wanted;
    if (m_config.reset == OffsetReset::None) {
        std::string problem = m_group + " has no commit";
        if (m_membership)
            append(problem, " inside partition ", where.partition);
        else if (wanted)
            problem = concat("Offset ", *wanted, " is outside the log, which runs from ", log.logStartOffset, " to ",
                             log.highWatermark);
        return fail(ErrorCode::OffsetOutOfRange, problem + ", and auto.offset.reset is none.");
    }

    const bool toLatest = m_config.reset == OffsetReset::Latest;
    const Offset start = toLatest ? log.readableEnd(m_config.isolation) : log.logStartOffset;
    // A member may own many empty partitions. It skips nothing there, so it reports nothing.
    if (wanted || (toLatest && (!m_membership || log.recordCount > 0)))
        m_events({origin, where, m_group, event::Sought{wanted, start, wanted.has_value(), toLatest}});
    return start;
}

void Consumer::fetch(Origin origin, FetchRequest request, Reply<std::optional<FetchResponse>> reply)
{
    const auto state = m_partitions.at(request.where);
    request.group = m_group;
    request.offset = state->position;
    request.isolation = m_config.isolation;
    request.isByMember = m_membership != nullptr;
    request.clientId = m_membership ? m_membership->clientId() : "";
    m_cluster.fetch({origin}, std::move(request),
                    [state, start = state->position, reply = std::move(reply)](Result<FetchResponse> fetched) {
                        if (!fetched)
                            return reply(fail(fetched.error()));
                        if (state->position != start)
                            return reply(std::optional<FetchResponse>());
                        state->position = fetched->nextOffset;
                        reply(std::optional(std::move(*fetched)));
                    });
}

void Consumer::waitForRecords(std::function<void()> woken)
{
    stopWaiting();
    if (m_partitions.empty())
        return;
    const auto id = m_cluster.groupProtocol()->awaitRecords({assignment()}, [this, woken = std::move(woken)] {
        m_wait.reset();
        woken();
    });
    m_wait = id ? std::optional(*id) : std::nullopt;
}

void Consumer::stopWaiting()
{
    if (const auto id = std::exchange(m_wait, std::nullopt))
        m_cluster.groupProtocol()->stopWaiting(*id);
}

void Consumer::commit(Origin origin, const Offsets& offsets, Reply<void> done)
{
    sendCommits(origin, offsets, std::nullopt, std::move(done));
}

void Consumer::commitInTransaction(Origin origin, const Offsets& offsets, const TransactionalIdentity& transaction,
                                   Reply<void> done) const
{
    sendCommits(origin, offsets, transaction, std::move(done));
}

void Consumer::sendCommits(Origin origin, const Offsets& offsets,
                           const std::optional<TransactionalIdentity>& transaction, Reply<void> done) const
{
    const auto joint = std::make_shared<JointReply>(std::move(done));
    const auto identity = m_membership ? m_membership->identity() : group::MemberIdentity{};
    for (const auto& [where, offset] : offsets) {
        if (joint->hasFailed())
            break;
        const auto state = isAssigned(where) && !transaction ? m_partitions.at(where) : nullptr;
        m_cluster.commit(
            {origin},
            {.where = where, .group = m_group, .nextOffset = offset, .identity = identity, .transaction = transaction},
            [state, next = offset, part = joint->part()](const Result<void>& stored) {
                if (stored && state)
                    state->committed = next;
                part(stored);
            });
    }
}

Consumer::Offsets Consumer::uncommitted() const
{
    Offsets moved;
    for (const auto& [where, state] : m_partitions) {
        if (state->position && state->position != state->committed)
            moved[where] = *state->position;
    }
    return moved;
}

} // namespace minikafka
