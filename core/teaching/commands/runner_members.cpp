// The commands about a group's members.
#include "core/base/text/text.h"
#include "core/kafka/record/commit_record.h"
#include "core/teaching/commands/runner.h"
#include "core/teaching/narration/group_narration.h"

namespace minikafka {

using News = event::MemberNews::Kind;

void CommandRunner::perform(const command::AddMembers& add, const Job& job)
{
    std::vector<std::string> topics{job.topic};
    for (const std::string& other : add.otherTopics) {
        if (m_cluster.partitionCount(other) == 0)
            return job.done(
                fail(ErrorCode::InvalidArgument, concat("There is no topic \"", shortened(other, 60), "\".")));
        if (std::find(topics.begin(), topics.end(), other) == topics.end())
            topics.push_back(other);
    }
    if (std::find(topics.begin(), topics.end(), offsetsTopicName) != topics.end())
        return job.done(
            fail(ErrorCode::InvalidArgument,
                 concat("A member of ", offsetsTopicName, " would read its own commits, and commit that, for ever.")));
    withGroup(job, [=, this](TeachingGroup& group) {
        if (auto room = m_clients.checkRoomForMembers(job.group, add.count); !room)
            return job.done(room);
        std::string names;
        for (std::int64_t count = 0; count < add.count; ++count) {
            const auto member = group.add(add.name, topics);
            if (!member)
                return job.done(fail(member.error()));
            (*member)->start();
            names = add.count == 1 ? (*member)->name() : counted(add.count, "member");
        }
        m_events({job.origin, {job.topic}, job.group, event::MemberNews{News::Started, names}});
        // A consumer that is worked by hand is in no group's membership, so it would read what a member owns.
        for (const TopicPartition& it : m_clients.partitionsReadBy(job.group))
            m_clients.consumer(it.topic, job.group, it.partition)->keepConsuming(job.origin, 0, true);
        job.done({});
    });
}

void CommandRunner::perform(const command::ActOnMember& action, const Job& job)
{
    using Act = command::ActOnMember::Act;
    withGroup(job, [=, this](const TeachingGroup& group) {
        const auto found = group.find(action.member);
        if (!found)
            return job.done(fail(found.error()));
        TeachingConsumer& member = **found;
        const auto tell = [&](News kind, Milliseconds time = {}) {
            m_events({job.origin,
                      {job.topic},
                      job.group,
                      event::MemberNews{kind, member.name(), durationText(time.count())}});
        };
        const bool isFrozen = member.health() == TeachingConsumer::Health::Frozen;
        if (action.act == Act::Stop) {
            tell(News::Stopped);
            member.stop();
        } else if (action.act == Act::Crash) {
            tell(News::Crashed, group.settings().sessionTimeout);
            member.crash();
        } else if (action.act == Act::Slow) {
            member.setProcessing(action.processing);
            tell(News::Slowed, member.processing());
        } else if (isFrozen != (action.act == Act::Freeze)) {
            tell(isFrozen ? News::Thawed : News::Froze);
            member.setFrozen(!isFrozen);
        }
        job.done({});
    });
}

void CommandRunner::perform(const command::ConfigureMembers& change, const Job& job)
{
    withGroup(job, [=, this](TeachingGroup& group) {
        const MemberSettings before = group.settings();
        group.configure(change.appliedTo(before));
        for (const event::Configured& told : describeChanges(before, group.settings()))
            m_events({job.origin, {job.topic}, job.group, told});
        job.done({});
    });
}

void CommandRunner::withGroup(const Job& job, const std::function<void(TeachingGroup&)>& next)
{
    if (job.group.empty())
        return job.done(fail(ErrorCode::InvalidArgument, "A group with members needs a name."));
    m_cluster.committed({}, {job.topic}, job.group, [this, job, next](const Result<CommittedResponse>& broker) {
        if (!broker)
            return job.done(fail(broker.error()));
        std::ignore = m_clients.consumer(job.topic, job.group); // It holds the ledger, and keeps the group on stage.
        m_clients.group(job.group).noteTopic(job.topic);
        next(m_clients.group(job.group));
    });
}

} // namespace minikafka
