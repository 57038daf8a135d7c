#include "core/adapters/http/guest_screen.h"

#include "core/adapters/http/guests.h"

namespace minikafka::http {

GuestScreen::GuestScreen(const Request& request) : m_topics(request.guests->sharedTopics())
{
    // Each guest has a different prefix. The escaping makes sure that no prefix is the start of another prefix.
    const GuestInfo& guest = request.guest->info;
    const std::string name = replaced(replaced(replaced(guest.name, "%", "%25"), "/", "%2F"), "@", "%40");
    m_groupPrefix = concat("minikafka-guest/", name.empty() ? "@" + guest.address : name, "/");
}

std::optional<std::string> GuestScreen::groupAsShown(const std::string& groupOnCluster) const
{
    return groupOnCluster.starts_with(m_groupPrefix) ? std::optional(groupOnCluster.substr(m_groupPrefix.size()))
                                                     : std::nullopt;
}

Response GuestScreen::notShared()
{
    return errorResponse(403, "This is a real cluster. Guests can use only the topics that the teacher has shared, and "
                              "cannot create one. GET /topics lists them.");
}

Respond GuestScreen::checking(Respond respond, std::optional<std::string> readTopic) const
{
    return [*this, respond = std::move(respond), topic = std::move(readTopic)](Response response) {
        if (topic && !shows(*topic)) // The teacher may have stopped sharing the topic during a long poll.
            return respond(notShared());
        if (response.status >= 500) // The error may name the cluster's addresses or user. Activity still shows it.
            response.body = errorResponse(response.status, "The real cluster did not complete this request. If it was "
                                                           "a write, it may have been stored. Ask the teacher.")
                                .body;
        respond(std::move(response));
    };
}

} // namespace minikafka::http
