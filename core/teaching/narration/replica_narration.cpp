// What brokers and replicas do, in plain words.
#include "core/kafka/client/sender.h"
#include "core/teaching/narration/narrator.h"

namespace minikafka {
namespace {

using ReplicaNews = event::Replicated::Kind;

std::string afterShrinking(const event::Replicated& it)
{
    if (it.state.inSync.size() < it.minInSync)
        return concat("Fewer than ", it.minInSync,
                      " are in the ISR, so acks=all is refused and the watermark stands still.");
    return "The watermark no longer waits for it.";
}

Narration aboutElection(const event::Replicated& it)
{
    const std::string headline = concat("Broker ", it.broker, " leads, in epoch ", it.state.epoch);
    if (!it.offsets.isEmpty())
        return {
            headline,
            concat(it.kind == ReplicaNews::ElectedUnclean ? "An unclean election: it" : "No better replica is left. It",
                   " lacks ", recordsAt(it.offsets), ", so the watermark falls to ", it.offsets.first, ".")};
    if (it.kind == ReplicaNews::ElectedUnclean)
        return {headline, "An unclean election: it was not in the ISR. Whatever it lacks is lost."};
    if (it.kind == ReplicaNews::ElectedPreferred)
        return {headline, "It is the preferred leader, the first of the partition's replicas, and it is in the ISR."};
    if (it.kind == ReplicaNews::ElectedEligible)
        return {headline, "It has everything below the watermark, which has not moved since it left the ISR."};
    return {headline, it.state.inSync.size() < it.minInSync
                          ? "The new leader was in the ISR. " + afterShrinking(it)
                          : "The new leader was in the ISR, so it has every record below the high watermark."};
}

} // namespace

std::string_view stateLabel(const BrokerInfo& broker)
{
    return broker.isPaused && !broker.isStopped ? "isolated" : stateOf(broker);
}

Narration Narrator::operator()(const event::BrokerChanged& it) const
{
    const std::string name = concat("Broker ", it.broker.id);
    if (it.isNew)
        return {"Added " + name, "It holds nothing. It gets replicas only of new partitions, or by a reassignment."};
    if (it.act == BrokerAct::Stop)
        return {name + " stopped", "Its files stay on its disk, but nobody can read them or add to them."};
    if (it.act == BrokerAct::Start)
        return {name + " started", "Where another broker leads, it follows, and catches up first."};
    if (it.act == BrokerAct::Pause)
        return {name + " is isolated", "No records pass between it and the other brokers. Clients still reach it."};
    if (it.broker.delay > Milliseconds(0))
        return {name + " is slow", concat("Each fetch to or from it takes ", durationText(it.broker.delay.count()),
                                          " longer. While it is in the ISR, acks=all waits for that.")};
    return {name + (it.act == BrokerAct::Resume ? " is restored" : " is no longer slow"),
            it.broker.isPaused ? "It is still isolated." : "Records pass between it and the others as usual."};
}

Narration Narrator::operator()(const event::BrokersConfigured& it) const
{
    if (it.settings.numPartitions != it.before.numPartitions)
        return {"New topics get " + counted(it.settings.numPartitions, "partition"),
                "That is num.partitions. It counts for a topic that is made on first use."};
    const std::string lag = concat("A follower leaves the ISR after ", durationText(it.settings.maxLag.count()));
    if (it.settings.pace == it.before.pace)
        return {lag, "That is replica.lag.time.max.ms, which is 30 s in Kafka."};
    return {it.settings.pace > Milliseconds(0) ? "A fetch takes " + durationText(it.settings.pace.count())
                                               : "Followers fetch at full speed",
            it.settings.maxLag != it.before.maxLag
                ? lag + "."
                : "The pace is for watching. In Kafka it takes about a millisecond."};
}

Narration Narrator::operator()(const event::Reassigned& it) const
{
    using Kind = event::Reassigned::Kind;
    const BrokerSet adding = it.placement.adding();
    const BrokerSet removing = it.placement.removing();
    const auto deleted = [](BrokerSet brokers) {
        return brokers.isEmpty() ? "No replica was removed."
                                 : concat("The ", brokers.size() == 1 ? "replica on " : "replicas on ",
                                          brokersText(brokers), brokers.size() == 1 ? " is" : " are", " deleted.");
    };
    if (it.kind == Kind::Finished)
        return {concat("Moved to ", brokersText(BrokerSet(it.placement.target))), deleted(removing)};
    if (it.kind == Kind::Cancelled)
        return {"The reassignment is cancelled", deleted(adding)};
    return {concat("Reassigning from [", idsText(it.placement.current), "] to [", idsText(it.placement.target), "]"),
            adding.isEmpty()
                ? "No replica is added, so nothing has to be copied."
                : concat(brokersText(adding), " must fetch the whole log and join the ISR.",
                         removing.isEmpty() ? "" : concat(" Only then can ", brokersText(removing), " go."))};
}

Narration Narrator::operator()(const event::Replicated& it) const
{
    const std::string name = concat("Broker ", it.broker);
    const bool spansPartitions = times > 1 && event.isOneOfSeveral;
    switch (it.kind) {
    case ReplicaNews::Copied:
        return {concat(name, " copied ",
                       spansPartitions        ? concat("records, in ", times, " fetches")
                       : it.offsets.isEmpty() ? concat("nothing, and goes on at ", it.offsets.end)
                                              : recordsAt(it.offsets)),
                "The leader learns of it from the next fetch, which asks for what comes after."};
    case ReplicaNews::WatermarkMoved:
        return {spansPartitions ? concat("High watermarks moved ", counted(times, "time"))
                                : concat("High watermark ", it.offsets.end),
                it.state.inSync.size() == 1 ? "The leader is alone in the ISR, so it waits for no follower."
                                            : "The whole ISR has what lies below it, so consumers may read that."};
    case ReplicaNews::Cut:
        return {concat(name, " cut ", recordsAt(it.offsets)),
                "The leader's epochs show that it never had those records. Their offsets are given out again."};
    case ReplicaNews::Joined:
        return {name + " joined the ISR", "An in-sync replica may be elected, and the high watermark waits for it."};
    case ReplicaNews::FellBehind:
        return {name + " left the ISR", "It was behind for replica.lag.time.max.ms. " + afterShrinking(it)};
    case ReplicaNews::Left: return {name + " left the ISR", afterShrinking(it)};
    case ReplicaNews::Leaderless:
        return {"No leader", concat("The partition is offline until ", it.state.eligible.size() == 1 ? "" : "one of ",
                                    brokersText(it.state.eligible), " is back. Any other may lack records.")};
    case ReplicaNews::Noted: return {name + " leads", {}};
    default: return aboutElection(it);
    }
}

Narration Narrator::operator()(const event::ProduceOutcome& it) const
{
    using ProduceOutcome = event::ProduceOutcome::Kind;
    const std::string what = times > 1 ? counted(times, "write") : recordsAt(it.offsets);
    if (it.error)
        return {"No acknowledgement of " + what, it.error->message};
    if (it.kind == ProduceOutcome::Unheard)
        return {"The acknowledgement was lost",
                concat("The log has ", what, ", but the producer cannot know. In ",
                       durationText(Sender::patience.count()), " it sends the same again.")};
    if (it.kind == ProduceOutcome::Repeat)
        return {"The retry was not appended",
                concat("The leader knew the producer's id and number, and acknowledged ", what, " again.")};
    if (it.isRetry)
        return {"The retry became " + what,
                it.isIdempotent
                    ? "By the producer's id and number, the leader knew that it did not have it yet."
                    : "Without idempotence, a leader that has the first attempt as well now holds it twice."};
    return {"Acknowledged " + what,
            "With acks=all, the leader answers only when the watermark has passed the records."};
}

} // namespace minikafka
