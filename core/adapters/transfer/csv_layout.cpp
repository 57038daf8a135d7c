// Works out the layout of a table: which character separates its cells, and which row is its header.
//
// Spreadsheets often have a title above the header, and we skip it. But a row that is skipped by mistake is lost data.
// So we skip rows only when nothing else makes sense. In doubt, we ask the user.

#include "core/adapters/transfer/csv.h"

#include <map>

namespace minikafka::transfer {
namespace {

constexpr std::size_t mostTitleRows = 20;

struct SampledRow : CsvRow {
    std::string_view text;
    bool isAfterGap = false; ///< An empty row stands above it.

    [[nodiscard]] const std::string& firstFilled() const
    {
        return *std::ranges::find_if(cells, [](const auto& it) { return !it.empty(); });
    }
    [[nodiscard]] bool couldBeHeader() const { return std::ranges::none_of(cells, looksLikeData); }
};

/// The first rows that are not empty.
struct Sample {
    std::vector<SampledRow> rows;
    std::size_t usualCells = 1;
    std::size_t agreeing = 0; ///< How many rows have the usual number of cells.

    Sample(std::string_view head, char separator)
    {
        constexpr std::size_t mostRows = 60;
        std::map<std::size_t, std::size_t> counts;
        for (bool isAfterGap = false; !head.empty() && rows.size() < mostRows;) {
            SampledRow row{splitRow(head, separator), {}, isAfterGap};
            row.text = head.substr(0, row.length);
            head.remove_prefix(row.length);
            if (isAfterGap = row.filled() == 0; isAfterGap)
                continue;
            const std::size_t count = row.fault == CsvRow::Fault::None ? ++counts[row.cells.size()] : 0;
            if (count > agreeing || (count > 0 && count == agreeing && usualCells == 1))
                std::tie(usualCells, agreeing) = std::pair(row.cells.size(), count);
            rows.push_back(std::move(row));
        }
        // Some programs put an empty line after every row. Then a gap means nothing.
        if (rows.size() > 2 && std::all_of(rows.begin() + 1, rows.end(), [](const auto& it) { return it.isAfterGap; }))
            std::ranges::for_each(rows, [](auto& it) { it.isAfterGap = false; });
    }

    /// Whether this row is all words, and one of them stands above a column of numbers.
    [[nodiscard]] bool headsNumbers(std::size_t index) const
    {
        const SampledRow& row = rows[index];
        // For each column: the cells that are numbers, minus those that are not.
        std::vector<int> lead(row.couldBeHeader() ? row.cells.size() : 0);
        for (const SampledRow& below : std::span(rows).subspan(index + 1)) {
            for (std::size_t i = 0; i < std::min(lead.size(), below.cells.size()) && below.cells != row.cells; ++i)
                lead[i] += row.cells[i].empty() || below.cells[i].empty() ? 0 : looksLikeData(below.cells[i]) ? 1 : -1;
        }
        return std::ranges::any_of(lead, [](int it) { return it > 0; });
    }

