// The facts that count events. With them a goal can ask how something came about, and not only how things stand.
#include "core/teaching/inspect/facts.h"

namespace minikafka {

void Facts::observe(const Event& event)
{
    observeReplicas(event);
    observeRecords(event);
    observeStorage(event);
    observeMembers(event);
    observeConsumer(event);
    if (event.as<event::GroupDeleted>())
        m_counts[event.where.topic].groups.erase(event.group.value_or(""));
    else if (event.as<event::TopicDeleted>())
        m_counts.erase(event.where.topic);
}

void Facts::startCounting()
{
    m_counts.clear();
    m_receipts.startCounting();
    m_measured.clear();
    m_evictions.clear();
    m_ownerEvictions.clear();
    m_fenced.clear();
    m_firstStarted.reset();
}

void Facts::observeRecords(const Event& event)
{
    const bool isHttp = event.origin == Origin::Http;
    if (const auto* appended = event.as<event::Appended>()) {
        TopicCounts& counts = m_counts[event.where.topic];
        const std::int64_t records = appended->offsets.end - appended->offsets.first;
        counts.httpProduced += isHttp ? records : 0;
        counts.compressed += appended->batches.codec != Codec::None ? records : 0;
        counts.producedWhilePaused += m_pausedBrokers.empty() ? 0 : records;
        counts.woken += appended->wokenFetches;
    } else if (const auto* fetched = event.as<event::Fetched>(); fetched && isHttp) {
        TopicCounts& counts = m_counts[event.where.topic];
        counts.httpConsumed += fetched->count;
        ++counts.httpFetches;
        counts.httpEmptyFetches += fetched->count == 0 ? 1 : 0;
    }
}

void Facts::observeStorage(const Event& event)
{
    if (const auto* found = event.as<event::Found>()) {
        TopicCounts& counts = m_counts[event.where.topic];
        counts.found = found->lookup->target;
        counts.isFoundInRebuilt = counts.deletedIndexes.contains({event.where.partition, found->lookup->segment});
    } else if (const auto* harmed = event.as<event::Corrupted>()) {
        TopicCounts& counts = m_counts[event.where.topic];
        ++counts.harms[harmed->corruption];
        if (harmed->corruption == Corruption::DeleteIndex)
            counts.deletedIndexes.emplace(event.where.partition, harmed->segment);
    }
}

void Facts::observeMembers(const Event& event)
{
    if (!event.group)
        return;
    const std::string& group = *event.group;
    if (const auto* rebalance = event.as<event::Rebalanced>()) {
        using Kind = group::Change::Kind;
        const group::Change& change = rebalance->change;
        if (change.kind == Kind::SessionExpired || change.kind == Kind::MissedRebalance) {
            ++m_evictions[group];
            m_ownerEvictions[group] += m_owners[group].contains(change.clientId) ? 1 : 0;
        } else if (change.kind == Kind::Settled && rebalance->group) {
            m_owners[group].clear();
            for (const MemberDescription& member : rebalance->group->members) {
                if (!member.assigned.empty())
                    m_owners[group].insert(member.clientId);
            }
        }
    } else if (const auto* news = event.as<event::MemberNews>()) {
        using Kind = event::MemberNews::Kind;
        m_evictions[group] += news->kind == Kind::PollTimedOut ? 1 : 0;
        m_ownerEvictions[group] += news->kind == Kind::PollTimedOut ? 1 : 0; // It had records, so it had a partition.
        m_fenced[group] += news->kind == Kind::Fenced ? 1 : 0;
    }
}

void Facts::observeConsumer(const Event& event)
{
    const auto countsOfGroup
        = [&]() -> GroupCounts& { return m_counts[event.where.topic].groups[event.group.value_or("")]; };
    if (const auto* commit = event.as<event::Committed>()) {
        m_counts[event.where.topic].httpCommits += event.origin == Origin::Http ? 1 : 0;
        GroupCounts& counts = countsOfGroup();
        ++counts.commits;
        counts.resets += commit->isReset ? 1 : 0;
    } else if (const auto* sought = event.as<event::Sought>(); sought && (sought->wasOutOfRange || sought->toLatest)) {
        ++countsOfGroup().autoResets;
    } else if (const auto* crash = event.as<event::Crashed>()) {
        GroupCounts& counts = countsOfGroup();
        if (++counts.crashes == 1)
            counts.commitAtCrash = crash->committed;
        counts.poisonCrashes += crash->mishap && crash->mishap->cause == event::Mishap::Cause::Poison ? 1 : 0;
    }
}

std::optional<Reading> Facts::ofCounts(const GroupCounts& counts, std::string_view fact)
{
    return pick({{"crashes", counts.crashes},
                 {"poison-crashes", counts.poisonCrashes},
                 {"commit-at-crash", counts.commitAtCrash},
                 {"commits", counts.commits},
                 {"resets", counts.resets},
                 {"auto-resets", counts.autoResets}},
                fact);
}

} // namespace minikafka
