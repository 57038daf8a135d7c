// The window's producer. It is an ordinary client: all it can do is ask the Cluster to append a batch.
#pragma once

#include "core/client/pacer.h"
#include "core/client/record_source.h"
#include "core/cluster/cluster.h"

namespace minikafka {

class TeachingProducer : public std::enable_shared_from_this<TeachingProducer> {
public:
    TeachingProducer(Cluster& cluster, Clock& clock, const EventSink& events, std::string topic);

    /// `count` records as one batch.
    void produce(Origin origin, RecordSource source, std::int64_t count, Reply<void> done);
    /// With `perSecond` 0 it stops. It also stops, and says why, if an append fails.
    void keepProducing(Origin origin, RecordSource source, int perSecond);

    [[nodiscard]] int perSecond() const { return m_pacer.perSecond(); }

private:
    void produceDue(std::int64_t count);

    Cluster& m_cluster;
    const EventSink& m_events;
    TopicPartition m_where;
    RecordSource m_source;
    Pacer m_pacer;
};

} // namespace minikafka
