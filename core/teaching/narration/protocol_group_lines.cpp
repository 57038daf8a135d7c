// The Protocol panel's lines for the requests about consumer groups and their committed offsets.
#include "core/kafka/api/consumer_protocol.h"
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {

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
            line.asks(request.group, " is done with ", labelOf({topic, commit.index}), " up to ", commit.offset);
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
        line.answers(labelOf(line.seen.outcomes[index].where()),
                     offset < 0 ? " has no commit" : concat(" at ", offset));
    });
}

void narrate(Line& line, const OffsetDelete::Request& request)
{
    line.asks("Forget some of the commits of ", request.group, ".");
    line.answersEach(
        [&](std::size_t index) { line.answers(labelOf(line.seen.outcomes[index].where()), " has no commit now"); });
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

} // namespace minikafka::wire
