// Java keeps certificates in files of its own kinds. librdkafka wants them as OpenSSL does.
#pragma once

#include "core/adapters/librdkafka/client_settings.h"

namespace minikafka::remote {

/// ClientSettings::tls, with the properties of Kafka's Java client turned into librdkafka's.
Result<Properties> tlsOptionsOf(Properties options);

} // namespace minikafka::remote
