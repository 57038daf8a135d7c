// Kafka's two ways to write a number. Fixed-size integers are big-endian. A *varint* takes as few bytes as it can:
// seven bits in each, lowest first, with the top bit set while more follow. Before that, "zigzag" folds the sign into
// the lowest bit, so that 0, -1, 1, -2 become 0, 1, 2, 3 and a small negative number stays short.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace minikafka {

/// Reads a big-endian integer at `position`. The caller must make sure that `bytes` is long enough.
template <std::integral Number>
[[nodiscard]] Number intAt(std::string_view bytes, std::size_t position)
{
    std::uint64_t value = 0;
#pragma GCC unroll 8 // Then the compiler sees that this is one instruction.
    for (std::size_t i = 0; i < sizeof(Number); ++i)
        value = (value << 8U) | static_cast<unsigned char>(bytes[position + i]);
    return static_cast<Number>(value);
}

template <std::integral Number>
void setIntAt(std::span<char> bytes, std::size_t position, Number number)
{
    auto value = static_cast<std::uint64_t>(static_cast<std::make_unsigned_t<Number>>(number));
    for (std::size_t i = sizeof(Number); i-- > 0; value >>= 8U)
        bytes[position + i] = static_cast<char>(value);
}

template <std::integral Number>
void putInt(std::string& out, Number number)
{
    out.append(sizeof(Number), '\0');
    setIntAt(out, out.size() - sizeof(Number), number);
}

/// Appends the length of `text` as an int16, and then `text`.
inline void putString(std::string& out, std::string_view text)
{
    putInt(out, static_cast<std::int16_t>(text.size()));
    out += text;
}

[[nodiscard]] inline std::uint64_t zigzag(std::int64_t number)
{
    const auto doubled = static_cast<std::uint64_t>(number) << 1U;
    return number < 0 ? ~doubled : doubled;
}

/// Returns where the next byte goes.
template <std::output_iterator<char> Out>
Out writeUnsignedVarint(Out out, std::uint64_t rest)
{
    for (; rest >= 0x80U; rest >>= 7U)
        *out++ = static_cast<char>(rest | 0x80U);
    *out++ = static_cast<char>(rest);
    return out;
}

inline void putUnsignedVarint(std::string& out, std::uint64_t number)
{
    writeUnsignedVarint(std::back_inserter(out), number);
}

[[nodiscard]] inline std::int64_t varintBytes(std::int64_t number)
{
    std::int64_t bytes = 1;
    for (std::uint64_t rest = zigzag(number); rest >= 0x80U; rest >>= 7U)
        ++bytes;
    return bytes;
}

/// Writes into room that the caller has measured. That is several times as fast as appending to a string, which checks
/// its capacity for each byte.
class ByteWriter {
public:
    explicit ByteWriter(char* start) : m_next(start) {}

    void put(char byte) { *m_next++ = byte; }
    void put(std::string_view bytes) { m_next = std::copy(bytes.begin(), bytes.end(), m_next); }

    void putVarint(std::int64_t number) { m_next = writeUnsignedVarint(m_next, zigzag(number)); }

    /// A length of -1 means null.
    void putNullable(std::optional<std::string_view> bytes)
    {
        putVarint(bytes ? std::ssize(*bytes) : -1);
        put(bytes.value_or(""));
    }

private:
    char* m_next;
};

/// Reads bytes that may be damaged. A read past the end returns zeros and sets hasFailed(), so a caller can read a
/// whole structure and check for failure once.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : m_rest(bytes) {}

    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }
    [[nodiscard]] std::string_view rest() const { return m_rest; }

    std::string_view take(std::int64_t count)
    {
        m_hasFailed = m_hasFailed || count < 0 || count > std::ssize(m_rest);
        const auto taken = m_rest.substr(0, m_hasFailed ? 0 : static_cast<std::size_t>(count));
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    template <std::integral Number>
    Number fixed()
    {
        const auto bytes = take(sizeof(Number));
        return m_hasFailed ? Number{} : intAt<Number>(bytes, 0);
    }

    /// Reads what putString() wrote.
    std::string_view string() { return take(fixed<std::int16_t>()); }

    std::uint64_t unsignedVarint()
    {
        constexpr std::size_t longest = 10; // Seven bits in each byte make 64 bits.
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < std::min(m_rest.size(), longest) && !m_hasFailed; ++i) {
            const std::uint64_t byte = static_cast<unsigned char>(m_rest[i]);
            value |= (byte & 0x7FU) << (7 * i);
            if (byte < 0x80U) {
                m_rest.remove_prefix(i + 1);
                return value;
            }
        }
        m_hasFailed = true;
        return 0;
    }

    std::int64_t varint()
    {
        const std::uint64_t folded = unsignedVarint();
        return static_cast<std::int64_t>((folded & 1U) != 0 ? ~(folded >> 1U) : folded >> 1U);
    }

    /// Reads a varint length, and then that many bytes. A length of -1 means null.
    std::optional<std::string_view> nullableBytes()
    {
        const std::int64_t length = varint();
        return length == -1 ? std::nullopt : std::optional(take(length));
    }

private:
    std::string_view m_rest;
    bool m_hasFailed = false;
};

/// Reads the *tagged fields* that end a structure in Kafka's newer formats. The key is the tag.
inline std::map<std::uint64_t, std::string_view> takeTags(ByteReader& in)
{
    std::map<std::uint64_t, std::string_view> fields;
    for (auto left = in.unsignedVarint(); left > 0 && !in.hasFailed(); --left) {
        const auto tag = in.unsignedVarint();
        fields[tag] = in.take(static_cast<std::int64_t>(in.unsignedVarint()));
    }
    return fields;
}

} // namespace minikafka
