// Writing CSV that is safe to open in a spreadsheet.
#pragma once

#include <string>
#include <string_view>

namespace minikafka {

/// `text` as one cell, in quotes if it needs them. Text that a spreadsheet would run as a formula gets an apostrophe in
/// front.
[[nodiscard]] std::string csvCell(std::string_view text);

} // namespace minikafka
