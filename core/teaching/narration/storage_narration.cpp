// Segments, batches and cleaning, in plain words.
#include "core/kafka/record/record_batch.h"
#include "core/teaching/narration/narrator.h"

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
    const std::int64_t records = appended.offsets.size();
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

Narration Narrator::aboutStorage(const event::SettingsChanged& it) const
{
    return {"Changed the settings of " + topic,
            concat("Now ", settingsText(it.changes),
                   ". What is on disk stays as it is until the next append or cleaning.", keylessWarning(it.changes))};
}

Narration Narrator::aboutStorage(const event::Converted& it) const
{
    return {concat("Converted ", topic, " to segments"),
            concat("Copied and verified ", counted(it.records, "record"), ": ", byteSize(it.bytesBefore), " became ",
                   byteSize(it.bytesAfter), ". The plain files are kept, with .converted added to their names.",
                   keylessWarning(it.settings))};
}

Narration Narrator::aboutStorage(const event::Rolled& it) const
{
    if (it.closed.isEmpty())
        return {"Nothing to roll",
                concat("The active segment, ", shortSegmentName(it.closed.first), ", is still empty.")};
    return {"Rolled to " + shortSegmentName(it.closed.end),
            concat(shortSegmentName(it.closed.first),
                   " is closed. Nothing more is appended to it, and compaction may now read it.")};
}

Narration Narrator::aboutStorage(const event::Expired& it) const
{
    if (it.cause == ExpiryCause::Request)
        return {"Deleted " + offsetsLabel(it.offsets), concat("A client moved the log start to ", it.offsets.end,
                                                              ". The bytes before it go with their segment.")};
    if (it.segments == 0)
        return {"Nothing expired",
                it.hasLimit ? "A segment goes only as a whole, once all of it is past retention.ms or retention.bytes."
                            : "retention.ms and retention.bytes are both -1, so this topic keeps everything."};
    return {"Expired " + recordsAt(it.offsets),
            concat(it.cause == ExpiryCause::Time ? "retention.ms" : "retention.bytes", " removed ",
                   counted(it.segments, "segment"), " with ", counted(it.records, "record"),
                   ", read or not. The log now starts at ", it.offsets.end, ".")};
}

Narration Narrator::aboutStorage(const event::Compacted& it) const
{
    const CompactionReport& report = *it.report;
    if (report.range.isEmpty())
        return {"Nothing to compact",
                "Compaction reads only closed segments that are past min.compaction.lag.ms. Roll first."};
    std::string text = supersededText(report);
    if (report.removedTombstones > 0)
        append(text, "The delete horizon had passed for ", counted(report.removedTombstones, "tombstone"), ". ");
    if (std::ranges::count(report.removals, Removal::Reason::NoKey, &Removal::reason) > 0)
        text += "Records with no key were dropped. ";
    if (report.removed == 0)
        text = "No key in the closed segments has a later record there. ";
    if (report.keptTombstones > 0)
        append(text, "It kept ", counted(report.keptTombstones, "tombstone"), ", for delete.retention.ms. ");
    if (report.removed == 0)
        return {"Compaction removed nothing", std::string(trimmed(text))};
    return {"Compaction removed " + counted(report.removed, "record"), text + "No offset changed."};
}

Narration Narrator::aboutStorage(const event::Found& it) const
{
    const Lookup& lookup = *it.lookup;
    const auto entry = lookup.entry
                           ? concat("index entry ", lookup.entry->offset, ", byte ", withCommas(lookup.entry->position))
                           : std::string("no index entry, so byte 0");
    return {concat("Looked up offset ", lookup.target),
            concat("Segment ", shortSegmentName(lookup.segment), ", ", entry, ". ", lookupVerdict(lookup))};
}

Narration Narrator::aboutStorage(const event::Corrupted& it) const
{
    constexpr std::array headlines{"Tore the last write", "Flipped a bit", "Deleted an index"};
    return {headlines.at(static_cast<std::size_t>(it.corruption)), it.story + " The log now opens as after a crash."};
}

Narration Narrator::aboutStorage(const event::Lingering& it) const
{
    return {concat(counted(it.records, "record"), it.records == 1 ? " lingers" : " linger", " in the producer"),
            concat("The broker has seen nothing yet. The batch goes when it is full, or ",
                   durationText(it.linger.count()), " after its first record.")};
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
    case Removal::Reason::Aborted: return "Compaction removed it: its transaction was aborted.";
    case Removal::Reason::Superseded: break;
    }
    return concat("Compaction removed it: offset ", removal.by, " is a later record with key ", removal.key, ".");
}

} // namespace minikafka
