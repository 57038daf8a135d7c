// Reads JSON Lines, a JSON array, or values that follow each other over many lines, as jq prints them.
//
// An array of a gigabyte is too large to parse at once. So we only look for the end of each element, and let the parser
// check that element.
#include "core/adapters/transfer/json_records.h"

namespace minikafka::transfer {
namespace {

/// The length of the value at the start of `text`, which may be invalid. Returns nothing if more text is needed.
std::optional<std::size_t> lengthOfValue(std::string_view text)
{
    int depth = 0;
    bool isInString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (isInString && c == '\n')
            return at + 1; // No string holds a line break, so a missing quote is caught on its own line.
        if (isInString) {
            at += c == '\\' ? 1 : 0;
            isInString = c != '"';
        } else if (c == '"') {
            isInString = true;
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (depth == 0 && at > 0 && (c == ',' || c == ']' || c == '\n')) {
            return at;
        } else if ((c == '}' || c == ']') && --depth <= 0) {
            return at + 1;
        }
    }
    return std::nullopt;
}

class JsonReader final : public RowReader {
public:
    Result<std::optional<Row>> next() override
    {
        const auto hasMore = m_shape == Shape::Array ? findElement() : text().skipSpace();
        if (!hasMore || !*hasMore)
            return hasMore ? Result<std::optional<Row>>() : fail(hasMore.error());
        const std::int64_t line = text().line();
        const auto value = takeValue();
        if (value && value->starts_with(R"({"topic":)") && !isUtf8(*value) && !options().isWhole) {
            if (auto row = binaryKcatRow(*value, line))
                return row;
        }
        const auto valid = value ? check(*value, line) : fail(value.error());
        return valid ? rowOf(json::Value(*value), line) : fail(valid.error());
    }

    [[nodiscard]] Interpretation interpretation() const override
    {
        const char* shape = m_shape == Shape::Array ? "a JSON array" : m_shape == Shape::Lines ? "JSON Lines" : "JSON";
        const JsonKind kind = m_kind.value_or(JsonKind::Value);
        return {Format::Json,
                concat(shape, kind == JsonKind::Value          ? ", of values"
                              : kind == JsonKind::KcatEnvelope ? ", of records as kcat prints them"
                                                               : ", of records with a key and a value"),
                m_columns, options().key.value_or(kind == JsonKind::Value ? "" : "key")};
    }

private:
    enum class Shape { Lines, Array, Sequence };

    Result<void> begin() override
    {
        if (const auto found = text().skipSpace(); !found)
            return fail(found.error());
        const auto head = text().rest();
        const auto first = head.substr(0, head.find('\n'));
        const auto after = trimmed(head.substr(first.size()));
        const auto error = json::findError(first, {.depth = json::maxDepth + 2});
        const std::string name = lowerCased(options().file);
        const bool isNamedLines = name.ends_with("jsonl") || name.ends_with("ndjson");
        if (head.starts_with('[') && (error || (after.empty() && !isNamedLines)))
            m_shape = Shape::Array;
        else if (error && error->kind == json::SyntaxError::Kind::Incomplete && !after.starts_with('{'))
            m_shape = Shape::Sequence;
        text().skip(m_shape == Shape::Array ? 1 : 0);
        m_needsComma = m_isClosed = false;
        return {};
    }

    /// Skips the comma or the closing bracket, and returns whether an element follows.
    Result<bool> findElement()
    {
        for (;;) {
            auto hasMore = text().skipSpace();
            if (!hasMore || (!*hasMore && m_isClosed))
                return hasMore;
            if (!*hasMore || m_isClosed)
                return badRow(text().line(), m_isClosed
                                                 ? "There is more after the array's closing ]."
                                                 : "The file ends before the array's closing ]. Is it cut short?");
            const char next = text().rest().front();
            if (next != ']' && !m_needsComma)
                return m_needsComma = true;
            if (next != ']' && next != ',')
                return badRow(text().line(), "A comma is missing before this element.");
            text().skip(1);
            m_isClosed = next == ']';
            m_needsComma = false;
        }
    }

    Result<std::string_view> takeValue()
    {
        if (m_shape == Shape::Lines) {
            const auto line = text().takeLine();
            const auto value = trimmed(line.value_or(""));
            return line ? Result<std::string_view>(value.substr(0, value.size() - (value.ends_with(',') ? 1 : 0)))
                        : line;
        }
        auto length = lengthOfValue(text().rest());
        for (; !length && !text().hasAll(); length = lengthOfValue(text().rest())) {
            if (const auto read = text().readMore(); !read)
                return fail(read.error());
        }
        const auto value = text().rest().substr(0, length.value_or(SIZE_MAX));
        text().skip(value.size());
        return trimmed(value);
    }

