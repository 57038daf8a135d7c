// ConsumerGroupHeartbeat: the whole of Kafka's newer group protocol, which we lack. It is refused as Kafka does when
// that protocol is switched off. If it were not offered at all, librdkafka would wait for ever without a word.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const ConsumerGroupHeartbeat::Request& request)
{
    const Fault fault{Code::UnsupportedVersion,
                      "Mini Kafka has only the classic group protocol. Set group.protocol=classic."};
    exchange->asks("Let me join ", request.group, ", by the newer protocol.");
    exchange->service.events(
        {Origin::Kafka, {}, {}, event::Refused{"group.protocol=consumer from " + exchange->client, fault.why}});
    exchange->respond(ConsumerGroupHeartbeat::Response{0, exchange->answersIf(fault), fault.message()});
}

} // namespace minikafka::wire
