// The window's handle on the broker, and the only place where two threads meet.
//
// The workspace lives on a thread of its own. Every call here posts a message to it and returns at once, so the window
// never waits for the disk. What comes back is snapshots. The next one is not made until the window has taken the
// last, and never sooner than a frame after it, so a flood of changes becomes one picture and nothing piles up.
#pragma once

#include "core/runtime/classroom.h"

#include <QObject>
#include <QThread>

namespace minikafka {

class Engine final : public QObject {
    Q_OBJECT

public:
    explicit Engine(const WorkspaceOptions& options, QObject* parent = nullptr);
    ~Engine() override;

    /// In a folder that is new and empty, runs `welcome`, so that there is something to look at.
    void openFolder(const Path& folder, std::vector<Command> welcome = {});
    void connectTo(remote::RemoteOptions options);
    void allowWrites(bool allows);
    void startHttp(int port);
    void stopHttp();
    void startKafka(int port);
    void stopKafka();
    void setKafkaHost(std::string host);
    /// Returns the command's number: a snapshot whose `commandsDone` has reached it shows its effect.
    std::uint64_t run(Command command);
    /// A line from the console. A snapshot brings the reply.
    void enter(std::string line);
    /// Lets `job` work with the lessons and the sandbox, on their thread. A snapshot brings its error, if any.
    void inClassroom(std::function<Result<void>(Classroom&)> job);
    void setView(const WindowView& view);

    /// Whether the last snapshot was made after everything that has been asked for here.
    [[nodiscard]] bool isCaughtUp() const { return m_requestsShown == m_requestsSent; }

Q_SIGNALS:
    void snapshotArrived(const minikafka::SnapshotPtr& snapshot);

private:
    class Worker;
    void post(std::function<void(Worker&)> job);
    /// Posts a job whose outcome a snapshot must show.
    void request(std::function<void(Worker&)> job);
    void deliver(const SnapshotPtr& snapshot, std::uint64_t requestsDone);

    QThread m_thread;
    QObject m_mailbox;                ///< Lives on that thread; what is posted to it runs there.
    std::unique_ptr<Worker> m_worker; ///< Made, used and destroyed on that thread only.
    WindowView m_view;
    std::uint64_t m_commandsSent = 0;
    std::uint64_t m_requestsSent = 0;
    std::uint64_t m_requestsShown = 0;
};

} // namespace minikafka
