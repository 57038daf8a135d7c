#include "app/process.h"
#include "app/subcommands.h"

#include <QCoreApplication>

#include <iostream>

namespace minikafka {

int serve(const Options& options, int& argc, char** argv)
{
    qputenv("QT_NO_GLIB", "1"); // Qt's own event loop is quicker, and there is no desktop to share one with.
    const QCoreApplication application(argc, argv);
    quitOnSignals();

    Workspace workspace(prepareWorkspace(options, "minikafka serve"), false, reportIfOnDisk);
    auto ready = workspace.openFolder(options.dataFolder.value_or(defaultDataFolder()));
    if (ready)
        ready = workspace.startHttp(options.httpPort);
    if (!ready) {
        std::cerr << "minikafka: " << ready.error().message;
        if (const int other = workspace.httpState().suggestedPort; other != 0)
            std::cerr << " Try --http-port " << other << '.';
        std::cerr << '\n';
        return ExitStatus::Failed;
    }

    std::cout << "listening on http://127.0.0.1:" << workspace.httpState().port << '\n' << std::flush;
    return QCoreApplication::exec();
}

} // namespace minikafka
