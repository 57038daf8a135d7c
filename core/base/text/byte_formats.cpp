#include "core/base/text/byte_formats.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

#include <QByteArray>
#include <QLocale>
#include <QtEndian>

namespace minikafka {
namespace {

std::string hexLabel(std::string_view bytes, std::size_t maxBytes)
{
    const QByteArray start = QByteArrayView(bytes.substr(0, maxBytes)).toByteArray();
    return shortened("0x" + start.toHex().toStdString(), maxBytes);
}

template <class Number>
Number bigEndian(std::string_view bytes)
{
    return qFromBigEndian<Number>(std::to_address(bytes.begin()));
}

} // namespace

std::optional<SchemaFrame> schemaFrameOf(std::string_view bytes)
{
    // Ids start at 1 and stay small. The upper limit keeps most other bytes that start with a zero from matching.
    constexpr std::int32_t largestId = 0xFF'FFFF;
    constexpr std::size_t frameBytes = 5;
    if (bytes.size() < frameBytes || bytes.front() != '\0')
        return std::nullopt;
    const auto id = bigEndian<qint32>(bytes.substr(1));
    return id >= 1 && id <= largestId ? std::optional(SchemaFrame{id, bytes.substr(frameBytes)}) : std::nullopt;
}

std::optional<std::string> numberText(std::string_view bytes, ByteFormat format)
{
    constexpr int floatDigits = 7;
    if (format == ByteFormat::Float && bytes.size() == sizeof(float))
        return QByteArray::number(bigEndian<float>(bytes), 'g', floatDigits).toStdString();
    if (format == ByteFormat::Float && bytes.size() == sizeof(double))
        return QByteArray::number(bigEndian<double>(bytes), 'g', QLocale::FloatingPointShortest).toStdString();
    switch (format == ByteFormat::Integer ? bytes.size() : 0) {
    case sizeof(qint8): return concat(int{bigEndian<qint8>(bytes)});
    case sizeof(qint16): return concat(bigEndian<qint16>(bytes));
    case sizeof(qint32): return concat(bigEndian<qint32>(bytes));
    case sizeof(qint64): return concat(bigEndian<qint64>(bytes));
    default: return std::nullopt;
    }
}

std::string labelOfBytes(std::string_view bytes, std::size_t maxBytes, ByteFormat format)
{
    if (auto number = numberText(bytes, format))
        return std::move(*number);
    if (format == ByteFormat::Hex)
        return hexLabel(bytes, maxBytes);
    if (format == ByteFormat::Text)
        return shortened(asUtf8(bytes.substr(0, maxBytes + 4)), maxBytes); // A character has at most 4 bytes.
    if (isReadable(bytes))
        return shortened(bytes, maxBytes);
    if (bytes.size() == sizeof(qint64) || bytes.size() == sizeof(qint32))
        return concat("int", 8 * bytes.size(), " ", numberText(bytes, ByteFormat::Integer).value_or(""));
    if (const auto frame = schemaFrameOf(bytes)) {
        const bool isText = !frame->data.empty() && isReadable(frame->data);
        return concat("schema ", frame->schemaId, " · ",
                      isText ? shortened(frame->data, maxBytes) : byteSize(std::ssize(frame->data)));
    }
    return hexLabel(bytes, maxBytes);
}

} // namespace minikafka
