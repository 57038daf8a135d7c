// One running copy of a service: a consumer, a producer, and the loop between them.
//
//     at most once     read, commit, write
//     at least once    read, write, commit
//     exactly once     read, write the records and the offsets in a transaction, commit the transaction
//
// Its name is its `group.instance.id` and its `transactional.id`. So a new instance with the same name takes over the
// partitions at once, and fences the old one.
#pragma once

#include "core/kafka/client/transactional_producer.h"
#include "core/teaching/actors/ledger.h"
#include "core/teaching/actors/services/operation.h"
#include "core/teaching/actors/services/task.h"

namespace minikafka {

/// What the instances of one service share. It is outside them, so it survives their crashes.
struct ServiceContext : ClientContext {
    ServiceSettings settings;

    /// The group's ledger for a partition of the input. A record counts when its result has reached the output.
    std::function<Ledger&(int partition)> ledgerOf;

    bool keepsTransactionalIds = true; ///< See Services.
    std::optional<PlannedFault> plannedFault = {};
    std::int64_t late = 0;
    std::int64_t dropped = 0;

    // The mail server. The idempotency key of a mail is the partition and the offset of its record.
    std::int64_t mails = 0;
    std::map<int, Ledger> mailKeys = {};
};

/// Must be owned by a shared_ptr.
class ServiceInstance : public std::enable_shared_from_this<ServiceInstance> {
public:
    enum class Health { Running, Frozen, Crashed, Stopped, Fenced };

    /// `service` must outlive it.
    ServiceInstance(ServiceContext& service, std::string name);

    void start();

    /// Finishes its batch, and then leaves the group.
    void stop();

    /// Aborts its transaction, and leaves the group now.
    void close();

    /// Forgets everything, and tells nobody.
    void crash(Origin origin);

    /// Like a long pause for garbage collection. Afterwards it goes on as if no time had passed.
    void setFrozen(Origin origin, bool isFrozen);

    /// The group's commit or a log has changed, so it drops its work and starts again from the commit.
    void startOver();

    /// Call it for each append that has this instance's name.
    void noteAppend(const TopicPartition& where, OffsetRange offsets);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] Health health() const { return m_health; }
    [[nodiscard]] bool isAlive() const { return m_health == Health::Running || m_health == Health::Frozen; }
    [[nodiscard]] bool isStopping() const { return m_isStopping; }
    [[nodiscard]] const Consumer& consumer() const { return m_consumer; }
    [[nodiscard]] const std::map<int, Task>& tasks() const { return m_tasks; }
    [[nodiscard]] bool hasBatch() const { return m_batch.has_value(); }

    /// Set once it has been a transactional producer.
    [[nodiscard]] std::optional<ProducerIdAndEpoch> producer() const { return m_producer; }

    /// The offsets of its last batch in the input and in the output, by partition.
    [[nodiscard]] const std::map<int, OffsetRange>& lastRead() const { return m_lastRead; }
    [[nodiscard]] const std::map<int, OffsetRange>& lastWritten() const { return m_lastWritten; }

    /// "has read; writes next".
    [[nodiscard]] std::string activity() const;

private:
    using News = event::ServiceNews::Kind;

    struct Batch {
        std::vector<Polled> polled;
        Consumer::Offsets nextOffsets;
        Guarantee guarantee = Guarantee::AtLeastOnce;
        ServiceStep done = ServiceStep::Read;

        [[nodiscard]] ServiceStep next() const
        {
            const bool commitsFirst = guarantee == Guarantee::AtMostOnce;
            return (done == ServiceStep::Read) == commitsFirst ? ServiceStep::Commit : ServiceStep::Write;
        }
    };

    // The loop, and how it ends (service_instance.cpp).
    void runRound();
    void nextRoundIn(Milliseconds delay);
    void tryAgainSoon();
    void heartbeat();
    [[nodiscard]] bool prepareProducer();
    [[nodiscard]] bool prepareTables();
    void failWith(Error error);
    void recover();
    void forgetWork();
    void end(Health health);
    void report(Origin origin, News kind, std::string detail = {}, std::int64_t count = 0) const;

    // The three steps (service_steps.cpp).
    void read();
    void write();
    void commit();
    Result<void> processAndSend(const Polled& polled);
    void sendMails(int partition, std::span<const Record> records);
    Result<void> send(const TopicPartition& where, std::vector<Payload> records);
    void noteInLedger();
    void finishStep(ServiceStep step);

    /// The loop waits until this reply is called. After a success, `next` is called too.
    [[nodiscard]] Reply<void> awaitBroker(std::function<void()> next);

    [[nodiscard]] bool isTransactional() const { return m_batch && m_batch->guarantee == Guarantee::ExactlyOnce; }
    [[nodiscard]] std::string costOfCrash() const;

    ServiceContext& m_service;
    const ServiceSettings& m_settings = m_service.settings;
    std::string m_name;
    Health m_health = Health::Running;

    Consumer m_consumer;
    std::shared_ptr<Sender> m_sender = std::make_shared<Sender>(m_service);
    std::shared_ptr<TransactionalProducer> m_transactions;
    std::optional<ProducerIdAndEpoch> m_producer;
    std::map<int, Task> m_tasks; ///< By partition.
    std::optional<Batch> m_batch;

    bool m_needsInit = true;
    bool m_awaitsBroker = false;
    bool m_isStopping = false;
    bool m_mustStartOver = false;
    bool m_isRestoring = false;
    bool m_wasFenced = false; ///< That has been reported, and it has not finished a batch since.
    std::optional<Error> m_failure;
    std::string m_problem; ///< The last failure that was reported. The same one is not reported again.

    std::map<int, OffsetRange> m_lastRead;
    std::map<int, OffsetRange> m_lastWritten;
    Timer m_roundTimer;
    Timer m_heartbeatTimer;
};

} // namespace minikafka
