// The three things to know about a CSV file: the cells of each row (csv_rows.cpp), where the table starts
// (csv_layout.cpp), and which columns hold numbers (csv_column.cpp).
#pragma once

#include "core/adapters/transfer/row_reader.h"

namespace minikafka::transfer {

struct CsvRow {
    enum class Fault { None, OpenQuote, AfterQuote, TooManyCells };

    std::vector<std::string> cells; ///< Without their quotes, or the spaces outside them.
    std::vector<bool> isQuoted;     ///< For each cell.
    std::size_t length = 0;         ///< In bytes, with the line break.
    bool isWhole = false;           ///< The row has ended, so more text could not change it.
    Fault fault = Fault::None;

    /// How many cells are not empty.
    [[nodiscard]] std::size_t filled() const { return cells.size() - std::size_t(std::ranges::count(cells, "")); }
    /// The number of cells, without the empty cells at the end.
    [[nodiscard]] std::size_t width() const;
};

/// The row that `text` starts with. It ends in LF, CR LF or CR.
[[nodiscard]] CsvRow splitRow(std::string_view text, char separator);

struct CsvLayout {
    char separator = ',';
    std::size_t start = 0; ///< Where the header or first row starts, after any title and "sep=" line.
    std::string title;     ///< The first line that is skipped, if any.
};

/// `head` is the start of the file.
Result<CsvLayout> layoutOf(std::string_view head, const ImportOptions& options);

/// Whether the cell is a number, a date or JSON. Such a cell is seldom the name of a column.
[[nodiscard]] bool looksLikeData(const std::string& cell);

struct TabbedText {
    std::size_t columns = 1;      ///< The number of cells that most rows have.
    bool hasHeader = false;       ///< The first row surely names the columns.
    bool repeatsFirstKey = false; ///< The first cell appears again below, so the first row is not a header.
};

/// Describes the file, on the assumption that tabs separate its cells.
[[nodiscard]] TabbedText asTabbedText(std::string_view head);

/// Returns the cell as a JSON number, if it is a number whose decimal mark is `mark`. It refuses 007, and a number with
/// more digits than a consumer's floating point could hold.
[[nodiscard]] std::optional<std::string> numberIn(std::string_view cell, char mark);

/// Decides whether a CSV column holds numbers, and whether their decimal mark is a point or a comma.
///
/// A column holds numbers only if *every* cell is a number with the same decimal mark. So a column of postcodes stays
/// text even if some have no leading zero, and we never guess what 1,234 means. No digit is added or dropped.
class CsvColumn {
public:
    /// The separator is a hint. Files with semicolons come from countries where 1.234 means 1234.
    CsvColumn(std::string name, char separator) : m_name(std::move(name)), m_separator(separator) {}

    void note(const std::string& cell);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] bool isUsed() const { return m_cells > 0; }
    /// The decimal mark, if the column holds numbers.
    [[nodiscard]] std::optional<char> mark() const;
    /// If the column looks like amounts but stays text, this is the cell that causes it.
    [[nodiscard]] std::optional<std::string> blockingCell() const;

private:
    struct Spelling {
        bool fitsAll = true;
        bool hasMark = false; ///< Some cell contains this decimal mark.
    };

    std::string m_name;
    char m_separator;
    Spelling m_point;
    Spelling m_comma;
    std::size_t m_cells = 0;
    std::size_t m_amounts = 0; ///< How many cells look like an amount.
    std::string m_firstNonNumber;
    std::string m_firstWithMark;
};

} // namespace minikafka::transfer
