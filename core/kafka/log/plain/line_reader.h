// Reads part of a file line by line. It reads large pieces, and keeps only the current piece in memory.
//
// People save files with any editor, so a line may end in LF, CRLF or CR, and may start with a byte order mark.
#pragma once

#include "core/base/io/file_system.h"

#include <optional>

namespace minikafka {

class LineReader {
public:
    static constexpr std::size_t maxLineBytes = std::size_t(64) << 20U;

    struct Line {
        std::string_view text; ///< Without the line ending. Valid until the next call. Empty if `tooLong`.
        FilePosition start;
        bool terminated; ///< Whether it has a line ending. Only the last line can lack one.
        bool tooLong;
    };

    /// `start` must be the start of a line. The first read takes `pieceBytes`.
    LineReader(File& file, FilePosition start, FilePosition end, std::size_t pieceBytes)
        : m_file(file)
        , m_position(start)
        , m_end(end)
        , m_capacity(pieceBytes)
    {
    }

    /// Returns the next line. Returns nothing at the end or after a failed read: status() tells which.
    std::optional<Line> next();
    [[nodiscard]] const Result<void>& status() const { return m_status; }

private:
    /// Reads more of the file into the buffer, after the unread bytes. Returns false at the end or on failure.
    bool readMore();
    void consume(std::size_t bytes);

    File& m_file;
    FilePosition m_position; ///< The file position of the first unread byte.
    FilePosition m_end;
    std::unique_ptr<char[]> m_buffer; // NOLINT(modernize-avoid-c-arrays): a vector would spend time zeroing it.
    std::size_t m_capacity;
    std::string_view m_unread;
    bool m_afterCarriageReturn = false;
    Result<void> m_status;
};

} // namespace minikafka
