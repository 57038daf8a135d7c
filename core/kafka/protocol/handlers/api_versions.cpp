// ApiVersions: a client's first question on each connection. It then uses the newest version that both sides know.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void offerOlderVersion(const ExchangePtr& exchange, int asked)
{
    constexpr Api api = ApiVersions::api;
    exchange->asks("Which requests do you know? Asked in version ", asked, ".");
    exchange->answers("Ask again in version ", api.highest, " or older.");
    exchange->respond(ApiVersions::Response{Code::UnsupportedVersion, {{api.key, api.lowest, api.highest}}});
}

void handle(const ExchangePtr& exchange, const ApiVersions::Request& request)
{
    ApiVersions::Response response;
    for (const Api& api : servedApis()) {
        // Like Kafka 4, we offer Produce from version 0 and refuse those. Otherwise librdkafka stops compressing.
        response.ranges.push_back({api.key, api.key == Produce::api.key ? std::int16_t(0) : api.lowest, api.highest});
    }
    exchange->asks("Which requests do you know?",
                   request.software.empty() ? ""
                                            : concat(" I am ", request.software, " ", request.softwareVersion, "."));
    exchange->answers("These ", response.ranges.size(), ", in these versions.");
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
