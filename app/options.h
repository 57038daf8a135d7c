// The command line.
#pragma once

#include "core/adapters/librdkafka/remote_cluster.h"
#include "core/base/io/files.h"
#include "core/teaching/commands/command.h"

#include <QStringList>

namespace minikafka {

/// Where topics are kept unless the user chooses another folder.
[[nodiscard]] Path defaultDataFolder();

struct Options {
    enum class Mode { Serve, Run, Check, Dump, Bench, Import, Export, Window, Help, Version };

    Mode mode = Mode::Window;
    std::optional<Path> dataFolder = {};
    int httpPort = 8000;
    bool http = true;
    Durability durability = Durability::Written;
    std::string script = {};               ///< For `run`: a file, or "-".
    std::vector<std::string> lessons = {}; ///< Names or files. The window opens at most one.
    std::vector<Path> answers = {};
    std::vector<Path> dumped = {};
    std::vector<Experiment> experiments = {};
    std::optional<Path> csv = {};
    bool replacesCsv = false;
    std::optional<int> kafkaPort = {};
    std::optional<std::string> host = {}; ///< This and the next field are set only for access from other computers.
    std::optional<Command> transfer = {};
    std::optional<remote::RemoteOptions> remote = {};
    std::vector<std::string> sharedTopics = {};

    [[nodiscard]] bool opensPorts() const { return mode == Mode::Window || mode == Mode::Serve; }
    [[nodiscard]] Path folder() const { return dataFolder.value_or(defaultDataFolder()); }
};

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2 };

/// `arguments` starts with the program's name.
Result<Options> parseOptions(const QStringList& arguments);
[[nodiscard]] std::string helpText();

} // namespace minikafka
