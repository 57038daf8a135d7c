#include "tests/kafka/support/share_rig.h"
#include "tests/kafka/support/suite.h"

#include <random>

namespace {

/// Knows what workers were given and told, and reports each broken promise. Every value in the log must be unique.
class QueueChecker {
public:
    std::vector<std::string> violations;
    std::set<std::string> finished; ///< The broker has confirmed an answer that ends the record.
    std::set<std::string> inDoubt;  ///< Such an answer was sent and failed, so it may or may not count.
    int redeliveries = 0;

    /// Returns the records, each with its partition.
    std::vector<std::pair<int, AcquiredRecord>> acquire(const ShareRig& rig, const std::string& worker,
                                                        std::int64_t count)
    {
        AcquireRequest request{"w", ShareRig::worker(worker), {}, count};
        for (int partition = 0; partition < rig.broker->partitionCount("t"); ++partition)
            request.partitions.push_back({"t", partition});
        std::vector<std::pair<int, AcquiredRecord>> all;
        for (const Acquired& acquired : rig.shares().acquire(Origin::Http, request).value_or(std::vector<Acquired>())) {
            for (const AcquiredRecord& record : acquired.records()) {
                const std::string value = record.payload.value.value();
                if (finished.contains(value))
                    violations.push_back(value + " was delivered after it was finished.");
                if (value.starts_with("aborted"))
                    violations.push_back(value + " was delivered.");
                if (record.deliveryCount > rig.shares().configOf("w").deliveryLimit)
                    violations.push_back(value + " was delivered too often.");
                if (record.deliveryCount == rig.shares().configOf("w").deliveryLimit)
                    inDoubt.insert(value); // If this delivery fails, it is archived.
                redeliveries += record.deliveryCount > 1 ? 1 : 0;
                all.emplace_back(acquired.where.partition, record);
            }
        }
        return all;
    }

    bool answer(const ShareRig& rig, const std::string& worker, int partition, const Record& record,
                AcknowledgeType type)
    {
        const auto done = rig.shares().acknowledge(
            Origin::Http, {"w", worker, {"t", partition}, {{{record.offset, record.offset + 1}, type}}});
        if ((type == AcknowledgeType::Accept || type == AcknowledgeType::Reject) && codeOf(done) != ErrorCode::Conflict)
            (done ? finished : inDoubt).insert(record.payload.value.value());
        return done.has_value();
    }

    /// Accepts all that is left. Afterwards each record in the log must have been finished.
    void drain(ShareRig& rig)
    {
        rig.clock.advance(61'000);
        for (auto held = acquire(rig, "last", 7); !held.empty() && violations.empty(); held = acquire(rig, "last", 7)) {
            for (const auto& [partition, record] : held)
                answer(rig, "last", partition, record, AcknowledgeType::Accept);
        }
        const ShareGroupInfo group = rig.broker->describeShareGroup("w", "t").value();
        for (const SharePartitionInfo& it : group.partitions) {
            if (it.lag != 0 || !it.inFlight.empty())
                violations.push_back(concat("P", it.where.partition, " is not drained."));
            for (const std::string& value : splitAt(rig.read(it.where), ' ')) {
                if (!value.empty() && !finished.contains(value) && !inDoubt.contains(value))
                    violations.push_back(value + " was lost.");
            }
        }
    }
};

/// Workers on a replicated topic, under random faults. The seed decides everything.
class QueueSimulation {
public:
    QueueChecker checker;
    int kills = 0;
    int brokerStops = 0;

