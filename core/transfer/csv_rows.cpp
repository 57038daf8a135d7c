#include "core/transfer/csv_rows.h"

#include "core/text/text.h"

#include <algorithm>
#include <map>

namespace minikafka::transfer {
namespace {

/// `at` is just after the opening quote, and is left just after the closing one.
bool readQuoted(std::string_view text, std::size_t& at, std::string& cell)
{
    for (;;) {
        const auto quote = text.find('"', at);
        if (quote == std::string_view::npos)
            return false;
        cell += text.substr(at, quote - at);
        at = quote + 1;
        if (!text.substr(at).starts_with('"'))
            return true;
        cell += text[at++];
    }
}

struct Sample {
    std::vector<CsvRow> rows;
    std::size_t usualWidth = 1;
    std::size_t agreeing = 0; ///< How many rows have it.
};

Sample sampleOf(std::string_view head, char separator)
{
    constexpr std::size_t mostRows = 60;
    Sample sample;
    std::map<std::size_t, std::size_t> widths;
    while (!head.empty() && sample.rows.size() < mostRows) {
        const CsvRow& row = sample.rows.emplace_back(splitRow(head, separator));
        head.remove_prefix(row.length);
        if (row.filled() == 0 || row.fault != CsvRow::Fault::None)
            continue;
        const std::size_t count = ++widths[row.cells.size()];
        if (count > sample.agreeing || (count == sample.agreeing && sample.usualWidth == 1))
            std::tie(sample.usualWidth, sample.agreeing) = std::pair(row.cells.size(), count);
    }
    return sample;
}

/// How many rows stand above the table: a title in its first cell, comments, or narrower lines with a gap below them.
std::size_t rowsAbove(const Sample& sample)
{
    constexpr std::size_t most = 12;
    const auto& rows = sample.rows;
    std::size_t count = 0;
    for (std::size_t i = 0; i < std::min(most, rows.size()); ++i) {
        const CsvRow& row = rows[i];
        const bool isOtherWidth = row.cells.size() != sample.usualWidth;
        // With two columns it could as well be a header that names only the first, unless a gap follows.
        const bool isTitle = row.filled() == 1 && !row.cells.front().empty()
                             && (sample.usualWidth > 2 || (i + 1 < rows.size() && rows[i + 1].filled() == 0));
        if (row.filled() == 0 || (count == i && (isTitle || (isOtherWidth && row.cells.front().starts_with('#')))))
            count = i + 1;
        else if (!isOtherWidth && !isTitle && row.filled() * 2 > sample.usualWidth)
            break;
    }
    const auto isWide = [](const CsvRow& it) { return it.filled() > 1; };
    return sample.usualWidth > 1 && std::any_of(rows.begin() + std::ptrdiff_t(count), rows.end(), isWide) ? count : 0;
}

} // namespace

std::size_t CsvRow::filled() const
{
    return cells.size() - static_cast<std::size_t>(std::count(cells.begin(), cells.end(), ""));
}

CsvRow splitRow(std::string_view text, char separator)
{
    CsvRow row;
    const auto endOfCell = [&](std::size_t from) {
        const auto isEnd = [&](char c) { return c == separator || c == '\n'; };
        return static_cast<std::size_t>(std::find_if(text.begin() + from, text.end(), isEnd) - text.begin());
    };
    for (std::size_t at = 0;; ++at) {
        std::string& cell = row.cells.emplace_back();
        at = std::min(text.find_first_not_of(' ', at), text.size());
        at += text.substr(at).starts_with("=\"") ? 1 : 0; // How people keep Excel from dropping leading zeros.
        const bool isQuoted = text.substr(at).starts_with('"');
        if (isQuoted && !readQuoted(text, ++at, cell))
            return {std::move(row.cells), text.size(), false, CsvRow::Fault::OpenQuote};

        const std::size_t end = endOfCell(at);
        const auto bare = trimmed(text.substr(at, end - at));
        if (isQuoted && !bare.empty())
            row.fault = CsvRow::Fault::AfterQuote;
        cell += bare;
        at = end;
        if (at == text.size() || text[at] == '\n') {
            row.isWhole = at < text.size();
            row.length = at + (row.isWhole ? 1 : 0);
            return row;
        }
    }
}

CsvLayout layoutOf(std::string_view head, std::optional<char> separator, bool hasHeader)
{
    CsvLayout layout;
    if (const auto first = trimmed(head.substr(0, head.find('\n')));
        head.size() > 4 && first.size() <= 5 && equalsIgnoringCase(head.substr(0, 4), "sep=")) {
        separator = separator.value_or(head[4]);
        layout.start = std::min(head.find('\n'), head.size());
        head.remove_prefix(layout.start);
    }

    // The right one cuts the most rows to one width. Commas come late, since they are also found in numbers and prose.
    std::size_t best = 0;
    for (const char candidate : separator ? std::string(1, *separator) : std::string("\t;,|")) {
        const Sample sample = sampleOf(head, candidate);
        if (separator || (sample.usualWidth > 1 && sample.agreeing > best))
            std::tie(layout.separator, best) = std::pair(candidate, sample.agreeing);
    }

    const Sample sample = sampleOf(head, layout.separator);
    for (std::size_t i = 0, count = hasHeader ? rowsAbove(sample) : 0; i < count; ++i) {
        layout.start += sample.rows[i].length;
        if (layout.title.empty())
            layout.title = sample.rows[i].cells.front();
    }
    return layout;
}

} // namespace minikafka::transfer
