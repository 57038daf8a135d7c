// Reads and writes Kafka's messages, from their descriptions (fields.h).
//
// Integers are big-endian. A string starts with an int16 length, and bytes and lists with an int32; -1 means null. In a
// *flexible* version, a length n is the unsigned varint n + 1, and each structure ends with its tagged fields: their
// number, and then the tag, the size and the bytes of each.
#pragma once

#include "core/kafka/protocol/fields.h"
#include "core/kafka/record/bytes.h"

namespace minikafka::wire {

/// The integer that stands for a Scalar on the wire. A bool takes one byte.
template <Scalar T>
using IntegerFor = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                               std::conditional<std::same_as<T, bool>, std::int8_t, T>>::type;
/// Reads a message from an untrusted client. It allocates memory for a length only if that many bytes are there.
class Reader : Walker {
public:
    /// The limit for all the lists of one message together. Two bytes on the wire can become fifty in memory.
    static constexpr std::int64_t maxElements = 50'000;

    Reader(std::string_view bytes, int version, bool isFlexible = false)
        : Walker(version)
        , m_isFlexible(isFlexible)
        , m_in(bytes)
    {
    }

    [[nodiscard]] bool hasFailed() const { return m_in.hasFailed(); }
    [[nodiscard]] bool hasTooMany() const { return m_elements > maxElements; }
    [[nodiscard]] std::string_view rest() const { return m_in.rest(); }

    template <Scalar Number>
    void field(Number& number)
    {
        number = static_cast<Number>(m_in.fixed<IntegerFor<Number>>());
    }
    void field(Text& text) { text = m_in.take(length<std::int16_t>()); }
    void field(NullableText& text)
    {
        const std::int64_t size = length<std::int16_t>();
        text = size == -1 ? std::nullopt : NullableText(m_in.take(size));
    }
    void field(Bytes& bytes)
    {
        const std::int64_t size = length<std::int32_t>();
        bytes.data = m_in.take(size == -1 ? 0 : size);
    }
    template <class Element>
    void field(std::vector<Element>& list)
    {
        readList(list, length<std::int32_t>());
    }
    template <class Element>
    void field(std::optional<std::vector<Element>>& list)
    {
        list.reset();
        if (const std::int64_t count = length<std::int32_t>(); count != -1)
            readList(list.emplace(), count);
    }
    void field(TopicId& id) { m_in.take(std::ssize(id.bytes)).copy(id.bytes.data(), id.bytes.size()); }

    void field(Structure<Reader> auto& structure) { structure.describe(*this); }

    /// A structure that may be null starts with a byte: -1 for null, and else 1.
    template <Structure<Reader> Nullable>
    void field(std::optional<Nullable>& structure)
    {
        structure.reset();
        if (m_in.fixed<std::int8_t>() >= 0)
            field(*(structure = Nullable{}));
    }

    /// What WIRE_FIELDS calls. With no fields, it skips the tagged fields that come next.
    void fields(std::string_view /*names*/, auto&&... all)
    {
        (ifUntagged(all, [&](auto& it) { field(it); }), ...);
        for (auto count = m_isFlexible ? m_in.unsignedVarint() : 0; count > 0 && !hasFailed(); --count) {
            [[maybe_unused]] const std::uint64_t tag = m_in.unsignedVarint();
            [[maybe_unused]] const std::string_view bytes = m_in.take(static_cast<std::int64_t>(m_in.unsignedVarint()));
            (ifTagged(all, [&](std::uint64_t known, auto& it) { readTagged(known == tag, bytes, it); }), ...);
        }
    }

private:
    template <class Field>
    void readTagged(bool isThisOne, std::string_view bytes, std::optional<Field>& optional)
    {
        if (!isThisOne)
            return;
        const ByteReader outer = std::exchange(m_in, ByteReader(bytes));
        field(*(optional = Field{}));
        if (!m_in.hasFailed())
            m_in = outer;
    }

    template <class Number>
    std::int64_t length()
    {
        return m_isFlexible ? static_cast<std::int64_t>(m_in.unsignedVarint() - 1) : m_in.fixed<Number>();
    }

    void readList(auto& list, std::int64_t count)
    {
        const bool couldBeThere = count >= 0 && count <= std::ssize(rest());
        m_elements += couldBeThere ? count : 0;
        if (!couldBeThere || hasTooMany())
            m_in.take(-1);
        for (; !hasFailed() && count > 0; --count)
            field(list.emplace_back());
    }

    bool m_isFlexible;
    ByteReader m_in;
    std::int64_t m_elements = 0;
};

class Writer : Walker {
public:
    Writer(std::string& out, int version, bool isFlexible = false)
        : Walker(version)
        , m_isFlexible(isFlexible)
        , m_out(out)
    {
    }

    void field(Scalar auto number) { putInt(m_out, static_cast<IntegerFor<decltype(number)>>(number)); }
    void field(const Text& text)
    {
        const auto fitting = std::string_view(text).substr(0, INT16_MAX);
        length<std::int16_t>(std::ssize(fitting));
        m_out += fitting;
    }
    void field(const NullableText& text) { text ? field(*text) : length<std::int16_t>(-1); }
    void field(const Bytes& bytes)
    {
        length<std::int32_t>(std::ssize(bytes.data));
        m_out += bytes.data;
    }
    template <class Element>
    void field(std::vector<Element>& list)
    {
        length<std::int32_t>(std::ssize(list));
        for (Element& element : list)
            field(element);
    }
    template <class Element>
    void field(std::optional<std::vector<Element>>& list)
    {
        list ? field(*list) : length<std::int32_t>(-1);
    }
    void field(const TopicId& id) { m_out.append(id.bytes.data(), id.bytes.size()); }

    void field(Structure<Writer> auto& structure) { structure.describe(*this); }

    template <Structure<Writer> Nullable>
    void field(std::optional<Nullable>& structure)
    {
        field(std::int8_t(structure ? 1 : -1));
        if (structure)
            field(*structure);
    }

    /// What WIRE_FIELDS calls.
    void fields(std::string_view /*names*/, auto&&... all)
    {
        (ifUntagged(all, [&](auto& it) { field(it); }), ...);
        if (!m_isFlexible)
            return;
        std::uint64_t count = 0;
        (ifTagged(all, [&](std::uint64_t /*tag*/, const auto& it) { count += it ? 1U : 0U; }), ...);
        putUnsignedVarint(m_out, count);
        (ifTagged(all, [&](std::uint64_t tag, auto& it) { writeTagged(tag, it); }), ...);
    }

private:
    void writeTagged(std::uint64_t tag, auto& optional)
    {
        if (!optional)
            return;
        std::string bytes;
        Writer(bytes, m_version, true).field(*optional);
        putUnsignedVarint(m_out, tag);
        putUnsignedVarint(m_out, bytes.size());
        m_out += bytes;
    }

    template <class Number>
    void length(std::int64_t size)
    {
        if (m_isFlexible)
            putUnsignedVarint(m_out, static_cast<std::uint64_t>(size + 1));
        else
            putInt(m_out, static_cast<Number>(size));
    }

    bool m_isFlexible;
    std::string& m_out;
};

} // namespace minikafka::wire
