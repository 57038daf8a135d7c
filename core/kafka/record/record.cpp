#include "core/kafka/record/record.h"

#include "core/kafka/record/bytes.h"
#include "core/kafka/record/record_batch.h"

namespace minikafka {
namespace {

std::int64_t withLength(std::int64_t length)
{
    return varintBytes(length) + length;
}

std::int64_t withLength(const NullableBytes& bytes)
{
    return withLength(bytes ? std::ssize(*bytes) : 0);
}

} // namespace

std::int64_t contentBytesOf(const Payload& payload)
{
    std::int64_t bytes = withLength(payload.key) + withLength(payload.value) + varintBytes(std::ssize(payload.headers));
    for (const Header& header : payload.headers)
        bytes += withLength(std::ssize(header.key)) + withLength(header.value);
    return bytes;
}

std::int64_t batchBytesAlone(const Payload& payload)
{
    constexpr std::int64_t batchHeaderBytes = BatchHeader::bytes;
    constexpr std::int64_t attributesAndDeltasBytes = 3;
    return batchHeaderBytes + withLength(attributesAndDeltasBytes + contentBytesOf(payload));
}

} // namespace minikafka
