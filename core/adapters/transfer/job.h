// Long work on the broker's thread, cut into steps of a few milliseconds so that every other client keeps being served.
// A job holds one step's records at a time, so its memory does not depend on the size of the file or the topic.
#pragma once

#include "core/adapters/transfer/state.h"
#include "core/base/io/file_system.h"
#include "core/base/text/byte_formats.h"
#include "core/base/text/encoding.h"
#include "core/kafka/api/cluster.h"

namespace minikafka::transfer {

class Job : public std::enable_shared_from_this<Job> {
public:
    /// Empty while there is more to do. At the end, a sentence that says what the job has done.
    using Outcome = std::optional<std::string>;

    virtual ~Job() = default;

    virtual void step(Reply<Outcome> done) = 0;
    [[nodiscard]] virtual Progress progress() const = 0;
    /// A sentence that says what remains if the job stops now.
    [[nodiscard]] virtual std::string leftBehind() const = 0;
};

/// Asks for as many records as one step can handle.
[[nodiscard]] inline FetchRequest fetchForOneStep(TopicPartition where, Offset offset)
{
    return {.where = std::move(where), .offset = offset, .maxRecords = 4'000, .maxBytes = std::int64_t(1) << 20};
}

/// Receives all the hits so far. Each call passes a new list, so the window can keep the list that it has.
using HitsListener = std::function<void(std::shared_ptr<const std::vector<Hit>>)>;
inline constexpr std::size_t maxHits = 1'000;

/// The import saves its progress in `journalFolder` (import_journal.h).
[[nodiscard]] std::shared_ptr<Job> makeImport(Cluster& cluster, Clock& clock, TopicPartition where,
                                              ImportOptions options, FileSystem& journalDisk, Path journalFolder);
[[nodiscard]] std::shared_ptr<Job> makeExport(Cluster& cluster, TopicPartition where, ExportOptions options);
[[nodiscard]] std::shared_ptr<Job> makeSearch(Cluster& cluster, TopicPartition where, Query query,
                                              HitsListener listener);

/// How the first rows would be imported.
[[nodiscard]] Preview previewOf(const ImportOptions& options);
/// A key or a value on one short line.
[[nodiscard]] inline std::string shortLabelOf(const NullableBytes& bytes)
{
    constexpr std::size_t longest = 200;
    return bytes ? labelOfBytes(*bytes, longest) : "null";
}

} // namespace minikafka::transfer
