// Facts about a group: its commit, position and ledger, and its members.
#include "core/teaching/commands/facts/fact.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {
namespace {

const Ledger& ledgerOf(const Subject& it)
{
    static const Ledger empty;
    return it.ledger ? *it.ledger : empty;
}

Reading timesProcessed(const Ledger& ledger, OffsetRange offsets)
{
    std::optional<std::int64_t> fewest;
    std::int64_t most = 0;
    for (const LedgerRun& run : ledger.runs(offsets, {})) {
        fewest = std::min(run.times, fewest.value_or(run.times));
        most = std::max(run.times, most);
    }
    const std::int64_t least = fewest.value_or(0);
    return {static_cast<double>(least), static_cast<double>(most),
            least == most ? concat(most) : concat(least, " to ", most)};
}

Reading lagReading(const Subject& it)
{
    if (it.queues.size() == 1 && it.partitions.size() == 1)
        return it.queues.front().lag;
    if (it.view) {
        const TotalLag& lag = it.view->lag;
        if (lag.unknownPartitions() == 0)
            return lag.known;
        const bool isUnknown = lag.offlinePartitions + lag.lostPartitions > 0;
        return {{}, {}, concat(isUnknown ? "unknown (" : "none (", lag.text(it.view->lanes.size()), ")")};
    }
    if (it.log.isOffline)
        return {{}, {}, "unknown (the partition is offline)"};
    return it.committed && it.log.hasLagFrom(*it.committed) ? std::optional(it.log.lagFrom(*it.committed))
                                                            : std::nullopt;
}

/// For one partition, this lists the offsets too.
Reading ledgerReading(const Subject& it)
{
    if (!it.ledger)
        return {{}, {}, ledgerSentence(it.summary)};
    constexpr std::size_t mostRuns = 50;
    const auto runs = ledgerOf(it).runs({it.log.logStartOffset, it.log.highWatermark}, it.committed, mostRuns + 1);
    std::string text;
    for (const LedgerRun& run : std::span(runs).first(std::min(runs.size(), mostRuns))) {
        if (run.fate != Fate::Pending)
            append(text, offsetsLabel(run.offsets), ": ", fateLabel(run), "\n");
    }
    return {{}, {}, concat(text, runs.size() > mostRuns ? "…\n" : "", ledgerSentence(it.summary))};
}

Reading orderReading(const Subject& it)
{
    const std::string offsets
        = joined(ledgerOf(it).order(), " ", [](const LedgerTurn& turn) { return offsetsLabel(turn.offsets); });
    return {{}, {}, offsets.empty() ? "nothing has been processed" : offsets};
}

Reading totalReading(const Subject& it)
{
    const double total = it.summary.total.value_or(0);
    return {total, total, decimal(total)};
}

Reading readerCount(const Subject& it)
{
    return std::ranges::count_if(it.clients.consumersOf(it.question.topic, it.log.partition), [&](const auto& entry) {
        return timesProcessed(entry.second->ledger(), it.ask.offsets).lowest > 0;
    });
}

Result<Reading> splitKeyCount(const Subject& it)
{
    constexpr std::int64_t mostRecords = 10'000;
    if (it.log.recordCount > mostRecords)
        return fail(ErrorCode::TooLarge, "split-keys reads at most ", counted(mostRecords, "record"), ".");
    std::map<std::string, std::set<int>> partitionsOfKey;
    for (const PartitionInfo& log : it.partitions) {
        for (Offset next = log.logStartOffset; next < log.highWatermark;) {
            const FetchRequest request{
                .where = {it.topic.name, log.partition}, .offset = next, .maxRecords = mostRecords};
            const auto read = answerOf<FetchResponse>([&](auto reply) { it.client.peek(request, reply); });
            if (!read)
                return fail(read.error());
            for (const Record& record : read->records.records()) {
                if (record.payload.key)
                    partitionsOfKey[*record.payload.key].insert(log.partition);
            }
            next = std::max(read->nextOffset, next + 1);
        }
    }
    return std::ranges::count_if(partitionsOfKey, [](const auto& entry) { return entry.second.size() > 1; });
}

/// Counts the members that pass `test`.
Reading countMembers(const Subject& it, const auto& test)
{
    return it.view->hasUnknownMembers ? Reading({}, {}, concat("unknown. ", unknownMembersText))
                                      : Reading(std::ranges::count_if(it.view->members, test));
}

Reading outOfOrderCount(const Subject& it)
{
    const TeachingGroup* own = it.clients.findGroup(it.question.group);
    return own ? own->outOfOrder(it.topic.name) : 0;
}

} // namespace

