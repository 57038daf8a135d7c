// The requests that manage topics, settings and replicas, in plain words.
#include "core/kafka/api/replication.h"
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {
namespace {

void narrateAlteration(Line& line, bool validateOnly)
{
    for (const Outcome& outcome : line.seen.outcomes) {
        const auto& changes = std::get<SettingChanges>(outcome.detail);
        line.asks(validateOnly ? "Could you change " : "Change ", "the settings of ", outcome.name,
                  changes.empty() ? "" : ": ", settingsText(changes));
    }
    line.answersEach(validateOnly ? "Yes" : "Done");
}

} // namespace

void narrate(Line& line, const CreateTopics::Request& request)
{
    for (const CreateTopics::Topic& topic : request.topics)
        line.asks(request.validateOnly ? "Could you create " : "Create ", topic.name,
                  topic.partitions < 0 ? "" : " with " + counted(topic.partitions, "partition"));
    line.answersEach(request.validateOnly ? "Yes" : "Created");
}

void narrate(Line& line, const CreatePartitions::Request& request)
{
    for (const CreatePartitions::Topic& topic : request.topics)
        line.asks(request.validateOnly ? "Could you give " : "Give ", topic.name, " ",
                  counted(topic.count, "partition"));
    line.answersEach(request.validateOnly ? "Yes" : "Done");
}

void narrate(Line& line, const DeleteTopics::Request& /*request*/)
{
    for (const Outcome& outcome : line.seen.outcomes)
        line.asks("Delete topic ", outcome.name);
    line.answersEach("Deleted");
}

void narrate(Line& line, const DeleteRecords::Request& request)
{
    for (const auto& [topic, cuts, id] : request.topics) {
        for (const auto& [partition, before] : cuts)
            line.asks("Delete all of ", partitionName({topic, partition}),
                      before == -1 ? "" : concat(" before offset ", before));
    }
    const auto logs = allPartitions(line.response<DeleteRecords>().topics);
    line.answersEach([&](std::size_t index) { line.answers("The log starts at ", logs[index].logStartOffset); });
}

void narrate(Line& line, const DescribeConfigs::Request& /*request*/)
{
    const auto& described = line.response<DescribeConfigs>().resources;
    for (const DescribeConfigs::Description& it : described)
        line.asks("What are the settings of ", it.resource.type == Resource::broker ? "Broker " : "", it.resource.name,
                  "?");
    line.answersEach(
        [&](std::size_t index) { line.answers(counted(std::ssize(described[index].entries), "setting")); });
}

void narrate(Line& line, const AlterConfigs::Request& request)
{
    narrateAlteration(line, request.validateOnly);
}

void narrate(Line& line, const IncrementalAlterConfigs::Request& request)
{
    narrateAlteration(line, request.validateOnly);
}

void narrate(Line& line, const ElectLeaders::Request& request)
{
    const char* election = request.electionType == ElectLeaders::unclean ? "Elect any running replica for "
                                                                         : "Elect the preferred leader of ";
    if (!request.topics)
        line.asks(election, "every partition that needs it");
    for (const auto& [topic, indexes, id] : request.topics.value_or(ByTopic<std::int32_t>())) {
        for (const int index : indexes)
            line.asks(election, partitionName({topic, index}));
    }
    line.answersEach([&](std::size_t index) {
        line.answers(partitionName(line.seen.outcomes[index].where()), " has a new leader");
    });
}

void narrate(Line& line, const AlterPartitionReassignments::Request& request)
{
    for (const auto& [topic, moves, id] : request.topics) {
        for (const auto& [index, replicas] : moves)
            line.asks(replicas ? "Move " : "Stop moving ", partitionName({topic, index}),
                      replicas ? concat(" to [", idsText(*replicas), "]") : "");
    }
    line.answersEach("Accepted");
}

void narrate(Line& line, const ListPartitionReassignments::Request& /*request*/)
{
    line.asks("Which partitions are being reassigned?");
    for (const auto& [topic, moves, id] : line.response<ListPartitionReassignments>().topics) {
        for (const ListPartitionReassignments::Move& move : moves)
            line.answers(partitionName({topic, move.index}), " adds [", idsText(move.adding), "] and removes [",
                         idsText(move.removing), "]");
    }
}

void narrate(Line& line, const DescribeLogDirs::Request& /*request*/)
{
    line.asks("Which replicas are on your disk, and how large are they?");
    const auto replicas = allPartitions(line.response<DescribeLogDirs>().logDirs.front().topics);
    std::int64_t bytes = 0;
    for (const DescribeLogDirs::Replica& it : replicas)
        bytes += it.sizeBytes;
    line.answers(counted(std::ssize(replicas), "replica"), ", with ", byteSize(bytes));
}

void narrate(Line& line, const AlterReplicaLogDirs::Request& request)
{
    for (const AlterReplicaLogDirs::LogDir& logDir : request.logDirs)
        line.asks("Keep these replicas in ", logDir.path);
    line.answersEach("It is there already");
}

} // namespace minikafka::wire
