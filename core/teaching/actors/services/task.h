// One partition of a service's input, and the table that belongs to it. Kafka Streams calls this a *task*. When the
// partition moves to another instance, that instance builds the table from the same partition of the changelog. So the
// state follows its partition.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/teaching/actors/services/service_settings.h"
#include "core/teaching/actors/services/state_table.h"

namespace minikafka {

class Task {
public:
    enum class Progress {
        Ready,   ///< The table is up to date.
        Reading, ///< It has read a part of its topic.
        Waiting, ///< For a transaction to end, or for replicas.
    };

    /// Reads the next part of what the table lacks. A join's table never stops changing, so call it before each batch.
    Result<Progress> catchUp(Cluster& cluster, const ServiceSettings& settings, int partition);

    [[nodiscard]] bool isRestored() const { return m_isRestored; }

    /// How far the table's topic has been read.
    [[nodiscard]] Offset position() const { return m_position; }

    StateTable table;

private:
    Offset m_position = 0;

    bool m_isRestored = false;
};

} // namespace minikafka
