#include "app/subcommands.h"

namespace minikafka {

Result<void> serve(const Options& options)
{
    quitOnSignals();
    Workspace workspace(preparePlatform(options), workspaceOptions(options, "minikafka serve"), false, reportIfOnDisk);
    Ports& ports = *workspace.ports();
    const auto share = [&ports](command::Share::Act act, const std::string& subject) {
        const auto answer = ports.http->share({act, subject});
        return answer ? Result<void>{} : fail(answer.error());
    };
    auto ready = openWorkspace(workspace, options);
    if (ready && options.http)
        ready = ports.http->start(options.httpPort);
    if (ready && options.host)
        ready = share(command::Share::Act::Start, *options.host);
    for (const std::string& topic : options.sharedTopics) {
        if (ready)
            ready = share(command::Share::Act::ShareTopic, topic);
    }
    if (ready && options.kafkaHost)
        ready = ports.kafka->setHost(*options.kafkaHost);
    if (ready && options.kafkaPort)
        ready = ports.kafka->start(*options.kafkaPort);
    const PortState& http = ports.http->state();
    const PortState& kafka = ports.kafka->state();
    if (const int suggested = std::max(http.suggestedPort, kafka.suggestedPort); !ready && suggested != 0)
        append(ready.error().message, " Try --", http.suggestedPort != 0 ? "http" : "kafka", "-port ", suggested, ".");
    if (!ready)
        return ready;

    if (http.isOn)
        std::cout << "listening on http://127.0.0.1:" << http.port << '\n';
    if (options.remote)
        std::cout << "in front of " << options.remote->settings.servers()
                  << (options.remote->allowsWrites ? ", with writes allowed\n" : ", read-only\n");
    if (options.host)
        std::cout << invitationOf(*ports.http->shareState()) << '\n';
    if (kafka.isOn)
        std::cout << "Kafka clients connect to "
                  << withPort(options.kafkaHost ? kafka.networkAddress : "127.0.0.1", kafka.port) << '\n';
    if (options.kafkaHost)
        complain("The Kafka port is open to the network, and has no join code and no limits. Whoever reaches it can "
                 "read, write and delete every topic.");
    std::cout << std::flush;
    QCoreApplication::exec();
    return {};
}

} // namespace minikafka
