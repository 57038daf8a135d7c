// A record written out in full, for reading.
#pragma once

#include "core/kafka/record/record.h"

#include <QString>

namespace minikafka::ui {

/// The key, the value and any headers, each under a line that says what it is.
[[nodiscard]] QString recordText(const Payload& payload, bool asHex);
[[nodiscard]] QString hexDump(std::string_view bytes);

} // namespace minikafka::ui
