// Reads a range of offsets from one partition. The reader joins no group, so it commits nothing and causes no
// rebalance.
//
// librdkafka does not return transaction markers, so their offsets appear as gaps. So do the offsets of aborted
// records, unless `readsUncommitted` is set. A record is returned only if its batch's checksum matches.
#pragma once

#include "core/adapters/librdkafka/handle.h"
#include "core/kafka/api/types.h"

namespace minikafka::remote {

struct ReadRequest {
    TopicPartition where;
    int incarnation = 0; ///< Changes when any topic is deleted, since a new topic may reuse the name.
    OffsetRange offsets; ///< With read_committed, these must not go beyond the last stable offset.
    std::int64_t maxRecords = 1;
    std::int64_t maxBytes = std::int64_t(1) << 20; ///< The first record is returned even if it is larger.
};

struct Read {
    std::vector<Record> records;
    Offset nextOffset = 0;
    bool metDamage = false; ///< The read stopped because the batch that holds `nextOffset` is damaged.
};

/// Only one thread at a time may use a Reader. It connects on first use.
class Reader {
public:
    Reader(const Context& context, bool readsUncommitted) : m_context(context), m_readsUncommitted(readsUncommitted) {}

    Result<Read> read(const ReadRequest& stretch, Milliseconds timeout = retryTimeout);

private:
    struct KnownTopic {
        Owned<rd_kafka_topic_t, rd_kafka_topic_destroy> topic;
        int partitions = 0;
    };

    Result<rd_kafka_topic_t*> find(const TopicPartition& where);
    Result<Read> readOnce(const ReadRequest& stretch, Instant deadline);

    void hangUp();

    const Context& m_context;
    bool m_readsUncommitted;
    std::unique_ptr<Handle> m_handle;
    std::map<std::string, KnownTopic> m_topics;
    int m_incarnation = 0;
};

} // namespace minikafka::remote
