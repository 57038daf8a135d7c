// Decides whether a CSV column holds numbers, and whether their decimal mark is a point or a comma.
//
// A column holds numbers only if *every* cell is a number with the same decimal mark. So a column of postcodes stays
// text even if some have no leading zero, and we never guess what 1,234 means. No digit is added or dropped.
#pragma once

#include <optional>
#include <string>

namespace minikafka::transfer {

/// Returns the cell as a JSON number, if it is a number whose decimal mark is `mark`. It refuses 007, and a number with
/// more digits than a consumer's floating point could hold.
[[nodiscard]] std::optional<std::string> numberIn(std::string_view cell, char mark);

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