    [[nodiscard]] bool isComment(const SampledRow& row) const
    {
        return row.cells.front().starts_with('#') && row.cells.size() != usualCells;
    }
};

/// Which row is the header. If `other` is set, either of the two rows could be the header.
struct HeaderChoice {
    std::size_t row = 0;
    std::optional<std::size_t> other = {};
};

/// Skips rows that have one cell, comments, and labels such as "Exported:" with their value.
HeaderChoice headerBelowTitles(const Sample& sample)
{
    const auto& rows = sample.rows;
    std::size_t titles = 0;
    for (; titles < rows.size(); ++titles) {
        const SampledRow& row = rows[titles];
        const bool isLabel
            = row.filled() == 2 && row.firstFilled().ends_with(':') && !row.cells[row.width() - 1].ends_with(':');
        if (row.filled() > 1 && !isLabel && !sample.isComment(row))
            break;
    }
    if (titles == 0 || titles == rows.size() || titles > mostTitleRows || sample.usualCells == 1)
        return {};

    const SampledRow& next = rows[titles];
    const bool couldHeadIt = rows.front().cells.size() >= next.width();
    // A single column of addresses can have commas without quotes, if it was saved with semicolons as separators.
    const bool isWide = next.filled() > 2 && (couldHeadIt || next.text.find(", ") == std::string_view::npos);
    const bool standsApart = next.isAfterGap || isWide;
    const bool areComments
        = std::ranges::all_of(std::span(rows).first(titles), [&](const auto& it) { return sample.isComment(it); });
    const bool headsNumbers = sample.headsNumbers(titles);
    const bool isLoneTitle = titles == 1 && (next.isAfterGap || headsNumbers || (isWide && !couldHeadIt));
    if (areComments || isLoneTitle || (standsApart && headsNumbers))
        return {titles};
    return couldHeadIt && !standsApart && !next.couldBeHeader() ? HeaderChoice{} : HeaderChoice{0, titles};
}

/// A title can have several cells too, so this looks further down for a row that is a better header than `top`.
HeaderChoice betterHeaderThan(std::size_t top, const Sample& sample)
{
    const auto& rows = sample.rows;
    const auto isWider = [&](const SampledRow& it) { return it.width() > rows[top].width(); };
    for (std::size_t i = top + 1; i < std::min(rows.size(), top + mostTitleRows); ++i) {
        const SampledRow& row = rows[i];
        if (!row.couldBeHeader() && !row.firstFilled().ends_with(':'))
            break; // The data has begun.
        if (!row.couldBeHeader() || row.cells == rows[top].cells)
            continue;
        const auto rest = std::span(rows).subspan(i);
        const bool startsWiderTable = isWider(row) && std::ranges::count_if(rest, isWider) * 2 > std::ssize(rest);
        const bool fitsUnderTop = rows[top].cells.size() >= row.width();
        const bool headsNumbers = sample.headsNumbers(i);
        if (sample.usualCells == 1 && (headsNumbers || rows[top].cells.front().starts_with("# ")))
            return {top, i}; // With one column, a title looks just like a header.
        if (i == 1 && row.isAfterGap && startsWiderTable && (headsNumbers || !fitsUnderTop))
            return {i};
        if (startsWiderTable ? row.isAfterGap || headsNumbers || (i == top + 1 && fitsUnderTop)
                             : row.isAfterGap && headsNumbers)
            return {top, i};
    }
    return {top};
}

/// Whether the rows are one column of numbers such as 19,90. Rows without a comma may stand above them.
bool isColumnOfDecimals(std::string_view head)
{
    const Sample sample(head, ';');
    const auto isNumber = [](const SampledRow& it) {
        return it.cells.size() == 1 && (numberIn(it.cells.front(), ',') || numberIn(it.cells.front(), '.'));
    };
    const auto hasComma = [](const SampledRow& it) { return it.cells.front().find(',') != std::string::npos; };
    const auto isOneCell = [](const SampledRow& it) { return splitRow(it.text, ',').cells.size() == 1; };
    const auto numbers = std::ranges::find_if(sample.rows, isNumber);
    return std::all_of(sample.rows.begin(), numbers, isOneCell) && std::all_of(numbers, sample.rows.end(), isNumber)
           && std::any_of(numbers, sample.rows.end(), hasComma);
}

/// The right separator gives the most rows the same number of cells. In a tie, tabs and semicolons win over commas,
/// because commas also appear in numbers and sentences.
Result<char> separatorOf(std::string_view head, const ImportOptions& options)
{
    char found = ',';
    std::size_t best = 0;
    for (const char candidate : {'\t', ';', ',', '|'}) {
        if (const Sample sample(head, candidate); sample.usualCells > 1 && sample.agreeing > best)
            std::tie(found, best) = std::pair(candidate, sample.agreeing);
    }
    const bool isHeaderOneCell = options.headerLine && splitRow(head, ',').cells.size() == 1;
    if (found != ',' || (!isHeaderOneCell && !isColumnOfDecimals(head)))
        return found;
    if (options.hasHeader == false && best > 0)
        return refuse(
            "Its rows could be two numbers each, or one with a decimal comma. Say --separator comma for two, or "
            "--separator semicolon for one.");
    return ';'; // With one column, any separator but a comma works. Files with decimal commas use this.
}

std::size_t lengthOfLine(std::string_view text)
{
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    return std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size());
}

/// Removes Excel's line `sep=;`, which other programs may have put in quotes or filled up with empty cells.
std::optional<char> takeSeparatorLine(std::string_view& text)
{
    const auto from = text.substr(std::min(text.find_first_not_of(" \r\n"), text.size()));
    const auto line = from.substr(0, from.find_first_of("\r\n")).substr(from.starts_with('"') ? 1 : 0);
    if (line.size() < 5 || !equalsIgnoringCase(line.substr(0, 4), "sep=")
        || line.find_first_not_of("\",;|\t ", 5) != std::string_view::npos)
        return std::nullopt;
    text = from.substr(lengthOfLine(from));
    return line[4];
}

std::string lineLabel(const SampledRow& row, std::string_view head)
{
    std::int64_t number = 1;
    for (; head.data() < row.text.data(); head.remove_prefix(lengthOfLine(head)))
        ++number;
    return concat("line ", number, " (", shortened(trimmed(row.text), 30), ")");
}

} // namespace

