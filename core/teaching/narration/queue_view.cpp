#include "core/teaching/narration/queue_view.h"

#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/narration/narration.h"

#include <ranges>

namespace minikafka {
namespace {

using WorkerStatus = MemberCard::Status;
using WorkerHealth = TeachingWorker::Health;

std::string holdsText(const std::vector<HeldRecords>& held, bool namesPartitions)
{
    constexpr std::size_t mostListed = 3;
    std::int64_t count = 0;
    for (const HeldRecords& it : held)
        count += it.offsets.size();
    if (held.empty() || held.size() > mostListed)
        return held.empty() ? "holds nothing" : "holds " + counted(count, "record");
    const char* start = namesPartitions ? "holds " : count == 1 ? "holds offset " : "holds offsets ";
    return start + joined(held, ", ", [=](const HeldRecords& it) {
               return concat(namesPartitions ? concat("P", it.partition, ":") : "", offsetsLabel(it.offsets));
           });
}

/// `known` is null if the broker has removed the worker.
void addOwnActivity(MemberCard& card, const TeachingWorker& worker, const ShareMemberInfo* known, Milliseconds usual,
                    bool namesPartitions)
{
    card.isOwn = worker.isAlive();
    card.isSlowed = worker.isSlowed() && worker.processing() > usual;
    const std::string silence
        = known ? concat("silent for ", known->silentFor.count() / 1'000, " s") : "out of the group";
    if (worker.health() != WorkerHealth::Running) {
        card.status = worker.isAlive() ? WorkerStatus::Frozen : WorkerStatus::Crashed;
        card.doingText = concat(worker.isAlive() ? "frozen; " : "crashed; ", silence);
    } else if (const auto& work = worker.work()) {
        card.status = card.held.empty() ? WorkerStatus::Evicted : WorkerStatus::Processing;
        card.doingText = card.held.empty()
                             ? concat("no lock; still works on ",
                                      namesPartitions ? concat("P", work->where.partition, ":") : "", work->offset)
                             : concat("works for ", durationText(worker.processing().count()));
    } else {
        card.status = WorkerStatus::Waiting;
        card.doingText = namesPartitions && !card.owned.empty()
                             ? "waits; asks only " + group::partitionsText(card.owned, card.owned.begin()->topic)
                             : "waits for a record";
    }
}

class WorkerCards {
public:
    WorkerCards(const ShareGroupInfo& known, const TopicInfo& topic) : m_hasSeveral(topic.partitions.size() > 1)
    {
        for (const SharePartitionInfo& partition : known.partitions) {
            for (const InFlightInfo& run : partition.inFlight) {
                if (run.state == RecordState::Acquired)
                    addHeld(run, partition.where.partition);
            }
        }
        for (const ShareMemberInfo& member : known.members)
            entryOf(member).known = &member;
    }

    void addOwn(const TeachingWorker& worker)
    {
        if (worker.isAlive() || m_entries.contains(worker.identity().memberId))
            entryOf(worker.identity()).own = &worker;
    }

    [[nodiscard]] std::vector<MemberCard> finish(Milliseconds usualProcessing)
    {
        std::vector<MemberCard> cards;
        for (auto& [id, entry] : m_entries) {
            MemberCard& card = entry.card;
            card.isKnown = entry.known != nullptr;
            card.owned = entry.known ? entry.known->assigned : group::Partitions{};
            card.ownsText = holdsText(card.held, m_hasSeveral);
            if (entry.own)
                addOwnActivity(card, *entry.own, entry.known, usualProcessing, m_hasSeveral);
            else
                card.doingText = card.isByHand ? "by hand" : id.starts_with("http ") ? "over HTTP" : "a Kafka client";
            if (!card.isByHand || !card.held.empty())
                cards.push_back(std::move(card));
        }
        std::ranges::stable_sort(cards, NaturalOrder(), &MemberCard::name);
        return cards;
    }

private:
    struct Entry {
        MemberCard card;
        const ShareMemberInfo* known = nullptr;
        const TeachingWorker* own = nullptr;
    };

    Entry& entryOf(const ShareWorker& worker)
    {
        const MemberCard blank{.name = worker.client.id,
                               .status = WorkerStatus::Outside,
                               .isWorker = true,
                               .isByHand = !worker.client.isOutside && worker.client.id == byHandWorker};
        return m_entries.try_emplace(worker.memberId, Entry{blank}).first->second;
    }

    void addHeld(const InFlightInfo& run, int partition)
    {
        std::vector<HeldRecords>& held = entryOf(run.holder).card.held;
        if (!held.empty() && held.back().partition == partition && held.back().offsets.end == run.offsets.first)
            held.back().offsets.end = run.offsets.end;
        else
            held.push_back({partition, run.offsets});
    }

    bool m_hasSeveral;
    std::map<std::string, Entry> m_entries; ///< By member id.
};

} // namespace

GroupView viewQueue(const ShareGroupInfo& known, const TeachingClients& clients, const TopicInfo& topic)
{
    const TeachingQueue* own = clients.findQueue(topic.name, known.group);
    GroupView view{known.group, known.state(), unknownGeneration};
    view.queue = {known.config, own ? own->settings() : WorkerSettings{}};
    view.lanes.resize(topic.partitions.size());
    view.lag.uncommittedPartitions = std::ssize(topic.partitions) - std::ssize(known.partitions);
    for (const SharePartitionInfo& partition : known.partitions) {
        PartitionLane& lane = view.lanes.at(static_cast<std::size_t>(partition.where.partition));
        lane.committed = partition.startOffset;
        lane.queue = partition;
        view.lag.known += partition.lag.value_or(0);
        view.lag.offlinePartitions += partition.lag ? 0 : 1;
        if (own)
            view.ledger += own->ledger(partition.where.partition).summary({});
    }

    WorkerCards cards(known, topic);
    if (own) {
        for (const TeachingWorker& worker : own->workers())
            cards.addOwn(worker);
    }
    view.members = cards.finish(own ? own->settings().processing : Milliseconds(0));
    return view;
}

std::string describeQueue(const GroupView& view)
{
    constexpr std::size_t mostLines = 100;
    std::vector<std::string> lines;
    lines.reserve(view.members.size());
    for (const MemberCard& worker : view.members)
        lines.push_back(concat(worker.name, ": ", worker.ownsText, "; ", worker.doingText));
    for (std::size_t index = 0; index < view.lanes.size() && lines.size() <= mostLines; ++index) {
        const auto& queue = view.lanes[index].queue;
        if (!queue) {
            lines.push_back(concat("P", index, ": not begun"));
            continue;
        }
        lines.push_back(concat("P", index, ": start offset ", queue->startOffset,
                               queue->lag ? concat(", lag ", *queue->lag) : ", offline"));
        for (const InFlightInfo& run : std::views::take(queue->inFlight, mostLines))
            lines.push_back(concat("  ", offsetsLabel(run.offsets), ": ", inFlightText(run)));
    }
    std::string text = concat("Share group, ", nameOf(view.state), ": lag ", withCommas(view.lag.known));
    for (const std::string& line : std::views::take(lines, mostLines))
        append(text, "\n  ", line);
    return lines.size() > mostLines ? text + "\n  …" : text;
}

std::string inFlightText(const InFlightInfo& run)
{
    const std::string deliveries = counted(run.deliveryCount, "delivery", "deliveries");
    if (run.isGap())
        return "no record for this group";
    if (run.state == RecordState::Acquired)
        return concat("acquired by ", shortened(run.holder.client.id, 40), " for ", countdownText(run.lockLeft),
                      " more, on the ", ordinal(run.deliveryCount), " delivery");
    return concat(nameOf(run.state), run.deliveryCount > 0 ? ", after " + deliveries : "");
}

std::string countdownText(Milliseconds left)
{
    return concat((left.count() + 999) / 1'000, " s");
}

std::int64_t rememberedCount(const SharePartitionInfo& queue)
{
    std::int64_t count = 0;
    for (const InFlightInfo& run : queue.inFlight)
        count += run.isGap() ? 0 : run.offsets.size();
    return count;
}

} // namespace minikafka
