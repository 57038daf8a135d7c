#include "core/teaching/narration/narration.h"

#include "core/base/text/text.h"
#include "core/teaching/actors/processing.h"
#include "core/teaching/narration/group_narration.h"
#include "core/teaching/narration/remote_narration.h"
#include "core/teaching/narration/replica_narration.h"
#include "core/teaching/narration/storage_narration.h"

namespace minikafka {
namespace {

/// Whether a typed value became a string although it starts as an object or a list does.
bool isBrokenJson(const std::vector<Payload>& payloads)
{
    const std::string value = payloads.empty() ? "" : payloads.front().value.value_or("");
    return value.starts_with("\"{") || value.starts_with("\"[");
}

struct Narrator {
    const Event& event;
    std::int64_t times;

    [[nodiscard]] const std::string& topic() const { return event.where.topic; }
    [[nodiscard]] std::string who() const { return event.group ? shortened(groupLabel(*event.group), 40) : "A client"; }

    Narration operator()(const event::TopicCreated& it) const
    {
        if (it.options.replicas > 1)
            return {concat("Created ", topic(), " with ",
                           it.options.partitions > 1 ? counted(*it.options.partitions, "partition") + " of " : "",
                           counted(*it.options.replicas, "replica")),
                    "Each replica is a copy on another broker. One leads, and the others fetch from it."};
        if (it.options.partitions > 1)
            return {concat("Created ", topic(), " with ", counted(*it.options.partitions, "partition")),
                    "Each is a log of its own, with offsets of its own."};
        if (it.options.format == TopicFormat::Segments)
            return {"Created " + topic(), "It is stored as Kafka stores it, and starts as one empty segment."};
        return {"Created " + topic(), "A topic starts as an empty log, and its first record will get offset 0."};
    }

    Narration operator()(const event::TopicDeleted& it) const
    {
        if (it.byHand)
            return {topic() + " is gone", "Its files were removed, and a topic is nothing but its files."};
        return {"Deleted " + topic(), "Its records went, and every group's commit on it went with them."};
    }

    Narration operator()(const event::TopicLoaded& it) const
    {
        using Cause = event::TopicLoaded::Cause;
        if (it.cause == Cause::OffsetsEdited)
            return {"offsets.json was edited",
                    "It was loaded again, and a running consumer keeps its own position until it restarts."};
        if (it.cause == Cause::SegmentsChanged)
            return {"Its segment files changed",
                    concat("They were loaded again, and the high watermark is now ", it.highWatermark, ".")};
        if (it.cause == Cause::Recovered)
            return {"Recovered " + topic(),
                    concat("It serves again, and the next record will get offset ", it.highWatermark, ".")};
        if (it.cause == Cause::LogEdited)
            return {"log.jsonl was edited",
                    concat("It was loaded again, and the high watermark is now ", it.highWatermark, ".")};
        return {"Found " + topic(), concat("Its files were read, and its high watermark is ", it.highWatermark, ".")};
    }

    Narration operator()(const event::Appended& it) const
    {
        const std::int64_t count = it.offsets.end - it.offsets.first;
        if (event.isOneOfSeveral && times > 1)
            return {"Appended " + counted(count, "record"),
                    concat("They came in ", counted(times, "write"), ", each to one partition.")};
        Narration told = aboutWrite(it);
        if (it.routing)
            told.sentence = routingText(*it.routing, event.where.partition, count > 1);
        if (it.wokenFetches > 0 && times == 1)
            append(told.sentence, " It woke ", counted(it.wokenFetches, "waiting fetch", "waiting fetches"), ".");
        return told;
    }

    Narration operator()(const event::FetchWaits& it) const
    {
        return {times > 1 ? counted(times, "fetch waits", "fetches wait")
                          : concat(who(), " waits for offset ", it.offset),
                concat("The broker holds the request for up to ", durationText(it.maxWait.count()),
                       ", at no cost, until an append wakes it.")};
    }

    Narration operator()(const event::PartitionsAdded& it) const
    {
        return {concat(topic(), " now has ", counted(it.count, "partition")),
                concat("No record moves. But keys are now divided by ", it.count, " and not by ", it.before,
                       ", so most will go elsewhere.")};
    }

    Narration operator()(const event::ReplicasAdded& it) const
    {
        return {concat(topic(), " now has ", counted(it.count, "replica")),
                "A new one starts empty, and is in sync once it has fetched everything."};
    }

    Narration operator()(const event::BrokerChanged& it) const { return narrateReplicas(it); }
    Narration operator()(const event::BrokersConfigured& it) const { return narrateReplicas(it); }
    Narration operator()(const event::Replicated& it) const { return narrateReplicas(event, it, times); }
    Narration operator()(const event::ProduceOutcome& it) const { return narrateReplicas(it, times); }
    Narration operator()(const event::Rebalanced& it) const { return narrateGroup(event, it); }
    Narration operator()(const event::MemberNews& it) const { return narrateGroup(event, it); }

