// Experiment 2. Each write is a system call, and each sync waits for the disk. A batch pays once for many records.
#include "core/teaching/lab/workbench.h"

#include <algorithm>

namespace minikafka::lab {
namespace {

constexpr std::int64_t recordCount = 1'000;
constexpr std::size_t valueBytes = 1'000;
constexpr std::array codecs{Codec::None, Codec::Lz4, Codec::Snappy, Codec::Zstd, Codec::Gzip};

/// The order of the ways: the small writes, then a batch for each codec. Then all of these again, with syncs.
enum WayNumber : std::size_t { Small, Batch, SmallSynced = 1 + codecs.size(), BatchSynced };

Result<void> run(Workbench& bench)
{
    std::vector<Payload> records;
    records.reserve(recordCount);
    for (std::int64_t number = 0; number < recordCount; ++number)
        records.push_back({std::nullopt, readingsText(number, valueBytes)});
    const auto log = bench.newLog("log");
    const auto file = log ? bench.openFile("records") : fail(log.error());
    if (!file)
        return fail(file.error());

    // The rival writes only the values, with no header and no checksum. Kafka's time includes building the batch.
    FilePosition end;
    const auto writeOne = [&](std::int64_t number) {
        return (*file)->write(std::exchange(end, end + valueBytes), *records[static_cast<std::size_t>(number)].value);
    };
    const auto writeBatch = [&](Codec codec) {
        return [&, codec](std::int64_t) {
            auto packed = packBatches(records, Workbench::recordTime, {.codec = codec});
            return packed ? succeeded((*log)->appendAsLeader(packed->bytes)) : fail(packed.error());
        };
    };
    const auto syncFile = [&] { return (*file)->sync(); };
    const auto syncLog = [&] { return (*log)->sync(); };

    std::vector<Runner> runners{{.step = writeOne, .after = syncFile}};
    for (const Codec codec : codecs)
        runners.push_back({.step = writeBatch(codec), .after = syncLog});
    runners.push_back({.step = [&](std::int64_t number) {
        const auto written = writeOne(number);
        return written ? syncFile() : written;
    }});
    for (const Codec codec : codecs)
        runners.push_back({.step = writeBatch(codec), .finish = syncLog});
    return bench.race(runners);
}

/// The cost of one sync decides this experiment, and it can be a thousand times higher on one disk than on another.
Remark aboutSyncs(const Outcome& outcome)
{
    constexpr double nearlyFree = 20e-6;
    constexpr double quick = 500e-6;
    const double each = outcome.measurements[SmallSynced].seconds().median / recordCount;
    const std::string cost = concat("A small write with its sync took ", secondsText(each));
    if (outcome.disk.isMemory())
        return warning(cost, ". This folder is in memory, so a sync has nothing to wait for and protects nothing.");
    if (each < nearlyFree)
        return warning(cost,
                       ", so syncs are all but free here. Most likely this is a virtual disk that answers at once and "
                       "stores later.");
    if (each < quick)
        return warning(cost,
                       ". That is quick: a virtual disk or a server's SSD answers from a cache. A spinning disk would "
                       "take about 8 ms.");
    return {cost + ". The batch waited for the disk only once."};
}

Remark aboutCodecs(const Outcome& outcome)
{
    const auto compressed = std::span(outcome.measurements).subspan(Batch + 1, codecs.size() - 1);
    const auto bytes = [](const Measurement& it) { return it.counted().calls.bytesWritten; };
    const auto codecOf
        = [&](auto row) { return nameOf(codecs.at(static_cast<std::size_t>(row - compressed.begin()) + 1)); };
    const auto smallest = std::ranges::min_element(compressed, {}, bytes);
    const auto quickest = std::ranges::min_element(compressed, {}, [](const auto& it) { return it.seconds().median; });
    const auto share = 100 * bytes(*smallest) / bytes(outcome.measurements[Batch]);
    return {concat("A codec spends time to save bytes, here and on the network: ", codecOf(smallest), " left ", share,
                   "% of them, and ", codecOf(quickest), " was the quickest.")};
}

std::vector<Remark> explain(const Outcome& outcome)
{
    constexpr double modest = 10;
    const double unsynced = outcome.ratio(Small, Batch).median;
    const Remark aboutWrites{
        concat("With no sync, as is Kafka's default, the small writes were ", comparison(unsynced), " the batch",
               unsynced < modest ? ". The gap is small since a write is cheap, and a batch must be built." : "."),
        unsynced < aboutEven};
    return {aboutSyncs(outcome), aboutWrites, aboutCodecs(outcome)};
}

} // namespace

Plan batchPlan()
{
    std::vector<Way> ways;
    for (const char* job : {"With no sync", "With a sync after each write"}) {
        ways.push_back({job, "1,000 small writes", false, recordCount});
        for (const Codec codec : codecs)
            ways.push_back({job, codec == Codec::None ? "One batch" : concat("One batch, ", nameOf(codec)), true});
    }
    return {.title = "Batch",
            .claim = "Kafka writes many records at once.",
            .question = "With a sync after each write, how many times as long do 1,000 small ones take as one batch?",
            .method
            = "1,000 records of 1,000 bytes are stored. The rival writes each by itself, bare. Our engine builds one "
              "batch of 1 MB, compresses it if asked, checksums it and appends it. Its second write is to the index. A "
              "sync waits until the disk has the bytes.",
            .ways = ways,
            .rival = {SmallSynced, "Synced small writes"},
            .kafka = {BatchSynced, "one batch"},
            .neededBytes = std::int64_t(80) << 20,
            .run = run,
            .explain = explain};
}

} // namespace minikafka::lab
