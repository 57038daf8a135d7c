#include "ui/panels/record/record_text.h"

#include "core/base/json/write.h"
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

/// A key, a header's value, or a value that is not JSON.
QString textSection(const QString& name, const NullableBytes& bytes, bool asHex)
{
    if (!bytes)
        return QString("# %1: none\nnull").arg(name);
    const bool isText = isReadable(*bytes);
    return QString("# %1: %2, %3\n%4")
        .arg(name, isText ? "text" : "binary", toQt(counted(std::ssize(*bytes), "byte")),
             asHex || !isText ? hexDump(*bytes) : toQt(json::quote(*bytes)));
}

/// Its heading says "JSON string, 6 bytes". With the quotes around a text, this shows how null, "" and "null" differ.
QString valueSection(const NullableBytes& value, bool asHex)
{
    if (!value)
        return "# value: none (a tombstone)\nnull";
    if (kindOf(value) != ValueKind::Json)
        return textSection("value", value, asHex);
    return toQt(
               concat("# value: ", nameOf(json::Value(*value).type()), ", ", counted(std::ssize(*value), "byte"), "\n"))
           + (asHex || !isReadable(*value) ? hexDump(*value) : toQt(json::pretty(*value)));
}

} // namespace

QString recordText(const Payload& payload, bool asHex)
{
    QStringList sections{textSection("key", payload.key, asHex), valueSection(payload.value, asHex)};
    for (const Header& header : payload.headers)
        sections << textSection("header " + oneLine(header.key), header.value, asHex);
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
