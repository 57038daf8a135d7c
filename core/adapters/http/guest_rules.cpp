// Decides which routes a guest may use. Everything that is not allowed here is only for the teacher's machine.
#include "core/adapters/http/hosted_members.h"
#include "core/adapters/http/route.h"
#include "core/adapters/votes/ballot_box.h"

namespace minikafka::http {

Refusal refusalOf(Act act, const Exchange& exchange)
{
    if (!exchange.request.guest || act == Act::Public)
        return std::nullopt;
    if (act == Act::TeacherOnly)
        return errorResponse(403, Guests::onlyForTeacher);
    if (exchange.screen.isUp() && exchange.root == "brokers")
        return errorResponse(403, "Only the teacher's machine may list the brokers of a real cluster.");
    if (!exchange.topic.empty() && !exchange.screen.shows(exchange.topic))
        return GuestScreen::notShared();
    if (act == Act::Look)
        return std::nullopt;
    if (act == Act::Answer)
        return Guests::mayAnswer(*exchange.request.guest);
    if (act == Act::Store && exchange.topic == votesTopic && !exchange.screen.isUp())
        return errorResponse(403, votesTopicIsClosed);
    Guests& guests = *exchange.request.guests;
    Guest& guest = *exchange.request.guest;

    Refusal refusal = act == Act::Read || act == Act::ReadAsMember ? std::nullopt : guests.mayWrite(guest);
    if (refusal || act == Act::Work)
        return refusal;
    if (act == Act::ReadAsMember || act == Act::WriteAsMember) {
        const bool isAlive = exchange.members && exchange.members->has(exchange.member);
        return isAlive ? guests.mayActAs(guest, exchange.member) : std::nullopt;
    }
    if (act == Act::Join) {
        refusal = guests.mayAddMember(guest);
        return refusal ? refusal : refusalOfGroup(exchange, exchange.group, act);
    }
    refusal = exchange.cluster.partitionCount(exchange.topic) == 0 ? guests.mayCreateTopic(guest) : std::nullopt;
    refusal = refusal || act != Act::Store ? refusal : guests.mayStore(guest);
    if (!refusal && act == Act::Store && exchange.screen.isUp())
        guests.chargeInAdvance(guest, exchange.topic,
                               std::ssize(exchange.request.target) + std::ssize(exchange.request.body));
    return refusal;
}

Refusal refusalOfGroup(const Exchange& exchange, const std::string& group, Act act)
{
    Guest* guest = exchange.request.guest;
    if (!guest || !checkGroupName(group)) // The broker refuses a bad name with a better message.
        return std::nullopt;
    const bool isOwnOrOnlyRead = act == Act::Read || exchange.screen.isUp();
    return exchange.request.guests->useGroup(*guest, group, !isOwnOrOnlyRead);
}

Refusal refusalOfOptions(const Exchange& exchange, const TopicOptions& options)
{
    if (!exchange.request.guest)
        return std::nullopt;
    if (exchange.screen.isUp())
        return GuestScreen::notShared();
    return exchange.request.guests->mayChoose(options);
}

} // namespace minikafka::http
