// How a message is described. It lists its fields once, in the order in which they travel:
//
//     WIRE_FIELDS(name, since(5, logStartOffset), offset, tagged(0, 12, currentLeader))
//
// That one line drives reading and writing in every version (codec.h), and the list of fields that the Protocol panel
// shows (field_printer.h). Here `logStartOffset` is on the wire only from version 5 on. In older versions it keeps its
// default. `currentLeader` is a *tagged field*: it travels only if it is set, and a reader that does not know tag 0
// skips it. So Kafka can add a tagged field without a new version.
#pragma once

#include "core/kafka/api/topic_id.h"

#include <concepts>
#include <optional>
#include <vector>

/// A macro, because only a macro can give both a field and its name.
#define WIRE_FIELDS(...)                                                                                               \
    void describe(auto& wire)                                                                                          \
    {                                                                                                                  \
        wire.fields(#__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__);                                                          \
    }

namespace minikafka::wire {

using Text = std::string;
using NullableText = std::optional<std::string>;

struct Bytes {
    std::string data; ///< Null is read as empty. We never write null, because several clients fail on it.
};

template <class T>
concept Scalar = std::integral<T> || std::is_enum_v<T>;

template <class T, class Codec>
concept Structure = requires(T it, Codec& wire) { it.describe(wire); };

inline constexpr int never = INT16_MAX; ///< A version that no message has.

template <class Field>
struct InVersions {
    Field& field;
    int first;
    int last;
};

template <class Field>
InVersions<Field> between(int first, int last, Field& field)
{
    return {field, first, last};
}

auto since(int first, auto& field)
{
    return between(first, never, field);
}

auto until(int last, auto& field)
{
    return between(0, last, field);
}

template <class Field>
struct Tagged {
    std::optional<Field>& field;
    std::uint64_t tag;
    int first;
};

/// Tagged fields come last, in the order of their tags.
template <class Field>
Tagged<Field> tagged(std::uint64_t tag, int firstVersion, std::optional<Field>& field)
{
    return {field, tag, firstVersion};
}

/// The base of each class that walks over a message. It knows which fields one version has.
class Walker {
protected:
    explicit Walker(int version) : m_version(version) {}

    /// Calls `visit` with the field, if it is in this version and has no tag.
    void ifUntagged(auto& field, const auto& visit) const
    {
        if constexpr (requires { field.last; }) {
            if (field.first <= m_version && m_version <= field.last)
                visit(field.field);
        } else if constexpr (!requires { field.tag; }) {
            visit(field);
        }
    }

    /// Calls `visit` with the tag and the optional field, if it is in this version and has a tag.
    void ifTagged(auto& field, const auto& visit) const
    {
        if constexpr (requires { field.tag; }) {
            if (field.first <= m_version)
                visit(field.tag, field.field);
        }
    }

    int m_version;
};

} // namespace minikafka::wire
