// A session's answers to what is typed, in the window's console or in a script.
#include "core/base/text/text.h"
#include "core/teaching/commands/help.h"
#include "core/teaching/session/session.h"

namespace minikafka {
namespace {

std::string listing(const RecordSet& read)
{
    constexpr std::size_t mostRecords = 100;
    constexpr std::size_t longestLine = 1'000;
    const std::vector<Record> records = read.records();
    std::string text;
    for (const Record& record : std::span(records).first(std::min(records.size(), mostRecords)))
        append(text, "  ", record.offset, "  ", shortened(payloadJson(record.payload), longestLine), "\n");
    if (records.size() > mostRecords)
        append(text, "  and ", withCommas(std::ssize(records) - std::int64_t(mostRecords)), " more\n");
    return text;
}

} // namespace

std::string Session::consoleText(const Event& event)
{
    if (const auto* problem = event.as<event::Problem>())
        return problem->text + "\n";
    const bool isDecision = event.as<event::Replicated>() && event.origin == Origin::Broker;
    if ((event.origin != Origin::Window && !isDecision) || event.isSilent())
        return {};
    const Narration told = narrate(event);
    const bool needsSentence = event.as<event::Found>() || event.as<event::Expired>() || event.as<event::Compacted>()
                               || event.as<event::PartitionsAdded>() || event.as<event::Corrupted>()
                               || event.as<event::Converted>();
    return concat(event.as<event::Replicated>() ? event.where.topic + ": " : "", told.headline,
                  needsSentence ? ". " + told.sentence : "", "\n");
}

void Session::answer(const Command& command, Reply<std::string> reply)
{
    if (const auto* help = command.as<command::Help>())
        return reply(helpOn(help->subject));
    if (const auto* outside = command.as<command::Request>())
        return request(outside->call, true, std::move(reply));
    if (command.as<command::Ask>()) {
        const auto measure = [this, command, reply = std::move(reply)](const Result<void>& ready) {
            const auto reading = ready ? m_facts->measure(command) : fail(ready.error());
            reply(reading ? Result<std::string>(reading->text) : fail(withSuggestion(reading.error(), command)));
        };
        const auto offered = checkOffered(command);
        return m_remote && offered ? m_remote->refresh(command.topic, measure) : measure(offered);
    }

    // Any name makes a group, so a slip of the finger would go unnoticed.
    const auto groups = m_facts->groupsOf(command.topic);
    const bool isNewGroup = !command.group.empty() && !command.topic.empty() && !command.as<command::CreateGroup>()
                            && std::find(groups.begin(), groups.end(), command.group) == groups.end();
    const std::string doubt = isNewGroup ? didYouMean(command.group, groups) : "";

    const auto told
        = std::make_shared<std::string>(doubt.empty() ? "" : concat(command.group, " is a new group.", doubt, "\n"));
    m_told = told;
    act(
        command, Origin::Window, true, [told](const RecordSet& records) { *told += listing(records); },
        [this, told, command, reply = std::move(reply)](const Result<void>& outcome) {
            m_told.reset();
            if (outcome)
                reply(told->empty() ? (command.as<command::CreateTopic>() ? command.topic + " exists already"
                                                                          : "Nothing needed to change")
                                    : std::string(trimmed(*told)));
            else
                reply(fail(withSuggestion(outcome.error(), command)));
        });
}

void Session::perform(const Command& command, bool isTyped, Reply<std::string> reply)
{
    if (isTyped)
        return answer(command, std::move(reply));
    run(command, Origin::Window, [reply = std::move(reply)](const Result<void>& done) {
        reply(done ? Result<std::string>() : fail(done.error()));
    });
}

Error Session::withSuggestion(Error error, const Command& command)
{
    if (error.code != ErrorCode::NotFound)
        return error;
    const auto topics = m_facts->topics();
    if (command.topic.empty() || std::find(topics.begin(), topics.end(), command.topic) != topics.end()) {
        for (const std::string& topic : command.topic.empty() ? topics : std::vector{command.topic}) {
            if (const std::string guess = didYouMean(command.group, m_facts->groupsOf(topic)); !guess.empty())
                return {error.code, error.message + guess};
        }
        return error;
    }
    const std::string guess = didYouMean(command.topic, topics);
    error.message += !guess.empty()                  ? guess
                     : checkTopicName(command.topic) ? concat(" \"create ", command.topic, "\" makes it.")
                                                     : "";
    return error;
}

} // namespace minikafka
