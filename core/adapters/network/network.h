// Finds this computer's network addresses, for a port that is shared with a class.
#pragma once

#include "core/base/io/address.h"
#include "core/base/io/result.h"

#include <vector>

namespace minikafka {

/// Whether `host` is localhost, 127.0.0.1 or ::1. A port that is not shared listens there.
[[nodiscard]] bool meansOnlyThisComputer(const std::string& host);
[[nodiscard]] bool meansEveryAddress(const std::string& host);
/// Accepts only a numeric address or localhost. Looking up a name could take seconds, and could give any address.
Result<void> checkHost(const std::string& host);

/// Returns the addresses that `host` stands for. The address that a class can most likely reach is first. For
/// everyAddress, these are the IPv4 addresses of the networks that are up, so the list may be empty.
[[nodiscard]] std::vector<std::string> addressesFor(const std::string& host);

} // namespace minikafka
