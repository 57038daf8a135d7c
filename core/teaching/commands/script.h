// A script is console commands, one a line. All of it is read and checked before any of it runs.
#pragma once

#include "core/teaching/commands/command.h"

#include <span>

namespace minikafka {

struct ScriptLine {
    int number = 0; ///< In its file, from 1.
    Command command;
};

using Script = std::vector<ScriptLine>;

inline constexpr std::int64_t maxScriptBytes = std::int64_t(16) << 20;
inline constexpr std::size_t maxScriptLines = 100'000;

/// "Line 7: " and the reason.
[[nodiscard]] tl::unexpected<Error> failAtLine(int number, std::string_view reason);

Result<Script> parseScript(std::span<const std::string> lines, int firstNumber);
/// A whole file, which must also stay within `workspaceBudget`.
Result<Script> parseScript(std::string_view bytes);

/// How much a script may ask for in all, counting what its running producers append while it waits.
/// Its running consumers may read ten times as much.
struct Budget {
    std::int64_t records;
    std::int64_t bytes;
    Milliseconds time;
};
inline constexpr Budget workspaceBudget{1'000'000, std::int64_t(1) << 30, std::chrono::hours(24)};

/// Names the line that goes past the budget.
Result<void> checkBudget(const Script& script, const Budget& budget);

} // namespace minikafka