    /// With `losesState`, each kill also empties __share_group_state, which the checker must notice.
    explicit QueueSimulation(unsigned seed, bool losesState = false) : m_random(seed), m_losesState(losesState)
    {
        const SettingChanges retention{{"segment.bytes", "400"}, {"retention.bytes", "1500"}};
        const SettingChanges compaction{{"segment.bytes", "400"}, {"cleanup.policy", "compact"}};
        const std::array settings{SettingChanges{}, retention, compaction,
                                  SettingChanges{{"unclean.leader.election.enable", "true"}}};
        mustSucceed(m_rig.create("t", settings.at(seed % settings.size()), 2, 3));
        mustSucceed(m_rig.shares().configure(Origin::Http, "w", {{"share.record.lock.duration.ms", "4000"}}));
        mustSucceed(m_rig.shares().open(Origin::Http, "w", "t"));
        for (int step = 0; step < 300 && checker.violations.empty(); ++step)
            takeStep(step);
        m_producer.reset();
        for (const int broker : {1, 2, 3})
            m_rig.act(broker, BrokerAct::Start);
        checker.drain(m_rig);
    }

private:
    int below(int limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }

    void takeStep(int step)
    {
        const std::string worker = concat("worker-", below(4));
        auto& held = m_held[worker];
        const int choice = below(100);
        if (choice < 22) {
            std::ignore
                = m_rig.sendPlainly({"t", below(2)}, concat(std::string(1, static_cast<char>('k' + below(9))), step));
        } else if (choice < 26) {
            transact(step);
        } else if (choice < 48) {
            std::ranges::copy(checker.acquire(m_rig, worker, 1 + below(3)), std::back_inserter(held));
        } else if (choice < 82 && !held.empty()) {
            using enum AcknowledgeType;
            const auto type = std::array{Accept, Accept, Accept, Release, Release, Reject, Renew}.at(
                static_cast<std::size_t>(below(7)));
            const auto chosen = held.begin() + below(static_cast<int>(held.size()));
            checker.answer(m_rig, worker, chosen->first, chosen->second, type);
            if (type != Renew)
                held.erase(chosen);
        } else if (choice < 90) {
            m_rig.clock.advance(below(2'500));
        } else if (choice < 93) {
            m_rig.maintain("t", Maintenance::Clean);
        } else if (choice < 98) {
            const bool stops = below(5) < 2;
            brokerStops += stops ? 1 : 0;
            m_rig.act(1 + below(3), stops ? BrokerAct::Stop : BrokerAct::Start);
        } else {
            kill();
        }
        // An unclean election can take a record away, and a second one can bring it back. It is then a new record.
        for (const Event& event : std::exchange(m_rig.events, {})) {
            if (const auto* change = event.as<event::Replicated>();
                change && change->kind == event::Replicated::Kind::ElectedUnclean)
                checker.inDoubt.merge(std::exchange(checker.finished, {}));
        }
        // A worker that gets a lost record's offset again has forgotten the old record, as a real client has.
        for (auto it = held.begin(); it != held.end();) {
            const auto isSame = [&](const auto& other) {
                return other.first == it->first && other.second.offset == it->second.offset;
            };
            it = std::any_of(it + 1, held.end(), isSame) ? held.erase(it) : it + 1;
        }
    }

    void transact(int step)
    {
        m_producer = m_rig.producer("p");
        const bool commits = below(2) == 0;
        if (m_producer->init(Origin::Window)
            && m_rig.send(m_producer, {"t", below(2)}, concat(commits ? "committed" : "aborted", step)))
            std::ignore = commits ? m_rig.commit(m_producer) : m_producer->abort(Origin::Window);
    }

    void kill()
    {
        ++kills;
        m_producer.reset();
        m_rig.kill();
        if (m_losesState) {
            mustSucceed(m_rig.shares().remove(Origin::Http, "w", "t"));
            std::ignore = m_rig.shares().open(Origin::Http, "w", "t");
        }
    }

    std::mt19937 m_random;
    bool m_losesState;
    ShareRig m_rig;
    TransactionRig::Producer m_producer;
    std::map<std::string, std::vector<std::pair<int, AcquiredRecord>>> m_held;
};

} // namespace

/// An accepted record is never delivered again, and no other is lost. docs/share-groups.md has the counts that this
/// prints.
class ShareFaultsTest : public QObject {
    Q_OBJECT

#ifdef __SANITIZE_ADDRESS__
    static constexpr unsigned seeds = 12;
#else
    static constexpr unsigned seeds = 200;
#endif

