#include "core/kafka/broker/topic.h"

#include "core/base/text/text.h"

#include <tuple>

namespace minikafka {

Topic::Topic(FileSystem& disk, Path folder, std::string name, const EventSink& events, int number)
    : m_disk(disk)
    , m_folder(std::move(folder))
    , m_name(std::move(name))
    , m_number(number)
    , m_events(events)
{
}

void Topic::announce(event::TopicLoaded::Cause cause)
{
    event::TopicLoaded loaded{cause, partition().highWatermark, {}, info().options()};
    for (const auto& [group, commit] : committed()) {
        if (commit.offset)
            loaded.committed[group] = *commit.offset;
    }
    tell(std::move(loaded));
}

Result<void> Topic::checkOnline() const
{
    const auto& reason = findLog() && !m_loadError ? logFailure() : m_loadError;
    return reason ? offline(reason->message) : Result<void>{};
}

tl::unexpected<Error> Topic::offline(const std::string& why) const
{
    return fail(ErrorCode::Unavailable,
                concat(m_number > 0 || partitionCount() > 1 ? concat("Partition ", m_number, " of ") : "Topic ", m_name,
                       " is offline. ", why));
}

ProducerStateManager& Topic::producers()
{
    if (!m_producers)
        recallProducers(m_producers.emplace());
    return *m_producers;
}

void Topic::noteLoad(const Result<void>& outcome)
{
    if (!outcome && (!m_loadError || m_loadError->message != outcome.error().message))
        tell(event::Problem{concat(m_number > 0 || partitionCount() > 1 ? concat("Partition ", m_number) : "This topic",
                                   " is offline. ", outcome.error().message)});
    m_loadError = outcome ? std::nullopt : std::optional(outcome.error());
}

std::optional<Offset> Topic::committed(std::string_view group) const
{
    const CommittedOffsets& all = committed();
    const auto found = all.find(group);
    return found == all.end() ? std::nullopt : found->second.offset;
}

Result<void> Topic::checkCommitIsKnown(const std::string& group) const
{
    const CommittedOffsets& all = committed();
    const auto found = all.contains(group) ? all.find(group) : all.find(anyOtherGroup);
    if (found == all.end() || !found->second.isLost())
        return {};
    const bool hasSeveral = m_number > 0 || partitionCount() > 1;
    const std::string ending = hasSeveral ? concat(" partition=", m_number) : "";
    return fail(ErrorCode::Conflict,
                concat("The commit of group \"", shortened(group, 60), "\" on ", m_name, ending,
                       " may be lost: the file that held it was damaged. To reset the group, commit the offset that it "
                       "should read next, or type: rewind ",
                       m_name, " GROUP start", ending,
                       found->first == group
                           ? ""
                           : concat(". To let every group with no commit start as a new one, type: delete-group ",
                                    m_name, " ", anyOtherGroup)));
}

Result<void> Topic::pullBackCommits()
{
    if (!m_mayHaveBeenCut)
        return {};
    std::ignore = refresh(Needs::LogAndCommits);
    if (auto online = checkOnline(); !online)
        return online;
    const Offset end = log().logEndOffset();
    std::vector<CommitChange> changes;
    std::vector<Event> moves;
    for (const auto& [group, commit] : committed()) {
        if (commit.offset <= end)
            continue;
        changes.push_back({group, CommittedOffset{end, commit.metadata}});
        moves.push_back({Origin::Broker, where(), group, event::Committed{commit.offset, end, true}});
    }
    // Synced, or a power cut could keep the new records and bring back the old commits.
    if (auto stored = changes.empty() ? Result<void>{} : storeChanges(changes, Durability::Synced); !stored)
        return stored;
    m_mayHaveBeenCut = false;
    std::ranges::for_each(moves, m_events);
    return {};
}

void Topic::noteFetch(const std::string& group, OffsetRange offsets)
{
    if (m_lastFetches.size() < limits::maxGroups || m_lastFetches.contains(group))
        m_lastFetches[group] = offsets;
}

bool Topic::forgetFetch(const std::string& group)
{
    return m_lastFetches.erase(group) > 0;
}

PartitionInfo Topic::partition() const
{
    const Log* log = findLog();
    if (!log)
        return {.partition = m_number, .isOffline = true};
    const Offset end = log->logEndOffset();
    PartitionInfo info{m_number, log->logStartOffset(), end, end, log->recordCount(), log->sizeBytes()};
    info.isOffline = m_loadError || logFailure();
    return info;
}

TopicInfo Topic::info() const
{
    const auto online = checkLeader();
    return {m_name, "plain", {partition()}, online ? std::nullopt : std::optional(online.error().message)};
}

std::vector<GroupInfo> Topic::groups() const
{
    std::vector<GroupInfo> groups;
    for (const auto& [group, commit] : committed()) {
        const auto fetch = m_lastFetches.find(group);
        groups.push_back({group, m_number, commit.offset,
                          fetch == m_lastFetches.end() ? std::nullopt : std::optional(fetch->second), commit.isLost()});
    }
    for (const auto& [group, offsets] : m_lastFetches) {
        if (!committed().contains(group))
            groups.push_back({group, m_number, std::nullopt, offsets});
    }
    std::sort(groups.begin(), groups.end(),
              [](const GroupInfo& a, const GroupInfo& b) { return NaturalOrder()(a.group, b.group); });
    return groups;
}

void Topic::tell(Event::What what) const
{
    m_events({Origin::Broker, where(), {}, std::move(what)});
}

ReportProblem Topic::reporter() const
{
    return [this](std::string problem) { tell(event::Problem{std::move(problem)}); };
}

Result<void> Topic::checkRecords(std::span<const Payload> batch) const
{
    return checkSizes(batch, maxMessageBytes());
}

Partitions partitionsOf(const std::shared_ptr<Topic>& first)
{
    Partitions all{first};
    all.insert(all.end(), first->otherPartitions().begin(), first->otherPartitions().end());
    return all;
}

} // namespace minikafka
