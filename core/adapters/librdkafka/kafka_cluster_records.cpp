#include "core/adapters/librdkafka/kafka_cluster.h"
#include "core/kafka/api/sharing.h"

namespace minikafka::remote {
namespace {

RecordSet setOf(std::span<const Record> records)
{
    RecordSet set;
    std::string line;
    for (const Record& it : records) {
        line.clear();
        appendRecordJson(line, it.offset, it.timestamp, it.payload);
        set.add(it.offset, line);
    }
    return set;
}

} // namespace

Result<void> KafkaCluster::checkRecords(const std::string& topic, std::span<const Payload> records) const
{
    if (const TopicInfo* info = m_mirror.find(topic); info && info->isInternal)
        return keptByBroker(topic);
    const BatchRules rules = batchRulesOf({topic});
    if (rules.needsKeys && std::ranges::any_of(records, [](const Payload& it) { return !it.key; }))
        return fail(ErrorCode::InvalidArgument,
                    topic + " is compacted (cleanup.policy), so every record needs a key. Nothing was stored.");
    return checkSizes(records, rules.maxBytes);
}

Writer& KafkaCluster::writerFor(std::optional<std::int64_t> maxMessageBytes)
{
    const std::int64_t batchBytes = Writer::batchBytesFor(maxMessageBytes);
    return m_writers.try_emplace(batchBytes, *m_context, batchBytes).first->second;
}

void KafkaCluster::write(Caller caller, const TopicPartition& where, std::vector<Record> records,
                         std::optional<Routing> routing, Reply<std::vector<Record>> reply)
{
    if (std::exchange(m_incarnation, m_mirror.incarnation()) != m_mirror.incarnation()) {
        for (auto& [batchBytes, writer] : m_writers)
            writer.noteTopicGone();
    }
    m_mirror.beginWrite(where);
    Writer& writer = writerFor(m_mirror.maxMessageBytes(where.topic));
    writer.send(where, std::move(records), [=, this](Result<std::vector<Record>> stored) {
        const OffsetRange offsets = stored && !stored->empty()
                                        ? OffsetRange{stored->front().offset, stored->back().offset + 1}
                                        : OffsetRange{};
        m_mirror.endWrite(where, offsets);
        if (!offsets.isEmpty()) {
            event::Appended appended{offsets, 0, {}, {}, routing};
            for (const Record& it : *stored)
                appended.bytes += contentBytesOf(it.payload);
            for (const Record& it :
                 appended.bytes <= event::Appended::commandLineBytes ? std::span(*stored) : std::span<Record>())
                appended.payloads.push_back(it.payload);
            m_events({caller.origin, where, {}, std::move(appended)});
        }
        if (!stored && where.partition < partitionCount(where.topic)) {
            std::string& why = stored.error().message;
            const std::string offline = m_state.phase == RemoteState::Phase::Live ? m_mirror.whyOffline(where) : "";
            why = concat(offline, offline.empty() ? "" : " ", why);
            if (partitionCount(where.topic) > 1)
                why = concat("Partition ", where.partition, ": ",
                             replaced(why, "Nothing was stored.", "It stored nothing."));
        }
        reply(std::move(stored));
        answerLongPolls();
    });
}

void KafkaCluster::produce(Caller caller, ProduceRequest request, Reply<ProduceResponse> reply)
{
    if (const auto allowed = checkWritable(); !allowed)
        return reply(fail(allowed.error()));

    const auto shared = std::make_shared<ProduceRequest>(std::move(request));
    const std::string topic = shared->where.topic;
    const int highest
        = std::max({0, shared->where.partition, shared->partitions.empty() ? 0 : std::ranges::max(shared->partitions)});
    withPartitionToWrite(caller, {topic, highest}, shared->batch, [=, this](const Result<TopicPartition>& found) {
        if (const auto valid = found ? checkRecords(topic, shared->batch) : fail(found.error()); !valid)
            return reply(fail(valid.error()));
        const int count = partitionCount(topic);
        const auto response = std::make_shared<ProduceResponse>();
        // Another producer's records may come between ours, so even on one partition each has its own placement.
        response->placements.resize(count > 1 || shared->batch.size() > 1 ? shared->batch.size() : 0);
        const auto storedCount = std::make_shared<std::int64_t>(0);
        const auto joint = std::make_shared<JointReply>([=, all = std::ssize(shared->batch)](Result<void> stored) {
            if (!stored && *storedCount > 0)
                append(stored.error().message, " Other partitions stored ", withCommas(*storedCount), " of the ",
                       counted(all, "record"), ".");
            reply(stored ? Result<ProduceResponse>(std::move(*response)) : fail(stored.error()));
        });
        for (auto& [number, share] : shareOut(*shared, count, m_stickyPartition)) {
            std::vector<Record> records;
            records.reserve(share.records.size());
            for (Payload& payload : share.records)
                records.push_back({0, m_clock.now(), std::move(payload)});
            write(caller, {topic, number}, std::move(records), count > 1 ? std::optional(share.routing) : std::nullopt,
                  [response, storedCount, partition = number, places = share.places,
                   part = joint->part()](const Result<std::vector<Record>>& stored) {
                      if (!stored)
                          return part(fail(stored.error()));
                      *storedCount += std::ssize(*stored);
                      for (std::size_t i = 0; i < places.size() && !response->placements.empty(); ++i)
                          response->placements[places[i]] = {partition, (*stored)[i].offset};
                      if (places.front() == 0) {
                          response->baseOffset = stored->front().offset;
                          response->records = setOf(*stored);
                      }
                      part({});
                  });
        }
    });
}

void KafkaCluster::producePacked(Caller caller, const TopicPartition& where, std::string& batches, Acks /*acks*/,
                                 Reply<ProduceResponse> reply, Milliseconds /*timeout*/)
{
    std::vector<Record> records;
    const auto unpacked = forEachRecord(batches, [&](const RecordView& it) {
        records.push_back({0, it.timestamp, it.payload()});
        return true;
    });
    if (const auto allowed = unpacked ? checkWritable() : fail(unpacked.error()); !allowed)
        return reply(fail(allowed.error()));
    withPartitionToWrite(
        {caller.origin}, where, {}, [=, this, records = std::move(records)](const Result<TopicPartition>& found) {
            if (const auto valid = found ? checkRecords(where.topic, {}) : fail(found.error()); !valid)
                return reply(fail(valid.error()));
            write(caller, *found, records, {}, [reply](const Result<std::vector<Record>>& stored) {
                reply(stored
                          ? Result<ProduceResponse>(ProduceResponse{stored->empty() ? 0 : stored->front().offset, {}})
                          : fail(stored.error()));
            });
        });
}

void KafkaCluster::read(const FetchRequest& request, bool isPeek, Reply<FetchResponse> reply)
{
    using Outcome = std::pair<Standing, FetchResponse>;
    const bool needsCommit = !request.offset && !request.time;
    const auto job
        = [&admin = m_admin, &stableAdmin = m_stableAdmin,
           ask = standingOf(request.where, needsCommit ? request.group : std::nullopt), isPeek, offset = request.offset,
           time = request.time,
           stretch = Stretch{request.where,
                             {},
                             request.maxRecords,
                             request.maxBytes / 2,
                             m_mirror.incarnation(),
                             m_context->settings.readsUncommitted}](Reader& reader) mutable -> Result<Outcome> {
        const auto timed = time ? admin.offsetAt(stretch.where, std::max<TimestampMs>(*time, 0)) : Result<Offset>(0);
        const auto standing = timed ? ask() : fail(timed.error());
        if (!standing)
            return fail(standing.error());
        const auto [first, end] = standing->ends;
        Offset start = time ? (*timed < 0 ? end : *timed) : offset.value_or(standing->committed.value_or(first));
        start = isPeek ? std::clamp(start, first, end) : start;
        if (start < first || start > end)
            return outOfRange(start, standing->ends);
        // Asked after the high watermark, so it is lower only if a transaction is open.
        const auto stable = start < end && !stretch.readsUncommitted
                                ? stableAdmin.offsetAt(stretch.where, Admin::latest)
                                : Result<Offset>(end);
        if (!stable)
            return fail(stable.error());
        stretch.offsets = {start, std::min(*stable, end)};
        const auto found = reader.read(stretch);
        if (!found)
            return fail(found.error());
        if (found->metDamage && found->records.empty())
            return fail(ErrorCode::Corrupt, concat("Offset ", found->nextOffset, " in partition ",
                                                   stretch.where.partition, " of ", stretch.where.topic,
                                                   " is in a damaged batch: its checksum does not match. "
                                                   "To go on without it, read from a later offset."));
        return Outcome{*standing,
                       {start, found->nextOffset, end, setOf(found->records),
                        *stable < end ? std::optional(*stable) : std::nullopt}};
    };
    m_workers.run<Outcome>(job, [this, where = request.where, reply = std::move(reply)](Result<Outcome> outcome) {
        if (outcome)
            m_mirror.noteEnds(where, outcome->first.ends, outcome->first.asked);
        reply(outcome ? Result<FetchResponse>(std::move(outcome->second)) : fail(outcome.error()));
    });
}

void KafkaCluster::peek(const FetchRequest& request, Reply<FetchResponse> reply)
{
    withPartition(request.where, [=, this, resolved = request](const Result<TopicPartition>& where) mutable {
        if (!where)
            return reply(fail(where.error()));
        resolved.where = *where;
        read(resolved, true, reply);
    });
}

void KafkaCluster::fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply)
{
    if (const auto valid = checkGroupName(request.group.value_or("")); !valid)
        return reply(fail(valid.error()));
    const TopicPartition asked = request.where;
    withPartition(asked, [=, this](const Result<TopicPartition>& where) mutable {
        if (!where)
            return reply(fail(where.error()));
        request.where = *where;
        const Reply<FetchResponse> answer = [=, this](Result<FetchResponse> fetched) {
            if (fetched)
                tellOfFetch(caller, request, *fetched);
            reply(std::move(fetched));
        };
        read(request, false, [=, this](Result<FetchResponse> fetched) mutable {
            if (!fetched || fetched->startOffset < fetched->nextOffset || request.maxWait <= Milliseconds(0)
                || m_longPolls.size() >= limits::maxWaitingFetches)
                return answer(std::move(fetched));
            const Milliseconds wait = std::min(request.maxWait, limits::maxWait);
            request.offset = fetched->startOffset;
            request.time.reset();
            m_longPolls.push_back({request.where, fetched->highWatermark, m_clock.uptime() + wait, request.isAbandoned,
                                   [=, this] { read(request, false, answer); }});
            m_events({caller.origin, request.where, request.group, event::FetchWaits{*request.offset, wait}});
            answerLongPolls();
        });
    });
}

