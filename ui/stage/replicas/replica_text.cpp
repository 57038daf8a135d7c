#include "ui/stage/replicas/replica_text.h"

#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/replicas/receipts_view.h"
#include "ui/stage/strip/cell_text.h"

namespace minikafka::ui {
namespace {

/// "with acks=1". Without it, a reader would blame the current setting for an older loss.
QString howLost(const std::vector<ReceiptLine>& receipts)
{
    QStringList settings;
    for (const ReceiptLine& receipt : receipts) {
        if (receipt.tone == ReceiptLine::Tone::Lost)
            settings << toQt(receipt.write).section(' ', -1);
    }
    settings.removeDuplicates();
    return settings.isEmpty() ? "earlier" : "with " + settings.join(" and ");
}

} // namespace

Remark roleOf(const BrokerInfo& broker, const PartitionInfo& partition, const Colours& colours)
{
    const QString state = toQt(stateLabel(broker));
    const bool isWell = state == "running";
    if (partition.leader == broker.id)
        return {isWell ? "leader" : "leader, " + state, isWell ? colours.link : colours.warning};

    const bool isInSync = partition.inSync.contains(broker.id) && partition.leader;
    const bool mayLead = (partition.inSync | partition.eligible).contains(broker.id);
    const QString who = !isWell ? state : partition.leader ? "follower" : "running";
    const char* standing = isInSync ? ", in ISR" : mayLead ? ", may still lead" : ", not in ISR";
    const QColor colour = isWell && isInSync ? colours.good : colours.warning;
    return {who + standing, broker.isStopped ? colours.danger : colour};
}

Remark activityOf(const ReplicaInfo& replica, const Colours& colours)
{
    switch (replica.phase) {
    case FetchPhase::Asking: return {"asks for offset " + number(replica.offsets.end), colours.good};
    case FetchPhase::Waiting: return {"waits for more", colours.muted};
    case FetchPhase::Receiving: return {"receives " + toQt(offsetsLabel(replica.carried)), colours.good};
    case FetchPhase::Cutting: return {"must cut " + toQt(offsetsLabel(replica.carried)), colours.danger};
    case FetchPhase::Idle: break;
    }
    if (replica.agreedEnd < replica.offsets.end)
        return {"differs from " + number(replica.agreedEnd) + " on", colours.danger};
    return {};
}

Remark warningOf(const ReplicaInfo& replica, const Colours& colours)
{
    constexpr Milliseconds worthCounting{60'000};
    const bool isHeldUp = replica.phase == FetchPhase::Idle || replica.tripTime > BrokerSettings::watchablePace;
    if (replica.timeLeft && isHeldUp && *replica.timeLeft <= worthCounting) {
        const auto seconds
            = std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(*replica.timeLeft).count(), 0);
        return {QString("drops out in %1 s").arg(seconds), colours.warning};
    }
    if (!replica.lastCut.isEmpty())
        return {"has cut " + toQt(offsetsLabel(replica.lastCut)), colours.danger};
    return {};
}

Remark leadershipOf(const PartitionInfo& partition, int minInSync, const Colours& colours)
{
    if (!partition.leader)
        return {QString("epoch %1 · offline: no leader").arg(partition.leaderEpoch), colours.danger};
    return {toQt(concat("epoch ", partition.leaderEpoch, " · ISR ", replaced(idsText(partition.inSync.list()), " ", ""),
                        " · min ", minInSync)),
            partition.inSync.size() < minInSync ? colours.danger : colours.text};
}

Remark footnoteOf(const ViewSnapshot& view, bool isPaused, bool isPresented, const Colours& colours)
{
    if (const std::string_view reason = view.topic->offlineReason; !reason.empty()) {
        const auto cause = reason.find("only Broker");
        if (cause == std::string_view::npos)
            return {oneLine(reason), colours.danger};
        return {"Offline: " + oneLine(reason.substr(cause)).section(". ", 0, 0), colours.danger};
    }
    if (isPaused && view.receiptTotals.waiting > 0 && !view.visitors.empty())
        return {"Time is paused, so no follower fetches. A Kafka client that waits will time out, and send again.",
                colours.warning};
    if (!isPresented || view.receipts.empty()) // Only presenter mode lacks the whole list of answers.
        return {};
    const ReceiptLine& last = view.receipts.front();
    const std::int64_t lost = view.receiptTotals.lost;
    return {toQt("Producer: " + last.write + ": " + last.verdict)
                + (lost > 0 ? QString(" (%1 lost %2)").arg(number(lost), howLost(view.receipts)) : ""),
            colourOf(last.tone, colours)};
}

QString describeReplica(const ReplicaInfo& replica, const PartitionInfo& partition)
{
    const int id = replica.broker.id;
    std::string text = concat("Broker ", id, " (", roleOf(replica.broker, partition, {}).text.toStdString(), "): ");
    if (!replica.problem.empty())
        return toQt(text) + oneLine(replica.problem);
    append(text, "log end ", withCommas(replica.offsets.end), ".");
    if (replica.knownEnd && replica.knownEnd != replica.offsets.end && partition.leader != id)
        append(text, "\nThe leader believes it to be ", withCommas(*replica.knownEnd),
               ", until the next fetch says more.");
    if (partition.replicas.front() == id)
        append(text, "\nIt is this partition's preferred leader.");
    if (partition.eligible.contains(id))
        append(text, "\nThe watermark has not moved since it left the ISR, so it may still be elected.");
    if (replica.broker.delay > Milliseconds(0))
        append(text, "\nEach fetch to or from it takes ", durationText(replica.broker.delay.count()), " longer.");
    constexpr std::size_t mostEpochs = 6;
    const std::span epochs(replica.epochs.entries());
    for (const auto& [epoch, start] : epochs.last(std::min(epochs.size(), mostEpochs)))
        append(text, "\nEpoch ", epoch, " starts at offset ", withCommas(start), ".");
    return toQt(text);
}

QString describeReplicaCell(const Strip& strip, Offset offset)
{
    const ReplicaInfo& info = *strip.replica;
    if (!info.offsets.contains(offset))
        return QString("Broker %1 does not have offset %2.").arg(info.broker.id).arg(offset);
    QString text = QString("offset %1, written in epoch %2").arg(offset).arg(info.epochs.epochAt(offset));
    if (const RecordPreview* record = strip.recordAt(offset))
        text += describeRecord(record);
    else if (strip.contents->bandSize == 1)
        text += "\nThis replica has no record here.";
    if (offset >= info.agreedEnd)
        return text + "\nThe leader does not have this record. This replica will cut it when it next fetches.";
    if (offset >= strip.log.highWatermark)
        return text + "\nIt is above the high watermark, so no consumer can read it yet.";
    return text;
}

} // namespace minikafka::ui
