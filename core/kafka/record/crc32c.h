// CRC-32C, the checksum of a record batch. It detects every changed bit, and any damage within 32 neighbouring bits.
#pragma once

#include <cstdint>
#include <string_view>

namespace minikafka {

/// Uses the processor's CRC instruction if the program was built with the ISA-L library.
[[nodiscard]] std::uint32_t crc32c(std::string_view bytes);
/// Computes the same checksum as crc32c(), one byte at a time, on any processor.
[[nodiscard]] std::uint32_t portableCrc32c(std::string_view bytes);

} // namespace minikafka
