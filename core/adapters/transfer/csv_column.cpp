#include "core/adapters/transfer/csv.h"

namespace minikafka::transfer {
namespace {

constexpr std::size_t mostDigits = 15;

/// Turns a number such as 1,234,567 into 1234567.
std::optional<std::string> ungrouped(std::string_view whole, char separator)
{
    const std::string between(1, separator);
    const auto groups = splitAt(replaced(replaced(whole, "\u00A0", between), "\u202F", between), separator);
    std::string digits;
    for (const std::string& group : groups) {
        if (!areDigits(group) || group.size() > 3 || (!digits.empty() && group.size() < 3))
            return std::nullopt;
        digits += group;
    }
    return digits;
}

/// True for $19.90, (4.50) or 12 %. False for an id such as 007, a date or a word.
bool looksLikeAmount(std::string_view cell)
{
    const auto isSign = [](char c) {
        return std::string_view(".,$%()").find(c) != std::string_view::npos || c == '\xE2' || c == '\xC2';
    };
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(cell, isDigit));
    return digits * 2 >= cell.size() && std::ranges::count(cell, '.') < 2 && cell.find(':') == std::string_view::npos
           && std::ranges::any_of(cell, isSign);
}

} // namespace

std::optional<std::string> numberIn(std::string_view cell, char mark)
{
    const std::size_t minus = cell.starts_with('-') ? 1 : cell.starts_with("−") ? std::string_view("−").size() : 0;
    cell.remove_prefix(minus);
    if (cell.empty() || !isDigit(cell.front()))
        return std::nullopt;
    const auto whole = cell.substr(0, cell.find(mark));
    if (whole.size() > 4 * mostDigits) // Too long even with separators between its digits.
        return std::nullopt;
    const auto digits = areDigits(whole) ? std::string(whole) : ungrouped(whole, mark == '.' ? ',' : '.');
    if (!digits || digits->size() > mostDigits || (digits->size() > 1 && digits->front() == '0'))
        return std::nullopt;
    std::string number = concat(minus > 0 ? "-" : "", *digits);
    if (whole.size() == cell.size())
        return number;
    // An exponent counts only after a fraction, as spreadsheets write it: 12E45 is somebody's id.
    const auto fraction = cell.substr(whole.size() + 1);
    append(number, ".", fraction);
    const bool isValid = areDigits(fraction) || (trimmed(fraction) == fraction && !json::findError(number));
    return isValid ? std::optional(number) : std::nullopt;
}

void CsvColumn::note(const std::string& cell)
{
    if (cell.empty())
        return;
    ++m_cells;
    bool isNumber = false;
    for (const auto& [spelling, mark] : {std::pair(&m_point, '.'), std::pair(&m_comma, ',')}) {
        const bool fits = numberIn(cell, mark).has_value();
        spelling->fitsAll = spelling->fitsAll && fits;
        spelling->hasMark = spelling->hasMark || cell.find(mark) != std::string::npos;
        isNumber = isNumber || fits;
    }
    // Digits with leading zeros and very long numbers are ids. They stay text, and the user needs no warning.
    const bool isId = !isNumber && areDigits(cell);
    m_amounts = isId ? 0 : m_amounts + (isNumber || looksLikeAmount(cell) ? 1 : 0);
    if (m_firstNonNumber.empty() && !m_point.fitsAll && !m_comma.fitsAll && !areDigits(cell))
        m_firstNonNumber = shortened(cell, 24);
    if (m_firstWithMark.empty() && cell.find_first_of(".,") != std::string::npos)
        m_firstWithMark = shortened(cell, 24);
}

std::optional<char> CsvColumn::mark() const
{
    const bool isUnmarked = !m_point.hasMark && !m_comma.hasMark;
    if (m_point.fitsAll && m_comma.fitsAll)
        return isUsed() && (isUnmarked || (!m_comma.hasMark && m_separator != ';')) ? std::optional('.') : std::nullopt;
    // Without a decimal mark anywhere, 192.168.100.200 is more likely an address than a number.
    if (m_point.fitsAll && m_point.hasMark)
        return '.';
    return m_comma.fitsAll && m_comma.hasMark && m_separator != ',' ? std::optional(',') : std::nullopt;
}

std::optional<std::string> CsvColumn::blockingCell() const
{
    const std::string& cell = m_firstNonNumber.empty() ? m_firstWithMark : m_firstNonNumber;
    return !mark() && m_amounts * 2 > m_cells && !cell.empty() ? std::optional(cell) : std::nullopt;
}

} // namespace minikafka::transfer
