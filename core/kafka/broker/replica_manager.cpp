#include "core/kafka/broker/replica_manager.h"

#include "core/kafka/partition/replication.h"

namespace minikafka {
namespace {

using Outcome = event::ProduceOutcome;

/// In a topic with several partitions, an error must say which one it concerns and what became of the others.
Error withPartition(Error error, int partition, bool isFirst)
{
    if (error.code == ErrorCode::NotLeader || error.code == ErrorCode::TimedOut)
        append(error.message, " That was partition ", partition, ".");
    else if (!isFirst)
        append(error.message, " That was partition ", partition, ". Records for the partitions before it were stored.");
    return error;
}

bool isAtEnd(const PartitionInfo& log, Offset start, Isolation isolation)
{
    return log.readableEnd(isolation) <= start && start <= log.highWatermark;
}

Result<FetchResponse> readFrom(Partition& partition, Offset start, const FetchRequest& request,
                               std::int64_t& bytesOnDisk)
{
    const PartitionInfo info = partition.info();
    auto read = partition.read(start, {request.maxRecords, request.maxBytes, INT64_MAX, request.isolation});
    if (!read)
        return fail(read.error());
    bytesOnDisk = read->storedBytes.value_or(read->records.sizeBytes());
    const bool stopsEarly = info.readableEnd(request.isolation) < info.highWatermark;
    return FetchResponse{start, read->nextOffset, info.highWatermark, std::move(read->records),
                         stopsEarly ? std::optional(info.lastStableOffset()) : std::nullopt};
}

} // namespace

void ReplicaManager::produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply)
{
    // Every partition is checked before anything is written. After that, only the disk can refuse.
    std::vector<Write> writes;
    for (const ProduceRequest::Part& part : request.parts) {
        const auto partition = m_logs.findWritable({request.topic, part.partition}, caller);
        if (!partition)
            return reply(fail(partition.error()));
        writes.push_back({caller.origin, request.acks, request.timeout, notes.wantsOutcome, notes.isRetry, *partition});
        if (auto admitted = admit(writes.back(), request.parts.size()); !admitted)
            return reply(fail(admitted.error()));
    }

    // The request is answered when its last partition is.
    const auto response = std::make_shared<ProduceResponse>();
    response->parts.resize(writes.size());
    notes.appended.resize(writes.size());
    auto joint = std::make_shared<JointReply>([response, reply = std::move(reply)](const Result<void>& stored) {
        reply(stored ? Result<ProduceResponse>(std::move(*response)) : fail(stored.error()));
    });
    for (std::size_t i = 0; i < writes.size() && !joint->hasFailed(); ++i) {
        auto takeAnswer = [response, i, number = request.parts[i].partition, done = joint->part(),
                           hasSeveral = notes.appended[i].routing.has_value()](Result<ProduceResponse::Part> part) {
            if (!part)
                return done(fail(hasSeveral ? withPartition(part.error(), number, i == 0) : part.error()));
            response->parts[i] = std::move(*part);
            done({});
        };
        if (i + 1 == writes.size())
            joint.reset(); // So that the producer is answered before any consumer is woken.
        append(writes[i], request.parts[i].batches, std::move(notes.appended[i]), std::move(takeAnswer));
    }
}

void ReplicaManager::writeMarker(const std::shared_ptr<Partition>& partition, Origin producer,
                                 const std::optional<TransactionMarker>& marker, Reply<void> reply)
{
    const Write write{producer, Acks::All, limits::ackTimeout, false, false, partition, true};
    if (auto admitted = admit(write, 1); !admitted)
        return reply(admitted);
    auto done = onlyOutcome<ProduceResponse::Part>(std::move(reply));
    const Offset end = partition->log().logEndOffset();
    if (!marker)
        return acknowledge(write, {end, {{end, end}}}, std::move(done));
    std::string batch = markerBatch(*marker, m_context.clock.now());
    append(write, batch, {}, std::move(done));
}

/// Step 1.
Result<void> ReplicaManager::admit(const Write& write, std::size_t writesInRequest)
{
    Partition& partition = *write.partition;
    if (m_logs.known(partition.where().topic)->isInternal())
        return keptByBroker(partition.where().topic);
    auto accepted = partition.checkLeader();
    if (accepted && write.acks == Acks::All && partition.replication()) {
        accepted = partition.replication()->checkEnoughInSync();
        accepted = accepted ? m_waitingAcks.checkRoom(m_acksBehindSync + writesInRequest) : accepted;
    }
    if (!accepted && !write.isMarker && (partition.replication() || write.wantsOutcome))
        m_context.announce(
            write.origin, partition.where(),
            Outcome{Outcome::Kind::Refused, ++m_lastTicket, write.acks, {}, 0, accepted.error(), write.isRetry});
    return accepted.then([&] { return partition.pullBackCommits(); }).then([&] {
        return m_context.beforeAppend(partition);
    });
}

