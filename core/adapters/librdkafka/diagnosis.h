// Finds out why a cluster does not respond. librdkafka's errors are often vague, so we also try the ports ourselves.
#pragma once

#include "core/adapters/librdkafka/handle.h"

namespace minikafka::remote {

/// Returns nothing if the port accepts a connection. Otherwise returns the reason, such as "nothing listens there". It
/// blocks for up to a second.
[[nodiscard]] std::optional<std::string> whyUnreachable(const Address& address);

/// Explains why no broker responds. `hasAnswered` says whether the cluster has ever responded.
[[nodiscard]] std::string whyNoAnswer(const ClientSettings& settings, const Handle::Trouble& trouble, bool hasAnswered);
/// Explains that we cannot reach a broker that the cluster lists. `hasAnswered` says whether we ever reached it.
[[nodiscard]] std::string aboutBroker(int id, const Address& address, const std::string& why, bool hasAnswered);

} // namespace minikafka::remote
