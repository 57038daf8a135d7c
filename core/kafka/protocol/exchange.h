// One request, from its header to its response. A handler that responds later keeps the ExchangePtr until then.
#pragma once

#include "core/base/text/text.h"
#include "core/kafka/protocol/field_printer.h"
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
    const std::string client; ///< For display: the user's name, or else the client id, shortened and made valid UTF-8.
    const int version;
    const std::unique_ptr<Observation> observation; ///< Null if nobody observes this request.

    [[nodiscard]] User& user() const { return *peer->user; }
    /// Fails with this code unless the user may manage the cluster.
    [[nodiscard]] Fault checkManages(Code code) const { return denial(user().mayManage(), code); }

    /// Keeps an outcome for the observer, whether it is an error or not. Returns the code for the response.
    Code report(const Fault& fault, std::string_view name = {}, const auto&... detail)
    {
        if (observation)
            observation->outcomes.push_back({fault, std::string(name), {}, {detail...}});
        return fault.code;
    }
    Code report(Fault fault, const TopicPartition& where, const auto&... detail)
    {
        if (fault.code == Code::UnknownTopicOrPartition && where.topic == unknownTopicId)
            fault.code = Code::UnknownTopicId;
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
        if (observation) {
            observation->response = &std::as_const(response);
            observation->responseFields = FieldPrinter::print(response, version);
        }
        finish({std::move(frame)});
    }
    void respondWithNothing() { finish({}); }
    /// A frame of size 0, with no header.
    void respondWithEmptyFrame() { finish({std::string(sizeof(std::int32_t), '\0')}); }
    void hangUp(const std::string& why);

    /// If this version names topics by id, gives each of them its name, so that a handler needs only the names.
    template <class Partition, int firstById>
    void findNames(ByTopic<Partition, firstById>& topics) const
    {
        for (auto& topic : topics)
            topic.name = version >= firstById ? nameOfTopic(topic.topicId) : topic.name;
    }
    /// `unknownTopicId` if no topic has this id.
    [[nodiscard]] std::string nameOfTopic(const TopicId& id) const;
    /// No topic can have this name, because it has a slash.
    static constexpr std::string_view unknownTopicId = "n/a";
    [[nodiscard]] TopicId idOfTopic(const std::string& name) const { return broker.logs().lookUp(name).id; }

    /// Answers from what was last seen, and does not look at the disk.
    [[nodiscard]] std::optional<PartitionInfo> knownPartition(const TopicPartition& where) const;

    /// The partitions that a request names. Null stands for every partition of every topic.
    [[nodiscard]] group::Partitions partitionsOrAll(const std::optional<ByTopic<std::int32_t>>& topics) const;
    /// The running broker with the lowest number. It acts as controller, as both coordinators and as leader of plain
    /// topics.
    [[nodiscard]] Endpoint controllerBroker() const;
    [[nodiscard]] std::vector<Endpoint> endpoints() const
    {
        return peer->isOpen ? peer->endpoints() : std::vector<Endpoint>();
    }
    /// Checks that the broker that got the request leads `partition`. `epoch` is the client's leader epoch, if any.
    [[nodiscard]] Fault checkLeads(const std::optional<PartitionInfo>& partition, int epoch = -1) const;
    /// After an error from checkLeads(): who leads the partition, if that is known. Adds that broker to `addresses`.
    [[nodiscard]] std::optional<CurrentLeader> hintAtLeader(const TopicPartition& where, Code error,
                                                            std::optional<std::vector<Node<>>>& addresses) const;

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
template <class Entry, int firstById>
void answerEachPartition(auto& questions, ByTopic<Entry, firstById>& answers, const auto& fill)
{
    answers.reserve(questions.size());
    for (auto& [topic, partitions, id] : questions) {
        auto& entries = answers.emplace_back(OfTopic<Entry, firstById>{topic, {}, id}).partitions;
        entries.reserve(partitions.size());
        for (auto& question : partitions)
            fill(TopicPartition{topic, question.index}, question, entries.emplace_back(Entry{question.index}));
    }
}

/// Returns the partitions of that topic in `topics`. It adds the topic unless it is the last one there already.
template <class Entry, int firstById>
std::vector<Entry>& entriesFor(const std::string& name, ByTopic<Entry, firstById>& topics, const TopicId& id = {})
{
    if (topics.empty() || topics.back().name != name || topics.back().topicId != id)
        topics.push_back({name, {}, id});
    return topics.back().partitions;
}

template <int firstById>
[[nodiscard]] group::Partitions partitionsIn(const ByTopic<std::int32_t, firstById>& topics)
{
    group::Partitions partitions;
    for (const auto& topic : topics) {
        for (const int index : topic.partitions)
            partitions.insert({topic.name, index});
    }
    return partitions;
}

/// Kafka's bits for what a user may do with a topic, a group or the cluster.
struct AuthorizedOperations {
    std::int32_t onTopic;
    std::int32_t onGroup;
    std::int32_t onCluster;

    [[nodiscard]] static AuthorizedOperations of(const User& user);
};

[[nodiscard]] inline Result<TopicInfo> findTopic(Broker& broker, const std::string& name)
{
    return answerOf<TopicInfo>([&](auto reply) { broker.describeTopic(name, reply); });
}

} // namespace minikafka::wire
