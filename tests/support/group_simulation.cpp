#include "tests/support/group_simulation.h"

#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"
#include "core/kafka/client/producer.h"
#include "core/teaching/actors/teaching_consumer.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"

#include <random>

namespace minikafka::testing {
namespace {

using Health = TeachingConsumer::Health;
using Place = std::pair<TopicPartition, Offset>;

class Simulation {
public:
    Simulation(unsigned seed, bool fencesCommits) : m_random(seed)
    {
        BrokerOptions options{"/data"};
        options.isSandbox = true;
        options.groupRules.fencesCommits = fencesCommits;
        m_broker = Broker::open(m_disk, m_clock, options, m_events).value();
        m_topics.resize(below(2) == 0 ? 1 : 2);
        for (const std::string& topic : m_topics)
            m_broker->createTopic({}, topic, {TopicFormat::Segments, {}, 1 + below(5)}, expectSuccess<void>());
        m_settings.assignor = static_cast<group::Assignor>(below(3));
        m_settings.maxPollRecords = 1 + below(6);
        m_settings.maxPollInterval = Milliseconds(oneOf({5'000, 12'000, 30'000}));
        m_settings.sessionTimeout = Milliseconds(oneOf({6'000, 10'000}));
        m_settings.processing = Milliseconds(oneOf({0, 100, 400}));
        m_settings.pace = Milliseconds(oneOf({0, 0, 300, 700}));
        m_settings.commitsFirst = below(2) == 0;
        m_mayGrow = below(2) == 0;
        m_settings.protocol = static_cast<group::Type>(below(2));
        m_settings.remoteAssignor = static_cast<group::RemoteAssignor>(below(2));
        m_settings.isStatic = below(3) == 0;
        m_mixesProtocols = below(3) == 0;
    }

    SimulatedRun run()
    {
        for (int step = 0; step < 40; ++step) {
            act();
            pass(oneOf({0, 1, 150, 600, 1'500, 4'000, 11'000}));
        }
        stopFaults();
        pass(100'000);
        checkSettled();
        checkRecords();
        return m_run;
    }

private:
    struct Member {
        std::unique_ptr<MemberContext> context;
        std::shared_ptr<TeachingConsumer> client;
    };
    struct Sent {
        std::string key;
        int number = 0; ///< Among those with its key.
        int deliveries = 0;
        int processings = 0;
    };

    /// Not a distribution of the standard library, whose numbers differ between compilers.
    int below(std::size_t limit) { return static_cast<int>(m_random() % limit); }
    int oneOf(std::initializer_list<int> values) { return *(values.begin() + below(values.size())); }
    void note(const std::string& line) { append(m_run.story, m_clock.uptime().count(), " ", line, "\n"); }
    void require(bool holds, const char* promise, const std::string& detail = {})
    {
        if (!holds)
            m_run.violations.push_back(concat(promise, ", at ", m_clock.uptime().count(), " ms: ", detail));
    }
    template <class T>
    Reply<T> expectSuccess()
    {
        return [this](const Result<T>& it) { require(it.has_value(), "requests work", it ? "" : it.error().message); };
    }
    static std::string textOf(const Place& place)
    {
        return concat(place.first.topic, " P", place.first.partition, " offset ", place.second);
    }

    void act()
    {
        std::vector<Member*> living;
        for (Member& member : m_members) {
            if (member.client->isAlive())
                living.push_back(&member);
        }
        const int choice = below(20);
        const std::string& topic = m_topics.at(static_cast<std::size_t>(below(m_topics.size())));
        if (choice < 7)
            return produce(topic);
        if (choice == 7 && m_mayGrow) {
            note("grow " + topic);
            m_hasGrown = true;
            return m_broker->alterTopic({}, topic, {{}, {}, m_broker->partitionCount(topic) + 1},
                                        expectSuccess<void>());
        }
        if (living.empty() || (choice < 12 && living.size() < 6))
            return join(below(3) == 0 ? std::vector{topic} : m_topics);
        corrupt(*living.at(static_cast<std::size_t>(below(living.size()))));
    }

    void corrupt(Member& member)
    {
        TeachingConsumer& client = *member.client;
        const int fault = below(8);
        note(concat(std::array{"stop", "crash", "slow", "change the settings of", "freeze or thaw"}.at(
                        static_cast<std::size_t>(std::min(fault, 4))),
                    " ", client.name()));
        if (fault == 0) {
            m_mayGiveBack = m_settings.commitsFirst; // What it has claimed and not processed.
            client.stop();
            m_mayGiveBack = false;
        } else if (fault == 1) {
            client.crash();
        } else if (fault == 2) {
            client.setProcessing(Milliseconds(oneOf({1'000, 4'000, 15'000})));
        } else if (fault == 3) {
            member.context->settings.assignor = static_cast<group::Assignor>(below(3));
            member.context->settings.protocol = chooseProtocol();
            client.settingsChanged(true);
        } else {
            client.setFrozen(client.health() != Health::Frozen);
        }
    }

    group::Type chooseProtocol() { return m_mixesProtocols ? static_cast<group::Type>(below(2)) : m_settings.protocol; }

    /// A static member mostly comes back under the name of one that has stopped.
    std::string chooseName()
    {
        for (const Member& it : m_members) {
            const auto isAliveTwin = [&](const Member& other) {
                return other.client->isAlive() && other.client->name() == it.client->name();
            };
            if (m_settings.isStatic && m_mayReuseNames && std::ranges::none_of(m_members, isAliveTwin) && below(3) > 0)
                return it.client->name();
        }
        return concat("m", m_members.size());
    }

    void join(const std::vector<std::string>& topics)
    {
        auto context = std::make_unique<MemberContext>(MemberContext{{*m_broker, m_clock, m_events}, "g", m_settings});
        context->settings.protocol = chooseProtocol();
        context->ledgerOf = [this](const TopicPartition& where) -> Ledger& { return m_ledgers[where]; };
        context->onProcessed = [this](const TopicPartition& where, const Record& record, bool) {
            Sent& sent = m_sent.at({where, record.offset});
            if (sent.processings++ == 0 && !m_settings.commitsFirst)
                checkOrder(m_lastProcessed, sent);
        };
        auto client = std::make_shared<TeachingConsumer>(*context, chooseName(), topics);
        note("start " + client->name());
        client->start();
        m_members.push_back({std::move(context), std::move(client)});
    }

    void produce(const std::string& topic)
    {
        ProducerRecords request{{topic, anyPartition}, {}};
        for (int count = 1 + below(8); count > 0; --count)
            request.batch.push_back({concat(topic, below(7)), "1"});
        produceRecords(
            *m_broker, {}, request, [this, topic, batch = request.batch](const Result<RecordMetadata>& stored) {
                for (std::size_t index = 0; index < batch.size(); ++index) {
                    const Placement at = stored.value().placements.empty()
                                             ? Placement{0, stored->first.offset + static_cast<Offset>(index)}
                                             : stored->placements[index];
                    const std::string key = batch[index].key.value_or("");
                    m_sent[{{topic, at.partition}, at.offset}] = {key, ++m_lastSent[key]};
                }
            });
    }

    void stopFaults()
    {
        note("the faults stop");
        m_mayReuseNames = false; // A static member that returns keeps its old partitions, whatever its topics are now.
        for (const Member& member : m_members) {
            if (member.client->health() == Health::Frozen)
                member.client->setFrozen(false);
            member.client->setProcessing({});
        }
        join(m_topics);
    }

    /// What members believe is looked at after each tick.
    void pass(std::int64_t milliseconds)
    {
        for (m_clock.advance(0); milliseconds > 0;) {
            const auto tick = std::min(m_clock.timeToNext().value_or(Milliseconds(milliseconds)).count(), milliseconds);
            m_clock.advance(tick);
            milliseconds -= tick;
            for (const Member& member : m_members) {
                const Membership& it = member.client->client().membership();
                for (const TopicPartition& where : it.owned())
                    checkOwner(it.identity().generation, where, it.clientId());
            }
            checkReaders();
        }
    }

    void observe(const Event& event)
    {
        if (const auto* told = event.as<event::Rebalanced>()) {
            note(concat("change ", static_cast<int>(told->change.kind), " ", told->change.clientId, " in generation ",
                        told->change.generation));
            m_run.generations = told->change.generation;
            m_isConsumerGroup = told->change.type == group::Type::Consumer;
            if (told->change.kind == group::Change::Kind::Converted) {
                ++m_run.conversions;
                m_convertedAt = told->change.generation;
            }
            m_run.returns += told->change.kind == group::Change::Kind::Returned ? 1 : 0;
            m_run.revocations += told->change.kind == group::Change::Kind::AskedToRevoke ? 1 : 0;
            const bool isFinal = told->group && told->change.kind != group::Change::Kind::TargetAssigned;
            for (const MemberDescription& member : isFinal ? told->group->members : GroupDescription{}.members) {
                for (const TopicPartition& where : member.assigned)
                    checkOwner(told->change.generation, where, member.clientId);
            }
        } else if (const auto* fetched = event.as<event::Fetched>()) {
            for (Offset offset = fetched->offsets.first; offset < fetched->offsets.end; ++offset) {
                if (Sent& sent = m_sent.at({event.where, offset}); sent.deliveries++ == 0)
                    checkOrder(m_lastDelivered, sent);
            }
        } else if (const auto* commit = event.as<event::Committed>()) {
            require(m_mayGiveBack || commit->offset >= commit->before.value_or(0), "no commit goes back",
                    textOf({event.where, commit->offset}));
            m_committed[event.where] = commit->offset;
        } else if (const auto* news = event.as<event::MemberNews>()) {
            m_run.fencedCommits += news->kind == event::MemberNews::Kind::Fenced ? 1 : 0;
        } else if (const auto* refused = event.as<event::Refused>()) {
            require(false, "requests work", refused->reason);
        }
    }

    /// Epochs differ between the members of a consumer group, so there the promise is about each moment.
    void checkReaders()
    {
        std::map<TopicPartition, std::string> readers;
        for (const Member& member : m_members) {
            const Membership& it = member.client->client().membership();
            if (!member.client->isAlive() || !m_broker->coordinator().clientOf("g", {it.identity().memberId}))
                continue;
            if (it.identity().generation < m_convertedAt || it.phase() == Membership::Phase::Evicted)
                continue; // It has missed a classic rebalance, or has left. Either way its commits are fenced.
            for (const TopicPartition& where : it.owned()) {
                if (const auto [first, isOnly] = readers.emplace(where, it.clientId()); !isOnly && m_isConsumerGroup)
                    require(false, "one reader at a time", concat(first->second, " and ", it.clientId()));
            }
        }
    }

    void checkOwner(int generation, const TopicPartition& where, const std::string& name)
    {
        const std::string& first = m_owners.try_emplace({generation, where}, name).first->second;
        if (first != name)
            require(false, "one owner in a generation", concat(first, " and ", name, " in ", generation));
    }

    void checkOrder(std::map<std::string, int>& last, const Sent& sent)
    {
        require(m_hasGrown || std::exchange(last[sent.key], sent.number) < sent.number, "a key keeps its order",
                sent.key);
    }

    void checkSettled()
    {
        const int generation = m_run.generations;
        pass(15'000);
        const GroupDescription group = m_broker->describeGroup("g");
        require(group.state == group::State::Stable && group.generation == generation, "the group settles");
        std::size_t owned = 0;
        std::size_t living = 0;
        for (const Member& member : m_members) {
            if (member.client->health() != Health::Running)
                continue;
            ++living;
            owned += member.client->client().membership().owned().size();
            require(member.client->client().membership().identity().generation == generation, "the group settles",
                    member.client->name());
        }
        int partitions = 0;
        for (const std::string& topic : m_topics)
            partitions += m_broker->partitionCount(topic);
        require(living == group.members.size() && owned == static_cast<std::size_t>(partitions), "the group settles",
                concat(owned, " of ", partitions, " partitions are owned"));
    }

    void checkRecords()
    {
        for (const auto& [place, sent] : m_sent) {
            m_run.repeats += sent.processings > 1 ? 1 : 0;
            m_run.losses += sent.processings == 0 ? 1 : 0;
            require(m_committed[place.first] > place.second, "all is committed in the end", textOf(place));
            if (m_settings.commitsFirst)
                require(sent.processings <= 1, "committing before repeats nothing", textOf(place));
            else
                require(sent.processings >= 1, "committing after loses nothing", textOf(place));
        }
    }

    std::mt19937 m_random;
    SimulatedRun m_run;
    std::vector<std::string> m_topics{"t", "u"};
    MemberSettings m_settings;
    bool m_mayGrow = false;
    bool m_mixesProtocols = false;
    bool m_mayReuseNames = true;
    bool m_hasGrown = false;
    bool m_mayGiveBack = false;
    bool m_isConsumerGroup = false;
    int m_convertedAt = 0;
    std::map<Place, Sent> m_sent;
    std::map<std::string, int> m_lastSent, m_lastDelivered, m_lastProcessed;
    std::map<TopicPartition, Offset> m_committed;
    std::map<TopicPartition, Ledger> m_ledgers;
    std::map<std::pair<int, TopicPartition>, std::string> m_owners;
    MemoryDisk m_disk;
    ManualClock m_clock;
    EventSink m_events = [this](const Event& event) { observe(event); };
    std::unique_ptr<Broker> m_broker;
    std::vector<Member> m_members;
};

} // namespace

SimulatedRun simulateGroup(unsigned seed, bool fencesCommits)
{
    return Simulation(seed, fencesCommits).run();
}

} // namespace minikafka::testing
