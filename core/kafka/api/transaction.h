// A transaction makes writes to several partitions, and a group's commits, visible together or not at all. The producer
// tells a *coordinator* what it is doing:
//
//     InitProducerId        once: get an id and a new epoch, which fences any older producer of the same name
//     AddPartitionsToTxn    before the first write to each partition
//     Produce               as usual. The records are appended at once.
//     TxnOffsetCommit       a commit that counts only if the transaction does
//     EndTxn                commit or abort. The coordinator stores that decision, and then writes the markers.
#pragma once

#include "core/base/io/result.h"
#include "core/kafka/api/types.h"
#include "core/kafka/record/transaction_marker.h"

#include <set>

namespace minikafka {

inline constexpr std::string_view transactionsTopicName = "__transaction_state";

/// The numbers are those in __transaction_state.
enum class TransactionState : std::uint8_t {
    Empty,
    Ongoing,
    PrepareCommit, ///< It is decided, and cannot be undone. Some markers may still be missing.
    PrepareAbort,
    CompleteCommit,
    CompleteAbort,
};
inline constexpr auto transactionStateNames = std::to_array<std::string_view>(
    {"Empty", "Ongoing", "PrepareCommit", "PrepareAbort", "CompleteCommit", "CompleteAbort"});

[[nodiscard]] inline std::string_view nameOf(TransactionState state)
{
    return transactionStateNames.at(static_cast<std::size_t>(state));
}

/// What the coordinator stores for one `transactional.id`.
struct TransactionMetadata {
    ProducerIdAndEpoch producer = {};
    Milliseconds timeout{0};
    TransactionState state = TransactionState::Empty;
    std::set<TopicPartition> partitions = {};
    TimestampMs startTime = noTimestamp;
    TimestampMs updateTime = noTimestamp;
    // An epoch has only 16 bits. When they run out, the producer gets a new id.
    std::int64_t nextProducerId = -1;
    std::int64_t previousProducerId = -1;
    std::string client = {}; ///< Who has started the producer. Kafka does not store this. We keep it in a header.

    bool operator==(const TransactionMetadata&) const = default;

    [[nodiscard]] bool isEnding() const
    {
        return state == TransactionState::PrepareCommit || state == TransactionState::PrepareAbort;
    }
    [[nodiscard]] bool isUnfinished() const { return state == TransactionState::Ongoing || isEnding(); }
};

struct TransactionInfo : TransactionMetadata {
    std::string id;
    bool isOutside = true;   ///< False for the app's own producers.
    Milliseconds openFor{0}; ///< By the clock on which it will time out.
};

/// What a transactional producer sends with each request.
struct TransactionalIdentity {
    std::string id;
    ProducerIdAndEpoch producer = {};
};

struct InitProducerRequest {
    static constexpr Milliseconds usualTimeout{60'000};
    static constexpr Milliseconds longestTimeout{900'000}; ///< Kafka's `transaction.max.timeout.ms`.

    /// A producer that goes on after an error sends its old id and epoch. It is refused if it has been replaced.
    TransactionalIdentity identity;
    Milliseconds timeout = usualTimeout; ///< `transaction.timeout.ms`.
    std::string client = {};
    bool isGuest = false;
};

struct EndTransactionRequest {
    TransactionalIdentity identity;
    TransactionResult result = TransactionResult::Commit;
    /// Kafka 4's Java producer gets a new epoch after each transaction, so that a late write cannot join the next one.
    bool raisesEpoch = false;
};

/// Our coordinator answers each request at once.
class TransactionProtocol {
public:
    virtual ~TransactionProtocol() = default;

    /// Aborts the open transaction of that id, if there is one.
    virtual Result<ProducerIdAndEpoch> initProducer(Origin origin, const InitProducerRequest& request) = 0;
    /// The first partition begins the transaction. To commit offsets, add partition 0 of __consumer_offsets.
    virtual Result<void> addPartitions(const TransactionalIdentity& identity,
                                       const std::set<TopicPartition>& partitions)
        = 0;
    /// Succeeds as soon as the decision is stored. Returns what the producer must use from now on.
    virtual Result<ProducerIdAndEpoch> endTransaction(Origin origin, const EndTransactionRequest& request) = 0;

    // For an operator.

    /// Aborts somebody's open transaction, as its timeout would.
    virtual Result<void> abortTransaction(Origin origin, const std::string& id) = 0;
    /// Those that are open, or whose markers are being written. They are sorted by id.
    [[nodiscard]] virtual std::vector<TransactionInfo> unfinishedTransactions() const = 0;
};

} // namespace minikafka
