#include "core/adapters/transfer/text_reader.h"

#include <QFileInfo>

namespace minikafka::transfer {
namespace {

constexpr qint64 pieceBytes = qint64(256) << 10;

std::pair<qint64, QDateTime> sizeAndTimeOf(const QFile& file)
{
    const QFileInfo info(file.fileName());
    return {info.size(), info.lastModified()};
}

Result<void> checkIsText(std::string_view head)
{
    if (head.starts_with("PK\x03\x04") || head.starts_with("\xD0\xCF\x11\xE0"))
        return refuse("It is a spreadsheet or an archive, not text. Save it as \"CSV UTF-8\", or unpack it.");
    if (head.starts_with("\x1F\x8B"))
        return refuse("It is compressed with gzip. Unpack it first.");
    if (std::ranges::count(head.substr(0, 4096), '\0') > 4)
        return refuse("It is not a text file, or it is UTF-16 with no byte order mark. Save it as UTF-8, or name its "
                      "encoding, such as UTF-16LE.");
    return {};
}

} // namespace

Result<void> checkText(std::string_view row, std::int64_t line)
{
    if (row.find('\0') != std::string_view::npos)
        return badRow(line, "It holds a zero byte, which no text does.");
    if (!isUtf8(row))
        return badRow(line, "It is not UTF-8. Save the file as UTF-8, or name its encoding, such as windows-1252.");
    return {};
}

Result<void> TextReader::open(const std::string& path, const std::string& encoding)
{
    // A pipe would keep the broker's thread waiting, and could not be read a second time.
    const QFileInfo info(QString::fromStdString(path));
    if (!info.isFile())
        return fail(ErrorCode::NotFound, !info.exists() ? "There is no such file."
                                         : info.isDir() ? "It is a folder."
                                                        : "It is not an ordinary file.");
    m_file.setFileName(info.filePath());
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return fail(ErrorCode::Io, "It cannot be read: ", m_file.errorString().toStdString(), ".");
    m_sizeAndTime = sizeAndTimeOf(m_file);

    const auto marked = QStringConverter::encodingForData(m_file.read(4));
    m_encoding = marked ? QStringConverter::nameForEncoding(*marked) : encoding.empty() ? "UTF-8" : encoding;
    if (!QStringDecoder(m_encoding.c_str()).isValid())
        return refuse("The encoding \"", shortened(encoding, 40), "\" is not known.");

    auto read = rewind();
    return read ? checkIsText(rest()) : read;
}

Result<void> TextReader::rewind()
{
    m_file.seek(0);
    // UTF-8 passes through as it is, because kcat writes binary values into its JSON. checkText() checks each row.
    if (QStringConverter::encodingForName(m_encoding.c_str()) != QStringConverter::Utf8)
        m_decoder.emplace(m_encoding.c_str());
    m_text.clear();
    m_at = 0;
    m_line = 1;
    m_hasAll = m_lastWasCr = false;
    auto read = readMore();
    while (rest().starts_with(utf8Bom))
        skip(utf8Bom.size());
    return read;
}

Result<void> TextReader::readMore()
{
    if (rest().size() > maxRowBytes)
        return badRow(m_line, "The row is over the limit of ", byteSize(maxRowBytes),
                      ". Is a quote or a bracket left open?");
    m_text.erase(0, std::exchange(m_at, 0));
    // For a long row, double the text each time. With small pieces, the row would be searched again too often.
    const QByteArray bytes = m_file.read(std::max<qint64>(pieceBytes, std::ssize(m_text)));
    if (m_file.error() != QFile::NoError)
        return fail(ErrorCode::Io, "It cannot be read: ", m_file.errorString().toStdString(), ".");
    if (sizeAndTimeOf(m_file) != m_sizeAndTime)
        return fail(ErrorCode::Conflict, "The file changed while it was being read.");
    m_hasAll = bytes.isEmpty() || m_file.atEnd();

    if (!m_decoder) {
        appendText({bytes.data(), static_cast<std::size_t>(bytes.size())});
    } else {
        const QString text = m_decoder->decode(bytes);
        const QByteArray encoded = m_encoder.encode(text);
        if (m_decoder->hasError() || m_encoder.hasError())
            return refuse("It is not valid ", m_encoding, ". Save it as UTF-8, or name its encoding.");
        appendText(encoded.toStdString());
    }
    if (m_hasAll && m_text.ends_with('\x1A')) // DOS ended a text file with this character.
        m_text.pop_back();
    return {};
}

void TextReader::appendText(std::string_view text)
{
    if (m_keepsLineEndings)
        return append(m_text, text);
    while (!text.empty()) {
        if (std::exchange(m_lastWasCr, false) && text.front() == '\n')
            text.remove_prefix(1);
        const auto end = std::min(text.find('\r'), text.size());
        m_lastWasCr = end < text.size();
        append(m_text, text.substr(0, end), m_lastWasCr ? "\n" : "");
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void TextReader::skip(std::size_t bytes)
{
    const auto skipped = rest().substr(0, bytes);
    m_line += std::count(skipped.begin(), skipped.end(), '\n');
    if (m_keepsLineEndings && !skipped.empty()) { // Each CR is a line break too, and CR LF is only one.
        m_line -= std::exchange(m_lastWasCr, skipped.back() == '\r') && skipped.front() == '\n' ? 1 : 0;
        for (auto at = skipped.find('\r'); at != std::string_view::npos; at = skipped.find('\r', at + 1))
            m_line += skipped.substr(at).starts_with("\r\n") ? 0 : 1;
    }
    m_at += skipped.size();
}

Result<bool> TextReader::skipSpace()
{
    for (;;) {
        skip(rest().find_first_not_of(" \t\n"));
        if (rest().starts_with(utf8Bom)) // Joining two files leaves a mark in the middle.
            skip(utf8Bom.size());
        else if (rest().size() >= utf8Bom.size() || m_hasAll)
            return !rest().empty();
        else if (const auto read = readMore(); !read)
            return fail(read.error());
    }
}

Result<std::string_view> TextReader::takeLine()
{
    while (rest().find('\n') == std::string_view::npos && !m_hasAll) {
        if (const auto read = readMore(); !read)
            return fail(read.error());
    }
    const auto line = rest().substr(0, rest().find('\n'));
    skip(line.size() + 1);
    return line;
}

double TextReader::share() const
{
    const auto bytesUsed = static_cast<double>(m_file.pos() - std::ssize(rest()));
    return std::clamp(bytesUsed / static_cast<double>(m_sizeAndTime.first + 1), 0.0, 1.0);
}

} // namespace minikafka::transfer