std::vector<Fact> groupFacts()
{
    using It = const Subject&;
    // clang-format off
    return {
        {"committed", "TOPIC GROUP", "The committed offset.",
         Scope::Group, TakesPartition, [](It it) { return it.committed; }},
        {"position", "TOPIC GROUP", "The consumer's position.", Scope::Group, TakesPartition | OnePartition,
         [](It it) { return it.consumer ? it.consumer->state().position : std::nullopt; }},
        {"lag", "TOPIC GROUP", "The high watermark minus the commit, or what a share group has not finished.",
         Scope::Group, TakesPartition, lagReading},
        {"ledger", "TOPIC GROUP", "Which records were processed once, twice or never.",
         Scope::Group, TakesPartition | OnlyText, ledgerReading},
        {"order", "TOPIC GROUP", "The last offsets that were processed, in the order in which that happened.",
         Scope::Group, TakesPartition | OnePartition | OnlyText, orderReading},
        {"overtaken", "TOPIC GROUP", "How many records were first processed after a later one of their partition.",
         Scope::Group, TakesPartition, [](It it) { return it.summary.overtaken; }},
        {"total", "TOPIC GROUP", "The sum of the amounts that were processed.",
         Scope::Group, TakesPartition, totalReading},
        {"processed", "TOPIC GROUP OFFSETS", "How often each of these, such as 0-3, was processed.",
         Scope::Group, TakesPartition | OnePartition,
         [](It it) { return timesProcessed(ledgerOf(it), it.ask.offsets); }},
        {"repeated", "TOPIC GROUP", "How many records were processed more than once.",
         Scope::Group, TakesPartition, [](It it) { return it.summary.repeated; }},
        {"lost", "TOPIC GROUP", "How many records the commit has passed that were never processed.",
         Scope::Group, TakesPartition, [](It it) { return it.summary.never; }},
        {"skipped", "TOPIC GROUP", "How many duplicates were skipped.",
         Scope::Group, TakesPartition, [](It it) { return it.summary.skipped; }},
        {"dead-letters", "TOPIC GROUP", "How many records were sent to the dead-letter topic.",
         Scope::Group, TakesPartition, [](It it) { return it.summary.deadLetters; }},
        {"readers", "TOPIC OFFSETS", "How many groups have processed all of these offsets.",
         Scope::Log, TakesPartition | OnePartition, readerCount},
        {"producing", "TOPIC", "The running producer's records a second, or 0.",
         Scope::Log, NoTraits, [](It it) { return it.clients.producingRate(it.question.topic); }},
        {"lingering", "TOPIC", "How many records wait in the producer.",
         Scope::Log, NoTraits, [](It it) { return it.clients.producerState(it.question.topic).lingering; }},
        {"consuming", "TOPIC GROUP", "The running consumer's records a second, or 0.",
         Scope::Group, TakesPartition | OnePartition,
         [](It it) { return it.consumer ? it.consumer->state().perSecond : 0; }},

        {"partitions", "TOPIC", "How many partitions the topic has.",
         Scope::Topic, NoTraits, [](It it) { return it.partitions.size(); }},
        {"split-keys", "TOPIC", "How many keys have records in more than one partition.",
         Scope::Topic, NeedsPartitionAdmin, splitKeyCount},
        {"describe", "TOPIC GROUP", "The group's state, its members, and its lag on each partition.",
         Scope::Members, OnlyText, [](It it) { return Reading({}, {}, describe(*it.view, it.topic)); }},
        {"members", "TOPIC GROUP", "How many members the coordinator knows of.", Scope::Members, NoTraits,
         [](It it) { return countMembers(it, &MemberCard::isKnown); }},
        {"owners", "TOPIC GROUP", "How many of them own a partition.", Scope::Members, NoTraits,
         [](It it) { return countMembers(it, [](auto& card) { return card.isKnown && !card.owned.empty(); }); }},
        {"working", "TOPIC GROUP", "How many of those run, and so read what they own.", Scope::Members, NoTraits,
         [](It it) { return countMembers(it, [](auto& card) { return !card.isInTrouble() && !card.owned.empty(); }); }},
        {"idle", "TOPIC GROUP", "How many members of a stable group own no partition.", Scope::Members, NoTraits,
         [](It it) { return countMembers(it, [](auto& card) { return card.status == MemberCard::Status::Idle; }); }},
        {"stable", "TOPIC GROUP", "1 if the group is stable, and else 0.",
         Scope::Members, NoTraits, [](It it) { return it.view->state == group::State::Stable ? 1 : 0; }},
        {"generation", "TOPIC GROUP", "The group's generation or, in the newer protocol, its epoch.",
         Scope::Members, NeedsGroupProtocol, [](It it) { return it.view->generation; }},
        {"rebalances", "TOPIC GROUP", "How many rebalances have begun.",
         Scope::Members, NeedsGroupProtocol, [](It it) { return it.allCounts.ofGroup(it.question.group).rebalances; }},
        {"given-up", "TOPIC GROUP", "How many partitions the window's members have let go of in them.",
         Scope::Members, NeedsGroupProtocol, [](It it) { return it.allCounts.ofGroup(it.question.group).givenUp; }},
        {"restarted", "TOPIC GROUP", "How many different members have been restarted.", Scope::Members,
         NeedsGroupProtocol, [](It it) { return it.allCounts.ofGroup(it.question.group).restarted.size(); }},
        {"evictions", "TOPIC GROUP", "How often a member has been too slow or too silent.",
         Scope::Members, NeedsGroupProtocol, [](It it) { return it.allCounts.ofGroup(it.question.group).evictions; }},
        {"owner-evictions", "TOPIC GROUP", "How often that member owned a partition.",
         Scope::Members, NeedsGroupProtocol,
         [](It it) { return it.allCounts.ofGroup(it.question.group).ownerEvictions; }},
        {"processing", "TOPIC GROUP", "The milliseconds that members are set to take for a record.",
         Scope::Members, NeedsGroupProtocol, [](It it) { return it.view->settings.processing.count(); }},
        {"fenced", "TOPIC GROUP", "How many commits of former members were refused.",
         Scope::Members, NeedsGroupProtocol, [](It it) { return it.allCounts.ofGroup(it.question.group).fenced; }},
        {"done", "TOPIC GROUP", "How many records have been processed at least once.",
         Scope::Group, TakesPartition, [](It it) { return it.summary.once + it.summary.repeated; }},
        {"out-of-order", "TOPIC GROUP", "How many were processed after a later one with their key.",
         Scope::Members, NeedsGroupProtocol, outOfOrderCount},
    };
    // clang-format on
}

} // namespace minikafka
