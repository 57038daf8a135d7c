// Collects the answer to one read from the batches that the log walks over, until a limit is reached.
//
// A Kafka client gets whole batches, byte for byte as they are stored, and skips the records before its offset itself.
// Never opening a batch is one reason why Kafka is fast. A reader that asks for a number of records needs more work:
// each batch is opened, and the wanted records are copied into a new batch.
#pragma once

#include "core/kafka/log/log.h"
#include "core/kafka/log/segments/batch_reader.h"

namespace minikafka {

class BatchCollector {
public:
    BatchCollector(Offset from, ReadLimits limits) : m_from(from), m_limits(limits), m_nextOffset(from) {}

    /// If the batch cannot be opened, this marks it as damaged. Damage ends the read.
    void take(StoredBatch& batch);
    [[nodiscard]] bool isFull() const { return m_isFull; }
    [[nodiscard]] bool isEmpty() const { return m_nextOffset == m_from; }
    [[nodiscard]] ReadResult finish(Offset logEndOffset);

private:
    void takeWhole(const StoredBatch& batch);
    /// Returns whether more records are wanted.
    bool takeRecord(const RecordView& record);
    void finishCopy();

    Offset m_from;
    ReadLimits m_limits;
    std::string m_batches;
    BatchBuilder m_copied;
    Offset m_nextOffset;
    std::int64_t m_count = 0;
    std::int64_t m_sizeBytes = 0;
    std::int64_t m_unpackedBytes = 0;
    bool m_isFull = false;
};

} // namespace minikafka
