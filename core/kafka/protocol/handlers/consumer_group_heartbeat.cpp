// ConsumerGroupHeartbeat: Kafka's newer group protocol, which we do not support. We refuse it as Kafka does when that
// protocol is switched off. If ApiVersions did not list it, librdkafka would wait for ever and report no error.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const ConsumerGroupHeartbeat::Request& /*request*/)
{
    const Fault fault{Code::UnsupportedVersion,
                      "Mini Kafka has only the classic group protocol. Set group.protocol=classic."};
    exchange->service.events(
        {Origin::Kafka, {}, {}, event::Refused{"group.protocol=consumer from " + exchange->client, fault.why}});
    exchange->respond(ConsumerGroupHeartbeat::Response{0, exchange->report(fault), fault.message()});
}

} // namespace minikafka::wire
