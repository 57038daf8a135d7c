// ApiVersions: a client's first request on each connection. The client then uses the newest versions both sides know.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const ApiVersions::Request& /*request*/)
{
    ApiVersions::Response response;
    for (const Api& api : servedApis()) {
        // Like Kafka 4, list Produce from version 0, though we refuse 0 to 2. Otherwise librdkafka does not compress.
        response.ranges.push_back({api.key, api.key == Produce::api.key ? std::int16_t(0) : api.lowest, api.highest});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
