#include "core/teaching/inspect/caption.h"

namespace minikafka {
namespace {

using Weight = Caption::Weight;
using ReplicaKind = event::Replicated::Kind;
using GroupKind = group::Change::Kind;

bool isUsersAction(const ActivityEntry& entry)
{
    return entry.origin == Origin::Window;
}

/// Orders the changes of a partition, from the ones that are routine (0) to the worst.
int severityOf(const event::Replicated& change)
{
    switch (change.kind) {
    case ReplicaKind::Noted:
    case ReplicaKind::Copied:
    case ReplicaKind::WatermarkMoved: return 0;
    case ReplicaKind::Joined: return 1;
    case ReplicaKind::FellBehind:
    case ReplicaKind::Left: return 2;
    case ReplicaKind::Cut: return 3;
    case ReplicaKind::Leaderless: return 6;
    default: return change.offsets.isEmpty() ? 4 : 5;
    }
}

Weight weightOfDelivery(const event::Delivery& it, bool isByHand)
{
    using Kind = event::Delivery::Kind;
    if (it.kind == Kind::LockExpired || it.kind == Kind::LockLost || it.hasReachedLimit())
        return Weight::Major;
    const bool isUsual = it.deliveryCount == 1 && (it.kind == Kind::Acquired || it.kind == Kind::Accepted);
    return isUsual && !isByHand ? Weight::Routine : Weight::Notable;
}

Weight weightOf(const ActivityEntry& entry)
{
    if (!entry.event)
        return Weight::Routine;
    const Event& event = *entry.event;
    // One request from a terminal is somebody's action. A command's own line makes it the user's.
    const bool isByHand = !entry.line.empty() && entry.times == 1;
    if (const auto* delivery = event.as<event::Delivery>())
        return weightOfDelivery(*delivery, isByHand);
    if (const auto* news = event.as<event::WorkerNews>())
        return news->kind == event::WorkerNews::Kind::TooLate ? Weight::Major : Weight::Notable;
    if (const auto* change = event.as<event::Replicated>())
        return severityOf(*change) > 0 ? Weight::Major : Weight::Routine;
    if (const auto* rebalance = event.as<event::Rebalanced>()) {
        const GroupKind kind = rebalance->change.kind;
        const bool isTurn = kind == GroupKind::Settled || kind == GroupKind::SessionExpired
                            || kind == GroupKind::MissedRebalance || kind == GroupKind::Returned;
        return isTurn ? Weight::Major : kind == GroupKind::GenerationBegan ? Weight::Routine : Weight::Notable;
    }
    if (const auto* news = event.as<event::MemberNews>(); news && !isUsersAction(entry)) {
        using Kind = event::MemberNews::Kind;
        if (news->kind == Kind::PollTimedOut || news->kind == Kind::Fenced)
            return Weight::Major;
        return news->kind == Kind::Rejoined || news->kind == Kind::PolledNothing ? Weight::Routine : Weight::Notable;
    }
    if (const auto* change = event.as<event::TransactionChanged>()) {
        using Kind = event::TransactionChanged::Kind;
        const bool isUsual
            = change->kind == Kind::Committed || change->kind == Kind::Aborted || change->kind == Kind::Began;
        return !isUsual ? Weight::Major : isUsersAction(entry) ? Weight::Notable : Weight::Routine;
    }
    if (const auto* news = event.as<event::ServiceNews>()) {
        using Kind = event::ServiceNews::Kind;
        const bool isTurn = news->kind == Kind::Crashed || news->kind == Kind::Fenced || news->kind == Kind::Failed
                            || news->kind == Kind::Froze;
        return isTurn ? Weight::Major : Weight::Notable;
    }
    if (const auto* outcome = event.as<event::ProduceOutcome>())
        return outcome->kind == event::ProduceOutcome::Kind::Acknowledged && !outcome->isRetry ? Weight::Routine
                                                                                               : Weight::Notable;
    if (event.as<event::BrokerChanged>() || event.as<event::Reassigned>() || event.as<event::Reached>()
        || event.as<event::Crashed>() || event.as<event::Problem>())
        return Weight::Major;
    const bool isTraffic = event.as<event::Appended>() || event.as<event::Fetched>() || event.as<event::FetchWaits>()
                           || event.as<event::Committed>();

    return isTraffic && !isByHand ? Weight::Routine : Weight::Notable;
}

bool isIn(const CaptionScope& scope, const ActivityEntry& entry)
{
    const bool isOfReplicas = entry.event && entry.event->as<event::Replicated>();
    if (isUsersAction(entry) && !isOfReplicas)
        return true;
    if (!scope.showsRebalances && entry.event && entry.event->as<event::Rebalanced>())
        return false;
    if (entry.group && scope.group && entry.group != scope.group)
        return false;
    if (entry.event && entry.event->as<event::Rebalanced>() && scope.group)
        return true; // A group may read several topics, and this event names only one of them.
    const bool isOfOtherPartition = scope.partition && entry.event && entry.event->isOneOfSeveral && entry.times == 1
                                    && entry.partition != scope.partition;
    return entry.topic.empty() || !scope.topic || (entry.topic == scope.topic && !isOfOtherPartition);
}

/// `changes` are all of one severity. The last one says which kind they are.
std::string effectOf(std::span<const Event* const> changes, bool hasCause)
{
    const event::Replicated& last = *changes.back()->as<event::Replicated>();
    std::set<TopicPartition> touched;
    BrokerSet brokers;
    for (const Event* event : changes) {
        if (const auto& change = *event->as<event::Replicated>(); change.kind == last.kind || last.isElection()) {
            touched.insert(event->where);
            if (last.kind != ReplicaKind::Leaderless)
                brokers.add(change.broker);
        }
    }
    const std::int64_t count = std::ssize(touched);
    const std::string partition = shortened(partitionName(changes.back()->where), 40);
    const std::string partitions = count > 1 ? counted(count, "partition") : partition;
    const std::string broker = concat("Broker ", last.broker);
    if (brokers.size() > 1 && last.kind == ReplicaKind::Joined)
        return concat(brokersText(brokers), " have caught up, so the ISR of ", partitions, " grew");
    if (brokers.size() > 1 && last.kind == ReplicaKind::FellBehind)
        return concat("Followers fell behind, so the ISR of ", partitions, " shrank");
    if (brokers.size() > 1 && last.kind == ReplicaKind::Left)
        return concat(hasCause ? "the" : "The", " ISR of ", partitions, " shrank");
    switch (last.kind) {
    case ReplicaKind::Joined: return concat(broker, " has caught up, so it is in the ISR of ", partitions);
    case ReplicaKind::FellBehind: return concat(broker, " fell behind, so it left the ISR of ", partitions);
    case ReplicaKind::Left: return concat(hasCause ? "it" : broker, " left the ISR of ", partitions);
    case ReplicaKind::Cut: return concat(broker, " cut ", recordsAt(last.offsets), " from ", partition);
    case ReplicaKind::Leaderless: return concat(partitions, count > 1 ? " have" : " has", " no leader");
    default: return count > 1 ? partitions + " have new leaders" : concat(broker, " now leads ", partition);
    }
}

/// Joins what was done to a broker with the worst thing that it did to the partitions on stage.
std::optional<Narration> storyOfBrokers(std::span<const ActivityEntry* const> entries)
{
    const ActivityEntry* cause = nullptr;
    const ActivityEntry* worst = nullptr;
    int severity = 1;
    std::vector<const Event*> changes;
    for (const ActivityEntry* entry : entries) {
        const auto* change = entry->event ? entry->event->as<event::Replicated>() : nullptr;
        if (entry->event && entry->event->as<event::BrokerChanged>()) {
            std::tie(cause, worst, severity) = std::tuple(entry, nullptr, 1);
            changes.clear();
        } else if (change && severityOf(*change) >= severity) {
            if (const int before = std::exchange(severity, severityOf(*change)); severity > before)
                changes.clear();
            changes.push_back(&*entry->event);
            worst = entry;
        }
    }
    if (!worst)
        return std::nullopt;
    const event::Replicated& change = *worst->event->as<event::Replicated>();
    // Catching up, falling behind and cutting take time. They only happen to be told together with the cause.
    const bool hasCause
        = cause && (change.kind == ReplicaKind::Left || change.kind == ReplicaKind::Leaderless || change.isElection());
    const std::string effect = effectOf(changes, hasCause);
    return Narration{hasCause ? concat(cause->narration.headline, ", so ", effect) : effect, worst->narration.sentence};
}

std::optional<std::string> rebalanceCauseOf(const group::Change& change)
{
    const std::string who = shortened(change.clientId, 40);
    switch (change.kind) {
    case GroupKind::Joined: return who + " joined";
    case GroupKind::Left: return who + " left";
    case GroupKind::SessionExpired: return who + " stopped sending heartbeats";
    case GroupKind::MissedRebalance: return who + " was too slow";
    default: return std::nullopt;
    }
}

Milliseconds readingTimeOf(const Narration& narration)
{
    constexpr Milliseconds forEachCharacter{55};
    const auto characters
        = static_cast<std::int64_t>(characterCount(narration.headline) + characterCount(narration.sentence));
    return std::clamp(forEachCharacter * characters, Milliseconds(4'000), Milliseconds(8'000));
}

} // namespace

void Caption::take(std::span<const ActivityEntry> entries, bool isPaused, Milliseconds now)
{
    Entries onStage;
    const ActivityEntry* chosen = nullptr;
    for (const ActivityEntry& entry : entries) {
        const auto* rebalance = entry.event ? entry.event->as<event::Rebalanced>() : nullptr;
        if (const auto cause = rebalance ? rebalanceCauseOf(rebalance->change) : std::nullopt)
            m_rebalanceCauses[entry.group.value_or("")] = *cause;
        if (!isIn(m_scope, entry))
            continue;
        onStage.push_back(&entry);
        const auto rankOf = [](const ActivityEntry& it) { return std::pair(weightOf(it), isUsersAction(it)); };
        if (!chosen || rankOf(entry) >= rankOf(*chosen))
            chosen = &entry;
    }
    if (chosen) {
        Line line{tell(*chosen, onStage), weightOf(*chosen), chosen->topic, chosen->group};
        const bool isAskedFor = isPaused || std::ranges::any_of(onStage, [](auto* it) { return isUsersAction(*it); });
        if (isAskedFor || (!m_waiting && now >= heldUntil(line.weight)))
            show(std::move(line), now);
        else if (m_waiting ? line.weight >= m_waiting->weight
                           : line.weight > Weight::Routine || m_shown.weight == Weight::Routine)
            m_waiting = std::move(line);
    }
    for (const ActivityEntry& entry : entries) {
        const auto* rebalance = entry.event ? entry.event->as<event::Rebalanced>() : nullptr;
        if (rebalance && (rebalance->change.kind == GroupKind::Settled || rebalance->change.kind == GroupKind::Emptied))
            m_rebalanceCauses.erase(entry.group.value_or(""));
    }
    update(now);
}

Narration Caption::tell(const ActivityEntry& chosen, const Entries& onStage) const
{
    if (!chosen.event)
        return chosen.narration;
    const Event& event = *chosen.event;
    if (const auto story
        = event.as<event::Replicated>() || event.as<event::BrokerChanged>() ? storyOfBrokers(onStage) : std::nullopt)
        return *story;

    const auto* rebalance = event.as<event::Rebalanced>();
    const auto cause = m_rebalanceCauses.find(chosen.group.value_or(""));
    if (rebalance && rebalance->change.kind == GroupKind::Settled && cause != m_rebalanceCauses.end())
        return {concat(cause->second, ", so ", clientLabel(event), " has rebalanced"), chosen.narration.sentence};

    Narration told = chosen.narration;
    if (!m_scope.topic && !chosen.topic.empty() && event.concernsOnePartition()) { // "P1" would not say of which topic.
        Event alone = event;
        alone.isOneOfSeveral = alone.isOneOfSeveral && chosen.times > 1;
        const std::string where = chosen.times > 1 ? chosen.topic : partitionName(event.where);
        told.headline = concat(shortened(where, 40), ": ", narrate(alone, chosen.times).headline);
    }
    // The sentence for a read says that nothing was committed. If the consumer commits at once, say that instead.
    const auto next = std::ranges::find(onStage, &chosen) + 1;
    if (chosen.isRead && isUsersAction(chosen) && next != onStage.end() && isUsersAction(**next))
        told.sentence = concat("Then ", (*next)->narration.headline, ".");
    return told;
}

void Caption::announce(Narration narration, Weight weight, Milliseconds now)
{
    show({std::move(narration), weight}, now);
}

void Caption::show(Line line, Milliseconds now)
{
    m_shown = std::move(line);
    m_shownAt = now;
    m_waiting.reset();
}

void Caption::setScope(const CaptionScope& scope)
{
    if (std::exchange(m_scope, scope) == scope)
        return;
    const auto isOffStage = [&](const Line& line) {
        return (scope.topic && !line.topic.empty() && line.topic != scope.topic)
               || (scope.group && line.group && line.group != scope.group);
    };
    if (isOffStage(m_shown))
        m_shown = {};
    if (m_waiting && isOffStage(*m_waiting))
        m_waiting.reset();
}

Milliseconds Caption::heldUntil(Weight challenger) const
{
    constexpr Milliseconds glance{1'500};
    constexpr Milliseconds timeToTalk{15'000};
    if (m_shown.narration == Narration{} || (m_shown.weight == Weight::Routine && challenger > Weight::Routine))
        return m_shownAt;
    if (challenger > m_shown.weight)
        return m_shownAt + glance;
    const bool wouldBeBuried = challenger == Weight::Routine && m_shown.weight >= Weight::Major;
    return m_shownAt + (wouldBeBuried ? timeToTalk : readingTimeOf(m_shown.narration));
}

void Caption::update(Milliseconds now)
{
    if (m_waiting && now >= heldUntil(m_waiting->weight))
        show(*m_waiting, now);
}

std::optional<Milliseconds> Caption::nextChange() const
{
    return m_waiting ? std::optional(heldUntil(m_waiting->weight)) : std::nullopt;
}

} // namespace minikafka
