#include "core/teaching/narration/protocol_narration.h"

#include "core/kafka/api/consumer_protocol.h"
#include "core/kafka/api/replication.h"
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {
namespace {

/// A request that could not be decoded.
void narrate(Line& /*line*/, std::monostate /*request*/) {}

// The requests that connect, find a leader, and write and read records.

void narrate(Line& line, const TooNewApiVersions& request)
{
    line.asks("Which requests do you know? Asked in version ", request.version, ".");
    line.answers("Ask again in version ", ApiVersions::api.highest, " or older.");
}

void narrate(Line& line, const ApiVersions::Request& request)
{
    line.asks("Which requests do you know?",
              request.software.empty() ? "" : concat(" I am ", request.software, " ", request.softwareVersion, "."));
    line.answers("These ", line.response<ApiVersions>().ranges.size(), ", in these versions.");
}

void narrate(Line& line, const SaslHandshake::Request& request)
{
    line.asks("May I log in with ", request.mechanism, "?");
    line.answersWithFaults();
}

void narrate(Line& line, const Metadata::Request& request)
{
    if (!request.topics || (request.topics->empty() && line.seen.version == 0))
        line.asks("Which topics are there, and who leads them?");
    else if (request.topics->empty())
        line.asks("Which brokers are there?");
    for (const std::string& name : request.topics.value_or(std::vector<Text>()))
        line.asks("Who leads ", name, "?");

    const auto& response = line.response<Metadata>();
    if (response.topics.empty()) {
        for (const Metadata::Node& broker : response.brokers)
            line.answers("Broker ", broker.id, " is at ", broker.host, ":", broker.port);
    }
    line.answersEach([&](std::size_t index) {
        const Metadata::Topic& topic = response.topics[index];
        BrokerSet leaders;
        for (const Metadata::Partition& partition : topic.partitions)
            leaders.add(partition.leader);
        line.answers(topic.name, " has ", counted(std::ssize(topic.partitions), "partition"), ", led by ",
                     leaders.isEmpty() ? "nobody" : brokersText(leaders));
    });
}

void narrate(Line& line, const InitProducerId::Request& request)
{
    line.asks("I need a producer id", request.transactionalId ? " for transactions." : ".");
    if (!line.answersWithFaults())
        line.answers("You are ", line.response<InitProducerId>().producerId, ".");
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
    for (const auto& [topic, places] : request.topics) {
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
    for (const auto& [topic, questions] : request.topics) {
        for (const ListOffsets::Question& question : questions) {
            const std::string label = partitionName({topic, question.index});
            if (question.timestamp >= 0)
                line.asks("Where is ", label, " at time ", question.timestamp, "?");
            else
                line.asks("Where does ", label, question.timestamp == ListOffsets::latest ? " end?" : " start?");
        }
    }
    const auto found = allPartitions(line.response<ListOffsets>().topics);
    line.answersEach([&](std::size_t index) {
        line.answers(found[index].offset < 0 ? "No record is that late" : concat("At offset ", found[index].offset));
    });
}

// The requests about consumer groups and their committed offsets.

void narrate(Line& line, const FindCoordinator::Request& request)
{
    line.asks("Who coordinates ", request.keyType == 0 ? "group " : "the transactions of ", request.key, "?");
    const auto& response = line.response<FindCoordinator>();
    if (!line.answersWithFaults())
        line.answers("Broker ", response.broker, ", at ", response.host, ":", response.port);
}

void narrate(Line& line, const JoinGroup::Request& request)
{
    const auto wanted
        = request.protocols.empty() ? std::nullopt : group::decodeSubscription(request.protocols.front().bytes.data);
    line.asks("Let me join ", request.group,
              wanted && !wanted->topics.empty() ? ", to read " + wanted->topics.front() : "",
              wanted && wanted->topics.size() > 1 ? " and more" : "",
              request.memberId.empty() ? "." : concat(", as ", request.memberId, "."));
    if (line.seen.isWaiting)
        return;
    const auto& response = line.response<JoinGroup>();
    if (response.error == Code::MemberIdRequired)
        line.answers("Your member id is ", response.memberId, ". Ask again with it.");
    else if (!line.answersWithFaults())
        line.answers("Generation ", response.generation, " begins, by ", response.protocol, ". ",
                     response.members.empty() ? "Another member leads."
                                              : concat("You lead, so share the partitions among ",
                                                       counted(std::ssize(response.members), "member"), "."));
}

void narrate(Line& line, const SyncGroup::Request& request)
{
    line.asks(request.assignments.empty() ? "" : "Here is who gets what. ", "What is my share of generation ",
              request.generation, "?");
    if (line.seen.isWaiting || line.answersWithFaults())
        return;
    const auto share = group::decodeAssignment(line.response<SyncGroup>().assignment.data);
    line.answers(!share           ? "These bytes."
                 : share->empty() ? "No partition is left for you."
                                  : concat("You own ", group::partitionsText(*share, {}), "."));
}

void narrate(Line& line, const Heartbeat::Request& request)
{
    line.asks("I am still here, in generation ", request.generation, " of ", request.group, ".");
    const Code error = line.response<Heartbeat>().error;
    line.isRoutine = error == Code::None;
    if (error == Code::RebalanceInProgress)
        line.answers("A rebalance has begun. Join again.");
    else
        line.answersEach("Carry on.");
}

void narrate(Line& line, const ConsumerGroupHeartbeat::Request& request)
{
    line.asks("Let me join ", request.group, ", by the newer protocol.");
    line.answersWithFaults();
}

void narrate(Line& line, const LeaveGroup::Request& request)
{
    line.asks("I am leaving ", request.group, ".");
    line.answersEach("Your partitions are free for others.");
}

void narrate(Line& line, const OffsetCommit::Request& request)
{
    for (const auto& [topic, commits] : request.topics) {
        for (const OffsetCommit::Commit& commit : commits)
            line.asks(request.group, " is done with ", partitionName({topic, commit.index}), " up to ", commit.offset);
    }
    line.answersEach([&](std::size_t index) {
        line.answers("Committed ", std::get<Outcome::Stored>(line.seen.outcomes[index].detail).offset);
    });
}

void narrate(Line& line, const OffsetFetch::Request& request)
{
    line.asks("Where did ", request.group, " leave off?");
    const auto commits = allPartitions(line.response<OffsetFetch>().topics);
    line.answersEach([&](std::size_t index) {
        const Offset offset = commits[index].offset;
        line.answers(partitionName(line.seen.outcomes[index].where()),
                     offset < 0 ? " has no commit" : concat(" at ", offset));
    });
}

void narrate(Line& line, const OffsetDelete::Request& request)
{
    line.asks("Forget some of the commits of ", request.group, ".");
    line.answersEach([&](std::size_t index) {
        line.answers(partitionName(line.seen.outcomes[index].where()), " has no commit now");
    });
}

void narrate(Line& line, const ListGroups::Request& /*request*/)
{
    line.asks("Which groups do you coordinate?");
    line.answers(counted(std::ssize(line.response<ListGroups>().groups), "group"));
}

void narrate(Line& line, const DescribeGroups::Request& /*request*/)
{
    for (const DescribeGroups::Group& group : line.response<DescribeGroups>().groups) {
        line.asks("Who is in ", group.name, "?");
        line.answers("It is ", group.state, ", with ", counted(std::ssize(group.members), "member"));
    }
}

void narrate(Line& line, const DeleteGroups::Request& /*request*/)
{
    for (const NamedOutcome& group : line.response<DeleteGroups>().groups)
        line.asks("Delete group ", group.name);
    line.answersEach("Deleted");
}

// The requests that manage topics and their settings.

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

template <class Request>
    requires std::same_as<Request, AlterConfigs::Request> || std::same_as<Request, IncrementalAlterConfigs::Request>
void narrate(Line& line, const Request& request)
{
    for (const Outcome& outcome : line.seen.outcomes) {
        const auto& changes = std::get<SettingChanges>(outcome.detail);
        line.asks(request.onlyValidates ? "Could you change " : "Change ", "the settings of ", outcome.name,
                  changes.empty() ? "" : ": ", settingsText(changes));
    }
    line.answersEach(request.onlyValidates ? "Yes" : "Done");
}

} // namespace

std::optional<TrafficLine> narrateRequest(const Observation& seen)
{
    const int key = seen.api.key;
    if (seen.isWaiting && key != Produce::api.key && key != JoinGroup::api.key && key != SyncGroup::api.key)
        return std::nullopt;
    Line line(seen);
    std::visit([&line](const auto& request) { narrate(line, request); }, seen.request);
    return line.finish();
}

} // namespace minikafka::wire
