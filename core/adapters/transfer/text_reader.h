// Reads a text file of any size, a piece at a time. The text comes out as UTF-8, with "\n" between the lines unless
// keepLineEndings() is called.
#pragma once

#include "core/base/text/encoding.h"

#include <QDateTime>
#include <QFile>
#include <QStringDecoder>

namespace minikafka::transfer {

/// An error whose message starts with "Line 7: ".
template <class... Pieces>
[[nodiscard]] tl::unexpected<Error> badRow(std::int64_t line, const Pieces&... why)
{
    return refuse("Line ", withCommas(line), ": ", why...);
}

class TextReader {
public:
    static constexpr std::size_t maxRowBytes = std::size_t(16) << 20;

    /// A byte order mark names the encoding. Without a mark, the file is in `encoding`, or in UTF-8 if that is empty.
    Result<void> open(const std::string& path, const std::string& encoding);
    /// Takes effect at the next rewind(). CSV needs it, because a line break inside quotes belongs to the cell.
    void keepLineEndings() { m_keepsLineEndings = true; }
    /// Goes back to the start. Reading fails if the file has changed, because the new rows have not been checked.
    Result<void> rewind();

    /// What has been read and not yet skipped. After open() or rewind() it is the file's first 256 KiB.
    [[nodiscard]] std::string_view rest() const { return std::string_view(m_text).substr(m_at); }
    /// Whether `rest()` reaches to the end of the file.
    [[nodiscard]] bool hasAll() const { return m_hasAll; }
    [[nodiscard]] bool isAtEnd() const { return m_hasAll && rest().empty(); }
    /// Makes `rest()` longer. Views of it are no longer valid.
    Result<void> readMore();
    void skip(std::size_t bytes);
    /// Skips white space, and returns whether anything follows.
    Result<bool> skipSpace();
    /// Returns the rest of the line and skips it. The view is valid until the next call that reads.
    Result<std::string_view> takeLine();

    /// The number of the line on which `rest()` starts, counted from 1.
    [[nodiscard]] std::int64_t line() const { return m_line; }
    [[nodiscard]] double share() const;
    [[nodiscard]] bool isUtf16() const { return m_encoding.starts_with("UTF-16"); }

private:
    void appendText(std::string_view text);

    QFile m_file;
    std::string m_encoding;
    std::optional<QStringDecoder> m_decoder;
    QStringEncoder m_encoder{QStringEncoder::Utf8}; ///< It remembers half a surrogate pair between pieces.
    std::pair<qint64, QDateTime> m_sizeAndTime;
    std::string m_text;
    std::size_t m_at = 0;
    std::int64_t m_line = 1;
    bool m_hasAll = false;
    bool m_lastWasCr = false;
    bool m_keepsLineEndings = false;
};

/// Fails unless `row` is UTF-8 text. The message names the line and the cure.
Result<void> checkText(std::string_view row, std::int64_t line);

} // namespace minikafka::transfer
