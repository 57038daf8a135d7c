#include "tests/support/money_simulation.h"

#include "core/kafka/broker/broker.h"
#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/actors/value_fields.h"
#include "core/teaching/narration/narration.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"

#include <random>

namespace minikafka::testing {
namespace {

class MoneySimulation {
public:
    MoneySimulation(unsigned seed, bool fences)
        : m_random(seed)
        , m_options{.folder = "/",
                    .groupRules = {.fencesCommits = fences},
                    .settings = {Milliseconds(below(3) * 40), Milliseconds(2'000)}}
    {
    }

    MoneyRun run()
    {
        open();
        for (const std::string topic : {"legs", "entries", "balances", "sum-changelog"}) {
            const SettingChanges settings{{"segment.bytes", concat(500 + below(2'000))},
                                          {"delete.retention.ms", "0"},
                                          {"cleanup.policy", topic == "sum-changelog" ? "compact" : "delete"}};
            m_broker->createTopic({}, topic, {TopicFormat::Segments, settings, partitions, brokers},
                                  [](const auto&) {});
        }
        addServices();
        for (int step = 0; step < 150 && m_run.violations.empty(); ++step) {
            act();
            readAll();
        }
        if (m_run.violations.empty())
            heal();
        close();
        return m_run;
    }

private:
    static constexpr int partitions = 2;
    static constexpr int brokers = 3;
    static constexpr Origin byHand = Origin::Window;

    struct Leg {
        std::string account;
        int amount = 0;
    };

    int below(int limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }
    void tell(const auto&... words) { append(m_run.story, m_clock.uptime().count(), ": ", words..., "\n"); }
    void require(bool holds, const auto&... promise)
    {
        if (!holds)
            m_run.violations.push_back(concat(promise...));
    }

    void open()
    {
        m_broker = std::move(Broker::open(*m_disk, m_clock, m_options, m_sink).value());
        m_clients = std::make_unique<TeachingClients>(*m_broker, m_clock, m_sink);
        m_clients->services().keepsTransactionalIds = m_options.groupRules.fencesCommits;
    }

    void close()
    {
        m_clients.reset();
        m_broker.reset();
    }

    void addServices()
    {
        for (ServiceSettings it :
             {ServiceSettings{
                  .from = "legs", .name = "rekey", .to = "entries", .operation = Operation::Rekey, .by = "account"},
              ServiceSettings{.from = "entries", .name = "sum", .to = "balances", .operation = Operation::Sum}}) {
            it.guarantee = Guarantee::ExactlyOnce;
            it.instances = 1 + below(2);
            it.maxPollRecords = 1 + below(5);
            it.pace = Milliseconds(50 + below(150));
            const auto added = m_clients->services().add(byHand, it);
            require(added.has_value(), "a service can be added, but: ", added ? "" : added.error().message);
        }
    }

    void observe(const Event& event)
    {
        if (!m_clients)
            return;
        m_clients->observe(event);
        if (const auto* change = event.as<event::TransactionChanged>()) {
            using Kind = event::TransactionChanged::Kind;
            if (change->id == WindowTransaction::id && change->kind == Kind::Committed) {
                m_committed.merge(m_open);
                ++m_run.transfers;
            }
            m_run.aborts += change->kind != Kind::Committed && change->kind != Kind::Began ? 1 : 0;
        } else if (const auto* news = event.as<event::ServiceNews>()) {
            m_run.crashes += news->kind == event::ServiceNews::Kind::Crashed ? 1 : 0;
            m_run.fenced += news->kind == event::ServiceNews::Kind::Fenced ? 1 : 0;
        } else if (const auto* replicated = event.as<event::Replicated>(); replicated && replicated->isElection()) {
            ++m_run.elections;
        } else {
            return;
        }
        tell(narrate(event).headline, ". ", narrate(event).sentence);
    }

    void act()
    {
        const int roll = below(100);
        if (roll < 25)
            transfer();
        else if (roll < 55)
            m_clock.advance(below(12) == 0 ? below(12'000) : below(600));
        else if (roll < 85)
            disturbService();
        else if (roll < 96)
            disturbBroker();
        else if (roll < 99)
            compactChangelog();
        else
            kill();
        m_clock.advance(below(100));
    }

    void transfer()
    {
        WindowTransaction& transaction = m_clients->transaction();
        if (!transaction.begin(byHand, {"legs"}, Milliseconds(5'000)))
            return;
        m_open.clear();
        const int amount = 1 + below(50);
        for (const int sign : {-1, 1}) {
            const std::string id = concat(++m_lastLeg);
            const Leg& leg = m_open[id] = {concat("account-", below(5)), sign * amount};
            const Payload payload{
                id, concat(R"({"id":)", id, R"(,"account":")", leg.account, R"(","amount":)", leg.amount, "}")};
            m_clients->producer("legs")->produce(byHand, anyPartition, payload, 1, [](const auto&) {});
            m_clock.advance(below(60));
        }
        if (below(4) == 0)
            std::ignore = transaction.abort(byHand);
        else
            transaction.commit(byHand, [](const auto&) {});
    }

    void disturbService()
    {
        const std::string name = below(2) == 0 ? "rekey" : "sum";
        Service& service = *m_clients->services().find(name).value();
        const std::string instance = concat(name, "-", 1 + below(service.settings().instances));
        const int roll = below(14);
        if (roll < 1) {
            std::ignore = service.crash(byHand, instance);
        } else if (roll < 2) {
            std::ignore = service.setFrozen(byHand, instance, true);
        } else if (roll < 5) {
            service.plan(PlannedFault{static_cast<ServiceStep>(below(3)), below(3) > 0});
        } else if (roll < 8) {
            std::ignore = service.setFrozen(byHand, name, false);
        } else if (roll < 12) {
            service.start(byHand, name);
            m_clock.advance(below(400));
            std::ignore = service.setFrozen(byHand, name, false); // Any zombie wakes while its successor works.
        } else if (roll < 13) {
            service.stop(byHand, instance);
        } else {
            ServiceSettings settings = service.settings();
            settings.instances = 1 + below(3);
            service.configure(byHand, settings);
        }
    }

    void disturbBroker()
    {
        int id = 1 + below(brokers);
        BrokerAct what = below(3) == 0 ? BrokerAct::Pause : BrokerAct::Stop;
        for (const BrokerInfo& it : m_broker->describeBrokers().brokers) {
            if ((it.isStopped || it.isPaused) && below(4) > 0)
                std::tie(id, what) = std::pair(it.id, it.isStopped ? BrokerAct::Start : BrokerAct::Resume);
        }
        tell(brokerActNames.at(static_cast<std::size_t>(what)), " broker ", id);
        m_broker->faults()->actOnBroker({}, id, what, {}, [](const auto&) {});
    }

    void compactChangelog()
    {
        for (const Maintenance task : {Maintenance::Roll, Maintenance::Compact})
            m_broker->partitionAdmin()->maintain({}, {"sum-changelog", anyPartition}, task, [](const auto&) {});
    }

    void kill()
    {
        tell("killed");
        ++m_run.kills;
        auto found = m_disk->after(MemoryDisk::Loss::Nothing);
        close();
        m_disk = std::move(found);
        open();
        addServices();
    }

    /// A read_committed reader of each topic, which never goes back.
    void readAll()
    {
        for (const std::string topic : {"legs", "entries", "balances"}) {
            for (int partition = 0; partition < partitions; ++partition) {
                Offset& position = m_positions[{topic, partition}];
                const FetchRequest request{.where = {topic, partition}, .offset = position, .maxRecords = INT32_MAX};
                const auto read = answerOf<FetchResponse>([&](auto reply) { m_broker->fetch({}, request, reply); });
                for (const Record& record : read ? read->records.records() : std::vector<Record>())
                    check(topic, record.payload);
                position = read ? read->nextOffset : position;
            }
        }
    }

    void check(const std::string& topic, const Payload& record)
    {
        const std::string key = record.key.value_or("");
        if (topic == "balances") {
            m_balances[key].push_back(numberIn(record.value, "amount").value_or(0.5));
            return;
        }
        const std::string id = textIn(record.value, "id").value_or("");
        require(m_committed.contains(id), "no aborted record is read, but leg ", id, " is, in ", topic);
        require(m_seen[topic].insert(id).second, "no record is read twice, but leg ", id, " is, in ", topic);
        if (std::vector<double>& sums = m_runningSums[key]; topic == "entries")
            sums.push_back((sums.empty() ? 0 : sums.back()) + numberIn(record.value, "amount").value_or(0.5));
    }

    void heal()
    {
        for (int id = 1; id <= brokers; ++id) {
            for (const BrokerAct what : {BrokerAct::Start, BrokerAct::Resume})
                m_broker->faults()->actOnBroker({}, id, what, {}, [](const auto&) {});
        }
        for (int round = 0; round < 6; ++round) {
            for (const std::string name : {"rekey", "sum"}) {
                Service& service = *m_clients->services().find(name).value();
                service.plan({});
                std::ignore = service.setFrozen(byHand, name, false);
                service.start(byHand, name);
            }
            m_clock.advance(20'000);
        }
        readAll();

        for (const std::string topic : {"legs", "entries"})
            require(m_seen[topic].size() == m_committed.size(), "a reader sees no gap, but ", topic, " has ",
                    m_seen[topic].size(), " of ", m_committed.size(), " legs");
        std::map<std::string, double> expected;
        double total = 0;
        for (const auto& [id, leg] : m_committed)
            expected[leg.account] += leg.amount;
        for (const auto& [account, balance] : expected) {
            const std::vector<double>& told = m_balances[account];
            require(told == m_runningSums[account] && !told.empty() && told.back() == balance,
                    "totals are exact, but those of ", account, " are not");
            total += told.empty() ? 0 : told.back();
        }
        require(total == 0, "totals are exact, but the accounts add up to ", decimal(total));
        require(m_broker->transactionProtocol()->unfinishedTransactions().empty(),
                "it settles, but a transaction is open");
    }

    std::mt19937 m_random;
    BrokerOptions m_options;
    MoneyRun m_run;
    int m_lastLeg = 0;
    std::map<std::string, Leg> m_open; ///< The legs of the window's last transaction, by their ids.
    std::map<std::string, Leg> m_committed;
    std::map<TopicPartition, Offset> m_positions;
    std::map<std::string, std::set<std::string>> m_seen;
    std::map<std::string, std::vector<double>> m_runningSums; ///< By account, in the order of its entries.
    std::map<std::string, std::vector<double>> m_balances;

    ManualClock m_clock;
    EventSink m_sink = [this](const Event& event) { observe(event); };
    std::unique_ptr<MemoryDisk> m_disk = std::make_unique<MemoryDisk>();
    std::unique_ptr<Broker> m_broker;
    std::unique_ptr<TeachingClients> m_clients;
};

} // namespace

MoneyRun simulateMoney(unsigned seed, bool fences)
{
    return MoneySimulation(seed, fences).run();
}

} // namespace minikafka::testing
