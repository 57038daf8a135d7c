#include "tests/support/stand_in.h"

#include "core/base/text/text.h"
#include "tests/support/raw_client.h"

namespace minikafka::testing {

StandIn::StandIn()
{
    QObject::connect(&m_engine, &Engine::snapshotArrived, &m_engine,
                     [this](const SnapshotPtr& snapshot) { m_snapshot = snapshot; });
    m_engine.openFolder(m_folder / "data");
    start();
}

void StandIn::start()
{
    m_engine.startPort(PortKind::Kafka, m_port);
    catchUp();
    m_port = m_snapshot->kafka.port;
}

void StandIn::stop()
{
    m_engine.stopPort(PortKind::Kafka);
    catchUp();
}

void StandIn::run(std::string_view script)
{
    const auto lines = parseScript(script);
    for (const ScriptLine& line : lines.value()) {
        const std::uint64_t number = m_engine.run(line.command);
        if (!eventually([&] { return m_snapshot->commandsDone >= number; }))
            qFatal("The stand-in did not finish a command.");
    }
}

void StandIn::catchUp()
{
    if (!eventually([&] { return m_engine.isCaughtUp(); }))
        qFatal("The stand-in does not answer.");
}

std::string StandIn::address() const
{
    return concat("127.0.0.1:", m_port);
}

remote::RemoteOptions StandIn::options(bool allowsWrites) const
{
    return {remote::settingsFrom(address(), {}).value(), allowsWrites};
}

} // namespace minikafka::testing
