#include "core/kafka/log/plain/line_reader.h"

#include "core/base/text/encoding.h"

#include <algorithm>
#include <cstring>

namespace minikafka {

std::optional<LineReader::Line> LineReader::next()
{
    if (m_unread.empty() && !readMore())
        return std::nullopt;
    if (std::exchange(m_afterCarriageReturn, false) && m_unread.starts_with('\n')) {
        consume(1); // The second half of a CRLF.
        if (m_unread.empty() && !readMore())
            return std::nullopt;
    }

    const auto findLineEnding = [this] {
        const auto lineFeed = m_unread.find('\n');
        return std::min(lineFeed, m_unread.substr(0, lineFeed).find('\r'));
    };
    Line line{{}, m_position, false, false};
    std::size_t length = findLineEnding();
    while (length == std::string_view::npos) {
        if (m_unread.size() >= maxLineBytes) {
            line.tooLong = true;
            consume(m_unread.size());
        }
        if (!readMore())
            break;
        length = findLineEnding();
    }
    if (!m_status)
        return std::nullopt;

    line.terminated = length != std::string_view::npos;
    if (!line.tooLong)
        line.text = m_unread.substr(0, length);
    if (line.text.starts_with(utf8Bom))
        line.text.remove_prefix(utf8Bom.size());
    m_afterCarriageReturn = line.terminated && m_unread[length] == '\r';
    consume(line.terminated ? length + 1 : m_unread.size());
    return line;
}

bool LineReader::readMore()
{
    const std::size_t kept = m_unread.size();
    const std::int64_t left = m_end - (m_position + kept);
    if (left <= 0 || !m_status)
        return false;

    if (!m_buffer || kept == m_capacity) { // There is no buffer yet, or one line fills it.
        m_capacity = m_buffer ? std::min(m_capacity * 2, maxLineBytes) : m_capacity;
        auto larger = std::make_unique_for_overwrite<char[]>(m_capacity); // NOLINT(modernize-avoid-c-arrays)
        std::copy(m_unread.begin(), m_unread.end(), larger.get());
        m_buffer = std::move(larger);
    } else if (kept > 0) {
        std::memmove(m_buffer.get(), m_unread.data(), kept);
    }

    const std::size_t wanted = std::min(m_capacity - kept, static_cast<std::size_t>(left));
    const auto count = m_file.read(m_position + kept, {m_buffer.get() + kept, wanted});
    if (!count)
        m_status = fail(count.error());
    m_unread = {m_buffer.get(), kept + count.value_or(0)};
    return m_unread.size() > kept;
}

void LineReader::consume(std::size_t bytes)
{
    m_unread.remove_prefix(bytes);
    m_position = m_position + bytes;
}

} // namespace minikafka
