// Facts that only a share group has. `lag`, `ledger` and the other facts about a group work for it too.
#include "core/teaching/commands/facts/fact.h"

namespace minikafka {
namespace {

Result<Reading> deliveryCount(const Subject& it)
{
    constexpr std::int64_t mostOffsets = 10'000;
    const OffsetRange offsets = it.ask.offsets;
    if (offsets.size() > mostOffsets)
        return fail(ErrorCode::TooLarge, "deliveries looks at no more than ", counted(mostOffsets, "offset"), ".");
    if (offsets.end > it.log.logEndOffset)
        return fail(ErrorCode::OffsetOutOfRange, "The log has no offset ", offsets.end - 1, " yet.");
    const TeachingQueue* own = it.clients.findQueue(it.question.topic, it.question.group);
    const SharePartitionInfo queue = it.queues.empty() ? SharePartitionInfo{} : it.queues.front();
    int least = INT32_MAX;
    int most = 0;
    for (Offset offset = offsets.first; offset < offsets.end; ++offset) {
        const InFlightInfo* run = queue.at(offset);
        const int count = run ? run->deliveryCount : own ? own->deliveries(it.log.partition, offset) : 0;
        if (count == 0 && offset < queue.startOffset)
            return Reading({}, {},
                           concat("unknown. The start offset has passed ", offset,
                                  ", so the broker has forgotten it, and the app saw no delivery."));
        least = std::min(least, count);
        most = std::max(most, count);
    }
    return Reading(least, most, least == most ? concat(most) : concat(least, " to ", most));
}

Reading acquiredCount(const Subject& it)
{
    std::int64_t count = 0;
    for (const SharePartitionInfo& queue : it.queues) {
        for (const InFlightInfo& run : queue.inFlight)
            count += run.state == RecordState::Acquired ? run.offsets.size() : 0;
    }
    return count;
}

Fact ofQueue(std::string_view name, std::string_view summary, std::int64_t QueueCounts::* count)
{
    const auto measure
        = [count](const Subject& it) { return valueOrEmpty(it.counts.queues, it.question.group).*count; };
    return {name, "TOPIC GROUP", summary, Scope::Queue, NeedsGroupProtocol, measure};
}

} // namespace

std::vector<Fact> queueFacts()
{
    using It = const Subject&;
    constexpr Traits onPartition = NeedsGroupProtocol | TakesPartition;
    // clang-format off
    return {
        {"deliveries", "TOPIC GROUP OFFSETS", "How often a share group has handed out each of these, such as 4.",
         Scope::Queue, onPartition | OnePartition, deliveryCount},
        {"start-offset", "TOPIC GROUP", "The first offset that a share group has not finished.",
         Scope::Queue, onPartition | OnePartition,
         [](It it) { return it.queues.empty() ? std::nullopt : std::optional(it.queues.front().startOffset); }},
        {"acquired", "TOPIC GROUP", "How many records its workers hold now.", Scope::Queue, onPartition, acquiredCount},
        ofQueue("accepted", "How many records its workers have accepted.", &QueueCounts::accepted),
        ofQueue("archived", "How many were rejected, or reached the delivery limit.", &QueueCounts::archived),
        ofQueue("expired-locks", "How many locks on a record have run out.", &QueueCounts::expiredLocks),
        ofQueue("renewals", "How many locks on a record have been renewed.", &QueueCounts::renewals),
        {"accepted-by", "TOPIC GROUP", "How many different workers have accepted a record.",
         Scope::Queue, NeedsGroupProtocol,
         [](It it) { return valueOrEmpty(it.counts.queues, it.question.group).acceptedBy.size(); }},
    };
    // clang-format on
}

} // namespace minikafka