/// Steps 2 and 3. `appended` is the event, as far as the producer has filled it in.
void ReplicaManager::append(const Write& write, std::string& batches, event::Appended appended,
                            Reply<ProduceResponse::Part> reply)
{
    Partition& partition = *write.partition;
    if (batches.empty())
        return reply(ProduceResponse::Part{partition.log().logEndOffset()});
    const auto outcome = partition.append(batches);
    if (!outcome)
        return reply(fail(outcome.error()));

    if (Replication* replication = partition.replication(); !outcome->isRepeat) {
        appended.noteStored(outcome->appended, outcome->repeated);
        appended.wokenFetches = replication ? 0 : m_waitingFetches.countOn(partition.where());
        appended.leader = replication ? replication->state().leader : std::nullopt;
        appended.acks = write.acks;
        m_context.counters.countWrite(partition.where().topic, appended.offsets.size(), appended.bytes);
        appended.isTransactional = BatchHeader::read(batches).isTransactional();
        m_context.announce(write.isMarker ? Origin::Broker : write.origin, partition.where(), std::move(appended));
        if (replication)
            replication->wakeFollowers(batches);
    }
    acknowledge(write, *outcome, std::move(reply));
}

/// Steps 4 to 6.
void ReplicaManager::acknowledge(const Write& write, const AppendOutcome& outcome, Reply<ProduceResponse::Part> reply)
{
    const TopicPartition& where = write.partition->where();
    const OffsetRange offsets = outcome.appended.offsets;
    const Replication* replication = write.partition->replication();
    const bool waits = replication && write.acks == Acks::All && replication->highWatermark() < offsets.end;

    // These steps are written in reverse: each one is handed the step that comes after it.
    Reply<void> answer = [part = ProduceResponse::Part{outcome.baseOffset, outcome.isRepeat, {}, outcome.appendTime},
                          reply = std::move(reply)](const Result<void>& stored) {
        reply(stored ? Result<ProduceResponse::Part>(part) : fail(stored.error()));
    };
    if (!write.isMarker && (replication || write.wantsOutcome)) {
        const int epoch
            = replication && replication->leader() ? replication->leader()->epochs().epochAt(offsets.end - 1) : 0;
        Outcome news{Outcome::Kind::Waiting, ++m_lastTicket,       write.acks, offsets, epoch, {},
                     write.isRetry,          outcome.isIdempotent, waits};
        if (waits)
            m_context.announce(write.origin, where, news);
        answer = [this, where, news, origin = waits ? Origin::Paced : write.origin,
                  success = outcome.isRepeat ? Outcome::Kind::Repeat : Outcome::Kind::Acknowledged,
                  next = std::move(answer)](const Result<void>& stored) mutable {
            news.kind = stored ? success : Outcome::Kind::Failed;
            news.error = stored ? std::nullopt : std::optional(stored.error());
            m_context.announce(origin, where, news);
            next(stored);
        };
    }
    if (waits) {
        // An outside client's timeout runs out even while the window has paused its own clock.
        Clock* clock = isOutside(write.origin) ? &m_context.clock : &m_context.pacedClock;
        ++m_acksBehindSync;
        answer = [this, write, clock, offsets, epoch = replication->state().epoch,
                  next = std::move(answer)](const Result<void>& durable) {
            --m_acksBehindSync;
            if (durable)
                m_waitingAcks.add(write.partition, epoch, offsets.end, *clock, write.timeout, next);
            else
                next(durable);
        };
    }
    m_pending.afterAppend(write.partition, std::move(answer));
    if (m_context.isSandbox)
        m_pending.flush();

    if (replication)
        answerWaiting();
    else
        m_waitingFetches.wake(where);
}

void ReplicaManager::fetch(Caller caller, FetchRequest request, const Reply<FetchResponse>& reply)
{
    if (auto valid = checkGroupName(request.group.value_or("")); !valid)
        return reply(fail(valid.error()));
    if (request.group && m_context.isShareGroup(*request.group))
        return reply(isShareGroupsName(*request.group));
    const auto found = m_logs.findServed(request.where, caller, request.group ? Needs::LogAndCommits : Needs::Log);
    if (!found)
        return reply(fail(found.error()));
    Partition& partition = **found;
    request.where = partition.where();

    // Where to start: at a time, at an offset, at the group's commit, or at the start of the log.
    Result<void> known;
    if (request.time)
        known = assignOrFail(request.offset, partition.offsetForTime(*request.time));
    else if (request.group && !request.offset)
        known = partition.checkCommitIsKnown(*request.group);
    if (!known)
        return reply(fail(known.error()));
    const PartitionInfo info = partition.info();
    const auto committed = request.group ? partition.commits().of(*request.group) : std::nullopt;
    const Offset start = request.offset.value_or(committed.value_or(info.logStartOffset));
    if (!isAtEnd(info, start, request.isolation) || request.maxWait <= Milliseconds(0))
        return reply(readNow(caller, request, partition, start));

    request.maxWait = std::min(request.maxWait, limits::maxWait);
    if (const auto waiting = awaitRecords(caller, request, start, m_context.clock.uptime() + request.maxWait, reply))
        m_context.events({caller.origin, request.where, request.group, event::FetchWaits{start, request.maxWait}});
    else
        reply(fail(waiting.error()));
}

