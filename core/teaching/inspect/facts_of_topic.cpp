// The questions that span a topic's partitions: their totals, and those about a group's members.
#include "core/base/text/text.h"
#include "core/teaching/inspect/facts.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {

Result<Reading> Facts::mindingOffline(Reading reading, std::string_view fact, const std::string& topic,
                                      std::span<const PartitionInfo> partitions)
{
    constexpr auto aboutLog = std::to_array<std::string_view>(
        {"end", "start", "records", "segments", "active", "batches", "bytes", "log-end", "unreadable"});
    std::string offline;
    for (const PartitionInfo& it : partitions) {
        if (!it.isOffline || std::ranges::count(aboutLog, fact) == 0)
            continue;
        if (!it.hasKnownEnds())
            return fail(ErrorCode::Unavailable,
                        concat("Partition ", it.partition, " of ", topic, " is offline, so that is not known."));
        append(offline, offline.empty() ? "" : ", ", "P", it.partition);
    }
    if (!offline.empty())
        append(reading.text, " (as last known; offline: ", offline, ")");
    return reading;
}

Result<Reading> Facts::ofWholeTopic(const Command& question)
{
    const auto& ask = std::get<command::Ask>(question.action);
    Result<TopicInfo> topic;
    m_broker.describeTopic(question.topic, [&](Result<TopicInfo> it) { topic = std::move(it); });
    if (!topic)
        return fail(topic.error());
    const auto count = static_cast<int>(topic->partitions.size());
    constexpr auto aboutOffsets
        = std::to_array<std::string_view>({"start", "active", "position", "processed", "readers", "consuming"});
    if (std::find(aboutOffsets.begin(), aboutOffsets.end(), ask.fact) != aboutOffsets.end())
        return needsPartition(question.topic, count);

    if (ask.fact == "split-keys")
        return splitKeys(*topic);

    std::int64_t waiting = 0;
    for (int number = 0; ask.fact == "waiting" && number < count; ++number)
        waiting += m_broker.waitingFetchesOn({question.topic, number});
    if (auto number = pick({{"partitions", count}, {"waiting", waiting}}, ask.fact))
        return *number;
    if (auto reading = ofTopic(question.topic, ask, topic->total()))
        return mindingOffline(*reading, ask.fact, question.topic, topic->partitions);
    return ofMembers(question, *topic);
}

Result<Reading> Facts::splitKeys(const TopicInfo& topic)
{
    constexpr std::int64_t mostRecords = 10'000;
    if (topic.total().recordCount > mostRecords)
        return fail(ErrorCode::TooLarge, concat("split-keys reads at most ", counted(mostRecords, "record"), "."));
    std::map<std::string, std::set<int>> partitionsOfKey;
    for (const PartitionInfo& log : topic.partitions) {
        for (Offset next = log.logStartOffset; next < log.highWatermark;) {
            Result<FetchResponse> read;
            m_broker.peek({.where = {topic.name, log.partition}, .offset = next, .maxRecords = mostRecords},
                          [&](Result<FetchResponse> it) { read = std::move(it); });
            if (!read)
                return fail(read.error());
            for (const Record& record : read->records.records()) {
                if (record.payload.key)
                    partitionsOfKey[*record.payload.key].insert(log.partition);
            }
            next = std::max(read->nextOffset, next + 1);
        }
    }
    return plain(std::ranges::count_if(partitionsOfKey, [](const auto& it) { return it.second.size() > 1; }));
}

Result<Reading> Facts::ofMembers(const Command& question, const TopicInfo& topic)
{
    const auto& ask = std::get<command::Ask>(question.action);
    const auto groups = groupsOf(topic.name);
    if (std::find(groups.begin(), groups.end(), question.group) == groups.end())
        return fail(ErrorCode::NotFound, concat("No group \"", question.group, "\" reads ", topic.name, "."));
    Result<GroupsResponse> listed;
    m_broker.listGroups(topic.name, [&](Result<GroupsResponse> it) { listed = std::move(it); });
    if (!listed)
        return fail(listed.error());

    const GroupView view = viewGroup(m_broker, m_clients, m_hosted, topic, listed->groups, question.group);
    const bool hasEveryCommit
        = std::ranges::all_of(view.lanes, [](const auto& it) { return it.committed.has_value(); });
    if (ask.fact == "describe" || ask.fact == "ledger")
        return Reading{{}, {}, ask.fact == "ledger" ? ledgerSentence(view.ledger) : describe(view, topic)};
    if (ask.fact == "lag" && view.lag.unknownPartitions() > 0)
        return Reading{{},
                       {},
                       concat(view.lag.offlinePartitions + view.lag.lostPartitions > 0 ? "unknown (" : "none (",
                              view.lag.text(view.lanes.size()), ")")};
    if (const double total = view.ledger.total.value_or(0); ask.fact == "total")
        return Reading{total, total, decimal(total)};

    Offset committed = 0;
    for (const PartitionLane& lane : view.lanes)
        committed += lane.committed.value_or(0);
    const auto count
        = [&](const auto& isOne) { return std::count_if(view.members.begin(), view.members.end(), isOne); };
    const TeachingGroup* own = m_clients.findGroup(question.group);
    if (auto counted = ofCounts(m_counts[topic.name].groups[question.group], ask.fact))
        return *counted;
    const NamedNumbers numbers{
        {"members", count([](const MemberCard& it) { return it.isKnown; })},
        {"idle", count([](const MemberCard& it) { return it.status == MemberCard::Status::Idle; })},
        {"stable", view.state == group::State::Stable ? 1 : 0},
        {"generation", view.generation},
        {"evictions", m_evictions[question.group]},
        {"owner-evictions", m_ownerEvictions[question.group]},
        {"processing", view.settings.processing.count()},
        {"fenced", m_fenced[question.group]},
        {"out-of-order", own ? own->outOfOrder(topic.name) : 0},
        {"committed", hasEveryCommit ? std::optional(committed) : std::nullopt},
        {"lag", view.lag.known},
        {"done", view.ledger.once + view.ledger.repeated},
        {"repeated", view.ledger.repeated},
        {"lost", view.ledger.never},
        {"skipped", view.ledger.skipped},
        {"dead-letters", view.ledger.deadLetters}};
    return pick(numbers, ask.fact).value_or(plain(std::nullopt));
}

} // namespace minikafka
