#include "core/base/text/encoding.h"

#include "core/base/text/text.h"

#include <QByteArray>
#include <QString>
#include <QStringDecoder>

#include <QCryptographicHash>
#include <QtEndian>
#include <algorithm>
#include <charconv>

namespace minikafka {
namespace {

QByteArray borrowed(std::string_view bytes)
{
    return QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
}

} // namespace

bool isUtf8(std::string_view bytes)
{
    return QByteArrayView(bytes.data(), static_cast<qsizetype>(bytes.size())).isValidUtf8();
}

std::string asUtf8(std::string_view bytes)
{
    return isUtf8(bytes) ? std::string(bytes) : QString::fromUtf8(borrowed(bytes)).toStdString();
}

bool isReadable(std::string_view bytes)
{
    const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; };
    const auto isSpacing = [](char c) { return c == '\t' || c == '\n' || c == '\r'; };
    return bytes.empty()
           || (isUtf8(bytes) && !std::ranges::all_of(bytes, isControl)
               && std::ranges::none_of(bytes, [&](char c) { return isControl(c) && !isSpacing(c); }));
}

std::string labelOfBytes(std::string_view bytes, std::size_t maxBytes)
{
    if (isReadable(bytes))
        return shortened(bytes, maxBytes);
    if (bytes.size() == sizeof(std::int64_t))
        return concat("int64 ", qFromBigEndian<qint64>(bytes.data()));
    if (bytes.size() == sizeof(std::int32_t))
        return concat("int32 ", qFromBigEndian<qint32>(bytes.data()));
    return shortened("0x" + QByteArray::fromStdString(std::string(bytes.substr(0, maxBytes))).toHex().toStdString(),
                     maxBytes);
}

void appendUtf8(std::string& out, char32_t character)
{
    if (character < 0x80)
        out += static_cast<char>(character);
    else
        out += QStringView(QChar::fromUcs4(character)).toUtf8().toStdString();
}

bool looksLikeUtf16(std::string_view bytes)
{
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return true;
    const auto halfZero = [&](std::size_t at) { return (bytes[at] == '\0') != (bytes[at + 1] == '\0'); };
    return bytes.size() >= 4 && halfZero(0) && halfZero(2);
}

std::string decodeSavedText(std::string_view bytes)
{
    if (looksLikeUtf16(bytes) && bytes.size() % 2 == 0) {
        const bool bigEndian = bytes[0] == '\0' || bytes[0] == '\xFE';
        QStringDecoder decode(bigEndian ? QStringDecoder::Utf16BE : QStringDecoder::Utf16LE);
        const QString text = decode(borrowed(bytes));
        if (text.isValidUtf16())
            return text.toStdString();
    }
    if (bytes.starts_with(utf8Bom))
        bytes.remove_prefix(utf8Bom.size());
    return std::string(bytes);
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
    if (!bytes)
        return std::nullopt;
    return bytes.decoded.toStdString();
}

std::string percentEncoded(std::string_view bytes)
{
    return borrowed(bytes).toPercentEncoding().toStdString();
}

std::string percentDecoded(std::string_view text)
{
    // Not Qt's, which turns "100%ok" into other bytes.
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
