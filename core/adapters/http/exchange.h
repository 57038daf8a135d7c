// One request on its way through a route: what it asks, and the means to answer it.
#pragma once

#include "core/adapters/http/fields.h"
#include "core/adapters/http/guest_screen.h"
#include "core/adapters/http/target.h"

namespace minikafka::http {

/// The basic routes make a topic on first use.
inline constexpr Caller httpCaller{Origin::Http, true};

class Exchange {
public:
    Exchange(const Target& target, const Request& incoming, std::string_view queryText, Respond responder);
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;

    Cluster& cluster;
    HostedMembers* members;
    bool sharesTopicsOneByOne;
    const Request& request;
    std::string_view root = "topics"; ///< The path's first word.
    std::string topic;                ///< The path's second word. Under /brokers and /guests it is an id.
    std::string group;                ///< From the path.
    std::string member;               ///< From the path.
    std::string_view action;          ///< The path's word after the topic, if any.
    GuestScreen screen;
    Respond respond;
    Problems problems;
    Fields query;

    /// The fields of the JSON body, whatever content type it came with. If it is not an object, notes a problem that
    /// shows `example`, a body (or a ?query) that works.
    /// `wrapping` is how many levels of JSON enclose a record's value.
    std::optional<Fields> body(std::string_view example, std::size_t wrapping = 1);
    [[nodiscard]] bool hasBody() const;

    /// The partition that the query or the body names. If neither does, it is anyPartition.
    TopicPartition where(Fields* bodyFields = nullptr);

    /// If there are problems, answers with them and returns true.
    bool refuseIfProblems() const;
    /// Answers with an error, and returns true, if the cluster lacks the interface that the route needs.
    bool refuseUnless(const void* offered)
    {
        if (!offered)
            replyWith<void>([] { return std::string(); })(notOwnBroker());
        return !offered;
    }

    /// A Reply that answers with the cluster's error, or else with the JSON that `print` makes of its result.
    template <class T, class Print>
    Reply<T> replyWith(Print print)
    {
        return [answer = std::move(respond), print = std::move(print)](const Result<T>& result) {
            if (!result)
                answer(errorResponse(result.error()));
            else if constexpr (std::is_void_v<T>)
                answer({200, print()});
            else
                answer({200, print(*result)});
        };
    }

    /// `{"topic":"orders"`, the start of most replies.
    [[nodiscard]] std::string replyStart() const;
    /// The same with the partition, if the topic has several.
    [[nodiscard]] std::string replyStart(const TopicPartition& where) const;

private:
    [[nodiscard]] std::string workingCommand(std::string_view example) const;

    std::string m_bodyText;
};

/// `[{"topic":"orders","partition":0}]`.
[[nodiscard]] std::string partitionsJson(const group::Partitions& partitions);
/// A figure of the partition's log, or null if it is offline and that is not known.
[[nodiscard]] std::string figureJson(const PartitionInfo& partition, std::int64_t figure);
/// `,"offline":true` and `,"commit_lost":true`, where they apply.
[[nodiscard]] std::string troubleJson(const PartitionInfo& partition, bool isCommitLost = false);

} // namespace minikafka::http
