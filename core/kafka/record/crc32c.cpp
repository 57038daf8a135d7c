#include "core/kafka/record/crc32c.h"

#include <boost/crc.hpp>

#ifdef MINIKAFKA_ISAL
#include <isa-l/crc.h>
#endif

namespace minikafka {

std::uint32_t portableCrc32c(std::string_view bytes)
{
    constexpr std::uint32_t castagnoliPolynomial = 0x1EDC6F41;
    boost::crc_optimal<32, castagnoliPolynomial, UINT32_MAX, UINT32_MAX, true, true> crc; // Lowest bit first.
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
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
