#include "core/teaching/lab/experiment.h"

#include <algorithm>

namespace minikafka::lab {
namespace {

double wholeJobSeconds(const Way& way, const Trial& trial)
{
    constexpr double shortest = 1e-9; // A coarse clock may not have moved at all, and we divide by this.
    return std::max(trial.seconds, shortest) * static_cast<double>(way.steps) / static_cast<double>(trial.stepsDone);
}

} // namespace

const Plan& planOf(Experiment experiment)
{
    static const std::array plans{appendPlan(), batchPlan(), cachePlan(), ackPlan(), indexPlan()};
    return plans.at(static_cast<std::size_t>(experiment));
}

Spread Measurement::seconds() const
{
    std::vector<double> times;
    times.reserve(trials.size());
    for (const Trial& trial : trials)
        times.push_back(wholeJobSeconds(way, trial));
    std::sort(times.begin(), times.end());
    return {times.front(), (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2, times.back()};
}

bool Measurement::wasStopped() const
{
    return std::any_of(trials.begin(), trials.end(), [&](const Trial& it) { return it.stepsDone < way.steps; });
}

std::string DiskInfo::description() const
{
    if (fileSystem.empty())
        return "a disk of unknown kind";
    return isMemory() ? fileSystem + ", which is memory" : concat(fileSystem, " on ", device);
}

Outcome Outcome::blank(Experiment experiment)
{
    Outcome outcome{experiment, {}};
    for (const Way& way : planOf(experiment).ways)
        outcome.measurements.push_back({way});
    return outcome;
}

Spread Outcome::ratio(std::size_t a, std::size_t b) const
{
    const Measurement& over = measurements.at(a);
    const Measurement& under = measurements.at(b);
    const double median = over.seconds().median / under.seconds().median;
    Spread spread{median, median, median};
    for (std::size_t round = 0; round < std::min(over.trials.size(), under.trials.size()); ++round) {
        const double ratio
            = wholeJobSeconds(over.way, over.trials[round]) / wholeJobSeconds(under.way, under.trials[round]);
        spread = {std::min(spread.lowest, ratio), median, std::max(spread.highest, ratio)};
    }
    return spread;
}

} // namespace minikafka::lab
