// Whether a JSON object is a record, with a key and a value inside it, or is itself the value. A sensor's
// {"value":21.5,"offset":0.375} only looks like a record. Taken for one, it would lose its offset.
#pragma once

#include "core/adapters/transfer/row_reader.h"
#include "core/base/json/json.h"

namespace minikafka::transfer {

class JsonObject {
public:
    /// Anything but an object has no members. It takes in no more of them than a table may have columns.
    explicit JsonObject(json::Value value);

    /// In any letter case, if none has exactly this name.
    [[nodiscard]] std::optional<json::Value> operator[](std::string_view name) const;
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::vector<std::pair<std::string, json::Value>> m_members;
};

enum class JsonKind {
    Value,
    Record,       ///< As we export one, or as produce takes one.
    MaybeRecord,  ///< It has a key, a value and an offset, but no time. That could be either.
    KcatEnvelope, ///< What `kcat -J` prints.
};

[[nodiscard]] JsonKind kindOfRow(const JsonObject& object);
/// `kind` is not Value.
Result<Row> recordIn(const JsonObject& object, JsonKind kind, std::int64_t line);

} // namespace minikafka::transfer
