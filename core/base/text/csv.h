// Writing CSV that is safe to open in a spreadsheet.
#pragma once

#include <string>
#include <string_view>

namespace minikafka {

/// Quoted if need be. Text that a spreadsheet would run as a formula gets an apostrophe in front.
[[nodiscard]] std::string csvCell(std::string_view text);

} // namespace minikafka
