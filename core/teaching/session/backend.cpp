#include "core/teaching/session/backend.h"

#include "core/teaching/inspect/broker_inspector.h"

namespace minikafka {

OpenBackend dataFolderBackend(FileSystem& disk, const BrokerOptions& options)
{
    return [&disk, options](const SessionOptions& session, const EventSink& events) -> Result<Backend> {
        BrokerOptions withClock = options;
        withClock.groupClock = &session.clientClock;
        auto broker = Broker::open(disk, session.clock, withClock, events);
        if (!broker)
            return fail(broker.error());
        Backend backend;
        backend.broker = broker->get();
        backend.cluster = std::move(*broker);
        backend.inspector = std::make_shared<BrokerInspector>(*backend.broker);
        backend.kafka = std::make_unique<wire::Service>(wire::Service{*backend.broker, session.clock, events});
        if (session.isWatched) {
            backend.traffic = std::make_unique<wire::Traffic>(*backend.broker, session.clock, events);
            backend.kafka->observer = std::bind_front(&wire::Traffic::observe, backend.traffic.get());
        }
        backend.importJournalFolder = options.folder / "@cluster" / "imports";
        return backend;
    };
}

} // namespace minikafka
