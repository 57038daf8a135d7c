#include "core/kafka/partition/partition.h"

namespace minikafka {

Result<AppendOutcome> Partition::append(std::string& batches)
{
    // 1. An idempotent producer numbers its records. Leave out those that the log has already.
    const BatchHeader header = batches.size() >= BatchHeader::bytes ? BatchHeader::read(batches) : BatchHeader{};
    const ProducerStamp stamp
        = header.baseSequence < 0 ? ProducerStamp{} : header.producer(); // The broker's own batches have no number.
    ProducerStateManager::Repeat repeat;
    if (stamp.id >= 0) {
        const std::int64_t count = countRecordsIn(batches);
        if (auto checked = assignOrFail(repeat, producers().check(stamp, count)); !checked)
            return fail(checked.error());
        if (repeat.count == count)
            return AppendOutcome{repeat.baseOffset, {{repeat.baseOffset, repeat.end}}, count, true, true};
        // After a crash or a change of leader, the log may have just the first of them.
        if (auto dropped = repeat.count > 0 ? dropFirstRecords(batches, repeat.count) : Result<void>{}; !dropped)
            return fail(dropped.error());
    }

    // 2. Give the rest their offsets, and write them.
    const auto appendTime = usesAppendTime() ? std::optional(m_context.clock.now()) : std::nullopt;
    if (appendTime)
        stampAppendTime(batches, *appendTime);
    const auto epoch = prepareToAppend();
    const auto appended = epoch ? log().appendAsLeader(batches, *epoch) : fail(epoch.error());
    if (!appended)
        return fail(appended.error());

    // 3. Remember the producer's numbers, in case it sends these records again.
    const auto [first, end] = appended->offsets;
    if (header.producerId >= 0
        && m_producers) // If the log was read afresh meanwhile, producers() will find them there.
        m_producers->note(stamp.id < 0
                              ? runOf(BatchHeader::read(batches))
                              : ProducerRun{stamp.after(repeat.count), end - first, first, header.maxTimestamp});
    return AppendOutcome{
        repeat.count > 0 ? repeat.baseOffset : first, *appended, repeat.count, false, stamp.id >= 0, appendTime};
}

Result<ReadResult> Partition::read(Offset from, ReadLimits limits)
{
    limits.end = info().readableEnd(limits.isolation);
    return log().read(from, limits);
}

Result<Offset> Partition::offsetForTime(TimestampMs time)
{
    const auto found = log().offsetForTime(time);
    const PartitionInfo now = info();
    return found ? Result<Offset>(std::clamp(*found, now.logStartOffset, now.highWatermark)) : found;
}

ProducerStateManager& Partition::producers()
{
    if (!m_producers) {
        m_producers.emplace();
        for (const ProducerRun& run : log().recentProducerRuns())
            m_producers->note(run);
    }
    return *m_producers;
}

LeaderEpochs Partition::epochs() const
{
    LeaderEpochs only;
    only.begin(info().leaderEpoch, 0);
    return only;
}

PartitionInfo Partition::info() const
{
    const Log* open = findLog();
    if (!open)
        return {.partition = m_where.partition, .isOffline = true};
    // With one replica there is no follower to wait for, so the high watermark is the log end offset.
    const Offset end = open->logEndOffset();
    PartitionInfo info{m_where.partition, open->logStartOffset(), end, end, open->recordCount(), open->sizeBytes()};
    info.isOffline = m_loadError || open->offlineReason();
    return info;
}

Result<void> Partition::checkCommitIsKnown(const std::string& group) const
{
    const CommittedOffsets& commits = m_commits.all();
    const auto found = commits.contains(group) ? commits.find(group) : commits.find(anyOtherGroup);
    if (found == commits.end() || !found->second.isLost())
        return {};
    const std::string ending = isOneOfSeveral() ? concat("-", m_where.partition) : "";
    return fail(
        ErrorCode::Conflict, "The commit of group \"", shortened(group, 60), "\" on ", m_where.topic, ending,
        " may be lost: the file that held it was damaged. To reset the group, rewind it, or commit the offset that it "
        "should read next.",
        found->first == group
            ? ""
            : concat(" To let every group with no commit start as a new one, delete the group ", anyOtherGroup, "."));
}

Result<void> Partition::pullBackCommits()
{
    if (!m_mayHaveBeenCut)
        return {};
    m_commits.storage().refreshCommits();
    if (auto online = checkOnline(); !online)
        return online;
    const Offset end = log().logEndOffset();
    std::vector<CommitChange> changes;
    std::vector<Event> moves;
    for (const auto& [group, commit] : m_commits.all()) {
        if (commit.offset <= end)
            continue;
        changes.push_back({group, CommittedOffset{end, commit.metadata}});
        moves.push_back({Origin::Broker, m_where, group, event::Committed{commit.offset, end, true}});
    }
    // Without the sync, a power cut could keep the new records and bring back the old commits.
    if (auto stored = changes.empty() ? Result<void>{} : m_commits.store(changes, Durability::Synced); !stored)
        return stored;
    m_mayHaveBeenCut = false;
    std::ranges::for_each(moves, m_context.events);
    return {};
}

void Partition::announceLoad(event::TopicLoaded::Cause cause)
{
    event::TopicLoaded loaded{cause, info().highWatermark, {}, m_topicOptions};
    if (m_where.partition > 0) // Only the event of partition 0 describes the whole topic.
        loaded.options.partitions.reset();
    for (const auto& [group, commit] : m_commits.all()) {
        if (commit.offset)
            loaded.committed[group] = *commit.offset;
    }
    m_context.announce(Origin::Broker, m_where, std::move(loaded));
}

void Partition::noteNewLog()
{
    ++m_loadCount;
    m_mayHaveBeenCut = true;
    m_producers.reset();
}

void Partition::noteLoad(const Result<void>& outcome)
{
    if (!outcome && (!m_loadError || m_loadError->message != outcome.error().message))
        reporter()(concat(isOneOfSeveral() ? concat("Partition ", m_where.partition) : "This topic", " is offline. ",
                          outcome.error().message));
    m_loadError = outcome ? std::nullopt : std::optional(outcome.error());
}

Result<void> Partition::checkOnline() const
{
    const auto& reason = findLog() && !m_loadError ? findLog()->offlineReason() : m_loadError;
    return reason ? offline(reason->message) : Result<void>{};
}

tl::unexpected<Error> Partition::offline(const std::string& why) const
{
    return fail(ErrorCode::Unavailable, isOneOfSeveral() ? concat("Partition ", m_where.partition, " of ") : "Topic ",
                m_where.topic, " is offline. ", why);
}

} // namespace minikafka
