// A line of the Protocol panel while it is being written.
#pragma once

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/protocol/observation.h"
#include "core/teaching/narration/narration.h"
#include "core/teaching/narration/protocol_narration.h"

namespace minikafka::wire {

class Line {
public:
    explicit Line(const Observation& observation) : seen(observation) {}

    const Observation& seen;
    bool isRoutine = false;

    /// Call it only for a request that has a response.
    template <class Message>
    [[nodiscard]] const Message::Response& response() const
    {
        return *std::any_cast<const typename Message::Response*>(seen.response);
    }

    /// Each call adds a phrase. Only the first few are shown, and the others are counted.
    void asks(const auto&... words) { m_asked.add(words...); }
    void answers(const auto&... words) { m_answer.add(words...); }
    /// Adds a phrase for each outcome that is an error, and calls `onSuccess` with the index of each other outcome.
    void answersEach(const std::function<void(std::size_t)>& onSuccess)
    {
        for (std::size_t index = 0; index < seen.outcomes.size(); ++index) {
            const Outcome& outcome = seen.outcomes[index];
            const Fault& fault = outcome.fault;
            if (!fault) {
                onSuccess(index);
                continue;
            }
            if (!std::exchange(m_isFault, true)) // Make room, so that the first error is always shown.
                m_answer.count = std::min(m_answer.count, Phrases::mostShown - 1);
            const std::string subject = outcome.partition ? partitionName(outcome.where()) : outcome.name;
            answers(subject, subject.empty() ? "" : ": ", nameOf(fault.code), fault.why.empty() ? "" : ". ", fault.why);
        }
    }
    /// Likewise, with the same phrase for each success.
    void answersEach(std::string_view success)
    {
        answersEach([&](std::size_t) { answers(success); });
    }
    /// Adds a phrase for each outcome that is an error. Returns whether there was any.
    bool answersWithFaults()
    {
        answersEach([](std::size_t) {});
        return m_isFault;
    }

    [[nodiscard]] TrafficLine finish()
    {
        if (seen.whyClosed) {
            m_isFault = true;
            answers("The connection was closed. ", *seen.whyClosed);
        }
        return {.client = seen.client,
                .request = concat(seen.api.name, " v", seen.version),
                .asked = m_asked.shown(),
                .answer = m_answer.text.empty() && !seen.isWaiting ? "nothing" : m_answer.shown(),
                .isFault = m_isFault,
                .isRoutine = isRoutine && !m_isFault,
                .fields
                = std::make_shared<const TrafficFields>(TrafficFields{seen.requestFields, seen.responseFields})};
    }

private:
    struct Phrases {
        static constexpr int mostShown = 4;
        std::string text;
        int count = 0;

        void add(const auto&... words)
        {
            if (++count <= mostShown)
                append(text, count > 1 ? "; " : "", words...);
        }
        [[nodiscard]] std::string shown() const
        {
            constexpr std::size_t longest = 400;
            return shortened(asUtf8(text.substr(0, 2 * longest)), longest)
                   + (count > mostShown ? concat("; and ", count - mostShown, " more") : "");
        }
    };

    Phrases m_asked;
    Phrases m_answer;
    bool m_isFault = false;
};

/// Lists the entries of all topics in a row. A handler that responds at once reports its outcomes in this order.
template <class Entry, int firstById>
[[nodiscard]] std::vector<Entry> allPartitions(const ByTopic<Entry, firstById>& topics)
{
    std::vector<Entry> entries;
    for (const auto& topic : topics)
        entries.insert(entries.end(), topic.partitions.begin(), topic.partitions.end());
    return entries;
}

// One function for each request, in the protocol_…_narration.cpp files.
void narrate(Line& line, const TooNewApiVersions& request);
void narrate(Line& line, const Produce::Request& request);
void narrate(Line& line, const Fetch::Request& request);
void narrate(Line& line, const ListOffsets::Request& request);
void narrate(Line& line, const Metadata::Request& request);
void narrate(Line& line, const OffsetCommit::Request& request);
void narrate(Line& line, const OffsetFetch::Request& request);
void narrate(Line& line, const FindCoordinator::Request& request);
void narrate(Line& line, const JoinGroup::Request& request);
void narrate(Line& line, const Heartbeat::Request& request);
void narrate(Line& line, const LeaveGroup::Request& request);
void narrate(Line& line, const SyncGroup::Request& request);
void narrate(Line& line, const DescribeGroups::Request& request);
void narrate(Line& line, const ListGroups::Request& request);
void narrate(Line& line, const SaslHandshake::Request& request);
void narrate(Line& line, const ApiVersions::Request& request);
void narrate(Line& line, const CreateTopics::Request& request);
void narrate(Line& line, const DeleteTopics::Request& request);
void narrate(Line& line, const DeleteRecords::Request& request);
void narrate(Line& line, const InitProducerId::Request& request);
void narrate(Line& line, const OffsetForLeaderEpoch::Request& request);
void narrate(Line& line, const AddPartitionsToTxn::Request& request);
void narrate(Line& line, const AddOffsetsToTxn::Request& request);
void narrate(Line& line, const EndTxn::Request& request);
void narrate(Line& line, const WriteTxnMarkers::Request& request);
void narrate(Line& line, const TxnOffsetCommit::Request& request);
void narrate(Line& line, const DescribeConfigs::Request& request);
void narrate(Line& line, const AlterConfigs::Request& request);
void narrate(Line& line, const AlterReplicaLogDirs::Request& request);
void narrate(Line& line, const DescribeLogDirs::Request& request);
void narrate(Line& line, const SaslAuthenticate::Request& request);
void narrate(Line& line, const CreatePartitions::Request& request);
void narrate(Line& line, const DeleteGroups::Request& request);
void narrate(Line& line, const ElectLeaders::Request& request);
void narrate(Line& line, const IncrementalAlterConfigs::Request& request);
void narrate(Line& line, const AlterPartitionReassignments::Request& request);
void narrate(Line& line, const ListPartitionReassignments::Request& request);
void narrate(Line& line, const OffsetDelete::Request& request);
void narrate(Line& line, const DescribeCluster::Request& request);
void narrate(Line& line, const DescribeProducers::Request& request);
void narrate(Line& line, const DescribeTransactions::Request& request);
void narrate(Line& line, const ListTransactions::Request& request);
void narrate(Line& line, const ConsumerGroupHeartbeat::Request& request);
void narrate(Line& line, const ConsumerGroupDescribe::Request& request);
void narrate(Line& line, const DescribeTopicPartitions::Request& request);
void narrate(Line& line, const ShareGroupHeartbeat::Request& request);
void narrate(Line& line, const ShareGroupDescribe::Request& request);
void narrate(Line& line, const ShareFetch::Request& request);
void narrate(Line& line, const ShareAcknowledge::Request& request);
void narrate(Line& line, const DescribeShareGroupOffsets::Request& request);
void narrate(Line& line, const AlterShareGroupOffsets::Request& request);
void narrate(Line& line, const DeleteShareGroupOffsets::Request& request);

} // namespace minikafka::wire
