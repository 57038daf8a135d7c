#include "core/adapters/librdkafka/writer.h"

namespace minikafka::remote {

void Writer::hangUp()
{
    if (m_answers)
        rd_kafka_queue_cb_event_enable(m_answers.get(), nullptr, nullptr);
    m_answers.reset();
    m_handle.reset();
}

Result<void> Writer::warmUp()
{
    const bool isBroken = m_handle && rd_kafka_fatal_error(m_handle->get(), nullptr, 0) != RD_KAFKA_RESP_ERR_NO_ERROR;
    if (m_sendings.empty() && (std::exchange(m_isOutdated, false) || isBroken))
        hangUp();
    if (m_handle)
        return {};
    auto handle = Handle::open(m_context,
                               {{"enable.idempotence", "true"},
                                {"acks", "all"},
                                {"linger.ms", "1"},
                                {"batch.size", concat(m_batchBytes)},
                                {"message.max.bytes", "9437184"},
                                {"message.timeout.ms", concat(limits::ackTimeout.count())},
                                {"queue.buffering.max.messages", "500000"},
                                {"queue.buffering.max.kbytes", "131072"}},
                               delivered);
    if (!handle)
        return fail(handle.error());
    m_handle = std::move(*handle);
    m_answers.reset(rd_kafka_queue_get_main(m_handle->get()));
    const auto wake = [](rd_kafka_t*, void* opaque) { // librdkafka calls this on one of its own threads.
        auto* self = static_cast<Writer*>(opaque);
        self->m_mailbox.post([self] { self->collect(); });
    };
    rd_kafka_queue_cb_event_enable(m_answers.get(), wake, this);
    rd_kafka_poll(m_handle->get(), 0); // Empty the queue: `wake` is called only when an empty queue gets an event.
    return {};
}

rd_kafka_resp_err_t Writer::enqueue(const TopicPartition& where, Ticket& ticket) const
{
    const Record& record = ticket.sending->records[ticket.index];
    const auto start = [](const NullableBytes& it) { return it ? const_cast<char*>(it->data()) : nullptr; };
    const auto size = [](const NullableBytes& it) { return it ? it->size() : 0; };
    rd_kafka_headers_t* headers = rd_kafka_headers_new(record.payload.headers.size());
    for (const Header& it : record.payload.headers)
        rd_kafka_header_add(headers, it.key.data(), std::ssize(it.key), start(it.value),
                            static_cast<ssize_t>(size(it.value)));
    const auto code = rd_kafka_producev(
        m_handle->get(), RD_KAFKA_VTYPE_TOPIC, where.topic.c_str(), RD_KAFKA_VTYPE_PARTITION, where.partition,
        RD_KAFKA_VTYPE_KEY, start(record.payload.key), size(record.payload.key), RD_KAFKA_VTYPE_VALUE,
        start(record.payload.value), size(record.payload.value), RD_KAFKA_VTYPE_TIMESTAMP, record.timestamp,
        RD_KAFKA_VTYPE_HEADERS, headers, RD_KAFKA_VTYPE_OPAQUE, &ticket, RD_KAFKA_VTYPE_END);
    if (code != RD_KAFKA_RESP_ERR_NO_ERROR)
        rd_kafka_headers_destroy(headers); // On success, librdkafka owns the headers.
    return code;
}

void Writer::send(const TopicPartition& where, int incarnation, std::vector<Record> records,
                  Reply<std::vector<Record>> reply)
{
    m_isOutdated = std::exchange(m_incarnation, incarnation) != incarnation || m_isOutdated;
    if (const auto ready = warmUp(); !ready)
        return reply(fail(ready.error()));
    Sending& sending = m_sendings.emplace_back(Sending{std::move(records), std::move(reply)});
    sending.tickets.reserve(sending.records.size());
    while (sending.awaited < sending.records.size() && !sending.error) {
        if (const auto code = enqueue(where, sending.tickets.emplace_back(Ticket{&sending, sending.awaited})))
            sending.error = errorOf(code);
        else
            ++sending.awaited;
    }
    if (sending.awaited == 0)
        collect();
}

void Writer::delivered(rd_kafka_t* /*client*/, const rd_kafka_message_t* message, void* /*handle*/)
{
    const auto [sending, index] = *static_cast<Ticket*>(message->_private);
    --sending->awaited;
    if (message->err != RD_KAFKA_RESP_ERR_NO_ERROR) {
        if (!sending->error)
            sending->error = errorOf(message->err);
        if (rd_kafka_message_status(message) == RD_KAFKA_MSG_STATUS_POSSIBLY_PERSISTED)
            sending->isInDoubt = true;
        return;
    }
    ++sending->stored;
    Record& record = sending->records[index];
    record.offset = message->offset;
    record.timestamp = rd_kafka_message_timestamp(message, nullptr);
}

void Writer::collect()
{
    while (m_handle && rd_kafka_poll(m_handle->get(), 0) > 0) {}
    std::list<Sending> done;
    for (auto next = m_sendings.begin(); next != m_sendings.end();) {
        if (const auto sending = next++; sending->awaited == 0)
            done.splice(done.end(), m_sendings, sending);
    }
    for (Sending& it : done) {
        if (!it.error) {
            it.reply(std::move(it.records));
            continue;
        }
        m_isOutdated = m_isOutdated || it.error->code == ErrorCode::NotFound;
        it.reply(fail(it.error->code, it.error->message,
                      it.isInDoubt    ? " The records may or may not be stored."
                      : it.stored > 0 ? concat(" ", withCommas(std::int64_t(it.stored)), " of the records were stored.")
                                      : " Nothing was stored."));
    }
}

void Writer::finish()
{
    if (!m_handle)
        return;
    rd_kafka_flush(m_handle->get(), 1'000);
    rd_kafka_purge(m_handle->get(), RD_KAFKA_PURGE_F_QUEUE | RD_KAFKA_PURGE_F_INFLIGHT);
    rd_kafka_flush(m_handle->get(), 1'000);
    collect();
}

} // namespace minikafka::remote
