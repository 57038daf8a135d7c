// From the engine's bytes to text on screen. What a user typed is always shown as text, never as markup.
#pragma once

#include "core/base/io/clock.h"
#include "core/base/text/text.h"

#include <QString>

namespace minikafka::ui {

[[nodiscard]] QString toQt(std::string_view utf8);
/// For a label that has room for one line: line breaks and other control characters become visible signs.
[[nodiscard]] QString oneLine(std::string_view utf8);
[[nodiscard]] QString groupName(std::string_view group);
/// "1,200".
[[nodiscard]] QString number(std::int64_t value);
/// The local time, in a format of QDateTime.
[[nodiscard]] QString timeText(TimestampMs time, const char* format);
void copyToClipboard(const QString& text);
/// Qt guesses whether a tooltip is HTML. This escapes the text and wraps it in HTML, so it is shown exactly as given.
[[nodiscard]] QString plainToolTip(const QString& text);

} // namespace minikafka::ui
