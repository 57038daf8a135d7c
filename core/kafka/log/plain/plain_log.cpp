#include "core/kafka/log/plain/plain_log.h"

#include "core/base/io/files.h"
#include "core/base/text/encoding.h"
#include "core/kafka/log/plain/line_reader.h"
#include "core/kafka/record/batch_rules.h"

namespace minikafka {
namespace {

std::string describeDamage(const LogLayout& scan)
{
    std::string text = concat("Skipped ", counted(scan.damagedCount, "damaged line"), " of log.jsonl.");
    for (const DamagedLine& line : scan.firstDamaged)
        append(text, " Line ", line.number, ": ", line.reason, ".");
    return text + " The file is unchanged, and every other record is served.";
}

constexpr std::string_view producerField = R"(,"producer":[)";

/// The producer is the last field of the line, so text inside a record's value cannot be mistaken for it.
std::optional<ProducerStamp> producerIn(std::string_view line)
{
    constexpr std::size_t longest = 64;
    line = line.substr(line.size() - std::min(line.size(), longest));
    const std::size_t start = line.rfind(producerField);
    if (start == std::string_view::npos || !line.ends_with("]}"))
        return std::nullopt;
    line = line.substr(0, line.size() - 2).substr(start + producerField.size());
    std::vector<std::int64_t> numbers;
    for (const std::string& part : splitAt(line, ','))
        numbers.push_back(toInteger(part).value_or(-1));
    if (numbers.size() != 3 || std::ranges::min(numbers) < 0 || numbers[1] > INT16_MAX || numbers[2] > INT32_MAX)
        return std::nullopt;
    return ProducerStamp{numbers[0], static_cast<std::int32_t>(numbers[2]), static_cast<std::int16_t>(numbers[1])};
}

struct NewLine {
    RecordStamp record;
    std::size_t start = 0; ///< The line's position in the new text.
    bool hasProducer = false;
};

/// Adds one line to `text` for each record in `batches`.
Result<std::vector<NewLine>> printLines(std::string_view batches, std::string& text)
{
    std::vector<NewLine> lines;
    Result<void> allowed = checkRecordCount(countRecordsIn(batches));
    for (const std::string_view batch : allowed ? splitBatches(batches) : std::vector<std::string_view>{}) {
        ProducerStamp stamp = BatchHeader::read(batch).producer();
        const auto unpacked = forEachRecord(batch, [&](const RecordView& record) {
            const Payload payload = record.payload();
            if (allowed = allowed ? checkSizes({&payload, 1}, limits::maxMessageBytes) : allowed; !allowed)
                return false;
            lines.push_back({{record.offset, std::max(record.timestamp, noTimestamp)}, text.size(), stamp.id >= 0});
            appendRecordJson(text, record.offset, lines.back().record.timestamp, payload);
            if (stamp.id >= 0)
                text.insert(text.size() - 1,
                            concat(producerField, stamp.id, ",", stamp.epoch, ",", stamp.sequence, "]"));
            text += '\n';
            stamp = stamp.after(1);
            return true;
        });
        if (!unpacked)
            return fail(unpacked.error());
    }
    return allowed ? Result<std::vector<NewLine>>(std::move(lines)) : fail(allowed.error());
}

} // namespace

Result<std::unique_ptr<PlainLog>> PlainLog::open(FileSystem& disk, Path path, ReportProblem report, std::int64_t bytes)
{
    std::unique_ptr<PlainLog> log(new PlainLog(disk, std::move(path)));
    log->m_report = std::move(report);
    if (auto loaded
        = log->convertFromUtf16().then([&] { return log->beginScan(); }).then([&] { return log->readMore(bytes); });
        !loaded)
        return fail(loaded.error());
    return log;
}

Result<AppendResult> PlainLog::append(std::string_view batches)
{
    if (m_offline)
        return fail(*m_offline);
    if (auto cut = cutTornTail(); !cut)
        return fail(cut.error());

    // 1. Lay the records out as lines.
    std::string text = m_layout.lacksFinalNewline ? "\n" : "";
    text.reserve(batches.size() + 128);
    const auto lines = printLines(batches, text);
    if (!lines)
        return fail(lines.error());

    // 2. Write the lines. A full disk may accept only a part of them, and then that part must be removed.
    if (auto written = m_file->append(text); !written) {
        const auto state = m_file->state();
        if (!state || state->sizeBytes != m_layout.end.bytes) {
            if (auto undone = m_file->truncate(m_layout.end); !undone)
                return goOffline(undone.error());
        }
        rememberFileState(m_layout.end);
        return fail(written.error());
    }

    // 3. Only now can readers find them.
    const Offset first = m_layout.endOffset;
    for (const NewLine& line : *lines) {
        const FilePosition start = m_layout.end + line.start;
        m_layout.addRecord(line.record, start);
        if (line.hasProducer) // A reader must not get that field, so the line is printed again when it is read.
            m_layout.addUntidy(start);
    }
    m_layout.end = m_layout.end + text.size();
    m_layout.lacksFinalNewline = false;
    rememberFileState(m_layout.end);
    return AppendResult{{first, m_layout.endOffset}, std::ssize(text)};
}

Result<void> PlainLog::sync()
{
    if (m_offline)
        return fail(*m_offline);
    if (auto synced = m_file->sync(); !synced)
        return goOffline(synced.error()); // We cannot tell what is on the device, and a retry could falsely succeed.
    return {};
}

Result<ReadResult> PlainLog::read(Offset from, ReadLimits limits)
{
    if (m_offline)
        return fail(*m_offline);
    if (from >= m_layout.endOffset)
        return ReadResult{{}, from};

    // Try to get everything in one read: the lines after the index entry, and the wanted records at their usual size.
    constexpr std::int64_t largestPiece = 1 << 20;
    const std::int64_t maxRecords = limits.maxRecords.value_or(
        std::min<std::int64_t>(limits.enoughRecords, 10'000)); // They all go into one batch.
    const std::int64_t usualBytes = (m_layout.end.bytes / std::max<std::int64_t>(m_layout.recordCount, 1)) + 16;
    const std::int64_t expectedBytes = std::min(std::min(maxRecords, largestPiece) * usualBytes, largestPiece);
    std::string lines;
    lines.reserve(static_cast<std::size_t>(expectedBytes));
    std::int64_t count = 0;
    Offset nextOffset = from;
    const auto answer = [&](Offset next) { return ReadResult{RecordBatches::ofLines(std::move(lines), count), next}; };
    LineReader reader(*m_file, m_layout.index.scanStartFor(from), m_layout.end,
                      static_cast<std::size_t>(LineIndex::intervalBytes + expectedBytes));

    std::string reprinted;
    while (const auto line = reader.next()) {
        std::string_view text = line->text;
        if (m_layout.damaged.contains(line->start))
            continue;
        if (m_layout.untidy.contains(line->start)) {
            const auto record = parseRecordJson(text);
            if (!record)
                continue; // A blank line.
            reprinted.clear();
            appendRecordJson(reprinted, record->offset, record->timestamp, record->payload);
            text = reprinted;
        }
        const auto offset = leadingOffset(text);
        if (!offset || *offset < from)
            continue;

        if (count > 0 && std::ssize(lines) + std::ssize(text) > limits.maxBytes)
            return answer(nextOffset);
        lines.append(text) += '\n';
        nextOffset = *offset + 1;
        if (++count >= maxRecords)
            return answer(nextOffset);
    }
    return reader.status() ? Result<ReadResult>(answer(m_layout.endOffset)) : fail(reader.status().error());
}

Result<Offset> PlainLog::offsetForTime(TimestampMs time)
{
    for (Offset from = m_layout.index.scanStartForTime(time); from < m_layout.endOffset;) {
        const auto piece = read(from, {.maxRecords = 100, .maxBytes = 4 * LineIndex::intervalBytes});
        if (!piece)
            return fail(piece.error());
        for (const Record& record : piece->records.records()) {
            if (record.timestamp >= time)
                return record.offset;
        }
        from = piece->nextOffset;
    }
    return m_layout.endOffset;
}

std::vector<ProducerRun> PlainLog::recentProducerRuns()
{
    constexpr std::int64_t mostBytes = std::int64_t(32) << 20;
    std::vector<ProducerRun> runs;
    LineReader reader(*m_file, {std::max<std::int64_t>(m_layout.end.bytes - mostBytes, 0)}, m_layout.end, 1U << 18U);
    while (const auto line = reader.next()) {
        // The damage may have held a producer's last record. We forget the producers, so any sequence is accepted.
        if (m_layout.damaged.contains(line->start)) {
            runs.clear();
            continue;
        }
        const auto offset = leadingOffset(line->text);
        const auto stamp = producerIn(line->text);
        if (!offset || !stamp)
            continue;
        ProducerRun* last = runs.empty() ? nullptr : &runs.back();
        if (last && last->first.after(last->count) == stamp && last->baseOffset + last->count == offset)
            ++last->count;
        else
            runs.push_back({*stamp, 1, *offset});
    }
    return reader.status() ? runs : std::vector<ProducerRun>{};
}

Result<void> PlainLog::cutTornTail()
{
    const std::int64_t tornBytes = m_known.sizeBytes - m_layout.end.bytes;
    if (tornBytes <= 0)
        return {};
    const auto aside = setAside(m_disk, m_path, m_layout.end, "torn");
    if (auto cut = aside ? m_file->truncate(m_layout.end) : fail(aside.error()); !cut)
        return cut;
    rememberFileState(m_layout.end);
    m_report(concat("log.jsonl ended in an unfinished line, as a crash in the middle of a write leaves it. Moved its ",
                    counted(tornBytes, "byte"), " to ", *aside, "."));
    return {};
}

Result<void> PlainLog::beginScan()
{
    const auto opened = assignOrFail(m_file, m_disk.open(m_path, OpenMode::CreateIfMissing));
    // The state is taken before the scan, so that a change during it makes the log stale.
    auto measured = opened.then([this] { return assignOrFail(m_known, m_file->state()); });
    if (measured)
        m_scan.emplace(*m_file, FilePosition{m_known.sizeBytes});
    return measured;
}

Result<void> PlainLog::readMore(std::int64_t bytes)
{
    auto layout = m_scan ? m_scan->advance(bytes) : std::nullopt;
    if (!layout || !*layout)
        return layout.then([] { return Result<void>{}; });
    m_layout = std::move(**layout);
    m_scan.reset();
    if (m_layout.damagedCount > 0)
        m_report(describeDamage(m_layout));
    return {};
}

/// Notepad's "Unicode" and the `>` of Windows PowerShell save UTF-16, to which we cannot append UTF-8.
Result<void> PlainLog::convertFromUtf16()
{
    const auto file = m_disk.open(m_path, OpenMode::Existing);
    if (!file || isStoredAsUtf8(readPart(**file, {}, 4).value_or("")))
        return {};
    const auto saved = readWhole(m_disk, m_path, LineReader::maxLineBytes);
    const auto text = saved ? decodeStoredText(*saved) : saved;
    if (!text)
        return fail(ErrorCode::Unavailable, "log.jsonl is UTF-16 and could not be converted. Save it as UTF-8.");

    const auto aside = setAside(m_disk, m_path, {}, "utf16");
    if (auto replaced = aside ? replaceFile(m_disk, m_path, *text, Durability::Synced) : fail(aside.error()); !replaced)
        return replaced;
    m_report(concat("log.jsonl was saved as UTF-16. It is UTF-8 again, and the original is in ", *aside, "."));
    return {};
}

void PlainLog::rememberFileState(FilePosition expectedEnd)
{
    // Keep the size that *we* expect: if somebody wrote at the same moment, the next isStale() then sees it.
    m_known.modifiedNs = m_file->state().value_or(m_known).modifiedNs;
    m_known.sizeBytes = expectedEnd.bytes;
}

} // namespace minikafka
