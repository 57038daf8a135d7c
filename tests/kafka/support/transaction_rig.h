// A broker on a disk in memory, and short calls for transactions on it.
#pragma once

#include "core/kafka/broker/broker.h"
#include "core/kafka/client/transactional_producer.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"

namespace minikafka::testing {

/// For a step that only prepares a test, and must not fail.
void mustSucceed(const Result<void>& result);

class TransactionRig {
public:
    using Producer = std::shared_ptr<TransactionalProducer>;

    static constexpr Milliseconds timeout{20'000};

    explicit TransactionRig(Durability durability = Durability::Written, std::unique_ptr<MemoryDisk> found = nullptr);

    ManualClock clock;
    std::unique_ptr<MemoryDisk> disk;
    std::vector<Event> events;
    EventSink sink = [this](const Event& event) { events.push_back(event); };
    std::unique_ptr<Broker> broker;

    /// Like `kill -9` and a new start.
    void kill();
    /// A clean stop and a new start.
    void restart();

    Result<void> create(const std::string& topic, const SettingChanges& settings = {}, int partitions = 1,
                        int replicas = 1);
    void act(int id, BrokerAct what);
    void maintain(const std::string& topic, Maintenance which);

    /// It has not called init() yet.
    [[nodiscard]] Producer producer(const std::string& id);
    [[nodiscard]] Producer started(const std::string& id);

    /// One record, whose key is the first letter of its value.
    Result<void> send(const Producer& from, const TopicPartition& where, const std::string& value);
    Result<void> sendPlainly(const TopicPartition& where, const std::string& value);
    Result<void> sendOffset(const Producer& from, const TopicPartition& where, Offset offset);
    Result<void> commit(const Producer& from);

    /// The values that a consumer gets, such as "a b".
    [[nodiscard]] std::string read(const TopicPartition& where, Isolation isolation = Isolation::ReadCommitted);
    [[nodiscard]] PartitionInfo log(const TopicPartition& where) const;
    [[nodiscard]] Result<CommittedResponse> committed(const TopicPartition& where) const;

private:
    void open();
    Result<void> await(const std::function<void(Reply<void>)>& start);

    Durability m_durability;
};

} // namespace minikafka::testing
