// Kafka compresses all the records of a batch as one piece. Neighbouring records tend to look alike, so a large batch
// shrinks a great deal, and a batch of one may even grow.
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

/// A few compressed bytes can stand for gigabytes, so unpacking stops here.
inline constexpr std::size_t maxUnpackedBytes = std::size_t(64) << 20;

/// In the framing that Kafka's Java client writes.
Result<std::string> compress(Codec codec, std::string_view bytes);
/// Fails with Corrupt, or with TooLarge past `maxUnpackedBytes`.
Result<std::string> decompress(Codec codec, std::string_view bytes);

} // namespace minikafka
