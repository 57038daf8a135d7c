#include "core/cluster/storage.h"

#include "core/text/text.h"

namespace minikafka {

std::string segmentFileName(Offset baseOffset, std::string_view extension)
{
    constexpr std::size_t width = 20;
    const std::string digits = concat(baseOffset);
    return concat(std::string(width - digits.size(), '0'), digits, extension);
}

} // namespace minikafka
