// Cutting CSV into cells, and working out how a spreadsheet has laid it out.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace minikafka::transfer {

struct CsvRow {
    enum class Fault { None, OpenQuote, AfterQuote };

    std::vector<std::string> cells; ///< Without their quotes, or the spaces outside them.
    std::size_t length = 0;         ///< With its line break.
    bool isWhole = false;           ///< It ended in a line break, so more text could not change it.
    Fault fault = Fault::None;

    [[nodiscard]] std::size_t filled() const;
};

/// The row that `text` starts with.
[[nodiscard]] CsvRow splitRow(std::string_view text, char separator);

struct CsvLayout {
    char separator = ',';
    std::size_t start = 0; ///< Of the header or the first row: after any title, and Excel's "sep=" line.
    std::string title;     ///< The first line that is passed over, if any.
};

/// Judges by the first rows of a file.
[[nodiscard]] CsvLayout layoutOf(std::string_view head, std::optional<char> separator, bool hasHeader);

} // namespace minikafka::transfer
