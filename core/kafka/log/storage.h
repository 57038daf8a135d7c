// The values in which a cluster describes the inside of a log of segments.
#pragma once

#include "core/base/text/text.h"
#include "core/kafka/log/transaction_index.h"
#include "core/kafka/record/batch_fields.h"
#include "core/kafka/record/compression.h"
#include "core/kafka/record/record.h"

namespace minikafka {

/// `00000000000000000012.log`: a segment's files are named after its first offset, so sorting names sorts the log.
[[nodiscard]] inline std::string segmentFileName(Offset baseOffset, std::string_view extension = ".log")
{
    constexpr std::size_t width = 20;
    const std::string digits = concat(baseOffset);
    return concat(std::string(width - digits.size(), '0'), digits, extension);
}

struct SegmentInfo {
    OffsetRange offsets; ///< Ends where the next segment starts.
    std::int64_t sizeBytes = 0;
    std::int64_t recordCount = 0;
    bool isActive = false;
};

struct BatchInfo {
    OffsetRange offsets;
    std::int64_t position = 0;
    std::int64_t sizeBytes = 0;
    std::int64_t recordCount = 0;
    Codec codec = Codec::None;
    std::string damage = {}; ///< Why these bytes are not a valid batch. Empty if they are valid.
    BatchStanding standing = BatchStanding::NotTransactional;
    bool isMarker = false;
    ProducerIdAndEpoch producer = {};
};

struct IndexEntryInfo {
    Offset offset = 0;
    std::int64_t position = 0;

    bool operator==(const IndexEntryInfo&) const = default;
};

/// The three steps by which a fetch finds an offset. A long list keeps only the part around the chosen item.
struct Lookup {
    Offset target = 0;

    std::vector<SegmentInfo> segments;
    std::int64_t segmentCount = 0;
    Offset segment = 0; ///< The base offset of the chosen segment.

    std::vector<IndexEntryInfo> entries;
    std::int64_t entryCount = 0;
    std::optional<IndexEntryInfo> entry; ///< The chosen index entry. Without one, the walk starts at byte 0.

    std::vector<BatchInfo> batches; ///< The batches walked over, up to the first that reaches the target.
    std::int64_t readBytes = 0;
    std::int64_t scanBytes = 0; ///< How many bytes a walk from the start of the log would have read.

    std::string bytes; ///< The first bytes of the last batch in `batches`.
    std::vector<BatchField> fields;
};

/// One record that compaction removed.
struct Removal {
    enum class Reason { Superseded, ExpiredTombstone, NoKey, Aborted };

    Offset offset = 0;
    Reason reason = Reason::Superseded;
    Offset by = 0;        ///< The later record with the same key.
    std::string key = {}; ///< Shortened, and always UTF-8.
};

struct CompactionReport {
    static constexpr std::size_t maxRemovals = 1'000;

    OffsetRange range; ///< The offsets that compaction was allowed to examine.
    Offset logEnd = 0;
    std::int64_t removed = 0;
    std::int64_t removedTombstones = 0;
    std::int64_t keptTombstones = 0;
    std::int64_t freedBytes = 0;
    std::vector<Removal> removals; ///< Only the first `maxRemovals` removed records.
};

enum class RollCause { Size, Age };
enum class ExpiryCause { Size, Time, Request };

/// How one append was stored. A plain log has no batches.
struct WrittenBatches {
    std::int64_t count = 0;
    Codec codec = Codec::None;
    std::int64_t uncompressedBytes = 0;
    std::int64_t rolls = 0;
    RollCause rollCause = RollCause::Size;
    std::int64_t copiedRecords = 0; ///< Records that repeat earlier ones, so their bytes were copied and not packed.
};

/// Why a record went to its partition.
struct Routing {
    NullableBytes key; ///< Shortened, and always UTF-8.
    std::int32_t hash = 0;
    bool isNamed = false;
    int partitionCount = 1;
};

/// The tasks that a user can request from a log of segments. Otherwise each task runs when it is due.
enum class Maintenance { Roll, Expire, Compact, Clean };

/// The ways in which students can damage a log in a sandbox, to watch it recover.
enum class Corruption { TearLastWrite, FlipBit, DeleteIndex };

} // namespace minikafka
