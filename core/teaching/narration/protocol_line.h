// A line of the Protocol panel while it is being written, and the function that writes it for each type of request.
#pragma once

#include "core/base/text/text.h"
#include "core/kafka/protocol/observation.h"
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
    void answersEach(const std::function<void(std::size_t)>& onSuccess);
    /// Likewise, with the same phrase for each success.
    void answersEach(std::string_view success);
    /// Adds a phrase for each outcome that is an error. Returns whether there was any.
    bool answersWithFaults();

    [[nodiscard]] TrafficLine finish();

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
        [[nodiscard]] std::string shown() const;
    };

    Phrases m_asked;
    Phrases m_answer;
    bool m_isFault = false;
};

/// "orders-0", as Kafka's own messages name a partition.
[[nodiscard]] inline std::string labelOf(const TopicPartition& where)
{
    return concat(where.topic, "-", where.partition);
}

/// Lists the entries of all topics in a row. A handler that responds at once reports its outcomes in this order.
template <class Entry>
[[nodiscard]] std::vector<Entry> allPartitions(const ByTopic<Entry>& topics)
{
    std::vector<Entry> entries;
    for (const OfTopic<Entry>& topic : topics)
        entries.insert(entries.end(), topic.partitions.begin(), topic.partitions.end());
    return entries;
}

// In protocol_record_lines.cpp.
void narrate(Line& line, const TooNewApiVersions& request);
void narrate(Line& line, const ApiVersions::Request& request);
void narrate(Line& line, const SaslHandshake::Request& request);
void narrate(Line& line, const Metadata::Request& request);
void narrate(Line& line, const InitProducerId::Request& request);
void narrate(Line& line, const Produce::Request& request);
void narrate(Line& line, const Fetch::Request& request);
void narrate(Line& line, const ListOffsets::Request& request);

// In protocol_group_lines.cpp.
void narrate(Line& line, const FindCoordinator::Request& request);
void narrate(Line& line, const JoinGroup::Request& request);
void narrate(Line& line, const SyncGroup::Request& request);
void narrate(Line& line, const Heartbeat::Request& request);
void narrate(Line& line, const ConsumerGroupHeartbeat::Request& request);
void narrate(Line& line, const LeaveGroup::Request& request);
void narrate(Line& line, const OffsetCommit::Request& request);
void narrate(Line& line, const OffsetFetch::Request& request);
void narrate(Line& line, const OffsetDelete::Request& request);
void narrate(Line& line, const ListGroups::Request& request);
void narrate(Line& line, const DescribeGroups::Request& request);
void narrate(Line& line, const DeleteGroups::Request& request);

// In protocol_admin_lines.cpp.
void narrate(Line& line, const CreateTopics::Request& request);
void narrate(Line& line, const CreatePartitions::Request& request);
void narrate(Line& line, const DeleteTopics::Request& request);
void narrate(Line& line, const DeleteRecords::Request& request);
void narrate(Line& line, const DescribeConfigs::Request& request);
void narrate(Line& line, const AlterConfigs::Request& request);
void narrate(Line& line, const IncrementalAlterConfigs::Request& request);

} // namespace minikafka::wire
