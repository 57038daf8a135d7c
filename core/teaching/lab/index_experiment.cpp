// Experiment 5. Batches differ in size, so a file position cannot be computed from an offset. Without an index, a
// broker must scan the log from its start.
#include "core/teaching/lab/workbench.h"

namespace minikafka::lab {
namespace {

constexpr auto logLengths = std::to_array<std::int64_t>({1'000, 3'000, 10'000, 30'000, 100'000, 300'000, 1'000'000});
constexpr std::int64_t recordsInBatch = 10;
constexpr std::int64_t lookups = 50;

/// For each log length there are two ways: first the scan, then the lookup with the index.
enum WayNumber : std::size_t { ShortScan, ShortIndex, LongScan = (2 * logLengths.size()) - 2, LongIndex };

/// The rival: scans the same file from its start. It looks only at the batch headers, and verifies no checksum.
Result<void> scanFor(RawFile& file, std::int64_t fileBytes, Offset offset, std::string& buffer)
{
    for (FilePosition start; start.bytes < fileBytes;) {
        const auto wanted
            = static_cast<std::size_t>(std::min<std::int64_t>(std::ssize(buffer), fileBytes - start.bytes));
        const auto count = file.read(start, std::span(buffer).first(wanted));
        if (!count)
            return fail(count.error());
        std::size_t at = 0;
        while (at + BatchHeader::bytes <= *count) {
            const BatchHeader header = BatchHeader::read(std::string_view(buffer).substr(at));
            if (!header.isPlausible())
                break;
            if (header.nextOffset() > offset)
                return {};
            at += static_cast<std::size_t>(header.sizeBytes());
        }
        if (at == 0)
            break;
        start = start + at;
    }
    return fail(ErrorCode::Corrupt, "The lab's own log has lost offset ", offset, ".");
}

Result<void> run(Workbench& bench)
{
    const auto thousand = readyBatches(logLengths.front() / recordsInBatch, recordsInBatch);
    if (!thousand)
        return fail(thousand.error());
    std::string buffer(std::size_t(64) << 10, '\0');
    std::vector<Runner> runners;
    for (const std::int64_t length : logLengths) {
        const auto log = bench.newLog(concat("log-", length), *thousand, length / logLengths.front());
        const auto file = log ? bench.openFile((*log)->active().path()) : fail(log.error());
        if (!file)
            return fail(file.error());
        runners.push_back({[&buffer, file = *file, bytes = (*log)->sizeBytes(), length](std::int64_t number) {
            return scanFor(*file, bytes, scattered(number, lookups, length), buffer);
        }});
        runners.push_back({[log = *log, length](std::int64_t number) {
            return fetchBatch(*log, scattered(number, lookups, length));
        }});
    }
    return bench.race(runners);
}

std::vector<Remark> explain(const Outcome& outcome)
{
    const auto readByEach = [&](WayNumber way) {
        const Trial& trial = outcome.measurements[way].counted();
        return byteSize(trial.calls.bytesRead / trial.stepsDone);
    };
    std::vector<Remark> remarks{
        {concat("In a log 1,000 times as long, scanning took ", timesText(outcome.ratio(LongScan, ShortScan).median),
                " as long, and the index ", timesText(outcome.ratio(LongIndex, ShortIndex).median),
                ". To find one offset there, the scan read ", readByEach(LongScan), " and the index ",
                readByEach(LongIndex), ".")}};
    constexpr double noticeable = 2;
    if (outcome.ratio(LongIndex, ShortIndex).median > noticeable)
        remarks.push_back(
            warning("The index slowed too, though it read little more. A short log fits in the processor's own "
                    "cache, and a long one does not."));
    if (const double shortRatio = outcome.ratio(ShortScan, ShortIndex).median; shortRatio < aboutEven)
        remarks.push_back(warning("At 1,000 records the scan was ", comparison(shortRatio),
                                  " the index. A log so short takes one read, and the index needs two."));
    return remarks;
}

} // namespace

Plan indexPlan()
{
    std::vector<Way> ways;
    for (const std::int64_t length : logLengths) {
        const std::string job = "Find 50 offsets in " + counted(length, "record");
        ways.push_back({job, "Scan", false, lookups, length});
        ways.push_back({job, "Sparse index", true, lookups, length});
    }
    return {.title = "Index",
            .claim = "Kafka jumps to an offset, however long the log.",
            .question = "In a million records, how many times as long does a scan take as the index?",
            .method
            = "50 offsets are looked up in logs of 1,000 to a million records, all in the page cache. Our engine uses "
              "its sparse index. Its rival reads the same file from the start, and hops from one batch's header to "
              "the next.",
            .ways = ways,
            .rival = {LongScan, "Scanning a million"},
            .kafka = {LongIndex, "the index"},
            .neededBytes = std::int64_t(80) << 20,
            .run = run,
            .explain = explain};
}

} // namespace minikafka::lab
