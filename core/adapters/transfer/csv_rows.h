// Cuts CSV into cells. Boost.Tokenizer cannot do this: it knows neither doubled quotes nor line breaks inside quotes.
#pragma once

#include <string>
#include <vector>

namespace minikafka::transfer {

inline constexpr std::size_t maxColumns = 16'384; ///< As in Excel.

struct CsvRow {
    enum class Fault { None, OpenQuote, AfterQuote, TooManyCells };

    std::vector<std::string> cells; ///< Without their quotes, or the spaces outside them.
    std::vector<bool> isQuoted;     ///< For each cell.
    std::size_t length = 0;         ///< In bytes, with the line break.
    bool isWhole = false;           ///< The row has ended, so more text could not change it.
    Fault fault = Fault::None;

    /// How many cells are not empty.
    [[nodiscard]] std::size_t filled() const;
    /// The number of cells, without the empty cells at the end.
    [[nodiscard]] std::size_t width() const;
};

/// The row that `text` starts with. It ends in LF, CR LF or CR.
[[nodiscard]] CsvRow splitRow(std::string_view text, char separator);

} // namespace minikafka::transfer