void KafkaCluster::tellOfFetch(Caller caller, const FetchRequest& request, const FetchResponse& fetched)
{
    const OffsetRange offsets{fetched.startOffset, fetched.nextOffset};
    const bool isHeldBack = offsets.isEmpty() && fetched.lastStableOffset;
    if (isHeldBack && caller.origin == Origin::Paced) // To say so at every tick would only be noise.
        return;
    if (request.group && caller.origin == Origin::Http)
        m_mirror.noteFetch(*request.group, request.where, offsets);
    m_events(
        {caller.origin, request.where, request.group,
         event::Fetched{offsets, fetched.records.count(), request.maxRecords, !request.offset, false, isHeldBack}});
}

/// Our own writes wake them at once. For anybody else's, one survey asks on behalf of them all, ten times a second.
void KafkaCluster::answerLongPolls()
{
    SurveyPlan plan;
    for (LongPoll& poll : std::exchange(m_longPolls, {})) {
        const TopicInfo* topic = m_mirror.find(poll.where.topic);
        const bool isQuiet
            = poll.where.partition < partitionCount(poll.where.topic)
              && topic->partitions[static_cast<std::size_t>(poll.where.partition)].highWatermark == poll.highWatermark;
        if (!isQuiet || m_clock.uptime() >= poll.deadline || (poll.isAbandoned && poll.isAbandoned())
            || !checkInTouch()) {
            poll.answer();
            continue;
        }
        plan.topics.insert(poll.where.topic);
        m_longPolls.push_back(std::move(poll));
    }
    if (!m_longPolls.empty() && !m_longPollTimer.isPending())
        m_longPollTimer = m_clock.routinely(
            Milliseconds(100), [this, plan] { survey(plan, [this](const Result<void>&) { answerLongPolls(); }); });
}

void KafkaCluster::offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply)
{
    withPartition(where, [=, this](const Result<TopicPartition>& found) {
        if (!found)
            return reply(fail(found.error()));
        m_workers.run<Offset>(
            [=, &admin = m_admin](Reader&) {
                const auto offset = admin.offsetAt(*found, std::max<TimestampMs>(time, 0));
                return offset && *offset < 0 ? admin.offsetAt(*found, Admin::latest) : offset;
            },
            reply);
    });
}

} // namespace minikafka::remote
