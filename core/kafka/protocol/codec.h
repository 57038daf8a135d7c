// Reads and writes Kafka's messages. A message lists its fields once, in describe(), and that list is used both to read
// and to write every version of the message:
//
//     void describe(auto& wire) { wire(name, wire.since(5, logStart), offset); }
//
// Here `logStart` is on the wire only from version 5 on. In older versions it keeps its default.
//
// Integers are big-endian. A string starts with an int16 length, and bytes and lists with an int32; -1 means null. In a
// *flexible* version, a length n is the unsigned varint n + 1, and each structure ends with optional *tagged fields*.
#pragma once

#include "core/kafka/record/bytes.h"

#include <vector>

namespace minikafka::wire {

using Text = std::string;
using NullableText = std::optional<std::string>;

struct Bytes {
    std::string data; ///< Null is read as empty. We never write null, because several clients fail on it.
};

template <class T>
concept Scalar = std::integral<T> || std::is_enum_v<T>;
/// The integer that stands for a Scalar on the wire. A bool takes one byte.
template <Scalar T>
using IntegerFor = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                               std::conditional<std::same_as<T, bool>, std::int8_t, T>>::type;
template <class T, class Codec>
concept Structure = requires(T it, Codec& wire) { it.describe(wire); };

/// The base of Reader and Writer. It is the `wire` in describe(), and visits the fields that this version has.
template <class Codec>
class Walker {
public:
    void operator()(auto&&... fields) { (visit(fields), ...); }
    /// These two return null if this version does not have the field.
    auto* since(int first, auto& field) const { return m_version >= first ? &field : nullptr; }
    auto* until(int last, auto& field) const { return m_version <= last ? &field : nullptr; }

private:
    friend Codec;
    Walker(int version, bool isFlexible) : m_version(version), m_isFlexible(isFlexible) {}

    void visit(auto& field)
    {
        if constexpr (!std::is_pointer_v<std::remove_reference_t<decltype(field)>>)
            static_cast<Codec*>(this)->field(field);
        else if (field)
            visit(*field);
    }

    int m_version;
    bool m_isFlexible;
};

/// Reads a message from an untrusted client. It allocates memory for a length only if that many bytes are there.
class Reader : public Walker<Reader> {
public:
    /// The limit for all the lists of one message together. Two bytes on the wire can become fifty in memory.
    static constexpr std::int64_t maxElements = 50'000;

    Reader(std::string_view bytes, int version, bool isFlexible = false) : Walker(version, isFlexible), m_in(bytes) {}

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
    void field(Structure<Reader> auto& structure)
    {
        structure.describe(*this);
        skipTags();
    }

    void skipTags()
    {
        for (auto tags = m_isFlexible ? m_in.unsignedVarint() : 0; tags > 0 && !hasFailed(); --tags) {
            m_in.unsignedVarint();
            m_in.take(static_cast<std::int64_t>(m_in.unsignedVarint()));
        }
    }

private:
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

    ByteReader m_in;
    std::int64_t m_elements = 0;
};

class Writer : public Walker<Writer> {
public:
    Writer(std::string& out, int version, bool isFlexible = false) : Walker(version, isFlexible), m_out(out) {}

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
    void field(Structure<Writer> auto& structure)
    {
        structure.describe(*this);
        if (m_isFlexible)
            m_out += '\0'; // No tagged fields.
    }

private:
    template <class Number>
    void length(std::int64_t size)
    {
        if (m_isFlexible)
            putUnsignedVarint(m_out, static_cast<std::uint64_t>(size + 1));
        else
            putInt(m_out, static_cast<Number>(size));
    }

    std::string& m_out;
};

} // namespace minikafka::wire
