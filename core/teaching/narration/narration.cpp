#include "core/teaching/narration/narration.h"

#include "core/teaching/narration/narrator.h"

namespace minikafka {
namespace {

/// Adds the events of all other subjects.
struct WholeNarrator : Narrator {
    using Narrator::operator();

    Narration operator()(const event::TopicCreated& it) const
    {
        if (it.options.replicas > 1)
            return {concat("Created ", topic, " with ",
                           it.options.partitions > 1 ? counted(*it.options.partitions, "partition") + " and " : "",
                           "replication factor ", *it.options.replicas),
                    "Each replica is a copy on another broker. One leads, and the others fetch from it."};
        if (it.options.partitions > 1)
            return {concat("Created ", topic, " with ", counted(*it.options.partitions, "partition")),
                    "Each is a log of its own, with offsets of its own."};
        if (it.options.format == TopicFormat::Segments)
            return {"Created " + topic, "It is stored as Kafka stores it, and starts as one empty segment."};
        return {"Created " + topic, "A topic starts as an empty log, and its first record will get offset 0."};
    }

    Narration operator()(const event::TopicDeleted& it) const
    {
        if (it.byHand)
            return {topic + " is gone", "Its files were removed, and a topic is nothing but its files."};
        return {"Deleted " + topic, "Its records went, and every group's commit on it went with them."};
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
            return {"Recovered " + topic,
                    concat("It serves again, and the next record will get offset ", it.highWatermark, ".")};
        if (it.cause == Cause::LogEdited)
            return {"log.jsonl was edited",
                    concat("It was loaded again, and the high watermark is now ", it.highWatermark, ".")};
        return {"Found " + topic, concat("Its files were read, and its high watermark is ", it.highWatermark, ".")};
    }

    Narration operator()(const event::Appended& it) const
    {
        if (event.isOneOfSeveral && times > 1)
            return {"Appended " + counted(it.offsets.size(), "record"),
                    concat("They came in ", counted(times, "write"), ", each to one partition.")};
        Narration narration = aboutWrite(it);
        if (event.origin == Origin::Paced && !it.clientId.empty())
            narration.headline = concat(it.clientId, " wrote ", recordsAt(it.offsets), " of ", topic);
        if (it.routing && !it.isTransactional)
            narration.sentence = routingText(*it.routing, event.where.partition, it.offsets.size() > 1);
        if (it.wokenFetches > 0 && times == 1)
            append(narration.sentence, " It woke ", counted(it.wokenFetches, "waiting fetch", "waiting fetches"), ".");
        return narration;
    }

    Narration operator()(const event::FetchWaits& it) const
    {
        return {times > 1 ? counted(times, "fetch waits", "fetches wait")
                          : concat(group, " waits for offset ", it.offset),
                concat("The broker holds the request for up to ", durationText(it.maxWait.count()),
                       ", at no cost, until an append wakes it.")};
    }

    Narration operator()(const event::PartitionsAdded& it) const
    {
        return {concat(topic, " now has ", counted(it.count, "partition")),
                concat("No record moves. But keys are now divided by ", it.count, " and not by ", it.before,
                       ", so most will go elsewhere.")};
    }

    Narration operator()(const event::ReplicasAdded& it) const
    {
        return {concat(topic, " now has replication factor ", it.count),
                "A new replica starts empty, and joins the ISR once it has fetched everything."};
    }

    [[nodiscard]] Narration aboutWrite(const event::Appended& it) const
    {
        const auto headline = "Appended " + recordsAt(it.offsets);
        if (times > 1)
            return {headline, concat(counted(times, "write"), " put ", byteSize(it.bytes), " at the end of the file.")};
        if (it.isTransactional)
            return {headline + " in a transaction",
                    "It is in the log already, but read_committed consumers wait for the marker."};
        if (it.leader)
            return {headline,
                    concat("It is on Broker ", *it.leader, "'s disk. With acks=", nameOf(it.acks), " the producer ",
                           it.acks == Acks::All      ? "waits until the whole ISR has it."
                           : it.acks == Acks::Leader ? "is told so at once, before any follower has it."
                                                     : "is told nothing at all.")};
        if (event.origin == Origin::Kafka)
            return {headline, it.batches.count > 0
                                  ? concat("The client made the batch, of ", counted(it.bytes, "byte"),
                                           ". The broker checked it, numbered it and wrote it.")
                                  : "The client's batch was unpacked into lines, since this topic is plain."};
        if (it.batches.count > 0)
            return {headline, describeBatches(it)};
        if (it.offsets.size() > 1)
            return {headline, concat("A batch of ", counted(it.offsets.size(), "record"), " took just one write, of ",
                                     counted(it.bytes, "byte"), ".")};
        const std::string value = it.payloads.empty() ? "" : it.payloads.front().value.value_or("");
        if (event.origin == Origin::Window && (value.starts_with("\"{") || value.starts_with("\"[")))
            return {headline, "The value is not a valid JSON object or list, so it was stored as a string."};
        return {headline, concat("One ", withCommas(it.bytes), "-byte write at the end of the file.")};
    }

    Narration operator()(const event::GroupCreated&) const
    {
        return {"New group " + group, "It has no commit yet, so it will start at the oldest record."};
    }

