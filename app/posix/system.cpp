#include "app/system.h"

#include <QCoreApplication>
#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <tuple>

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

QStringList programArguments(int argc, char** argv)
{
    return {argv, argv + argc};
}

void useTerminal() {}

bool errorsGoToTerminal()
{
    return ::isatty(STDERR_FILENO) != 0;
}

Shell usualShell()
{
    return Shell::Bash;
}

bool hasDisplay()
{
#ifdef Q_OS_DARWIN
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
           || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

void quitOnSignals()
{
    if (::pipe(signalPipe.data()) != 0)
        return;
    auto* notifier = new QSocketNotifier(signalPipe[0], QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, notifier, [notifier] {
        notifier->setEnabled(false);
        QCoreApplication::exit();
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

void survivePipesAndFileLimits()
{
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
}

bool wasPipeClosed()
{
    return errno == EPIPE;
}

std::size_t allowOpenFiles(std::size_t wanted)
{
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted)
        return wanted;
    const rlimit raised{std::min<rlim_t>(wanted, limit.rlim_max), limit.rlim_max};
    return ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

} // namespace minikafka
