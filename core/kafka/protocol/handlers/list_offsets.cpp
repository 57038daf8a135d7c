// ListOffsets: the offset at which a log starts or ends, or of its first record at or after a time. A consumer uses it
// to turn `auto.offset.reset` or "from the beginning" into an offset.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault find(Broker& broker, const TopicPartition& where, TimestampMs time, ListOffsets::Found& found)
{
    if (time < ListOffsets::earliest)
        return {Code::UnsupportedVersion, "That kind of offset needs a later version of this request."};
    const auto record = broker.firstRecordAt(where, time < 0 ? std::nullopt : std::optional(time));
    const auto partition = broker.knownPartition(where);
    if (!record || !partition)
        return record ? Fault{Code::UnknownTopicOrPartition} : faultOf(record);
    if (time < 0)
        found.offset = time == ListOffsets::latest ? partition->highWatermark : partition->logStartOffset;
    else if (*record)
        found = {found.index, Code::None, (*record)->timestamp, (*record)->offset};
    if (time == ListOffsets::latest || (found.offset >= 0 && partition->leaderEpoch == 0))
        found.leaderEpoch = partition->leaderEpoch;
    return {};
}

} // namespace

void handle(const ExchangePtr& exchange, const ListOffsets::Request& request)
{
    std::map<TopicPartition, int> mentions;
    for (const auto& [topic, questions] : request.topics) {
        for (const ListOffsets::Question& question : questions)
            ++mentions[{topic, question.index}];
    }

    ListOffsets::Response response;
    for (const auto& [topic, questions] : request.topics) {
        auto& answers = response.topics.emplace_back(OfTopic<ListOffsets::Found>{topic}).partitions;
        for (const auto& [index, time, epoch] : questions) {
            const TopicPartition where{topic, index};
            exchange->asks("Where ", time < 0 ? "does " : "is ", labelOf(where),
                           time == ListOffsets::latest ? " end?"
                           : time < 0                  ? " start?"
                                                       : concat(" at time ", time, "?"));
            ListOffsets::Found& found = answers.emplace_back(ListOffsets::Found{index});
            Fault fault = mentions[where] > 1 ? Fault{Code::InvalidRequest, "It is named twice."}
                                              : exchange->checkLeads(exchange->broker.knownPartition(where), epoch);
            fault = fault ? fault : find(exchange->broker, where, time, found);
            found.error = exchange->answersIf(fault, labelOf(where));
            if (!fault)
                exchange->answers(found.offset < 0 ? "No record is that late" : concat("At offset ", found.offset));
        }
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
