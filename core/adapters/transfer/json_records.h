// Decides whether a JSON object is a record, with a key and a value inside it, or is itself the value. A sensor's
// {"value":21.5,"offset":0.375} only looks like a record. If we read it as a record, it would lose its offset.
#pragma once

#include "core/adapters/transfer/row_reader.h"

namespace minikafka::transfer {

class JsonObject {
public:
    /// A value that is not an object has no members. Members beyond `maxColumns` are ignored.
    explicit JsonObject(json::Value value);

    /// Prefers the exact name, and otherwise accepts any letter case.
    [[nodiscard]] std::optional<json::Value> operator[](std::string_view name) const;
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::vector<std::pair<std::string, json::Value>> m_members;
};

enum class JsonKind {
    Value,
    Record,       ///< The form that we export, and that the produce route accepts.
    MaybeRecord,  ///< It has a key, a value and an offset, but no time. It could be a record or a value.
    KcatEnvelope, ///< What `kcat -J` prints.
};

/// The characters of a string, or the JSON text of another value. Null if the member is missing or null.
[[nodiscard]] NullableBytes bytesOf(const std::optional<json::Value>& member);
[[nodiscard]] JsonKind kindOfRow(const JsonObject& object);
/// `kind` must not be Value.
Result<Row> recordIn(const JsonObject& object, JsonKind kind, std::int64_t line);

} // namespace minikafka::transfer
