// What every experiment works with: a scratch folder, a disk that counts its system calls, and a fair way to time.
//
// Fair means three things here. The ways take turns, round after round, so that a slow spell of the machine hits them
// all. The first round only warms up. And no trial is thrown away: the slowest is shown beside the median.
#pragma once

#include "core/base/io/posix_file_system.h"
#include "core/base/io/raw_file.h"
#include "core/kafka/log/segments/segmented_log.h"
#include "core/teaching/lab/experiment.h"

namespace minikafka::lab {

using Seconds = std::chrono::duration<double>;

/// What a caller may change. Tests bring a clock and a disk of their own.
struct Conditions {
    int rounds = 9; ///< After the warm-up.
    /// No round begins that would end later than this, counted from the start of the experiment.
    Seconds budget{6};
    /// A trial that takes longer is stopped. A thousand syncs take a slow disk half a minute.
    Seconds longestTrial{1};
    std::function<Seconds()> now = [] { return Seconds(std::chrono::steady_clock::now().time_since_epoch()); };
    std::function<void(RawFile&)> evict = [](RawFile& file) { file.evict(); };
    std::function<DiskInfo(const Path&)> examineDisk = {}; ///< With none, the operating system is asked.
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

class Workbench {
public:
    /// Every record gets this time, so that each run writes the same bytes.
    static constexpr TimestampMs recordTime = 1'767'258'000'000;

    Workbench(Path folder, Outcome blank, const Conditions& conditions);

    /// An empty log with Kafka's default settings, which takes `ready` batches `copies` times over.
    Result<std::shared_ptr<SegmentedLog>> newLog(const std::string& name, std::string ready = {},
                                                 std::int64_t copies = 0);
    /// A path that is not absolute is in the scratch folder.
    Result<std::shared_ptr<RawFile>> openFile(const Path& path);
    [[nodiscard]] PosixFileSystem& disk() { return m_disk; }
    [[nodiscard]] const Path& folder() const { return m_folder; }
    void evict(RawFile& file) const { m_conditions.evict(file); }

    /// Times the runners, which stand in the order of the plan's ways.
    Result<void> race(const std::vector<Runner>& runners);
    [[nodiscard]] const Outcome& outcome() const { return m_outcome; }

private:
    Result<Trial> runTrial(const Way& way, const Runner& runner);
    Result<void> checkGoingOn() const;

    Path m_folder;
    Outcome m_outcome;
    const Conditions& m_conditions;
    Seconds m_deadline;
    PosixFileSystem m_disk;
};

/// For a call whose answer does not matter, as long as it worked.
template <class T>
Result<void> succeeded(const Result<T>& result)
{
    return result ? Result<void>{} : fail(result.error());
}

/// The `number`th of `count` places among `among`, which are spread evenly and visited in no useful order.
[[nodiscard]] std::int64_t scattered(std::int64_t number, std::int64_t count, std::int64_t among);
/// Sensor readings as one JSON text of exactly `bytes`, which must be at least 100.
[[nodiscard]] std::string readingsText(std::int64_t number, std::size_t bytes);
/// Batches of `recordsInEach` sensor readings, as a producer sends them.
Result<std::string> readyBatches(std::int64_t batches, std::int64_t recordsInEach);
/// Fetches the batch that holds `offset`, as a broker does: by the index, and with its checksum verified.
Result<void> fetchBatch(SegmentedLog& log, Offset offset);

} // namespace minikafka::lab
