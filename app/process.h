// What the program asks of the operating system as a process: signals, descriptors and standard error.
#pragma once

#include "app/options.h"
#include "core/runtime/workspace.h"

namespace minikafka {

/// Makes SIGINT, SIGTERM and SIGHUP leave the event loop, so that the broker closes in good order. Needs the
/// application.
void quitOnSignals();

/// Whether one of those has come since.
[[nodiscard]] bool wasSignalled();

/// Opens the data folder, or connects to the cluster and waits until that has worked or failed.
Result<void> openWorkspace(Workspace& workspace, const Options& options);

/// By default a closed pipe or a limit on file size kills the process. After this they are errors, to be reported.
void survivePipesAndFileLimits();

/// Raises the process's descriptor limit if it can, and sizes the HTTP server to fit it.
/// `role` is how a second process on the same folder will hear of this one.
[[nodiscard]] WorkspaceOptions prepareWorkspace(const Options& options, std::string_view role);

/// Tells standard error of what the broker finds on disk. For the commands that have no window to show it in.
void reportIfOnDisk(const Event& event);

} // namespace minikafka
