// Something for librdkafka to talk to where there is no real Kafka: our own Kafka port, on a thread of its own.
#pragma once

#include "core/adapters/librdkafka/remote_cluster.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/runtime/engine.h"
#include "tests/kafka/support/scratch.h"

namespace minikafka::testing {

class StandIn {
public:
    StandIn();

    /// The same port again, after stop().
    void start();
    void stop();
    /// Carries out a script, behind its clients' backs.
    void run(std::string_view script);

    [[nodiscard]] std::string address() const;
    [[nodiscard]] remote::RemoteOptions options(bool allowsWrites) const;
    [[nodiscard]] const Snapshot& snapshot() const { return *m_snapshot; }

private:
    void catchUp();

    Scratch m_folder;
    SnapshotPtr m_snapshot;
    Engine m_engine{desktopPlatform()};
    int m_port = 0;
};

} // namespace minikafka::testing
