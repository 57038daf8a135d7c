// The records that one read returns, as Kafka's batches. A Kafka client gets these bytes as they are. Any other reader
// unpacks them with records(), and the HTTP routes turn them into JSON.
//
// A plain log has a short cut. Its lines are already the JSON that an HTTP client wants, so it returns the lines, and
// they are packed into a batch only if somebody asks for one. Callers see no difference.
#pragma once

#include "core/kafka/record/record.h"

#include <span>

namespace minikafka {

class RecordBatches {
public:
    /// `batches` must be sound, and lie back to back.
    [[nodiscard]] static RecordBatches ofBatches(std::string batches, std::int64_t count, std::int64_t sizeBytes);
    [[nodiscard]] static RecordBatches ofRecords(std::span<const Record> records);
    /// `lines` must be valid and compact records in JSON, each followed by a newline.
    [[nodiscard]] static RecordBatches ofLines(std::string lines, std::int64_t count);

    [[nodiscard]] std::int64_t count() const { return m_count; }
    /// The size that counts against a reader's limit of bytes.
    [[nodiscard]] std::int64_t sizeBytes() const { return m_sizeBytes; }

    [[nodiscard]] std::vector<Record> records() const;
    /// Moves the bytes out, for a Kafka client.
    [[nodiscard]] std::string takeBatches();
    /// Appends each record as JSON, with commas between them.
    void appendJsonTo(std::string& out) const;

private:
    std::string m_batches;
    std::string m_lines; ///< The short cut. Only one of these two is used.
    std::int64_t m_count = 0;
    std::int64_t m_sizeBytes = 0;
};

} // namespace minikafka
