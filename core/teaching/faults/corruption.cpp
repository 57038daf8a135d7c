#include "core/teaching/faults/corruption.h"

#include "core/kafka/log/segments/layout.h"

namespace minikafka {
namespace {

struct CorruptionPlan : event::Corrupted {
    Path file;
    FilePosition position; ///< Where to cut, or the byte to change.
};

Result<CorruptionPlan> planCorruption(SegmentedLog& log, Corruption corruption, std::optional<Offset> offset)
{
    if (corruption == Corruption::TearLastWrite && log.active().summary().sizeBytes == 0)
        return refuse("The active segment is empty, so there is no write to tear. Produce first.");
    if (log.logStartOffset() == log.logEndOffset())
        return refuse("The log is empty. Produce first.");
    const Offset target = corruption == Corruption::TearLastWrite || !offset ? log.logEndOffset() - 1 : *offset;
    const auto found = traceLookup(log, target);
    if (!found)
        return fail(found.error());

    const std::string name = segmentFileName(found->segment, corruption == Corruption::DeleteIndex ? ".index" : ".log");
    CorruptionPlan plan{{corruption, {}, found->segment}, log.folder() / name, {}};
    if (corruption == Corruption::DeleteIndex) {
        plan.story = concat(name, " is gone, with its ", counted(found->entryCount, "entry", "entries"), ".");
        return plan;
    }
    if (found->batches.empty() || !found->batches.back().offsets.contains(target))
        return refuse("Offset ", target, " is a gap: no batch holds it.");

    const BatchInfo& batch = found->batches.back();
    if (corruption == Corruption::TearLastWrite) {
        plan.position = {batch.position + (batch.sizeBytes * 2 / 3)};
        plan.story = concat("Only ", withCommas(plan.position.bytes - batch.position), " of the last batch's ",
                            counted(batch.sizeBytes, "byte"), " are left in ", name, ".");
    } else {
        plan.position = {batch.position + std::max<std::int64_t>(batch.sizeBytes - 3, 0)}; // Usually in the last value.
        plan.story = concat("One bit has changed in byte ", withCommas(plan.position.bytes), " of ", name,
                            ", in the batch that holds offset ", target, ".");
    }
    return plan;
}

Result<void> corruptFiles(FileSystem& disk, const CorruptionPlan& plan)
{
    if (plan.corruption == Corruption::DeleteIndex)
        return disk.remove(plan.file);
    auto bytes = readWhole(disk, plan.file, INT32_MAX);
    if (!bytes)
        return fail(bytes.error());
    const auto position = static_cast<std::size_t>(plan.position.bytes);
    if (plan.corruption == Corruption::TearLastWrite)
        bytes->resize(position);
    else if (position < bytes->size())
        (*bytes)[position] = static_cast<char>(static_cast<unsigned char>((*bytes)[position]) ^ 1U);
    return replaceFile(disk, plan.file, *bytes, Durability::Written);
}

} // namespace

Result<void> corruptPartition(Broker* broker, Origin origin, const TopicPartition& where, Corruption corruption,
                              std::optional<Offset> offset)
{
    if (!broker || !broker->context().isSandbox)
        return refuse(
            "Files are damaged on purpose only in a sandbox. Open a lesson or the free sandbox in the window.");
    const auto found = broker->logs().findWritable(where);
    auto log = found ? (*found)->writableSegments() : fail(found.error());
    const auto plan = log ? planCorruption(**log, corruption, offset) : fail(log.error());
    if (!plan)
        return fail(plan.error());

    // Kafka syncs a segment soon after it rolls. Nothing runs in the background of a sandbox, so we do that now.
    while (!(*log)->syncNextClosed(INT64_MAX).value_or(true)) {}
    std::ignore = (*log)->checkpoint();
    log->reset();

    Partition& partition = **found;
    partition.crash();
    auto damaged = corruptFiles(broker->context().disk, *plan);
    if (damaged)
        broker->context().announce(origin, partition.where(), event::Corrupted{corruption, plan->story, plan->segment});
    partition.load(true);
    broker->logs().commits().refreshCommits();
    partition.announceLoad(event::TopicLoaded::Cause::Recovered);
    broker->replicaManager().answerWaiting();
    return damaged;
}

} // namespace minikafka
