// A rebalance, and what members do, in plain words.
#include "core/teaching/narration/narrator.h"

namespace minikafka {
namespace {

std::string sharesText(const GroupDescription& group, const std::string& topic)
{
    constexpr std::size_t mostNamed = 4;
    std::string text;
    for (const MemberDescription& member : std::span(group.members).first(std::min(group.members.size(), mostNamed))) {
        const std::string share = shortened(group::partitionsText(member.assigned, topic), 60);
        append(text, text.empty() ? "" : "; ", member.clientId, " has ", share.empty() ? "nothing" : share);
    }
    return text + (group.members.size() > mostNamed ? "; and so on." : ".");
}

} // namespace

Narration Narrator::operator()(const event::Rebalanced& it) const
{
    using Kind = group::Change::Kind;
    const std::string& who = it.change.clientId;
    const std::string_view next = it.change.startsRebalance ? " A rebalance begins." : "";
    switch (it.change.kind) {
    case Kind::Joined:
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
                concat("It did not take part in the rebalance within max.poll.interval.ms.", next)};
    case Kind::GenerationBegan:
        return {concat(group, " begins generation ", it.change.generation),
                concat("All have joined. The leader, ", who, ", now works out who gets what, by ", it.group->protocol,
                       ".")};
    case Kind::Settled:
        return {concat(group, " is stable, in generation ", it.change.generation),
                sharesText(*it.group, event.where.topic)};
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
    case Kind::Stopped: return {"Stopped " + who, "It commits what it has processed, and then leaves."};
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
                "Only now may another have that, and a second rebalance hands it over."};
    case Kind::Lost:
        return {who + " learnt that it is out",
                concat(detail.empty() ? "It" : concat("It has lost ", detail, ", and"), " will join as a newcomer.")};
    case Kind::PollTimedOut:
        return {who + " is too slow", concat("Its batch has outlasted max.poll.interval.ms, ", detail,
                                             ". It leaves the group, and goes on processing.")};
    case Kind::Fenced: return {concat("The commit of ", who, " was refused"), detail};
    case Kind::Refused: return {who + " may not join", concat("The coordinator answered ", detail, ".")};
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
