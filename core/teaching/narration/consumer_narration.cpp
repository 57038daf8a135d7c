// What a consumer does, in plain words.
#include "core/teaching/actors/processing.h"
#include "core/teaching/narration/narrator.h"

namespace minikafka {
namespace {

/// A planned crash, or a crash on a bad record.
Narration crashedByItself(const std::string& group, const event::Mishap& mishap, const event::Crashed& it)
{
    using Cause = event::Mishap::Cause;
    const auto headline = concat(group,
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
        return {headline, concat("It restarts at ", resume, ", just where it stopped, so this crash costs nothing.")};
    return {headline, concat("It restarts at ", resume, ", so it gets ", offsetsLabel({resume, undone}), " again",
                             it.skipsDuplicates ? ", and will skip what it has done." : ".")};
}

} // namespace

Narration Narrator::operator()(const event::Fetched& it) const
{
    if (it.isHeldBack)
        return {concat("Offset ", it.offsets.first, " is held back by an open transaction"),
                "With read_committed, reading stops where that transaction began, until it ends."};
    if (times == 1 && it.markers > 0) {
        const bool skipsMore = it.count + it.markers < it.offsets.size();
        return {concat(group, " read ", it.count == 0 ? "nothing" : counted(it.count, "record"), " in ",
                       offsetsLabel(it.offsets)),
                concat("It passed ", counted(it.markers, "marker"),
                       !skipsMore                                 ? ", which no program is given."
                       : it.isolation == Isolation::ReadCommitted ? ", and what was aborted or removed."
                                                                  : " and some gaps.")};
    }
    if (it.count == 0 && !it.offsets.isEmpty())
        return {group + " read nothing",
                concat("No record is left in ", offsetsLabel(it.offsets), ", so it moved on.")};
    if (it.count == 0)
        return {group + " read nothing",
                concat("Offset ", it.offsets.end, " is the high watermark, so there is nothing new yet.")};
    if (times > 1)
        return {concat(group, " read ", counted(it.count, "record")),
                concat("That took ", counted(times, "read"), ". The records stay in the log.")};
    const auto headline = concat(group, " read ", recordsAt(it.offsets));
    if (it.count < it.offsets.size())
        return {concat(group, " read ", counted(it.count, "record"), " in ", offsetsLabel(it.offsets)),
                "The other offsets are gaps, which a reader simply passes."};
    if (event.origin == Origin::Kafka)
        return {headline, "It was sent whole batches, and unpacks them itself. How far it has got, only it knows."};
    if (event.origin == Origin::Http && !it.isByMember)
        return {headline, "This route keeps no position, so the same request reads the same records again."};
    return {headline, concat("Its position moved to ", it.offsets.end, ", but nothing was removed or committed.")};
}

Narration Narrator::operator()(const event::Committed& it) const
{
    const auto committed = concat(group, " committed ", it.offset);
    if (event.origin == Origin::Broker)
        return {concat("The commit of ", group, " moved back to ", it.offset),
                "It lay past the end of the log, so the group would have skipped the new records."};
    if (times > 1 && event.isOneOfSeveral)
        return {concat(group, " committed ", withCommas(times), " times"),
                concat("Each partition has a commit of its own. The last was ", it.offset, ", in P",
                       event.where.partition, ".")};
    if (times > 1)
        return {committed, concat(counted(times, "commit"), ", each replacing the same one number.")};
    if (it.isTransactional)
        return {committed, "The offset was part of the transaction, so it counts together with the records."};
    if (it.before && it.offset < *it.before)
        return {concat(group, " rewound from ", *it.before, " to ", it.offset),
                concat("The log still has ", offsetsLabel({it.offset, *it.before}), " for it to read again.")};
    if (it.isReset && !isOutside(event.origin))
        return {concat(group, " was reset to ", it.offset),
                concat("It starts from offset ", it.offset, ", whether or not it has read what lies before.")};
    return {committed, concat("After a crash it resumes at ", it.offset, ": a commit names the next record to read.")};
}

Narration Narrator::operator()(const event::Sought& it) const
{
    if (it.wasOutOfRange)
        return {concat(group, " restarted at ", it.position),
                concat("Offset ", it.before.value_or(0), " is outside the log, so auto.offset.reset=",
                       it.toLatest ? "latest chose the end." : "earliest chose the start.")};
    if (it.toLatest)
        return {concat(group, " starts at ", it.position),
                "It has no commit, so auto.offset.reset=latest chose the end."};
    return {concat(group, " moved its position to ", it.position),
            "A seek happens inside the consumer, so the commit and the lag stay as they were."};
}

Narration Narrator::operator()(const event::Crashed& it) const
{
    if (it.mishap)
        return crashedByItself(group, *it.mishap, it);
    const auto headline = group + " crashed";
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

Narration Narrator::operator()(const event::Processed& it) const
{
    const std::string total = it.total ? decimal(*it.total) : "";
    if (it.deadLetters > 0)
        return {concat(group, " set aside ", counted(it.deadLetters, "record")),
                concat("What has no amount goes to ", deadLetterTopicOf(event.where.topic),
                       ", and the consumer carries on.")};
    if (it.skipped > 0)
        return {concat(group, " skipped ", counted(it.skipped, "duplicate")),
                concat("It remembers what it has processed, so nothing counts twice", it.total ? ": the total is " : "",
                       total, ".")};
    return {concat(group, " processed ", counted(it.repeated, "record"), " again"),
            it.total ? concat("What is processed twice counts twice: the total is now ", total, ".")
                     : "The broker cannot tell: it keeps no mark on a record."};
}

} // namespace minikafka
