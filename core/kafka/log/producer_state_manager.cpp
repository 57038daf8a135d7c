#include "core/kafka/log/producer_state_manager.h"

#include <algorithm>

namespace minikafka {
namespace {

/// Returns how many sequence numbers `later` is ahead of `earlier`. The numbers wrap around from 2^31 - 1 to 0.
std::int64_t distance(const ProducerStamp& earlier, const ProducerStamp& later)
{
    return (std::int64_t(later.sequence) - earlier.sequence) & INT32_MAX;
}

} // namespace

Result<ProducerStateManager::Repeat> ProducerStateManager::check(const ProducerStamp& stamp, std::int64_t count) const
{
    const auto found = m_runs.find(stamp.id);
    if (found == m_runs.end())
        return Repeat{}; // As in Kafka, an unknown producer may start at any number: its records may have expired.

    const std::deque<ProducerRun>& runs = found->second;
    const ProducerStamp expected = runs.back().first.after(runs.back().count);
    if (stamp == expected || (stamp.epoch > expected.epoch && stamp.sequence == 0))
        return Repeat{};
    if (stamp.epoch < expected.epoch)
        return fail(ErrorCode::StaleProducerEpoch, "This producer has a newer epoch by now. Nothing was stored.");
    const auto offsetOf = [&](const ProducerStamp& record) -> std::optional<Offset> {
        for (const ProducerRun& run : runs) {
            if (const std::int64_t into = distance(run.first, record);
                into < run.count && run.first.epoch == record.epoch)
                return run.baseOffset + into;
        }
        return std::nullopt;
    };
    if (const auto first = offsetOf(stamp)) {
        const std::int64_t repeated = std::min(count, distance(stamp, expected));
        return Repeat{repeated, *first, offsetOf(stamp.after(repeated - 1)).value_or(*first) + 1};
    }
    return fail(ErrorCode::OutOfOrderSequence, "The leader expects this producer's record number ",
                stamp.epoch > expected.epoch ? 0 : expected.sequence, ", not ", stamp.sequence,
                " (OUT_OF_ORDER_SEQUENCE_NUMBER). Nothing was stored.");
}

std::vector<ProducerRun> ProducerStateManager::runsFrom(Offset first, std::int64_t count) const
{
    std::vector<ProducerRun> found;
    for (const auto& [id, runs] : m_runs) {
        std::ranges::copy_if(runs, std::back_inserter(found), [&](const ProducerRun& run) {
            return run.baseOffset < first + count && run.baseOffset + run.count > first;
        });
    }
    std::ranges::sort(found, {}, &ProducerRun::baseOffset);
    return found;
}

std::vector<ProducerRun> ProducerStateManager::latestRuns() const
{
    std::vector<ProducerRun> latest;
    latest.reserve(m_runs.size());
    for (const auto& [id, runs] : m_runs)
        latest.push_back(runs.back());
    return latest;
}

void ProducerStateManager::note(const ProducerRun& run)
{
    const auto known = m_runs.find(run.first.id);
    // The sequence numbers go on across a marker, unless the marker has a newer epoch.
    if (run.first.id < 0
        || (run.count == 0 && (known == m_runs.end() || known->second.back().first.epoch >= run.first.epoch)))
        return;
    if (m_runs.size() == maxProducers && known == m_runs.end())
        m_runs.erase(std::ranges::min_element(m_runs, {}, [](const auto& it) { return it.second.back().baseOffset; }));
    std::deque<ProducerRun>& runs = m_runs[run.first.id];
    runs.push_back(run);
    if (runs.size() > rememberedBatches)
        runs.pop_front();
}

ProducerRun runOf(const BatchHeader& batch)
{
    if (batch.baseSequence < 0)
        return {{batch.producerId, 0, batch.producerEpoch}, 0, batch.baseOffset, batch.maxTimestamp};
    return {batch.producer(), batch.nextOffset() - batch.baseOffset, batch.baseOffset, batch.maxTimestamp};
}

} // namespace minikafka
