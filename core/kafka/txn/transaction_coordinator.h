// Decides what becomes of each transaction, and makes every partition agree. It is a *two-phase commit*:
//
//     Empty ── first partition ──> Ongoing ── EndTxn ──> PrepareCommit ── all markers written ──> CompleteCommit
//                                     └──── EndTxn, a timeout, or a new producer ──> PrepareAbort ──> CompleteAbort
//
// Each arrow is one record in __transaction_state. The Prepare record is the moment of decision. After a crash before
// it, the transaction is still open, and will be aborted. After a crash behind it, the coordinator writes the missing
// markers. So a transaction ends the same way in every partition.
//
// The producers' requests are in transaction_coordinator.cpp. What follows a decision is in transaction_ending.cpp.
#pragma once

#include "core/kafka/txn/participants.h"
#include "core/kafka/txn/transaction_log.h"

#include <list>

namespace minikafka {

class TransactionCoordinator final : public TransactionProtocol {
public:
    /// Kafka's `transactional.id.expiration.ms`. An id that has not been used for this long is forgotten.
    static constexpr Milliseconds idLifetime{7 * 24 * 3'600'000};
    static constexpr Milliseconds expiryCheckInterval{3'600'000};

    struct Setup {
        BrokerContext& context;
        InternalLog& log;
        Participants& participants;
        std::function<std::int64_t()> newProducerId;
    };

    explicit TransactionCoordinator(Setup setup) : m_with(std::move(setup)) {}

    /// Reads the log, and goes on with each transaction that was not finished.
    void load();

    Result<ProducerIdAndEpoch> initProducer(Origin origin, const InitProducerRequest& request) override;
    Result<void> addPartitions(const TransactionalIdentity& identity,
                               const std::set<TopicPartition>& partitions) override;
    Result<ProducerIdAndEpoch> endTransaction(Origin origin, const EndTransactionRequest& request) override;
    Result<void> abortTransaction(Origin origin, const std::string& id) override;
    [[nodiscard]] std::vector<TransactionInfo> unfinishedTransactions() const override;

    /// A leader asks this before it appends. A write that came after its marker would open a transaction that nobody
    /// ever ends.
    Result<void> checkWrite(const TransactionalIdentity& identity, const TopicPartition& where) const;

    /// Calls `done` once the markers of that id's transaction are written, or after `maxWait`.
    void awaitMarkers(const std::string& id, Milliseconds maxWait, std::function<void()> done);

    [[nodiscard]] std::optional<TransactionInfo> describe(const std::string& id) const;
    [[nodiscard]] std::vector<TransactionInfo> describeAll() const;

    /// The partition's log has open transactions. Soon, those that the coordinator does not know are aborted. That can
    /// happen after a power cut or an unclean election, or if the topic was copied from elsewhere. In Kafka such a
    /// transaction *hangs* until an operator aborts it.
    void lookForOrphans(const TopicPartition& where);

    /// An operator's abort, which names the producer and not its transactional id.
    void abortProducerOn(Origin origin, const TopicPartition& where, ProducerIdAndEpoch producer, Reply<void> reply);

private:
    using Change = event::TransactionChanged::Kind;

    struct Waiter {
        std::function<void()> done;
        Timer deadline = {};
    };

    struct Entry {
        TransactionMetadata stored;
        /// The epoch before the last rise, if the same producer may go on. None if another one has replaced it.
        std::optional<std::int16_t> lastEpoch = {};
        Origin origin = Origin::Broker; ///< Of its producer. After a restart it is unknown.
        bool isGuest = false;
        Milliseconds openedAt{0}; ///< By clockOf().
        Timer timer = {};         ///< For the timeout, or to try the markers again.
        std::list<Waiter> waiters = {};
    };

    /// The window can pause the time of its own producers, but not of outside clients.
    [[nodiscard]] Clock& clockOf(const Entry& entry) const
    {
        return isOwn(entry) ? m_with.context.pacedClock : m_with.context.clock;
    }
    [[nodiscard]] static bool isOwn(const Entry& entry)
    {
        return entry.origin == Origin::Window || entry.origin == Origin::Paced;
    }
    [[nodiscard]] TransactionInfo infoOf(const std::string& id, const Entry& entry) const;

    /// Fails unless `identity` is the present producer of its id.
    Result<void> checkProducer(const TransactionalIdentity& identity) const;
    [[nodiscard]] std::int64_t unusedProducerId() const;
    Result<void> checkInit(const InitProducerRequest& request) const;
    Result<void> makeRoomFor(const InitProducerRequest& request);
    /// Changes the entry only if the log has taken the new state.
    Result<void> store(const std::string& id, Entry& entry, TransactionMetadata next);
    void announce(Origin origin, Change change, const std::string& id, const TransactionMetadata& transaction) const;

    // In transaction_ending.cpp.
    void armTimeout(const std::string& id, Entry& entry, Milliseconds delay);
    Result<void> decide(Origin origin, const std::string& id, Change change, bool raisesEpoch);
    void writeMarkers(const std::string& id, bool isRetry);
    Result<void> complete(const std::string& id);
    [[nodiscard]] std::optional<std::string> unfinishedIdOf(std::int64_t producerId, const TopicPartition& where) const;
    void abortOrphans();
    void abortOrphan(const TopicPartition& where, ProducerIdAndEpoch producer, Reply<void> reply);

    Setup m_with;
    std::map<std::string, Entry> m_entries;
    std::set<std::int64_t> m_loadedProducerIds; ///< If the clock has gone back, a new id could be one of these.
    TimestampMs m_nextExpiryCheck = 0;
    Result<void> m_loaded; ///< If the log could not be read, every request fails.
    std::set<TopicPartition> m_mayHaveOrphans;
    Timer m_orphanTimer;
};

} // namespace minikafka
