// Read-only text in a fixed-width font. The start of a line can be highlighted.
#pragma once

#include "ui/kit/theme.h"

#include <QPlainTextEdit>

namespace minikafka::ui {

/// Sets `format`, and returns how many of the line's characters get it.
using LineMarker = std::function<qsizetype(const QString& line, const Colours& colours, QTextCharFormat& format)>;

[[nodiscard]] QPlainTextEdit* makeTextPane(const QString& accessibleName, const Theme& theme, LineMarker marker);

} // namespace minikafka::ui
