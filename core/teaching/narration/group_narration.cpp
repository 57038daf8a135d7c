// A rebalance, and what members do, in plain words.
#include "core/teaching/narration/narrator.h"

namespace minikafka {
namespace {

std::string sharesText(const GroupDescription& group, const std::string& topic, bool isTarget = false)
{
    constexpr std::size_t mostNamed = 4;
    std::string text;
    for (const MemberDescription& member : std::span(group.members).first(std::min(group.members.size(), mostNamed))) {
        const std::string share
            = shortened(group::partitionsText(isTarget ? *member.target : member.assigned, topic), 60);
        append(text, text.empty() ? "" : "; ", member.clientId, isTarget ? " will have " : " has ",
               share.empty() ? "nothing" : share);
    }
    return text + (group.members.size() > mostNamed ? "; and so on." : ".");
}

} // namespace

Narration Narrator::operator()(const event::Rebalanced& it) const
{
    using Kind = group::Change::Kind;
    const std::string& who = it.change.clientId;
    const std::string_view next = it.change.startsRebalance ? " A rebalance begins." : "";
    const bool isClassic = it.change.type == group::Type::Classic;
    const std::string partitions = shortened(group::partitionsText(it.change.partitions, topic), 120);
    switch (it.change.kind) {
    case Kind::Joined:
        if (!isClassic)
            return {concat(who, " joined ", group),
                    concat("The group epoch rises to ", it.change.generation, ". The other members go on reading.")};
        return {concat(who, " asks to join ", group),
                concat("The coordinator holds its JoinGroup until every member has sent one.", next)};
    case Kind::AskedToRebalance:
        return {concat("A rebalance of ", group, " begins"),
                concat("The coordinator got a JoinGroup from ", who,
                       ": what it owns, its settings or the partitions have changed.")};
    case Kind::Left:
        return {concat(who, " left ", group), concat("It said so, and nobody has to wait for a time-out.", next)};
    case Kind::SessionExpired:
        return {concat(who, " was removed from ", group), concat("No heartbeat came within session.timeout.ms.", next)};
    case Kind::MissedRebalance:
        return {concat(who, " was removed from ", group),
                concat(isClassic ? "It did not take part in the rebalance" : "It did not give up its partitions",
                       " within max.poll.interval.ms.", next)};
    case Kind::GenerationBegan:
        return {concat(group, " begins generation ", it.change.generation),
                concat("All have joined. The leader, ", who, ", now works out who gets what, by ", it.group->protocol,
                       ".")};
    case Kind::Settled:
        return {concat(group, isClassic ? " is stable, in generation " : " is stable, in epoch ", it.change.generation),
                sharesText(*it.group, event.where.topic)};
    case Kind::Away:
        return {concat(who, " has left ", group, " for now"),
                "It is a static member, so its partitions wait for it until its session ends."};
    case Kind::Returned:
        return {concat(who, " is back in ", group),
                "It has the same group.instance.id as before, so it takes its old place."};
    case Kind::Converted:
        return isClassic
                   ? Narration{group + " uses the classic protocol again",
                               concat("Only classic members are left.", next)}
                   : Narration{group + " now uses the newer protocol",
                               "From now on the broker assigns, also for members that still speak the classic one."};
    case Kind::Resubscribed:
        return {concat(group, " goes to epoch ", it.change.generation),
                who.empty() ? "Its topics, or their partitions, have changed."
                            : who + " has changed its topics or its assignor."};
    case Kind::TargetAssigned:
        return {concat("The broker has a new target for ", group), sharesText(*it.group, topic, true)};
    case Kind::AskedToRevoke:
        return {concat(who, " is asked to give up ", partitions),
                "It keeps the rest. The next owner waits until a heartbeat says that this is done."};
    case Kind::Granted:
        return {concat(who, " is given ", partitions), "That is in its target, and nobody else owns it any more."};
    case Kind::Emptied: break;
    }
    return {group + " is empty", "Its commits remain, so the next member starts where the last one stopped."};
}

Narration Narrator::operator()(const event::MemberNews& it) const
{
    using Kind = event::MemberNews::Kind;
    const std::string& who = it.member;
    const std::string detail = shortened(it.detail, 120);
    switch (it.kind) {
    case Kind::Started:
        return {concat("Started ", who, " in ", group),
                "A member can read nothing until the group gives it partitions."};
    case Kind::Stopped:
        return {
            "Stopped " + who,
            it.isStatic
                ? "It commits what it has processed. As a static member, it stays in the group until its session ends."
                : "It commits what it has processed, and then leaves."};
    case Kind::Restarts:
        return {"Restarting " + who, concat("It stops, and starts again in ", detail, ". ",
                                            it.isStatic ? "As a static member, it keeps its place meanwhile."
                                                        : "To the group, it is then a newcomer.")};
    case Kind::Reconfigured:
        return {
            who + " starts afresh",
            "A consumer cannot change group.protocol or group.instance.id while it runs. It leaves, and joins again."};
    case Kind::Crashed:
        return {who + " crashed", concat("Nobody knows yet. Whatever it owns will go unread until its session of ",
                                         detail, " runs out.")};
    case Kind::Froze:
        return {who + " froze", "It sends no heartbeat, so to the coordinator it is no different from a dead one."};
    case Kind::Thawed: return {who + " thawed", "It carries on where it was, and does not know what it has missed."};
    case Kind::Slowed:
        return {concat(who, " takes ", detail, " for a record"),
                "Its heartbeats go on, but a rebalance has to wait for the end of its batch."};
    case Kind::GaveUp:
        return {concat(who, " gave up ", detail),
                "With an eager assignor, every member lets go of everything before it joins."};
    case Kind::Rejoined:
        return {who + " joined again", detail.empty()
                                           ? "It waits for the others."
                                           : concat("It is cooperative, so it keeps ", detail, " meanwhile.")};
    case Kind::Revoked:
        return {concat(who, " let go of ", detail),
                it.protocol == group::Type::Classic
                    ? "Only now may another have that, and a second rebalance hands it over."
                    : "Its next heartbeat says so. Only then may another have that."};
    case Kind::Lost:
        return {who + " learnt that it is out",
                concat(detail.empty() ? "It" : concat("It has lost ", detail, ", and"), " will join as a newcomer.")};
    case Kind::PollTimedOut:
        return {who + " is too slow", concat("Its batch has outlasted max.poll.interval.ms, ", detail,
                                             it.isStatic ? ". It stops its heartbeats" : ". It leaves the group",
                                             ", and goes on processing.")};
    case Kind::Fenced: return {concat("The commit of ", who, " was refused"), detail};
    case Kind::Refused:
        return {who + " may not join",
                concat("The coordinator answered ", detail, ".",
                       detail == nameOf(wire::Code::UnreleasedInstanceId)
                           ? " A member of this name has not left, so its session must end first."
                           : "")};
    case Kind::OutOfOrder:
        return {concat("Key ", detail, " came out of order"),
                "A later record with that key was processed first. Order holds only within one partition."};
    case Kind::Hosted:
        return {concat(who, " is a member over HTTP"), "The server sends its heartbeats and rejoins for it."};
    case Kind::Unhosted:
        return {who + " said goodbye", "What it had polled and not committed will be delivered again."};
    case Kind::Expired: return {who + " expired", "It has made no request for 5 minutes."};
    case Kind::PolledNothing: return {who + " polled nothing", "Its own partitions, if it has any, hold nothing new."};
    case Kind::CommittedNothing: break;
    }
    return {who + " had nothing to commit", "None of its positions has moved since its last commit."};
}

std::string routingText(const Routing& routing, int partition, bool isLastOfMany)
{
    if (routing.isNamed)
        return "The producer named this partition.";
    if (!routing.key)
        return "With no key, a whole batch goes to one partition. Java picks it at random; here they take turns.";
    return concat(isLastOfMany ? "The last key, " : "Key ", *routing.key, isLastOfMany ? "," : "", " hashes to ",
                  routing.hash, ", and that % ", routing.partitionCount, " is ", partition, ".");
}

} // namespace minikafka
