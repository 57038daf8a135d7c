// Network addresses as text. Nothing here needs a network.
#pragma once

#include <string>

namespace minikafka {

/// A port that listens on this address listens on every address of the computer.
inline constexpr const char* everyAddress = "0.0.0.0";

/// "192.168.1.20:8000", or "[fd00::1]:8000".
[[nodiscard]] inline std::string withPort(const std::string& address, int port)
{
    const bool isIpv6 = address.find(':') != std::string::npos;
    return (isIpv6 ? "[" + address + "]" : address) + ":" + std::to_string(port);
}

} // namespace minikafka
