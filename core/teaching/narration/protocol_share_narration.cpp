// The requests that concern share groups, in plain words.
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {
namespace {

/// Adds a phrase for each range of offsets that the request answers for. Returns whether there was any.
bool asksToAcknowledge(Line& line, const SessionRequest& request)
{
    constexpr std::array verbs{"There is no record at ", "Accept ", "Release ", "Reject ", "Renew the lock on "};
    bool hasAny = false;
    for (const auto& topic : request.topics) {
        for (const AcknowledgedPartition& partition : topic.partitions) {
            for (const auto& [first, last, types] : partition.acknowledgements) {
                const auto type = static_cast<std::size_t>(types.empty() ? -1 : types.front());
                const bool isOneType
                    = type < verbs.size() && std::ranges::count(types, types.front()) == std::ssize(types);
                line.asks(isOneType ? verbs.at(type) : "I have answers for ", first,
                          last == first ? "" : concat("–", last), " of ", partitionName({topic.name, partition.index}));
                hasAny = true;
            }
        }
    }
    return hasAny;
}

} // namespace

void narrate(Line& line, const ShareGroupHeartbeat::Request& request)
{
    if (request.memberEpoch == group::joiningEpoch)
        line.asks("Let me join the share group ", request.group,
                  request.subscribed && !request.subscribed->empty() ? ", to read " + request.subscribed->front() : "",
                  ".");
    else
        line.asks(request.memberEpoch == group::leavingEpoch ? "I am leaving " : "I am still in ", request.group, ".");
    if (line.answersWithFaults())
        return;
    const auto& response = line.response<ShareGroupHeartbeat>();
    line.isRoutine = request.memberEpoch > 0 && !response.assignment;
    if (response.assignment)
        line.answers("Ask ", counted(std::ssize(allPartitions(response.assignment->topics)), "partition"),
                     " for records. Other workers may ask there too.");
    else
        line.answers("Noted.");
}

void narrate(Line& line, const ShareGroupDescribe::Request& request)
{
    for (const std::string& group : request.groups)
        line.asks("Who works in ", group, "?");
    line.answersEach([&](std::size_t index) {
        line.answers(counted(std::ssize(line.response<ShareGroupDescribe>().groups[index].members), "worker"));
    });
}

void narrate(Line& line, const ShareFetch::Request& request)
{
    const bool acknowledges = asksToAcknowledge(line, request);
    if (request.sessionEpoch == SessionRequest::closing)
        line.asks("I am closing. Release what I still hold.");
    else if (!request.renews)
        line.asks("Give me up to ", counted(request.maxRecords, "record"), ".");
    line.isRoutine = !acknowledges;
    if (line.seen.isWaiting || line.answersWithFaults())
        return;
    bool hasAny = false;
    for (const auto& topic : line.response<ShareFetch>().topics) {
        for (const ShareFetch::Data& partition : topic.partitions) {
            for (const auto& [first, last, deliveryCount] : partition.acquired) {
                line.answers("You hold ", offsetsLabel({first, last + 1}), " of ",
                             partitionName({topic.name, partition.index}),
                             deliveryCount > 1 ? concat(", on the ", ordinal(deliveryCount), " delivery") : "");
                hasAny = true;
            }
        }
    }
    line.isRoutine = line.isRoutine && !hasAny;
    if (!hasAny)
        line.answers(acknowledges ? "Stored. No new records." : "No records.");
}

void narrate(Line& line, const ShareAcknowledge::Request& request)
{
    asksToAcknowledge(line, request);
    if (request.sessionEpoch == SessionRequest::closing)
        line.asks("I am closing. Release what I still hold.");
    if (!line.answersWithFaults())
        line.answers("Stored.");
}

void narrate(Line& line, const DescribeShareGroupOffsets::Request& request)
{
    for (const auto& question : request.groups)
        line.asks("How far is ", question.group, "?");
    if (line.answersWithFaults())
        return;
    for (const auto& group : line.response<DescribeShareGroupOffsets>().groups) {
        for (const auto& topic : group.topics) {
            for (const auto& it : topic.partitions)
                line.answers(partitionName({topic.name, it.index}),
                             it.startOffset < 0 ? ": not begun" : concat(": start offset ", it.startOffset));
        }
    }
}

void narrate(Line& line, const AlterShareGroupOffsets::Request& request)
{
    for (const auto& topic : request.topics) {
        for (const auto& [index, startOffset] : topic.partitions)
            line.asks("Let ", request.group, " start again at ", startOffset, " on ",
                      partitionName({topic.name, index}));
    }
    if (!line.answersWithFaults())
        line.answers("Stored.");
}

void narrate(Line& line, const DeleteShareGroupOffsets::Request& request)
{
    for (const auto& topic : request.names)
        line.asks("Forget what ", request.group, " has done on ", topic.name);
    if (!line.answersWithFaults())
        line.answers("Forgotten.");
}

} // namespace minikafka::wire
