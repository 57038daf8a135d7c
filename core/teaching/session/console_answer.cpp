#include "core/teaching/session/console_answer.h"

#include "core/kafka/record/record_json.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {

ConsoleAnswer::ConsoleAnswer(Command command, Facts& facts) : m_command(std::move(command)), m_facts(facts)
{
    // Any name creates a group, so without this warning a typing mistake would go unnoticed.
    if (m_command.topic.empty() || m_command.as<command::CreateGroup>() || m_command.as<command::CreateShareGroup>())
        return;
    if (const std::string guess = m_facts.guessGroup(m_command.topic, m_command.group); !guess.empty())
        m_text = concat(m_command.group, " is a new group.", guess, "\n");
}

void ConsoleAnswer::observe(const Event& event)
{
    if (const auto* problem = event.as<event::Problem>())
        return append(m_text, problem->text, "\n");
    const bool isDecision = event.as<event::Replicated>() && event.origin == Origin::Broker;
    if ((event.origin != Origin::Window && !isDecision) || event.isSilent())
        return;
    const Narration narration = narrate(event);
    const bool needsSentence = event.as<event::Found>() || event.as<event::Expired>() || event.as<event::Compacted>()
                               || event.as<event::PartitionsAdded>() || event.as<event::Corrupted>()
                               || event.as<event::ServiceNews>() || event.as<event::Converted>()
                               || event.as<event::Reassigned>();
    append(m_text, event.as<event::Replicated>() ? event.where.topic + ": " : "", narration.headline,
           needsSentence ? ". " + narration.sentence : "", "\n");
}

void ConsoleAnswer::addRecords(const RecordBatches& read)
{
    constexpr std::size_t mostRecords = 100;
    constexpr std::size_t longestLine = 1'000;
    const std::vector<Record> records = read.records();
    for (const Record& record : std::span(records).first(std::min(records.size(), mostRecords)))
        append(m_text, "  ", record.offset, "  ", shortened(payloadJson(record.payload), longestLine), "\n");
    if (records.size() > mostRecords)
        append(m_text, "  and ", withCommas(std::ssize(records) - std::int64_t(mostRecords)), " more\n");
}

Result<std::string> ConsoleAnswer::finish(const Result<void>& outcome) const
{
    if (!outcome)
        return fail(withSuggestion(outcome.error(), m_command, m_facts));
    if (!m_text.empty())
        return std::string(trimmed(m_text));
    return m_command.as<command::CreateTopic>() ? m_command.topic + " exists already" : "Nothing needed to change";
}

Error withSuggestion(Error error, const Command& command, Facts& facts)
{
    if (error.code != ErrorCode::NotFound)
        return error;
    const auto topics = facts.topics();
    if (command.topic.empty() || std::find(topics.begin(), topics.end(), command.topic) != topics.end()) {
        for (const std::string& topic : command.topic.empty() ? topics : std::vector{command.topic}) {
            if (const std::string guess = didYouMean(command.group, facts.groupsOf(topic)); !guess.empty())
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
