#include "core/teaching/inspect/traffic.h"

#include "core/kafka/broker/broker.h"
#include "core/kafka/protocol/observation.h"

#include <ranges>

namespace minikafka::wire {
namespace {

bool carriesRecords(const TrafficLine& line)
{
    return line.request.starts_with("Produce") || line.request.starts_with("Fetch")
           || line.request.starts_with("ShareFetch") || line.request.starts_with("ShareAcknowledge");
}

/// Clients send these all the time. They must not push the rare requests, such as those of a rebalance, off the list.
bool isFrequent(const TrafficLine& line)
{
    return line.isRoutine || carriesRecords(line) || line.request.starts_with("OffsetCommit");
}

} // namespace

void Traffic::observe(Observation& seen)
{
    auto line = narrateRequest(seen);
    if (!line)
        return;
    if (seen.tag == 0) // A request that was shown while it waited has been counted already.
        noteRecords(seen);
    line->id = seen.tag;
    line->time = m_clock.now();
    seen.tag = note(std::move(*line));
    m_events({Origin::Kafka, {}, {}, event::Spoke{}});
}

void Traffic::noteRecords(const Observation& seen)
{
    for (const ReceivedBatch& batch : seen.batches) {
        if (batch.header && batch.newLogEndOffset)
            noteVisit(seen, true, batch.where, *batch.newLogEndOffset, batch.header->recordCount);
    }
    for (const Outcome& outcome : seen.outcomes) {
        const auto* read = std::get_if<Outcome::Read>(&outcome.detail);
        if (!read)
            continue;
        // A fetch names no group, so we look for a member by client id.
        const TopicPartition where = outcome.where();
        const auto group = m_broker.coordinator().groupOf(seen.client, where);
        if (const auto partition = m_broker.logs().knownPartition(where); partition && group)
            partition->commits().noteFetch(*group, read->offsets);
        m_events({Origin::Kafka, where, group,
                  event::Fetched{read->offsets, read->count, read->count, false, true, false, seen.client}});
        if (!group)
            noteVisit(seen, false, where, read->offsets.end, read->count);
    }
}

std::uint64_t Traffic::note(TrafficLine line)
{
    constexpr TimestampMs floodGapMs = 250;
    m_shared.reset();
    if (line.id != 0) {
        if (const auto held = std::ranges::find(m_lines, line.id, &TrafficLine::id); held != m_lines.end())
            *held = line;
        return line.id;
    }

    // Merge a client's routine requests into one line, until it sends something else. Merge quick repeats too.
    for (auto it = m_lines.rbegin(); it != m_lines.rend() && !line.answer.empty(); ++it) {
        if (it->client != line.client)
            continue;
        const bool isAlike
            = it->request == line.request && it->isRoutine == line.isRoutine && it->isFault == line.isFault;
        const bool isFlood = line.time - it->time < floodGapMs && !it->answer.empty()
                             && (it->asked == line.asked || carriesRecords(line));
        const bool isOldNews = (line.request.starts_with("Metadata") || line.request.starts_with("OffsetCommit"))
                               && it->asked == line.asked && it->answer == line.answer;
        if (isAlike && (line.isRoutine || isFlood || isOldNews)) {
            line.id = it->id;
            line.times += it->times;
            *it = std::move(line);
            return it->id;
        }
        if (!it->isRoutine)
            break;
    }

    if (m_lines.size() == maxLines) {
        const auto newerHalf = m_lines.end() - (maxLines / 2);
        const auto frequent = std::find_if(m_lines.begin(), newerHalf, isFrequent);
        m_lines.erase(frequent == newerHalf ? m_lines.begin() : frequent);
    }
    line.id = ++m_lastId;
    m_lines.push_back(std::move(line));
    return m_lastId;
}

void Traffic::noteVisit(const Observation& seen, bool isProducer, const TopicPartition& where, Offset end,
                        std::int64_t records)
{
    auto visit = std::ranges::find_if(m_visits, [&](const Visit& it) {
        return it.topic == where.topic && it.visitor.client == seen.client && it.visitor.isProducer == isProducer;
    });
    if (visit == m_visits.end()) {
        if (m_visits.size() == maxVisitors)
            m_visits.pop_front();
        visit = m_visits.insert(m_visits.end(), {where.topic, {seen.client, isProducer}});
    }
    visit->peer = seen.peer;
    visit->visitor.records += records;
    visit->visitor.ends[where.partition] = end;
}

void Traffic::forgetTopic(const std::string& topic)
{
    std::erase_if(m_visits, [&](const Visit& it) { return it.topic == topic; });
}

std::shared_ptr<const std::vector<TrafficLine>> Traffic::lines()
{
    if (!m_shared)
        m_shared = std::make_shared<const std::vector<TrafficLine>>(m_lines.begin(), m_lines.end());
    return m_shared;
}

std::vector<Visitor> Traffic::visitorsOf(const std::string& topic) const
{
    std::vector<Visitor> visitors;
    for (const Visit& it : std::views::reverse(m_visits)) {
        if (it.topic != topic)
            continue;
        const auto peer = it.peer.lock();
        visitors.emplace_back(it.visitor).isConnected = peer && peer->isOpen;
    }
    std::ranges::stable_partition(visitors, &Visitor::isConnected);
    return visitors;
}

} // namespace minikafka::wire
