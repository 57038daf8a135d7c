// The requests that connect, find a leader, and write and read records, in plain words.
#include "core/kafka/api/replication.h"
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {

void narrate(Line& line, const TooNewApiVersions& request)
{
    line.asks("Which requests do you know? Asked in version ", request.version, ".");
    line.answers("Ask again in version ", ApiVersions::api.highest, " or older.");
}

void narrate(Line& line, const ApiVersions::Request& request)
{
    line.asks("Which requests do you know?",
              request.software.empty() ? "" : concat(" I am ", request.software, " ", request.softwareVersion, "."));
    if (!line.answersWithFaults())
        line.answers("These ", line.response<ApiVersions>().ranges.size(), ", in these versions.");
}

void narrate(Line& line, const SaslHandshake::Request& request)
{
    line.asks("May I log in with ", request.mechanism, "?");
    line.answersWithFaults();
}

void narrate(Line& line, const SaslAuthenticate::Request& /*request*/)
{
    line.asks("Here are my name and my password.");
    line.answersEach([&](std::size_t index) { line.answers("Welcome, ", line.seen.outcomes[index].name, "."); });
}

void narrate(Line& line, const DescribeCluster::Request& /*request*/)
{
    line.asks("Which brokers are there?");
    line.answersWithFaults();
    for (const auto& broker : line.response<DescribeCluster>().brokers)
        line.answers("Broker ", broker.id,
                     broker.isFenced ? " is stopped" : concat(" is at ", broker.host, ":", broker.port));
}

void narrate(Line& line, const DescribeTopicPartitions::Request& /*request*/)
{
    const auto& topics = line.response<DescribeTopicPartitions>().topics;
    for (const auto& topic : topics)
        line.asks("Where are the replicas of ", topic.name.value_or(""), "?");
    line.answersEach([&](std::size_t index) {
        line.answers("Here are those of ", counted(std::ssize(topics[index].partitions), "partition"));
    });
}

void narrate(Line& line, const Metadata::Request& request)
{
    if (!request.topics || (request.topics->empty() && line.seen.version == 0))
        line.asks("Which topics are there, and who leads them?");
    else if (request.topics->empty())
        line.asks("Which brokers are there?");
    for (const auto& [name, id] : request.topics.value_or(std::vector<Metadata::Wanted>()))
        line.asks("Who leads ", id.isSet() ? "the topic with the id " + id.text() : name.value_or(""), "?");

    const auto& response = line.response<Metadata>();
    if (response.topics.empty()) {
        for (const auto& broker : response.brokers)
            line.answers("Broker ", broker.id, " is at ", broker.host, ":", broker.port);
    }
    line.answersEach([&](std::size_t index) {
        const Metadata::Topic& topic = response.topics[index];
        BrokerSet leaders;
        for (const Metadata::Partition& partition : topic.partitions)
            leaders.add(partition.leader);
        line.answers(topic.name.value_or(""), " has ", counted(std::ssize(topic.partitions), "partition"), ", led by ",
                     leaders.isEmpty() ? "nobody" : brokersText(leaders));
    });
}

void narrate(Line& line, const Produce::Request& request)
{
    const auto acks = findAcks(concat(request.acks));
    for (const ReceivedBatch& batch : line.seen.batches) {
        if (!batch.header || !acks) {
            line.asks("Append ", byteSize(batch.sizeBytes), " to ", partitionName(batch.where));
            continue;
        }
        const Codec codec = batch.header->codec();
        line.asks("Append ", counted(batch.header->recordCount, "record"), " to ", partitionName(batch.where), " (",
                  byteSize(batch.sizeBytes), codec == Codec::None ? "" : concat(", ", nameOf(codec)),
                  ", acks=", nameOf(*acks), ")");
    }
    line.answersEach([&](std::size_t index) {
        const auto& stored = std::get<Outcome::Stored>(line.seen.outcomes[index].detail);
        line.answers(acks == Acks::None ? "No answer is sent. " : "",
                     stored.isRepeat ? "A repeat of what is at " : "Stored at ", "offset ", stored.offset);
    });
}

void narrate(Line& line, const Fetch::Request& request)
{
    if (line.response<Fetch>().error == Code::FetchSessionIdNotFound) {
        line.asks("The same partitions as last time.");
        line.answersWithFaults();
        return;
    }
    for (const auto& [topic, places, id] : request.topics) {
        for (const Fetch::Place& place : places)
            line.asks(partitionName({topic, place.index}), " from offset ", place.offset);
    }
    line.answersEach([&](std::size_t index) {
        const Outcome& outcome = line.seen.outcomes[index];
        if (const auto* read = std::get_if<Outcome::Read>(&outcome.detail))
            line.answers(counted(read->count, "record"), " of ", partitionName(outcome.where()), ", up to offset ",
                         read->offsets.end);
    });
    line.isRoutine = std::ranges::none_of(line.seen.outcomes, [](const Outcome& it) {
        return it.fault || std::holds_alternative<Outcome::Read>(it.detail);
    });
    if (line.isRoutine)
        line.answers("Nothing new within ", durationText(std::max(request.maxWaitMs, 0)), ".");
}

void narrate(Line& line, const ListOffsets::Request& request)
{
    for (const auto& [topic, questions, id] : request.topics) {
        for (const ListOffsets::Question& question : questions) {
            const std::string label = partitionName({topic, question.index});
            if (question.timestamp >= 0)
                line.asks("Where is ", label, " at time ", question.timestamp, "?");
            else if (question.timestamp == ListOffsets::maxTimestamp)
                line.asks("Which record of ", label, " has the highest timestamp?");
            else
                line.asks("Where does ", label, question.timestamp == ListOffsets::latest ? " end?" : " start?");
        }
    }
    const auto found = allPartitions(line.response<ListOffsets>().topics);
    line.answersEach([&](std::size_t index) {
        line.answers(found[index].offset < 0 ? "No record is that late" : concat("At offset ", found[index].offset));
    });
}

void narrate(Line& line, const OffsetForLeaderEpoch::Request& request)
{
    for (const auto& [topic, questions, id] : request.topics) {
        for (const OffsetForLeaderEpoch::Question& question : questions)
            line.asks("My last record of ", partitionName({topic, question.index}), " is from epoch ",
                      question.leaderEpoch, ". How far does that epoch go in your log?");
    }
    const auto ends = allPartitions(line.response<OffsetForLeaderEpoch>().topics);
    line.answersEach([&](std::size_t index) {
        line.answers(ends[index].endOffset < 0 ? "I do not know that epoch"
                                               : concat("Up to offset ", ends[index].endOffset));
    });
}

} // namespace minikafka::wire
