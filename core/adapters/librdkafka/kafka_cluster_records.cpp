#include "core/adapters/librdkafka/kafka_cluster.h"

#include <bit>

namespace minikafka::remote {

/// librdkafka has one `batch.size` for all topics, and does not split a batch that Kafka refuses as too large. So we
/// keep one Writer for each size.
Writer& KafkaCluster::writerFor(std::optional<std::int64_t> maxMessageBytes)
{
    constexpr std::int64_t javaDefault = 16'384;
    const auto bytes = std::clamp<std::int64_t>(maxMessageBytes.value_or(javaDefault), 1, 524'288);
    // Round down to a power of two, so that only a few different Writers are needed.
    const auto batchBytes = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(bytes)));
    return m_writers.try_emplace(batchBytes, *m_context, batchBytes).first->second;
}

void KafkaCluster::write(Caller caller, const TopicPartition& where, std::vector<Record> records,
                         const event::Appended& noted, Reply<std::vector<Record>> reply)
{
    m_mirror.beginWrite(where);
    Writer& writer = writerFor(m_mirror.maxMessageBytes(where.topic));
    writer.send(where, m_mirror.incarnation(), std::move(records), [=, this](Result<std::vector<Record>> stored) {
        const OffsetRange offsets = stored && !stored->empty()
                                        ? OffsetRange{stored->front().offset, stored->back().offset + 1}
                                        : OffsetRange{};
        m_mirror.endWrite(where, offsets);
        if (!offsets.isEmpty()) {
            event::Appended appended{
                .offsets = offsets, .payloads = {}, .routing = noted.routing, .clientId = noted.clientId};
            for (const Record& it : *stored)
                appended.bytes += contentBytesOf(it.payload);
            if (appended.bytes <= event::Appended::commandLineBytes)
                std::ranges::transform(*stored, std::back_inserter(appended.payloads), &Record::payload);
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

void KafkaCluster::prepareToWrite(Caller caller, const TopicPartition& asked, std::span<const Payload> records,
                                  Reply<TopicMetadata> reply)
{
    if (const auto allowed = checkWritable(); !allowed)
        return reply(fail(allowed.error()));
    const TopicPartition where{asked.topic, std::max(asked.partition, 0)};
    // Do not create the topic for a write that is empty, or that a topic with default settings would refuse.
    const bool isNew = caller.createsTopics && !records.empty() && !m_mirror.find(where.topic);
    const bool wouldFail = isNew && (where.partition > 0 || !checkSizes(records, limits::maxMessageBytes));

    const auto answer = std::make_shared<Reply<TopicMetadata>>(std::move(reply)); // It may hold the records: no copies.
    const OnError refuse = [=](tl::unexpected<Error> error) {
        if (wouldFail && error.value().code == ErrorCode::NotFound)
            error.value().message += " Create it first: this write needs more partitions, or a larger "
                                     "max.message.bytes, than a topic has by default.";
        (*answer)(std::move(error));
    };
    const auto describe = [=, this] {
        const auto allowed = checkWritable(); // Check again: writes may be forbidden by now.
        const auto found = allowed ? m_mirror.resolve(where) : fail(allowed.error());
        if (!found || m_mirror.find(where.topic)->isInternal)
            return (*answer)(found ? keptByBroker(where.topic) : fail(found.error()));
        (*answer)(TopicMetadata{partitionCount(where.topic), batchRulesOf(where), m_clock.now(), m_stickyPartition});
    };
    const auto prepare = [=, this] {
        withPartition(where, refuse, [=, this](const TopicPartition&) { withSettings(where.topic, describe); });
    };
    if (isNew && !wouldFail)
        createTopic(caller, where.topic, {}, either(refuse, prepare));
    else
        prepare();
}

void KafkaCluster::produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply)
{
    const TopicPartition highest{request.topic, request.parts.empty() ? 0 : request.parts.back().partition};
    auto send = [=, this, request = std::move(request), notes = std::move(notes)](const TopicMetadata&) {
        writeParts(caller, request, notes, reply);
    };
    prepareToWrite({caller.origin}, highest, {}, either(reply, std::move(send)));
}

/// librdkafka takes single records and makes its own batches, so ours are unpacked again.
void KafkaCluster::writeParts(Caller caller, const ProduceRequest& request, const WriteNotes& notes,
                              const Reply<ProduceResponse>& reply)
{
    const auto response = std::make_shared<ProduceResponse>();
    response->parts.resize(request.parts.size());
    std::int64_t total = 0;
    for (const ProduceRequest::Part& part : request.parts)
        total += countRecordsIn(part.batches);
    const auto joint = std::make_shared<JointReply>([=](Result<void> stored) {
        std::int64_t storedCount = 0;
        for (const ProduceResponse::Part& part : response->parts)
            storedCount += std::ssize(part.offsets);
        if (!stored && storedCount > 0)
            append(stored.error().message, " Other partitions stored ", withCommas(storedCount), " of the ",
                   counted(total, "record"), ".");
        reply(stored ? Result<ProduceResponse>(std::move(*response)) : fail(stored.error()));
    });

    for (std::size_t i = 0; i < request.parts.size(); ++i) {
        const auto& [partition, batches] = request.parts[i];
        if (batches.empty())
            continue;
        write(caller, {request.topic, std::max(partition, 0)}, RecordBatches::ofBatches(batches, 0, 0).records(),
              i < notes.appended.size() ? notes.appended[i] : event::Appended{},
              [response, i, done = joint->part()](const Result<std::vector<Record>>& stored) {
                  if (!stored)
                      return done(fail(stored.error()));
                  ProduceResponse::Part& part = response->parts[i];
                  part.baseOffset = stored->front().offset;
                  part.timestamp = stored->front().timestamp;
                  for (const Record& record : *stored)
                      part.offsets.push_back(record.offset);
                  done({});
              });
    }
}

void KafkaCluster::read(const FetchRequest& request, bool isPeek, Reply<FetchResponse> reply)
{
    if (request.isolation == Isolation::ReadUncommitted && !m_context->settings.readsUncommitted)
        return reply(refuse("On a real cluster, the isolation level belongs to the connection. Connect again with "
                            "isolation.level=read_uncommitted."));

    using Outcome = std::pair<Standing, FetchResponse>;
    const bool needsCommit = !request.offset && !request.time;
    const StandingJob ask = standingOf(request.where, needsCommit ? request.group : std::nullopt);
    ReadRequest stretch{request.where, m_mirror.incarnation(), {}, request.maxRecords, request.maxBytes / 2};
    auto job = [=, this, offset = request.offset, time = request.time](Reader& reader) mutable -> Result<Outcome> {
        const auto timed = time ? m_admin.offsetAt(stretch.where, std::max<TimestampMs>(*time, 0)) : Result<Offset>(0);
        const auto standing = timed ? ask(reader) : fail(timed.error());
        if (!standing)
            return fail(standing.error());
        const auto [first, end] = standing->ends;
        Offset start = time ? (*timed < 0 ? end : *timed) : offset.value_or(standing->committed.value_or(first));
        start = isPeek ? std::clamp(start, first, end) : start;
        if (start < first || start > end)
            return outOfRange(start, standing->ends);
        // We ask for this offset after the high watermark, so it is lower only if a transaction is open.
        const auto stable = start < end && !m_context->settings.readsUncommitted
                                ? m_stableAdmin.offsetAt(stretch.where, AdminClient::latest)
                                : Result<Offset>(end);
        if (!stable)
            return fail(stable.error());
        stretch.offsets = {start, std::min(*stable, end)};
        const auto found = reader.read(stretch);
        if (!found)
            return fail(found.error());
        if (found->metDamage && found->records.empty())
            return fail(ErrorCode::Corrupt, "Offset ", found->nextOffset, " in partition ", stretch.where.partition,
                        " of ", stretch.where.topic,
                        " is in a damaged batch: its checksum does not match. "
                        "To go on without it, read from a later offset.");
        return Outcome{*standing,
                       {start, found->nextOffset, end, RecordBatches::ofRecords(found->records),
                        *stable < end ? std::optional(*stable) : std::nullopt}};
    };
    m_workers.run(job, reply, [this, where = request.where, reply](Outcome outcome) {
        m_mirror.noteEnds(where, outcome.first.ends, outcome.first.asked);
        reply(std::move(outcome.second));
    });
}

void KafkaCluster::peek(const FetchRequest& request, Reply<FetchResponse> reply)
{
    withPartition(request.where, reply, [=, this, resolved = request](const TopicPartition& where) mutable {
        resolved.where = where;
        read(resolved, true, reply);
    });
}

void KafkaCluster::fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply)
{
    if (const auto valid = checkGroupName(request.group.value_or("")); !valid)
        return reply(fail(valid.error()));
    withPartition(request.where, reply, [=, this](const TopicPartition& where) mutable {
        request.where = where;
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
    if (isHeldBack && caller.origin == Origin::Paced) // An event at every tick would only be noise.
        return;
    if (request.group && caller.origin == Origin::Http)
        m_mirror.noteFetch(*request.group, request.where, offsets);
    m_events({caller.origin, request.where, request.group,
              event::Fetched{offsets, fetched.records.count(), request.maxRecords, !request.offset, false, isHeldBack,
                             request.clientId}});
}

/// Our own writes wake long polls at once. To notice other clients' writes, one shared survey runs ten times a second.
void KafkaCluster::answerLongPolls()
{
    SurveyPlan plan;
    for (LongPoll& poll : std::exchange(m_longPolls, {})) {
        const TopicInfo* topic = m_mirror.find(poll.where.topic);
        const bool isQuiet
            = poll.where.partition < partitionCount(poll.where.topic)
              && topic->partitions[static_cast<std::size_t>(poll.where.partition)].highWatermark == poll.highWatermark;
        if (!isQuiet || m_clock.uptime() >= poll.deadline || (poll.isAbandoned && poll.isAbandoned())
            || !checkConnected()) {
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
    withPartition(where, reply, [=, this](const TopicPartition& found) {
        const auto job = [=, &admin = m_admin](Reader&) {
            const auto offset = admin.offsetAt(found, std::max<TimestampMs>(time, 0));
            return offset && *offset < 0 ? admin.offsetAt(found, AdminClient::latest) : offset;
        };
        m_workers.run(job, reply);
    });
}

} // namespace minikafka::remote
