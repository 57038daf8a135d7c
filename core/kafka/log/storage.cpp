#include "core/kafka/log/storage.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/record/partitioner.h"

namespace minikafka {

std::string segmentFileName(Offset baseOffset, std::string_view extension)
{
    constexpr std::size_t width = 20;
    const std::string digits = concat(baseOffset);
    return concat(std::string(width - digits.size(), '0'), digits, extension);
}

Routing Routing::of(const Payload& record, bool isNamed)
{
    if (!record.key)
        return {std::nullopt, 0, isNamed};
    return {labelOfBytes(*record.key, 40), hashOfKey(*record.key), isNamed};
}

} // namespace minikafka
