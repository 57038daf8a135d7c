#include "core/teaching/lab/workbench.h"

#include "core/teaching/actors/record_source.h"

namespace minikafka::lab {

Result<std::shared_ptr<SegmentedLog>> Workbench::newLog(const std::string& name, std::string ready, std::int64_t copies)
{
    const auto created = SegmentedLog::createFiles(m_disk, m_folder / name);
    auto log = created ? SegmentedLog::open(m_disk, m_folder / name, LogConfig(), true, [](const std::string&) {})
                       : fail(created.error());
    if (!log)
        return fail(log.error());
    for (std::int64_t copy = 0; copy < copies; ++copy) {
        const auto appended = (*log)->appendAsLeader(ready);
        if (const auto filled = appended ? checkGoingOn() : fail(appended.error()); !filled)
            return fail(filled.error());
    }
    return std::move(*log);
}

Result<void> Workbench::race(const std::vector<Runner>& runners)
{
    const Seconds began = m_conditions.now();
    const std::size_t count = runners.size();
    const auto trials = static_cast<double>(count) * (m_conditions.rounds + 1);
    double trialsDone = 0;
    for (int round = 0; round <= m_conditions.rounds; ++round) {
        const Seconds roundBegan = m_conditions.now();
        for (std::size_t turn = 0; turn < count; ++turn) {
            const std::size_t index = round % 2 == 0 ? turn : count - 1 - turn; // Odd rounds run in reverse order.
            Measurement& measurement = m_outcome.measurements.at(index);
            const auto trial = runTrial(measurement.way, runners[index]);
            if (!trial)
                return fail(trial.error());
            if (round == 1)
                measurement.trials.clear(); // Drop the warm-up. It counts only if there is no time for another round.
            measurement.trials.push_back(*trial);

            const double timeUsed = (m_conditions.now() - began) / std::max(m_deadline - began, Seconds(1));
            m_outcome.progress = std::min(std::max(++trialsDone / trials, timeUsed), 1.0);
            m_conditions.progressed(m_outcome);
        }
        if (const Seconds now = m_conditions.now(); now + (now - roundBegan) > m_deadline)
            break;
    }
    m_outcome.progress = 1;
    return {};
}

Result<Trial> Workbench::runTrial(const Way& way, const Runner& runner)
{
    Trial trial;
    auto done = checkGoingOn();
    if (done && runner.before)
        done = runner.before(trial);

    const auto fetchedBefore = bytesFetchedFromDisk();
    const DiskCalls callsBefore = m_disk.calls();
    const Seconds start = m_conditions.now();
    while (done && trial.stepsDone < way.steps) {
        done = runner.step(trial.stepsDone++);
        constexpr std::int64_t stepsPerLook = 8; // Reading the clock costs a twentieth of a small write.
        if (trial.stepsDone % stepsPerLook == 0
            && (m_conditions.now() - start > m_conditions.longestTrial || m_conditions.isCancelled()))
            break;
    }
    if (done && runner.finish)
        done = runner.finish();
    trial.seconds = (m_conditions.now() - start).count();
    trial.calls = m_disk.calls().since(callsBefore);
    if (const auto fetched = bytesFetchedFromDisk(); fetched && fetchedBefore)
        trial.bytesFromDisk = *fetched - *fetchedBefore;

    if (done && runner.after)
        done = runner.after();
    done = done.then([&] { return checkGoingOn(); });
    return done ? Result<Trial>(trial) : fail(done.error());
}

Result<void> Workbench::checkGoingOn() const
{
    if (m_conditions.isCancelled())
        return fail(ErrorCode::Unavailable, "The experiment was cancelled.");
    return {};
}

std::int64_t scattered(std::int64_t number, std::int64_t count, std::int64_t among)
{
    constexpr std::int64_t stride = 37; // It shares no factor with any `count` that we use, so no position repeats.
    return ((2 * (number * stride % count)) + 1) * among / (2 * count);
}

std::string readingsText(std::int64_t number, std::size_t bytes)
{
    constexpr std::size_t longestReading = 40;
    std::string text = "[";
    for (std::int64_t reading = number * 100; text.size() + longestReading < bytes; ++reading)
        append(text, text.size() > 1 ? "," : "", sampleReading(reading).value.value_or(""));
    text.resize(bytes - 1, ' ');
    return text + "]";
}

Result<std::string> readyBatches(std::int64_t batches, std::int64_t recordsInEach)
{
    std::string bytes;
    RecordSource source = Samples{0, SampleStream::Sensors};
    for (std::int64_t batch = 0; batch < batches; ++batch) {
        const auto packed = packBatches(take(source, recordsInEach), Workbench::recordTime, {});
        if (!packed)
            return fail(packed.error());
        bytes += packed->bytes;
    }
    return bytes;
}

Result<void> fetchBatch(SegmentedLog& log, Offset offset)
{
    bool isFound = false;
    auto walked = log.walk(offset, [&](const StoredBatch& batch) {
        isFound = batch.isSound() && batch.offsets.contains(offset);
        return false;
    });
    if (walked && !isFound)
        return fail(ErrorCode::Corrupt, "The lab's own log has lost offset ", offset, ".");
    return walked;
}

} // namespace minikafka::lab
