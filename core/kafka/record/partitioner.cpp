#include "core/kafka/record/partitioner.h"

namespace minikafka {
namespace {

std::uint32_t littleEndian(std::string_view bytes)
{
    std::uint32_t word = 0;
    for (; !bytes.empty(); bytes.remove_suffix(1))
        word = (word << 8U) | static_cast<unsigned char>(bytes.back());
    return word;
}

} // namespace

std::int32_t murmur2(std::string_view key)
{
    constexpr std::uint32_t seed = 0x9747b28c;
    constexpr std::uint32_t multiplier = 0x5bd1e995;
    std::uint32_t hash = seed ^ static_cast<std::uint32_t>(key.size());
    for (; key.size() >= 4; key.remove_prefix(4)) {
        const std::uint32_t word = littleEndian(key.substr(0, 4)) * multiplier;
        hash = (hash * multiplier) ^ ((word ^ (word >> 24U)) * multiplier);
    }
    if (!key.empty())
        hash = (hash ^ littleEndian(key)) * multiplier;
    hash = (hash ^ (hash >> 13U)) * multiplier;
    return static_cast<std::int32_t>(hash ^ (hash >> 15U));
}

} // namespace minikafka
