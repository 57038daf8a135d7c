#include "core/kafka/broker/offset_manager.h"

#include "core/base/text/encoding.h"

namespace minikafka {
namespace {

Result<void> checkMetadataFits(Partition& partition, const CommitRequest& request)
{
    std::int64_t bytes = std::ssize(request.metadata);
    if (bytes == 0)
        return {};
    for (const auto& [group, commit] : partition.commits().all())
        bytes += group == request.group ? 0 : std::ssize(commit.metadata);
    if (bytes <= limits::maxCommitMetadataBytes)
        return {};
    return fail(ErrorCode::TooLarge, "The limit is ", byteSize(limits::maxCommitMetadataBytes),
                " of commit metadata on one partition.");
}

} // namespace

void OffsetManager::commit(Caller caller, CommitRequest request, Reply<void> reply)
{
    const auto valid = checkConsumerGroupName(request.group);
    const auto found = valid.then([&] { return m_logs.findWritable(request.where, caller, Needs::LogAndCommits); });
    if (!found)
        return reply(fail(found.error()));
    Partition& partition = **found;
    request.where = partition.where();
    if (auto accepted = m_coordinator.checkCommit(request); !accepted)
        return reply(accepted);

    // Kafka would store any number. A number outside the log is nearly always a mistake, so we refuse it. There are two
    // exceptions: a member whose records expired while it processed them, and a Kafka client, which expects no error.
    const PartitionInfo info = partition.info();
    const bool isLate
        = request.identity.generation >= 0 && request.nextOffset >= 0 && request.nextOffset < info.logStartOffset;
    if (!info.isInRange(request.nextOffset) && !isLate && caller.origin != Origin::Kafka)
        return reply(fail(ErrorCode::OffsetOutOfRange, "next_offset must be between ", info.logStartOffset, " and ",
                          info.highWatermark));

    auto ready
        = checkRoomForGroup(partition, request.group).then([&] { return checkMetadataFits(partition, request); });
    if (ready && request.nextOffset > info.logEndOffset) // If we did this later, it would pull this commit back too.
        ready = partition.pullBackCommits();
    if (!ready)
        return reply(ready);
    const CommitChange change{request.group,
                              CommittedOffset{request.nextOffset, request.metadata, request.leaderEpoch}};
    if (request.transaction) {
        m_replicas.flush(); // An earlier commit that waits for its sync must stand earlier in the log too.
        m_logs.commits().refreshCommits();
        return reply(m_logs.commits().storePending({request.transaction->producer, request.where, change}));
    }

    auto acknowledge = [this, caller, request, reply = std::move(reply)](const auto& old) {
        if (old)
            m_context.events({caller.origin, request.where, request.group,
                              event::Committed{*old, request.nextOffset, request.isReset}});
        reply(old ? Result<void>{} : fail(old.error()));
    };
    m_replicas.pendingWrites().storeOffset(*found, change, std::move(acknowledge));
}

Result<void> OffsetManager::endTransaction(Origin origin, const TransactionMarker& marker)
{
    m_replicas.flush();
    CommitStore& store = m_logs.commits();
    std::vector<Event> commits;
    for (const auto& [producer, where, change] : std::vector(store.pending())) {
        const auto partition = producer.id == marker.producer.id ? m_logs.knownPartition(where) : nullptr;
        if (!partition)
            continue;
        m_replicas.waitingFetches().wakeSoon(where.topic); // A new owner may be waiting to learn where it starts.
        if (marker.result != TransactionResult::Commit || !change.commit || !change.commit->offset)
            continue;
        commits.push_back(
            {origin == Origin::Broker ? Origin::Paced : origin, where, change.group,
             event::Committed{partition->commits().of(change.group), *change.commit->offset, false, true}});

        // A plain topic keeps its commits in its own file. That is written first, so a crash in between only repeats
        // it.
        const bool hasOwnFile = &partition->commits().storage() != &store;
        if (auto stored = hasOwnFile ? partition->commits().store({&change, 1}, m_context.durability) : Result<void>{};
            !stored)
            return stored;
    }
    auto stored = store.storeMarker(marker);
    if (stored)
        std::ranges::for_each(commits, m_context.events);
    return stored;
}

Result<CommittedResponse> OffsetManager::committed(Caller caller, const TopicPartition& where, const std::string& group)
{
    const auto found = checkConsumerGroupName(group).then([&] { return m_logs.findOnline(where, caller); });
    if (!found)
        return fail(found.error());
    Partition& partition = **found;
    if (auto known = group.empty() ? Result<void>{} : partition.checkCommitIsKnown(group); !known)
        return fail(known.error());
    CommittedResponse response{partition.info(), partition.commits().of(group)};
    response.isUnstable = std::ranges::any_of(m_logs.commits().pending(), [&](const PendingCommit& it) {
        return it.where == partition.where() && it.change.group == group;
    });
    if (response.committed) {
        const CommittedOffset& commit = partition.commits().all().at(group);
        response.metadata = commit.metadata;
        // A client that hears of an epoch waits until Metadata has reached it, so never tell of one that is too high.
        response.leaderEpoch = commit.leaderEpoch <= response.partition.leaderEpoch ? commit.leaderEpoch : -1;
    }
    return response;
}

Result<GroupsResponse> OffsetManager::groupOffsets(const std::string& topic, const std::optional<std::string>& group)
{
    const auto found = m_logs.findPartitions(topic);
    if (!found)
        return fail(found.error());
    GroupsResponse listed;
    for (const auto& partition : *found) {
        const int number = listed.partitions.emplace_back(partition->info()).partition;
        if (group)
            listed.groups.push_back(
                {*group, number, partition->commits().of(*group), {}, !partition->checkCommitIsKnown(*group)});
    }
    return listed;
}

Result<GroupsResponse> OffsetManager::listGroups(const std::string& topic)
{
    auto listed = groupOffsets(topic, {});
    if (!listed)
        return listed;
    listed->groups = groupsOn(m_logs.known(topic)->partitions());
    for (const GroupInfo& it : listed->groups) {
        if (listed->memberships.empty() || listed->memberships.back().group != it.group)
            listed->memberships.push_back(m_coordinator.describe(it.group));
    }
    return listed;
}

std::vector<GroupInfo> OffsetManager::groupsOn(const Partitions& partitions) const
{
    return groupsOn(partitions, m_coordinator.subscribersOf(partitions.front()->where().topic));
}

std::vector<GroupInfo> OffsetManager::groupsOn(const Partitions& partitions,
                                               std::span<const std::string> subscribers) const
{
    std::vector<GroupInfo> groups;
    for (const auto& partition : partitions) {
        std::vector<GroupInfo> here = partition->commits().groups();
        for (const auto& [producer, where, change] : m_logs.commits().pending()) {
            if (where != partition->where() || !change.commit)
                continue;
            const auto known = std::ranges::find(here, change.group, &GroupInfo::group);
            (known == here.end() ? here.emplace_back(GroupInfo{change.group, where.partition, {}, {}}) : *known).pending
                = change.commit->offset;
        }
        if (const auto log = partition->segments(); log && log->transactions().markerCount() > 0) {
            const Offset end = partition->info().highWatermark;
            for (GroupInfo& it : here)
                it.markersInLag = log->transactions().markersIn({it.committed.value_or(end), end});
        }
        std::ranges::move(here, std::back_inserter(groups));
    }
    for (const std::string& reader : subscribers) {
        if (std::ranges::find(groups, reader, &GroupInfo::group) == groups.end())
            groups.push_back({reader, 0, std::nullopt, std::nullopt});
    }
    std::ranges::stable_sort(groups, NaturalOrder(), &GroupInfo::group);
    return groups;
}

void OffsetManager::deleteGroupOn(Caller caller, const std::string& topic, const std::string& group,
                                  const Reply<void>& reply)
{
    m_replicas.flush();
    const auto found = m_logs.findPartitions(topic);
    if (!found)
        return reply(fail(found.error()));
    const auto readers = m_coordinator.subscribersOf(topic);
    if (std::ranges::find(readers, group) != readers.end())
        return reply(m_coordinator.checkEmpty(group));
    const bool hasCommits
        = std::ranges::any_of(*found, [&](const auto& it) { return it->commits().all().contains(group); });
    if (auto writable = hasCommits ? m_logs.folder().checkWritable() : Result<void>{}; !writable)
        return reply(writable);

    const auto joint = std::make_shared<JointReply>([=, this, partitions = *found](const Result<void>& forgotten) {
        if (!forgotten)
            return reply(forgotten);
        bool wasKnown = hasCommits;
        for (const auto& partition : partitions)
            wasKnown = partition->commits().forgetFetch(group) || wasKnown;
        if (!wasKnown)
            return reply(
                fail(ErrorCode::NotFound, "Topic ", topic, " has no group \"", shortened(asUtf8(group), 260), "\"."));
        m_context.events({caller.origin, {topic}, group, event::GroupDeleted{}});
        reply({});
    });
    for (const auto& partition : *found) {
        if (partition->commits().all().contains(group))
            m_replicas.pendingWrites().storeOffset(partition, {group, {}},
                                                   onlyOutcome<std::optional<Offset>>(joint->part()));
    }
}

void OffsetManager::deleteCommit(Caller caller, const TopicPartition& where, const std::string& group,
                                 const Reply<void>& reply)
{
    const auto found = m_logs.findWritable(where, {}, Needs::LogAndCommits);
    if (!found || !(*found)->commits().all().contains(group))
        return reply(found ? Result<void>{} : fail(found.error()));
    m_replicas.pendingWrites().storeOffset(*found, {group, {}}, [=, this, partition = *found](const auto& old) {
        partition->commits().forgetFetch(group);
        const auto left = partitionsCommittedBy(group);
        if (const auto next = left.lower_bound({where.topic});
            old && (next == left.end() || next->topic != where.topic))
            m_context.events({caller.origin, {where.topic}, group, event::GroupDeleted{}});
        reply(old ? Result<void>{} : fail(old.error()));
    });
}

void OffsetManager::deleteGroup(Caller caller, const std::string& group, Reply<void> reply)
{
    if (auto empty = m_coordinator.checkEmpty(group); !empty)
        return reply(empty);
    m_coordinator.forget(group);
    std::set<std::string> topics;
    for (const TopicPartition& where : partitionsCommittedBy(group))
        topics.insert(where.topic);
    const auto joint = std::make_shared<JointReply>(std::move(reply));
    for (const std::string& topic : topics)
        deleteGroupOn(caller, topic, group, joint->part());
}

std::set<std::string> OffsetManager::groupNames() const
{
    std::set<std::string> names = m_coordinator.names();
    for (const auto& partition : m_logs.allPartitions()) {
        for (const auto& [name, commit] : partition->commits().all())
            names.insert(name);
    }
    return names;
}

std::set<TopicPartition> OffsetManager::partitionsCommittedBy(const std::string& group) const
{
    std::set<TopicPartition> found;
    for (const auto& partition : m_logs.allPartitions()) {
        if (partition->commits().all().contains(group))
            found.insert(partition->where());
    }
    return found;
}

Result<void> OffsetManager::checkConsumerGroupName(const std::string& group) const
{
    return m_context.isShareGroup(group) ? isShareGroupsName(group) : checkGroupName(group);
}

/// A group counts once, however many partitions it has commits on.
Result<void> OffsetManager::checkRoomForGroup(Partition& partition, const std::string& group) const
{
    if (partition.commits().all().contains(group))
        return {};
    const Partitions all = m_logs.allPartitions();
    std::size_t commits = 0;
    for (const auto& other : all) {
        if (other->commits().all().contains(group))
            return {};
        commits += other->commits().all().size();
    }
    if (commits < limits::maxGroups)
        return {};

    std::set<std::string_view> groups;
    for (const auto& other : all) {
        for (const auto& [known, commit] : other->commits().all())
            groups.insert(known);
    }
    if (groups.size() < limits::maxGroups)
        return {};
    return fail(ErrorCode::LimitReached, "The limit is ", counted(limits::maxGroups, "group"), ". Delete one first.");
}

} // namespace minikafka
