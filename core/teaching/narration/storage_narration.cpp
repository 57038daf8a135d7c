#include "core/teaching/narration/storage_narration.h"

#include "core/base/text/text.h"
#include "core/kafka/record/record_batch.h"

namespace minikafka {
namespace {

/// "Offset 0 gave way to 2; 1 gave way to 4."
std::string supersededText(const CompactionReport& report)
{
    constexpr int mostNamed = 3;
    std::string text;
    int count = 0;
    for (const Removal& removal : report.removals) {
        if (removal.reason == Removal::Reason::Superseded && ++count <= mostNamed)
            append(text, count == 1 ? "Offset " : "; ", removal.offset, " gave way to ", removal.by);
    }
    return count == 0 ? "" : concat(text, count > mostNamed ? "; and so on. " : ". ");
}

std::string_view keylessWarning(const SettingChanges& changes)
{
    const auto policy = changes.find("cleanup.policy");
    return policy != changes.end() && policy->second.value_or("").starts_with("compact")
               ? " Compaction will drop any record that has no key."
               : "";
}

} // namespace

std::string describeBatches(const event::Appended& appended)
{
    const WrittenBatches& it = appended.batches;
    const std::int64_t records = appended.offsets.end - appended.offsets.first;
    std::string text = records == 1 ? concat("A batch of one record: ", counted(appended.bytes, "byte"))
                                    : concat(counted(records, "record"), " in ", counted(it.count, "batch", "batches"),
                                             ": ", counted(appended.bytes, "byte"));
    if (it.codec != Codec::None)
        append(text, " with ", nameOf(it.codec), ", ", withCommas(it.uncompressedBytes), " without.");
    else
        append(text, ", of which ", withCommas(it.count * std::int64_t(BatchHeader::bytes)),
               it.count == 1 ? " are the header." : " are headers.");
    if (it.rolls > 0)
        append(text, it.rollCause == RollCause::Age ? " The segment was too old" : " The segment was full",
               ", so the log rolled", it.rolls > 1 ? concat(" ", withCommas(it.rolls), " times.") : ".");
    return text;
}

Narration narrateStorage(const std::string& topic, const event::SettingsChanged& it)
{
    return {"Changed the settings of " + topic,
            concat("Now ", settingsText(it.changes),
                   ". What is on disk stays as it is until the next append or cleaning.", keylessWarning(it.changes))};
}

Narration narrateStorage(const std::string& topic, const event::Converted& it)
{
    return {concat("Converted ", topic, " to segments"),
            concat("Copied and verified ", counted(it.records, "record"), ": ", byteSize(it.bytesBefore), " became ",
                   byteSize(it.bytesAfter), ". The plain files are kept, with .converted added to their names.",
                   keylessWarning(it.settings))};
}

Narration narrateStorage(const std::string& /*topic*/, const event::Rolled& it)
{
    if (it.closed.isEmpty())
        return {"Nothing to roll",
                concat("The active segment, ", shortSegmentName(it.closed.first), ", is still empty.")};
    return {"Rolled to " + shortSegmentName(it.closed.end),
            concat(shortSegmentName(it.closed.first),
                   " is closed. Nothing more is appended to it, and compaction may now read it.")};
}

Narration narrateStorage(const std::string& /*topic*/, const event::Expired& it)
{
    if (it.cause == ExpiryCause::Request)
        return {"Deleted " + offsetsLabel(it.offsets), concat("A client moved the log start to ", it.offsets.end,
                                                              ". The bytes before it go with their segment.")};
    if (it.segments == 0)
        return {"Nothing expired",
                it.hasLimit ? "A segment goes only as a whole, once all of it is past retention.ms or retention.bytes."
                            : "retention.ms and retention.bytes are both -1, so this topic keeps everything."};
    return {concat(it.offsets.end - it.offsets.first == 1 ? "Expired offset " : "Expired ", offsetsLabel(it.offsets)),
            concat(it.cause == ExpiryCause::Time ? "retention.ms" : "retention.bytes", " removed ",
                   counted(it.segments, "segment"), " with ", counted(it.records, "record"),
                   ", read or not. The log now starts at ", it.offsets.end, ".")};
}

Narration narrateStorage(const std::string& /*topic*/, const event::Compacted& it)
{
    const CompactionReport& report = *it.report;
    if (report.range.isEmpty())
        return {"Nothing to compact",
                "Compaction reads only closed segments that are past min.compaction.lag.ms. Roll first."};
    std::string text = supersededText(report);
    if (report.removedTombstones > 0)
        append(text, "The delete horizon had passed for ", counted(report.removedTombstones, "tombstone"), ". ");
    if (std::any_of(report.removals.begin(), report.removals.end(),
                    [](const Removal& removal) { return removal.reason == Removal::Reason::NoKey; }))
        text += "Records with no key were dropped. ";
    if (report.removed == 0)
        text = "No key in the closed segments has a later record there. ";
    if (report.keptTombstones > 0)
        append(text, "It kept ", counted(report.keptTombstones, "tombstone"), ", for delete.retention.ms. ");
    if (report.removed == 0)
        return {"Compaction removed nothing", std::string(trimmed(text))};
    return {"Compaction removed " + counted(report.removed, "record"), text + "No offset changed."};
}

Narration narrateStorage(const std::string& /*topic*/, const event::Found& it)
{
    const Lookup& lookup = *it.lookup;
    const auto entry = lookup.entry
                           ? concat("index entry ", lookup.entry->offset, ", byte ", withCommas(lookup.entry->position))
                           : std::string("no index entry, so byte 0");
    return {concat("Looked up offset ", lookup.target),
            concat("Segment ", shortSegmentName(lookup.segment), ", ", entry, ". ", lookupVerdict(lookup))};
}

Narration narrateStorage(const std::string& /*topic*/, const event::Corrupted& it)
{
    constexpr std::array headlines{"Tore the last write", "Flipped a bit", "Deleted an index"};
    return {headlines.at(static_cast<std::size_t>(it.corruption)), it.story + " The log now opens as after a crash."};
}

Narration narrateStorage(const std::string& /*topic*/, const event::Lingering& it)
{
    return {concat(counted(it.records, "record"), it.records == 1 ? " lingers" : " linger", " in the producer"),
            concat("The broker has seen nothing yet. The batch goes when it is full, or ",
                   durationText(it.linger.count()), " after its first record.")};
}

std::vector<event::Configured> describeChanges(const ProducerSettings& before, const ProducerSettings& after)
{
    std::vector<event::Configured> changes;
    if (after.batchBytes != before.batchBytes && after.batchBytes == 0)
        changes.push_back(
            {"sends records singly", "With batch.size=0, each record pays for a 61-byte header of its own."});
    else if (after.batchBytes != before.batchBytes)
        changes.push_back({"fills batches up to " + byteSize(after.batchBytes),
                           "The records in a batch share one header, and are compressed together."});
    if (after.linger != before.linger && after.linger == Milliseconds(0))
        changes.push_back({"does not linger", "What it is given goes at once."});
    else if (after.linger != before.linger)
        changes.push_back({"lingers for " + durationText(after.linger.count()),
                           "A record waits for company, which makes batches larger and delivery later."});
    if (after.codec != before.codec && after.codec == Codec::None)
        changes.push_back({"does not compress", "Keys and values lie in the segment as they were sent."});
    else if (after.codec != before.codec)
        changes.push_back({concat("compresses with ", nameOf(after.codec)),
                           "Each batch is compressed as one piece, so a large one gains most."});
    if (after.partition != before.partition)
        changes.push_back(
            {after.partition == anyPartition ? "goes by the key" : concat("sends to partition ", after.partition),
             after.partition == anyPartition ? "Equal keys meet in one partition."
                                             : "A named partition overrules the key."});
    if (after.acks != before.acks && after.acks == Acks::All)
        changes.push_back(
            {"waits for every copy in sync", "With acks=all, the answer comes when the watermark passes."});
    else if (after.acks != before.acks && after.acks == Acks::Leader)
        changes.push_back(
            {"waits for the leader alone", "With acks=1, a record may be on one disk when it is acknowledged."});
    else if (after.acks != before.acks)
        changes.push_back({"waits for no answer", "With acks=0, it hears of neither success nor failure."});
    if (after.isIdempotent != before.isIdempotent && after.isIdempotent)
        changes.push_back(
            {"numbers its batches", "The leader knows a retry by its number, and does not write it twice."});
    else if (after.isIdempotent != before.isIdempotent)
        changes.push_back({"does not number its batches", "To the leader, a retry looks like a new record."});
    return changes;
}

std::string shortSegmentName(Offset baseOffset, std::string_view extension)
{
    constexpr std::size_t fewestDigits = 4;
    const std::string digits = concat(baseOffset);
    return concat("…", std::string(fewestDigits - std::min(digits.size(), fewestDigits), '0'), digits, extension);
}

std::string lookupVerdict(const Lookup& lookup)
{
    const BatchInfo* last = lookup.batches.empty() ? nullptr : &lookup.batches.back();
    const std::string cost
        = concat("Read ", counted(lookup.readBytes, "byte"), ". A scan from the start would read ",
                 lookup.scanBytes == lookup.readBytes ? "the same" : withCommas(lookup.scanBytes), ".");
    if (!last || !last->offsets.contains(lookup.target))
        return concat("Offset ", lookup.target, " is a gap: a fetch gets the next record.");
    return last->damage.empty() ? cost : concat("The batch is not served: ", last->damage, ".");
}

std::string describeRemoval(const Removal& removal)
{
    switch (removal.reason) {
    case Removal::Reason::ExpiredTombstone:
        return concat("Compaction removed it: it was a tombstone for key ", removal.key, ", past its delete horizon.");
    case Removal::Reason::NoKey: return "Compaction removed it: it had no key.";
    case Removal::Reason::Superseded: break;
    }
    return concat("Compaction removed it: offset ", removal.by, " is a later record with key ", removal.key, ".");
}

} // namespace minikafka
