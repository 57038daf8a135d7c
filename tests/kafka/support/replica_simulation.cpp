#include "tests/kafka/support/replica_simulation.h"

#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"
#include "core/kafka/client/producer.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"

#include <random>

namespace minikafka::testing {
namespace {

const char* const topic = "t";

class Simulation {
public:
    Simulation(unsigned seed, ReplicaScenario scenario)
        : m_random(seed)
        , m_scenario(scenario)
        , m_brokers(below(4) == 0 || scenario.reassigns ? 4 + below(2) : 3)
        , m_partitions(static_cast<std::size_t>(below(3) == 0 ? 2 : 1))
        , m_options{.folder = "/",
                    .durability = below(4) == 0 ? Durability::Synced : Durability::Written,
                    .settings = {Milliseconds(below(3) * 150), Milliseconds(1'000 + below(2'000))}}
    {
    }

    ReplicaRun run()
    {
        open();
        const SettingChanges settings{{"min.insync.replicas", "2"},
                                      {"segment.bytes", concat(200 + below(1'000))},
                                      {"cleanup.policy", m_scenario.compacts ? "compact" : "delete"},
                                      {"unclean.leader.election.enable", m_scenario.allowsUnclean ? "true" : "false"}};
        m_broker->createTopic({}, topic,
                              {TopicFormat::Segments, settings, static_cast<int>(m_partitions.size()),
                               m_scenario.reassigns ? 2 + below(2) : m_brokers},
                              [this](const Result<void>& made) { require(made.has_value(), "the topic is made"); });
        for (int id = 1; m_scenario.reassigns && id <= m_brokers; ++id)
            m_broker->faults()->actOnBroker({}, id, BrokerAct::Start, {}, [](const auto&) {});
        m_clock.advance(1);
        for (int step = 0; step < 70 && m_run.violations.empty(); ++step) {
            act();
            if (isDead())
                restart();
            check();
        }
        heal();
        m_broker.reset();
        return m_run;
    }

private:
    /// What the outside world knows of a partition.
    struct Witness {
        std::map<Offset, Payload> acknowledged;
        std::map<Offset, Payload> seen;
        // An idempotent producer, which sends one batch again and again until it is acknowledged.
        ProducerStamp stamp{7, 0};
        std::vector<Payload> unconfirmed;
        bool isWaiting = false;
    };

    int below(int limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }
    [[nodiscard]] bool isDead() const { return m_isGone || (m_disk->diesAt && m_disk->operations > m_disk->diesAt); }
    void tell(const auto&... words) { append(m_run.story, m_clock.uptime().count(), ": ", words..., "\n"); }

    void require(bool holds, const auto&... promise)
    {
        if (!holds)
            m_run.violations.push_back(concat(promise...));
    }

    void open()
    {
        m_isGone = false;
        auto opened = Broker::open(*m_disk, m_clock, m_options, [this](const Event& event) { observe(event); });
        m_broker = std::move(opened.value());
    }

    void observe(const Event& event)
    {
        const auto* change = event.as<event::Replicated>();
        if (const auto* problem = event.as<event::Problem>(); problem && !isDead())
            tell("problem: ", problem->text);
        if (const auto* move = event.as<event::Reassigned>(); move && !isDead()) {
            m_run.moves += move->kind == event::Reassigned::Kind::Finished ? 1 : 0;
            tell("P", event.where.partition, " move ", static_cast<int>(move->kind), " to ",
                 idsText(move->placement.target));
        }
        if (!change || isDead() || change->kind == event::Replicated::Kind::Noted)
            return;
        m_run.elections += change->isElection() ? 1 : 0;
        m_run.cuts += change->kind == event::Replicated::Kind::Cut ? 1 : 0;
        tell("P", event.where.partition, " event ", static_cast<int>(change->kind), " of broker ", change->broker,
             ", offsets ", change->offsets.first, "-", change->offsets.end, ", epoch ", change->state.epoch);
    }

    void act()
    {
        const int roll = below(100);
        const int partition = below(static_cast<int>(m_partitions.size()));
        if (roll < 30)
            produce(partition);
        else if (roll < 40)
            produceIdempotently(partition);
        else if (roll < 62)
            m_clock.advance(below(5) == 0 ? below(4'000) : below(400));
        else if (roll < 90)
            disturb(partition);
        else if (roll < 93)
            m_broker->partitionAdmin()->electPreferredLeaders({}, {}, [](const auto&) {});
        else if (roll < 96)
            m_disk->diesAt = m_disk->diesAt.value_or(m_disk->operations + below(12)); // In the middle of something.
        else if (roll < 98)
            restart();
        if (m_scenario.reassigns && below(7) == 0)
            reassign(partition);
        if (m_scenario.compacts && below(8) == 0)
            m_broker->partitionAdmin()->maintain({}, {topic, anyPartition}, Maintenance::Compact, [](const auto&) {});
        m_clock.advance(0);
    }

    void disturb(int partition)
    {
        constexpr auto acts = std::to_array({BrokerAct::Stop, BrokerAct::Stop, BrokerAct::Start, BrokerAct::Start,
                                             BrokerAct::Start, BrokerAct::Start, BrokerAct::Pause, BrokerAct::Resume,
                                             BrokerAct::Resume, BrokerAct::Slow});
        const BrokerAct what = acts.at(static_cast<std::size_t>(below(std::ssize(acts))));
        int id = 1 + below(m_brokers);
        if (what == BrokerAct::Stop && below(2) == 0)
            id = describe(partition).leader.value_or(id);
        for (const BrokerInfo& it : m_broker->describeBrokers().brokers)
            id = what == BrokerAct::Start && it.isStopped && below(2) == 0 ? it.id : id;
        tell(brokerActNames.at(static_cast<std::size_t>(what)), " ", id);
        m_broker->faults()->actOnBroker({}, id, what, Milliseconds(below(2'500)), [](const auto&) {});
    }

    /// To two or three brokers, in any order. With none, it cancels the move.
    void reassign(int partition)
    {
        Assignment target;
        for (const int count = below(5) == 0 ? 0 : 2 + below(2); std::ssize(target) < count;) {
            if (const int id = 1 + below(m_brokers); !BrokerSet(target).contains(id))
                target.push_back(id);
        }
        m_broker->partitionAdmin()->reassign({}, {topic, partition}, target, [](const auto&) {});
    }

    std::vector<Payload> makeBatch()
    {
        std::vector<Payload> batch;
        for (int count = 1 + below(3); count > 0; --count)
            batch.push_back({concat("k", below(5)), concat(++m_lastValue)});
        return batch;
    }

    void noteAcknowledged(int partition, Offset offset, const std::vector<Payload>& batch)
    {
        tell("P", partition, " acknowledged ", batch.size(), " at ", offset);
        for (const Payload& payload : batch) {
            const auto kept = witness(partition).acknowledged.try_emplace(offset++, payload).first;
            require(kept->second == payload, "no acknowledged record is lost, but offset ", kept->first,
                    " was given out again");
            ++m_run.acknowledged;
        }
    }

    void produce(int partition)
    {
        const auto batch = makeBatch();
        produceRecords(*m_broker, {}, {.where = {topic, partition}, .batch = batch, .acks = m_scenario.acks},
                       [=, this](const Result<RecordMetadata>& answer) {
                           if (answer && !isDead())
                               noteAcknowledged(partition, answer->first.offset, batch);
                       });
    }

    void produceIdempotently(int partition)
    {
        Witness& it = witness(partition);
        if (m_scenario.acks != Acks::All || m_scenario.compacts || std::exchange(it.isWaiting, true))
            return;
        if (it.unconfirmed.empty())
            it.unconfirmed = makeBatch();
        ProducerRecords request{.where = {topic, partition}, .batch = it.unconfirmed};
        request.packing.producer = it.stamp;
        produceRecords(*m_broker, {}, request,
                       [this, partition, &it, isHeard = below(3) > 0](const Result<RecordMetadata>& answer) {
                           it.isWaiting = false;
                           if (!answer || isDead() || !isHeard)
                               return;
                           m_run.repeats += answer->isRepeat ? 1 : 0;
                           it.stamp = it.stamp.after(std::ssize(it.unconfirmed));
                           noteAcknowledged(partition, answer->first.offset, std::exchange(it.unconfirmed, {}));
                       });
    }

    /// `kill -9` or, if every write was synced, a power cut.
    void restart()
    {
        const bool losesPower = m_options.durability == Durability::Synced;
        tell(losesPower ? "power cut" : "killed");
        ++m_run.crashes;
        auto found = m_disk->after(losesPower ? MemoryDisk::Loss::Random : MemoryDisk::Loss::Nothing,
                                   static_cast<unsigned>(below(1'000)));
        m_isGone = true;
        m_broker.reset();
        m_disk = std::move(found);
        for (Witness& it : m_partitions)
            it.isWaiting = false;
        open();
    }

    Witness& witness(int partition) { return m_partitions.at(static_cast<std::size_t>(partition)); }

    PartitionInfo describe(int partition)
    {
        PartitionInfo info;
        m_broker->describeTopic(topic, [&](const Result<TopicInfo>& it) {
            info = it && partition < std::ssize(it->partitions) ? it->partitions[static_cast<std::size_t>(partition)]
                                                                : info;
        });
        return info;
    }

    /// Straight from its files: the batches that begin below `end`.
    std::string storedOn(int broker, int partition, Offset end)
    {
        const Path folder = Path("/") / topic / concat("broker-", broker) / concat(topic, "-", partition);
        auto names = m_disk->list(folder).value_or(std::vector<std::string>());
        std::ranges::sort(names);
        std::string bytes;
        for (const std::string& name : names)
            bytes += name.ends_with(".log") ? m_disk->bytesOf(folder / name) : "";
        std::size_t size = 0;
        while (size + BatchHeader::bytes <= bytes.size()
               && BatchHeader::read(std::string_view(bytes).substr(size)).baseOffset < end)
            size += static_cast<std::size_t>(BatchHeader::read(std::string_view(bytes).substr(size)).sizeBytes());
        return bytes.substr(0, size);
    }

    void check()
    {
        const auto diesAt = std::exchange(m_disk->diesAt, std::nullopt);
        for (int partition = 0; partition < std::ssize(m_partitions); ++partition)
            checkPartition(partition, m_scenario.acks == Acks::All);
        m_disk->diesAt = diesAt;
    }

    void checkPartition(int partition, bool mustHaveAll)
    {
        const PartitionInfo info = describe(partition);
        if (!info.leader)
            return;
        std::map<Offset, Payload> readable;
        std::map<NullableBytes, Offset> lastOfKey;
        m_broker->fetch({}, {.where = {topic, partition}, .maxRecords = INT32_MAX},
                        [&](const Result<FetchResponse>& it) {
                            require(it.has_value(), "a leader serves reads, but: ", it ? "" : it.error().message);
                            for (const Record& record : it ? it->records.records() : std::vector<Record>()) {
                                readable[record.offset] = record.payload;
                                lastOfKey[record.payload.key] = record.offset;
                            }
                        });
        const auto isThere = [&](Offset offset, const Payload& payload) {
            return readable.contains(offset) ? readable.at(offset) == payload
                                             : m_scenario.compacts && lastOfKey[payload.key] > offset;
        };

        Witness& known = witness(partition);
        for (const auto& [offset, payload] : known.acknowledged)
            require(!mustHaveAll || isThere(offset, payload), "no acknowledged record is lost, but offset ", offset,
                    " is");
        for (const auto& [offset, payload] : known.seen)
            require(isThere(offset, payload), "nothing that a consumer saw changes, but offset ", offset, " has");
        known.seen.insert(readable.begin(), readable.end());

        std::set<NullableBytes> values;
        for (const auto& [offset, payload] : readable)
            require(values.insert(payload.value).second, "an idempotent retry is stored once, but offset ", offset,
                    " is a repeat");
        if (m_scenario.compacts)
            return;
        const std::string led = storedOn(*info.leader, partition, info.highWatermark);
        require(led.empty() == readable.empty(), "the records are on disk");
        for (const int broker : info.inSync.list())
            require(storedOn(broker, partition, info.highWatermark) == led, "copies in sync are equal, but broker ",
                    broker, "'s is not");
    }

    void heal()
    {
        m_disk->diesAt.reset();
        for (int id = 1; id <= m_brokers; ++id) {
            for (const BrokerAct what : {BrokerAct::Start, BrokerAct::Resume})
                m_broker->faults()->actOnBroker({}, id, what, {}, [](const auto&) {});
        }
        m_clock.advance(20'000);
        for (int partition = 0; partition < std::ssize(m_partitions); ++partition) {
            checkPartition(partition, true);
            const PartitionInfo info = describe(partition);
            for (int id = 1; id <= m_brokers; ++id)
                require(BrokerSet(info.replicas).contains(id) || storedOn(id, partition, INT64_MAX).empty(),
                        "an old replica is deleted, but broker ", id, "'s is not");
            require(info.inSync == BrokerSet(info.replicas) && !info.isBeingReassigned()
                        && info.highWatermark == info.logEndOffset && !witness(partition).isWaiting,
                    "it settles once the faults stop, but P", partition, " has not");
            for (const ReplicaInfo& copy : m_broker->describeReplicas({topic, partition}))
                require(copy.offsets.end == info.logEndOffset, "it settles once the faults stop, but broker ",
                        copy.broker.id, " has not");
        }
        m_isGone = true;
    }

    std::mt19937 m_random;
    ReplicaScenario m_scenario;
    int m_brokers;
    std::vector<Witness> m_partitions;
    BrokerOptions m_options;
    ReplicaRun m_run;
    int m_lastValue = 0;
    bool m_isGone = false; ///< What the broker does while it is taken down has not happened.
    ManualClock m_clock;
    std::unique_ptr<MemoryDisk> m_disk = std::make_unique<MemoryDisk>();
    std::unique_ptr<Broker> m_broker;
};

} // namespace

ReplicaRun simulateReplicas(unsigned seed, ReplicaScenario scenario)
{
    return Simulation(seed, scenario).run();
}

} // namespace minikafka::testing
