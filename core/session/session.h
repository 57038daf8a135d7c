// One open data folder: its broker, the teaching clients that use it, and the record of what they did.
// There is no Qt and no thread in it, so a test can drive a whole class by calling it.
#pragma once

#include "core/broker/broker.h"
#include "core/command/runner.h"
#include "core/session/snapshot.h"

namespace minikafka {

class Session {
public:
    /// `listener` hears every event. Only a session that `isWatched` keeps what the charts and Activity need.
    static Result<std::unique_ptr<Session>> open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                                 bool isWatched, EventSink listener);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] Broker& broker() { return *m_broker; }
    void run(const Command& command, Origin origin, Reply<void> done);
    /// For what happens outside the broker and its clients, such as a request that never reached a route.
    void announce(const Event& event);

    /// Fills in everything but the state of the folder and the port.
    [[nodiscard]] Snapshot snapshot(const WindowView& window);

private:
    Session(Clock& clock, bool isWatched, EventSink listener);
    [[nodiscard]] std::vector<Lane> lanes(const TopicSnapshot& topic) const;

    bool m_isWatched;
    EventSink m_listener;
    EventSink m_events; ///< For our parts: leads to announce().
    Journal m_journal;
    History m_history;
    std::shared_ptr<const HistoryTable> m_table;
    std::uint64_t m_tableRevision = 0;
    std::unique_ptr<Broker> m_broker;
    std::unique_ptr<TeachingClients> m_clients;
    std::unique_ptr<CommandRunner> m_runner;
};

} // namespace minikafka
