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
    auto ready = openWorkspace(workspace, options);
    if (ready && options.http)
        ready = workspace.startHttp(options.httpPort);
    if (ready && options.host)
        ready = workspace.share().start(*options.host);
    for (const std::string& topic : options.sharedTopics) {
        const auto shared = workspace.share().perform({command::Share::Act::ShareTopic, topic});
        if (ready && !shared)
            ready = fail(shared.error());
    }
    if (ready && options.kafkaHost)
        ready = workspace.kafkaPort().setHost(*options.kafkaHost);
    if (ready && options.kafkaPort)
        ready = workspace.kafkaPort().start(*options.kafkaPort);
    const PortState& http = workspace.httpState();
    const PortState& kafka = workspace.kafkaPort().state();
    if (!ready) {
        std::cerr << "minikafka: " << ready.error().message;
        if (http.suggestedPort != 0 || kafka.suggestedPort != 0)
            std::cerr << (http.suggestedPort != 0 ? " Try --http-port " : " Try --kafka-port ")
                      << std::max(http.suggestedPort, kafka.suggestedPort) << '.';
        std::cerr << '\n';
        return ExitStatus::Failed;
    }

    if (http.isOn)
        std::cout << "listening on http://127.0.0.1:" << http.port << '\n';
    if (options.remote)
        std::cout << "in front of " << options.remote->settings.servers()
                  << (options.remote->allowsWrites ? ", with writes allowed\n" : ", read-only\n");
    if (options.host)
        std::cout << invitationOf(*workspace.share().state()) << '\n';
    if (kafka.isOn)
        std::cout << "Kafka clients connect to "
                  << withPort(options.kafkaHost ? kafka.networkAddress : "127.0.0.1", kafka.port) << '\n';
    if (options.kafkaHost)
        std::cerr << "minikafka: The Kafka port is open to the network, and has no join code and no limits. Whoever "
                     "reaches it can read, write and delete every topic.\n";
    std::cout << std::flush;
    return QCoreApplication::exec();
}

} // namespace minikafka