    [[nodiscard]] static Result<void> check(std::string_view value, std::int64_t line)
    {
        const auto error = json::findError(value, {.depth = json::maxDepth + 1});
        if (!error)
            return {};
        if (auto isText = checkText(value, line); !isText)
            return isText;
        if (error->kind != json::SyntaxError::Kind::Malformed)
            return badRow(line, "It is not valid JSON: ", json::describe(*error, value), ".");
        const auto before = value.substr(0, error->position);
        const auto from = value.substr(before.size(), value.find('\n', before.size()) - before.size());
        const bool hasOtherQuotes = from.starts_with('\'') || from.starts_with("“");
        return badRow(line + std::count(before.begin(), before.end(), '\n'), "It is not valid JSON, ",
                      from.empty() ? "at its end" : "from here: " + shortened(from, 30),
                      hasOtherQuotes                   ? ". JSON needs straight double quotes."
                      : trimmed(before).ends_with(',') ? ". Is there a comma too many?"
                                                       : ".");
    }

    /// kcat prints binary values as raw bytes, so the row is not JSON. Latin-1 has one character for each byte, so we
    /// parse the row as Latin-1 and then turn the characters back into the same bytes.
    std::optional<Row> binaryKcatRow(std::string_view bytes, std::int64_t line)
    {
        const std::string text = QString::fromLatin1(QByteArrayView(bytes)).toStdString();
        const auto row = json::findError(text) ? std::nullopt : rowOf(json::Value(text), line).value_or(std::nullopt);
        if (!row || m_kind != JsonKind::KcatEnvelope)
            return std::nullopt;
        const auto asBytes = [](const NullableBytes& it) {
            return it ? NullableBytes(QString::fromStdString(*it).toLatin1().toStdString()) : it;
        };
        Row binary = *row;
        binary.payload = {asBytes(row->payload.key), asBytes(row->payload.value)};
        for (const Header& header : row->payload.headers)
            binary.payload.headers.push_back({asUtf8(asBytes(header.key).value_or("")), asBytes(header.value)});
        return binary;
    }

    Result<std::optional<Row>> rowOf(json::Value value, std::int64_t line)
    {
        const std::string key = options().key.value_or("");
        if (!m_kind) { // The first row decides for all, so that no row is silently read another way.
            const JsonObject first(value);
            m_columns = first.names();
            const bool mayBeRecords = !options().isWhole && (key.empty() || equalsIgnoringCase(key, "key"));
            m_kind = mayBeRecords ? kindOfRow(first) : JsonKind::Value;
        }
        if (*m_kind != JsonKind::Value)
            return recordOf(JsonObject(value), line);

        Row row{line, {std::nullopt, json::isGiven(value) ? NullableBytes(json::compact(value.text())) : std::nullopt}};
        if (json::findError(value.text()))
            return badRow(line, "It nests more than ", json::maxDepth, " levels deep.");
        if (key.empty())
            return row;
        const JsonObject object(value);
        const auto member = object[key];
        if (!member)
            return badRow(line, noSuchColumn(key, "member", object.names()));
        row.payload.key = bytesOf(member);
        return row;
    }

    [[nodiscard]] Result<std::optional<Row>> recordOf(const JsonObject& object, std::int64_t line) const
    {
        const JsonKind kind = kindOfRow(object);
        if (kind == JsonKind::Value)
            return badRow(line, "The rows before it are records, with just a key and a value, and this one is not. To "
                                "store each row whole, say so: whole=yes, or --whole.");
        if (kind == JsonKind::MaybeRecord && !options().key)
            return badRow(line, "It could be a record, which would get a new offset, or a value with an offset of its "
                                "own. Say --key key for records, or --whole to store each row as it is.");
        auto row = recordIn(object, kind, line);
        if (row && options().key == "")
            row->payload.key.reset();
        return row ? Result<std::optional<Row>>(std::move(*row)) : fail(row.error());
    }

    Shape m_shape = Shape::Lines;
    std::optional<JsonKind> m_kind;
    std::vector<std::string> m_columns;
    bool m_needsComma = false;
    bool m_isClosed = false;
};

} // namespace

std::unique_ptr<RowReader> makeJsonReader()
{
    return std::make_unique<JsonReader>();
}

} // namespace minikafka::transfer
