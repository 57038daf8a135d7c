// The Protocol panel's lines for the requests that manage topics and their settings.
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {
namespace {

void narrateSettingChanges(Line& line, bool onlyValidates)
{
    for (const Outcome& outcome : line.seen.outcomes) {
        const auto& changes = std::get<SettingChanges>(outcome.detail);
        line.asks(onlyValidates ? "Could you change " : "Change ", "the settings of ", outcome.name,
                  changes.empty() ? "" : ": ", settingsText(changes));
    }
    line.answersEach(onlyValidates ? "Yes" : "Done");
}

} // namespace

void narrate(Line& line, const CreateTopics::Request& request)
{
    for (const CreateTopics::Topic& topic : request.topics)
        line.asks(request.onlyValidates ? "Could you create " : "Create ", topic.name, " with ",
                  counted(std::max(topic.partitions, 1), "partition"));
    line.answersEach(request.onlyValidates ? "Yes" : "Created");
}

void narrate(Line& line, const CreatePartitions::Request& request)
{
    for (const CreatePartitions::Topic& topic : request.topics)
        line.asks(request.onlyValidates ? "Could you give " : "Give ", topic.name, " ",
                  counted(topic.count, "partition"));
    line.answersEach(request.onlyValidates ? "Yes" : "Done");
}

void narrate(Line& line, const DeleteTopics::Request& request)
{
    for (const std::string& name : request.topics)
        line.asks("Delete topic ", name);
    line.answersEach("Deleted");
}

void narrate(Line& line, const DeleteRecords::Request& request)
{
    for (const auto& [topic, cuts] : request.topics) {
        for (const auto& [partition, before] : cuts)
            line.asks("Delete all of ", labelOf({topic, partition}),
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
    narrateSettingChanges(line, request.onlyValidates);
}

void narrate(Line& line, const IncrementalAlterConfigs::Request& request)
{
    narrateSettingChanges(line, request.onlyValidates);
}

} // namespace minikafka::wire
