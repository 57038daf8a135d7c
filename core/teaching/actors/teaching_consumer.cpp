#include "core/teaching/actors/teaching_consumer.h"

#include "core/base/text/text.h"

namespace minikafka {

TeachingConsumer::TeachingConsumer(Cluster& cluster, Clock& clock, const EventSink& events, TopicPartition where,
                                   std::string group)
    : m_cluster(cluster)
    , m_clock(clock)
    , m_events(events)
    , m_where(std::move(where))
    , m_group(std::move(group))
    , m_pacer(clock)
{
}

void TeachingConsumer::consume(Origin origin, std::int64_t maxRecords, Reply<void> done)
{
    read(origin, maxRecords, [](const RecordSet&) {}, std::move(done));
}

void TeachingConsumer::read(Origin origin, std::int64_t maxRecords, const std::function<void(const RecordSet&)>& show,
                            Reply<void> done)
{
    if (maxRecords < 1 || maxRecords > maxRecordsPerRead)
        return done(fail(ErrorCode::InvalidArgument,
                         concat("Consume between 1 and ", counted(maxRecordsPerRead, "record"), " at a time.")));

    const int crashes = m_crashes;
    withCommitted(std::move(done), [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        if (crashes != m_crashes)
            return finish({});
        const auto found = findStart(origin, broker);
        if (!found)
            return finish(fail(found.error()));
        const Offset start = *found;
        jumpTo(start);
        if (origin == Origin::Paced && (start == broker.partition.highWatermark || broker.partition.isOffline))
            return finish({}); // Caught up, or waiting for a leader. To say so every tick would only be noise.

        m_cluster.fetch({origin}, {.where = m_where, .group = m_group, .offset = start, .maxRecords = maxRecords},
                        [=, this, alive = shared_from_this(), reads = m_reads](const Result<FetchResponse>& fetched) {
                            if (!fetched)
                                return finish(fail(fetched.error()));
                            // A real cluster answers later. A crash, a seek or another read may have come first.
                            if (crashes != m_crashes
                                || (m_position != start && (reads == m_reads || origin == Origin::Paced)))
                                return finish({});
                            if (m_position != start)
                                return read(origin, maxRecords, show, finish);
                            ++m_reads;
                            m_position = fetched->nextOffset;
                            show(fetched->records);
                            handle(origin, *fetched, finish);
                        });
    });
}

/// The commit matters only to a consumer that has no position yet. With neither, or with one that lies outside the log,
/// `auto.offset.reset` decides.
Result<Offset> TeachingConsumer::findStart(Origin origin, const CommittedResponse& broker)
{
    const PartitionInfo& log = broker.partition;
    const auto wanted = m_position ? m_position : broker.committed;
    if (wanted && log.isInRange(*wanted))
        return *wanted;
    if (m_settings.reset == OffsetReset::None)
        return fail(ErrorCode::OffsetOutOfRange,
                    concat(wanted ? concat("Offset ", *wanted, " is outside the log, which runs from ",
                                           log.logStartOffset, " to ", log.highWatermark)
                                  : m_group + " has no commit",
                           ", and auto.offset.reset is none."));

    const bool toLatest = m_settings.reset == OffsetReset::Latest;
    const Offset start = toLatest ? log.highWatermark : log.logStartOffset;
    if (wanted && *wanted >= 0 && *wanted < start)
        m_ledger.noteDelivery(*wanted); // What it skips was this group's to process.
    if (wanted || toLatest)
        m_events({origin, m_where, m_group, event::Sought{wanted, start, wanted.has_value(), toLatest}});
    return start;
}

void TeachingConsumer::handle(Origin origin, const FetchResponse& fetched, const Reply<void>& done)
{
    if (m_settings.commit != CommitMode::Before)
        return processAndFinish(origin, fetched, done);
    commitIfMoved(origin,
                  andThen(done, [=, this](const Reply<void>& finish) { processAndFinish(origin, fetched, finish); }));
}

void TeachingConsumer::processAndFinish(Origin origin, const FetchResponse& fetched, const Reply<void>& done)
{
    ProcessingOutcome outcome = process(m_where.topic, fetched, m_settings, m_ledger);
    const event::Processed& tally = outcome.processed;
    if (tally.repeated + tally.skipped + tally.deadLetters > 0)
        m_events({origin, m_where, m_group, tally});

    // The dead letters must be stored before the commit passes them, or a crash in between would lose them for good.
    const auto afterwards = [this, origin, mishap = outcome.mishap](const Reply<void>& finish) {
        if (mishap)
            return die(origin, mishap, finish);
        if (m_settings.commit == CommitMode::After)
            return commitIfMoved(origin, finish);
        armCommitTimer();
        finish({});
    };
    sendDeadLetters(origin, outcome.deadLetters, andThen(done, afterwards));
}

void TeachingConsumer::sendDeadLetters(Origin origin, const std::vector<Record>& letters, const Reply<void>& done)
{
    if (letters.empty())
        return done({});
    ProduceRequest request{{deadLetterTopicOf(m_where.topic), anyPartition}, {}};
    for (const Record& letter : letters)
        request.batch.push_back(letter.payload);
    m_cluster.produce(
        {origin, true}, std::move(request), [=, this, alive = shared_from_this()](const Result<ProduceResponse>& sent) {
            if (!sent) {
                jumpTo(letters.front().offset); // So that no commit passes a record that is now nowhere else.
                return done(fail(sent.error()));
            }
            for (const Record& letter : letters)
                m_ledger.noteDeadLetter(letter.offset);
            done({});
        });
}

void TeachingConsumer::commitIfMoved(Origin origin, const Reply<void>& done)
{
    withCommitted(done, [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        if (m_position && broker.committed != m_position)
            commit(origin, finish);
        else
            finish({});
    });
}

/// The timer runs only while there may be something to commit, so that an idle consumer lets time stand still.
void TeachingConsumer::armCommitTimer()
{
    if (m_settings.commit != CommitMode::Timer || !m_position || m_commitTimer.isPending())
        return;
    m_commitTimer = m_clock.after(m_settings.commitInterval, [this] {
        commitIfMoved(Origin::Paced, [this, alive = shared_from_this()](const Result<void>& committed) {
            if (!committed)
                m_events(
                    {Origin::Paced, m_where, m_group, event::Refused{"commit on a timer", committed.error().message}});
        });
    });
}

void TeachingConsumer::commit(Origin origin, Reply<void> done)
{
    if (!m_position)
        return done(fail(ErrorCode::InvalidArgument,
                         concat(m_group, " has no position to commit. Consume first, or name an offset.")));
    m_cluster.commit({origin}, {m_where, m_group, *m_position}, std::move(done));
}

void TeachingConsumer::seek(Origin origin, Offset offset, Reply<void> done)
{
    withCommitted(std::move(done), [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        if (!broker.partition.isInRange(offset))
            return finish(
                fail(ErrorCode::OffsetOutOfRange, concat("A position must be between ", broker.partition.logStartOffset,
                                                         " and ", broker.partition.highWatermark, ".")));
        const auto before = m_position;
        jumpTo(offset);
        m_events({origin, m_where, m_group, event::Sought{before, offset}});
        armCommitTimer();
        finish({});
    });
}

void TeachingConsumer::crash(Origin origin, Reply<void> done)
{
    die(origin, {}, std::move(done));
}

void TeachingConsumer::die(Origin origin, std::optional<event::Mishap> mishap, Reply<void> done)
{
    ++m_crashes;
    m_pacer.stop();
    m_commitTimer = {};
    if (mishap && mishap->cause != event::Mishap::Cause::Poison)
        m_settings.crash = {};
    const auto position = std::exchange(m_position, std::nullopt);
    withCommitted(std::move(done), [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        m_events({origin, m_where, m_group,
                  event::Crashed{position, broker.committed, m_readFrom, mishap, m_settings.skipsDuplicates,
                                 m_ledger.hasProcessedFrom(broker.committed.value_or(0)),
                                 broker.committed ? !broker.partition.isInRange(*broker.committed)
                                                  : m_settings.reset != OffsetReset::Earliest}});
        finish({});
    });
}

void TeachingConsumer::keepConsuming(Origin origin, int perSecond, bool commits)
{
    if (perSecond == m_pacer.perSecond() && (perSecond == 0 || commits == m_commitsByItself))
        return;
    m_commitsByItself = commits;
    if (perSecond > 0)
        m_pacer.start(perSecond, [this](std::int64_t count) { consumeDue(count); });
    else
        m_pacer.stop();
    commits = commits || m_settings.commit != CommitMode::Manual;
    m_events({origin, m_where, m_group, event::PaceChanged{.perSecond = perSecond, .commits = commits}});
}

void TeachingConsumer::configure(const ConsumerSettings& settings)
{
    if (settings.commit != m_settings.commit || settings.commitInterval != m_settings.commitInterval)
        m_commitTimer = {};
    m_settings = settings;
    armCommitTimer();
}

void TeachingConsumer::restartFrom(Offset committed)
{
    if (m_position)
        jumpTo(committed);
}

void TeachingConsumer::jumpTo(Offset position)
{
    m_readFrom = m_position && position <= *m_position ? std::min(m_readFrom, position) : position;
    m_position = position;
}

/// Asks the broker for the group's commit and the ends of the log, then carries on with `next`.
void TeachingConsumer::withCommitted(Reply<void> done,
                                     std::function<void(const CommittedResponse&, const Reply<void>&)> next)
{
    m_cluster.committed({}, m_where, m_group,
                        [alive = shared_from_this(), done = std::move(done),
                         next = std::move(next)](const Result<CommittedResponse>& broker) {
                            if (broker)
                                next(*broker, done);
                            else
                                done(fail(broker.error()));
                        });
}

Reply<void> TeachingConsumer::andThen(Reply<void> done, std::function<void(const Reply<void>&)> next)
{
    return [this, alive = shared_from_this(), crashes = m_crashes, done = std::move(done),
            next = std::move(next)](const Result<void>& step) {
        if (step && crashes == m_crashes)
            next(done);
        else
            done(step);
    };
}

void TeachingConsumer::consumeDue(std::int64_t count)
{
    const Reply<void> stopOnFailure = [this, alive = shared_from_this()](const Result<void>& step) {
        if (step || m_pacer.perSecond() == 0)
            return;
        m_pacer.stop();
        m_events({Origin::Paced, m_where, m_group, event::Refused{"keep consuming", step.error().message}});
    };
    consume(Origin::Paced, count, andThen(stopOnFailure, [this](const Reply<void>& finish) {
                if (m_commitsByItself && m_settings.commit == CommitMode::Manual)
                    commitIfMoved(Origin::Paced, finish);
            }));
}

} // namespace minikafka
