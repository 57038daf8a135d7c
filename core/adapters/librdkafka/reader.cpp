#include "core/adapters/librdkafka/reader.h"
#include "core/base/text/encoding.h"

namespace minikafka::remote {
namespace {

NullableBytes bytesAt(const void* start, std::size_t size)
{
    return start ? NullableBytes(std::in_place, static_cast<const char*>(start), size) : std::nullopt;
}

Record recordOf(const rd_kafka_message_t& message)
{
    Record record{message.offset,
                  rd_kafka_message_timestamp(&message, nullptr),
                  {bytesAt(message.key, message.key_len), bytesAt(message.payload, message.len)}};
    rd_kafka_headers_t* headers = nullptr;
    if (rd_kafka_message_headers(&message, &headers) != RD_KAFKA_RESP_ERR_NO_ERROR)
        return record;
    const char* name = nullptr;
    const void* value = nullptr;
    for (std::size_t i = 0, size = 0;
         rd_kafka_header_get_all(headers, i, &name, &value, &size) == RD_KAFKA_RESP_ERR_NO_ERROR; ++i)
        record.payload.headers.push_back({asUtf8(name), bytesAt(value, size)});
    return record;
}

Result<Read> collect(const Context& context, rd_kafka_queue_t* queue, const ReadRequest& stretch, Instant deadline)
{
    Read read{{}, stretch.offsets.first};
    for (std::int64_t bytes = 0;
         read.nextOffset < stretch.offsets.end && std::ssize(read.records) < stretch.maxRecords;) {
        if (context.isClosing || instantNow() > deadline)
            return fail(errorOf(RD_KAFKA_RESP_ERR__TIMED_OUT));
        const Owned<rd_kafka_message_t, rd_kafka_message_destroy> message(rd_kafka_consume_queue(queue, 100));
        if (!message)
            continue;
        if (message->err == RD_KAFKA_RESP_ERR__BAD_MSG) { // The error's offset is the start of the damaged batch.
            read.nextOffset = std::clamp(message->offset, read.nextOffset, stretch.offsets.end);
            read.metDamage = read.nextOffset < stretch.offsets.end;
            break;
        }
        if (message->err != RD_KAFKA_RESP_ERR_NO_ERROR && message->err != RD_KAFKA_RESP_ERR__PARTITION_EOF)
            return fail(errorOf(message->err));
        if (message->err == RD_KAFKA_RESP_ERR__PARTITION_EOF || message->offset >= stretch.offsets.end) {
            read.nextOffset = std::clamp(message->offset, read.nextOffset, stretch.offsets.end); // The rest is a gap.
            break;
        }
        Record record = recordOf(*message);
        if (bytes += batchBytesAlone(record.payload); bytes > stretch.maxBytes && !read.records.empty())
            break;
        read.nextOffset = record.offset + 1;
        read.records.push_back(std::move(record));
    }
    return read;
}

} // namespace

Result<Read> Reader::read(const ReadRequest& stretch, Milliseconds timeout)
{
    if (stretch.offsets.isEmpty())
        return Read{{}, stretch.offsets.first};
    constexpr std::size_t mostTopics = 32;
    if (std::exchange(m_incarnation, stretch.incarnation) != stretch.incarnation || m_topics.size() > mostTopics)
        hangUp();
    auto read = readOnce(stretch, instantNow() + timeout);
    if (!read && read.error().code != ErrorCode::OffsetOutOfRange)
        hangUp(); // The client's metadata may be out of date, so the next read uses a new client.
    return read;
}

void Reader::hangUp()
{
    m_topics.clear();
    m_handle.reset();
}

Result<rd_kafka_topic_t*> Reader::find(const TopicPartition& where)
{
    if (!m_handle) {
        // Keep fetches small, so that little is read past the range. Never let one wait: it would delay the next read.
        auto handle
            = Handle::open(m_context, {{"enable.auto.commit", "false"},
                                       {"enable.auto.offset.store", "false"},
                                       {"enable.partition.eof", "true"},
                                       {"auto.offset.reset", "error"},
                                       {"isolation.level", m_readsUncommitted ? "read_uncommitted" : "read_committed"},
                                       {"check.crcs", "true"},
                                       {"fetch.wait.max.ms", "0"},
                                       {"fetch.error.backoff.ms", "50"},
                                       {"max.partition.fetch.bytes", "131072"},
                                       {"queued.max.messages.kbytes", "16384"},
                                       {"fetch.max.bytes", "16777216"}});
        if (!handle)
            return fail(handle.error());
        m_handle = std::move(*handle);
    }
    m_handle->forgetTrouble();
    KnownTopic& known = m_topics[where.topic];
    if (!known.topic)
        known.topic.reset(rd_kafka_topic_new(m_handle->get(), where.topic.c_str(), nullptr));
    if (!known.topic)
        return fail(errorOf(rd_kafka_last_error()));
    // Ask for the topic's metadata now. librdkafka itself would wait for its next refresh, up to a second from now.
    for (const Instant deadline = instantNow() + Milliseconds(2'000); where.partition >= known.partitions;) {
        const rd_kafka_metadata_t* metadata = nullptr;
        if (const auto code = rd_kafka_metadata(m_handle->get(), 0, known.topic.get(), &metadata, 2'500))
            return fail(errorOf(code));
        known.partitions = metadata->topic_cnt == 1 ? metadata->topics[0].partition_cnt : 0;
        rd_kafka_metadata_destroy(metadata);
        if (where.partition >= known.partitions && !m_context.pauseBefore(deadline))
            return fail(errorOf(RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART));
    }
    return known.topic.get();
}

Result<Read> Reader::readOnce(const ReadRequest& stretch, Instant deadline)
{
    const auto topic = find(stretch.where);
    if (!topic)
        return fail(topic.error());
    const Queue queue(rd_kafka_queue_new(m_handle->get()));
    if (rd_kafka_consume_start_queue(*topic, stretch.where.partition, stretch.offsets.first, queue.get()) != 0)
        return fail(errorOf(rd_kafka_last_error()));
    auto read = collect(m_context, queue.get(), stretch, deadline);
    rd_kafka_consume_stop(*topic, stretch.where.partition);
    return read;
}

} // namespace minikafka::remote
