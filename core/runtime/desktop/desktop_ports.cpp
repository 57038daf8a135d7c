#include "core/runtime/desktop/desktop_ports.h"

#include "core/runtime/desktop/http_port.h"
#include "core/runtime/desktop/kafka_port.h"
#include "core/runtime/desktop/script_port.h"

namespace minikafka {
namespace {

class DesktopPorts final : public Ports {
public:
    DesktopPorts(Workspace& workspace, const PortOptions& options)
        : m_workspace(workspace)
        , m_http(workspace, options.http, options.share)
        , m_kafka(workspace, options.kafka)
    {
    }

    Result<void> startHttp(int port) override { return m_http.start(port); }
    Result<void> startKafka(int port) override { return m_kafka.start(port); }
    void stopHttp() override { m_http.stop(); }
    void stopKafka() override { m_kafka.stop(); }
    Result<void> setKafkaHost(const std::string& host) override { return m_kafka.setHost(host); }
    Result<std::string> share(const command::Share& request) override { return m_http.share(request); }

    [[nodiscard]] const PortState& httpState() const override { return m_http.state(); }
    [[nodiscard]] const PortState& kafkaState() const override { return m_kafka.state(); }
    [[nodiscard]] const std::shared_ptr<const ShareState>& shareState() const override { return m_http.shareState(); }

    void observe(const Event& event) override
    {
        m_kafka.observe(event);
        m_http.observe(event);
    }

    void sessionWillClose(const Session* next) override
    {
        m_scripts.reset();
        if (next && next->kafka())
            m_kafka.dropConnections();
        else
            m_kafka.stop();
        if (next)
            m_http.prepareFor(*next);
    }

    void sessionOpened(Session& session) override
    {
        const DataFolder* folder = session.dataFolder();
        if (!folder || !folder->checkWritable())
            return;
        m_scripts = ScriptPort::open(m_workspace.disk(), m_workspace.clock(), folder->path(),
                                     [this](const Command& command, Reply<std::string> reply) {
                                         m_workspace.hooks().requestArrived();
                                         m_workspace.perform(command, true, std::move(reply));
                                     });
    }

private:
    Workspace& m_workspace;
    HttpPort m_http;
    KafkaPort m_kafka;
    std::unique_ptr<ScriptPort> m_scripts;
};

} // namespace

std::unique_ptr<Ports> makeDesktopPorts(Workspace& workspace, const PortOptions& options)
{
    return std::make_unique<DesktopPorts>(workspace, options);
}

} // namespace minikafka
