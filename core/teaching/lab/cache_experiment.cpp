// Experiment 3. Kafka has no cache of its own. Recent records are still in the operating system's page cache, so a
// consumer that keeps up reads from memory. Both sides of this experiment are our engine, and make the same calls.
#include "core/teaching/lab/workbench.h"

#include <cmath>

namespace minikafka::lab {
namespace {

constexpr std::int64_t recordsInBatch = 400; ///< About Kafka's default batch.size of 16 KiB.
constexpr std::int64_t batchesInCopy = 64;
constexpr std::int64_t copies = 32;
constexpr std::int64_t fetches = 200;

enum WayNumber : std::size_t { Cached, Evicted, CachedFetches, EvictedFetches };

Result<void> run(Workbench& bench)
{
    const auto batches = readyBatches(batchesInCopy, recordsInBatch);
    const auto opened = batches ? bench.newLog("log", *batches, copies) : fail(batches.error());
    const auto file = opened ? bench.openFile((*opened)->active().path()) : fail(opened.error());
    if (!file)
        return fail(file.error());
    SegmentedLog& log = **opened;
    if (auto synced = log.sync(); !synced) // Only synced data can be dropped from the page cache.
        return synced;

    const auto readAll = [&](std::int64_t) {
        return log.walk(0, [&](const StoredBatch& batch) {
            return batch.isSound() ? Result<bool>(true) : fail(log.errorFor(batch));
        });
    };
    const auto fetchOne
        = [&](std::int64_t number) { return fetchBatch(log, scattered(number, fetches, log.logEndOffset())); };
    const auto warm = [&](Trial& trial) {
        auto read = readAll(0);
        trial.cachedShare = (*file)->cachedShare();
        return read;
    };
    const auto evict = [&](Trial& trial) {
        bench.evict(**file);
        trial.cachedShare = (*file)->cachedShare();
        return Result<void>{};
    };
    return bench.race({{.step = readAll, .before = warm},
                       {.step = readAll, .before = evict},
                       {.step = fetchOne, .before = warm},
                       {.step = fetchOne, .before = evict}});
}

/// Returns the smallest and largest cached share at the start of any trial. Returns nothing if one share is unknown.
std::optional<std::pair<double, double>> cachedShares(const Outcome& outcome, std::array<WayNumber, 2> ways)
{
    std::pair range(1.0, 0.0);
    for (const WayNumber way : ways) {
        for (const Trial& trial : outcome.measurements[way].trials) {
            if (!trial.cachedShare)
                return std::nullopt;
            range = {std::min(range.first, *trial.cachedShare), std::max(range.second, *trial.cachedShare)};
        }
    }
    return range;
}

std::string percent(double share)
{
    return concat(std::llround(100 * share), "%");
}

std::vector<Remark> explain(const Outcome& outcome)
{
    constexpr double tolerated = 0.01;
    const auto cold = cachedShares(outcome, {Evicted, EvictedFetches});
    if (cold && cold->second > tolerated)
        return {warning("The eviction did not work: up to ", percent(cold->second), " of the file stayed in memory. ",
                        outcome.disk.isMemory() ? "This folder is in memory, so the file has nowhere else to be."
                                                : "The operating system is free to refuse.",
                        " These bars do not show what a disk costs.")};

    const Trial& trial = outcome.measurements[Evicted].counted();
    std::vector<Remark> remarks;
    if (!cold)
        remarks.push_back(warning("This system will not say whether the eviction worked, so doubt the evicted bars."));
    else if (trial.bytesFromDisk == 0)
        remarks.push_back(
            warning("The file left the page cache, but no read from a disk was counted. This file system may "
                    "have a cache of its own, or lie across a network."));
    else
        remarks.push_back({concat("The eviction worked: ", percent(cold->second), " of the file was left in memory",
                                  trial.bytesFromDisk ? concat(", and the same calls had to fetch ",
                                                               byteSize(*trial.bytesFromDisk), " from the disk.")
                                                      : ".")});
    if (const auto warm = cachedShares(outcome, {Cached, CachedFetches}); warm && warm->first < 1 - tolerated)
        remarks.push_back(warning("Memory is short: as little as ", percent(warm->first),
                                  " of the file stayed in the page cache for the cached reads."));

    constexpr double modest = 10;
    if (outcome.answer().median < modest) {
        const double perSecond
            = static_cast<double>(trial.calls.bytesRead) / outcome.measurements[Evicted].seconds().median;
        remarks.push_back(
            warning("The gap is small because this disk gave ", byteSize(std::llround(perSecond)),
                    " a second. A log is read in order, so the system reads ahead; and a virtual disk may "
                    "sit in its host's memory."));
    }
    remarks.push_back({concat("Scattered fetches defeat reading ahead. Evicted, they were ",
                              comparison(outcome.ratio(EvictedFetches, CachedFetches).median), " cached ones.")});
    return remarks;
}

} // namespace

Plan cachePlan()
{
    std::vector<Way> ways;
    for (const auto& [job, steps] :
         {std::pair("Read the whole log", std::int64_t(1)), {"200 fetches at scattered offsets", fetches}}) {
        ways.push_back({job, "From the page cache", true, steps});
        ways.push_back({job, "After eviction", false, steps});
    }
    return {.title = "Page cache",
            .claim = "A consumer that keeps up reads from memory.",
            .question = "How many times as long does reading the log take from the disk as from memory?",
            .method
            = "Our engine reads a log of 30 MiB and verifies each checksum. First the file is in the page cache, the "
              "memory where the operating system keeps what was lately used. Then it is evicted from there, and we "
              "check that it was.",
            .ways = ways,
            .rival = {Evicted, "Reading after eviction"},
            .kafka = {Cached, "from the page cache"},
            .neededBytes = std::int64_t(40) << 20,
            .run = run,
            .explain = explain};
}

} // namespace minikafka::lab
