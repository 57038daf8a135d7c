#include "core/teaching/actors/teaching_consumer.h"

#include "core/kafka/client/producer.h"

namespace minikafka {

TeachingConsumer::TeachingConsumer(ClientContext context, TopicPartition where, std::string group)
    : m_context(context)
    , m_group(std::move(group))
    , m_where(std::move(where))
{
    m_client.assign({m_where});
}

TeachingConsumer::TeachingConsumer(const MemberContext& context, std::string name, std::vector<std::string> topics)
    : m_context(context)
    , m_group(context.group)
    , m_shared(&context)
{
    m_client.configure(context.settings);
    m_loop.emplace(m_client, m_context, Membership::Options{std::move(name), std::move(topics)});
}

void TeachingConsumer::crash()
{
    ++m_crashes;
    m_pacer.stop();
    m_commitTimer = {};
    m_processingTimer = {};
    if (m_loop) {
        m_health = Health::Crashed;
        return m_loop->abort();
    }
    m_client.assign({});
    m_client.assign({m_where});
}

void TeachingConsumer::restartFrom(const TopicPartition& where, Offset committed)
{
    if (m_loop)
        m_loop->restartFrom(where, committed);
    else if (m_client.position(where))
        jumpTo(committed);
}

void TeachingConsumer::noteTruncation(const TopicPartition& where, Offset end)
{
    m_ledger.forgetFrom(end);
    if (m_client.position(where) > end)
        restartFrom(where, end);
}

void TeachingConsumer::read(Origin origin, std::int64_t maxRecords,
                            const std::function<void(const RecordBatches&)>& show, Reply<void> done)
{
    if (maxRecords < 1 || maxRecords > maxRecordsPerRead)
        return done(refuse("Consume between 1 and ", counted(maxRecordsPerRead, "record"), " at a time."));

    // A real cluster replies later. A crash, a seek or another read may happen before each reply.
    const int crashes = m_crashes;
    withCommitted(std::move(done), [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        if (crashes != m_crashes)
            return finish({});
        const auto wanted = position() ? position() : broker.committed;
        const auto start = m_client.findStart(origin, m_where, wanted, broker.partition);
        if (!start)
            return finish(fail(start.error()));
        if (wanted && *wanted >= 0 && *wanted < *start)
            m_ledger.noteDelivery(*wanted); // The group should have processed the records that the reset skips.
        jumpTo(*start);
        if (origin == Origin::Paced
            && (*start >= broker.partition.readableEnd(m_settings.isolation) || broker.partition.isOffline))
            return finish({}); // There is nothing to read. An empty fetch on every tick would fill the activity list.

        const auto onFetched = [=, this, alive = shared_from_this(),
                                reads = m_reads](const Result<std::optional<FetchResponse>>& reply) {
            if (!reply)
                return finish(fail(reply.error()));
            const std::optional<FetchResponse>& fetched = *reply;
            if (crashes != m_crashes || (!fetched && (reads == m_reads || origin == Origin::Paced)))
                return finish({});
            if (!fetched)
                return read(origin, maxRecords, show, finish); // Another read came first. Continue after it.
            ++m_reads;
            show(fetched->records);
            if (m_settings.commit != CommitMode::Before)
                return processRead(origin, *fetched, finish);
            commitIfMoved(origin,
                          andThen(finish, [=, this](const Reply<void>& last) { processRead(origin, *fetched, last); }));
        };
        m_client.fetch(origin, {.where = m_where, .maxRecords = maxRecords}, onFetched);
    });
}

void TeachingConsumer::processRead(Origin origin, const FetchResponse& fetched, const Reply<void>& done)
{
    const ProcessingOutcome outcome = process(m_where.topic, fetched.records.records(),
                                              {fetched.startOffset, fetched.nextOffset}, m_settings, m_ledger);
    event::Processed tally = outcome.processed;
    tally.total = m_ledger.summary({}).total;
    if (tally.repeated + tally.skipped + tally.deadLetters > 0)
        report(origin, tally);

    // Store the dead letters before the commit. In the other order, a crash between the two would lose them.
    const auto afterwards = [this, origin, mishap = outcome.mishap](const Reply<void>& finish) {
        if (mishap)
            return crash(origin, finish, mishap);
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
    ProducerRecords request{{deadLetterTopicOf(m_where.topic), anyPartition}, {}};
    for (const Record& letter : letters)
        request.batch.push_back(letter.payload);
    const auto onSent = [=, this, alive = shared_from_this()](const Result<RecordMetadata>& sent) {
        if (!sent) {
            jumpTo(letters.front().offset); // So that no commit passes a record that is now nowhere else.
            return done(fail(sent.error()));
        }
        for (const Record& letter : letters)
            m_ledger.noteDeadLetter(letter.offset);
        done({});
    };
    produceRecords(m_context.cluster, {origin, true}, std::move(request), onSent);
}

void TeachingConsumer::commitIfMoved(Origin origin, const Reply<void>& done)
{
    withCommitted(done, [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        if (!position() || broker.committed == position())
            return finish({});
        commit(origin, finish);
    });
}

/// The timer runs only while there may be something to commit, so that an idle consumer has no pending timer.
void TeachingConsumer::armCommitTimer()
{
    if (m_settings.commit != CommitMode::Timer || !position() || m_commitTimer.isPending())
        return;
    m_commitTimer = m_context.clock.after(m_settings.commitInterval, [this] {
        commitIfMoved(Origin::Paced, [this, alive = shared_from_this()](const Result<void>& committed) {
            if (!committed)
                report(Origin::Paced, event::Refused{"commit on a timer", committed.error().message});
        });
    });
}

void TeachingConsumer::commit(Origin origin, Reply<void> done)
{
    if (!position())
        return done(refuse(m_group, " has no position to commit. Consume first, or move its commit to an offset."));
    m_client.commit(origin, {{m_where, *position()}}, std::move(done));
}

void TeachingConsumer::seek(Origin origin, Offset offset, Reply<void> done)
{
    withCommitted(std::move(done), [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        if (!broker.partition.isInRange(offset))
            return finish(fail(ErrorCode::OffsetOutOfRange, "A position must be between ",
                               broker.partition.logStartOffset, " and ", broker.partition.highWatermark, "."));
        const auto before = position();
        jumpTo(offset);
        report(origin, event::Sought{before, offset});
        armCommitTimer();
        finish({});
    });
}

void TeachingConsumer::crash(Origin origin, Reply<void> done, std::optional<event::Mishap> mishap)
{
    const auto lastPosition = position();
    crash();
    if (mishap && mishap->cause != event::Mishap::Cause::Poison)
        m_settings.crash = {};
    withCommitted(std::move(done), [=, this](const CommittedResponse& broker, const Reply<void>& finish) {
        report(origin, event::Crashed{lastPosition, broker.committed, m_readFrom, mishap, m_settings.skipsDuplicates,
                                      m_ledger.hasProcessedFrom(broker.committed.value_or(0)),
                                      broker.committed ? !broker.partition.isInRange(*broker.committed)
                                                       : m_settings.reset != OffsetReset::Earliest});
        finish({});
    });
}

void TeachingConsumer::keepConsuming(Origin origin, int perSecond, bool commits)
{
    if (perSecond == m_pacer.perSecond() && (perSecond == 0 || commits == m_commitsByItself))
        return;
    m_commitsByItself = commits;
    m_pacer.setRate(perSecond);
    commits = commits || m_settings.commit != CommitMode::Manual;
    report(origin, event::PaceChanged{.perSecond = perSecond, .commits = commits});
}

void TeachingConsumer::configure(const ConsumerSettings& settings)
{
    if (settings.commit != m_settings.commit || settings.commitInterval != m_settings.commitInterval)
        m_commitTimer = {};
    m_settings = settings;
    m_client.configure({.reset = settings.reset, .isolation = settings.isolation});
    armCommitTimer();
}

void TeachingConsumer::jumpTo(Offset offset)
{
    const bool isBackwards = position() >= offset;
    m_readFrom = isBackwards ? std::min(m_readFrom, offset) : offset;
    m_client.seek(m_where, offset);
}

void TeachingConsumer::withCommitted(Reply<void> done,
                                     std::function<void(const CommittedResponse&, const Reply<void>&)> next)
{
    m_context.cluster.committed({}, m_where, m_group,
                                [alive = shared_from_this(), done = std::move(done),
                                 next = std::move(next)](const Result<CommittedResponse>& broker) {
                                    if (!broker)
                                        return done(fail(broker.error()));
                                    next(*broker, done);
                                });
}

Reply<void> TeachingConsumer::andThen(Reply<void> done, std::function<void(const Reply<void>&)> next)
{
    return [this, alive = shared_from_this(), crashes = m_crashes, done = std::move(done),
            next = std::move(next)](const Result<void>& step) {
        if (!step || crashes != m_crashes)
            return done(step);
        next(done);
    };
}

void TeachingConsumer::consumeDue(std::int64_t count)
{
    const Reply<void> stopOnFailure = [this, alive = shared_from_this()](const Result<void>& step) {
        if (step || m_pacer.perSecond() == 0)
            return;
        m_pacer.stop();
        report(Origin::Paced, event::Refused{"keep consuming", step.error().message});
    };
    const Reply<void> afterRead = andThen(stopOnFailure, [this](const Reply<void>& finish) {
        if (m_commitsByItself && m_settings.commit == CommitMode::Manual)
            commitIfMoved(Origin::Paced, finish);
    });
    read(Origin::Paced, count, [](const RecordBatches&) {}, afterRead);
}

void TeachingConsumer::start()
{
    settingsChanged(false);
    const auto notePassed = [this](const TopicPartition& where, OffsetRange offsets) {
        if (offsets.isEmpty())
            return;
        m_shared->ledgerOf(where).noteDelivery(offsets.first);
        m_shared->ledgerOf(where).noteGap(offsets);
    };
    m_loop->start({weak_from_this(), [this] { processSlowly(); }, [this] { stop(); }, notePassed});
}

void TeachingConsumer::stop()
{
    m_health = Health::Stopped;
    m_processingTimer = {};
    m_loop->close();
}

void TeachingConsumer::setFrozen(bool isFrozen)
{
    m_health = isFrozen ? Health::Frozen : Health::Running;
    m_processingTimer = {};
    if (isFrozen)
        m_loop->suspend();
    else
        m_loop->resume();
}

void TeachingConsumer::setProcessing(std::optional<Milliseconds> time)
{
    m_ownProcessing = time;
    settingsChanged(false);
}

void TeachingConsumer::settingsChanged(bool needsRejoin)
{
    m_client.configure(m_shared->settings);
    if (needsRejoin)
        m_client.membership().rejoinSoon();
    m_loop->proceed(); // The current record starts again, at the new speed.
}

/// Fast records are processed several in one tick. A tick always takes some time, or the clock would never move on.
void TeachingConsumer::processSlowly()
{
    constexpr Milliseconds shortestTick{50};
    const Milliseconds each = processing();
    const std::int64_t left = m_loop->recordsLeft();
    const std::int64_t count = each == Milliseconds(0) ? left : std::clamp<std::int64_t>(shortestTick / each, 1, left);
    m_processingTimer = m_context.clock.after(std::max(each * count, Milliseconds(1)), [this, count] {
        for (std::int64_t done = 0; done < count && m_loop->recordsLeft() > 0; ++done) {
            const auto [where, record, readFrom] = m_loop->take();
            const ProcessingOutcome outcome = process(where.topic, {&record, 1}, {readFrom, record.offset + 1},
                                                      m_settings, m_shared->ledgerOf(where));
            m_shared->onProcessed(where, record, outcome.processed.repeated > 0);
        }
        m_loop->proceed();
    });
}

} // namespace minikafka
