// A change of a client's settings, in plain words.
#include "core/base/text/text.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {
namespace {

/// `choice` is an enumeration or a bool, and `texts` has one text for each of its values, in order.
void pick(SettingEvents& changes, bool hasChanged, auto choice, const SettingEvents& texts)
{
    if (hasChanged)
        changes.push_back(texts.at(static_cast<std::size_t>(choice)));
}

void pickIsolation(SettingEvents& changes, Isolation before, Isolation after)
{
    pick(changes, after != before, after,
         {{"reads uncommitted", "It gets the records of open and aborted transactions too."},
          {"reads committed", "It skips aborted records, and stops before an open transaction."}});
}

} // namespace

SettingEvents describeChanges(const ProducerSettings& before, const ProducerSettings& after)
{
    SettingEvents changes;
    pick(changes, after.batchBytes != before.batchBytes, after.batchBytes != 0,
         {{"sends records singly", "With batch.size=0, each record pays for a 61-byte header of its own."},
          {"fills batches up to " + byteSize(after.batchBytes),
           "The records in a batch share one header, and are compressed together."}});
    pick(changes, after.linger != before.linger, after.linger != Milliseconds(0),
         {{"does not linger", "What it is given goes at once."},
          {"lingers for " + durationText(after.linger.count()),
           "A record waits for company, which makes batches larger and delivery later."}});
    pick(changes, after.codec != before.codec, after.codec != Codec::None,
         {{"does not compress", "Keys and values lie in the segment as they were sent."},
          {concat("compresses with ", nameOf(after.codec)),
           "Each batch is compressed as one piece, so a large one gains most."}});
    pick(changes, after.partition != before.partition, after.partition != anyPartition,
         {{"goes by the key", "Equal keys meet in one partition."},
          {concat("sends to partition ", after.partition), "A named partition overrules the key."}});
    pick(changes, after.acks != before.acks, after.acks,
         {{"waits for no answer", "With acks=0, it hears of neither success nor failure."},
          {"waits for the leader alone", "With acks=1, a record may be on one disk when it is acknowledged."},
          {"waits for the whole ISR", "With acks=all, the answer comes when the watermark passes."}});
    pick(changes, after.isIdempotent != before.isIdempotent, after.isIdempotent,
         {{"does not number its batches", "To the leader, a retry looks like a new record."},
          {"numbers its batches", "The leader knows a retry by its number, and does not write it twice."}});
    return changes;
}

SettingEvents describeChanges(const ConsumerSettings& before, const ConsumerSettings& after)
{
    SettingEvents changes;
    const bool hasNewInterval = after.commit == CommitMode::Timer && after.commitInterval != before.commitInterval;
    pick(changes, after.commit != before.commit || hasNewInterval, after.commit,
         {{"commits by hand", "Nothing reaches the broker until you press Commit."},
          {"commits before processing", "At most once: a crash in between loses records."},
          {"commits after processing", "At least once: a crash in between repeats records."},
          {"commits every " + durationText(after.commitInterval.count()),
           "A crash repeats what it has read since the timer last fired."}});
    pick(changes, after.skipsDuplicates != before.skipsDuplicates, after.skipsDuplicates,
         {{"processes duplicates", "A record that is delivered twice counts twice."},
          {"skips duplicates", "It looks each offset up in its ledger, and does no work twice."}});
    pick(changes, after.poison != before.poison, after.poison,
         {{"accepts any record", "One without an amount is processed, and adds nothing to the total."},
          {"crashes on a bad record", "A record without a numeric amount will kill it."},
          {"sets bad records aside", "A record without a numeric amount goes to a dead-letter topic."}});
    pick(changes, after.crash != before.crash, after.crash.when,
         {{"will not crash", "The planned crash is called off."},
          {concat("will crash before processing ", after.crash.offset), "It happens once, in the middle of a read."},
          {concat("will crash after processing ", after.crash.offset), "It happens once, in the middle of a read."}});
    pick(changes, after.reset != before.reset, after.reset,
         {{"resets to earliest", "With nowhere valid to start, it takes the oldest record that is left."},
          {"resets to latest", "With nowhere valid to start, it skips to the end. That is Kafka's default."},
          {"does not reset", "With nowhere valid to start, it fails and leaves the choice to you."}});
    pickIsolation(changes, before.isolation, after.isolation);
    return changes;
}

