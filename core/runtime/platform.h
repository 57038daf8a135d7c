// All that the engine needs from the computer that it runs on. The program chooses a platform at its start, and the
// rest of the code does not know which one it has.
#pragma once

#include "core/runtime/ports.h"
#include "core/teaching/lab/lab.h"
#include "core/teaching/sandbox/scratch_disk.h"
#include "core/teaching/session/backend.h"

namespace minikafka {

class Workspace;

/// Runs the broker's jobs one at a time, in order, on one thread that has a Qt event loop.
class Executor {
public:
    /// Returns when every job that was posted has run.
    virtual ~Executor() = default;
    /// Returns before the job runs.
    virtual void post(std::function<void()> job) = 0;
};

/// What the window may offer. It hides the rest.
struct Features {
    bool httpPort = false;
    bool kafkaPort = false;
    bool realCluster = false;
    bool lab = false;
};

struct Platform {
    /// For data folders, lesson files, scripts and progress. Only the executor's thread uses it.
    std::shared_ptr<FileSystem> disk;
    MakeScratchDisk makeScratchDisk;
    std::function<std::unique_ptr<Executor>()> makeExecutor;

    // Each of these four is empty on a platform that lacks it.
    std::function<Ports(Workspace&)> makePorts = {};
    /// Takes scripts from `minikafka run` for the open data folder, for as long as the returned object lives.
    std::function<std::shared_ptr<void>(Workspace&)> openScriptPort = {};
    std::function<OpenBackend(const remote::RemoteOptions&)> realClusterBackend = {};
    std::function<std::unique_ptr<lab::Lab>(std::function<void()> changed)> makeLab = {};

    Features features = {};
};

/// Files in memory, and the broker on the window's own thread. It has no ports, no real cluster and no speed lab.
[[nodiscard]] Platform memoryPlatform();

/// The error for a part that the platform lacks. `part` starts the sentence, as "The speed lab" does.
[[nodiscard]] tl::unexpected<Error> needsDesktop(std::string_view part);

} // namespace minikafka
