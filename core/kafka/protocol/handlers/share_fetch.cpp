// ShareFetch acquires records for a worker, and waits if there are none. ShareAcknowledge says what became of them.
// Both belong to a session (share_sessions.h), and a ShareFetch can carry acknowledgements too.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {
namespace {

using SessionPtr = std::shared_ptr<ShareSession>;
using PartitionById = std::pair<TopicId, int>;
using AcknowledgeFaults = std::map<PartitionById, Fault>;

tl::expected<SessionPtr, Fault> enterSession(Exchange& exchange, const SessionRequest& request)
{
    const std::string group = request.group.value_or("");
    const std::string memberId = request.memberId.value_or("");
    Fault fault = checkWorksAs(exchange, group, memberId);
    fault = fault ? fault : checkShareGroupName(exchange, group);
    if (fault)
        return tl::unexpected(fault);
    return exchange.service.shareSessions.enter(exchange.peer, group, memberId, request.sessionEpoch);
}

/// Nothing, if the batches are out of order or have an unknown type.
std::optional<std::vector<Acknowledgement>> acknowledgementsIn(const AcknowledgedPartition& partition, bool mayRenew)
{
    const auto highest = static_cast<int>(mayRenew ? AcknowledgeType::Renew : AcknowledgeType::Reject);
    std::vector<Acknowledgement> all;
    for (const auto& [first, last, types] : partition.acknowledgements) {
        if (first < (all.empty() ? 0 : all.back().offsets.end) || last < first || last == INT64_MAX
            || (types.size() != 1 && std::ssize(types) != last - first + 1))
            return std::nullopt;
        for (Offset offset = first; const std::int8_t number : types) {
            if (number < 0 || number > highest)
                return std::nullopt;
            const auto type = static_cast<AcknowledgeType>(number);
            if (all.empty() || all.back().offsets.end != offset || all.back().type != type)
                all.push_back({{offset, offset}, type});
            all.back().offsets.end = types.size() == 1 ? last + 1 : ++offset;
        }
    }
    return all;
}

AcknowledgeFaults acknowledgeAll(Exchange& exchange, const SessionRequest& request, const ShareSession& session)
{
    AcknowledgeFaults faults;
    for (const auto& [topic, partitions, id] : request.topics) {
        for (const AcknowledgedPartition& partition : partitions) {
            if (partition.acknowledgements.empty())
                continue;
            const TopicPartition where{topic, partition.index};
            auto acknowledgements = acknowledgementsIn(partition, request.renews);
            Fault fault = acknowledgements
                              ? exchange.checkLeads(exchange.knownPartition(where))
                              : Fault{Code::InvalidRequest, "The acknowledgements overlap, or have a wrong type."};
            if (!fault) {
                const auto done = exchange.broker.shareProtocol()->acknowledge(
                    Origin::Kafka, {session.group, session.memberId, where, std::move(*acknowledgements)});
                fault = faultOf(done, !done && done.error().code == ErrorCode::Conflict ? Code::InvalidRecordState
                                                                                        : Code::InvalidRequest);
            }
            fault.code = exchange.report(fault, where);
            faults[{id, partition.index}] = std::move(fault);
        }
    }
    return faults;
}

/// One ShareFetch, after its acknowledgements are done.
struct WorkerFetch {
    ExchangePtr exchange;
    SessionPtr session;
    AcquireRequest wanted;
    Milliseconds deadline;
    std::map<PartitionById, ShareFetch::Data> answers = {};

    ShareFetch::Data& answerFor(const PartitionById& partition)
    {
        return answers.try_emplace(partition, ShareFetch::Data{partition.second}).first->second;
    }

    void noteFault(const PartitionById& partition, const TopicPartition& where, const Fault& fault)
    {
        answerFor(partition).error = exchange->report(fault, where);
        answerFor(partition).message = fault.message();
    }

    /// Returns whether it has found records or an error, so that there is no reason to wait.
    bool tryToAcquire()
    {
        wanted.partitions.clear();
        for (const PartitionById& it : session->partitions) {
            const TopicPartition where{exchange->nameOfTopic(it.first), it.second};
            if (const Fault fault = exchange->checkLeads(exchange->knownPartition(where)))
                noteFault(it, where, fault);
            else
                wanted.partitions.push_back(where);
        }
        auto found = exchange->broker.shareProtocol()->acquire(Origin::Kafka, wanted);
        for (const TopicPartition& where : found ? std::vector<TopicPartition>() : wanted.partitions)
            noteFault({exchange->idOfTopic(where.topic), where.partition}, where, faultOf(found));
        if (!found)
            return true;

        for (auto& [where, ranges, batches, error] : *found) {
            const PartitionById partition{exchange->idOfTopic(where.topic), where.partition};
            if (error)
                noteFault(partition, where, {codeOf(error->code, Code::InvalidRequest), error->message});
            answerFor(partition).records.data = std::move(batches);
            for (const auto& [offsets, deliveryCount] : ranges)
                answerFor(partition).acquired.push_back(
                    {offsets.first, offsets.end - 1, static_cast<std::int16_t>(deliveryCount)});
        }
        return !found->empty() || wanted.partitions.empty();
    }

