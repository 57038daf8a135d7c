#include "core/adapters/http/fields.h"

namespace minikafka::http {

void Problems::add(std::string_view type, std::string_view location, std::string_view message)
{
    constexpr int mostListed = 20;
    if (++m_count > mostListed)
        return;
    if (m_count == 1)
        m_firstMessage = asUtf8(message);
    append(m_list, m_count == 1 ? "" : ",", R"({"type":")", type, R"(","loc":[)", location, R"(],"msg":)",
           json::quote(asUtf8(message)), "}");
}

Fields Fields::ofQuery(std::string_view query, Problems& problems)
{
    const auto decode = [](std::string_view text) { return percentDecoded(replaced(text, "+", " ")); };
    Fields fields("\"query\"", problems);
    while (!query.empty()) {
        const auto pair = query.substr(0, query.find('&'));
        query.remove_prefix(std::min(pair.size() + 1, query.size()));
        const auto name = pair.substr(0, pair.find('='));
        fields.m_fields.push_back({decode(name), decode(pair.substr(std::min(name.size() + 1, pair.size()))), {}});
    }
    return fields;
}

Fields Fields::ofObject(json::Value object, std::string location, Problems& problems)
{
    Fields fields(std::move(location), problems);
    fields.m_fields.reserve(2);
    for (json::Members members(object); const auto member = members.next();)
        fields.m_fields.push_back({member->name.string(), {}, member->value});
    return fields;
}

const Fields::Field* Fields::find(std::string_view name) const
{
    const Field* found = nullptr;
    for (const Field& field : m_fields) {
        if (equalsIgnoringCase(field.name, name) && (field.name == name || !found || found->name != name))
            found = &field;
    }
    return found;
}

bool Fields::isGiven(std::string_view name) const
{
    const Field* field = find(name);
    return field && (!field->member || field->member->type() != json::Type::Null);
}

std::optional<std::string> Fields::typed(std::string_view name) const
{
    const Field* field = find(name);
    return field ? std::optional(field->typed) : std::nullopt;
}

std::optional<json::Value> Fields::member(std::string_view name) const
{
    const Field* field = find(name);
    return field ? field->member : std::nullopt;
}

std::optional<std::int64_t> Fields::integer(std::string_view name, Bounds bounds)
{
    const Field* field = find(name);
    if (!field)
        return std::nullopt;
    const auto& member = field->member;
    auto number = member ? json::wholeNumber(*member) : json::wholeNumber(field->typed);
    if (member && member->type() == json::Type::Boolean)
        number = member->text() == "true" ? 1 : 0; // As Python reads it.

    if (!number)
        complain(name, "int_parsing", concat(name, " must be a whole number"));
    else if (*number < bounds.lowest)
        complain(name, "greater_than_equal", concat(name, " must be at least ", bounds.lowest));
    else if (*number > bounds.highest)
        complain(name, "less_than_equal", concat(name, " must be at most ", bounds.highest));
    else
        return number;
    return std::nullopt;
}

std::optional<std::string> Fields::string(std::string_view name)
{
    const auto value = member(name);
    if (!value)
        return typed(name);
    if (value->type() == json::Type::String)
        return value->string();
    complain(name, "string_type", concat(name, " must be a string in double quotes"));
    return std::nullopt;
}

void Fields::require(std::string_view name)
{
    if (has(name))
        return;
    std::string message = concat(name, " is missing");
    for (const Field& field : m_fields) {
        if (looksLikeTypoOf(field.name, name) || (field.name.size() > 3 && name.ends_with(field.name))) {
            append(message, "; you wrote \"", field.name, "\": did you mean \"", name, "\"?");
            break;
        }
    }
    complain(name, "missing", message);
}

void Fields::refuse(std::string_view name, std::string_view why)
{
    if (has(name))
        complain(name, "not_supported", concat(name, " ", why));
}

void Fields::complain(std::string_view name, std::string_view type, std::string_view message)
{
    m_problems->add(type, concat(m_location, ",", json::quote(name)), message);
}

} // namespace minikafka::http
