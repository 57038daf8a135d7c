// Reads a table. Each row becomes a JSON object, whose names come from the header.
#include "core/adapters/transfer/csv.h"
#include "core/kafka/api/limits.h"

#include <set>

namespace minikafka::transfer {
namespace {

class CsvReader final : public RowReader {
public:
    Result<std::optional<Row>> next() override
    {
        auto row = takeRow();
        // Joining two files repeats the header, so skip it. But a repeated single word may be data.
        while (row && *row && hasHeader() && (*row)->cells == m_header && (*row)->filled() > 1)
            row = takeRow();
        if (!row || !*row)
            return row ? Result<std::optional<Row>>() : fail(row.error());

        std::vector<std::string>& cells = (*row)->cells;
        while (cells.size() > m_columns.size() && cells.back().empty())
            cells.pop_back();
        if (cells.size() < m_width || cells.size() > m_columns.size())
            return badRow(
                m_line, "The row that starts with \"", shortened(cells.front(), 20), "\" has ",
                counted(std::ssize(cells), "cell"), ", and the ", hasHeader() ? "header " : "first row ", m_width, ".",
                cells.size() > m_width ? concat(" A cell that holds a ", nameOfSeparator(m_layout.separator),
                                                " needs double quotes round it. If the header is further down, "
                                                "name it with --header-line.")
                                       : "",
                cells.size() > m_width && m_width == 1 ? " For one column, say --separator semicolon." : "");
        cells.resize(m_columns.size());
        for (std::size_t i = 0; i < cells.size() && m_passes == 1; ++i)
            m_columns[i].note(cells[i]);
        // In a table of just key and value, an empty cell is null, and "" is an empty text.
        const bool hasKey = m_key && (!cells[*m_key].empty() || (m_onlyValue && (*row)->isQuoted[*m_key]));
        Row made{m_line, {hasKey ? NullableBytes(cells[*m_key]) : std::nullopt, valueOf(**row)}};
        if (const auto number = m_isExport ? toInteger(cells.front()) : std::nullopt;
            number >= 0 && number < limits::maxPartitionsInTopic)
            made.partition = static_cast<int>(*number);
        return made;
    }

    [[nodiscard]] Interpretation interpretation() const override
    {
        const auto names = columnNames();
        std::string joined;
        for (const std::string& name : names)
            append(joined, joined.empty() ? "" : " | ", name);
        return {Format::Csv,
                concat("CSV with ",
                       hasHeader() ? "the header " + shortened(joined, 60) : counted(std::ssize(names), "column"),
                       m_layout.separator == ',' ? "" : concat(", between ", nameOfSeparator(m_layout.separator), "s"),
                       hasHeader() ? "" : ", and no header",
                       m_layout.title.empty()
                           ? ""
                           : concat(", below the title \"", shortened(asUtf8(m_layout.title), 40), "\""),
                       m_isExport ? ". Each row keeps its partition. An exact copy needs an export as JSON Lines"
                                  : textColumnNotes()),
                names, m_key ? m_columns[*m_key].name() : ""};
    }

private:
    [[nodiscard]] bool hasHeader() const { return options().hasHeader.value_or(true); }

    [[nodiscard]] std::string textColumnNotes() const
    {
        constexpr int most = 3;
        std::string text;
        for (int count = 0; const CsvColumn& column : m_columns) {
            if (const auto cell = column.blockingCell(); cell && count++ < most)
                append(text, ". The column ", shortened(column.name(), 30), " stays text, since \"", *cell,
                       "\" is not surely a number");
        }
        return text;
    }

    [[nodiscard]] std::vector<std::string> columnNames() const
    {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            if (i < m_width || m_columns[i].isUsed())
                names.push_back(m_columns[i].name());
        }
        return names;
    }

    Result<void> begin() override
    {
        auto layout = layoutOf(text().rest(), options());
        if (!layout)
            return fail(layout.error().code, asUtf8(layout.error().message));
        m_layout = std::move(*layout);
        text().skip(m_layout.start);
        m_header.clear();
        const auto first = takeRow();
        if (!first || !*first)
            return first ? Result<void>{} : fail(first.error());
        m_header = (*first)->cells;
        if (!hasHeader())
            m_firstDataRow = *first;
        if (++m_passes > 1)
            return {};
        const auto named = nameColumns();
        return named ? chooseKey() : named;
    }

    Result<void> nameColumns()
    {
        std::set<std::string> seen;
        for (const std::string& cell : m_header) {
            if (!options().hasHeader && !options().headerLine && looksLikeData(cell))
                return badRow(m_line, "It should name the columns, but ", shortened(cell, 30),
                              " looks like data. Say what the first row holds: names (--header yes), or "
                              "data (--header no). If the header is further down, name it with --header-line.");
            const bool isNamed = hasHeader() && !cell.empty();
            m_columns.emplace_back(isNamed ? cell : concat("column", m_columns.size() + 1), m_layout.separator);
            m_width = cell.empty() ? m_width : m_columns.size();
            if (!seen.insert(m_columns.back().name()).second)
                return badRow(m_line, "Two columns are called \"", shortened(cell, 40), "\". Rename one of them.");
        }
        return {};
    }