Result<void> ReplicaManager::awaitRecords(Caller caller, const FetchRequest& request, Offset start,
                                          Milliseconds deadline, const Reply<FetchResponse>& reply)
{
    const auto woken = [=, this] {
        // Much can happen while we wait, so the topic is looked up afresh, and is not created again.
        const auto current = m_logs.findServed(request.where);
        if (!current)
            return reply(fail(current.error()));
        // The records of an open transaction wake the fetch too, but it may not read them yet.
        const PartitionInfo info = (*current)->info();
        const bool isHeldBack = start < info.highWatermark && isAtEnd(info, start, request.isolation);
        if (!isHeldBack || m_isFinishing || m_context.clock.uptime() >= deadline
            || !awaitRecords(caller, request, start, deadline, reply))
            reply(readNow(caller, request, **current, start));
    };
    const auto waiting
        = m_waitingFetches.add({{request.where}, deadline - m_context.clock.uptime(), request.isAbandoned}, woken);
    return waiting ? Result<void>{} : fail(waiting.error());
}

Result<FetchResponse> ReplicaManager::readNow(Caller caller, const FetchRequest& request, Partition& partition,
                                              Offset start)
{
    const PartitionInfo info = partition.info();
    if (!info.isInRange(start))
        return outOfRange(start, {info.logStartOffset, info.highWatermark});
    std::int64_t bytes = 0;
    auto read = readFrom(partition, start, request, bytes);
    if (!read)
        return read;

    const OffsetRange offsets{start, read->nextOffset};
    if (request.group && caller.origin == Origin::Http && !request.isByMember)
        partition.commits().noteFetch(*request.group, offsets);
    m_context.counters.countRead(request.where.topic, read->records.count(), bytes);
    m_context.events({caller.origin, request.where, request.group,
                      event::Fetched{offsets, read->records.count(), request.maxRecords, !request.offset,
                                     request.isByMember, offsets.isEmpty() && read->lastStableOffset, request.clientId,
                                     partition.log().transactions().markersIn(offsets), request.isolation}});
    return read;
}

Result<FetchResponse> ReplicaManager::peek(const FetchRequest& request)
{
    const auto partition = m_logs.findServed(request.where);
    if (!partition)
        return fail(partition.error());
    const PartitionInfo info = (*partition)->info();
    const Offset start = std::max(std::min(request.offset.value_or(0), info.highWatermark), info.logStartOffset);
    std::int64_t bytes = 0;
    return readFrom(**partition, start, request, bytes);
}

Result<Offset> ReplicaManager::offsetForTime(const TopicPartition& where, TimestampMs time)
{
    const auto partition = m_logs.findServed(where);
    return partition ? (*partition)->offsetForTime(time) : fail(partition.error());
}

void ReplicaManager::noteChange(const TopicPartition& where)
{
    if (m_changed.empty())
        m_changedTimer = m_context.clock.after(Milliseconds(0), [this] { answerWaiting(); });
    m_changed.insert(where);
}

void ReplicaManager::answerWaiting()
{
    while (!m_changed.empty()) {
        const TopicPartition where = std::move(m_changed.extract(m_changed.begin()).value());
        m_waitingAcks.settle(where);
        const auto partition = m_logs.knownPartition(where);
        if (!partition)
            continue;
        // A new leader alone does not wake a fetch. New records do, and so does having no leader.
        const PartitionInfo info = partition->info();
        const std::optional readable = info.isOffline ? std::nullopt : std::optional(info.highWatermark);
        if (std::exchange(partition->lastReadableEnd, readable) != readable || !partition->replication())
            m_waitingFetches.wake(where);
    }
    m_changedTimer = {};
}

void ReplicaManager::answerWaitingOn(const std::string& topic)
{
    m_waitingAcks.settle(topic);
    m_waitingFetches.wake(topic);
}

void ReplicaManager::finishWaitingRequests()
{
    m_pending.flush();
    answerWaiting();
    m_waitingAcks.failAll(
        {ErrorCode::Unavailable, "The broker closed while the write waited for the followers. It may be in the log."});
    m_isFinishing = true;
    m_waitingFetches.wakeAll();
    m_isFinishing = false;
}

void ReplicaManager::observe(const Event& event)
{
    const auto* loaded = event.as<event::TopicLoaded>();
    if (event.as<event::TopicDeleted>() || (event.isBookkeeping() && isInternalName(event.where.topic))
        || (loaded && loaded->hasOtherRecords()))
        m_waitingFetches.wakeSoon(event.where.topic);
}

} // namespace minikafka
