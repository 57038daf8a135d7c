// The ways to run the program, and what they share.
#pragma once

#include "app/options.h"
#include "app/system.h"
#include "core/base/io/disk_file_system.h"
#include "core/runtime/desktop/desktop_platform.h"

#include <QCoreApplication>

#include <iostream>

namespace minikafka {

Result<void> openWindow(const Options& options, int& argc, char** argv);
// These two continue after a problem, so they print each problem themselves. They return whether all was well.
bool check(const Options& options);
bool dumpFiles(const Options& options);
// For these, Qt's application object must exist.
Result<void> serve(const Options& options);
Result<void> runScript(const Options& options);
Result<void> transferData(const Options& options);
Result<void> bench(const Options& options);

/// Runs a script here, or in the process that holds the data folder. `explain` rewords the script's own errors.
Result<void> play(const Options& options, const std::string& text, const Print& print,
                  const std::function<std::string(std::string)>& explain);

// What they share (process.cpp).

/// Opens the data folder, or connects to the cluster and waits until that has worked or failed.
Result<void> openWorkspace(Workspace& workspace, const Options& options);

/// Raises the process's limit on file descriptors if it can, and limits the ports' connections to fit.
[[nodiscard]] Platform preparePlatform(const Options& options);

/// `role` names this process to another process that finds the data folder locked.
[[nodiscard]] WorkspaceOptions workspaceOptions(const Options& options, std::string_view role);

/// Prints a line to standard error, after the program's name.
template <class... Pieces>
void complain(const Pieces&... pieces)
{
    useTerminal();
    std::cerr << concat("minikafka: ", pieces..., "\n");
}

/// Prints to standard error what the broker finds on disk. For the subcommands that have no window.
void reportIfOnDisk(const Event& event);

} // namespace minikafka
