#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

void shareArguments(Form& form, Share& it)
{
    if (it.act == Share::Act::Start)
        form.optionalWord(it.subject, Text{}, "");
    else if (it.act == Share::Act::Mute || it.act == Share::Act::Unmute)
        form.word("a guest's name, number or address", it.subject, Text{});
    else if (it.act == Share::Act::ShareTopic || it.act == Share::Act::UnshareTopic)
        form.word("a topic's name", it.subject, Text{});
}

CommandSpec sharing(std::string_view name, std::string_view arguments, std::string_view summary, Share::Act act)
{
    return {name, arguments, summary, {Share{act}, shareArguments, Target::Sharing}, NotRecorded};
}

} // namespace

Family sharingFamily()
{
    // clang-format off
    return {"Class", 11, {
        sharing("share", "[ADDRESS]", "Opens HTTP to the network, and tells the join code.", Share::Act::Start),
        sharing("stop-sharing", "", "Closes it again, and drops the guests.", Share::Act::Stop),
        sharing("guests", "", "Who has joined, and what each has used.", Share::Act::List),
        sharing("mute", "GUEST", "That guest can only read.", Share::Act::Mute),
        sharing("unmute", "GUEST", "That guest can write again.", Share::Act::Unmute),
        sharing("freeze-writes", "", "Every guest can only read.", Share::Act::Freeze),
        sharing("unfreeze-writes", "", "Guests can write again.", Share::Act::Unfreeze),
        sharing("share-topic", "NAME", "Lets guests use that topic of a real cluster.", Share::Act::ShareTopic),
        sharing("unshare-topic", "NAME", "Hides it from them again.", Share::Act::UnshareTopic),
    }};
    // clang-format on
}

} // namespace minikafka::command