    [[nodiscard]] Narration aboutWrite(const event::Appended& it) const
    {
        const std::int64_t count = it.offsets.end - it.offsets.first;
        const auto headline = concat(count == 1 ? "Appended offset " : "Appended ", offsetsLabel(it.offsets));
        if (times > 1)
            return {headline, concat(counted(times, "write"), " put ", byteSize(it.bytes), " at the end of the file.")};
        if (it.leader)
            return {headline, describeReplicatedWrite(it)};
        if (event.origin == Origin::Kafka)
            return {headline, it.batches.count > 0
                                  ? concat("The client made the batch, of ", counted(it.bytes, "byte"),
                                           ". The broker checked it, numbered it and wrote it.")
                                  : "The client's batch was unpacked into lines, since this topic is plain."};
        if (it.batches.count > 0)
            return {headline, describeBatches(it)};
        if (count > 1)
            return {headline, concat("A batch of ", counted(count, "record"), " took just one write, of ",
                                     counted(it.bytes, "byte"), ".")};
        if (event.origin == Origin::Window && isBrokenJson(it.payloads))
            return {headline, "The value is not a valid JSON object or list, so it was stored as a string."};
        return {headline, concat("One ", withCommas(it.bytes), "-byte write at the end of the file.")};
    }

    Narration operator()(const event::Fetched& it) const
    {
        if (it.count == 0 && !it.offsets.isEmpty())
            return {who() + " read nothing",
                    concat("No record is left in ", offsetsLabel(it.offsets), ", so it moved on.")};
        if (it.count == 0)
            return {who() + " read nothing",
                    concat("Offset ", it.offsets.end, " is the high watermark, so there is nothing new yet.")};
        if (times > 1)
            return {concat(who(), " read ", counted(it.count, "record")),
                    concat("That took ", counted(times, "read"), ". The records stay in the log.")};
        const auto headline = concat(who(), it.offsets.end - it.offsets.first == 1 ? " read offset " : " read ",
                                     offsetsLabel(it.offsets));
        if (it.count < it.offsets.end - it.offsets.first)
            return {concat(who(), " read ", counted(it.count, "record"), " in ", offsetsLabel(it.offsets)),
                    "The other offsets are gaps, which a reader simply passes."};
        if (event.origin == Origin::Kafka)
            return {headline, "It was sent whole batches, and unpacks them itself. How far it has got, only it knows."};
        if (event.origin == Origin::Http && !it.isByMember)
            return {headline, "This route keeps no position, so the same request reads the same records again."};
        return {headline, concat("Its position moved to ", it.offsets.end, ", but nothing was removed or committed.")};
    }

    Narration operator()(const event::Committed& it) const
    {
        const auto committed = concat(who(), " committed ", it.offset);
        if (event.origin == Origin::Broker)
            return {concat("The commit of ", who(), " moved back to ", it.offset),
                    "It lay past the end of the log, so the group would have skipped the new records."};
        if (times > 1 && event.isOneOfSeveral)
            return {concat(who(), " committed ", withCommas(times), " times"),
                    concat("Each partition has a commit of its own. The last was ", it.offset, ", in P",
                           event.where.partition, ".")};
        if (times > 1)
            return {committed, concat(counted(times, "commit"), ", each replacing the same one number.")};
        if (it.before && it.offset < *it.before)
            return {concat(who(), " rewound from ", *it.before, " to ", it.offset),
                    concat("The log still has ", offsetsLabel({it.offset, *it.before}), " for it to read again.")};
        if (it.isReset && !isOutside(event.origin))
            return {concat(who(), " was reset to ", it.offset),
                    concat("It starts from offset ", it.offset, ", whether or not it has read what lies before.")};
        return {committed,
                concat("After a crash it resumes at ", it.offset, ": a commit names the next record to read.")};
    }

    Narration operator()(const event::GroupCreated&) const
    {
        return {"New group " + who(), "It has no commit yet, so it will start at the oldest record."};
    }

    Narration operator()(const event::GroupDeleted&) const
    {
        return {"Deleted group " + who(), "Only its commit is forgotten; every record is still in the log."};
    }

    Narration operator()(const event::Sought& it) const
    {
        if (it.wasOutOfRange)
            return {concat(who(), " restarted at ", it.position),
                    concat("Offset ", it.before.value_or(0), " is outside the log, so auto.offset.reset=",
                           it.toLatest ? "latest chose the end." : "earliest chose the start.")};
        if (it.toLatest)
            return {concat(who(), " starts at ", it.position),
                    "It has no commit, so auto.offset.reset=latest chose the end."};
        return {concat(who(), " moved its position to ", it.position),
                "A seek happens inside the consumer, so the commit and the lag stay as they were."};
    }

