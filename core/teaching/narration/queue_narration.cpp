// What happens in a share group, in plain words.
#include "core/teaching/narration/narrator.h"

namespace minikafka {
namespace {

using DeliveryKind = event::Delivery::Kind;

std::string workerLabel(const std::string& worker)
{
    return worker == byHandWorker ? "You" : worker.empty() ? "A worker" : shortened(worker, 40);
}

/// What becomes of records whose delivery has failed.
std::string afterFailure(const event::Delivery& it)
{
    const bool isOne = it.offsets.size() == 1;
    if (it.hasReachedLimit())
        return concat("That was the ", ordinal(it.deliveryCount), " delivery, and the last that the group allows. So ",
                      isOne ? "it is" : "they are", " archived, and the group goes on.");
    return concat("The share group hands ", isOne ? "it" : "them", " out again, to the next worker that asks.");
}

std::string afterAcceptance(const event::Delivery& it)
{
    if (it.startOffset >= it.offsets.end)
        return concat("Nothing before it is open, so the start offset moves to ", it.startOffset,
                      ". The log keeps every record.");
    return concat("Offset ", it.startOffset,
                  " is not finished, so the start offset stays there. The broker must remember what is done after it.");
}

/// For several events of one kind. Only the number of their offsets means anything.
Narration aboutMany(const event::Delivery& it, const std::string& group, std::int64_t times)
{
    const std::string records = counted(it.offsets.size(), "record");
    if (it.kind == DeliveryKind::Acquired)
        return {concat(group, " handed out ", records),
                "Each goes to one worker, and is locked until that worker answers."};
    if (it.kind == DeliveryKind::Accepted)
        return {concat(group, " finished ", records), "Workers accept their records one by one, in any order."};
    return {concat(group, " renewed a lock ", times, " times"),
            "Each renewal gives a worker the whole time of a lock again."};
}

} // namespace

std::string ordinal(int number)
{
    constexpr std::array endings{"th", "st", "nd", "rd"};
    const auto last = static_cast<std::size_t>(number % 10);
    return concat(number, endings.at(last < endings.size() && number % 100 / 10 != 1 ? last : 0));
}

Narration Narrator::operator()(const event::Delivery& it) const
{
    if (times > 1)
        return aboutMany(it, group, times);
    const std::string who = workerLabel(it.worker);
    const std::string records = (it.offsets.size() > 1 ? "offsets " : "offset ") + offsetsLabel(it.offsets);
    const std::string lock = durationText(it.lockDuration.count());
    switch (it.kind) {
    case DeliveryKind::Acquired:
        if (it.deliveryCount > 1)
            return {concat(who, " acquired ", records, ", on the ", ordinal(it.deliveryCount), " delivery"),
                    "An earlier delivery failed. Some of the work may have been done then."};
        return {concat(who, " acquired ", records),
                concat("The lock lasts ", lock, ". Until then, other workers get only other records.")};
    case DeliveryKind::Accepted: return {concat(who, " accepted ", records), afterAcceptance(it)};
    case DeliveryKind::Released:
        return {concat(who, " released ", records, it.hasReachedLimit() ? " for the last time" : ""), afterFailure(it)};
    case DeliveryKind::Rejected:
        return {concat(who, " rejected ", records),
                "A rejected record is archived. It stays in the log, but this group never gets it again."};
    case DeliveryKind::Renewed:
        return {concat(who, " renewed the lock on ", records),
                concat("That gives ", lock, " more. It does not count as a delivery.")};
    case DeliveryKind::LockExpired:
        return {concat(who, " did not answer, so the lock on ", records, " ran out"), afterFailure(it)};
    case DeliveryKind::LockLost:
        return {concat(who, " lost the lock on ", records), "Locks are only in the leader's memory, and the partition "
                                                            "has a new leader. It hands the records out again."};
    case DeliveryKind::Reset: break;
    }
    return {concat(group, " starts again at offset ", it.startOffset),
            "Every record from there on is available, even one that was accepted before."};
}

Narration Narrator::operator()(const event::WorkerNews& it) const
{
    using enum event::WorkerNews::Kind;
    const std::string who = workerLabel(it.worker);
    switch (it.kind) {
    case GroupOpened:
        return {"New share group " + group,
                concat("It reads ", topic, " as a queue: each record goes to one of its workers.")};
    case GroupConfigured:
        return {concat(group, " now has ", it.detail),
                "The broker keeps a share group's settings, so they apply to every worker."};
    case Joined:
    case Started:
        return {concat(who, " joined ", group),
                "Nobody has to give up a partition. Workers share them, so there can be more workers than partitions."};
    case Left:
    case Stopped:
        return {concat(who, " left ", group),
                "A worker that closes releases its records, so nobody has to wait for a lock."};
    case SessionExpired:
        return {concat(who, " was removed from ", group), concat("It sent no heartbeat for ", it.detail, ".")};
    case Crashed:
        return {who + " crashed", it.detail.empty() ? "It held no record, so the other workers notice nothing."
                                                    : concat("Nobody tells the broker, so offset ", it.detail,
                                                             " stays locked until the lock runs out.")};
    case Froze: return {who + " froze", "It sends nothing, and a lock that it holds keeps running."};
    case Thawed: return {who + " carries on", "It does not know how long it was away."};
    case Slowed:
        return {concat(who, " takes ", it.detail, " for each record"), "The other workers do not wait for it."};
    case FoundNothing:
        return {"No record is available in " + group,
                "Every record is finished or locked, or the limit of records in flight is reached."};
    case TooLate: break;
    }
    return {
        concat(who, " finished offset ", it.detail, " too late"),
        "Its lock was gone, so the broker refused the answer. But the work is done, and another worker may do it too."};
}

SettingEvents describeChanges(const WorkerSettings& before, const WorkerSettings& after)
{
    using Poison = WorkerSettings::Poison;
    SettingEvents changes;
    if (before.processing != after.processing)
        changes.push_back({concat("takes ", durationText(after.processing.count()), " for a record"),
                           "A worker that takes longer than its lock loses the record."});
    if (before.poison != after.poison && after.poison == Poison::Accept)
        changes.push_back({"accepts bad records", "A record with no numeric amount counts as done."});
    else if (before.poison != after.poison && after.poison == Poison::Release)
        changes.push_back(
            {"releases bad records", "A record with no numeric amount is tried again, up to the delivery limit."});
    else if (before.poison != after.poison)
        changes.push_back({"rejects bad records", "A record with no numeric amount is archived at once."});
    if (before.renews != after.renews && after.renews)
        changes.push_back({"renews its locks", "A running worker asks for more time when half of its lock is over."});
    else if (before.renews != after.renews)
        changes.push_back({"does not renew its locks", "A worker must finish a record within one lock."});
    return changes;
}

} // namespace minikafka
