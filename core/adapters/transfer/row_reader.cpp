#include "core/adapters/transfer/row_reader.h"

#include "core/adapters/transfer/csv.h"
#include "core/adapters/transfer/job.h"

namespace minikafka::transfer {
namespace {

/// Each line becomes a JSON string, whatever the line looks like.
class PlainLineReader final : public LineReader {
    Result<std::optional<Row>> rowOf(std::string_view line, std::int64_t number) override
    {
        if (trimmed(line).empty())
            return std::nullopt;
        return Row{number, {std::nullopt, json::quote(line.substr(0, line.find_last_not_of(" \t") + 1))}};
    }

    [[nodiscard]] Interpretation interpretation() const override { return {Format::Lines, "plain lines, each a text"}; }
};

/// Excel saves a table as text with tabs, and Kafka's console consumer prints a tab after each key.
Result<Format> guessByTabs(const TextReader& text)
{
    const TabbedText tabbed = asTabbedText(text.rest());
    if (tabbed.columns == 1)
        return Format::Lines;
    if (tabbed.columns == 2 && tabbed.repeatsFirstKey)
        return Format::KeyValue;
    if (tabbed.hasHeader || text.isUtf16())
        return Format::Csv;
    return refuse("Its lines have tabs. Say what they are: a table with a header (--format csv), a key and a value "
                  "each (--format key-value), or just text (--format lines).");
}

Result<Format> guessFormat(const ImportOptions& options, const TextReader& text)
{
    if (options.format)
        return *options.format;
    const std::string suffix = lowerCased(Path(options.file).extension().string());
    const auto head = trimmed(text.rest());
    const auto first = trimmed(head.substr(0, head.find('\n')));
    const bool needsColumns
        = options.separator || options.hasHeader || options.headerLine || !options.key.value_or("").empty();
    const auto named = findFormat(suffix);
    if (!needsColumns && (!named || suffix == ".tsv") && isConsoleConsumerLine(first))
        return Format::KeyValue;
    if (named)
        return *named;
    const auto error = json::findError(first, {.depth = json::maxDepth + 2});
    // Many log files also start with a bracket, but their first line is not the start of valid JSON.
    if ((first.starts_with('{') || first.starts_with('['))
        && (!error || error->kind != json::SyntaxError::Kind::Malformed || first.starts_with("{\"")))
        return Format::Json;
    return needsColumns ? Format::Csv : suffix == ".log" ? Format::Lines : guessByTabs(text);
}

} // namespace

Result<std::unique_ptr<RowReader>> RowReader::open(const ImportOptions& options)
{
    auto text = std::make_unique<TextReader>();
    if (const auto opened = text->open(options.file, options.encoding); !opened)
        return fail(opened.error());
    const auto format = guessFormat(options, *text);
    if (!format)
        return fail(format.error());
    if (format != Format::Csv && (options.separator || options.hasHeader || options.headerLine))
        return refuse("Only CSV has a separator or a header.");
    if (*format >= Format::Lines && !options.key.value_or("").empty())
        return refuse("Only CSV and JSON have columns to take a key from.");
    if (format == Format::Csv)
        text->keepLineEndings();

    auto reader = format == Format::Json       ? makeJsonReader()
                  : format == Format::Csv      ? makeCsvReader()
                  : format == Format::KeyValue ? makeKeyValueReader()
                                               : std::make_unique<PlainLineReader>();
    reader->m_options = options;
    reader->m_text = std::move(text);
    if (const auto begun = reader->rewind(); !begun)
        return fail(begun.error());
    return reader;
}

Result<void> RowReader::rewind()
{
    const auto rewound = m_text->rewind();
    return rewound ? begin() : rewound;
}

Result<std::optional<Row>> LineReader::next()
{
    while (!text().isAtEnd()) {
        const std::int64_t number = text().line();
        const auto line = text().takeLine();
        const auto valid = line ? checkText(*line, number) : fail(line.error());
        if (auto row = valid ? rowOf(*line, number) : fail(valid.error()); !row || *row)
            return row;
    }
    return std::nullopt;
}

std::string noSuchColumn(std::string_view key, std::string_view noun, const std::vector<std::string>& columns)
{
    const std::string guess = didYouMean(key, columns);
    return concat("There is no ", noun, " \"", shortened(key, 60), "\" to be the key.",
                  !guess.empty() || columns.empty() ? guess
                                                    : concat(" Choose ", shortened(alternatives(columns), 200), "."));
}

Preview previewOf(const ImportOptions& options)
{
    constexpr std::int64_t mostBytes = std::int64_t(1) << 20;
    constexpr std::size_t shown = 20;
    Preview preview{{options.format}, options};
    const auto reader = RowReader::open(options);
    if (!reader) {
        preview.problem = reader.error().message;
        // The dialog needs the format to offer options that could help.
        if (TextReader text; text.open(options.file, options.encoding)) {
            if (const auto format = guessFormat(options, text))
                preview.format = *format;
        }
        return preview;
    }

    // Make the first pass as an import would, but only over the start of the file.
    Result<std::optional<Row>> row;
    for (std::int64_t bytes = 0; bytes < mostBytes && (row = (*reader)->next()) && *row;) {
        bytes += batchBytesAlone((*row)->payload);
        preview.hasTimes = preview.hasTimes || (*row)->timestamp;
    }
    preview.problem = row ? "" : row.error().message;
    if ((*reader)->rewind()) {
        while (preview.lines.size() < shown && (row = (*reader)->next()) && *row)
            preview.lines.push_back({(*row)->line, (*row)->payload.key ? shortLabelOf((*row)->payload.key) : "",
                                     shortLabelOf((*row)->payload.value)});
    }
    if (preview.lines.empty() && preview.problem.empty())
        preview.problem = "It holds no records.";

    static_cast<Interpretation&>(preview) = (*reader)->interpretation();
    return preview;
}

} // namespace minikafka::transfer
