// Cutting CSV into cells.
#pragma once

#include <string>
#include <vector>

namespace minikafka::transfer {

inline constexpr std::size_t maxColumns = 16'384; ///< As in Excel.

struct CsvRow {
    enum class Fault { None, OpenQuote, AfterQuote, TooManyCells };

    std::vector<std::string> cells; ///< Without their quotes, or the spaces outside them.
    std::vector<bool> isQuoted;     ///< For each cell.
    std::size_t length = 0;         ///< With its line break.
    bool isWhole = false;           ///< More text could not change it.
    Fault fault = Fault::None;

    /// How many cells are not empty.
    [[nodiscard]] std::size_t filled() const;
    /// How many cells there are up to the last one that is not empty.
    [[nodiscard]] std::size_t width() const;
};

/// The row that `text` starts with. It ends in LF, CR LF or CR.
[[nodiscard]] CsvRow splitRow(std::string_view text, char separator);

} // namespace minikafka::transfer