SettingEvents describeChanges(const MemberSettings& before, const MemberSettings& after)
{
    SettingEvents changes;
    const auto note = [&](auto setting, std::string change, const char* consequence) {
        if (before.*setting != after.*setting)
            changes.push_back({std::move(change), consequence});
    };
    const auto time = [](Milliseconds it) { return durationText(it.count()); };
    constexpr std::array assignors{"Each topic is cut into runs, and the first members get the longer ones.",
                                   "All partitions are dealt out in turn.",
                                   "Members keep what they can, and only what moves is given up."};
    note(&MemberSettings::assignor, concat("assigns by ", nameOf(after.assignor)),
         after.protocol == group::Type::Classic
             ? assignors.at(static_cast<std::size_t>(after.assignor))
             : "That counts only with group.protocol=classic. Now the broker assigns.");
    note(&MemberSettings::protocol, concat("uses group.protocol=", nameOf(after.protocol)),
         after.protocol == group::Type::Classic
             ? "One member assigns the partitions, in a rebalance that every member must join."
             : "The broker assigns the partitions, and each member moves to its share in its own time.");
    note(&MemberSettings::remoteAssignor, concat("asks the broker to assign by ", nameOf(after.remoteAssignor)),
         "That is group.remote.assignor. It counts only with group.protocol=consumer.");
    note(&MemberSettings::isStatic, after.isStatic ? "has static members" : "has dynamic members",
         after.isStatic
             ? "A member's name is its group.instance.id. If it is back within its session, there is no rebalance."
             : "A member that stops leaves the group, and comes back as a newcomer.");
    note(&MemberSettings::maxPollRecords, concat("polls up to ", counted(after.maxPollRecords, "record")),
         "A member must process that many before it polls again.");
    note(&MemberSettings::maxPollInterval, concat("allows ", time(after.maxPollInterval), " for a batch"),
         "A member that takes longer leaves the group.");
    note(&MemberSettings::sessionTimeout, concat("has sessions of ", time(after.sessionTimeout)),
         "A member that is silent for that long is removed.");
    note(&MemberSettings::processing, concat("takes ", time(after.processing), " for a record"),
         "That holds for each member that has not been slowed.");
    note(&MemberSettings::commitsFirst, after.commitsFirst ? "commits before processing" : "commits after processing",
         after.commitsFirst ? "At most once: a crash loses records." : "At least once: a crash repeats records.");
    constexpr std::array resets{"resets to earliest", "resets to latest", "does not reset"};
    note(&MemberSettings::reset, resets.at(static_cast<std::size_t>(after.reset)),
         "That matters only where it has no commit inside the log.");
    note(&MemberSettings::pace, concat("pauses ", time(after.pace), " before each step of a rebalance"),
         "That is for the class to follow. A real consumer makes no pause.");
    pickIsolation(changes, before.isolation, after.isolation);
    return changes;
}

SettingEvents describeChanges(const ServiceSettings& before, const ServiceSettings& after)
{
    SettingEvents changes;
    pick(changes, after.guarantee != before.guarantee, after.guarantee,
         {{"runs at most once", "It commits before it writes, so a crash in between loses records."},
          {"runs at least once", "It writes before it commits, so a crash in between repeats records."},
          {"runs exactly once", "Its writes and its commit are one transaction."}});
    pick(changes, after.mail != before.mail, after.mail,
         {{"sends no mail", "All that it does is inside Kafka."},
          {"sends a mail for each record", "It does so each time that it processes the record."},
          {"sends each mail with an idempotency key", "The mail server ignores a key that it has seen."}});
    if (after.instances != before.instances)
        changes.push_back({"has " + counted(after.instances, "instance"),
                           "They share the partitions, and each table follows its partition."});
    if (after.maxPollRecords != before.maxPollRecords)
        changes.push_back(
            {"reads up to " + counted(after.maxPollRecords, "record"), "They are written and committed together."});
    if (after.pace != before.pace)
        changes.push_back({concat("pauses ", durationText(after.pace.count()), " after each step"),
                           "That is for the class to follow. A real service makes no pause."});
    return changes;
}

} // namespace minikafka
