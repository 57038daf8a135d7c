// The cluster that a session uses, and the parts that come with it. Whoever opens a session chooses the backend. All
// other code asks for the part that it needs, and never for the kind of cluster.
#pragma once

#include "core/adapters/librdkafka/remote_cluster.h"
#include "core/kafka/broker/broker.h"
#include "core/kafka/protocol/service.h"
#include "core/teaching/inspect/traffic.h"

namespace minikafka {

struct SessionOptions {
    Clock& clock;
    bool isWatched = false; ///< A window shows the session, so it keeps what the charts and Activity need.
    EventSink listener = [](const Event&) {};
    Clock& clientClock = clock; ///< For the teaching clients. The window can pause this clock.
};

struct Backend {
    std::unique_ptr<wire::Traffic> traffic; ///< Observes `kafka`. Null unless a window shows the session.
    /// Serves Kafka's protocol, or is null. It outlives the cluster, whose last answers pass through it.
    std::unique_ptr<wire::Service> kafka;
    std::shared_ptr<Cluster> cluster;
    std::shared_ptr<Inspect> inspector;
    Broker* broker = nullptr;                    ///< The cluster, if it runs in this process on a data folder.
    remote::RemoteCluster* connection = nullptr; ///< The cluster, if it is reached over a network.

    Path importJournalFolder;          ///< Where an unfinished import notes how far it has got.
    bool confirmsResets = false;       ///< The user must confirm each reset of a group's offsets.
    bool sharesTopicsOneByOne = false; ///< Guests can use only the topics that the teacher has chosen.
};

/// The backend must send its events to `events`, which outlives it.
using OpenBackend = std::function<Result<Backend>(const SessionOptions&, const EventSink& events)>;

/// Mini Kafka's own broker, on the data folder that `options` names.
[[nodiscard]] OpenBackend dataFolderBackend(FileSystem& disk, const BrokerOptions& options);

} // namespace minikafka
