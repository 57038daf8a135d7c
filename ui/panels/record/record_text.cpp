#include "ui/panels/record/record_text.h"

#include "core/base/json/write.h"
#include "core/base/text/byte_formats.h"
#include "core/base/text/encoding.h"
#include "core/kafka/record/record_json.h"
#include "ui/kit/text.h"

#include <QStringList>

namespace minikafka::ui {
namespace {

const char* nameOf(json::Type type)
{
    switch (type) {
    case json::Type::Object: return "JSON object";
    case json::Type::Array: return "JSON array";
    case json::Type::String: return "JSON string";
    case json::Type::Number: return "JSON number";
    default: return "JSON boolean";
    }
}

/// `kind` is such as "text" or "JSON string".
QString section(const QString& name, std::string_view kind, std::string_view bytes, const QString& content)
{
    return "# " + name + toQt(concat(": ", kind, ", ", counted(std::ssize(bytes), "byte"), "\n")) + content;
}

QString jsonSection(const QString& name, std::string_view bytes)
{
    return section(name, nameOf(json::Value(trimmed(bytes)).type()), bytes, toQt(json::pretty(bytes)));
}

/// With the quotes around a text, the headings show how null, "" and "null" differ.
QString automaticSection(const QString& name, std::string_view bytes, bool mayBeJson)
{
    if (isReadable(bytes)) {
        const bool isJson = mayBeJson && kindOf(std::string(bytes)) == ValueKind::Json;
        return isJson ? jsonSection(name, bytes) : section(name, "text", bytes, toQt(json::quote(bytes)));
    }
    const auto frame = schemaFrameOf(bytes);
    if (!frame)
        return section(name, "binary", bytes, hexDump(bytes));
    // Eight bytes that start with a zero are more often a count than a schema's data. Only the producer knows.
    const std::string id = concat("schema id ", frame->schemaId);
    if (bytes.size() == sizeof(std::int64_t))
        return section(name, "binary", bytes,
                       hexDump(bytes)
                           + toQt(concat("\nEither ", labelOfBytes(bytes, 40), ", or ", id, " and 3 bytes.")));
    const std::string_view data = frame->data;
    const QString content
        = !isReadable(data) ? hexDump(data) : toQt(json::findError(data) ? json::quote(data) : json::pretty(data));
    return section(name, id, bytes, content);
}

QString sectionAs(const QString& name, const NullableBytes& bytes, ByteFormat format, bool isValue)
{
    if (!bytes)
        return "# " + name + (isValue ? ": none (a tombstone)\nnull" : ": none\nnull");
    const bool isNumber = format == ByteFormat::Integer || format == ByteFormat::Float;
    if (const auto number = numberText(*bytes, format))
        return section(name, format == ByteFormat::Integer ? "big-endian integer" : "big-endian float", *bytes,
                       toQt(*number));
    if (format == ByteFormat::Hex)
        return section(name, "hex", *bytes, hexDump(*bytes));
    if (format == ByteFormat::Text)
        return section(name, "text", *bytes, toQt(json::quote(asUtf8(*bytes))));
    if (format == ByteFormat::Json && !json::findError(*bytes))
        return jsonSection(name, *bytes);
    const auto frame = schemaFrameOf(*bytes);
    const bool isFramedJson = frame && !json::findError(frame->data);
    const char* problem
        = isNumber ? format == ByteFormat::Integer ? "An integer has 1, 2, 4 or 8 bytes." : "A float has 4 or 8 bytes."
          : format == ByteFormat::Json && !isFramedJson ? "This is not valid JSON."
                                                        : nullptr;
    return automaticSection(name, *bytes, isValue) + (problem ? QString("\n# ") + problem : "");
}

} // namespace

QString recordText(const Payload& payload, ByteFormats formats)
{
    QStringList sections{sectionAs("key", payload.key, formats.key, false),
                         sectionAs("value", payload.value, formats.value, true)};
    const ByteFormat ofHeaders = formats.value == ByteFormat::Hex ? ByteFormat::Hex : ByteFormat::Automatic;
    for (const Header& header : payload.headers)
        sections << sectionAs("header " + oneLine(header.key), header.value, ofHeaders, false);
    return sections.join("\n\n");
}

QString hexDump(std::string_view bytes)
{
    constexpr std::size_t perLine = 8;
    constexpr std::size_t textColumn = (3 * perLine);
    std::string out;
    for (std::size_t start = 0; start < bytes.size(); start += perLine) {
        std::string line(textColumn, ' ');
        for (std::size_t i = 0; i < perLine && start + i < bytes.size(); ++i) {
            const auto byte = static_cast<unsigned char>(bytes[start + i]);
            line[3 * i] = "0123456789abcdef"[byte >> 4U];
            line[(3 * i) + 1] = "0123456789abcdef"[byte & 0xFU];
            line += byte >= 0x20 && byte < 0x7F ? static_cast<char>(byte) : '.';
        }
        append(out, start == 0 ? "" : "\n", line);
    }
    return toQt(out);
}

} // namespace minikafka::ui
