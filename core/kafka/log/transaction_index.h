// What a log knows about the transactions in it: which are open, and which were aborted. It all follows from the
// batches, so each replica works it out for itself. There is no I/O here.
//
//     offset    0    1    2       3    4    5      6    7
//               a    b    COMMIT  c    d    ABORT  e    f
//               committed         aborted          open
//                                                  ^ last stable offset
//
// A `read_committed` consumer stops at the *last stable offset*: the first offset of the oldest open transaction.
// Everything before it is decided. With each fetch, that consumer also gets the list of aborted transactions, and skips
// their records itself. So the broker can still send batches without opening them.
#pragma once

#include "core/kafka/record/transaction_marker.h"

#include <deque>
#include <map>
#include <set>

namespace minikafka {

/// A consumer's `isolation.level`. The numbers are those in a Fetch request.
enum class Isolation : std::uint8_t { ReadUncommitted = 0, ReadCommitted = 1 };
inline constexpr std::string_view isolationNames = "read_uncommitted|read_committed";

[[nodiscard]] inline std::string_view nameOf(Isolation isolation)
{
    return isolation == Isolation::ReadCommitted ? "read_committed" : "read_uncommitted";
}

/// What has become of the transaction that a batch belongs to.
enum class BatchStanding : std::uint8_t { NotTransactional, Open, Committed, Aborted };

/// One entry of a `.txnindex` file. It is stored beside the segment that holds the marker.
struct AbortedTransaction {
    static constexpr std::size_t bytes = 34;

    std::int64_t producerId = 0;
    Offset firstOffset = 0;
    Offset lastOffset = 0;       ///< The marker's.
    Offset lastStableOffset = 0; ///< Just after the abort. No later entry begins before it.

    bool operator==(const AbortedTransaction&) const = default;

    void appendTo(std::string& out) const;
    /// Ignores a last entry that is cut short.
    [[nodiscard]] static std::vector<AbortedTransaction> readAll(std::string_view file);
};

class TransactionIndex {
public:
    struct Open {
        Offset firstOffset = 0;
        std::int16_t epoch = 0;
    };

    /// Call it for each transactional batch, in the order of the log. Returns the entry that an abort marker adds.
    std::optional<AbortedTransaction> note(std::string_view batch);

    /// Does the same as the marker at `offset`.
    std::optional<AbortedTransaction> end(std::int64_t producerId, Offset offset, TransactionResult result);

    /// Retention has removed all that lies before `offset`.
    void forgetBefore(Offset offset);
    /// Compaction has removed all the records of the transaction that this marker ends, and perhaps the marker too.
    void forgetEmptied(Offset marker, bool isMarkerGone);

    /// The key is the producer id.
    [[nodiscard]] const std::map<std::int64_t, Open>& open() const { return m_open; }

    /// Where the oldest undecided transaction begins, if there is one. A marker counts only below the high watermark,
    /// because a new leader might not have it.
    [[nodiscard]] std::optional<Offset> firstUnstableOffset(Offset highWatermark) const;

    /// The aborted transactions that reach into `offsets`, in the order of their markers.
    [[nodiscard]] std::vector<AbortedTransaction> abortedIn(OffsetRange offsets) const;

    [[nodiscard]] BatchStanding standingOf(const BatchHeader& batch) const;

    [[nodiscard]] std::int64_t markersIn(OffsetRange offsets) const;
    [[nodiscard]] std::int64_t markerCount() const { return std::ssize(m_markers); }

private:
    struct Marker {
        Offset offset = 0;
        Offset firstOffset = 0; ///< Of its transaction. If that has no record here, it is the marker's own offset.
        TransactionResult result = TransactionResult::Abort;
    };

    [[nodiscard]] std::optional<Offset> firstOpenOffset() const;
    [[nodiscard]] std::deque<Marker>::const_iterator markerFrom(Offset offset) const;
    [[nodiscard]] std::deque<AbortedTransaction>::const_iterator abortedFrom(Offset offset) const;

    std::map<std::int64_t, Open> m_open;
    std::set<Offset> m_openStarts; ///< The first offset of each, so that the oldest is quick to find.
    std::deque<Marker> m_markers;
    std::deque<AbortedTransaction> m_aborted;
};

} // namespace minikafka
