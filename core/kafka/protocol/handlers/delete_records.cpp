// DeleteRecords: moves the log start offset forward. Records cannot be deleted from the middle of a log.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const DeleteRecords::Request& request)
{
    Broker& broker = exchange->broker;
    DeleteRecords::Response response;
    for (const auto& [topic, cuts] : request.topics) {
        auto& outcomes = response.topics.emplace_back(OfTopic<DeleteRecords::Outcome>{topic}).partitions;
        for (const auto& [index, before] : cuts) {
            const TopicPartition where{topic, index};
            exchange->asks("Delete all of ", labelOf(where), before == -1 ? "" : concat(" before offset ", before));
            const auto partition = exchange->knownPartition(where);
            auto& outcome = outcomes.emplace_back(DeleteRecords::Outcome{
                index, -1, exchange->reportFault(exchange->checkLeads(partition), labelOf(where))});
            if (outcome.error != Code::None)
                continue;
            const auto start = broker.partitionAdmin()->deleteRecords(kafkaCaller, where,
                                                                      before == -1 ? partition->highWatermark : before);
            outcome = {index, start.value_or(-1),
                       exchange->reportFault(faultOf(start, Code::PolicyViolation), labelOf(where))};
            if (start)
                exchange->answers("The log starts at ", *start);
        }
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
