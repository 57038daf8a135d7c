// A record written out in full, for reading.
#pragma once

#include "core/kafka/record/record.h"

#include <QString>

namespace minikafka::ui {

/// Such as "JSON string, 6 bytes". With the quotes around a text, this shows how null, "" and "null" differ.
[[nodiscard]] QString describeValue(const NullableBytes& value);
/// The key, the value and any headers, each under a line that says what it is.
[[nodiscard]] QString recordText(const Payload& payload, bool asHex);
[[nodiscard]] QString hexDump(std::string_view bytes);

} // namespace minikafka::ui
