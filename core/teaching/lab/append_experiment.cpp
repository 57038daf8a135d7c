// Experiment 1. A file can grow only at its end. To insert in the middle, everything after that point must be moved.
#include "core/teaching/lab/workbench.h"

namespace minikafka::lab {
namespace {

constexpr std::int64_t newRecords = 100;
constexpr std::size_t valueBytes = 186;
constexpr std::int64_t recordBytes = 256; ///< Including the batch header. Every way stores these same bytes.
constexpr std::int64_t oldRecords = 32'768;

enum WayNumber : std::size_t { Append, Update, Insert, AppendSynced, UpdateSynced, InsertSynced };

/// The rival: a file of fixed-size records, so that a record's position follows from its index.
struct RecordFile {
    RawFile& file;
    std::string record;
    std::string buffer = std::string(std::size_t(256) << 10, '\0');
    std::int64_t count = 0;

    Result<void> add() { return update(count++); }
    Result<void> update(std::int64_t index) { return file.write({index * recordBytes}, record); }

    /// Moves the second half one record further. It moves the last piece first, so that no unread data is overwritten.
    Result<void> insertInTheMiddle()
    {
        const std::int64_t middle = count / 2;
        for (std::int64_t end = count++ * recordBytes; end > middle * recordBytes;) {
            const std::int64_t start = std::max(end - std::ssize(buffer), middle * recordBytes);
            const auto piece = std::span(buffer).first(static_cast<std::size_t>(end - start));
            const auto read = succeeded(file.read({start}, piece));
            if (auto moved = read ? file.write({start + recordBytes}, {piece.data(), piece.size()}) : read; !moved)
                return moved;
            end = start;
        }
        return update(middle);
    }
};

Result<void> run(Workbench& bench)
{
    auto packed
        = packBatches(std::array{Payload{std::nullopt, readingsText(0, valueBytes)}}, Workbench::recordTime, {});
    if (!packed)
        return fail(packed.error());
    std::string& record = packed->bytes;

    // Fill both files one record at a time, so that the operating system stores and caches them in the same way.
    const auto log = bench.newLog("log", record, oldRecords);
    const auto raw = log ? bench.openFile("records") : fail(log.error());
    if (!raw)
        return fail(raw.error());
    RecordFile file{**raw, record};
    Result<void> ready = (*log)->sync();
    while (ready && file.count < oldRecords)
        ready = file.add();
    if (ready = ready ? (*raw)->sync() : ready; !ready)
        return ready;

    const auto appends = [&](std::int64_t) { return succeeded((*log)->appendAsLeader(record)); };
    const auto updates = [&](std::int64_t number) { return file.update(scattered(number, newRecords, oldRecords)); };
    const auto inserts = [&](std::int64_t) { return file.insertInTheMiddle(); };
    const auto syncLog = [&] { return (*log)->sync(); };
    const auto syncFile = [&] { return (*raw)->sync(); };
    // The first three also sync, outside the timing, so that no trial pays for the unsynced data of another.
    return bench.race({{.step = appends, .after = syncLog},
                       {.step = updates, .after = syncFile},
                       {.step = inserts, .after = syncFile},
                       {.step = appends, .finish = syncLog},
                       {.step = updates, .finish = syncFile},
                       {.step = inserts, .finish = syncFile}});
}

std::vector<Remark> explain(const Outcome& outcome)
{
    const Trial& inserts = outcome.measurements[Insert].counted();
    const double unsynced = outcome.ratio(Update, Append).median;
    const double synced = outcome.ratio(UpdateSynced, AppendSynced).median;
    std::vector<Remark> remarks{{concat("To make room for ", byteSize(inserts.stepsDone * recordBytes),
                                        ", inserting read and rewrote ", byteSize(inserts.calls.bytesWritten), ".")}};
    if (unsynced < aboutEven) {
        remarks.push_back(warning("Updating in place was ", comparison(unsynced),
                                  " appending. Without a sync both write only to memory, where one place is as good as "
                                  "another. Our log also checksums and indexes each record."));
    }
    if (synced >= aboutEven) {
        remarks.push_back({concat("With the sync, updating took ", timesText(synced),
                                  " as long: the disk must write 100 scattered pages, and not 7 in a row.")});
    } else {
        remarks.push_back(warning("Even with the sync, updating was ", comparison(synced), " appending. ",
                                  outcome.disk.isMemory()
                                      ? "This folder is in memory, so no disk was involved."
                                      : "This disk hardly minds scattered writes, as is usual for flash and virtual "
                                        "disks, and a file that grows must have its new size stored too."));
    }
    return remarks;
}

} // namespace

Plan appendPlan()
{
    std::vector<Way> ways;
    for (const char* job : {"100 records, handed to the operating system", "The same, and one sync at the end"}) {
        ways.push_back({job, "Append", true, newRecords});
        ways.push_back({job, "Update in place", false, newRecords});
        ways.push_back({job, "Insert in the middle", false, newRecords});
    }
    return {.title = "Append",
            .claim = "Kafka only ever writes at the end of a file.",
            .question = "How many times as long does inserting in the middle take as appending?",
            .method
            = "100 records of 256 bytes go into a file of 8 MiB, one at a time. Our log appends them. Its rival is a "
              "bare file of the same records, which overwrites old ones in place, or moves its second half up to "
              "make room.",
            .ways = ways,
            .rival = {Insert, "Inserting"},
            .kafka = {Append, "appending"},
            .neededBytes = std::int64_t(24) << 20,
            .run = run,
            .explain = explain};
}

} // namespace minikafka::lab
