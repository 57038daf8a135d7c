// One request, from its header to its response. A handler that responds later keeps the ExchangePtr until then.
#pragma once

#include "core/base/text/text.h"
#include "core/kafka/protocol/observation.h"
#include "core/kafka/protocol/service.h"

namespace minikafka::wire {

inline constexpr Caller kafkaCaller{Origin::Kafka};

class Exchange {
public:
    Exchange(Service& owner, std::shared_ptr<Peer> from, const Api& api, const RequestHeader& header, Deliver deliver);

    Service& service;
    Broker& broker;
    const std::shared_ptr<Peer> peer;
    const std::string client; ///< The client id, shortened and made valid UTF-8 for display.
    const int version;
    const std::unique_ptr<Observation> observation; ///< Null if the service has no observer.

    /// Keeps an outcome for the observer, whether it is an error or not. Returns the code for the response.
    Code report(const Fault& fault, std::string_view name = {}, const auto&... detail)
    {
        if (observation)
            observation->outcomes.push_back({fault, std::string(name), {}, {detail...}});
        return fault.code;
    }
    Code report(const Fault& fault, const TopicPartition& where, const auto&... detail)
    {
        if (observation)
            observation->outcomes.push_back({fault, where.topic, where.partition, {detail...}});
        return fault.code;
    }
    /// Like report(), and also emits an event. For a feature that we lack: `what` is followed by the client's id.
    Code refuse(std::string_view what, const Fault& fault)
    {
        service.events({Origin::Kafka, {}, {}, event::Refused{concat(what, " ", client), fault.why}});
        return report(fault);
    }
    /// Notifies the observer if there has been no response yet.
    void reportIfWaiting();

    template <class Response>
    void respond(Response response)
    {
        std::string frame(sizeof(std::int32_t), '\0');
        putInt(frame, m_correlationId);
        const bool isFlexible = version >= m_api.firstFlexible;
        if (isFlexible && m_api.key != ApiVersions::api.key) // A client reads that header before it knows our versions.
            frame += '\0';                                   // The header has no tagged fields.
        Writer(frame, version, isFlexible).field(response);
        setIntAt(frame, 0, static_cast<std::int32_t>(frame.size() - sizeof(std::int32_t)));
        if (observation)
            observation->response = &std::as_const(response);
        finish({std::move(frame)});
    }
    void respondWithNothing() { finish({}); }
    void hangUp(const std::string& why);

    /// Answers from what was last seen, and does not look at the disk.
    [[nodiscard]] std::optional<PartitionInfo> knownPartition(const TopicPartition& where) const;

    /// The running broker with the lowest number. It acts as controller, group coordinator and leader of plain topics.
    [[nodiscard]] Endpoint controllerBroker() const;
    [[nodiscard]] std::vector<Endpoint> endpoints() const
    {
        return peer->isOpen ? peer->endpoints() : std::vector<Endpoint>();
    }
    /// Checks that the broker that got the request leads `partition`. `epoch` is the client's leader epoch, if any.
    [[nodiscard]] Fault checkLeads(const std::optional<PartitionInfo>& partition, int epoch = -1) const;

private:
    void finish(Delivery delivery);

    Api m_api;
    std::int32_t m_correlationId;
    Deliver m_deliver;
};

using ExchangePtr = std::shared_ptr<Exchange>;

/// Returns a response that several callbacks can fill in. It is sent when the last copy of the pointer is destroyed.
template <class Response>
[[nodiscard]] std::shared_ptr<Response> sentWhenComplete(const ExchangePtr& exchange,
                                                         std::function<void(Exchange&, Response)> send
                                                         = &Exchange::respond<Response>)
{
    return {new Response, [=](Response* it) { send(*exchange, std::move(*std::unique_ptr<Response>(it))); }};
}

/// Adds an entry to `answers` for each partition in `questions`, and calls `fill(where, question, entry)`. The entries
/// never move, so a later reply can still fill them in.
template <class Entry>
void answerEachPartition(auto& questions, ByTopic<Entry>& answers, const auto& fill)
{
    answers.reserve(questions.size());
    for (auto& [topic, partitions] : questions) {
        auto& entries = answers.emplace_back(OfTopic<Entry>{topic}).partitions;
        entries.reserve(partitions.size());
        for (auto& question : partitions)
            fill(TopicPartition{topic, question.index}, question, entries.emplace_back(Entry{question.index}));
    }
}

[[nodiscard]] inline Result<TopicInfo> findTopic(Broker& broker, const std::string& name)
{
    return answerOf<TopicInfo>([&](auto reply) { broker.describeTopic(name, reply); });
}

} // namespace minikafka::wire
