// Experiment 4. A queue lets consumers acknowledge messages in any order, so it needs a state for each message. A log
// is read in order, so one committed offset is enough: it means "everything before this is done".
#include "core/base/io/virtual_clock.h"
#include "core/kafka/group/commit_store.h"
#include "core/teaching/lab/workbench.h"

namespace minikafka::lab {
namespace {

constexpr std::int64_t recordCount = 10'000;
constexpr std::int64_t recordsInPoll = 500; ///< Kafka's default max.poll.records.

enum WayNumber : std::size_t { MarkEach, CommitEach, MarkPolls, CommitPolls, MarkAll, CommitOnce };

Result<void> run(Workbench& bench)
{
    // The rival is the simplest possible queue: one byte of state for each message, at a fixed position in a file.
    const std::string waiting(recordCount, 'w');
    const std::string acknowledged(recordCount, 'a');
    const auto states = bench.openFile("states");
    if (!states)
        return fail(states.error());

    // Kafka's side commits to a real __consumer_offsets. Each trial gets a new log, so that each writes the same bytes.
    VirtualClock clock;
    BrokerContext context{bench.disk(),      clock, clock, Durability::Written, false, [](const Event&) {},
                          {bench.disk(), {}}};
    const Path folder = bench.folder() / "commits";
    std::optional<CommitStore> store;
    const auto commit = [&](Offset next) {
        return store->storeCommits({"sensors"}, std::array{CommitChange{"analytics", CommittedOffset{next}}},
                                   Durability::Written);
    };
    const auto startNewLog = [&](Trial&) {
        store.reset();
        removeAll(folder);
        store.emplace(context, folder, [] { return std::vector<TopicPartition>{}; });
        store->log().load(true);
        return commit(0);
    };

    std::vector<Runner> runners;
    for (const std::int64_t together : {std::int64_t(1), recordsInPoll, recordCount}) {
        const auto marks = std::string_view(acknowledged).substr(0, static_cast<std::size_t>(together));
        runners.push_back(
            {.step = [&, marks, together](std::int64_t number) { return (*states)->write({number * together}, marks); },
             .before = [&](Trial&) { return (*states)->write({}, waiting); }});
        runners.push_back({.step = [&, together](std::int64_t number) { return commit((number + 1) * together); },
                           .before = startNewLog});
    }
    return bench.race(runners);
}

std::vector<Remark> explain(const Outcome& outcome)
{
    const auto cost = [&](WayNumber way) {
        const DiskCalls& calls = outcome.measurements[way].counted().calls;
        return concat(counted(calls.writes, "write"), " and ", counted(calls.bytesWritten, "byte"));
    };
    const double eachRatio = outcome.ratio(CommitEach, MarkEach).median;
    const double pollRatio = outcome.ratio(MarkPolls, CommitPolls).median;
    std::vector<Remark> remarks{{concat("The marks took ", cost(MarkEach), "; the commits, ", cost(CommitPolls),
                                        ". A commit is the same size however many records it covers.")}};
    if (eachRatio >= aboutEven)
        remarks.push_back(warning("Committing after every record was ", comparison(eachRatio),
                                  " marking each. A commit is a whole record, with a name, a time and a checksum: it "
                                  "pays only when it covers many."));
    if (pollRatio < aboutEven)
        remarks.push_back(warning("A queue that writes 500 marks together was ", comparison(pollRatio),
                                  " the commits. But it can do that only for neighbours, and it still keeps 10,000 "
                                  "states for each reader."));
    return remarks;
}

} // namespace

Plan ackPlan()
{
    const char* job = "Acknowledge 10,000 records";
    return {
        .title = "One number",
        .claim = "A consumer group keeps one number, and no state for a message.",
        .question = "How many times as long does marking each message take as a commit after every 500?",
        .method
        = "10,000 records are acknowledged, with no sync. Our engine appends each commit to __consumer_offsets. Its "
          "rival is the leanest of queues: a file with one byte of state for each message. Kafka's consumer reads "
          "500 at a time by default.",
        .ways = {{job, "Mark each message", false, recordCount},
                 {job, "Commit after each", true, recordCount},
                 {job, "Mark 500 together", false, recordCount / recordsInPoll},
                 {job, "Commit after 500", true, recordCount / recordsInPoll},
                 {job, "Mark all together", false},
                 {job, "Commit once", true}},
        .rival = {MarkEach, "Marking each message"},
        .kafka = {CommitPolls, "a commit after every 500"},
        .neededBytes = std::int64_t(4) << 20,
        .run = run,
        .explain = explain};
}

} // namespace minikafka::lab
