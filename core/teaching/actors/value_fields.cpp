#include "core/teaching/actors/value_fields.h"

#include "core/base/json/json.h"
#include "core/base/json/write.h"
#include "core/base/text/text.h"

namespace minikafka {
namespace {

/// A Kafka client's JSON keeps its spaces, so they are removed here.
NullableBytes compactJsonOf(const NullableBytes& value)
{
    return value && !json::findError(*value) ? NullableBytes(json::compact(*value)) : std::nullopt;
}

std::optional<json::Value> memberOf(json::Value object, std::string_view name)
{
    if (object.type() != json::Type::Object)
        return std::nullopt;
    for (json::Members members(object); const auto member = members.next();) {
        if (equalsIgnoringCase(member->name.string(), name))
            return member->value;
    }
    return std::nullopt;
}

} // namespace

std::optional<double> numberIn(const NullableBytes& value, std::string_view field)
{
    const NullableBytes text = compactJsonOf(value);
    if (!text)
        return std::nullopt;
    const json::Value whole(*text);
    return toReal(memberOf(whole, field).value_or(whole).text());
}

NullableBytes textIn(const NullableBytes& value, std::string_view field)
{
    const NullableBytes text = compactJsonOf(value);
    const auto member = text ? memberOf(json::Value(*text), field) : std::nullopt;
    if (!member || member->type() == json::Type::Null)
        return std::nullopt;
    return member->type() == json::Type::String ? member->string() : std::string(member->text());
}

} // namespace minikafka
