// Produces with acks=all and idempotence, so that a change of leader neither loses nor duplicates records.
//
// This client needs no worker thread. Passing a record to librdkafka does not block, and librdkafka notifies us when
// responses have arrived.
#pragma once

#include "core/adapters/librdkafka/handle.h"
#include "core/base/io/mailbox.h"
#include "core/kafka/api/cluster.h"

#include <list>

namespace minikafka::remote {

class Writer {
public:
    Writer(const Context& context, std::int64_t batchBytes) : m_context(context), m_batchBytes(batchBytes) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { hangUp(); }

    /// Connects and gets a producer id ahead of time, so that the first record does not have to wait for that.
    Result<void> warmUp();
    /// Replies with the records, with the offsets and timestamps that Kafka gave them. After a failure, some of the
    /// records may still be stored. A new `incarnation` replaces the client, since a new topic may reuse a name.
    void send(const TopicPartition& where, int incarnation, std::vector<Record> records,
              Reply<std::vector<Record>> reply);
    /// Waits up to a second for the records in flight, and then fails the remaining ones.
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
    Mailbox m_mailbox;
    std::list<Sending> m_sendings;
    std::unique_ptr<Handle> m_handle;
    Queue m_answers;
    int m_incarnation = 0;
    bool m_isOutdated = false;
};

} // namespace minikafka::remote
