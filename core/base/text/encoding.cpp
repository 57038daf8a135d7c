#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

#include <QCryptographicHash>
#include <QStringDecoder>
#include <QtEndian>

#include <algorithm>

namespace minikafka {
namespace {

QByteArray borrowed(std::string_view bytes)
{
    return QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
}

bool isControl(char c)
{
    return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
}

/// Names the line of the first zero byte in `text`.
tl::unexpected<Error> notText(std::string_view text)
{
    return refuse("Line ", splitLines(text.substr(0, text.find('\0'))).size(),
                  ": This is not UTF-8 text. Save the file as UTF-8.");
}

Result<std::string> decodeAs(std::optional<QStringConverter::Encoding> encoding, std::string_view bytes)
{
    using Flag = QStringConverter::Flag;
    QStringDecoder decoder(encoding.value_or(QStringConverter::Utf8),
                           QStringConverter::Flags(Flag::Stateless) | Flag::ConvertInvalidToNull);
    const QString decoded = decoder.decode(borrowed(bytes));
    QStringEncoder encoder(QStringConverter::Utf8, Flag::Stateless);
    const QByteArray encoded = encoder.encode(decoded);
    if (decoder.hasError())
        return notText(encoded.toStdString());
    if (encoder.hasError()) // Only the encoder notices half of a surrogate pair.
        return refuse("This is not valid UTF-16 text. Save the file as UTF-8.");
    return encoded.toStdString();
}

std::optional<QStringConverter::Encoding> encodingOfStored(std::string_view bytes)
{
    // The files of a data folder start with two ASCII characters, which in UTF-16 have one zero byte each. If Qt is
    // given the first character, it needs no byte order mark.
    const bool hasTwoZeros = std::ranges::count(bytes.substr(0, 4), '\0') == 2;
    const auto first = static_cast<char16_t>(hasTwoZeros ? bytes[0] | bytes[1] : 0);
    return QStringConverter::encodingForData(borrowed(bytes), first);
}

} // namespace

Result<std::string> decodeText(std::string_view bytes)
{
    auto text = decodeAs(QStringConverter::encodingForData(borrowed(bytes)), bytes);
    if (text && text->find('\0') != std::string::npos)
        return notText(*text);
    return text;
}

Result<std::string> decodeStoredText(std::string_view bytes)
{
    return decodeAs(encodingOfStored(bytes), bytes);
}

bool isStoredAsUtf8(std::string_view start)
{
    return encodingOfStored(start).value_or(QStringConverter::Utf8) == QStringConverter::Utf8;
}

bool isUtf8(std::string_view bytes)
{
    return QByteArrayView(bytes.data(), static_cast<qsizetype>(bytes.size())).isValidUtf8();
}

std::string asUtf8(std::string_view bytes)
{
    return isUtf8(bytes) ? std::string(bytes) : QString::fromUtf8(borrowed(bytes)).toStdString();
}

bool isOneLine(std::string_view bytes, std::size_t maxCharacters)
{
    return !bytes.empty() && characterCount(bytes) <= maxCharacters && isUtf8(bytes)
           && std::ranges::none_of(bytes, isControl);
}

bool isReadable(std::string_view bytes)
{
    const auto isSpacing = [](char c) { return c == '\t' || c == '\n' || c == '\r'; };
    return bytes.empty()
           || (isUtf8(bytes) && !std::ranges::all_of(bytes, isControl)
               && std::ranges::none_of(bytes, [&](char c) { return isControl(c) && !isSpacing(c); }));
}

std::string csvCell(std::string_view text)
{
    // Some spreadsheets split at semicolons, so a formula could also start after a semicolon.
    std::string guarded;
    bool isAtStart = true;
    for (const char given : asUtf8(text)) {
        const char c = static_cast<unsigned char>(given) < ' ' ? ' ' : given;
        if (isAtStart && std::string_view("=+-@").find(c) != std::string_view::npos)
            guarded += '\'';
        isAtStart = c == ';' || (isAtStart && (c == ' ' || c == '"'));
        guarded += c;
    }
    const bool needsQuotes = guarded.find_first_of(",;\"") != std::string::npos;
    return needsQuotes ? concat("\"", replaced(guarded, "\"", "\"\""), "\"") : guarded;
}

std::string markedForSpreadsheets(std::string csv)
{
    if (std::any_of(csv.begin(), csv.end(), [](char c) { return static_cast<unsigned char>(c) > 0x7F; }))
        csv.insert(0, utf8Bom);
    return csv;
}

std::string sha256Of(std::string_view bytes)
{
    return QCryptographicHash::hash(borrowed(bytes), QCryptographicHash::Sha256).toStdString();
}

std::string toBase64(std::string_view bytes)
{
    return borrowed(bytes).toBase64().toStdString();
}

std::optional<std::string> fromBase64(std::string_view text)
{
    const auto bytes = QByteArray::fromBase64Encoding(borrowed(text), QByteArray::AbortOnBase64DecodingErrors);
    return bytes ? std::optional(bytes.decoded.toStdString()) : std::nullopt;
}

std::string percentEncoded(std::string_view bytes)
{
    return borrowed(bytes).toPercentEncoding().toStdString();
}

std::string percentDecoded(std::string_view text)
{
    // QByteArray::fromPercentEncoding() would turn the "%ok" of "100%ok" into one meaningless byte.
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char* digits = text.data() + at + 1;
        unsigned char byte = 0;
        if (text[at] == '%' && at + 2 < text.size()
            && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            out += static_cast<char>(byte);
            at += 2;
        } else {
            out += text[at];
        }
    }
    return out;
}

} // namespace minikafka
