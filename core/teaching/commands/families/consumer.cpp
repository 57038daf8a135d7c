#include "core/teaching/commands/spec.h"
#include "core/teaching/narration/narration.h"

namespace minikafka::command {
namespace {

void consume(const Consume& it, const Job& job)
{
    const TeachingConsumer* running = job.clients.findConsumer(job.topic, job.group, std::max(job.partition, 0));
    const bool hadPosition = running && running->state().position;
    job.withConsumer([=](TeachingConsumer& consumer, const auto&) {
        if (hadPosition && !consumer.state().position)
            return job.done({}); // The consumer crashed while we waited for a real cluster's answer.
        consumer.read(job.origin, it.maxRecords, job.show, job.done);
    });
}

void keepConsumingArguments(Form& form, KeepConsuming& it)
{
    form.option("rate", it.perSecond, Rate{});
    form.option("commit", it.commits, Choice{"manual|after"}, true);
}

void keepConsuming(const KeepConsuming& it, const Job& job)
{
    if (auto valid = Rate::check(it.perSecond); !valid)
        return job.done(valid);
    job.withConsumer([=](TeachingConsumer& consumer, const auto&) {
        consumer.keepConsuming(job.origin, it.perSecond, it.commits);
        job.done({});
    });
}

void resetTo(Offset offset, const Job& job)
{
    if (job.isOnShareGroup())
        return job.done(job.cluster.shareProtocol()->resetStartOffset(job.origin, job.group, job.where(), offset));
    job.cluster.commit({job.origin}, {job.where(), job.group, offset, true}, job.done);
}

void commit(const Commit& it, const Job& job)
{
    if (job.isOnShareGroup())
        return job.refuse(concat(job.group, " is a share group, which does not commit. Use accept for one record, or "
                                            "rewind to move its start offset."));
    if (it.offset)
        return resetTo(*it.offset, job);
    job.withConsumer([=](TeachingConsumer& consumer, const auto&) { consumer.commit(job.origin, job.done); });
}

Rewind readRewind(Arguments& in)
{
    const auto by = in.option("by");
    const auto time = in.option("time");
    if (by && time)
        in.refuse("Give by= or time=, not both.");
    if (by)
        return {Rewind::To::Back, in.number(*by, "by=")};
    if (time)
        return {Rewind::To::Time, in.number(*time, "time=, in milliseconds since 1970,", {.lowest = noTimestamp})};
    const Word where = in.next("an offset, or the word start");
    if (equalsIgnoringCase(where.text, "start"))
        return {Rewind::To::Start};
    return {Rewind::To::Offset, offsetNumber.read(in, where)};
}

std::string rewindText(const Rewind& it)
{
    constexpr std::array options{"", "", "by=", "time="}; // In the order of Rewind::To.
    return it.to == Rewind::To::Start ? "start" : concat(options.at(static_cast<std::size_t>(it.to)), it.amount);
}

void rewindShareGroupBy(std::int64_t count, const Job& job)
{
    job.cluster.describeTopic(job.topic, job.then<TopicInfo>([=](const TopicInfo& topic) {
        const int number = std::max(job.partition, 0);
        const auto known = job.cluster.describeShareGroup(job.group, job.topic);
        for (const SharePartitionInfo& it : known ? known->partitions : std::vector<SharePartitionInfo>()) {
            if (it.where.partition == number)
                return resetTo(std::max(it.startOffset - count,
                                        topic.partitions.at(static_cast<std::size_t>(number)).logStartOffset),
                               job);
        }
        job.refuse(concat(job.group, " has no start offset in partition ", number, " of ", job.topic, "."));
    }));
}

void rewindGroup(const Rewind& it, const Job& job)
{
    if (it.to == Rewind::To::Offset)
        return resetTo(it.amount, job);
    if (const int count = job.cluster.partitionCount(job.topic); count > 1 && job.partition == anyPartition) {
        const auto joint = std::make_shared<JointReply>(job.done);
        for (int number = 0; number < count && !joint->hasFailed(); ++number)
            rewindGroup(it, job.onPartition(number, joint->part()));
        return;
    }
    if (it.to == Rewind::To::Start) { // This must work when the commit is lost, so it does not ask for the commit.
        return job.cluster.describeTopic(job.topic, job.then<TopicInfo>([job](const TopicInfo& topic) {
            const auto number = static_cast<std::size_t>(std::max(job.partition, 0));
            resetTo(number < topic.partitions.size() ? topic.partitions[number].logStartOffset : 0, job);
        }));
    }
    if (it.to == Rewind::To::Time)
        return job.cluster.offsetForTime(job.where(), it.amount,
                                         job.then<Offset>([job](Offset offset) { resetTo(offset, job); }));
    if (job.isOnShareGroup())
        return rewindShareGroupBy(it.amount, job);
    job.withConsumer([=](const TeachingConsumer& consumer, const CommittedResponse& broker) {
        const Offset start = broker.partition.logStartOffset;
        // Counted from the commit, as Kafka's --shift-by is. If the group has no commit, from the position.
        const Offset from = std::clamp(broker.committed.value_or(consumer.state().position.value_or(start)), start,
                                       broker.partition.highWatermark);
        resetTo(from - std::clamp<std::int64_t>(it.amount, 0, from - start), job);
    });
}

void seek(const Seek& it, const Job& job)
{
    job.withConsumer([=](TeachingConsumer& consumer, const auto&) { consumer.seek(job.origin, it.offset, job.done); });
}

void crash(const Crash&, const Job& job)
{
    auto read = job.clients.partitionsReadBy(job.group);
    std::erase_if(read, [&](const TopicPartition& it) { return !job.topic.empty() && it.topic != job.topic; });
    if (job.isOnShareGroup())
        return job.refuse(concat(
            job.group, " is a share group. Choose one of its workers, as in: crash-worker TOPIC GROUP worker-1"));
    if (!job.cluster.describeGroup(job.group).members.empty())
        return job.refuse(concat(job.group, " has members. Choose one of them, and crash that member."));
    if (read.empty())
        return job.done(fail(ErrorCode::NotFound, "Group ", job.group, " has no running consumer to crash."));
    const Reply<void> ignore = [](const Result<void>&) {};
    for (const TopicPartition& it : read)
        job.clients.consumer(it.topic, job.group, it.partition)
            ->crash(job.origin, it == read.back() ? job.done : ignore);
}

/// In the order of CrashPoint::When.
constexpr std::array crashOptions{"crash", "crash-before", "crash-after"};

std::optional<CrashPoint> readCrashPoint(Arguments& in)
{
    using When = CrashPoint::When;
    std::optional<CrashPoint> point;
    for (const When when : {When::Never, When::Before, When::After}) {
        const auto word = in.option(crashOptions.at(static_cast<std::size_t>(when)));
        if (!word)
            continue;
        if (point)
            in.refuse("A consumer has only one planned crash.");
        if (when == When::Never && !equalsIgnoringCase(word->text, "never"))
            in.refuse("Write crash-before=OFFSET, crash-after=OFFSET or crash=never.");
        point = CrashPoint{when, when == When::Never ? 0 : offsetNumber.read(in, *word)};
    }
    return point;
}

std::string crashPointText(const std::optional<CrashPoint>& point)
{
    if (!point)
        return {};
    return concat(crashOptions.at(static_cast<std::size_t>(point->when)), "=",
                  point->when == CrashPoint::When::Never ? "never" : concat(point->offset));
}

void consumerSettingArguments(Form& form, Configure& it)
{
    form.allowDottedOptions();
    form.option("commit", it.commit, Choice{"manual|before|after|timer"});
    form.option("every", it.commitInterval, Duration{{50, longestWait.count()}});
    form.option("duplicates", it.skipsDuplicates, Choice{"process|skip"});
    form.option("poison", it.poison, Choice{"accept|crash|dead-letter"});
    form.custom(it.crash, readCrashPoint, crashPointText);
    form.option("auto.offset.reset", it.reset, Choice{"earliest|latest|none"});
    form.option("isolation.level", it.isolation, Choice{isolationNames});
    form.refuseIf(it == Configure{}, "This needs a setting, such as commit=after.");
}

void configureConsumer(const Configure& change, const Job& job)
{
    job.withConsumer([=](TeachingConsumer& consumer, const auto&) {
        const ConsumerSettings before = consumer.state().settings;
        const ConsumerSettings after{change.commit.value_or(before.commit),
                                     change.commitInterval.value_or(before.commitInterval),
                                     change.skipsDuplicates.value_or(before.skipsDuplicates),
                                     change.poison.value_or(before.poison),
                                     change.crash.value_or(before.crash),
                                     change.reset.value_or(before.reset),
                                     change.isolation.value_or(before.isolation)};
        consumer.configure(after);
        for (const event::Configured& setting : describeChanges(before, after))
            job.report(setting);
        job.done({});
    });
}

} // namespace

Family consumerFamily()
{
    // clang-format off
    return {"Consumer", 2, {
        {"consume", "TOPIC GROUP [COUNT]", "Reads and processes the next records, moving the position.",
         {Consume{}, [](Form& form, Consume& it) { form.count(it.maxRecords, TeachingConsumer::maxRecordsPerRead); },
          consume}, TakesPartition},
        {"commit", "TOPIC GROUP [OFFSET]",
         "Stores the position with the broker. With an offset, resets the group to it.",
         {Commit{}, [](Form& form, Commit& it) { form.optionalWord(it.offset, offsetNumber); },
          commit}, TakesPartition},
        {"rewind", "TOPIC GROUP OFFSET|start|by=N|time=MS", "Moves the commit, and restarts the consumer from there.",
         {Rewind{}, [](Form& form, Rewind& it) { form.custom(it, readRewind, rewindText); },
          rewindGroup}, TakesPartition},
        {"seek", "TOPIC GROUP OFFSET", "Moves the position, and leaves the commit alone.",
         {Seek{}, [](Form& form, Seek& it) { form.word("an offset", it.offset, offsetNumber); }, seek}, TakesPartition},
        {"crash", "[TOPIC] GROUP", "Kills the consumer, which forgets its position.", {Crash{}, nothing, crash}},
        {"keep-consuming", "TOPIC GROUP [rate=N] [commit=manual]",
         "Reads N records a second, and commits unless told not to.",
         {KeepConsuming{Rate::usual}, keepConsumingArguments, keepConsuming}, TakesPartition},
        {"stop-consuming", "TOPIC GROUP", "Stops reading, and keeps the position.",
         {KeepConsuming{0}, nothing, keepConsuming}, TakesPartition},
        {"configure", "TOPIC GROUP [commit=manual|before|after|timer] [every=TIME] [duplicates=process|skip] "
         "[poison=accept|crash|dead-letter] [crash-before=OFFSET] [crash-after=OFFSET] [crash=never] "
         "[auto.offset.reset=earliest|latest|none] [isolation.level=read_committed|read_uncommitted]",
         "Changes where the consumer starts, how it commits, and what it does with duplicates and bad records.",
         {Configure{}, consumerSettingArguments, configureConsumer}, TakesPartition},
    }};
    // clang-format on
}

} // namespace minikafka::command
