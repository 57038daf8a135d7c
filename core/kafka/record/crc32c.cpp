#include "core/kafka/record/crc32c.h"

#include <array>

#ifdef MINIKAFKA_ISAL
#include <isa-l/crc.h>
#endif

namespace minikafka {
namespace {

/// For each byte value, the remainder after division by Castagnoli's polynomial, lowest bit first.
constexpr auto remainders = [] {
    constexpr std::uint32_t polynomial = 0x82F63B78;
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; std::uint32_t& remainder : table) {
        remainder = byte++;
        for (int bit = 0; bit < 8; ++bit)
            remainder = (remainder >> 1U) ^ ((remainder & 1U) != 0 ? polynomial : 0);
    }
    return table;
}();

} // namespace

std::uint32_t portableCrc32c(std::string_view bytes)
{
    std::uint32_t crc = UINT32_MAX;
    for (const char byte : bytes)
        crc = (crc >> 8U) ^ remainders.at((crc ^ static_cast<unsigned char>(byte)) & 0xFFU);
    return ~crc;
}

std::uint32_t crc32c(std::string_view bytes)
{
#ifdef MINIKAFKA_ISAL
    // ISA-L only reads the bytes, but its parameter is not const.
    auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
    if (bytes.size() <= INT32_MAX)
        return ~crc32_iscsi(data, static_cast<int>(bytes.size()), UINT32_MAX);
#endif
    return portableCrc32c(bytes);
}

} // namespace minikafka
