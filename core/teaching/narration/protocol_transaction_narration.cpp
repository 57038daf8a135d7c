// The requests that concern transactions, in plain words.
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {

void narrate(Line& line, const InitProducerId::Request& request)
{
    line.asks("I need a producer id",
              request.transactionalId ? concat(" for the transactions of ", *request.transactionalId) : "", ".");
    if (line.answersWithFaults())
        return;
    const auto& response = line.response<InitProducerId>();
    line.answers("You are ", response.producerId,
                 request.transactionalId ? concat(", in epoch ", response.producerEpoch) : "", ".");
}

void narrate(Line& line, const AddPartitionsToTxn::Request& request)
{
    for (const auto& [topic, partitions, id] : request.topics) {
        for (const int partition : partitions)
            line.asks("My transaction will write to ", partitionName({topic, partition}));
    }
    if (!line.answersWithFaults())
        line.answers("Noted. It will get a marker.");
}

void narrate(Line& line, const AddOffsetsToTxn::Request& request)
{
    line.asks("My transaction will commit offsets for ", request.group, ".");
    if (!line.answersWithFaults())
        line.answers("Noted. ", offsetsTopicName, " will get a marker.");
}

void narrate(Line& line, const EndTxn::Request& request)
{
    line.asks(request.commits ? "Commit" : "Abort", " the transaction of ", request.transactionalId, ".");
    if (line.answersWithFaults())
        return;
    const auto& response = line.response<EndTxn>();
    line.answers(request.commits ? "Committed." : "Aborted.",
                 line.seen.version >= EndTxn::firstToRaiseEpoch
                     ? concat(" Your epoch is now ", response.producerEpoch, ".")
                     : "");
}

void narrate(Line& line, const WriteTxnMarkers::Request& request)
{
    for (const WriteTxnMarkers::Marker& marker : request.markers)
        line.asks(marker.commits ? "Commit" : "Abort", " the transaction of producer ", marker.producerId);
    if (!line.answersWithFaults())
        line.answers("It is not open any more.");
}

void narrate(Line& line, const TxnOffsetCommit::Request& request)
{
    for (const auto& [topic, commits, id] : request.topics) {
        for (const TxnOffsetCommit::Commit& commit : commits)
            line.asks("With my transaction, ", request.group, " commits ", commit.offset, " on ",
                      partitionName({topic, commit.index}));
    }
    if (!line.answersWithFaults())
        line.answers("Stored. It counts when the transaction is committed.");
}

void narrate(Line& line, const DescribeProducers::Request& request)
{
    for (const auto& topic : request.topics)
        line.asks("Who has written to ", topic.name, "?");
    const auto partitions = allPartitions(line.response<DescribeProducers>().topics);
    line.answersEach(
        [&](std::size_t index) { line.answers(counted(std::ssize(partitions[index].producers), "producer")); });
}

void narrate(Line& line, const DescribeTransactions::Request& request)
{
    for (const std::string& id : request.transactionalIds)
        line.asks("What is the state of ", id, "?");
    line.answersEach(
        [&](std::size_t index) { line.answers(line.response<DescribeTransactions>().transactions[index].state); });
}

void narrate(Line& line, const ListTransactions::Request& /*request*/)
{
    line.asks("Which transactional ids are there?");
    if (!line.answersWithFaults())
        line.answers(counted(std::ssize(line.response<ListTransactions>().transactions), "id"));
}

} // namespace minikafka::wire
