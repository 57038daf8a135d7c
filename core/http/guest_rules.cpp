#include "core/http/guest_rules.h"

#include "core/client/hosted_members.h"
#include "core/text/text.h"

namespace minikafka::http {

Response onlyForTeacher()
{
    return errorResponse(403, "Only the teacher's machine may do that. A guest can produce, consume, commit, join a "
                              "group and create a few topics.");
}

Refusal refusalOf(Act act, const Exchange& exchange)
{
    if (!exchange.request.guest || act == Act::Welcome || act == Act::Look)
        return std::nullopt;
    if (act == Act::Teach)
        return onlyForTeacher();
    Guests& guests = *exchange.request.guests;
    Guest& guest = *exchange.request.guest;
    const auto isAlive = [&](const std::string& member) { return exchange.members && exchange.members->has(member); };

    Refusal refusal = act == Act::Read || act == Act::ReadAsMember ? std::nullopt : guests.mayWrite(guest);
    if (refusal)
        return refusal;
    if (act == Act::ReadAsMember || act == Act::WriteAsMember)
        return isAlive(exchange.member) ? guests.mayActAs(guest, exchange.member) : std::nullopt;
    if (act == Act::Join) {
        refusal = guests.mayAddMember(guest, isAlive);
        return refusal ? refusal : refusalOfGroup(exchange, exchange.group);
    }
    const bool isNew = exchange.cluster.partitionCount(exchange.topic) == 0;
    refusal = isNew ? guests.mayCreateTopic(guest) : std::nullopt;
    refusal = refusal || act != Act::Store ? refusal : guests.mayStore(guest);
    // A real cluster answers when the request is no longer in hand, so there a guest is charged for what it asks.
    if (!refusal && exchange.cluster.isRemote() && checkTopicName(exchange.topic)) {
        if (isNew)
            guests.noteTopic(guest, exchange.topic);
        if (act == Act::Store)
            guests.noteBytes(guest, exchange.topic,
                             std::ssize(exchange.request.target) + std::ssize(exchange.request.body));
    }
    return refusal;
}

Refusal refusalOfGroup(const Exchange& exchange, const std::string& group)
{
    const bool counts = exchange.request.guest && checkGroupName(group); // The broker has its own word for a bad name.
    return counts ? Guests::takeGroup(*exchange.request.guest, group) : std::nullopt;
}

Refusal refusalOfOptions(const Exchange& exchange, const TopicOptions& options)
{
    if (!exchange.request.guest)
        return std::nullopt;
    const int most = exchange.request.guests->limits().partitions;
    if (options.settings.empty() && options.replicas.value_or(1) == 1 && options.partitions.value_or(1) <= most)
        return std::nullopt;
    return errorResponse(403, concat("A guest's topic can have up to ", counted(most, "partition"),
                                     ". Settings and replicas stay with the teacher's machine."));
}

} // namespace minikafka::http
