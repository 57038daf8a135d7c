// What the console prints for one typed command: a line for each event that the command causes, and the records it
// reads.
#pragma once

#include "core/teaching/commands/facts/facts.h"

namespace minikafka {

class ConsoleAnswer {
public:
    /// Make it before the command runs.
    ConsoleAnswer(Command command, Facts& facts);

    void observe(const Event& event);
    void addRecords(const RecordBatches& read);
    void addText(std::string_view text) { m_text += text; }
    Result<std::string> finish(const Result<void>& outcome) const;

private:
    Command m_command;
    Facts& m_facts;
    std::string m_text;
};

/// If the command named a topic or a group that does not exist, adds a guess at the name that was meant.
[[nodiscard]] Error withSuggestion(Error error, const Command& command, Facts& facts);

} // namespace minikafka
