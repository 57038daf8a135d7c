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
    std::int16_t firstFlexible = INT16_MAX;
};

struct RequestHeader {
    std::int16_t key = 0;
    std::int16_t version = 0;
    std::int32_t correlationId = 0;
    NullableText clientId = {};

    void describe(auto& wire) { wire(key, version, correlationId, clientId); }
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

/// A topic's name, and one entry for each of its partitions. Many messages contain a list of these.
template <class Partition>
struct OfTopic {
    Text name = {};
    std::vector<Partition> partitions = {};

    void describe(auto& wire) { wire(name, partitions); }
};

template <class Partition>
using ByTopic = std::vector<OfTopic<Partition>>;

/// A response that has only an entry for each topic, and `throttleMs` from version `firstThrottled` on.
template <class Topic, int firstThrottled = 0>
struct TopicsResponse {
    std::int32_t throttleMs = 0;
    std::vector<Topic> topics = {};
    void describe(auto& wire) { wire(wire.since(firstThrottled, throttleMs), topics); }
};

/// What became of a topic or a group that was to be deleted.
struct NamedOutcome {
    Text name = {};
    Code error = Code::None;
    void describe(auto& wire) { wire(name, error); }
};

/// The value of a permissions field if the client did not ask for permissions.
inline constexpr std::int32_t notAsked = INT32_MIN;

} // namespace minikafka::wire
