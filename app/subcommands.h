// The ways to run the program. Each returns the exit status.
#pragma once

#include "app/options.h"

namespace minikafka {

int serve(const Options& options, int& argc, char** argv);
int runScript(const Options& options, int& argc, char** argv);
int transferData(const Options& options, int& argc, char** argv);
int check(const Options& options);
int dumpFiles(const Options& options);
int bench(const Options& options, int& argc, char** argv);
int openWindow(const Options& options, int& argc, char** argv);

/// Runs one command in the same way as `run` does. Qt's application object must exist.
int playCommand(const Options& options, const Command& command, const std::function<void(const std::string&)>& print);

} // namespace minikafka
