// How `minikafka run` reaches the process that holds a data folder: a local socket that only the same user may open,
// whose name is in @cluster/console. It works whether or not HTTP is on.
//
// The sender writes a line with the script's length, and the script. It gets lines back: "> " and a line of output,
// and at last either "done" or "! " and an error. If it goes away, or writes anything more, the script stops.
#pragma once

#include "core/base/io/file_system.h"
#include "core/teaching/session/script_player.h"

namespace minikafka {

class ScriptPort {
public:
    /// The caller must hold the folder's lock. Null if the socket cannot be made. The broker works without it.
    static std::unique_ptr<ScriptPort> open(FileSystem& disk, Clock& wall, const Path& folder, Perform perform);

    /// Runs a script in the process that holds `folder`, and blocks until it ends. Fails with Locked if nobody answers.
    static Result<void> send(
        FileSystem& disk, const Path& folder, std::string_view script,
        const std::function<void(const std::string&)>& print,
        const std::function<bool()>& isInterrupted = [] { return false; });

    virtual ~ScriptPort() = default;
};

} // namespace minikafka
