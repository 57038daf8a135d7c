// The fields of a record's value, if that value is a JSON object. A field's name matches in any letter case.
#pragma once

#include "core/kafka/record/record.h"

namespace minikafka {

/// The number in that field. A value that is only a number counts too.
[[nodiscard]] std::optional<double> numberIn(const NullableBytes& value, std::string_view field);

/// A string without its quotes, or any other field as JSON. Null if the field is missing or null.
[[nodiscard]] NullableBytes textIn(const NullableBytes& value, std::string_view field);

} // namespace minikafka
