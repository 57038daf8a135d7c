#include "core/teaching/commands/spec.h"

#include <cassert>

namespace minikafka {
namespace {

// clang-format off
/// Words that people try, and the commands that they mean.
constexpr auto nearMisses = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"send", "produce"}, {"write", "produce"}, {"publish", "produce"}, {"read", "consume"}, {"poll", "consume"},
    {"fetch", "consume"}, {"reset", "rewind"}, {"kill", "crash"}, {"set", "configure"}, {"sleep", "wait"},
    {"undo", "back"}, {"play", "resume"}, {"ls", "topics"}, {"list", "topics"}, {"watermark", "end"},
    {"curl", "http"}, {"join", "add-member"}, {"leave", "stop-member"}, {"bench", "measure"},
    {"cancel", "stop-measuring"}, {"isr", "in-sync"}, {"stop", "stop-broker"}, {"elect", "elect-preferred"},
    {"grep", "search"}, {"load", "import"}, {"unshare", "stop-sharing"}, {"?", "help"},
    {"abort", "abort-transaction"}, {"rollback", "abort-transaction"}, {"begin-transaction", "begin"},
    {"ack", "accept"}, {"acknowledge", "accept"}, {"nack", "release"}, {"take", "acquire"},
    {"freeze-worker", "freeze"}, {"thaw-worker", "thaw"}, {"slow-worker", "slow"},
});
// clang-format on

/// Null if no entry matches.
const CommandSpec* firstSpecThat(const auto& matches)
{
    for (const Family& family : commandFamilies()) {
        if (const auto found = std::ranges::find_if(family.commands, matches); found != family.commands.end())
            return &*found;
    }
    return nullptr;
}

template <class Kind>
bool isEntryFor(const Kind& action, const CommandSpec& spec)
{
    const Kind* defaults = std::get_if<Kind>(&spec.behaviour.defaults);
    if constexpr (requires { action.selector(); })
        return defaults && defaults->selector() == action.selector();
    else
        return defaults != nullptr;
}

} // namespace

const std::vector<Family>& commandFamilies()
{
    using namespace command;
    static const std::vector families{
        topicFamily(),       producerFamily(), consumerFamily(), memberFamily(),   workerFamily(),   serviceFamily(),
        transactionFamily(), brokerFamily(),   storageFamily(),  labFamily(),      transferFamily(), sharingFamily(),
        answerFamily(),      timeFamily(),     stageFamily(),    questionFamily(), otherFamily()};
    return families;
}

std::vector<std::string> commandNames()
{
    std::vector<std::string> names;
    for (const Family& family : commandFamilies()) {
        for (const CommandSpec& spec : family.commands)
            names.emplace_back(spec.name);
    }
    return names;
}

Result<const CommandSpec*> findSpec(std::string_view name)
{
    const std::string plain = replaced(plainPunctuation(name), "_", "-");
    if (const auto* spec = firstSpecThat([&](const CommandSpec& it) { return equalsIgnoringCase(it.name, plain); }))
        return spec;
    std::string guess = didYouMean(name, commandNames());
    for (const auto& [tried, meant] : nearMisses) {
        if (equalsIgnoringCase(tried, name))
            guess = concat(" Did you mean \"", meant, "\"?");
    }
    return fail(ErrorCode::InvalidArgument, "There is no command \"", shortened(name, 30), "\".",
                guess.empty() ? " \"help\" lists them." : guess);
}

const CommandSpec& specOf(const Command& command)
{
    const CommandSpec* spec = std::visit(
        [](const auto& action) { return firstSpecThat([&](const CommandSpec& it) { return isEntryFor(action, it); }); },
        command.action);
    assert(spec && "Every struct in command::Action needs a table entry.");
    return *spec;
}

bool expectsFile(std::span<const Word> before)
{
    const CommandSpec* spec = firstSpecThat([&](const CommandSpec& it) {
        return !before.empty() && equalsIgnoringCase(it.name, before.front().text) && it.takes("FILE");
    });
    const auto parts = splitAt(spec ? spec->arguments : "", ' ');
    return spec && before.size() <= parts.size() && parts[before.size() - 1] == "FILE";
}

Target Command::target() const
{
    return specOf(*this).behaviour.target;
}

bool Command::has(Traits trait) const
{
    const auto* change = as<command::ConfigureProducer>(); // What this one needs depends on its arguments.
    return ((specOf(*this).traits | (change && change->needsOwnBroker() ? NeedsFaults : NoTraits)) & trait) != 0;
}

} // namespace minikafka
