#include "core/teaching/actors/services/task.h"

namespace minikafka {

Result<Task::Progress> Task::catchUp(Cluster& cluster, const ServiceSettings& settings, int partition)
{
    const TopicPartition source{settings.stateTopic(), partition};
    if (source.topic.empty() || (m_isRestored && settings.aggregates()))
        return Progress::Ready;

    const auto ask = [&](const TopicPartition& where, const std::string& group) {
        return answerOf<CommittedResponse>([&](auto reply) { cluster.committed({}, where, group, reply); });
    };
    const auto input = ask({settings.from, partition}, settings.name);
    const auto found = input ? ask(source, {}) : input;
    if (!found)
        return fail(found.error());

    // The table must fit the group's commit. While the last owner's transaction is open, it may still change both.
    if (input->isUnstable && settings.aggregates())
        return Progress::Waiting;
    const PartitionInfo& log = found->partition;
    if (m_position >= (settings.aggregates() ? log.logEndOffset : log.lastStableOffset())) {
        m_isRestored = true;
        return Progress::Ready;
    }

    constexpr std::int64_t stepsToWatch = 6;
    const FetchRequest request{.where = source,
                               .offset = m_position,
                               .maxRecords = std::min(m_isRestored ? INT64_MAX : (log.recordCount / stepsToWatch) + 1,
                                                      ServiceSettings::mostRecordsInPoll)};
    const auto read = answerOf<FetchResponse>([&](auto reply) { cluster.peek(request, reply); });
    if (!read)
        return fail(read.error());
    for (const Record& record : read->records.records())
        table.apply(record.payload);
    if (table.rows().size() > StateTable::maxRows)
        return fail(ErrorCode::LimitReached, "The limit is ", withCommas(std::int64_t(StateTable::maxRows)),
                    " keys in the table of one partition. ", source.topic, " has more.");

    return std::exchange(m_position, read->nextOffset) == read->nextOffset ? Progress::Waiting : Progress::Reading;
}

} // namespace minikafka
