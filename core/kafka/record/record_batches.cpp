#include "core/kafka/record/record_batches.h"

#include "core/kafka/record/batch_sequence.h"
#include "core/kafka/record/record_json.h"

namespace minikafka {
namespace {

/// The batches were checked when they were read or made, so unpacking them cannot fail.
void forEachRecordIn(std::string_view batches, const std::function<void(const RecordView&)>& visit)
{
    for (const std::string_view batch : splitBatches(batches)) {
        std::ignore = forEachRecord(batch, [&](const RecordView& record) {
            visit(record);
            return true;
        });
    }
}

} // namespace

RecordBatches RecordBatches::ofBatches(std::string batches, std::int64_t count, std::int64_t sizeBytes)
{
    RecordBatches made;
    made.m_batches = std::move(batches);
    made.m_count = count;
    made.m_sizeBytes = sizeBytes;
    return made;
}

RecordBatches RecordBatches::ofRecords(std::span<const Record> records)
{
    std::string batches;
    for (auto next = records.begin(); next != records.end();) {
        BatchBuilder batch;
        for (; next != records.end() && batch.canHold(next->offset); ++next)
            batch.add(next->offset, next->timestamp, next->payload);
        std::ignore = std::move(batch).finish(Codec::None, batches); // Only compression can fail.
    }
    const std::int64_t size = std::ssize(batches);
    return ofBatches(std::move(batches), std::ssize(records), size);
}

RecordBatches RecordBatches::ofLines(std::string lines, std::int64_t count)
{
    RecordBatches made = ofBatches({}, count, std::ssize(lines));
    made.m_lines = std::move(lines);
    return made;
}

std::vector<Record> RecordBatches::records() const
{
    std::vector<Record> records;
    forEachRecordIn(m_batches,
                    [&](const RecordView& it) { records.push_back({it.offset, it.timestamp, it.payload()}); });
    for (std::string_view rest = m_lines; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        if (auto record = parseRecordJson(rest.substr(0, rest.find('\n'))))
            records.push_back(std::move(*record));
    }
    return records;
}

std::string RecordBatches::takeBatches()
{
    return m_lines.empty() ? std::move(m_batches) : ofRecords(records()).m_batches;
}

void RecordBatches::appendJsonTo(std::string& out) const
{
    const std::size_t start = out.size();
    out += m_lines;
    for (auto at = out.find('\n', start); at != std::string::npos; at = out.find('\n', at))
        out[at] = ',';
    forEachRecordIn(m_batches, [&](const RecordView& record) {
        appendRecordJson(out, record.offset, record.timestamp, record.payload());
        out += ',';
    });
    if (out.size() > start)
        out.pop_back(); // The last comma.
}

} // namespace minikafka
