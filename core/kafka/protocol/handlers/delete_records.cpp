// DeleteRecords: moves the log start offset forward. Records cannot be deleted from the middle of a log.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const DeleteRecords::Request& request)
{
    PartitionMaintenance& admin = *exchange->broker.partitionAdmin();
    DeleteRecords::Response response;
    answerEachPartition(request.topics, response.topics, [&](const auto& where, const auto& cut, auto& outcome) {
        const auto partition = exchange->knownPartition(where);
        Fault fault = exchange->checkManages(Code::TopicAuthorizationFailed);
        fault = fault ? fault : exchange->checkLeads(partition);
        if (!fault) {
            const auto start
                = admin.deleteRecords(kafkaCaller, where, cut.before == -1 ? partition->highWatermark : cut.before);
            outcome.logStartOffset = start.value_or(-1);
            fault = faultOf(start, Code::PolicyViolation);
        }
        outcome.error = exchange->report(fault, where);
    });
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
