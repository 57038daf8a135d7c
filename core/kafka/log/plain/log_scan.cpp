#include "core/kafka/log/plain/log_scan.h"

#include <set>

namespace minikafka {

/// Decides which parsed lines belong to the log. Offsets must rise, but if two lines are out of order, either may be
/// the wrong one: in 3, 40, 5, 6 it is the 40. So a line is accepted only after the next line has been seen.
class LogScan::Judge {
public:
    explicit Judge(LogLayout& layout) : m_layout(layout) {}

    void record(RecordStamp stamp, FilePosition start, std::int64_t lineNumber)
    {
        if (m_held && stamp.offset > m_held->stamp.offset) {
            m_layout.addRecord(m_held->stamp, m_held->start);
        } else if (m_held && stamp.offset < m_held->stamp.offset && stamp.offset >= m_layout.endOffset) {
            m_outOfTurn.insert(m_held->stamp.offset);
            m_layout.damaged.add(m_held->start, false);
            report(m_held->lineNumber, outOfOrder(m_held->stamp.offset));
        } else if (m_held) {
            damage(start, lineNumber, outOfOrder(stamp.offset), std::nullopt);
            return;
        }
        m_held = {stamp, start, lineNumber};
        m_endAfterDamage = stamp.offset + 1;
        m_inDamagedRun = false;
    }

    void damage(FilePosition start, std::int64_t lineNumber, std::string reason, std::optional<Offset> claimed)
    {
        // Reserve an offset for this line, so that it is not given out again if no good line follows.
        m_endAfterDamage = std::max(m_endAfterDamage, claimed.value_or(0)) + 1;
        m_layout.damaged.add(start, std::exchange(m_inDamagedRun, true));
        report(lineNumber, std::move(reason));
    }

    void finish()
    {
        if (m_held)
            m_layout.addRecord(m_held->stamp, m_held->start);
        m_layout.endOffset = m_endAfterDamage;
        while (m_outOfTurn.contains(m_layout.endOffset))
            ++m_layout.endOffset;
    }

private:
    struct Held {
        RecordStamp stamp;
        FilePosition start;
        std::int64_t lineNumber;
    };

    static std::string outOfOrder(Offset offset) { return concat("its offset, ", offset, ", is out of order"); }

    void report(std::int64_t lineNumber, std::string reason)
    {
        constexpr std::int64_t reported = 3;
        if (++m_layout.damagedCount <= reported)
            m_layout.firstDamaged.push_back({lineNumber, std::move(reason)});
    }

    LogLayout& m_layout;
    std::optional<Held> m_held;
    Offset m_endAfterDamage = 0;
    std::set<Offset> m_outOfTurn;
    bool m_inDamagedRun = false;
};

LogScan::LogScan(File& file, FilePosition fileEnd)
    : m_reader(file, {}, fileEnd, std::size_t(256) * 1024)
    , m_judge(std::make_unique<Judge>(m_layout))
{
    m_layout.end = fileEnd;
}

LogScan::~LogScan() = default;

Result<std::optional<LogLayout>> LogScan::advance(std::int64_t bytes)
{
    while (const auto line = m_reader.next()) {
        take(*line);
        if (bytes -= std::ssize(line->text) + 1; bytes <= 0)
            return std::nullopt;
    }
    if (!m_reader.status())
        return fail(m_reader.status().error());
    m_judge->finish();
    return std::move(m_layout);
}

void LogScan::take(const LineReader::Line& line)
{
    ++m_lineNumber;
    m_layout.lacksFinalNewline = !line.terminated;
    if (const auto stamp = stampIfTidy(line.text))
        return m_judge->record(*stamp, line.start, m_lineNumber);

    m_layout.addUntidy(line.start);
    if (!line.tooLong && trimmed(line.text).empty())
        return;
    const auto record = parseRecordJson(line.text);
    if (record) {
        m_judge->record({record->offset, record->timestamp}, line.start, m_lineNumber);
    } else if (!line.terminated && json::findError(line.text)) {
        m_layout.end = line.start;
        m_layout.lacksFinalNewline = false;
    } else {
        const auto tooLong = concat("it is longer than ", byteSize(LineReader::maxLineBytes));
        m_judge->damage(line.start, m_lineNumber, line.tooLong ? tooLong : record.error().message,
                        leadingOffset(line.text));
    }
}

} // namespace minikafka
