// A text file of any size, seen through a small moving window. Whatever it was saved as, what comes out is UTF-8 with
// "\n" between its lines, unless it is asked to keep their endings.
#pragma once

#include "core/base/io/result.h"

#include <QDateTime>
#include <QFile>
#include <QStringDecoder>

#include <optional>

namespace minikafka::transfer {

/// "Line 7: …".
[[nodiscard]] tl::unexpected<Error> badRow(std::int64_t line, std::string_view why);

class TextReader {
public:
    static constexpr std::size_t maxRowBytes = std::size_t(16) << 20;

    /// With no `encoding`, a byte order mark decides, and else it is UTF-8.
    Result<void> open(const std::string& path, const std::string& encoding);
    /// From the next rewind() on. CSV needs this, since a line break inside quotes is a part of the cell.
    void keepLineEndings() { m_keepsLineEndings = true; }
    /// Goes back to the start. Reading fails if the file has changed, since what was checked must be what is read.
    Result<void> rewind();

    /// What has been read and not yet skipped. After open() or rewind() it is the file's first 256 KiB.
    [[nodiscard]] std::string_view rest() const { return std::string_view(m_text).substr(m_at); }
    /// Whether `rest()` reaches to the end of the file.
    [[nodiscard]] bool hasAll() const { return m_hasAll; }
    /// Makes `rest()` longer. Views of it are no longer valid.
    Result<void> readMore();
    void skip(std::size_t bytes);
    /// Skips white space, and returns whether anything follows.
    Result<bool> skipSpace();
    /// The rest of the line, which it skips. Valid until the next call that reads.
    Result<std::string_view> takeLine();

    /// Of the start of `rest()`, from 1.
    [[nodiscard]] std::int64_t line() const { return m_line; }
    [[nodiscard]] double share() const;
    [[nodiscard]] bool isUtf16() const { return m_isUtf16; }

private:
    void appendText(std::string_view text);

    QFile m_file;
    std::string m_encoding;
    std::optional<QStringDecoder> m_decoder;
    QStringEncoder m_encoder{QStringEncoder::Utf8}; ///< It remembers half a surrogate pair between pieces.
    std::pair<qint64, QDateTime> m_stamp;
    std::string m_text;
    std::size_t m_at = 0;
    std::int64_t m_line = 1;
    bool m_hasAll = false;
    bool m_isAfterReturn = false;
    bool m_isUtf16 = false;
    bool m_keepsLineEndings = false;
};

/// Fails, naming the line and the cure, unless `row` is UTF-8.
Result<void> checkText(std::string_view row, std::int64_t line);

} // namespace minikafka::transfer
