// All that the engine needs from the computer that it runs on. The program chooses a platform at its start, and the
// rest of the code does not know which one it has.
#pragma once

#include "core/teaching/commands/command.h"
#include "core/teaching/inspect/snapshot.h"
#include "core/teaching/sandbox/scratch_disk.h"
#include "core/teaching/session/backend.h"

namespace minikafka {

namespace http {
class Guests;
} // namespace http

class Session;
class Workspace;

/// Runs the broker's jobs one at a time, in order, on one thread that has a Qt event loop.
class Executor {
public:
    /// Returns when every job that was posted has run.
    virtual ~Executor() = default;
    /// Returns before the job runs.
    virtual void post(std::function<void()> job) = 0;
};

/// A network port through which other programs reach a workspace. It outlives the workspace's session, and serves
/// whichever session is open.
class Port {
public:
    virtual ~Port() = default;

    /// Port 0 picks a free port. If it cannot be opened, the old port stays open. state() holds the outcome too.
    virtual Result<void> start(int port) = 0;
    virtual void stop() = 0;
    [[nodiscard]] const PortState& state() const { return m_state; }

    // The workspace calls these two.
    virtual void observe(const Event& event) = 0;
    /// `next` replaces the workspace's session, if that has one. It is null if the workspace is closing.
    virtual void sessionWillClose(const Session* next) = 0;

protected:
    PortState m_state;
};

class HttpPort : public Port {
public:
    /// Starts or stops sharing the port with the class, or acts on the guests. Returns what a console prints.
    virtual Result<std::string> share(const command::Share& request) = 0;
    [[nodiscard]] virtual const std::shared_ptr<const ShareState>& shareState() const = 0;
};

class KafkaPort : public Port {
public:
    /// Lets these guests log in at these network addresses, whenever the port is on. No addresses close it to them.
    virtual void welcomeGuests(std::shared_ptr<http::Guests> guests, const std::vector<std::string>& addresses) = 0;
};

enum class PortKind { Http, Kafka };

struct Ports {
    std::unique_ptr<HttpPort> http;
    std::unique_ptr<KafkaPort> kafka;

    [[nodiscard]] Port& of(PortKind kind) const { return kind == PortKind::Http ? static_cast<Port&>(*http) : *kafka; }
};

/// The speed lab. Only a platform with threads and a real disk has one.
/// All calls, and all replies, are on the thread that made the Lab.
class Lab {
public:
    /// Cancels the experiment, and waits until its scratch folder is removed. No reply follows.
    virtual ~Lab() = default;

    /// Replies with the findings, as text. It runs one request at a time, and refuses a second.
    virtual void measure(const Path& dataFolder, const command::Measure& request, Reply<std::string> reply) = 0;
    /// Returns whether an experiment was running.
    virtual bool cancel() = 0;
    /// Removes the files that an experiment left in the data folder because its process was killed.
    virtual void removeLeftovers(const Path& dataFolder) = 0;

    [[nodiscard]] virtual const lab::LabState& state() const = 0;
};

struct HttpPost {
    std::string host;
    int port = 0;
    std::string path;
    std::string bearer; ///< Only letters and digits. It may be empty.
    std::string body;
};

struct HttpAnswer {
    int status = 0;
    std::string body;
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
    /// Calls its argument once all that has been written to `disk` would outlive the program, or once the user has been
    /// told that it would not. On a real disk that is at once. The window sees no change until then.
    std::function<void(std::function<void()>)> whenWritesAreKept = [](const auto& next) { next(); };

    // Each of these five is empty on a platform that lacks it.
    std::function<Ports(Workspace&)> makePorts = {};
    /// Takes scripts from `minikafka run` for the open data folder, for as long as the returned object lives.
    std::function<std::shared_ptr<void>(Workspace&)> openScriptPort = {};
    std::function<OpenBackend(const remote::RemoteOptions&)> realClusterBackend = {};
    std::function<std::unique_ptr<Lab>(std::function<void()> changed)> makeLab = {};
    /// Sends one request to another computer, and replies later. Destroying the returned object cancels it.
    std::function<std::shared_ptr<void>(const HttpPost&, Reply<HttpAnswer>)> post = {};

    Features features = {};
};

/// Files in memory, and the broker on the window's own thread. It has no ports, no real cluster and no speed lab.
[[nodiscard]] Platform memoryPlatform();

/// The error for a part that the platform lacks. `part` starts the sentence, as "The speed lab" does.
[[nodiscard]] tl::unexpected<Error> needsDesktop(std::string_view part);

} // namespace minikafka
