// What the window calls to reach the broker.
//
// The workspace lives on the platform's executor, which on a desktop is another thread. Every call here posts a job to
// the executor and returns at once, and the results come back as snapshots. The next snapshot is made only after the
// window has taken the last one, and at most once a frame, so many changes become one picture and no queue grows.
#pragma once

#include "core/base/io/mailbox.h"
#include "core/runtime/classroom.h"

#include <QObject>

namespace minikafka {

class Engine final : public QObject {
    Q_OBJECT

public:
    explicit Engine(const Platform& platform, const WorkspaceOptions& options = {});
    /// Waits for the jobs that were posted.
    ~Engine() override;

    [[nodiscard]] const Features& features() const { return m_features; }

    /// In a folder that is new and empty, runs `welcome`, so that there is something to look at.
    void openFolder(const Path& folder, std::vector<Command> welcome = {});
    void connectTo(remote::RemoteOptions options);
    void allowWrites(bool allows);
    void startPort(PortKind kind, int port)
    {
        usePorts([=](Ports& ports) { std::ignore = ports.of(kind).start(port); });
    }
    void stopPort(PortKind kind)
    {
        usePorts([=](Ports& ports) { ports.of(kind).stop(); });
    }
    /// Returns the command's number: a snapshot whose `commandsDone` has reached it shows its effect.
    std::uint64_t run(Command command);
    /// A line from the console. A snapshot brings the reply.
    void enter(std::string line);
    /// Lets `job` work with the lessons and the sandbox, on the executor. A snapshot brings its error, if any.
    void inClassroom(std::function<Result<void>(Classroom&)> job);
    void setViews(const std::vector<WindowView>& views);

    /// Whether the last snapshot was made after everything that has been asked for here.
    [[nodiscard]] bool isCaughtUp() const { return m_requestsShown == m_requestsSent; }

Q_SIGNALS:
    void snapshotArrived(const minikafka::SnapshotPtr& snapshot);

private:
    class Worker;
    /// Posts a job whose outcome a snapshot must show.
    void request(std::function<void(Worker&)> job);
    /// The outcome is in the state of the port. Without ports, the next snapshot carries a failure.
    void usePorts(std::function<void(Ports&)> job);
    void deliver(const SnapshotPtr& snapshot, std::uint64_t requestsDone);

    Features m_features;
    Mailbox m_snapshots;              ///< Brings each snapshot to the window's thread.
    std::unique_ptr<Worker> m_worker; ///< Only the executor's jobs make, use and destroy it.
    std::unique_ptr<Executor> m_executor;
    std::vector<WindowView> m_views;
    std::uint64_t m_commandsSent = 0;
    std::uint64_t m_requestsSent = 0;
    std::uint64_t m_requestsShown = 0;
};

} // namespace minikafka
