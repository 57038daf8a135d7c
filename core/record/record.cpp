#include "core/record/record.h"

namespace minikafka {
namespace {

/// Kafka writes a length in as few bytes as it can: seven bits in each, after one bit for the sign.
std::int64_t varintBytes(std::int64_t length)
{
    std::int64_t bytes = 1;
    for (std::int64_t rest = length / 64; rest > 0; rest /= 128)
        ++bytes;
    return bytes;
}

std::int64_t withLength(std::int64_t length)
{
    return varintBytes(length) + length;
}

std::int64_t withLength(const NullableBytes& bytes)
{
    return withLength(bytes ? std::ssize(*bytes) : 0);
}

} // namespace

std::int64_t batchBytesAlone(const Payload& payload)
{
    constexpr std::int64_t batchHeaderBytes = 61;
    constexpr std::int64_t attributesAndDeltasBytes = 3;
    std::int64_t bytes = attributesAndDeltasBytes + withLength(payload.key) + withLength(payload.value)
                         + varintBytes(std::ssize(payload.headers));
    for (const Header& header : payload.headers)
        bytes += withLength(std::ssize(header.key)) + withLength(header.value);
    return batchHeaderBytes + withLength(bytes);
}

} // namespace minikafka
