#include "core/kafka/protocol/exchange.h"

#include "core/base/text/encoding.h"
#include "core/kafka/protocol/record_messages.h"

namespace minikafka::wire {
namespace {

std::string shownName(const NullableText& clientId)
{
    constexpr std::size_t longest = 80;
    return !clientId || clientId->empty() ? "(no client id)"
                                          : shortened(asUtf8(clientId->substr(0, 2 * longest)), longest);
}

} // namespace

Exchange::Exchange(Service& owner, std::shared_ptr<Peer> from, const Api& api, const RequestHeader& header,
                   Deliver deliver)
    : service(owner)
    , broker(owner.broker)
    , peer(std::move(from))
    , client(shownName(header.clientId))
    , version(header.version)
    , m_correlationId(header.correlationId)
    , m_isFlexible(header.version >= api.firstFlexible)
    , m_hasHeaderTags(m_isFlexible && api.key != ApiVersions::api.key)
    , m_deliver(std::move(deliver))
{
    m_line.request = concat(api.name, " v", version);
}

Code Exchange::reportFault(const Fault& fault, std::string_view subject)
{
    if (!fault)
        return Code::None;
    if (!std::exchange(m_line.isFault, true))
        m_answerCount = std::min(m_answerCount, mostPhrases - 1); // Make room, so that the first error is always shown.
    answers(subject, subject.empty() ? "" : ": ", nameOf(fault.code), fault.why.empty() ? "" : ". ", fault.why);
    return fault.code;
}

void Exchange::noteIfHeld()
{
    if (m_deliver && m_mayBeHeld)
        note();
}

void Exchange::note()
{
    if (!service.isWatched)
        return;
    constexpr std::size_t longest = 400;
    const auto tidy = [](const std::string& text, int count) {
        return shortened(asUtf8(text.substr(0, 2 * longest)), longest)
               + (count > mostPhrases ? concat("; and ", count - mostPhrases, " more") : "");
    };
    TrafficLine line = m_line;
    line.time = service.clock.now();
    line.client = client;
    line.asked = tidy(line.asked, m_askedCount);
    line.answer = line.answer.empty() && !m_deliver ? "nothing" : tidy(line.answer, m_answerCount);
    line.isRoutine = line.isRoutine && !line.isFault;
    m_line.id = service.traffic.note(std::move(line));
    service.events({Origin::Kafka, {}, {}, event::Spoke{}});
}

void Exchange::finish(Delivery delivery)
{
    const Deliver deliver = std::exchange(m_deliver, {});
    if (!deliver)
        return;
    note();
    deliver(std::move(delivery));
}

void Exchange::hangUp(const std::string& why)
{
    m_line.isFault = true;
    answers("The connection was closed. ", why);
    service.events({Origin::Kafka, {}, {}, event::Refused{concat(m_line.request, " from ", client), why}});
    finish({.closes = true});
}

std::vector<Endpoint> Exchange::endpoints() const
{
    return peer->isOpen ? peer->endpoints() : std::vector<Endpoint>();
}

Endpoint Exchange::controllerBroker() const
{
    const auto all = endpoints();
    return all.empty() ? Endpoint{-1, {}, -1} : all.front();
}

std::optional<PartitionInfo> Exchange::knownPartition(const TopicPartition& where) const
{
    const auto partition = broker.logs().knownPartition(where);
    return partition ? std::optional(partition->info()) : std::nullopt;
}

Fault Exchange::checkLeads(const std::optional<PartitionInfo>& partition, int epoch) const
{
    if (!partition)
        return {Code::UnknownTopicOrPartition};
    if (epoch >= 0 && epoch != partition->leaderEpoch)
        return {epoch < partition->leaderEpoch ? Code::FencedLeaderEpoch : Code::UnknownLeaderEpoch,
                concat("The epoch is ", partition->leaderEpoch, ".")};
    if (partition->replicas.empty() || partition->leader == peer->broker)
        return {};
    return {Code::NotLeaderOrFollower,
            partition->leader ? concat("Broker ", *partition->leader, " leads it.") : "It has no leader."};
}

Result<TopicInfo> findTopic(Broker& broker, const std::string& name)
{
    return answerOf<TopicInfo>([&](Reply<TopicInfo> reply) { broker.describeTopic(name, std::move(reply)); });
}

} // namespace minikafka::wire
