// Decides whether a column of CSV holds numbers, and in whose spelling.
//
// It does only if *every* cell is a number in one and the same spelling. So a column of postcodes stays text even where
// one has no leading zero, and 1,234 is never guessed at. No digit is ever added or dropped.
#pragma once

#include <optional>
#include <string>

namespace minikafka::transfer {

/// As JSON spells it, if `cell` is a number whose decimal mark is `mark`. Not 007, and not one with more digits than a
/// consumer's floating point could hold.
[[nodiscard]] std::optional<std::string> numberIn(std::string_view cell, char mark);

class CsvColumn {
public:
    /// Files with semicolons come from where 1.234 is a thousand times as much. Those with commas do not.
    CsvColumn(std::string name, char separator) : m_name(std::move(name)), m_separator(separator) {}

    void note(const std::string& cell);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] bool isUsed() const { return m_cells > 0; }
    /// Its decimal mark, if it holds numbers.
    [[nodiscard]] std::optional<char> mark() const;
    /// If it stays text though it looks like amounts: the cell that is to blame.
    [[nodiscard]] std::optional<std::string> doubt() const;

private:
    struct Spelling {
        bool fitsAll = true;
        bool hasMark = false; ///< Some cell has its decimal mark.
    };

    std::string m_name;
    char m_separator;
    Spelling m_point;
    Spelling m_comma;
    std::size_t m_cells = 0;
    std::size_t m_amounts = 0; ///< Cells that look like one.
    std::string m_firstUnfit;
    std::string m_firstMarked;
};

} // namespace minikafka::transfer
