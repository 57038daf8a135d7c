// The requests about consumer groups and their committed offsets, in plain words.
#include "core/kafka/api/consumer_heartbeat.h"
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {

void narrate(Line& line, const FindCoordinator::Request& request)
{
    line.asks("Who coordinates ", request.keyType == 0 ? "group " : "the transactions of ",
              request.keys.empty() ? request.key : request.keys.front(), "?");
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
              request.instanceId         ? concat(", as the static member ", *request.instanceId, ".")
              : request.memberId.empty() ? "."
                                         : concat(", as ", request.memberId, "."));
    if (line.seen.isWaiting)
        return;
    const auto& response = line.response<JoinGroup>();
    if (response.error == Code::MemberIdRequired)
        line.answers("Your member id is ", response.memberId, ". Ask again with it.");
    else if (response.error == Code::None && response.leader.empty())
        line.answers("You are in epoch ", response.generation, ". In this group the broker assigns.");
    else if (response.skipAssignment)
        line.answers("Welcome back to generation ", response.generation, ". Everybody keeps their partitions.");
    else if (!line.answersWithFaults())
        line.answers("Generation ", response.generation, " begins, by ", response.protocol.value_or(""), ". ",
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
    const auto listed = [](const ConsumerGroupHeartbeat::Partitions& topics) {
        group::Partitions partitions;
        for (const auto& [topic, indexes, id] : topics) {
            for (const int index : indexes)
                partitions.insert({topic, index});
        }
        return partitions.empty() ? "nothing" : group::partitionsText(partitions, {});
    };
    if (request.memberEpoch == group::joiningEpoch)
        line.asks("Let me join ", request.group,
                  request.topics && !request.topics->empty() ? ", to read " + request.topics->front() : "",
                  request.topics && request.topics->size() > 1 ? " and more." : ".");
    else if (request.memberEpoch < 0)
        line.asks("I am leaving ", request.group, request.memberEpoch == group::awayEpoch ? " for now." : ".");
    else
        line.asks("I am still here, in epoch ", request.memberEpoch, " of ", request.group, ".",
                  request.owned ? concat(" I own ", listed(*request.owned), ".") : "");
    if (line.answersWithFaults())
        return;

    const auto& response = line.response<ConsumerGroupHeartbeat>();
    const std::string epoch
        = response.memberEpoch == request.memberEpoch ? "" : concat("You are in epoch ", response.memberEpoch, ". ");
    line.isRoutine = request.memberEpoch > 0 && !request.owned && epoch.empty() && !response.assignment;
    if (request.memberEpoch < 0)
        line.answers(request.memberEpoch == group::awayEpoch ? "Your partitions will wait for you."
                                                             : "Your partitions are free for others.");
    else if (response.assignment && response.assignment->topics.empty())
        line.answers(epoch, "You have no partitions now.");
    else
        line.answers(epoch, response.assignment ? concat("You may own ", listed(response.assignment->topics), ".")
                                                : "Carry on.");
}

void narrate(Line& line, const LeaveGroup::Request& request)
{
    line.asks("I am leaving ", request.group, ".");
    line.answersEach("Your partitions are free for others.");
}

void narrate(Line& line, const OffsetCommit::Request& request)
{
    for (const auto& [topic, commits, id] : request.topics) {
        for (const OffsetCommit::Commit& commit : commits)
            line.asks(request.group, " is done with ", partitionName({topic, commit.index}), " up to ", commit.offset);
    }
    line.answersEach([&](std::size_t index) {
        line.answers("Committed ", std::get<Outcome::Stored>(line.seen.outcomes[index].detail).offset);
    });
}

void narrate(Line& line, const OffsetFetch::Request& request)
{
    if (line.seen.version < OffsetFetch::firstWithList)
        line.asks("Where did ", request.group, " leave off?");
    for (const OffsetFetch::Question& question : request.groups)
        line.asks("Where did ", question.group, " leave off?");
    line.answersEach([&](std::size_t index) {
        const Outcome& outcome = line.seen.outcomes[index];
        const Offset offset = std::get<Outcome::Stored>(outcome.detail).offset;
        line.answers(partitionName(outcome.where()), offset < 0 ? " has no commit" : concat(" at ", offset));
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
        line.answers(group.state == "Dead"
                         ? "There is no classic group of that name"
                         : concat("It is ", group.state, ", with ", counted(std::ssize(group.members), "member")));
    }
}

void narrate(Line& line, const ConsumerGroupDescribe::Request& /*request*/)
{
    for (const ConsumerGroupDescribe::Group& group : line.response<ConsumerGroupDescribe>().groups) {
        line.asks("Who is in ", group.name, "?");
        line.answers(group.error != Code::None ? "No group of that name uses the newer protocol"
                                               : concat("It is ", group.state, " in epoch ", group.groupEpoch,
                                                        ", with ", counted(std::ssize(group.members), "member")));
    }
}

void narrate(Line& line, const DeleteGroups::Request& /*request*/)
{
    for (const DeleteGroups::Outcome& group : line.response<DeleteGroups>().groups)
        line.asks("Delete group ", group.name);
    line.answersEach("Deleted");
}

} // namespace minikafka::wire
