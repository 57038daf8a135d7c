#include "app/subcommands.h"
#include "core/runtime/desktop/temporary_folder.h"

using namespace minikafka;

int main(int argc, char** argv)
{
    QCoreApplication::setApplicationName("minikafka");
    QCoreApplication::setApplicationVersion(MINIKAFKA_VERSION);

    // Parse the options before Qt's application object exists, because only the window may ask for a display.
    const auto options = parseOptions(programArguments(argc, argv));
    if (!options) {
        complain(options.error().message, "\nSee minikafka --help.");
        return ExitStatus::WrongUsage;
    }

    if (options->mode != Options::Mode::Window)
        useTerminal();
    TemporaryFolder::removeLeftovers();
    const auto statusOf = [](const Result<void>& outcome) {
        if (!outcome)
            complain(outcome.error().message);
        return outcome ? ExitStatus::Done : ExitStatus::Failed;
    };
    const auto withoutDisplay = [&](Result<void> (*subcommand)(const Options&)) {
        const QCoreApplication application(argc, argv);
        return statusOf(subcommand(*options));
    };
    switch (options->mode) {
    case Options::Mode::Help: std::cout << helpText(); break;
    case Options::Mode::Version: std::cout << "minikafka " << MINIKAFKA_VERSION << '\n'; break;
    case Options::Mode::Serve:
        qputenv("QT_NO_GLIB", "1"); // Qt's own event loop is quicker, and there is no desktop to share one with.
        return withoutDisplay(serve);
    case Options::Mode::Run: return withoutDisplay(runScript);
    case Options::Mode::Import:
    case Options::Mode::Export: return withoutDisplay(transferData);
    case Options::Mode::Bench: return withoutDisplay(bench);
    case Options::Mode::Check: return check(*options) ? ExitStatus::Done : ExitStatus::Failed;
    case Options::Mode::Dump: return dumpFiles(*options) ? ExitStatus::Done : ExitStatus::Failed;
    case Options::Mode::Window: return statusOf(openWindow(*options, argc, argv));
    }
    return ExitStatus::Done;
}
