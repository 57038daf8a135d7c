// Kafka compresses all the records of a batch together. Neighbouring records are often similar, so a large batch
// becomes much smaller. A batch with only one record may even grow.
#pragma once

#include "core/base/io/result.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace minikafka {

/// The numbers are Kafka's: they are the lowest three bits of a batch's attributes.
enum class Codec { None, Gzip, Snappy, Lz4, Zstd };
inline constexpr auto codecNames = std::to_array<std::string_view>({"none", "gzip", "snappy", "lz4", "zstd"});

[[nodiscard]] inline std::string_view nameOf(Codec codec)
{
    return codecNames.at(static_cast<std::size_t>(codec));
}

/// A few compressed bytes can expand to gigabytes, so decompression stops at this size.
inline constexpr std::size_t maxUnpackedBytes = std::size_t(100) << 20;

/// Compresses `bytes` into the same format that Kafka's Java client writes.
Result<std::string> compress(Codec codec, std::string_view bytes);
/// Fails with Corrupt if the bytes are not valid, or with TooLarge if the result would exceed `maxUnpackedBytes`.
Result<std::string> decompress(Codec codec, std::string_view bytes);

} // namespace minikafka
