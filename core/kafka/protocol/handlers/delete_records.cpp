// DeleteRecords: moves the log start offset forward. Records cannot be deleted from the middle of a log.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const DeleteRecords::Request& request)
{
    PartitionMaintenance& admin = *exchange->broker.partitionAdmin();
    DeleteRecords::Response response;
    for (const auto& [topic, cuts] : request.topics) {
        auto& outcomes = response.topics.emplace_back(OfTopic<DeleteRecords::Outcome>{topic}).partitions;
        for (const auto& [index, before] : cuts) {
            const TopicPartition where{topic, index};
            const auto partition = exchange->knownPartition(where);
            if (const Fault fault = exchange->checkLeads(partition)) {
                outcomes.push_back({index, -1, exchange->report(fault, where)});
                continue;
            }
            const auto start
                = admin.deleteRecords(kafkaCaller, where, before == -1 ? partition->highWatermark : before);
            outcomes.push_back(
                {index, start.value_or(-1), exchange->report(faultOf(start, Code::PolicyViolation), where)});
        }
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
