// Java keeps certificates in files of its own kinds. librdkafka wants them as OpenSSL does.
#pragma once

#include "core/remote/client_settings.h"

namespace minikafka::remote {

/// The `ssl.` properties of Kafka's Java client, as librdkafka's.
Result<Properties> tlsOptionsOf(Properties java);

} // namespace minikafka::remote
