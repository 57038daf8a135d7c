// One request on its way through a route: what it asks, and the means to answer it.
#pragma once

#include "core/adapters/http/fields.h"
#include "core/adapters/http/guest_screen.h"
#include "core/adapters/http/guests.h"

namespace minikafka::http {

/// The basic routes make a topic on first use.
inline constexpr Caller httpCaller{Origin::Http, true};

class Exchange : public Target {
public:
    Exchange(const Target& target, const Request& incoming, std::string_view queryText, Respond responder)
        : Target(target)
        , request(incoming)
        , respond(std::move(responder))
        , query(Fields::ofQuery(queryText, problems))
    {
    }
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;

    const Request& request;
    std::string_view root = "topics"; ///< The path's first word.
    std::string topic;            ///< The path's second word. Under /brokers, /guests and /transactions it is an id.
    std::string group;            ///< From the path.
    std::string member;           ///< From the path.
    std::string_view action;      ///< The path's word after the topic, if any.
    std::string_view groupAction; ///< The word after the group, if any.
    GuestScreen screen = request.guest && sharesTopicsOneByOne ? GuestScreen(request) : GuestScreen();
    Respond respond;
    Problems problems;
    Fields query;

    /// The fields of the JSON body, whatever content type it came with. If it is not an object, notes a problem that
    /// shows `example`, a body (or a ?query) that works.
    /// `wrapping` is how many levels of JSON enclose a record's value.
    std::optional<Fields> body(std::string_view example, std::size_t wrapping = 1);
    [[nodiscard]] bool hasBody() const { return !trimmed(request.body).empty(); }

    /// The partition that the query or the body names. If neither does, it is anyPartition.
    TopicPartition where(Fields* bodyFields = nullptr);
    /// Names the client in the window: a guest by its name, and any other by its program, such as "curl".
    [[nodiscard]] std::string clientId() const;
    /// The most records to read, and how long to wait for the first.
    std::int64_t limit() { return query.integer("limit", {1, 100}).value_or(10); }
    Milliseconds maxWait() { return Milliseconds(query.integer("wait_ms", {0, limits::maxWait.count()}).value_or(0)); }

    /// If there is a refusal, answers with it and returns true.
    bool refuse(Refusal refusal) const;
    bool refuseIfProblems() const { return !problems.isEmpty() && refuse(problems.response()); }
    /// The same if the cluster lacks the interface that the route needs.
    bool refuseUnless(const void* offered) const { return !offered && refuse(errorResponse(notOwnBroker().value())); }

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

    Reply<void> replyWithText(std::string text)
    {
        return replyWith<void>([text = std::move(text)] { return text; });
    }

    /// `{"topic":"orders"`, the start of most replies.
    [[nodiscard]] std::string replyStart() const { return R"({"topic":)" + json::quote(topic); }
    /// The same with the partition, if the topic has several.
    [[nodiscard]] std::string replyStart(const TopicPartition& where) const;

private:
    [[nodiscard]] std::string workingCommand(std::string_view example) const;

    std::string m_bodyText;
};

/// The isolation level that `fields` ask for. It is read_committed if they name none.
[[nodiscard]] Isolation isolationIn(Fields& fields, Isolation otherwise = Isolation::ReadCommitted);

/// A JSON array of what `print` makes of each item. An item for which it returns "" is left out.
[[nodiscard]] std::string listJson(const auto& items, auto print)
{
    std::string out = "[";
    for (const auto& item : items) {
        if (const std::string element = print(item); !element.empty())
            append(out, out.size() > 1 ? "," : "", element);
    }
    return std::move(out) + "]";
}

[[nodiscard]] const char* truth(bool value);
[[nodiscard]] std::string numberOrNull(std::optional<std::int64_t> number);
/// `{"topic":"orders","partition":0`, to which more may be added.
[[nodiscard]] std::string whereJson(const TopicPartition& where);
[[nodiscard]] std::string partitionsJson(const group::Partitions& partitions);
[[nodiscard]] std::string idsJson(const std::vector<int>& brokers);
/// `,"adding":[4],"removing":[1]`, while the partition is being reassigned.
[[nodiscard]] std::string moveJson(const PartitionInfo& partition);
/// A figure of the partition's log, or null if it is offline and that is not known.
[[nodiscard]] std::string figureJson(const PartitionInfo& partition, std::int64_t figure);
/// `,"offline":true` and `,"commit_lost":true`, where they apply.
[[nodiscard]] std::string troubleJson(const PartitionInfo& partition, bool isCommitLost = false);
/// Ends an object with the offsets and the records of a fetch.
void appendFetched(std::string& out, const FetchResponse& fetched);

} // namespace minikafka::http