    Narration operator()(const event::GroupDeleted& it) const
    {
        if (it.isShareGroup)
            return {"Deleted share group " + group,
                    "Only the states of its records are forgotten. Every record is still in the log."};
        return {"Deleted group " + group, "Only its commit is forgotten; every record is still in the log."};
    }

    Narration operator()(const event::Configured& it) const
    {
        return {concat(event.group ? group : "The producer", " ", it.change), it.consequence};
    }

    Narration operator()(const event::PaceChanged& it) const
    {
        const auto rate = concat(counted(it.perSecond, "record"), " a second");
        if (it.isProducer && it.perSecond > 0)
            return {"Producing " + rate, "A producer never waits for consumers, so lag grows unless they keep up."};
        if (it.isProducer)
            return {"Stopped producing", "The high watermark stands still, so consumers can catch up."};
        if (it.perSecond == 0)
            return {group + " stopped consuming", "It keeps its position, and the log keeps its records."};
        return {concat(group, " reads ", rate),
                it.commits ? "It commits as it goes, so its lag shows whether it keeps up."
                           : "It does not commit, so its lag will not fall however much it reads."};
    }

    Narration operator()(const event::Problem& it) const
    {
        return {topic.empty() ? "About the data folder" : "About the files of " + topic, it.text};
    }

    Narration operator()(const event::Spoke&) const { return {}; }
    Narration operator()(const event::Surveyed&) const { return {}; }
    Narration operator()(const event::Reached& it) const
    {
        if (it.broker && it.hasLeft)
            return {concat("Broker ", *it.broker, " has left the cluster"),
                    "Each partition that it led goes to a replica in the ISR, or is offline if there is none."};
        if (it.broker)
            return {concat("Broker ", *it.broker, " has joined the cluster"),
                    "Its replicas catch up, and then join the ISR."};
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
        Narration narration = aboutStorage(it);
        if (event.origin == Origin::Broker && !event.as<event::SettingsChanged>())
            narration.sentence.insert(0, "The broker did this by itself, as it was due. ");
        return narration;
    }
};

/// For a real Kafka, where the usual sentence would speak of our own files. Nothing, if that sentence is true there
/// too.
std::optional<Narration> narrateRemote(const Event& event, std::int64_t times)
{
    const std::string& topic = event.where.topic;
    const bool isOthers = event.origin == Origin::Kafka;
    const auto* appended = event.as<event::Appended>();
    const auto* fetched = event.as<event::Fetched>();
    if (appended && isOthers)
        return Narration{"The log grew by " + counted(appended->offsets.size(), "offset"),
                         "Another client of the cluster is writing."};
    if (appended && !appended->routing && (times == 1 || !event.isOneOfSeveral))
        return Narration{"Appended " + recordsAt(appended->offsets),
                         "Kafka answered once every in-sync replica had it: acks=all."};
    if (fetched && !fetched->isHeldBack && times == 1 && fetched->count < fetched->offsets.size())
        return Narration{concat(clientLabel(event), " read ", counted(fetched->count, "record"), " in ",
                                offsetsLabel(fetched->offsets)),
                         "It passed the other offsets: gaps, transaction markers or aborted records."};
    if (event.as<event::TopicCreated>() && isOthers)
        return Narration{topic + " has appeared", "Another client of the cluster made it."};
    if (event.as<event::TopicDeleted>() && isOthers)
        return Narration{topic + " is gone", "Another client of the cluster deleted it."};
    return std::nullopt;
}

} // namespace

Narration narrate(const Event& event, std::int64_t times)
{
    const auto special = event.hasVisibleFiles ? std::nullopt : narrateRemote(event, times);
    Narration narration = special ? *special : std::visit(WholeNarrator{{event, times}}, event.what);
    if (event.isOneOfSeveral && times == 1)
        narration.headline.insert(0, concat("P", event.where.partition, ": "));
    return narration;
}

std::string fateLabel(const LedgerRun& run)
{
    switch (run.fate) {
    case Fate::Once: return "processed once";
    case Fate::Repeated: return run.times == 2 ? "processed twice" : concat("processed ", run.times, " times");
    case Fate::Never: return "never processed";
    case Fate::Archived: return "archived, and never processed";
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
                  summary.overtaken > 0 ? concat("; ", withCommas(summary.overtaken), " out of order") : "",
                  summary.total ? ". Total " + decimal(*summary.total) : "", ".");
}

std::string groupLabel(std::string_view group)
{
    return trimmed(group).empty() ? concat("\"", group, "\"") : std::string(group);
}

std::string clientLabel(const Event& event)
{
    return event.group ? shortened(groupLabel(*event.group), 40) : "A client";
}

std::string partitionName(const TopicPartition& where)
{
    return concat(where.topic, "-", where.partition);
}

std::string offsetsLabel(OffsetRange offsets)
{
    return offsets.size() <= 1 ? concat(offsets.first) : concat(offsets.first, "–", offsets.end - 1);
}

std::string recordsAt(OffsetRange offsets)
{
    return (offsets.size() == 1 ? "offset " : "") + offsetsLabel(offsets);
}

} // namespace minikafka
