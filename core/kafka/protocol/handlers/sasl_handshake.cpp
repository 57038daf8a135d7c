// SaslHandshake: we have no login. We respond only so that the client reports an error instead of retrying for ever.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const SaslHandshake::Request& /*request*/)
{
    const Fault fault{Code::UnsupportedSaslMechanism, "Mini Kafka has no logins. Set security.protocol=PLAINTEXT."};
    exchange->service.events({Origin::Kafka, {}, {}, event::Refused{"SASL from " + exchange->client, fault.why}});
    exchange->respond(SaslHandshake::Response{exchange->report(fault)});
}

} // namespace minikafka::wire