    Narration operator()(const event::Crashed& it) const
    {
        if (it.mishap)
            return diedByItself(*it.mishap, it);
        const auto headline = who() + " crashed";
        if (it.needsReset)
            return {headline, "It has no commit inside the log, so auto.offset.reset will decide where it restarts."};
        const Offset resume = it.committed.value_or(0);
        const auto from = it.committed ? concat("from commit ", resume) : "at the oldest record";
        if (it.position && it.readFrom > resume)
            return {headline, concat("It restarts ", from, ", because a seek is forgotten along with the position.")};
        if (it.position && *it.position > resume)
            return {headline, concat("It forgot its position and restarts ", from, ", so it gets ",
                                     offsetsLabel({resume, *it.position}), " again.")};
        if (it.hasProcessedAhead)
            return {headline, concat("It restarts ", from, ", and will meet records that it has processed before.")};
        return {headline, concat("It restarts ", from, ", and had read nothing beyond that, so nothing comes twice.")};
    }

    [[nodiscard]] Narration diedByItself(const event::Mishap& mishap, const event::Crashed& it) const
    {
        using Cause = event::Mishap::Cause;
        const auto headline = concat(who(),
                                     mishap.cause == Cause::Poison             ? " crashed on offset "
                                     : mishap.cause == Cause::BeforeProcessing ? " crashed before processing "
                                                                               : " crashed after processing ",
                                     mishap.offset);
        const Offset undone = mishap.offset + (mishap.cause == Cause::AfterProcessing ? 1 : 0);
        const Offset resume = it.committed.value_or(0);
        if (resume > undone)
            return {headline, concat("It had already committed ", resume, ", so it will not be given ",
                                     offsetsLabel({undone, resume}), " again.")};
        if (mishap.cause == Cause::Poison)
            return {headline, "The record has no amount to add up, and a restart leads to the same record."};
        if (resume == undone)
            return {headline,
                    concat("It restarts at ", resume, ", just where it stopped, so this crash costs nothing.")};
        return {headline, concat("It restarts at ", resume, ", so it gets ", offsetsLabel({resume, undone}), " again",
                                 it.skipsDuplicates ? ", and will skip what it has done." : ".")};
    }

    Narration operator()(const event::Processed& it) const
    {
        const std::string total = it.total ? decimal(*it.total) : "";
        if (it.deadLetters > 0)
            return {
                concat(who(), " set aside ", counted(it.deadLetters, "record")),
                concat("What has no amount goes to ", deadLetterTopicOf(topic()), ", and the consumer carries on.")};
        if (it.skipped > 0)
            return {concat(who(), " skipped ", counted(it.skipped, "duplicate")),
                    concat("It remembers what it has processed, so nothing counts twice",
                           it.total ? ": the total is " : "", total, ".")};
        return {concat(who(), " processed ", counted(it.repeated, "record"), " again"),
                it.total ? concat("What is processed twice counts twice: the total is now ", total, ".")
                         : "The broker cannot tell: it keeps no mark on a record."};
    }

    Narration operator()(const event::Configured& it) const
    {
        return {concat(event.group ? who() : "The producer", " ", it.change), it.consequence};
    }

    Narration operator()(const event::PaceChanged& it) const
    {
        const auto rate = concat(counted(it.perSecond, "record"), " a second");
        if (it.isProducer && it.perSecond > 0)
            return {"Producing " + rate, "A producer never waits for consumers, so lag grows unless they keep up."};
        if (it.isProducer)
            return {"Stopped producing", "The high watermark stands still, so consumers can catch up."};
        if (it.perSecond == 0)
            return {who() + " stopped consuming", "It keeps its position, and the log keeps its records."};
        return {concat(who(), " reads ", rate),
                it.commits ? "It commits as it goes, so its lag shows whether it keeps up."
                           : "It does not commit, so its lag will not fall however much it reads."};
    }

    Narration operator()(const event::Problem& it) const
    {
        return {topic().empty() ? "About the data folder" : "About the files of " + topic(), it.text};
    }

    Narration operator()(const event::Spoke&) const { return {}; }
    Narration operator()(const event::Surveyed&) const { return {}; }
    Narration operator()(const event::Reached& it) const
    {
        if (it.broker && it.hasLeft)
            return {concat("Broker ", *it.broker, " has left the cluster"),
                    "Each partition that it led goes to a replica in sync, or is offline if there is none."};
        if (it.broker)
            return {concat("Broker ", *it.broker, " has joined the cluster"),
                    "Its replicas catch up, and are then in sync."};
        return it.problem.empty() ? Narration{"In touch again", "Every broker that the cluster names answers."}
                                  : Narration{"Out of touch", it.problem};
    }