bool looksLikeData(const std::string& cell)
{
    if (cell.empty() || cell.starts_with("{\""))
        return !cell.empty();
    const bool isDate = isDigit(cell.front()) && cell.find_first_not_of("0123456789-/.: TZ+") == std::string::npos
                        && std::ranges::count_if(cell, [](char c) { return !isDigit(c); }) >= 2;
    return isDate || (isDigit(cell.back()) && (toReal(cell) || numberIn(cell, ',') || numberIn(cell, '.')));
}

Result<CsvLayout> layoutOf(std::string_view head, const ImportOptions& options)
{
    std::string_view table = head;
    const auto named = takeSeparatorLine(table);
    if (options.headerLine) {
        table = head;
        for (std::int64_t line = 1; line < options.headerLine && !table.empty(); ++line)
            table.remove_prefix(lengthOfLine(table));
        if (trimmed(table.substr(0, lengthOfLine(table))).empty())
            return refuse("Line ", *options.headerLine, " cannot be the header: it is empty, or too far down.");
    }
    const auto separator = options.separator ? *options.separator : named ? *named : separatorOf(table, options);
    if (!separator)
        return fail(separator.error());
    CsvLayout layout{*separator, head.size() - table.size(), {}};
    const Sample sample(table, *separator);
    if (options.headerLine || options.hasHeader == false || sample.rows.empty())
        return layout;

    HeaderChoice header = headerBelowTitles(sample);
    if (!header.other)
        header = betterHeaderThan(header.row, sample);
    if (header.other)
        return refuse("The header could be ", lineLabel(sample.rows[header.row], head), " or ",
                      lineLabel(sample.rows[*header.other], head), ". Say which, with --header-line.");
    layout.start = static_cast<std::size_t>(sample.rows[header.row].text.data() - head.data());
    layout.title = header.row > 0 ? sample.rows.front().firstFilled() : "";
    return layout;
}

TabbedText asTabbedText(std::string_view head)
{
    const bool namesTab = takeSeparatorLine(head) == '\t';
    const Sample sample(head, '\t');
    const auto isTabbed = [](const SampledRow& it) { return it.filled() > 1; }; // Indented text is no table.
    if (sample.agreeing * 2 <= sample.rows.size()
        || std::ranges::count_if(sample.rows, isTabbed) * 2 < std::ssize(sample.rows))
        return {};
    const std::vector<std::string>& first = sample.rows.front().cells;
    const auto repeatsKey
        = [&](const SampledRow& it) { return it.cells != first && it.cells.front() == first.front(); };
    // Words above JSON are more likely a record whose value is a text.
    const bool holdsJson
        = std::ranges::any_of(sample.rows, [](const SampledRow& it) { return it.cells.back().starts_with('{'); });
    return {sample.usualCells,
            namesTab || (sample.headsNumbers(0) && !holdsJson) || headerBelowTitles(sample).row > 0
                || (equalsIgnoringCase(first.front(), "key") && equalsIgnoringCase(first.back(), "value")),
            std::ranges::any_of(sample.rows, repeatsKey)};
}

} // namespace minikafka::transfer
