#include "core/kafka/protocol/service.h"

#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

struct Route {
    Api api;
    void (*decodeAndHandle)(const ExchangePtr&, Reader&);
};

template <class Request>
void decodeAndHandle(const ExchangePtr& exchange, Reader& reader)
{
    Request request;
    reader.field(request);
    if (reader.hasTooMany())
        return exchange->hangUp(
            concat("Its lists are over the limit of ", counted(Reader::maxElements, "entry", "entries"), "."));
    if (reader.hasFailed())
        return exchange->hangUp("Its fields do not fit its size and version.");
    if constexpr (requires { exchange->findNames(request.topics); })
        exchange->findNames(request.topics);
    else if constexpr (std::same_as<Request, ConsumerGroupHeartbeat::Request>)
        request.owned ? exchange->findNames(*request.owned) : void();

    if (Observation* seen = exchange->observation.get()) {
        seen->requestFields = FieldPrinter::print(request, exchange->version);
        if constexpr (std::same_as<Request, Produce::Request>)
            seen->request = Request{request.transactionalId, request.acks, request.timeoutMs}; // Without the records.
        else if constexpr (std::same_as<Request, SaslAuthenticate::Request>)
            seen->request = Request{}; // Without the password.
        else
            seen->request = request;
    }
    handle(exchange, std::move(request));
}

template <class... Messages>
constexpr auto routesTo(MessageList<Messages...> /*list*/)
{
    return std::array{Route{Messages::api, &decodeAndHandle<typename Messages::Request>}...};
}

constexpr auto routes = routesTo(ServedMessages());

} // namespace

std::vector<Api> servedApis()
{
    std::vector<Api> apis(routes.size());
    std::ranges::transform(routes, apis.begin(), &Route::api);
    return apis;
}

void Service::serve(const std::shared_ptr<Peer>& peer, std::string_view request, Deliver deliver)
{
    ++requestCount;
    if (peer->sasl == Peer::Sasl::AgreedBare) {
        Exchange exchange(*this, peer, SaslAuthenticate::api, {}, std::move(deliver));
        return handleBareToken(exchange, request);
    }
    RequestHeader header;
    Reader start(request, 0);
    start.field(header);
    const auto* route = std::ranges::find(routes, header.key, [](const Route& it) { return it.api.key; });
    const Api api = route != routes.end() && !start.hasFailed() ? route->api : Api{header.key, "An unknown request"};
    const bool isTooNew = header.key == ApiVersions::api.key && header.version > api.highest;
    const int askedVersion = isTooNew ? std::exchange(header.version, 0) : header.version;
    const auto exchange = std::make_shared<Exchange>(*this, peer, api, header, std::move(deliver));

    if (start.hasFailed())
        return exchange->hangUp("It is too short for a Kafka request's header.");
    if (peer->isStranger() && header.key != ApiVersions::api.key && header.key != SaslHandshake::api.key
        && header.key != SaslAuthenticate::api.key)
        return exchange->hangUp("From the network, a client must log in first. Set security.protocol=SASL_PLAINTEXT "
                                "and sasl.mechanism=PLAIN, with a name and the join code.");
    if (route == routes.end())
        return exchange->hangUp(
            concat("Mini Kafka does not have Kafka's request number ", header.key, ", and did not offer it."));
    if (isTooNew) { // ApiVersions always gets a response. It is in version 0, which every client can read.
        if (exchange->observation)
            exchange->observation->request = TooNewApiVersions{askedVersion};
        return exchange->respond(ApiVersions::Response{Code::UnsupportedVersion, {{api.key, api.lowest, api.highest}}});
    }
    if (header.version < api.lowest || header.version > api.highest)
        return exchange->hangUp(concat("Mini Kafka has versions ", api.lowest, " to ", api.highest, " of it."));

    Reader body(start.rest(), header.version, header.version >= api.firstFlexible);
    body.fields({}); // The header's tagged fields.
    route->decodeAndHandle(exchange, body);
    exchange->reportIfWaiting();
}

} // namespace minikafka::wire
