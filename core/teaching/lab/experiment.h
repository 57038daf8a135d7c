// The speed lab: five claims about why Kafka is fast, each tested on this computer's own disk.
//
// An experiment times several *ways* to do a job. Our engine runs Kafka's way. The *rivals* are the simplest code that
// does the same job. Each experiment has its own file, with its question, its code and the explanation of its result.
#pragma once

#include "core/base/io/raw_file.h"
#include "core/teaching/commands/experiment_name.h"

#include <map>
#include <memory>
#include <vector>

namespace minikafka::lab {

class Workbench;
struct Outcome;

/// One way to do a job. The chart shows it as a bar, or as a point on a curve.
struct Way {
    std::string job; ///< Ways that do the same job are drawn to one scale.
    std::string label;
    bool isKafka = false;
    std::int64_t steps = 1;
    std::int64_t logRecords = 0; ///< The log's length, which is the x position on a curve. 0 for a bar.
};

/// One timed run of one Way.
struct Trial {
    double seconds = 0;
    std::int64_t stepsDone = 0; ///< Fewer than the way's `steps` if the trial took too long and was stopped.
    DiskCalls calls = {};
    std::optional<std::int64_t> bytesFromDisk = {};
    std::optional<double> cachedShare = {}; ///< The fraction of the file that was in the page cache at the start.
};

struct Spread {
    double lowest = 0;
    double median = 0;
    double highest = 0;
};

struct Measurement {
    Way way;
    std::vector<Trial> trials = {};

    /// Returns the time for the whole job. A stopped trial is scaled up to all its steps. `trials` must not be empty.
    [[nodiscard]] Spread seconds() const;
    /// Returns the first trial. Its system calls are the ones that the report shows.
    [[nodiscard]] const Trial& counted() const { return trials.front(); }
    [[nodiscard]] bool wasStopped() const;
};

/// A sentence or two about a result.
struct Remark {
    std::string text;
    bool isWarning = false; ///< The result goes against the claim, or may not be reliable.
};

struct Plan {
    struct Side {
        std::size_t way = 0;
        std::string name; ///< The two names fill a sentence such as "Inserting took 12× as long as appending".
    };

    std::string title;
    std::string claim;
    std::string question; ///< The answer is the time of the `rival` divided by the time of `kafka`.
    std::string method;
    std::vector<Way> ways;
    Side rival;
    Side kafka;
    std::int64_t neededBytes = 0; ///< The disk space that the experiment needs.
    Result<void> (*run)(Workbench&) = nullptr;
    std::vector<Remark> (*explain)(const Outcome&) = nullptr;

    [[nodiscard]] bool isCurves() const { return ways.front().logRecords > 0; }
};

[[nodiscard]] const Plan& planOf(Experiment experiment);
[[nodiscard]] Plan appendPlan();
[[nodiscard]] Plan batchPlan();
[[nodiscard]] Plan cachePlan();
[[nodiscard]] Plan ackPlan();
[[nodiscard]] Plan indexPlan();

struct DiskInfo {
    std::string fileSystem; ///< Such as "ext4". Empty if unknown.
    std::string device;
    std::optional<std::int64_t> freeBytes;

    [[nodiscard]] bool isMemory() const { return fileSystem == "tmpfs" || fileSystem == "ramfs"; }
    /// "ext4 on /dev/sda1".
    [[nodiscard]] std::string description() const;
};

struct Outcome {
    Experiment experiment = Experiment::Append;
    std::vector<Measurement> measurements; ///< One for each of the plan's ways.
    DiskInfo disk = {};
    std::optional<std::int64_t> guess = {};
    double progress = 0; ///< From 0 to 1.

    /// Returns an outcome that has no trials yet.
    [[nodiscard]] static Outcome blank(Experiment experiment);

    /// How many times as long way `a` took as way `b`: the ratio of the medians, and the extremes of single rounds.
    [[nodiscard]] Spread ratio(std::size_t a, std::size_t b) const;
    /// The answer to the plan's question.
    [[nodiscard]] Spread answer() const { return ratio(planOf(experiment).rival.way, planOf(experiment).kafka.way); }
};

using OutcomePtr = std::shared_ptr<const Outcome>;

/// What a snapshot says about the speed lab.
struct LabState {
    std::map<Experiment, OutcomePtr> finished; ///< The last complete run of each experiment.
    OutcomePtr running;                        ///< The results so far of the running experiment, or null.
    int starts = 0;                            ///< How many measurements have been started.
    std::string problem;                       ///< Why the last run did not finish, unless it was cancelled.
};

} // namespace minikafka::lab
