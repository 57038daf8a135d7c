// A record written out in full, for reading.
#pragma once

#include "core/base/text/byte_formats.h"
#include "core/kafka/record/record.h"

#include <QString>

namespace minikafka::ui {

/// The key, the value and any headers, each under a line that says what it is.
[[nodiscard]] QString recordText(const Payload& payload, ByteFormats formats);
[[nodiscard]] QString hexDump(std::string_view bytes);

} // namespace minikafka::ui
