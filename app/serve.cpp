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
        std::cout << "Kafka clients connect to " << withPort("127.0.0.1", kafka.port) << '\n';
    if (!kafka.networkAddress.empty())
        std::cout << "guests log in at " << withPort(kafka.networkAddress, kafka.port)
                  << " with SASL_PLAINTEXT and PLAIN: their name, and the join code as the password\n";
    std::cout << std::flush;
    QCoreApplication::exec();
    return {};
}

} // namespace minikafka
