#include "core/teaching/commands/read_members.h"

#include "core/base/text/text.h"
#include "core/teaching/actors/teaching_consumer.h"
#include "core/teaching/actors/teaching_group.h"

namespace minikafka {

Command::Action readAddMembers(Arguments& in)
{
    command::AddMembers add;
    auto count = in.option("count");
    if (!count && in.countLeft() > 0)
        count = in.next({});
    add.count = count ? in.number(*count, "The count", {1, TeachingGroup::maxMembers}) : 1;
    if (const auto name = in.option("name"))
        add.name = name->text;
    if (const auto also = in.option("also"))
        add.otherTopics = splitAt(replaced(also->text, " ", ""), ',');
    if (add.count > 1 && !add.name.empty())
        in.refuse("A name is for one member. Leave out name= or the count.");
    return add;
}

Command::Action readMemberFault(Arguments& in, command::ActOnMember::Act act)
{
    command::ActOnMember action{act, in.next("a member, such as consumer-1").text};
    if (act != command::ActOnMember::Act::Slow)
        return action;
    const std::string time = in.next("a time for each record, such as 2s, or the word off").text;
    if (!equalsIgnoringCase(time, "off"))
        action.processing = in.duration(time, {0, MemberSettings::longest.count()});
    return action;
}

Command::Action readMemberSettings(Arguments& in)
{
    in.allowDottedOptions();
    const auto time = [&](std::string_view name, std::int64_t least) -> std::optional<Milliseconds> {
        const auto word = in.option(name);
        const Bounds bounds{least, MemberSettings::longest.count()};
        if (!word)
            return std::nullopt;
        return name.ends_with(".ms") ? in.milliseconds(*word, bounds) : in.duration(word->text, bounds);
    };
    command::ConfigureMembers change;
    if (const auto typed = in.option("assignor")) {
        change.assignor = group::findAssignor(typed->text);
        if (!change.assignor)
            in.choice(*typed, "range|roundrobin|cooperative-sticky");
    }
    if (const auto most = in.option("max.poll.records"))
        change.maxPollRecords = in.number(*most, "max.poll.records", {1, TeachingConsumer::maxRecordsPerRead});
    change.maxPollInterval = time("max.poll.interval.ms", 3'000);
    change.sessionTimeout = time("session.timeout.ms", 6'000);
    change.processing = time("processing", 0);
    if (const auto mode = in.option("commit"))
        change.commitsFirst = in.choice(*mode, "after|before") == 1;
    if (const auto reset = in.option("auto.offset.reset"))
        change.reset = static_cast<OffsetReset>(in.choice(*reset, "earliest|latest|none"));
    if (const auto pace = in.option("pace"))
        change.pace = in.duration(pace->text, {0, 1'000}); // Any slower, and members would miss a short time-out.
    if (change == command::ConfigureMembers{})
        in.refuse("This needs a setting, such as max.poll.records=2.");
    return change;
}

} // namespace minikafka
