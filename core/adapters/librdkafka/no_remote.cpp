// Replaces kafka_cluster.cpp and its helpers in a build without librdkafka.
#include "core/adapters/librdkafka/remote_cluster.h"

namespace minikafka::remote {

bool RemoteCluster::isAvailable()
{
    return false;
}

Result<std::unique_ptr<RemoteCluster>> RemoteCluster::connect(Clock&, const RemoteOptions&, bool, EventSink)
{
    return fail(ErrorCode::Unavailable,
                "This build cannot connect to a Kafka cluster. Install librdkafka and build again.");
}

} // namespace minikafka::remote
