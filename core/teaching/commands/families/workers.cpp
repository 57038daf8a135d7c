#include "core/teaching/commands/spec.h"
#include "core/teaching/narration/narration.h"

namespace minikafka::command {
namespace {

using WorkerNewsKind = event::WorkerNews::Kind;
using WorkerAct = ActOnMember::Act;

/// The broker knows a consumer group only once it has committed. But the window's own consumers have their name
/// already.
Result<void> checkMayBeShareGroup(const Job& job)
{
    if (job.cluster.partitionCount(job.topic) == 0)
        return noSuchTopic(job.topic);
    if (!job.isOnShareGroup() && !job.clients.partitionsReadBy(job.group).empty())
        return fail(ErrorCode::Conflict, job.group, " is a consumer group, so a share group needs another name.");
    return {};
}

/// Creates the share group on this topic, unless it is there.
Result<void> openQueue(const Job& job)
{
    return checkMayBeShareGroup(job).then(
        [&] { return job.cluster.shareProtocol()->open(job.origin, job.group, job.topic); });
}

Result<void> checkQueueExists(const Job& job)
{
    if (job.cluster.shareGroupsOn(job.topic).contains(job.group))
        return {};
    return checkMayBeShareGroup(job).then([&]() -> Result<void> {
        return fail(ErrorCode::NotFound, "No share group \"", shortened(job.group, 60), "\" reads ", job.topic, ".");
    });
}

void addWorkers(const AddWorkers& it, const Job& job)
{
    if (auto ready = job.clients.checkRoomForWorkers(job.group, it.count).then([&] { return openQueue(job); }); !ready)
        return job.done(ready);
    std::string names;
    for (std::int64_t count = 0; count < it.count; ++count)
        names = job.clients.queue(job.topic, job.group).addWorker().name();
    job.report(event::WorkerNews{WorkerNewsKind::Started, it.count == 1 ? names : counted(it.count, "worker")});
    job.done({});
}

void workerArguments(Form& form, ActOnMember& it)
{
    form.word("a worker, such as worker-1", it.member, Text{});
}

void acquire(const Acquire& it, const Job& job)
{
    const auto acquired = openQueue(job).then(
        [&] { return job.clients.queue(job.topic, job.group).acquire(job.origin, job.partition, it.count); });
    if (!acquired)
        return job.done(fail(acquired.error()));
    if (acquired->empty())
        job.report(event::WorkerNews{WorkerNewsKind::FoundNothing});
    else if (const auto& error = acquired->front().error; error && std::ranges::none_of(*acquired, &Acquired::count))
        return job.done(fail(*error));
    for (const Acquired& partition : *acquired) {
        if (const auto records = partition.records(); job.show && !records.empty())
            job.show(RecordBatches::ofRecords(std::vector<Record>(records.begin(), records.end())));
    }
    job.done({});
}

void acknowledgeArguments(Form& form, Acknowledge& it)
{
    form.optionalWord(it.offset, offsetNumber);
}

void acknowledge(const Acknowledge& it, const Job& job)
{
    job.done(checkQueueExists(job).then(
        [&] { return job.clients.queue(job.topic, job.group).answer(job.origin, job.partition, it.offset, it.type); }));
}

SettingChanges readGroupSettings(Arguments& in)
{
    SettingChanges changes;
    for (Word word : in.takeOptions()) {
        if (word.option.ends_with(".ms") && !word.text.empty() && isDigit(word.text.front()))
            word.text = concat(MillisecondCount{}.read(in, word).count());
        if (const auto added = addShareSetting(changes, word.option, word.text); !added)
            in.refuse(added.error().message);
    }
    return changes;
}

void workerSettingArguments(Form& form, ConfigureWorkers& it)
{
    form.allowDottedOptions();
    form.option("processing", it.processing,
                Duration{{WorkerSettings::shortest.count(), WorkerSettings::longest.count()}});
    form.option("poison", it.poison, Choice{"accept|release|reject"});
    form.option("renew", it.renews, Choice{"false|true"});
    form.custom(it.group, readGroupSettings, settingsText);
    form.refuseIf(it == ConfigureWorkers{}, "This needs a setting, such as share.record.lock.duration.ms=5000.");
}

void configureWorkers(const ConfigureWorkers& change, const Job& job)
{
    // The settings come first, because one of them says where a new group starts.
    const auto ready
        = checkMayBeShareGroup(job)
              .then([&] { return job.cluster.shareProtocol()->configure(job.origin, job.group, change.group); })
              .then([&] { return openQueue(job); });
    if (!ready)
        return job.done(ready);
    TeachingQueue& queue = job.clients.queue(job.topic, job.group);
    const WorkerSettings before = queue.settings();
    queue.configure({change.processing.value_or(before.processing), change.poison.value_or(before.poison),
                     change.renews.value_or(before.renews)});
    for (const event::Configured& setting : describeChanges(before, queue.settings()))
        job.report(setting);
    job.done({});
}

} // namespace

void actOnWorker(const ActOnMember& it, const Job& job)
{
    const auto found
        = checkQueueExists(job).then([&] { return job.clients.queue(job.topic, job.group).findWorker(it.member); });
    if (!found)
        return job.done(fail(found.error()));
    if (it.act == WorkerAct::Restart)
        return job.refuse("A worker has no partitions to keep, so it needs no restart. Stop it, and add another.");
    TeachingWorker& worker = **found;
    const auto report = [&](WorkerNewsKind kind, const std::string& detail = {}) {
        job.report(event::WorkerNews{kind, worker.name(), detail});
    };
    const bool isFrozen = worker.health() == TeachingWorker::Health::Frozen;
    if (it.act == WorkerAct::Stop) {
        report(WorkerNewsKind::Stopped);
        worker.stop(job.origin);
    } else if (it.act == WorkerAct::Crash) {
        report(WorkerNewsKind::Crashed, worker.work() ? concat(worker.work()->offset) : "");
        worker.crash();
    } else if (it.act == WorkerAct::Slow) {
        worker.setProcessing(it.time ? std::optional(std::max(*it.time, WorkerSettings::shortest)) : std::nullopt);
        report(WorkerNewsKind::Slowed, durationText(worker.processing().count()));
    } else if (isFrozen != (it.act == WorkerAct::Freeze)) {
        report(isFrozen ? WorkerNewsKind::Thawed : WorkerNewsKind::Froze);
        worker.setFrozen(!isFrozen);
    }
    job.done({});
}

Family workerFamily()
{
    constexpr Traits onPartition = NeedsGroupProtocol | TakesPartition;
    // clang-format off
    return {"Share groups", 15, {
        {"create-share-group", "TOPIC GROUP", "Makes a group that reads the topic as a queue.",
         {CreateShareGroup{}, nothing, [](auto&, const Job& job) { job.done(openQueue(job)); }}, NeedsGroupProtocol},
        {"add-worker", "TOPIC GROUP [COUNT]", "Starts a member of a share group, which takes one record at a time.",
         {AddWorkers{}, [](Form& form, AddWorkers& it) { form.count(it.count, TeachingQueue::maxWorkers, 1); },
          addWorkers}, NeedsGroupProtocol},
        {"stop-worker", "TOPIC GROUP WORKER", "The worker releases its record, and leaves.",
         {ActOnMember{.act = WorkerAct::Stop, .saysWorker = true}, workerArguments, actOnWorker}, NeedsGroupProtocol},
        {"crash-worker", "TOPIC GROUP WORKER", "The worker dies, and its record stays locked.",
         {ActOnMember{.act = WorkerAct::Crash, .saysWorker = true}, workerArguments, actOnWorker}, NeedsGroupProtocol},
        {"acquire", "TOPIC GROUP [COUNT]", "Takes the next available records by hand, and locks them.",
         {Acquire{}, [](Form& form, Acquire& it) { form.count(it.count, 100, 1); }, acquire}, onPartition},
        {"accept", "TOPIC GROUP [OFFSET]", "Says that a record is done.",
         {Acknowledge{AcknowledgeType::Accept}, acknowledgeArguments, acknowledge}, onPartition},
        {"release", "TOPIC GROUP [OFFSET]", "Gives a record back, so that it is delivered again.",
         {Acknowledge{AcknowledgeType::Release}, acknowledgeArguments, acknowledge}, onPartition},
        {"reject", "TOPIC GROUP [OFFSET]", "Says that a record can never be done, which archives it.",
         {Acknowledge{AcknowledgeType::Reject}, acknowledgeArguments, acknowledge}, onPartition},
        {"renew", "TOPIC GROUP [OFFSET]", "Starts the lock on a record again.",
         {Acknowledge{AcknowledgeType::Renew}, acknowledgeArguments, acknowledge}, onPartition},
        {"configure-workers", "TOPIC GROUP [processing=TIME] [poison=accept|release|reject] [renew=true|false] "
                              "[share.record.lock.duration.ms=MS] [share.delivery.count.limit=N] [SETTING=VALUE…]",
         "Changes what the window's workers do, and the share group's own settings.",
         {ConfigureWorkers{}, workerSettingArguments, configureWorkers}, NeedsGroupProtocol},
    }};
    // clang-format on
}

} // namespace minikafka::command
