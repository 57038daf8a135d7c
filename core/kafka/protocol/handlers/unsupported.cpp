// The requests that we list in ApiVersions only in order to refuse them, so that the client reports an error.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

/// We have no login. Without a response, the client would retry for ever.
void handle(const ExchangePtr& exchange, const SaslHandshake::Request& /*request*/)
{
    const Fault fault{Code::UnsupportedSaslMechanism, "Mini Kafka has no logins. Set security.protocol=PLAINTEXT."};
    exchange->respond(SaslHandshake::Response{exchange->refuse("SASL from", fault)});
}

/// Kafka's newer group protocol. We refuse it as Kafka does when that protocol is switched off. If ApiVersions did not
/// list it, librdkafka would wait for ever and report no error.
void handle(const ExchangePtr& exchange, const ConsumerGroupHeartbeat::Request& /*request*/)
{
    const Fault fault{Code::UnsupportedVersion,
                      "Mini Kafka has only the classic group protocol. Set group.protocol=classic."};
    exchange->respond(
        ConsumerGroupHeartbeat::Response{0, exchange->refuse("group.protocol=consumer from", fault), fault.message()});
}

} // namespace minikafka::wire