    void respond()
    {
        ShareFetch::Response response{
            .lockDurationMs = static_cast<std::int32_t>(
                exchange->broker.shareProtocol()->configOf(session->group).lockDuration.count())};
        std::optional<std::vector<Node<>>> leaders;
        for (auto& [partition, data] : answers) {
            const TopicPartition where{exchange->nameOfTopic(partition.first), partition.second};
            data.currentLeader
                = exchange->hintAtLeader(where, data.error == Code::None ? data.acknowledgeError : data.error, leaders)
                      .value_or(CurrentLeader{});
            entriesFor(where.topic, response.topics, partition.first).push_back(std::move(data));
        }
        response.leaders = leaders.value_or(std::vector<Node<>>());
        exchange->respond(std::move(response));
    }
};

/// Responds, or else waits for records and then tries again.
void tryShareFetch(const std::shared_ptr<WorkerFetch>& fetch)
{
    Exchange& exchange = *fetch->exchange;
    const bool isDone = !fetch->session->isOpen || fetch->wanted.maxRecords <= 0 || fetch->tryToAcquire();
    if (const Milliseconds left = fetch->deadline - exchange.service.clock.uptime();
        !isDone && left > Milliseconds(0)) {
        WaitRequest wait{fetch->wanted.partitions, left, [peer = exchange.peer] { return !peer->isOpen; },
                         fetch->session->group};
        if (exchange.broker.awaitRecords(std::move(wait), [fetch] { tryShareFetch(fetch); }))
            return;
    }
    fetch->respond();
}

Fault checkShareFetch(const ShareFetch::Request& request)
{
    const bool acknowledges = std::ranges::any_of(request.topics, [](const auto& topic) {
        return std::ranges::any_of(topic.partitions, [](const auto& it) { return !it.acknowledgements.empty(); });
    });
    if (acknowledges && request.sessionEpoch == SessionRequest::opening)
        return {Code::InvalidRequest, "The request that opens a session cannot acknowledge records."};
    if (request.renews
        && (request.maxWaitMs != 0 || request.minBytes != 0 || request.maxBytes != 0 || request.maxRecords != 0))
        return {Code::InvalidRequest, "A request that renews locks cannot ask for records too."};
    return {};
}

} // namespace

void handle(const ExchangePtr& exchange, const ShareFetch::Request& request)
{
    const Fault wrong = checkShareFetch(request);
    const auto entered = wrong ? tl::unexpected(wrong) : enterSession(*exchange, request);
    if (!entered)
        return exchange->respond(ShareFetch::Response{0, exchange->report(entered.error()), entered.error().message()});
    const SessionPtr& session = *entered;

    constexpr std::int64_t brief = 64 << 10;
    const auto maxBytes = std::min<std::int64_t>(
        request.maxBytes, exchange->peer->mustBeBrief ? brief : exchange->user().maxFetchBytes());
    const auto mode
        = request.acquireMode == 0 ? AcquireRequest::Mode::BatchOptimized : AcquireRequest::Mode::RecordLimit;
    const auto fetch = std::make_shared<WorkerFetch>(WorkerFetch{
        exchange,
        session,
        {session->group, {session->memberId, clientInfoOf(*exchange)}, {}, request.maxRecords, maxBytes, mode},
        exchange->service.clock.uptime() + std::min(Milliseconds(request.maxWaitMs), limits::maxWait)});

    for (const auto& [topic, partitions, id] : request.topics) {
        for (const AcknowledgedPartition& it : partitions) {
            if (exchange->knownPartition({topic, it.index}))
                session->partitions.emplace(id, it.index);
            else
                fetch->noteFault({id, it.index}, {topic, it.index}, {Code::UnknownTopicOrPartition});
            if (request.sessionEpoch == SessionRequest::opening) // Only that response names every partition.
                fetch->answerFor({id, it.index});
        }
    }
    for (const auto& [topic, partitions, id] : request.forgotten) {
        for (const int partition : partitions)
            session->partitions.erase({id, partition});
    }
    for (const auto& [partition, fault] : acknowledgeAll(*exchange, request, *session)) {
        fetch->answerFor(partition).acknowledgeError = fault.code;
        fetch->answerFor(partition).acknowledgeMessage = fault.message();
    }
    if (request.sessionEpoch == SessionRequest::closing)
        exchange->service.shareSessions.close(session);
    tryShareFetch(fetch);
}

void handle(const ExchangePtr& exchange, const ShareAcknowledge::Request& request)
{
    const auto entered
        = request.sessionEpoch == SessionRequest::opening
              ? tl::unexpected(Fault{Code::InvalidShareSessionEpoch, "Only a ShareFetch opens a session."})
              : enterSession(*exchange, request);
    if (!entered)
        return exchange->respond(
            ShareAcknowledge::Response{0, exchange->report(entered.error()), entered.error().message()});

    const Milliseconds lockDuration = exchange->broker.shareProtocol()->configOf((*entered)->group).lockDuration;
    ShareAcknowledge::Response response{.lockDurationMs = static_cast<std::int32_t>(lockDuration.count())};
    std::optional<std::vector<Node<>>> leaders;
    for (const auto& [partition, fault] : acknowledgeAll(*exchange, request, **entered)) {
        const TopicPartition where{exchange->nameOfTopic(partition.first), partition.second};
        entriesFor(where.topic, response.topics, partition.first)
            .push_back({where.partition, fault.code, fault.message(),
                        exchange->hintAtLeader(where, fault.code, leaders).value_or(CurrentLeader{})});
    }
    response.leaders = leaders.value_or(std::vector<Node<>>());
    if (request.sessionEpoch == SessionRequest::closing)
        exchange->service.shareSessions.close(*entered);
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
