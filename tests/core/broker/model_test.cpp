#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

#include <random>

namespace {

/// The simplest broker that could work: a vector and a map.
struct ModelTopic {
    std::vector<Record> records;
    std::map<std::string, Offset> committed;
};

class Trial {
public:
    explicit Trial(unsigned seed) : m_random(seed)
    {
        m_rig.durability = seed % 2 == 0 ? Durability::Written : Durability::Synced;
    }

    void step()
    {
        const std::string topic = concat("t", below(2));
        const std::string group = concat("g", below(3));
        m_rig.clock.startTime += below(20) - 5; // Now and then the clock is set back.
        const std::int64_t choice = below(100);
        if (choice < 40)
            produce(topic);
        else if (choice < 70)
            fetch(topic, group);
        else if (choice < 85)
            commit(topic, group);
        else if (choice < 94)
            findTime(topic);
        else if (choice < 99)
            VERIFY_OK(m_rig.open());
        else
            QCOMPARE(bool(m_rig.run({command::DeleteTopic{}, topic})), m_topics.erase(topic) == 1);
    }

private:
    std::int64_t below(std::int64_t limit)
    {
        return static_cast<std::int64_t>(m_random() % static_cast<std::uint64_t>(limit));
    }

    void produce(const std::string& topic)
    {
        auto& records = m_topics[topic].records;
        const Offset base = std::ssize(records);
        std::vector<Payload> batch;
        for (auto count = 1 + below(12); count > 0; --count) {
            const auto length = static_cast<std::size_t>(below(25) == 0 ? below(9000) : below(60));
            const std::array<NullableBytes, 4> values{std::nullopt, concat(below(999)), std::string(length, 'x'),
                                                      std::string(length, '\xFE')};
            batch.push_back({concat("key-", below(5)), values.at(m_random() % values.size())});
            records.push_back({std::ssize(records), m_rig.clock.now(), batch.back()});
        }
        QCOMPARE(*m_rig.produce(topic, batch), base);
    }

    void fetch(const std::string& topic, const std::string& group)
    {
        ModelTopic& model = m_topics[topic];
        const Offset end = std::ssize(model.records);
        const auto offset = below(3) == 0 ? std::nullopt : std::optional(below(end + 3) - 1);
        const std::int64_t limit = 1 + below(60);
        const auto fetched = m_rig.fetch({.where = {topic}, .group = group, .offset = offset, .maxRecords = limit});

        const Offset start = offset.value_or(model.committed.contains(group) ? model.committed[group] : 0);
        if (start < 0 || start > end) {
            QCOMPARE(codeOf(fetched), ErrorCode::OffsetOutOfRange);
            return;
        }
        VERIFY_OK(fetched);
        const Offset next = std::min(start + limit, end);
        QCOMPARE(fetched->nextOffset, next);
        QCOMPARE(fetched->highWatermark, end);
        QVERIFY(fetched->records.records() == std::vector(model.records.begin() + start, model.records.begin() + next));
    }

    void commit(const std::string& topic, const std::string& group)
    {
        ModelTopic& model = m_topics[topic];
        const Offset offset = below(std::ssize(model.records) + 3) - 1;
        const bool isInRange = offset >= 0 && offset <= std::ssize(model.records);
        QCOMPARE(bool(m_rig.commit(topic, group, offset)), isInRange);
        if (isInRange)
            model.committed[group] = offset;
    }

    void findTime(const std::string& topic)
    {
        if (!m_topics.contains(topic))
            return;
        const auto& records = m_topics[topic].records;
        const TimestampMs time = m_rig.clock.now() + 10 - below(1500);
        const auto first
            = std::find_if(records.begin(), records.end(), [&](const Record& it) { return it.timestamp >= time; });
        QCOMPARE(*m_rig.await<Offset>([&](auto reply) { m_rig.broker().offsetForTime({topic}, time, reply); }),
                 first - records.begin());
    }

    std::mt19937 m_random;
    Rig m_rig;
    std::map<std::string, ModelTopic> m_topics;
};

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theBrokerAgreesWithAVector_data()
    {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 20; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void theBrokerAgreesWithAVector()
    {
        QFETCH(const unsigned, seed);
        Trial trial(seed);
        for (int i = 0; i < 500 && !QTest::currentTestFailed(); ++i)
            trial.step();
    }
};

MINIKAFKA_SUITE(ModelTest)
#include "model_test.moc"
