// CRC-32C, the checksum of a record batch. It changes if any one bit does, or any run of up to 32.
#pragma once

#include <cstdint>
#include <string_view>

namespace minikafka {

/// With the processor's own instruction, if we were built with ISA-L.
[[nodiscard]] std::uint32_t crc32c(std::string_view bytes);
/// The same number on any machine, a byte at a time.
[[nodiscard]] std::uint32_t portableCrc32c(std::string_view bytes);

} // namespace minikafka
