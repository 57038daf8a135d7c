// Reading what a request says, from its query or its JSON body, and collecting all that is wrong with it into one
// 422 response. A name matches in any letter case; of two with the same name, the last counts.
#pragma once

#include "core/adapters/http/message.h"
#include "core/base/json/json.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::http {

class Problems {
public:
    /// `location` is the inside of a JSON list, such as `"body","value"`.
    void add(std::string_view type, std::string_view location, std::string_view message);
    [[nodiscard]] bool isEmpty() const { return m_count == 0; }
    [[nodiscard]] Response response() const { return {422, concat(R"({"detail":[)", m_list, "]}"), m_firstMessage}; }

private:
    std::string m_list;
    std::string m_firstMessage;
    int m_count = 0;
};

struct Bounds {
    std::int64_t lowest = INT64_MIN;
    std::int64_t highest = INT64_MAX;
};

class Fields {
public:
    struct Field {
        std::string name;
        std::string typed;
        std::optional<json::Value> member;
    };

    /// `query` is what follows the '?'.
    static Fields ofQuery(std::string_view query, Problems& problems);
    /// Borrows the text of `object`.
    static Fields ofObject(json::Value object, std::string location, Problems& problems);

    [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
    /// Like has(), but a JSON null counts as absent.
    [[nodiscard]] bool isGiven(std::string_view name) const;
    [[nodiscard]] const std::vector<Field>& all() const { return m_fields; }
    /// A query's field as it was typed.
    [[nodiscard]] std::optional<std::string> typed(std::string_view name) const;
    /// An object's member.
    [[nodiscard]] std::optional<json::Value> member(std::string_view name) const;

    // Each of these gives nothing if the field is absent, and also notes a problem if it is there but wrong.
    std::optional<std::int64_t> integer(std::string_view name, Bounds bounds = {});
    std::optional<std::string> string(std::string_view name);

    /// Notes a problem if the field is absent, and suggests a field that looks like a misspelling of it.
    void require(std::string_view name);
    /// Notes a problem if the field is present: ignoring a setting would let the client believe that it holds.
    void refuse(std::string_view name, std::string_view why);
    void complain(std::string_view name, std::string_view type, std::string_view message);

private:
    Fields(std::string location, Problems& problems) : m_location(std::move(location)), m_problems(&problems) {}
    [[nodiscard]] const Field* find(std::string_view name) const;

    std::string m_location;
    Problems* m_problems;
    std::vector<Field> m_fields;
};

} // namespace minikafka::http
