#include "core/adapters/librdkafka/kafka_cluster.h"
#include "core/base/text/encoding.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka::remote {

KafkaCluster::StandingJob KafkaCluster::standingOf(const TopicPartition& where,
                                                   const std::optional<std::string>& group) const
{
    const std::string offsetsTopic(offsetsTopicName);
    return [=, &admin = m_admin, hasCommits = m_mirror.find(offsetsTopic) != nullptr](Reader&) -> Result<Standing> {
        const Instant asked = instantNow();
        // Asking for a coordinator makes Kafka create __consumer_offsets, so avoid that. If the topic does not exist,
        // nobody has committed. But it may only be hidden from this user, so also check whether any groups exist.
        const bool asks = group && !group->empty()
                          && (hasCommits || admin.layout().value_or(Layout{}).topics.contains(offsetsTopic)
                              || !admin.listGroups().value_or(GroupList{}).groups.empty());
        const auto committed = asks ? admin.committed(*group, where) : Result<std::optional<Offset>>();
        // Ask for the end last, so that it is not behind the commit.
        const auto start = committed ? admin.offsetAt(where, AdminClient::earliest) : fail(committed.error());
        const auto end = start ? admin.offsetAt(where, AdminClient::latest) : start;
        if (!end)
            return fail(end.error());
        return Standing{asked, {std::min(*start, *end), *end}, *committed};
    };
}

void KafkaCluster::committed(Caller /*caller*/, const TopicPartition& where, const std::string& group,
                             Reply<CommittedResponse> reply)
{
    if (const auto valid = checkGroupName(group); !valid)
        return reply(fail(valid.error()));
    withPartition(where, reply, [=, this](const TopicPartition& found) {
        m_workers.run(standingOf(found, group), reply, [=, this](const Standing& it) {
            m_mirror.noteEnds(found, it.ends, it.asked);
            m_mirror.noteCommit(group, found, it.committed, it.asked);
            const auto [first, end] = it.ends;
            reply(CommittedResponse{{found.partition, first, end, end, end - first}, it.committed});
        });
    });
}

void KafkaCluster::commit(Caller caller, CommitRequest request, Reply<void> reply)
{
    auto allowed = checkWritable();
    if (allowed = allowed ? checkGroupName(request.group) : allowed; !allowed)
        return reply(allowed);
    if (request.group.empty() || request.group.find('\0') != std::string::npos)
        return reply(
            fail(ErrorCode::InvalidArgument, "On a real cluster a group needs a name, with no zero byte in it."));
    withPartition(request.where, reply, [=, this](const TopicPartition& where) {
        const auto job
            = [=, &admin = m_admin, ask = standingOf(where, request.group)](Reader& reader) -> Result<Standing> {
            auto before = ask(reader);
            if (before && (request.nextOffset < before->ends.first || request.nextOffset > before->ends.end))
                return fail(ErrorCode::OffsetOutOfRange, "next_offset must be between ", before->ends.first, " and ",
                            before->ends.end);
            const auto stored = before ? admin.commit(request.group, where, request.nextOffset) : fail(before.error());
            if (!stored && stored.error().code == ErrorCode::Conflict)
                return fail(ErrorCode::Conflict, "Offsets can be reset only while a group is inactive, but ",
                            request.group, " has members. ", stored.error().message);
            return stored ? before : fail(stored.error());
        };
        const Reply<void> done = asOwnChange(where.topic, reply);
        m_workers.run(job, done, [=, this](const Standing& before) {
            m_mirror.noteCommit(request.group, where, request.nextOffset, instantNow());
            m_events({caller.origin, where, request.group,
                      event::Committed{before.committed, request.nextOffset, request.isReset}});
            done({});
        });
    });
}

void KafkaCluster::listGroups(const std::string& topic, Reply<GroupsResponse> reply)
{
    refresh(topic, either(reply, [=, this] { m_mirror.listGroups(topic, reply); }));
}

void KafkaCluster::deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply)
{
    const auto forget = [=, this](const GroupsResponse& listed) {
        if (std::ranges::count(listed.groups, group, &GroupInfo::group) == 0)
            return reply(
                fail(ErrorCode::NotFound, "Topic ", topic, " has no group \"", shortened(asUtf8(group), 260), "\"."));
        if (auto allowed = checkWritable(); !allowed)
            return reply(allowed);
        if (describeGroup(group).state != group::State::Empty)
            return reply(fail(ErrorCode::Conflict, group, " has members, so its commits cannot be forgotten."));
        Partitions partitions;
        for (const GroupInfo& it : listed.groups) {
            if (it.group == group && it.committed)
                partitions.push_back({topic, it.partition});
        }
        const auto job = [=, &admin = m_admin](Reader&) {
            return partitions.empty() ? Result<void>{} : admin.forgetCommits(group, partitions);
        };
        m_workers.run(job, reply, [=, this] {
            m_mirror.forgetGroup(topic, group);
            m_events({caller.origin, {topic}, group, event::GroupDeleted{}});
            reply({});
        });
    };
    listGroups(topic, either(reply, forget));
}

} // namespace minikafka::remote
