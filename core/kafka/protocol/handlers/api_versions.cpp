// ApiVersions: a client's first request on each connection. The client then uses the newest versions both sides know.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const ApiVersions::Request& request)
{
    // A client that remembers an old address may have reached another broker than it meant to.
    if (request.clusterId.has_value() != (request.nodeId >= 0))
        return exchange->respond(ApiVersions::Response{exchange->report({Code::InvalidRequest})});
    if (request.clusterId && (request.clusterId != clusterId || request.nodeId != exchange->peer->broker))
        return exchange->respond(ApiVersions::Response{exchange->report({Code::RebootstrapRequired})});

    ApiVersions::Response response;
    for (const Api& api : servedApis()) {
        // Like Kafka 4, list Produce from version 0, though we refuse 0 to 2. Otherwise librdkafka does not compress.
        response.ranges.push_back({api.key, api.key == Produce::api.key ? std::int16_t(0) : api.lowest, api.highest});
    }

    // Kafka switches its newer parts on with *features*. We have these four, and they are always on.
    response.supportedFeatures.emplace();
    response.finalizedFeatures.emplace();
    response.finalizedFeaturesEpoch = 0;
    using Feature = std::pair<const char*, std::int16_t>;
    for (const auto& [feature, level] : {Feature("eligible.leader.replicas.version", 1), Feature("group.version", 1),
                                         Feature("share.version", 1), Feature("transaction.version", 2)}) {
        response.supportedFeatures->push_back({feature, level, level});
        response.finalizedFeatures->push_back({feature, level, level});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
