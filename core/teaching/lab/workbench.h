// What every experiment works with: a scratch folder, a disk that counts its system calls, and a fair way to time.
//
// Three rules make the timing fair. The ways take turns in each round, so a slow period of the machine affects them
// all. The first round is only a warm-up. And no later trial is discarded: the slowest is shown beside the median.
#pragma once

#include "core/base/io/disk_file_system.h"
#include "core/kafka/log/segments/segmented_log.h"
#include "core/teaching/lab/figures.h"

namespace minikafka::lab {

using Seconds = std::chrono::duration<double>;

/// The settings of a run. Tests replace the clock and the disk functions.
struct Conditions {
    int rounds = 9; ///< After the warm-up.
    /// The time for the whole experiment. A round does not start if it would probably end later.
    Seconds budget{6};
    /// A trial that takes longer is stopped. On a slow disk, a thousand syncs would take half a minute.
    Seconds longestTrial{1};
    std::function<Seconds()> now = [] { return Seconds(std::chrono::steady_clock::now().time_since_epoch()); };
    std::function<void(RawFile&)> evict = [](RawFile& file) { file.evict(); };
    std::function<DiskInfo(const Path&)> examineDisk = {}; ///< If empty, the operating system is asked.
    std::function<bool()> isCancelled = [] { return false; };
    std::function<void(const Outcome&)> progressed = [](const Outcome&) {};
};

/// The code of one Way. Only `step` and `finish` are timed and counted.
struct Runner {
    std::function<Result<void>(std::int64_t number)> step;
    std::function<Result<void>()> finish = {};
    std::function<Result<void>(Trial&)> before = {};
    std::function<Result<void>()> after = {};
};

/// Removes a folder with all that it holds. It follows no link.
void removeAll(const Path& folder);

class Workbench {
public:
    /// Every record gets this time, so that each run writes the same bytes.
    static constexpr TimestampMs recordTime = 1'767'258'000'000;

    Workbench(Path folder, Outcome blank, const Conditions& conditions)
        : m_folder(std::move(folder))
        , m_outcome(std::move(blank))
        , m_conditions(conditions)
    {
    }

    /// Creates a log with the default settings, and appends the batches in `ready` to it `copies` times.
    Result<std::shared_ptr<SegmentedLog>> newLog(const std::string& name, std::string ready = {},
                                                 std::int64_t copies = 0);
    /// A relative path is inside the scratch folder.
    Result<std::shared_ptr<RawFile>> openFile(const Path& path)
    {
        return RawFile::create(m_folder / path, m_disk.calls());
    }
    [[nodiscard]] DiskFileSystem& disk() { return m_disk; }
    [[nodiscard]] const Path& folder() const { return m_folder; }
    void evict(RawFile& file) const { m_conditions.evict(file); }

    /// Times the runners, round after round. They must be in the same order as the plan's ways.
    Result<void> race(const std::vector<Runner>& runners);
    [[nodiscard]] const Outcome& outcome() const { return m_outcome; }

private:
    Result<Trial> runTrial(const Way& way, const Runner& runner);
    Result<void> checkGoingOn() const;

    Path m_folder;
    Outcome m_outcome;
    const Conditions& m_conditions;
    Seconds m_deadline = m_conditions.now() + m_conditions.budget;
    DiskFileSystem m_disk;
};

/// Drops the value of `result`, and keeps only its success or its error.
template <class T>
Result<void> succeeded(const Result<T>& result)
{
    return result ? Result<void>{} : fail(result.error());
}

/// Returns the `number`th of `count` positions that are spread evenly below `among`, in a shuffled order.
[[nodiscard]] std::int64_t scattered(std::int64_t number, std::int64_t count, std::int64_t among);
/// Sensor readings as one JSON text of exactly `bytes`, which must be at least 100.
[[nodiscard]] std::string readingsText(std::int64_t number, std::size_t bytes);
/// Batches of `recordsInEach` sensor readings, as a producer sends them.
Result<std::string> readyBatches(std::int64_t batches, std::int64_t recordsInEach);
/// Fetches the batch that holds `offset`, as a broker does: by the index, and with its checksum verified.
Result<void> fetchBatch(SegmentedLog& log, Offset offset);

} // namespace minikafka::lab
