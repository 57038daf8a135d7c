// The speed lab: five claims about why Kafka is fast, each put to the test on this computer's own disk.
//
// An experiment is a race. Kafka's side is run by our own engine, and its rivals by the plainest code that does the
// same job fairly. Each experiment has a file of its own, with what it asks, what it runs, and how to read what comes
// out.
#pragma once

#include "core/base/io/disk_calls.h"
#include "core/teaching/commands/experiment_name.h"

#include <optional>
#include <vector>

namespace minikafka::lab {

class Workbench;
struct Outcome;

/// One way to do a job: a bar, or a point on a curve.
struct Way {
    std::string job; ///< Ways that do the same job are drawn to one scale.
    std::string label;
    bool isKafka = false;
    std::int64_t steps = 1;
    std::int64_t logRecords = 0; ///< Its place along a curve.
};

/// One timed go.
struct Trial {
    double seconds = 0;
    std::int64_t stepsDone = 0; ///< Fewer than all, if it was stopped to keep to time.
    DiskCalls calls = {};
    std::optional<std::int64_t> bytesFromDisk = {};
    std::optional<double> cachedShare = {}; ///< Of the file that it read, as it began.
};

struct Spread {
    double lowest = 0;
    double median = 0;
    double highest = 0;
};

struct Measurement {
    Way way;
    std::vector<Trial> trials = {};

    /// For the whole job. A trial that was stopped counts at the pace that it had. There must be a trial.
    [[nodiscard]] Spread seconds() const;
    /// The trial whose calls are shown: the first.
    [[nodiscard]] const Trial& counted() const { return trials.front(); }
    [[nodiscard]] bool wasStopped() const;
};

/// A sentence or two about a result.
struct Remark {
    std::string text;
    bool isWarning = false; ///< The result is not what the claim leads one to expect, or it deserves doubt.
};

struct Plan {
    std::string title;
    std::string claim;
    std::string question; ///< Its answer is the time of `ways[rival]` over that of `ways[kafka]`.
    std::string method;
    std::vector<Way> ways;
    std::size_t rival = 0;
    std::size_t kafka = 0;
    std::string rivalName; ///< These two fit in "Inserting took 12× as long as appending".
    std::string kafkaName;
    std::int64_t neededBytes = 0; ///< Of disk.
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

    /// With no trials yet.
    [[nodiscard]] static Outcome blank(Experiment experiment);

    /// How many times as long way `a` took as way `b`: the ratio of their medians, and how far single rounds strayed.
    [[nodiscard]] Spread ratio(std::size_t a, std::size_t b) const;
    /// The answer to the plan's question.
    [[nodiscard]] Spread answer() const { return ratio(planOf(experiment).rival, planOf(experiment).kafka); }
};

} // namespace minikafka::lab
