// The routes with which a student joins the class, and with which the teacher lists and controls the guests.
#include "core/adapters/http/route.h"

namespace minikafka::http {
namespace {

std::string guestJson(const GuestInfo& it)
{
    return concat(R"({"id":)", it.id, R"(,"name":)", it.name.empty() ? "null" : json::quote(it.name), R"(,"address":)",
                  json::quote(it.address), R"(,"muted":)", truth(it.isMuted), R"(,"requests":)", it.requests,
                  R"(,"slowed":)", it.slowed, R"(,"bytes":)", it.bytes, R"(,"idle_ms":)", it.idleMs, "}");
}

/// Wraps a route that works only while the broker is shared.
template <void Serve(Exchange&, Guests&)>
void whileShared(Exchange& exchange)
{
    if (!exchange.request.guests)
        return exchange.respond(errorResponse(409, "This broker is not shared. Press Share, or start it with --host."));
    Serve(exchange, *exchange.request.guests);
}

void joinClass(Exchange& exchange)
{
    std::optional<std::string> name = exchange.query.typed("name");
    if (auto body = name ? std::nullopt : exchange.body("?name=Ada")) {
        body->require("name");
        name = body->string("name");
    }
    if (exchange.refuseIfProblems())
        return;
    Guest* asking = exchange.request.guest;
    if (!asking) // The request is from the teacher's machine, which needs no token.
        return exchange.respond(
            {200, concat(R"({"name":)", json::quote(asUtf8(name.value_or(""))), R"(,"token":null})")});

    const auto guest = exchange.request.guests->join(name.value_or(""), *asking);
    if (!guest)
        return exchange.respond(guest.error());
    --asking->info.requests; // Do not count the join, or the student would be listed by name and by address.
    exchange.respond(
        {200, concat(R"({"name":)", json::quote((*guest)->info.name), R"(,"token":")", (*guest)->credential, "\"}")});
}

void describeSelf(Exchange& exchange)
{
    const Guest* guest = exchange.request.guest;
    const bool hasName = guest && !guest->info.name.empty();
    std::string out
        = concat(R"({"guest":)", truth(guest != nullptr), R"(,"name":)",
                 hasName ? json::quote(guest->info.name) : "null", R"(,"muted":)", truth(guest && guest->info.isMuted),
                 R"(,"frozen":)", truth(guest && exchange.request.guests->isFrozen()), R"(,"real_cluster":)",
                 truth(exchange.sharesTopicsOneByOne));
    if (exchange.request.kafkaPort)
        append(out, R"(,"kafka_port":)", *exchange.request.kafkaPort);
    if (const std::string* topic = exchange.request.topicOnStage;
        topic && !topic->empty() && exchange.screen.shows(*topic))
        append(out, R"(,"topic_on_stage":)", json::quote(*topic));
    exchange.respond({200, std::move(out) + "}"});
}

void listGuests(Exchange& exchange, Guests& guests)
{
    std::string out = concat(R"({"code":")", guests.code(), R"(","frozen":)", truth(guests.isFrozen()),
                             R"(,"used_bytes":)", guests.usedBytes(), R"(,"quota_bytes":)", guests.limits().totalBytes,
                             R"(,"guests":)", listJson(guests.list(), guestJson));
    if (exchange.sharesTopicsOneByOne)
        append(out, R"(,"topics":)", listJson(*guests.sharedTopics(), json::quote));
    exchange.respond({200, out + "}"});
}

void muteGuest(Exchange& exchange, Guests& guests)
{
    exchange.replyWith<GuestInfo>(guestJson)(guests.setMuted(exchange.topic, exchange.action == "mute"));
}

void freezeGuests(Exchange& exchange, Guests& guests)
{
    guests.setFrozen(equalsIgnoringCase(exchange.topic, "freeze"));
    listGuests(exchange, guests);
}

void shareTopic(Exchange& exchange, Guests& guests)
{
    if (const auto done = guests.setShared(exchange, exchange.topic, exchange.action == "share"); !done)
        return exchange.respond(errorResponse(done.error()));
    listGuests(exchange, guests);
}

} // namespace

std::vector<Route> guestRoutes()
{
    return {
        {"POST", {"topics", "{topic}", "share"}, whileShared<shareTopic>},
        {"POST", {"topics", "{topic}", "unshare"}, whileShared<shareTopic>},
        {"POST", {"join"}, joinClass, Act::Look},
        {"GET", {"me"}, describeSelf, Act::Look},
        {"GET", {"guests"}, whileShared<listGuests>},
        {"POST", {"guests", "freeze"}, whileShared<freezeGuests>},
        {"POST", {"guests", "unfreeze"}, whileShared<freezeGuests>},
        {"POST", {"guests", "{guest}", "mute"}, whileShared<muteGuest>},
        {"POST", {"guests", "{guest}", "unmute"}, whileShared<muteGuest>},
    };
}

} // namespace minikafka::http
