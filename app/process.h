// What the program asks of the operating system as a process: signals, descriptors and standard error.
#pragma once

#include "app/options.h"
#include "core/runtime/desktop/desktop_platform.h"

namespace minikafka {

/// Makes SIGINT, SIGTERM and SIGHUP end the event loop, so that the broker closes cleanly. Qt's application object must
/// exist.
void quitOnSignals();

/// Whether one of those signals has arrived.
[[nodiscard]] bool wasSignalled();

/// Opens the data folder, or connects to the cluster and waits until that has worked or failed.
Result<void> openWorkspace(Workspace& workspace, const Options& options);

/// By default a closed pipe or a limit on file size kills the process. After this they are errors, to be reported.
void survivePipesAndFileLimits();

/// Raises the process's limit on file descriptors if it can, and limits the ports' connections to fit.
[[nodiscard]] Platform preparePlatform(const Options& options);

/// `role` names this process to another process that finds the data folder locked.
[[nodiscard]] WorkspaceOptions workspaceOptions(const Options& options, std::string_view role);

/// Prints to standard error what the broker finds on disk. For the subcommands that have no window.
void reportIfOnDisk(const Event& event);

} // namespace minikafka
