// OffsetForLeaderEpoch: after a change of leader, a consumer asks where the epoch of its last record ends in the new
// leader's log. If that is before its position, the log was truncated. The consumer then goes back to that offset.
// Without this check it would skip the new records that now have those offsets.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const OffsetForLeaderEpoch::Request& request)
{
    OffsetForLeaderEpoch::Response response;
    answerEachPartition(request.topics, response.topics, [&](const auto& where, const auto& question, auto& answer) {
        Fault fault = exchange->checkLeads(exchange->knownPartition(where), question.currentLeaderEpoch);
        if (!fault) {
            const auto partition = exchange->broker.logs().findServed(where);
            fault = faultOf(partition);
            if (const auto end
                = partition ? (*partition)->epochs().lookUp(question.leaderEpoch, (*partition)->log().logEndOffset())
                            : std::nullopt)
                answer = {answer.index, Code::None, end->epoch, end->offset};
        }
        answer.error = exchange->report(fault, where);
    });
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
