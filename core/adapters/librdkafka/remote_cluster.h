// The Cluster that is a real Kafka, through librdkafka. docs/real-kafka.md says what it offers.
//
// Like the broker, it belongs to one thread and answers through callbacks. librdkafka's calls block, so they run on
// threads of its own, which are handed plain values and hand back plain values. What they learn goes into a *mirror*,
// and that is what the window draws.
#pragma once

#include "core/adapters/librdkafka/client_settings.h"
#include "core/adapters/views/snapshot.h"
#include "core/kafka/api/cluster.h"

namespace minikafka::remote {

/// The state of the connection.
struct RemoteState {
    enum class Phase { Connecting, Live, Disconnected };

    std::string servers;
    std::string unusedNotice = {}; ///< As in ClientSettings.
    bool allowsWrites = false;
    Phase phase = Phase::Connecting;
    std::string problem = {}; ///< Even a cluster that is Live may have a broker that cannot be reached.
    std::optional<TimestampMs> lastHeard = {};
    std::map<int, Address> brokers = {}; ///< By id.

    /// Whether the connection is lost, so that the data on screen is from the time `lastHeard`.
    [[nodiscard]] bool isStale() const { return phase == Phase::Disconnected && lastHeard; }
};

struct RemoteOptions {
    ClientSettings settings;
    bool allowsWrites = false;
};

class RemoteCluster : public Cluster, public Inspect {
public:
    /// Whether this build has librdkafka.
    [[nodiscard]] static bool isAvailable();
    /// Returns at once; state() reports the progress. It fails only for settings that cannot work.
    /// With `isWatched`, all offsets are kept fresh, not only the list of topics. A Qt event loop is needed.
    static Result<std::unique_ptr<RemoteCluster>> connect(Clock& clock, const RemoteOptions& options, bool isWatched,
                                                          EventSink events);

    [[nodiscard]] GroupProtocol* groupProtocol() final { return nullptr; }
    [[nodiscard]] TransactionProtocol* transactionProtocol() final { return nullptr; }
    [[nodiscard]] ShareProtocol* shareProtocol() final { return nullptr; }
    [[nodiscard]] PartitionAdmin* partitionAdmin() final { return nullptr; }
    [[nodiscard]] Faults* faults() final { return nullptr; }
    [[nodiscard]] virtual const RemoteState& state() const = 0;
    virtual void allowWrites(bool allows) = 0;
    /// Fails with ReadOnly until writes are allowed.
    virtual Result<void> checkWritable() const = 0;

    /// The last known state of the cluster. The mirror answers each request before the call returns.
    [[nodiscard]] virtual ClusterInfo& mirror() = 0;
    /// Updates the mirror for a topic and its groups. If `topic` is empty, it updates the list of topics.
    virtual void refresh(const std::string& topic, Reply<void> reply) = 0;
};

} // namespace minikafka::remote
