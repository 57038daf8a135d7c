// ListTransactions and DescribeTransactions show what the coordinator knows. DescribeProducers shows what one
// partition's leader knows. `kafka-transactions` compares the two to find transactions that hang.
#include "core/base/text/pattern.h"
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

std::vector<DescribeProducers::Producer> producersOn(Partition& partition)
{
    std::map<std::int64_t, DescribeProducers::Producer> byId;
    for (const ProducerRun& run : partition.producers().latestRuns())
        byId[run.first.id] = {run.first.id, run.first.epoch,
                              run.count > 0 ? run.first.after(run.count - 1).sequence : -1, run.lastTimestamp};
    for (const auto& [id, open] : partition.log().transactions().open())
        byId.try_emplace(id, DescribeProducers::Producer{id, open.epoch}).first->second.transactionStartOffset
            = open.firstOffset;

    const auto producers = std::views::values(byId);
    return {producers.begin(), producers.end()};
}

} // namespace

void handle(const ExchangePtr& exchange, const DescribeProducers::Request& request)
{
    DescribeProducers::Response response;
    for (const TopicPartition& where : partitionsIn(request.topics)) {
        const Fault misdirected = exchange->checkLeads(exchange->knownPartition(where));
        const auto partition = exchange->broker.logs().findServed(where);
        const Fault fault = misdirected ? misdirected : faultOf(partition);
        entriesFor(where.topic, response.topics)
            .push_back({where.partition, exchange->report(fault, where), fault.message(),
                        fault ? std::vector<DescribeProducers::Producer>() : producersOn(**partition)});
    }
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const DescribeTransactions::Request& request)
{
    DescribeTransactions::Response response;
    for (const std::string& id : std::set(request.transactionalIds.begin(), request.transactionalIds.end())) {
        const auto known = exchange->broker.transactionProtocol()->describe(id);
        const Fault fault{known ? Code::None : id.empty() ? Code::InvalidRequest : Code::TransactionalIdNotFound};
        auto& described
            = response.transactions.emplace_back(DescribeTransactions::Transaction{exchange->report(fault, id), id});
        if (!known)
            continue;
        described = {Code::None,
                     id,
                     std::string(nameOf(known->state)),
                     static_cast<std::int32_t>(known->timeout.count()),
                     known->startTime,
                     known->producer.id,
                     known->producer.epoch};
        for (const TopicPartition& where : known->partitions)
            entriesFor(where.topic, described.topics).push_back(where.partition);
    }
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const ListTransactions::Request& request)
{
    const auto pattern = compilePattern(request.idPattern.value_or(""));
    if (!pattern)
        return exchange->respond(
            ListTransactions::Response{0, exchange->report(faultOf(pattern, Code::InvalidRegularExpression))});

    ListTransactions::Response response;
    const std::set<std::string, std::less<>> states(request.states.begin(), request.states.end());
    const std::set producerIds(request.producerIds.begin(), request.producerIds.end());
    std::ranges::copy_if(states, std::back_inserter(response.unknownStates), [](const std::string& state) {
        return std::ranges::count(transactionStateNames, state) == 0 && state != "Dead" && state != "PrepareEpochFence";
    });

    // A tool asks every broker, and joins their lists.
    const bool isCoordinator = exchange->peer->broker == exchange->controllerBroker().broker;
    for (const TransactionInfo& it :
         isCoordinator ? exchange->broker.transactionProtocol()->describeAll() : std::vector<TransactionInfo>()) {
        const bool passes
            = (states.empty() || states.contains(nameOf(it.state)))
              && (producerIds.empty() || producerIds.contains(it.producer.id))
              && (request.longerThanMs < 0 || it.startTime < exchange->service.clock.now() - request.longerThanMs)
              && (request.idPattern.value_or("").empty() || (*pattern)(it.id));
        if (passes)
            response.transactions.push_back({it.id, it.producer.id, std::string(nameOf(it.state))});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
