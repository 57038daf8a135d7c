// Produces with acks=all and idempotence, so that a change of leader loses and repeats nothing.
//
// It is the one client that needs no thread of ours: handing librdkafka a record does not block, and it wakes us when
// there are answers.
#pragma once

#include "core/adapters/librdkafka/handle.h"
#include "core/kafka/api/cluster.h"

#include <QObject>

#include <list>

namespace minikafka::remote {

class Writer {
public:
    /// librdkafka has one `batch.size` for all topics, and does not split a batch that Kafka finds too large. So there
    /// is a writer for each size, and this gives the size for a topic's `max.message.bytes`, if that is known.
    [[nodiscard]] static std::int64_t batchBytesFor(std::optional<std::int64_t> maxMessageBytes);

    Writer(const Context& context, std::int64_t batchBytes) : m_context(context), m_batchBytes(batchBytes) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer();

    /// Connecting and getting a producer id take a moment, which is better spent before the first record.
    Result<void> warmUp();
    /// Answers with the same records, with the offsets and times that Kafka has given them. If it fails, some may be
    /// stored.
    void send(const TopicPartition& where, std::vector<Record> records, Reply<std::vector<Record>> reply);
    /// A topic has gone. What librdkafka remembers of it would be wrong for a new one of that name.
    void noteTopicGone() { m_isOutdated = true; }
    /// Gives what is under way a moment, and then fails it.
    void finish();

private:
    struct Sending;
    struct Ticket {
        Sending* sending;
        std::size_t index;
    };
    struct Sending {
        std::vector<Record> records;
        Reply<std::vector<Record>> reply;
        std::vector<Ticket> tickets = {};
        std::size_t awaited = 0;
        std::size_t stored = 0;
        std::optional<Error> error = {};
        bool isInDoubt = false;
    };

    static void delivered(rd_kafka_t* client, const rd_kafka_message_t* message, void* handle);
    [[nodiscard]] rd_kafka_resp_err_t enqueue(const TopicPartition& where, Ticket& ticket) const;
    void collect();
    void hangUp();

    const Context& m_context;
    std::int64_t m_batchBytes;
    QObject m_mailbox;
    std::list<Sending> m_sendings;
    std::unique_ptr<Handle> m_handle;
    Queue m_answers;
    bool m_isOutdated = false;
};

} // namespace minikafka::remote