    Result<void> chooseKey()
    {
        const std::string wanted(trimmed(options().key.value_or("key")));
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            if (m_columns[i].name() == wanted || (!m_key && equalsIgnoringCase(m_columns[i].name(), wanted)))
                m_key = i;
        }
        if (const auto number = toInteger(wanted); !m_key && number > 0 && number <= std::ssize(m_columns))
            m_key = static_cast<std::size_t>(*number - 1);
        if (!m_key && options().key && !wanted.empty())
            return refuse(noSuchColumn(wanted, "column", columnNames()));

        const auto isCalled = [&](std::size_t i, auto name) { return equalsIgnoringCase(m_columns[i].name(), name); };
        if (!options().isWhole && m_width == 2 && m_key && *m_key < 2 && isCalled(*m_key, "key")
            && isCalled(1 - *m_key, "value"))
            m_onlyValue = 1 - *m_key;
        m_isExport = !options().isWhole && hasHeader() && m_header == splitAt(csvExportHeader, ',');
        return {};
    }

    /// Returns the next row that is not empty.
    Result<std::optional<CsvRow>> takeRow()
    {
        if (m_firstDataRow)
            return std::exchange(m_firstDataRow, std::nullopt);
        while (!text().isAtEnd()) {
            text().skip(text().rest().starts_with(utf8Bom) ? utf8Bom.size() : 0);
            CsvRow row = splitRow(text().rest(), m_layout.separator);
            if (!row.isWhole && !text().hasAll()) {
                if (const auto read = text().readMore(); !read)
                    return fail(read.error());
                continue;
            }
            m_line = text().line();
            if (row.fault == CsvRow::Fault::TooManyCells)
                return badRow(m_line, "The limit is ", counted(maxColumns, "column"), ".");
            if (row.fault == CsvRow::Fault::OpenQuote)
                return badRow(m_line, "A quote is opened and never closed.");
            if (row.fault == CsvRow::Fault::AfterQuote)
                return badRow(m_line,
                              "A cell goes on after its closing quote. Inside quotes, a quote is written twice.");
            if (const auto valid = checkText(text().rest().substr(0, row.length), m_line); !valid)
                return fail(valid.error());
            text().skip(row.length);
            // In a table of one column, "" is how a row with an empty cell is written.
            if (row.filled() > 0 || (m_columns.size() == 1 && row.isQuoted.front() && !m_header.empty()))
                return row;
        }
        return std::nullopt;
    }

    void appendCell(std::string& out, const CsvColumn& column, const std::string& cell) const
    {
        const auto mark = m_passes == 1 ? std::nullopt : column.mark(); // The first pass does not know the type yet.
        if (!mark)
            json::appendQuoted(out, cell);
        else
            out += numberIn(cell, *mark).value_or("null");
    }

    [[nodiscard]] NullableBytes valueOf(const CsvRow& row) const
    {
        const std::vector<std::string>& cells = row.cells;
        std::string out;
        if (m_onlyValue && std::all_of(cells.begin() + 2, cells.end(), [](const auto& it) { return it.empty(); })) {
            const std::string& cell = cells[*m_onlyValue];
            if ((cell.starts_with('{') || cell.starts_with('[')) && !json::findError(cell))
                return json::compact(cell);
            if (cell.empty())
                return row.isQuoted[*m_onlyValue] ? NullableBytes(json::quote("")) : std::nullopt;
            appendCell(out, m_columns[*m_onlyValue], cell);
            return out;
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (!m_columns[i].isUsed() && m_header[i].empty()) // An empty column at the edge of a spreadsheet.
                continue;
            out += out.empty() ? '{' : ',';
            json::appendQuoted(out, m_columns[i].name());
            out += ':';
            appendCell(out, m_columns[i], cells[i]);
        }
        return out.empty() ? "{}" : out + '}';
    }

    CsvLayout m_layout;
    std::vector<std::string> m_header;    ///< The first row, even if it is not a header.
    std::optional<CsvRow> m_firstDataRow; ///< The first row, if it is data and next() has not returned it yet.
    std::vector<CsvColumn> m_columns;
    std::size_t m_width = 0; ///< The number of columns up to the last that has a name.
    std::optional<std::size_t> m_key;
    std::optional<std::size_t> m_onlyValue; ///< The value column, if the table has just "key" and "value".
    std::int64_t m_line = 0;                ///< The line of the current row.
    bool m_isExport = false;                ///< The table has the columns of our own export.
    int m_passes = 0;
};

} // namespace

std::unique_ptr<RowReader> makeCsvReader()
{
    return std::make_unique<CsvReader>();
}

} // namespace minikafka::transfer
