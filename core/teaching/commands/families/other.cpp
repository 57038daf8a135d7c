#include "core/base/json/json.h"
#include "core/teaching/commands/facts/fact.h"
#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

HttpCall readHttpCall(Arguments& in)
{
    constexpr std::array methods{"GET", "POST", "PATCH", "DELETE"};
    HttpCall call;
    call.method = methods.at(in.choice(in.next("a method"), "get|post|patch|delete"));
    call.target = in.next("a path, such as /topics").text;
    if (!call.target.starts_with('/'))
        in.refuse("Give just the path, such as /topics. The request goes to this broker, and nowhere else.");
    if (lowerCased(call.target).starts_with("/lesson/"))
        in.refuse("Leave out /lesson. Only curl needs it: a command goes to the broker that it runs in.");
    call.target = replaced(call.target, " ", "%20");
    if (in.countLeft() > 0)
        call.body = in.jsonText(in.next({}));
    return call;
}

std::string httpCallText(const HttpCall& call)
{
    return concat(call.method, " ", call.target, call.body.empty() ? "" : " ", call.body);
}

/// "5", or "5-7".
struct Offsets {
    static OffsetRange read(Arguments& in, const Word& word)
    {
        const auto ends = splitAt(replaced(plainPunctuation(word.text), "..", "-"), '-');
        const auto first = json::typedWholeNumber(ends.front());
        const auto last = json::typedWholeNumber(ends.back());
        if (ends.size() <= 2 && first && last && *first <= *last && *last < INT64_MAX)
            return {*first, *last + 1};
        in.refuse(concat("Offsets are written as 5 or 5-7, not \"", shortened(word.text, 30), "\"."));
        return {};
    }
    static std::string print(OffsetRange offsets) { return concat(offsets.first, "-", offsets.end - 1); }
};

void askArguments(Form& form, Ask& it)
{
    const Fact& fact = factOf(it);
    if (fact.arguments.ends_with("OFFSETS"))
        form.word("offsets", it.offsets, Offsets{});
    if (fact.arguments.starts_with("NAME"))
        form.word("a service", it.service, Text{});
    if (fact.arguments.ends_with("[KEY]"))
        form.optionalWord(it.key, Text{});
    if ((fact.traits & TakesExperiment) != 0)
        experimentArgument(form, it.experiment, "");
}

} // namespace

Family questionFamily()
{
    Family family{"Questions", 4, {}};
    for (const Fact& fact : allFacts()) {
        const Behaviour ask(Ask{std::string(fact.name)}, askArguments, Target::Session);
        family.commands.push_back({fact.name, fact.arguments, fact.summary, ask, fact.traits | NotRecorded});
    }
    return family;
}

Family otherFamily()
{
    // clang-format off
    return {"Other", 5, {
        {"http", "GET|POST|PATCH|DELETE PATH [JSON]", "Hands a request to this broker's HTTP routes.",
         {Request{}, [](Form& form, Request& it) { form.custom(it.call, readHttpCall, httpCallText); },
          Target::Session}},
        {"replay", "[COUNT]", "Sends the next requests of a real Kafka consumer, from a recording.",
         {Replay{}, [](Form& form, Replay& it) { form.optionalWord(it.count, Number{"The count", {1, 100}}, 1); },
          Target::Session}, NeedsGroupProtocol},
        {"help", "[COMMAND]", "Lists the commands, or explains one.",
         {Help{}, [](Form& form, Help& it) { form.optionalWord(it.subject, Text{}, ""); },
          Target::Session}, NotRecorded},
    }};
    // clang-format on
}

} // namespace minikafka::command
