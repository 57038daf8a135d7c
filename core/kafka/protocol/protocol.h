// The basics of Kafka's protocol. A client sends *frames* over TCP: an int32 size, a header, and a request. The header
// gives the type of request (its *API key*) and its version. Each response repeats the *correlation id* from the
// request's header, and responses are sent in the order of their requests.
//
// A client first asks which versions the broker knows (ApiVersions), and then which broker leads each partition
// (Metadata). After that it talks to each leader directly.
#pragma once

#include "core/base/io/result.h"
#include "core/kafka/api/error_codes.h"
#include "core/kafka/protocol/codec.h"

namespace minikafka::wire {

struct Api {
    std::int16_t key = 0;
    std::string_view name;
    std::int16_t lowest = 0;
    std::int16_t highest = 0;
    std::int16_t firstFlexible = never;
};

struct RequestHeader {
    std::int16_t key = 0;
    std::int16_t version = 0;
    std::int32_t correlationId = 0;
    NullableText clientId = {};

    WIRE_FIELDS(key, version, correlationId, clientId)
};

/// An error code for the client, and its reason. Only a few responses have a field for the reason.
struct Fault {
    Code code = Code::None;
    std::string why = {};

    explicit operator bool() const { return code != Code::None; }
    [[nodiscard]] NullableText message() const { return why.empty() ? std::nullopt : NullableText(why); }
};

/// Converts our error to Kafka's. `invalid` is the code for ErrorCode::InvalidArgument and Conflict in this request.
[[nodiscard]] Code codeOf(ErrorCode error, Code invalid);

template <class T>
[[nodiscard]] Fault faultOf(const Result<T>& result, Code invalid = Code::InvalidRequest)
{
    return result ? Fault{} : Fault{codeOf(result.error().code, invalid), result.error().message};
}

/// Turns a user's "no" into Kafka's error for it.
[[nodiscard]] inline Fault denial(const Result<void>& allowed, Code code)
{
    return allowed ? Fault{} : Fault{code, allowed.error().message};
}

/// A topic, and one entry for each of its partitions. Many messages contain a list of these. From version `firstById`
/// on, the topic's id travels in place of its name.
template <class Partition, int firstById = never>
struct OfTopic {
    Text name = {};
    std::vector<Partition> partitions = {};
    TopicId topicId = {};

    WIRE_FIELDS(until(firstById - 1, name), since(firstById, topicId), partitions)
};

template <class Partition, int firstById = never>
using ByTopic = std::vector<OfTopic<Partition, firstById>>;

/// A response that has only an entry for each topic, and `throttleMs` from version `firstThrottled` on.
template <class Topic, int firstThrottled = 0>
struct TopicsResponse {
    std::int32_t throttleMs = 0;
    std::vector<Topic> topics = {};

    WIRE_FIELDS(since(firstThrottled, throttleMs), topics)
};

/// What became of a request's part for one partition. Only the newer requests have the message.
template <int firstWithMessage = never>
struct PartitionResult {
    std::int32_t index = 0;
    Code error = Code::None;
    NullableText message = {};

    WIRE_FIELDS(index, error, since(firstWithMessage, message))
};

/// Where a broker listens.
template <int firstWithRack = 0>
struct Node {
    std::int32_t id = 0;
    Text host = {};
    std::int32_t port = 0;
    NullableText rack = {};

    WIRE_FIELDS(id, host, port, since(firstWithRack, rack))
};

/// The value of `authorizedOperations` if the client did not ask for them.
inline constexpr std::int32_t notAsked = INT32_MIN;

/// Kafka's tools show it. It is the same for every data folder.
inline constexpr std::string_view clusterId = "bWluaWthZmthLWNsdXN0ZQ";

} // namespace minikafka::wire
