#include "app/subcommands.h"
#include "core/runtime/desktop/temporary_folder.h"

#include <QCoreApplication>

#include <iostream>

using namespace minikafka;

int main(int argc, char** argv)
{
    QCoreApplication::setApplicationName("minikafka");
    QCoreApplication::setApplicationVersion(MINIKAFKA_VERSION);

    // Parse the options before Qt's application object exists, because only the window may ask for a display.
    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments << QString::fromLocal8Bit(argv[i]);
    const auto options = parseOptions(arguments);
    if (!options) {
        std::cerr << "minikafka: " << options.error().message << "\nSee minikafka --help.\n";
        return ExitStatus::WrongUsage;
    }

    TemporaryFolder::removeLeftovers();
    switch (options->mode) {
    case Options::Mode::Help: std::cout << helpText(); break;
    case Options::Mode::Version: std::cout << "minikafka " << MINIKAFKA_VERSION << '\n'; break;
    case Options::Mode::Serve: return serve(*options, argc, argv);
    case Options::Mode::Run: return runScript(*options, argc, argv);
    case Options::Mode::Import:
    case Options::Mode::Export: return transferData(*options, argc, argv);
    case Options::Mode::Check: return check(*options);
    case Options::Mode::Dump: return dumpFiles(*options);
    case Options::Mode::Bench: return bench(*options, argc, argv);
    case Options::Mode::Window: return openWindow(*options, argc, argv);
    }
    return ExitStatus::Done;
}
