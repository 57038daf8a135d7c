#include "ui/stage/replicas/copy_words.h"

#include "core/base/text/text.h"
#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

Remark roleOf(const BrokerInfo& broker, const PartitionInfo& partition, const Colours& colours)
{
    const QString state = toQt(stateOf(broker));
    const bool isWell = state == "running";
    if (partition.leader == broker.id)
        return {isWell ? "leader" : "leader, " + state, isWell ? colours.link : colours.warning};

    const bool isInSync = partition.inSync.contains(broker.id) && partition.leader;
    const bool mayLead = (partition.inSync | partition.eligible).contains(broker.id);
    const QString who = !isWell ? state : partition.leader ? "follower" : "running";
    return {who
                + (isInSync  ? ", in sync"
                   : mayLead ? ", may still lead"
                             : ", out of sync"),
            broker.isStopped     ? colours.danger
            : isWell && isInSync ? colours.good
                                 : colours.warning};
}

Remark errandOf(const ReplicaInfo& copy, const Colours& colours)
{
    switch (copy.phase) {
    case FetchPhase::Asking: return {"fetches from " + number(copy.offsets.end), colours.good};
    case FetchPhase::Waiting: return {"waits for more", colours.muted};
    case FetchPhase::Receiving: return {"receives " + toQt(offsetsLabel(copy.carried)), colours.good};
    case FetchPhase::Cutting: return {"must cut " + toQt(offsetsLabel(copy.carried)), colours.danger};
    case FetchPhase::Idle: break;
    }
    if (copy.agreedEnd < copy.offsets.end)
        return {"differs from " + number(copy.agreedEnd) + " on", colours.danger};
    return {};
}

Remark warningOf(const ReplicaInfo& copy, const Colours& colours)
{
    constexpr Milliseconds worthCounting{60'000};
    const bool isHeldUp = copy.phase == FetchPhase::Idle || copy.tripTime > ReplicationSettings::watchablePace;
    if (copy.timeLeft && isHeldUp && *copy.timeLeft <= worthCounting) {
        const auto seconds = std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(*copy.timeLeft).count(), 0);
        return {QString("drops out in %1 s").arg(seconds), colours.warning};
    }
    if (!copy.lastCut.isEmpty())
        return {"has cut " + toQt(offsetsLabel(copy.lastCut)), colours.danger};
    return {};
}

Remark standingOf(const TopicSnapshot& topic, const Colours& colours)
{
    const PartitionInfo& partition = topic.log();
    if (!partition.leader)
        return {QString("epoch %1 · offline: no leader").arg(partition.leaderEpoch), colours.danger};
    return {QString("epoch %1 · %2 in sync, min %3")
                .arg(partition.leaderEpoch)
                .arg(partition.inSync.size())
                .arg(topic.minInSync),
            partition.inSync.size() < topic.minInSync ? colours.danger : colours.text};
}

QString describeCopy(const ReplicaInfo& copy, const PartitionInfo& partition)
{
    const int id = copy.broker.id;
    std::string text = concat("Broker ", id, " (", roleOf(copy.broker, partition, {}).text.toStdString(), "): ");
    if (!copy.problem.empty())
        return toQt(text) + oneLine(copy.problem);
    append(text, "log end ", withCommas(copy.offsets.end), ".");
    if (copy.knownEnd && copy.knownEnd != copy.offsets.end && partition.leader != id)
        append(text, "\nThe leader believes it to be ", withCommas(*copy.knownEnd),
               ", until the next fetch says more.");
    if (partition.replicas.front() == id)
        append(text, "\nIt is this partition's preferred leader.");
    if (partition.eligible.contains(id))
        append(text, "\nThe watermark has not moved since it left the in-sync set, so it may still be elected.");
    if (copy.broker.delay > Milliseconds(0))
        append(text, "\nEach fetch to or from it takes ", durationText(copy.broker.delay.count()), " longer.");
    constexpr std::size_t mostEpochs = 6;
    const std::span epochs(copy.epochs.entries());
    for (const auto& [epoch, start] : epochs.last(std::min(epochs.size(), mostEpochs)))
        append(text, "\nEpoch ", epoch, " starts at offset ", withCommas(start), ".");
    return toQt(text);
}

QString describeCopiedRecord(const ReplicaSnapshot& copy, const PartitionInfo& partition, Offset offset)
{
    const ReplicaInfo& info = copy.info;
    if (!info.offsets.contains(offset))
        return QString("Broker %1 does not have offset %2.").arg(info.broker.id).arg(offset);
    QString text = QString("offset %1, written in epoch %2").arg(offset).arg(info.epochs.epochAt(offset));
    const auto record = std::ranges::find(copy.strip.records, offset, &RecordPreview::offset);
    if (record != copy.strip.records.end())
        text += QString("\nkey %1\nvalue %2").arg(record->key ? oneLine(*record->key) : "null", oneLine(record->value));
    else if (copy.strip.bandSize == 1)
        text += "\nThis copy has no record here.";
    if (offset >= info.agreedEnd)
        return text + "\nThe leader does not have this record. This copy will cut it when it next fetches.";
    if (offset >= partition.highWatermark)
        return text + "\nIt is above the high watermark, so no consumer can read it yet.";
    return text;
}

Offset furthestEnd(const TopicSnapshot& topic)
{
    Offset furthest = topic.log().highWatermark;
    for (const ReplicaSnapshot& copy : topic.replicas)
        furthest = std::max(furthest, copy.info.offsets.end);
    return furthest;
}

} // namespace minikafka::ui
