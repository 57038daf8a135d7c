// Converts the Java client's key stores and trust stores to the OpenSSL formats that librdkafka needs.
#pragma once

#include "core/adapters/librdkafka/client_settings.h"

namespace minikafka::remote {

/// Returns ClientSettings::tls with the Java client's properties converted to librdkafka's.
Result<Properties> tlsOptionsOf(Properties options);

} // namespace minikafka::remote
