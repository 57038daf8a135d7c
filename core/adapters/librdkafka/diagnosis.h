// Why a cluster does not answer. To librdkafka most causes look alike, so we also knock at the ports ourselves.
#pragma once

#include "core/adapters/librdkafka/handle.h"

namespace minikafka::remote {

/// Nothing, if the port takes a connection. Else a clause, such as "nothing listens there". It blocks for up to a
/// second.
[[nodiscard]] std::optional<std::string> whyUnreachable(const Address& address);

/// For when no broker answers at all.
[[nodiscard]] std::string whyNoAnswer(const ClientSettings& settings, const Handle::Trouble& trouble, bool hasAnswered);
/// For one that the cluster names, but that we cannot reach.
[[nodiscard]] std::string aboutBroker(int id, const Address& address, const std::string& why, bool hasAnswered);

} // namespace minikafka::remote