    Narration operator()(const event::Refused& it) const
    {
        return {times > 1 ? concat("Refused ", counted(times, "request")) : "Refused: " + it.request, it.reason};
    }

    template <class AboutStorage>
    Narration operator()(const AboutStorage& it) const
    {
        Narration told = narrateStorage(topic(), it);
        if (event.origin == Origin::Broker && !event.as<event::SettingsChanged>())
            told.sentence.insert(0, "The broker did this by itself, as it was due. ");
        return told;
    }
};

} // namespace

Narration narrate(const Event& event, std::int64_t times)
{
    const auto special = event.isRemote ? narrateRemote(event, times) : std::nullopt;
    Narration told = special ? *special : std::visit(Narrator{event, times}, event.what);
    if (event.isOneOfSeveral && times == 1)
        told.headline.insert(0, concat("P", event.where.partition, ": "));
    return told;
}

std::vector<event::Configured> describeChanges(const ConsumerSettings& before, const ConsumerSettings& after)
{
    const auto pick = [](auto choice, const std::vector<event::Configured>& texts) {
        return texts.at(static_cast<std::size_t>(choice));
    };
    std::vector<event::Configured> changes;
    if (after.commit != before.commit
        || (after.commit == CommitMode::Timer && after.commitInterval != before.commitInterval)) {
        changes.push_back(
            pick(after.commit, {{"commits by hand", "Nothing reaches the broker until you press Commit."},
                                {"commits before processing", "At most once: a crash in between loses records."},
                                {"commits after processing", "At least once: a crash in between repeats records."},
                                {"commits every " + durationText(after.commitInterval.count()),
                                 "A crash repeats what it has read since the timer last fired."}}));
    }
    if (after.skipsDuplicates != before.skipsDuplicates) {
        changes.push_back(
            pick(after.skipsDuplicates,
                 {{"processes duplicates", "A record that is delivered twice counts twice."},
                  {"skips duplicates", "It looks each offset up in its ledger, and does no work twice."}}));
    }
    if (after.poison != before.poison) {
        changes.push_back(
            pick(after.poison,
                 {{"accepts any record", "One without an amount is processed, and adds nothing to the total."},
                  {"crashes on a bad record", "A record without a numeric amount will kill it."},
                  {"sets bad records aside", "A record without a numeric amount goes to a dead-letter topic."}}));
    }
    if (after.crash != before.crash) {
        changes.push_back(pick(after.crash.when, {{"will not crash", "The planned crash is called off."},
                                                  {concat("will crash before processing ", after.crash.offset),
                                                   "It happens once, in the middle of a read."},
                                                  {concat("will crash after processing ", after.crash.offset),
                                                   "It happens once, in the middle of a read."}}));
    }
    if (after.reset != before.reset) {
        changes.push_back(
            pick(after.reset,
                 {{"resets to earliest", "With nowhere valid to start, it takes the oldest record that is left."},
                  {"resets to latest", "With nowhere valid to start, it skips to the end. That is Kafka's default."},
                  {"does not reset", "With nowhere valid to start, it fails and leaves the choice to you."}}));
    }
    return changes;
}

std::string fateLabel(const LedgerRun& run)
{
    switch (run.fate) {
    case Fate::Once: return "processed once";
    case Fate::Repeated: return run.times == 2 ? "processed twice" : concat("processed ", run.times, " times");
    case Fate::Never: return "never processed";
    case Fate::DeadLetter: return "sent to the dead-letter topic";
    case Fate::Pending: break;
    }
    return "not processed yet";
}

std::string ledgerSentence(const LedgerSummary& summary)
{
    return concat(withCommas(summary.once), " processed once, ", withCommas(summary.repeated), " more than once, ",
                  withCommas(summary.never), " never",
                  summary.deadLetters > 0 ? "; " + counted(summary.deadLetters, "dead letter") : "",
                  summary.skipped > 0 ? concat("; ", counted(summary.skipped, "duplicate"), " skipped") : "",
                  summary.total ? ". Total " + decimal(*summary.total) : "", ".");
}

std::string groupLabel(std::string_view group)
{
    return trimmed(group).empty() ? concat("\"", group, "\"") : std::string(group);
}

std::string offsetsLabel(OffsetRange offsets)
{
    return offsets.end - offsets.first <= 1 ? concat(offsets.first) : concat(offsets.first, "–", offsets.end - 1);
}

} // namespace minikafka
