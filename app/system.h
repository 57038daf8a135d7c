// What the program asks of the operating system as a process. posix/ and windows/ each implement this.
#pragma once

#include "core/teaching/commands/curl.h"

#include <QStringList>

#include <cstddef>

namespace minikafka {

/// The command line, starting with the program's name.
[[nodiscard]] QStringList programArguments(int argc, char** argv);
/// Call it before printing anything. A Windows program with a window has no terminal until it asks for one.
void useTerminal();
[[nodiscard]] bool errorsGoToTerminal();
[[nodiscard]] bool hasDisplay();
[[nodiscard]] Shell usualShell();

/// Makes Ctrl+C, a request to end and a closed terminal end the event loop, so that the broker closes cleanly. Qt's
/// application object must exist.
void quitOnSignals();
/// Whether one of those has happened.
[[nodiscard]] bool wasSignalled();
/// By default a closed pipe or a limit on file size kills the process. After this they are errors, to be reported.
void survivePipesAndFileLimits();
/// Whether the last write failed because a reader such as `head` had stopped.
[[nodiscard]] bool wasPipeClosed();
/// Raises the limit on open files and sockets towards `wanted`, and returns the limit.
[[nodiscard]] std::size_t allowOpenFiles(std::size_t wanted);

} // namespace minikafka
