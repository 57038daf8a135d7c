// The routes with which a student joins the class, and with which the teacher lists and controls the guests.
#include "core/adapters/http/guest_rules.h"
#include "core/adapters/http/route.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::http {
namespace {

const char* truth(bool value)
{
    return value ? "true" : "false";
}

std::string guestJson(const GuestInfo& it)
{
    return concat(R"({"id":)", it.id, R"(,"name":)", it.name.empty() ? "null" : json::quote(it.name), R"(,"address":)",
                  json::quote(it.address), R"(,"muted":)", truth(it.isMuted), R"(,"requests":)", it.requests,
                  R"(,"slowed":)", it.slowed, R"(,"bytes":)", it.bytes, R"(,"idle_ms":)", it.idleMs, "}");
}

bool refuseIfUnshared(const Exchange& exchange)
{
    if (!exchange.request.guests)
        exchange.respond(errorResponse(409, "This broker is not shared. Press Share, or start it with --host."));
    return !exchange.request.guests;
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
    exchange.respond({200, concat(R"({"guest":)", truth(guest != nullptr), R"(,"name":)",
                                  hasName ? json::quote(guest->info.name) : "null", R"(,"muted":)",
                                  truth(guest && guest->info.isMuted), R"(,"frozen":)",
                                  truth(guest && exchange.request.guests->isFrozen()), R"(,"real_cluster":)",
                                  truth(exchange.sharesTopicsOneByOne), "}")});
}

void listGuests(Exchange& exchange)
{
    if (refuseIfUnshared(exchange))
        return;
    const Guests& guests = *exchange.request.guests;
    std::string out
        = concat(R"({"code":")", guests.code(), R"(","frozen":)", truth(guests.isFrozen()), R"(,"used_bytes":)",
                 guests.usedBytes(), R"(,"quota_bytes":)", guests.limits().totalBytes, R"(,"guests":[)");
    for (const GuestInfo& guest : guests.list())
        append(out, out.ends_with('[') ? "" : ",", guestJson(guest));
    if (exchange.sharesTopicsOneByOne) {
        out += R"(],"topics":[)";
        const auto topics = guests.sharedTopics();
        for (const std::string& topic : *topics)
            append(out, out.ends_with('[') ? "" : ",", json::quote(topic));
    }
    exchange.respond({200, out + "]}"});
}

void muteGuest(Exchange& exchange)
{
    if (!refuseIfUnshared(exchange))
        exchange.replyWith<GuestInfo>(guestJson)(
            exchange.request.guests->setMuted(exchange.topic, exchange.action == "mute"));
}

void freezeGuests(Exchange& exchange)
{
    if (refuseIfUnshared(exchange))
        return;
    exchange.request.guests->setFrozen(equalsIgnoringCase(exchange.topic, "freeze"));
    listGuests(exchange);
}

void shareTopic(Exchange& exchange)
{
    if (refuseIfUnshared(exchange))
        return;
    const auto done
        = exchange.request.guests->setShared({exchange.cluster, exchange.members, exchange.sharesTopicsOneByOne},
                                             exchange.topic, exchange.action == "share");
    if (!done)
        return exchange.respond(errorResponse(done.error()));
    listGuests(exchange);
}

} // namespace

std::vector<Route> guestRoutes()
{
    return {
        {"POST", {"topics", "{topic}", "share"}, shareTopic},
        {"POST", {"topics", "{topic}", "unshare"}, shareTopic},
        {"POST", {"join"}, joinClass, Act::Look},
        {"GET", {"me"}, describeSelf, Act::Look},
        {"GET", {"guests"}, listGuests},
        {"POST", {"guests", "freeze"}, freezeGuests},
        {"POST", {"guests", "unfreeze"}, freezeGuests},
        {"POST", {"guests", "{guest}", "mute"}, muteGuest},
        {"POST", {"guests", "{guest}", "unmute"}, muteGuest},
    };
}

} // namespace minikafka::http