    /// Returns the first operation of the workers.
    static int work(ShareRig& rig, QueueChecker& checker, std::optional<int> MemoryDisk::* fault = nullptr, int at = 0)
    {
        mustSucceed(rig.create("t"));
        rig.fill("abcdefgh");
        mustSucceed(rig.shares().open(Origin::Http, "w", "t"));
        const int first = rig.disk->operations;
        if (fault)
            (*rig.disk).*fault = at;
        using enum AcknowledgeType;
        constexpr std::array answers{Release, Accept, Reject, Accept, Renew};
        for (std::size_t turn = 0; const char* worker : {"A", "B", "A", "B", "A", "B", "A"}) {
            for (const auto& [partition, record] : checker.acquire(rig, worker, 3))
                checker.answer(rig, worker, partition, record, answers.at(turn++ % answers.size()));
            rig.clock.advance(16'000);
            rig.maintain(std::string(shareStateTopicName), Maintenance::Roll);
            rig.maintain(std::string(shareStateTopicName), Maintenance::Clean);
        }
        return first;
    }

private Q_SLOTS:
    void theDiskMayStopAtAnyOperation()
    {
        int restarts = 0;
        for (const Durability durability : {Durability::Written, Durability::Synced}) {
            ShareRig whole(durability);
            QueueChecker ofWhole;
            const int first = work(whole, ofWhole);
            QCOMPARE(ofWhole.finished.size(), 8U);
            std::vector losses{MemoryDisk::Loss::Nothing};
            if (durability == Durability::Synced)
                losses.insert(losses.end(), {MemoryDisk::Loss::Everything, MemoryDisk::Loss::Random});
            for (int operation = first; operation <= whole.disk->operations; operation += seeds < 100 ? 7 : 1) {
                for (const auto fault : {&MemoryDisk::diesAt, &MemoryDisk::failsAt}) {
                    ShareRig rig(durability);
                    QueueChecker before;
                    work(rig, before, fault, operation);
                    for (const MemoryDisk::Loss loss : losses) {
                        ShareRig restarted(durability, rig.disk->after(loss, static_cast<unsigned>(++restarts)));
                        QueueChecker checker = before;
                        checker.drain(restarted);
                        COMPARE_TEXT(checker.violations.empty()
                                         ? ""
                                         : concat("At ", operation, ": ", checker.violations.front()),
                                     "");
                    }
                }
            }
        }
        qInfo("%d restarts", restarts);
    }

    void thePromisesHoldUnderRandomFaults()
    {
        std::array<int, 4> totals{};
        for (unsigned seed = 0; seed < seeds; ++seed) {
            const QueueSimulation run(seed);
            COMPARE_TEXT(
                run.checker.violations.empty() ? "" : concat("Seed ", seed, ": ", run.checker.violations.front()), "");
            std::ranges::transform(totals,
                                   std::array{static_cast<int>(run.checker.finished.size()), run.checker.redeliveries,
                                              run.kills, run.brokerStops},
                                   totals.begin(), std::plus());
        }
        QVERIFY(std::ranges::min(totals) > static_cast<int>(seeds));
        qInfo("%d finished, %d redeliveries, %d kills, %d broker stops", totals[0], totals[1], totals[2], totals[3]);
    }

    void theCheckerNoticesLostState()
    {
        int noticed = 0;
        for (unsigned seed = 0; seed < 10; ++seed)
            noticed += contains(joined(QueueSimulation(seed, true).checker.violations, " ", std::identity()),
                                "was delivered after it was finished")
                           ? 1
                           : 0;
        QVERIFY(noticed >= 5);
    }
};

MINIKAFKA_SUITE(ShareFaultsTest)
#include "share_faults_test.moc"
