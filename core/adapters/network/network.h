// This computer's addresses on its networks, for a port that is opened to a class.
#pragma once

#include "core/base/io/result.h"

#include <vector>

namespace minikafka {

/// In place of an address: all of them.
inline constexpr const char* everyAddress = "0.0.0.0";

/// Whether it is 127.0.0.1 by some name, which is where a port listens when it is not shared.
[[nodiscard]] bool meansOnlyThisComputer(const std::string& host);
[[nodiscard]] bool meansEveryAddress(const std::string& host);
/// `host` must be an address in figures. Looking a name up could take seconds, and could lead anywhere.
Result<void> checkHost(const std::string& host);

/// The addresses that `host` stands for, the one that a class is most likely to reach first. For everyAddress those are
/// the IPv4 addresses of the networks that are up, which may be none.
[[nodiscard]] std::vector<std::string> addressesFor(const std::string& host);
/// "192.168.1.20:8000", or "[fd00::1]:8000".
[[nodiscard]] std::string withPort(const std::string& address, int port);

} // namespace minikafka
