// The first requests on a connection: which versions does the broker know, and who is the client? In each message,
// `api` gives the API key, the versions that we serve, and the first flexible version.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct ApiVersions {
    static constexpr Api api{18, "ApiVersions", 0, 5, 3};

    struct Request {
        Text software = {};
        Text softwareVersion = {};
        NullableText clusterId = {}; ///< With `nodeId`: the broker that the client believes it has reached.
        std::int32_t nodeId = -1;

        WIRE_FIELDS(since(3, software), since(3, softwareVersion), since(5, clusterId), since(5, nodeId))
    };

    struct Range {
        std::int16_t key = 0;
        std::int16_t lowest = 0;
        std::int16_t highest = 0;

        WIRE_FIELDS(key, lowest, highest)
    };

    struct SupportedFeature {
        Text name = {};
        std::int16_t lowest = 0;
        std::int16_t highest = 0;

        WIRE_FIELDS(name, lowest, highest)
    };

    struct FinalizedFeature {
        Text name = {};
        std::int16_t highest = 0;
        std::int16_t lowest = 0;

        WIRE_FIELDS(name, highest, lowest)
    };

    struct Response {
        Code error = Code::None;
        std::vector<Range> ranges = {};
        std::int32_t throttleMs = 0;
        std::optional<std::vector<SupportedFeature>> supportedFeatures = {};
        std::optional<std::int64_t> finalizedFeaturesEpoch = {};
        std::optional<std::vector<FinalizedFeature>> finalizedFeatures = {};

        WIRE_FIELDS(error, ranges, since(1, throttleMs), tagged(0, 3, supportedFeatures),
                    tagged(1, 3, finalizedFeaturesEpoch), tagged(2, 3, finalizedFeatures))
    };
};

struct SaslHandshake {
    static constexpr Api api{17, "SaslHandshake", 0, 1};

    struct Request {
        Text mechanism = {};

        WIRE_FIELDS(mechanism)
    };

    struct Response {
        Code error = Code::None;
        std::vector<Text> mechanisms = {};

        WIRE_FIELDS(error, mechanisms)
    };
};

struct SaslAuthenticate {
    static constexpr Api api{36, "SaslAuthenticate", 0, 2, 2};

    struct Request {
        Bytes token = {};

        WIRE_FIELDS(token)
    };

    struct Response {
        Code error = Code::None;
        NullableText message = {};
        Bytes token = {};
        std::int64_t sessionLifetimeMs = 0; ///< 0: the client need not log in again.

        WIRE_FIELDS(error, message, token, since(1, sessionLifetimeMs))
    };
};

} // namespace minikafka::wire
