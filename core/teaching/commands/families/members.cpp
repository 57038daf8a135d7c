#include "core/kafka/record/commit_record.h"
#include "core/teaching/commands/spec.h"
#include "core/teaching/narration/narration.h"

namespace minikafka::command {
namespace {

using News = event::MemberNews::Kind;
using MemberAct = ActOnMember::Act;

void withGroup(const Job& job, const std::function<void(TeachingGroup&)>& next)
{
    if (job.group.empty())
        return job.refuse("A group with members needs a name.");
    // This also makes the group's consumer on partition 0, which holds the ledger and keeps the group in the picture.
    job.onPartition(0, job.done).withConsumer([job, next](TeachingConsumer&, const CommittedResponse&) {
        job.clients.group(job.group).noteTopic(job.topic);
        next(job.clients.group(job.group));
    });
}

struct TopicList {
    static auto read(Arguments&, const Word& word) { return splitAt(replaced(word.text, " ", ""), ','); }
    static std::string print(const auto& topics) { return asWord(joined(topics, ",", std::identity())); }
};

void addMembersArguments(Form& form, AddMembers& it)
{
    form.count(it.count, TeachingGroup::maxMembers, 1);
    form.option("name", it.name, Text{}, "");
    form.option("also", it.otherTopics, TopicList{}, std::vector<std::string>{});
    form.refuseIf(it.count > 1 && !it.name.empty(), "A name is for one member. Leave out name= or the count.");
}

void addMembers(const AddMembers& add, const Job& job)
{
    std::vector<std::string> topics{job.topic};
    for (const std::string& other : add.otherTopics) {
        if (job.cluster.partitionCount(other) == 0)
            return job.refuse(concat("There is no topic \"", shortened(other, 60), "\"."));
        if (std::ranges::count(topics, other) == 0)
            topics.push_back(other);
    }
    if (std::ranges::count(topics, offsetsTopicName) > 0)
        return job.refuse(
            concat("A member of ", offsetsTopicName, " would read its own commits, and commit that, for ever."));
    withGroup(job, [=](TeachingGroup& group) {
        if (auto room = job.clients.checkRoomForMembers(job.group, add.count); !room)
            return job.done(room);
        std::string names;
        for (std::int64_t count = 0; count < add.count; ++count) {
            const auto member = group.add(add.name, topics);
            if (!member)
                return job.done(fail(member.error()));
            (*member)->start();
            names = add.count == 1 ? (*member)->name() : counted(add.count, "member");
        }
        job.report(event::MemberNews{News::Started, names});
        // Stop the consumers that are worked by hand. They are not members, so they would read what a member owns.
        for (const TopicPartition& it : job.clients.partitionsReadBy(job.group))
            job.clients.consumer(it.topic, job.group, it.partition)->keepConsuming(job.origin, 0, true);
        job.done({});
    });
}

struct ProcessingTime {
    static std::optional<Milliseconds> read(Arguments& in, const Word& word)
    {
        if (equalsIgnoringCase(word.text, "off"))
            return std::nullopt;
        return in.duration(word.text, {0, MemberSettings::longest.count()});
    }
    static std::string print(std::optional<Milliseconds> time) { return time ? Duration::print(*time) : "off"; }
};

void memberArguments(Form& form, ActOnMember& it)
{
    form.word("a member, such as consumer-1", it.member, Text{});
    if (it.act == MemberAct::Slow)
        form.word("a time for each record, such as 2s, or the word off", it.time, ProcessingTime{});
    else if (it.act == MemberAct::Restart)
        form.optionalWord(it.time, Duration{{0, MemberSettings::longest.count()}});
}

void actOnMember(const ActOnMember& it, const Job& job)
{
    if (job.isOnShareGroup())
        return actOnWorker(it, job);
    withGroup(job, [=](TeachingGroup& group) {
        const auto found = group.find(it.member);
        if (!found)
            return job.done(fail(found.error()));
        TeachingConsumer& member = **found;
        const auto report = [&](News kind, Milliseconds time = {}) {
            const Membership& membership = member.client().membership();
            job.report(event::MemberNews{kind, member.name(), durationText(time.count()), 0, membership.protocol(),
                                         membership.isStatic()});
        };
        const bool isFrozen = member.health() == TeachingConsumer::Health::Frozen;
        if (it.act == MemberAct::Stop) {
            report(News::Stopped);
            member.stop();
        } else if (it.act == MemberAct::Restart) {
            report(News::Restarts, it.time.value_or(ActOnMember::usualDowntime));
            group.restart(member, it.time.value_or(ActOnMember::usualDowntime));
        } else if (it.act == MemberAct::Crash) {
            report(News::Crashed, group.settings().sessionTimeout);
            member.crash();
        } else if (it.act == MemberAct::Slow) {
            member.setProcessing(it.time);
            report(News::Slowed, member.processing());
        } else if (isFrozen != (it.act == MemberAct::Freeze)) {
            report(isFrozen ? News::Thawed : News::Froze);
            member.setFrozen(!isFrozen);
        }
        job.done({});
    });
}

struct AssignorName {
    static group::Assignor read(Arguments& in, const Word& word)
    {
        if (const auto found = group::findAssignor(word.text))
            return *found;
        return static_cast<group::Assignor>(in.choice(word, "range|roundrobin|cooperative-sticky"));
    }
    static std::string_view print(group::Assignor assignor) { return nameOf(assignor); }
};

void memberSettingArguments(Form& form, ConfigureMembers& it)
{
    constexpr std::int64_t longest = MemberSettings::longest.count();
    form.allowDottedOptions();
    form.option("group.protocol", it.protocol, Choice{"classic|consumer"});
    form.option("assignor", it.assignor, AssignorName{});
    form.option("group.remote.assignor", it.remoteAssignor, Choice{"uniform|range"});
    form.option("static", it.isStatic, Choice{"false|true"});
    form.option("max.poll.records", it.maxPollRecords,
                Number{"max.poll.records", {1, TeachingConsumer::maxRecordsPerRead}});
    form.option("max.poll.interval.ms", it.maxPollInterval, MillisecondCount{{3'000, longest}});
    form.option("session.timeout.ms", it.sessionTimeout, MillisecondCount{{6'000, longest}});
    form.option("processing", it.processing, Duration{{0, longest}});
    form.option("commit", it.commitsFirst, Choice{"after|before"});
    form.option("auto.offset.reset", it.reset, Choice{"earliest|latest|none"});
    form.option("isolation.level", it.isolation, Choice{isolationNames});
    form.option("pace", it.pace, Duration{{0, 1'000}}); // Any slower, and members would miss a short time-out.
    form.refuseIf(it == ConfigureMembers{}, "This needs a setting, such as max.poll.records=2.");
}

void configureMembers(const ConfigureMembers& change, const Job& job)
{
    withGroup(job, [=](TeachingGroup& group) {
        const MemberSettings before = group.settings();
        group.configure({{.reset = change.reset.value_or(before.reset),
                          .isolation = change.isolation.value_or(before.isolation),
                          .assignor = change.assignor.value_or(before.assignor),
                          .protocol = change.protocol.value_or(before.protocol),
                          .remoteAssignor = change.remoteAssignor.value_or(before.remoteAssignor),
                          .isStatic = change.isStatic.value_or(before.isStatic),
                          .sessionTimeout = change.sessionTimeout.value_or(before.sessionTimeout),
                          .maxPollInterval = change.maxPollInterval.value_or(before.maxPollInterval),
                          .maxPollRecords = change.maxPollRecords.value_or(before.maxPollRecords),
                          .commitsFirst = change.commitsFirst.value_or(before.commitsFirst),
                          .pace = change.pace.value_or(before.pace)},
                         change.processing.value_or(before.processing)});
        for (const event::Configured& setting : describeChanges(before, group.settings()))
            job.report(setting);
        job.done({});
    });
}

} // namespace

Family memberFamily()
{
    // clang-format off
    return {"Members", 8, {
        {"add-member", "TOPIC GROUP [COUNT] [name=NAME] [also=TOPICS]",
         "Starts a consumer that joins the group, and gets its share of the partitions.",
         {AddMembers{}, addMembersArguments, addMembers}, NeedsGroupProtocol},
        {"stop-member", "TOPIC GROUP MEMBER", "The member commits, and leaves.",
         {ActOnMember{MemberAct::Stop}, memberArguments, actOnMember}, NeedsGroupProtocol},
        {"restart-member", "TOPIC GROUP MEMBER [TIME]", "The member stops, and starts again with the same name after this long: 4s.",
         {ActOnMember{MemberAct::Restart}, memberArguments, actOnMember}, NeedsGroupProtocol},
        {"crash-member", "TOPIC GROUP MEMBER", "The member dies without a word.",
         {ActOnMember{MemberAct::Crash}, memberArguments, actOnMember}, NeedsGroupProtocol},
        {"freeze", "TOPIC GROUP MEMBER", "The member or worker stands still, heartbeat and all.",
         {ActOnMember{MemberAct::Freeze}, memberArguments, actOnMember}, NeedsGroupProtocol},
        {"thaw", "TOPIC GROUP MEMBER", "A frozen member or worker carries on.",
         {ActOnMember{MemberAct::Thaw}, memberArguments, actOnMember}, NeedsGroupProtocol},
        {"slow", "TOPIC GROUP MEMBER TIME|off", "The member or worker takes this long for each record.",
         {ActOnMember{MemberAct::Slow}, memberArguments, actOnMember}, NeedsGroupProtocol},
        {"configure-members", "TOPIC GROUP [group.protocol=classic|consumer] "
         "[assignor=range|roundrobin|cooperative-sticky] [group.remote.assignor=uniform|range] "
         "[static=true|false] [max.poll.records=N] "
         "[max.poll.interval.ms=MS] [session.timeout.ms=MS] [processing=TIME] [commit=after|before] "
         "[auto.offset.reset=earliest|latest|none] [isolation.level=read_committed|read_uncommitted] "
                              "[pace=TIME]",
         "Changes the settings of all the window's members of the group.",
         {ConfigureMembers{}, memberSettingArguments, configureMembers}, NeedsGroupProtocol},
    }};
    // clang-format on
}

} // namespace minikafka::command
