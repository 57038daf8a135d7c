#include "core/teaching/commands/facts/event_counts.h"

namespace minikafka {
namespace {

void countLogEvent(TopicCounts& counts, const Event& event, bool isBrokerPaused)
{
    const bool isHttp = event.origin == Origin::Http;
    if (const auto* appended = event.as<event::Appended>()) {
        const std::int64_t records = appended->offsets.end - appended->offsets.first;
        counts.httpProduced += isHttp ? records : 0;
        counts.compressed += appended->batches.codec != Codec::None ? records : 0;
        counts.producedWhilePaused += isBrokerPaused ? records : 0;
        counts.woken += appended->wokenFetches;
    } else if (const auto* fetched = event.as<event::Fetched>(); fetched && isHttp) {
        counts.httpConsumed += fetched->count;
        ++counts.httpFetches;
        counts.httpEmptyFetches += fetched->count == 0 ? 1 : 0;
    } else if (const auto* outcome = event.as<event::ProduceOutcome>()) {
        counts.deduplicated += outcome->kind == event::ProduceOutcome::Kind::Repeat ? 1 : 0;
    } else if (const auto* change = event.as<event::Replicated>()) {
        using Kind = event::Replicated::Kind;
        counts.elections += change->isElection() ? 1 : 0;
        counts.uncleanElections += change->kind == Kind::ElectedUnclean ? 1 : 0;
        counts.cut += change->kind == Kind::Cut ? change->offsets.end - change->offsets.first : 0;
    } else if (const auto* move = event.as<event::Reassigned>()) {
        counts.reassigned += move->kind == event::Reassigned::Kind::Finished ? 1 : 0;
    } else if (const auto* found = event.as<event::Found>()) {
        counts.found = found->lookup->target;
        counts.isFoundInRebuilt = counts.deletedIndexes.contains({event.where.partition, found->lookup->segment});
    } else if (const auto* corrupted = event.as<event::Corrupted>()) {
        ++counts.corruptions[corrupted->corruption];
        if (corrupted->corruption == Corruption::DeleteIndex)
            counts.deletedIndexes.emplace(event.where.partition, corrupted->segment);
    }
}

void countDelivery(QueueCounts& counts, const event::Delivery& it)
{
    using Kind = event::Delivery::Kind;
    constexpr std::size_t mostNames = 1'000;
    const std::int64_t records = it.offsets.size();
    counts.accepted += it.kind == Kind::Accepted ? records : 0;
    counts.archived += it.state == RecordState::Archived ? records : 0;
    counts.expiredLocks += it.kind == Kind::LockExpired ? records : 0;
    counts.renewals += it.kind == Kind::Renewed ? records : 0;
    if (it.kind == Kind::Accepted && counts.acceptedBy.size() < mostNames)
        counts.acceptedBy.insert(it.worker);
}

void countConsumerEvent(TopicCounts& topic, const Event& event)
{
    const auto counts = [&]() -> ConsumerCounts& { return topic.groups[event.group.value_or("")]; };
    if (const auto* commit = event.as<event::Committed>()) {
        topic.httpCommits += event.origin == Origin::Http ? 1 : 0;
        ++counts().commits;
        counts().resets += commit->isReset ? 1 : 0;
    } else if (const auto* sought = event.as<event::Sought>(); sought && (sought->wasOutOfRange || sought->toLatest)) {
        ++counts().autoResets;
    } else if (const auto* crash = event.as<event::Crashed>()) {
        if (++counts().crashes == 1)
            counts().commitAtCrash = crash->committed;
        counts().poisonCrashes += crash->mishap && crash->mishap->cause == event::Mishap::Cause::Poison ? 1 : 0;
    } else if (event.as<event::GroupDeleted>()) {
        topic.groups.erase(event.group.value_or(""));
        topic.queues.erase(event.group.value_or(""));
    } else if (const auto* delivery = event.as<event::Delivery>()) {
        countDelivery(topic.queues[event.group.value_or("")], *delivery);
    }
}

} // namespace

void EventCounts::observe(const Event& event)
{
    if (event.as<event::TopicDeleted>()) {
        m_topics.erase(event.where.topic);
    } else if (const auto* changed = event.as<event::BrokerChanged>()) {
        if (changed->act == BrokerAct::Start && !m_firstStarted)
            m_firstStarted = changed->broker.id;
        if (changed->broker.isPaused && !changed->broker.isStopped)
            m_pausedBrokers.insert(changed->broker.id);
        else
            m_pausedBrokers.erase(changed->broker.id);
    } else if (const auto* change = event.as<event::TransactionChanged>()) {
        countTransaction(*change);
    } else if (!event.as<event::Refused>()) { // A refused request may name a topic that does not exist.
        TopicCounts& counts = m_topics[event.where.topic];
        countLogEvent(counts, event, !m_pausedBrokers.empty());
        countConsumerEvent(counts, event);
        if (event.group)
            observeMembers(event, *event.group);
    }
}

void EventCounts::countTransaction(const event::TransactionChanged& change)
{
    using Kind = event::TransactionChanged::Kind;
    std::set<std::string> topics;
    for (const TopicPartition& where : change.transaction.partitions) {
        if (change.kind != Kind::Began && topics.insert(where.topic).second)
            ++(change.kind == Kind::Committed ? m_topics[where.topic].committedTransactions
                                              : m_topics[where.topic].abortedTransactions);
    }
}

void EventCounts::reset()
{
    m_topics.clear();
    m_groups.clear();
    m_firstStarted.reset();
}

void EventCounts::observeMembers(const Event& event, const std::string& group)
{
    if (const auto* rebalance = event.as<event::Rebalanced>()) {
        using Kind = group::Change::Kind;
        const group::Change& change = rebalance->change;
        m_groups[group].rebalances += change.startsRebalance ? 1 : 0;
        if (change.kind == Kind::SessionExpired || change.kind == Kind::MissedRebalance) {
            ++m_groups[group].evictions;
            m_groups[group].ownerEvictions += m_owners[group].contains(change.clientId) ? 1 : 0;
        } else if (change.kind == Kind::Settled && rebalance->group) {
            m_owners[group].clear();
            for (const MemberDescription& member : rebalance->group->members) {
                if (!member.assigned.empty())
                    m_owners[group].insert(member.clientId);
            }
        }
    } else if (const auto* told = event.as<event::ServiceNews>()) {
        ++m_groups[group].serviceNews[told->kind];
    } else if (const auto* news = event.as<event::MemberNews>()) {
        using Kind = event::MemberNews::Kind;
        m_groups[group].evictions += news->kind == Kind::PollTimedOut ? 1 : 0;
        m_groups[group].ownerEvictions += news->kind == Kind::PollTimedOut ? 1 : 0; // It had a partition.
        m_groups[group].fenced += news->kind == Kind::Fenced ? 1 : 0;
        m_groups[group].givenUp += news->kind == Kind::GaveUp || news->kind == Kind::Revoked ? news->partitions : 0;
        if (news->kind == Kind::Restarts)
            m_groups[group].restarted.insert(news->member);
    }
}

} // namespace minikafka
