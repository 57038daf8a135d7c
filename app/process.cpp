#include "app/subcommands.h"

#include <QFileInfo>
#include <QSocketNotifier>
#include <QSysInfo>

#include <csignal>

#include <sys/resource.h>
#include <unistd.h>

namespace minikafka {
namespace {

/// A signal handler may do almost nothing, but it may write to a pipe, and the event loop can watch the other end.
std::array<int, 2> signalPipe{-1, -1};

volatile std::sig_atomic_t hasSignal = 0;

void forwardSignal(int /*number*/)
{
    hasSignal = 1;
    const int interrupted = errno;
    std::ignore = ::write(signalPipe[1], "!", 1);
    errno = interrupted;
}

} // namespace

void quitOnSignals()
{
    if (::pipe(signalPipe.data()) != 0)
        return;
    auto* notifier = new QSocketNotifier(signalPipe[0], QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, notifier, [notifier] {
        notifier->setEnabled(false);
        QCoreApplication::exit(ExitStatus::Done);
    });
    std::ignore = std::signal(SIGINT, forwardSignal);
    std::ignore = std::signal(SIGTERM, forwardSignal);
    if (std::signal(SIGHUP, forwardSignal) == SIG_IGN) // Under nohup, closing the terminal must not stop us.
        std::ignore = std::signal(SIGHUP, SIG_IGN);
}

bool wasSignalled()
{
    return hasSignal != 0;
}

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

void survivePipesAndFileLimits()
{
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
}

WorkspaceOptions workspaceOptions(const Options& options, std::string_view role)
{
    return {options.durability, concat(role, " (process ", QCoreApplication::applicationPid(), " on ",
                                       QSysInfo::machineHostName().toStdString(), ")")};
}

Platform preparePlatform(const Options& options)
{
    survivePipesAndFileLimits();
    PortOptions ports;
    ports.share.host = options.host.value_or(everyAddress);
    const Path here = QCoreApplication::applicationDirPath().toStdString();
    const Path installed = here / MINIKAFKA_INSTALLED_WEB_APP;
    ports.webApp = QFileInfo::exists(QString::fromStdString(installed.string())) ? installed : here / "web";

    constexpr rlim_t reserved = PosixFileSystem::maxOpenDescriptors + 96;
    const rlim_t wanted = ports.http.maxConnections + ports.kafka.maxConnections + reserved;
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < wanted) {
        const rlimit raised{std::min(wanted, limit.rlim_max), limit.rlim_max};
        const rlim_t allowed = ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
        const rlim_t spare = std::max(allowed, reserved + 16) - reserved;
        ports.kafka.maxConnections = std::min<rlim_t>(ports.kafka.maxConnections, spare / 3);
        const bool mayUseKafka = options.kafkaPort || options.mode == Options::Mode::Window;
        ports.http.maxConnections
            = std::min<rlim_t>(ports.http.maxConnections, spare - (mayUseKafka ? ports.kafka.maxConnections : 0));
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
