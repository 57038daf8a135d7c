#include "core/runtime/desktop/desktop_platform.h"

#include "core/base/io/disk_file_system.h"
#include "core/base/io/mailbox.h"
#include "core/kafka/record/crc32c.h"

#include <QStandardPaths>
#include <QThread>

#include <latch>

namespace minikafka {
namespace {

/// The broker gets a thread of its own, so that the window never waits for the disk.
class ThreadExecutor final : public Executor {
public:
    ThreadExecutor()
    {
        m_thread.setObjectName("broker");
        m_mailbox.moveToThread(&m_thread);
        m_thread.start();
    }

    ~ThreadExecutor() override
    {
        std::latch jobsDone(1);
        m_mailbox.post([&jobsDone] { jobsDone.count_down(); });
        jobsDone.wait();
        m_thread.quit();
        m_thread.wait();
    }

    void post(std::function<void()> job) override { m_mailbox.post(std::move(job)); }

private:
    QThread m_thread;
    Mailbox m_mailbox;
};

OpenBackend librdkafkaBackend(const remote::RemoteOptions& options)
{
    return [options](const SessionOptions& session, const EventSink& events) -> Result<Backend> {
        auto connected = remote::RemoteCluster::connect(session.clock, options, session.isWatched, events);
        if (!connected)
            return fail(connected.error());
        const Path appData = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString();
        Backend backend;
        const std::shared_ptr<remote::RemoteCluster> cluster = std::move(*connected);
        backend.cluster = cluster;
        backend.inspector = cluster;
        backend.connection = cluster.get();
        backend.importJournalFolder = appData / "imports" / hexadecimal(crc32c(backend.connection->state().servers));
        backend.confirmsResets = session.isWatched; // Only a window can ask the user.
        backend.sharesTopicsOneByOne = true;
        return backend;
    };
}

} // namespace

Platform desktopPlatform(const PortOptions& ports)
{
    const auto disk = std::make_shared<DiskFileSystem>();
    return {.disk = disk,
            .makeScratchDisk = temporaryDisksOn(*disk),
            .makeExecutor = [] { return std::make_unique<ThreadExecutor>(); },
            .makePorts = [ports](Workspace& it) { return Ports{makeHttpPort(it, ports), makeKafkaPort(it, ports)}; },
            .openScriptPort = openScriptPort,
            .realClusterBackend = librdkafkaBackend,
            .makeLab = makeThreadedLab,
            .post = sendHttpPost,
            .features = {.httpPort = http::Server::isAvailable(),
                         .kafkaPort = true,
                         .realCluster = remote::RemoteCluster::isAvailable(),
                         .lab = true}};
}

} // namespace minikafka
