// Cuts CSV into cells. Boost.Tokenizer cannot do this: it knows neither doubled quotes nor line breaks inside quotes.
#include "core/adapters/transfer/csv.h"

namespace minikafka::transfer {
namespace {

/// Moves `at` from just after the opening quote to just after the closing quote. Returns false if there is none.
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

} // namespace

std::size_t CsvRow::width() const
{
    return static_cast<std::size_t>(
        cells.rend() - std::find_if(cells.rbegin(), cells.rend(), [](const auto& it) { return !it.empty(); }));
}

CsvRow splitRow(std::string_view text, char separator)
{
    CsvRow row;
    const auto endOfCell = [&](std::size_t from) {
        const auto isEnd = [&](char c) { return c == separator || c == '\n' || c == '\r'; };
        return static_cast<std::size_t>(std::find_if(text.begin() + from, text.end(), isEnd) - text.begin());
    };
    for (std::size_t at = 0; row.cells.size() < maxColumns; ++at) {
        std::string& cell = row.cells.emplace_back();
        at = std::min(text.find_first_not_of(' ', at), text.size());
        at += text.substr(at).starts_with("=\"") ? 1 : 0; // ="007" stops Excel from dropping the zeros.
        const bool isQuoted = text.substr(at).starts_with('"');
        row.isQuoted.push_back(isQuoted);
        if (isQuoted && !readQuoted(text, ++at, cell))
            return {std::move(row.cells), std::move(row.isQuoted), text.size(), false, CsvRow::Fault::OpenQuote};

        const std::size_t end = endOfCell(at);
        const auto bare = trimmed(text.substr(at, end - at));
        if (isQuoted && !bare.empty())
            row.fault = CsvRow::Fault::AfterQuote;
        cell += bare;
        at = end;
        if (at == text.size() || text[at] != separator) {
            row.isWhole = at < text.size();
            row.length = at + (text.substr(at).starts_with("\r\n") ? 2 : row.isWhole ? 1 : 0);
            return row;
        }
    }
    return {std::move(row.cells), std::move(row.isQuoted), text.size(), true, CsvRow::Fault::TooManyCells};
}

} // namespace minikafka::transfer
