#include "app/subcommands.h"

#include <QFileInfo>
#include <QSysInfo>

namespace minikafka {

Result<void> openWorkspace(Workspace& workspace, const Options& options)
{
    if (!options.remote)
        return workspace.openFolder(options.folder());
    if (const std::string& notice = options.remote->settings.unusedNotice; !notice.empty())
        complain(notice);
    if (auto connected = workspace.connectTo(*options.remote); !connected)
        return connected;
    const remote::RemoteState& state = workspace.session()->connection()->state();
    while (state.phase == remote::RemoteState::Phase::Connecting && !wasSignalled())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (wasSignalled() || state.phase != remote::RemoteState::Phase::Live)
        return fail(ErrorCode::Unavailable,
                    wasSignalled() ? "Stopped before the cluster had answered." : state.problem);
    if (!state.problem.empty())
        complain(state.problem);
    return {};
}

WorkspaceOptions workspaceOptions(const Options& options, std::string_view role)
{
    return {options.durability,
            concat(role, " (process ", QCoreApplication::applicationPid(), " on ",
                   QSysInfo::machineHostName().toStdString(), ")"),
            options.mode == Options::Mode::Serve || options.mode == Options::Mode::Window};
}

Platform preparePlatform(const Options& options)
{
    survivePipesAndFileLimits();
    PortOptions ports;
    ports.share.host = options.host.value_or(everyAddress);
    const Path here = QCoreApplication::applicationDirPath().toStdString();
    const Path installed = here / MINIKAFKA_INSTALLED_WEB_APP;
    ports.webApp = QFileInfo::exists(QString::fromStdString(installed.string())) ? installed : here / "web";

    constexpr std::size_t reserved = OpenFiles::maxOpen + 96;
    const std::size_t wanted = ports.http.maxConnections + ports.kafka.maxConnections + reserved;
    if (const std::size_t allowed = allowOpenFiles(wanted); allowed < wanted) {
        const std::size_t spare = std::max(allowed, reserved + 16) - reserved;
        ports.kafka.maxConnections = std::min(ports.kafka.maxConnections, spare / 3);
        const bool mayUseKafka = options.kafkaPort || options.mode == Options::Mode::Window;
        ports.http.maxConnections
            = std::min(ports.http.maxConnections, spare - (mayUseKafka ? ports.kafka.maxConnections : 0));
    }
    return desktopPlatform(ports);
}

void reportIfOnDisk(const Event& event)
{
    const auto* loaded = event.as<event::TopicLoaded>();
    const bool turnsClientAway
        = event.origin == Origin::Kafka && event.as<event::Refused>(); // The client gets no error.
    if ((event.origin != Origin::Broker && !turnsClientAway) || event.isBookkeeping()
        || (loaded && loaded->cause == event::TopicLoaded::Cause::FolderOpened))
        return;
    const Narration told = narrate(event);
    complain(loaded ? event.where.topic + ": " : "", told.headline, ". ", told.sentence);
}

} // namespace minikafka
