// A workload that appends, rolls, compacts, expires, converts, commits and deletes, with a model of what it was told.
#pragma once

#include "core/kafka/broker/broker.h"
#include "core/kafka/client/producer.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"

namespace minikafka::testing {

class StorageWorkload {
public:
    explicit StorageWorkload(Durability durability) : m_durability(durability) {}

    /// It carries on whatever fails, and closes the broker. Returns what was wrong with the open broker, if anything.
    std::string run(MemoryDisk& disk);
    /// Opens the disk and compares it with the model, then appends and opens it again. Returns what is wrong.
    /// Unless `keepsAcknowledged`, any prefix will do.
    [[nodiscard]] std::string check(MemoryDisk& disk, bool keepsAcknowledged) const;
    /// Only opens and closes it.
    void recover(MemoryDisk& disk) const;

    int refusals = 0;
    std::map<std::size_t, int> events; ///< By their kind.

private:
    struct TopicModel {
        bool isCreated = false;
        bool mayBeDeleted = false;
        bool isCompacted = false;
        bool mayBeConverted = false;
        bool isConverted = false;
        std::vector<Record> records;
        std::size_t acknowledged = 0; ///< The others were refused, but may be there.
        Offset mayExpireBelow = 0;
        std::vector<std::optional<Offset>> commits{std::nullopt}; ///< Of the one group.
        std::size_t acknowledgedCommit = 0;
    };

    [[nodiscard]] std::unique_ptr<Broker>
    open(MemoryDisk& disk, ManualClock& clock, EventSink sink = [](const Event&) {}) const;
    template <class T>
    bool ask(const std::function<void(Reply<T>)>& start);
    void create(const std::string& topic, const TopicOptions& options);
    void produce(const std::string& topic, std::string_view keys, Packing packing = {});
    void commit(const std::string& topic);
    void maintenance(const std::string& topic, Maintenance which);
    void convert(const std::string& topic);
    void play();
    [[nodiscard]] std::string compare(Broker& broker, bool keepsAcknowledged, bool mayBeOffline) const;
    [[nodiscard]] static std::string compareRecords(const TopicModel& model, const PartitionInfo& log,
                                                    const std::vector<Record>& found);

    Durability m_durability;
    ManualClock m_clock;
    MemoryDisk* m_disk = nullptr;
    Broker* m_broker = nullptr;
    std::map<std::string, TopicModel> m_topics;
    int m_values = 0;
    std::string m_fault;
};

} // namespace minikafka::testing
