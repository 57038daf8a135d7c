// SaslHandshake and SaslAuthenticate: a client chooses a way to log in, and then logs in. We have one way, PLAIN. Its
// token is "\0name\0password", and is not encrypted.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault logIn(const Exchange& exchange, std::string_view token)
{
    Peer& peer = *exchange.peer;
    peer.sasl = Peer::Sasl::Over;
    const auto parts = splitAt(token, '\0'); // The first may name whom the client acts for.
    if (parts.size() != 3 || (!parts[0].empty() && parts[0] != parts[1]))
        return {Code::SaslAuthenticationFailed, "A login has a name and a password."};
    return denial(assignOrFail(peer.user, peer.logIn(parts[1], parts[2])), Code::SaslAuthenticationFailed);
}

} // namespace

void handle(const ExchangePtr& exchange, const SaslHandshake::Request& request)
{
    Peer& peer = *exchange->peer;
    if (!peer.logIn) {
        const Fault fault{Code::UnsupportedSaslMechanism,
                          "A client on this computer needs no login. Set security.protocol=PLAINTEXT."};
        return exchange->respond(SaslHandshake::Response{exchange->refuse("SASL from", fault)});
    }
    Code error = Code::None;
    if (peer.sasl != Peer::Sasl::NotBegun)
        error = Code::IllegalSaslState;
    else if (request.mechanism != "PLAIN")
        error = exchange->refuse("a login from", {Code::UnsupportedSaslMechanism, "Set sasl.mechanism=PLAIN."});
    else
        peer.sasl = exchange->version == 0 ? Peer::Sasl::AgreedBare : Peer::Sasl::Agreed;
    exchange->respond(SaslHandshake::Response{error, {"PLAIN"}});
}

void handle(const ExchangePtr& exchange, const SaslAuthenticate::Request& request)
{
    const Fault fault = exchange->peer->sasl == Peer::Sasl::Agreed
                            ? logIn(*exchange, request.token.data)
                            : Fault{Code::IllegalSaslState, "A connection has one login, after its SaslHandshake."};
    const Code error = fault ? exchange->refuse("a login from", fault) : exchange->report({}, exchange->user().name());
    exchange->respond(SaslAuthenticate::Response{error, fault.message()});
}

void handleBareToken(Exchange& exchange, std::string_view token)
{
    if (const Fault fault = logIn(exchange, token))
        return exchange.hangUp(fault.why);
    if (exchange.observation)
        exchange.observation->request = SaslAuthenticate::Request{};
    exchange.report({}, exchange.user().name());
    exchange.respondWithEmptyFrame();
}

} // namespace minikafka::wire
