// What every Cluster must do. Each test runs on the embedded broker, and then through librdkafka: against the real
// Kafka at MINIKAFKA_CLUSTER, with the properties file MINIKAFKA_CLUSTER_CONFIG, or else against our own Kafka port.
#include "core/base/text/text.h"
#include "core/kafka/record/partitioner.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/raw_client.h"
#include "tests/support/rig.h"
#include "tests/support/stand_in.h"

#include <QDateTime>
#include <QDeadlineTimer>

class ClusterTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_folder;
    std::unique_ptr<StandIn> m_standIn;
    std::unique_ptr<Workspace> m_workspace;
    std::string m_topic; ///< New for each test, since a real cluster outlives them all.

    Cluster& cluster() { return m_workspace->session()->cluster(); }

    /// Calls it with a Reply, and waits for the one answer.
    template <class T, class Call, class... Arguments>
    Result<T> ask(Call call, Arguments... arguments)
    {
        const auto answers = std::make_shared<std::vector<Result<T>>>();
        std::invoke(call, cluster(), arguments..., [answers](Result<T> it) { answers->push_back(std::move(it)); });
        const bool isAnswered = QTest::qWaitFor([&] { return !answers->empty(); }, 40'000);
        return isAnswered && answers->size() == 1 ? answers->front() : fail(ErrorCode::Io, "There was no one answer.");
    }

    Result<void> create(int partitions = 1)
    {
        return ask<void>(&Cluster::createTopic, Caller{}, m_topic, TopicOptions{TopicFormat::Segments, {}, partitions});
    }
    Result<RecordMetadata> produce(std::vector<Payload> batch, int partition = 0)
    {
        return ask<RecordMetadata>(&produceRecords, Caller{}, ProducerRecords{{m_topic, partition}, std::move(batch)});
    }
    Result<void> createWith(int count)
    {
        std::vector<Payload> batch;
        batch.reserve(static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i)
            batch.push_back({"k", concat(i)});
        const auto created = create();
        const auto stored = created ? produce(batch) : fail(created.error());
        return stored ? Result<void>{} : fail(stored.error());
    }
    Result<FetchResponse> fetch(FetchRequest request)
    {
        request.where.topic = m_topic;
        return ask<FetchResponse>(&Cluster::fetch, Caller{}, request);
    }
    Result<void> commit(const std::string& group, Offset offset)
    {
        return ask<void>(&Cluster::commit, Caller{}, CommitRequest{{m_topic}, m_topic + group, offset});
    }
    std::optional<Offset> committed(const std::string& group)
    {
        return ask<CommittedResponse>(&Cluster::committed, Caller{}, TopicPartition{m_topic}, m_topic + group)
            .value()
            .committed;
    }
    bool isListed()
    {
        const auto listed = ask<std::vector<TopicInfo>>(&Cluster::listTopics);
        if (!listed)
            qWarning("The topics cannot be listed: %s", listed.error().message.c_str());
        return std::ranges::count(listed.value(), m_topic, &TopicInfo::name) > 0;
    }

    /// "2-5 of 9: 2 3 4".
    static std::string told(const Result<FetchResponse>& fetched)
    {
        if (!fetched)
            return fetched.error().message;
        std::string text = concat(fetched->startOffset, "-", fetched->nextOffset, " of ", fetched->highWatermark, ":");
        for (const Record& it : fetched->records.records())
            append(text, " ", it.payload.value.value_or("null"));
        return text;
    }

    remote::RemoteOptions remoteOptions()
    {
        const std::string servers = qEnvironmentVariable("MINIKAFKA_CLUSTER").toStdString();
        const std::string file = qEnvironmentVariable("MINIKAFKA_CLUSTER_CONFIG").toStdString();
        if (!servers.empty())
            return {remote::settingsFrom(servers, remote::readProperties(file).value()).value(), true};
        m_standIn = std::make_unique<StandIn>();
        return m_standIn->options(true);
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isRemote");
        QTest::newRow("embedded") << false;
        if (remote::RemoteCluster::isAvailable())
            QTest::newRow("librdkafka") << true;
    }

    void init()
    {
        QFETCH_GLOBAL(bool, isRemote);
        m_topic = concat("t", QDateTime::currentMSecsSinceEpoch());
        m_folder = std::make_unique<Scratch>();
        m_workspace = std::make_unique<Workspace>(desktopPlatform(), WorkspaceOptions{}, true, [](const Event&) {});
        VERIFY_OK(isRemote ? m_workspace->connectTo(remoteOptions()) : m_workspace->openFolder(*m_folder / "data"));
        QVERIFY(!isListed());
    }

    void cleanup()
    {
        m_workspace.reset();
        m_standIn.reset();
    }

    void aTopicIsCreatedOnceDescribedGrownAndDeleted()
    {
        VERIFY_OK(create(2));
        VERIFY_OK(create(2));
        QCOMPARE(codeOf(create(3)), ErrorCode::Conflict);
        QVERIFY(isListed());
        VERIFY_OK(ask<void>(&Cluster::alterTopic, Caller{}, m_topic, TopicOptions{{}, {}, 4}));
        VERIFY_OK(produce({{"k", "1"}, {"k", "2"}}, 3));
        const auto info = ask<TopicInfo>(&Cluster::describeTopic, m_topic).value();
        QCOMPARE(info.partitions.size(), 4U);
        QCOMPARE(info.partitions[3].highWatermark, 2);
        QCOMPARE(info.total().highWatermark, 2);

        VERIFY_OK(ask<void>(&Cluster::deleteTopic, Caller{}, m_topic));
        QVERIFY(!isListed());
        QCOMPARE(codeOf(ask<TopicInfo>(&Cluster::describeTopic, m_topic)), ErrorCode::NotFound);
        QCOMPARE(codeOf(ask<void>(&Cluster::createTopic, Caller{}, std::string("a b"), TopicOptions{})),
                 ErrorCode::InvalidArgument);
    }

    void aTopicThatIsMadeAgainStartsEmpty()
    {
        VERIFY_OK(createWith(5));
        VERIFY_OK(commit("g", 4));
        COMPARE_TEXT(told(fetch({.where = {}, .offset = 0})), "0-1 of 5: 0");
        VERIFY_OK(ask<void>(&Cluster::deleteTopic, Caller{}, m_topic));
        VERIFY_OK(create());
        QCOMPARE(produce({{"k", "7"}}).value().first.offset, 0);
        COMPARE_TEXT(told(fetch({.where = {}, .offset = 0})), "0-1 of 1: 7");
        QCOMPARE(committed("g"), std::nullopt);
    }

    void lookingCreatesNothing()
    {
        QCOMPARE(codeOf(fetch({})), ErrorCode::NotFound);
        QCOMPARE(codeOf(produce({{"k", "1"}})), ErrorCode::NotFound);
        QCOMPARE(codeOf(ask<GroupsResponse>(&Cluster::listGroups, m_topic)), ErrorCode::NotFound);
        QVERIFY(!lookAt(*m_workspace->session(), {.topic = m_topic, .span = 10, .selectedOffset = {}}));
        QVERIFY(!isListed());

        VERIFY_OK(createWith(3));
        COMPARE_TEXT(told(fetch({.where = {}, .group = m_topic + "g"})), "0-1 of 3: 0");
        QCOMPARE(committed("g"), std::nullopt);
    }

    void onARealClusterOnlyAWriteThatCanSucceedCreatesATopic()
    {
        if (cluster().faults())
            QSKIP("The embedded broker creates a topic at its first use over HTTP.");
        const Caller http{Origin::Http, true};
        const auto write = [&](int partition, std::size_t bytes) {
            return ask<RecordMetadata>(&produceRecords, http,
                                       ProducerRecords{{m_topic, partition}, {{"k", std::string(bytes, 'x')}}});
        };
        QCOMPARE(codeOf(ask<FetchResponse>(&Cluster::fetch, http, FetchRequest{{m_topic}})), ErrorCode::NotFound);
        QCOMPARE(codeOf(ask<CommittedResponse>(&Cluster::committed, http, TopicPartition{m_topic}, m_topic)),
                 ErrorCode::NotFound);
        QCOMPARE(codeOf(ask<void>(&Cluster::commit, http, CommitRequest{{m_topic}, m_topic, 5})), ErrorCode::NotFound);
        QCOMPARE(codeOf(write(2, 1)), ErrorCode::NotFound);
        QCOMPARE(codeOf(write(0, 2'000'000)), ErrorCode::NotFound);
        QVERIFY(!isListed());
        VERIFY_OK(write(0, 1));
        QVERIFY(isListed());
    }

    void manyRecordsFitASmallMaxMessageBytes()
    {
        VERIFY_OK(ask<void>(&Cluster::createTopic, Caller{}, m_topic,
                            TopicOptions{TopicFormat::Segments, {{"max.message.bytes", "1000"}}}));
        VERIFY_OK(produce(std::vector<Payload>(200, {"k", std::string(100, 'x')})));
        QCOMPARE(fetch({.where = {}, .maxRecords = 500}).value().records.count(), 200);
    }

    void recordsComeBackByteForByte()
    {
        const std::vector<Payload> batch{{std::nullopt, std::nullopt},
                                         {"", ""},
                                         {std::string("\xff\0", 2), std::string("\0\xfe\n", 3)},
                                         {"k", R"({"a": 1.0})", {{"h", "1"}, {"h", std::nullopt}, {"é", ""}}},
                                         {"large", std::string(900'000, 'x')}};
        VERIFY_OK(create());
        const auto stored = produce(batch).value();
        const auto read = fetch({.where = {}, .maxRecords = 10}).value().records.records();
        QCOMPARE(read.size(), batch.size());
        for (std::size_t i = 0; i < batch.size(); ++i) {
            QCOMPARE(read[i].offset, Offset(i));
            QCOMPARE(read[i].timestamp, stored.first.timestamp);
            QVERIFY(read[i].payload == batch[i]);
        }
        QCOMPARE(codeOf(produce({{"k", "1"}, {"k", std::string(1'100'000, 'x')}})), ErrorCode::TooLarge);
        COMPARE_TEXT(told(fetch({.where = {}, .offset = 5})), "5-5 of 5:");
    }

    void keysGoByJavasHash()
    {
        VERIFY_OK(create(5));
        std::vector<Payload> batch;
        batch.reserve(30);
        for (int i = 0; i < 30; ++i)
            batch.push_back({concat("user-", i % 12), concat(i)});
        const auto placements = produce(batch, anyPartition).value().placements;
        QCOMPARE(placements.size(), batch.size());
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const auto [partition, offset] = placements[i];
            QCOMPARE(partition, partitionOfKey(*batch[i].key, 5));
            QVERIFY(told(fetch({.where = {{}, partition}, .offset = offset})).ends_with(concat(": ", i)));
        }
        QCOMPARE(codeOf(fetch({.where = {{}, anyPartition}})), ErrorCode::InvalidArgument);
        QVERIFY(!produce(batch, 5));
    }

    void aFetchStartsAtItsOffsetOrTimeOrElseAtTheCommit()
    {
        VERIFY_OK(createWith(5));
        COMPARE_TEXT(told(fetch({.where = {}, .offset = 3, .maxRecords = 9})), "3-5 of 5: 3 4");
        QCOMPARE(codeOf(fetch({.where = {}, .offset = 6})), ErrorCode::OffsetOutOfRange);
        VERIFY_OK(commit("g", 2));
        COMPARE_TEXT(told(fetch({.where = {}, .group = m_topic + "g", .maxRecords = 2})), "2-4 of 5: 2 3");
        COMPARE_TEXT(told(fetch({.where = {}, .group = m_topic + "other"})), "0-1 of 5: 0");
        QCOMPARE(committed("g"), 2);

        QTest::qWait(5);
        const TimestampMs time = produce({{"k", "5"}}).value().first.timestamp;
        COMPARE_TEXT(told(fetch({.where = {}, .time = time})), "5-6 of 6: 5");
        QCOMPARE(ask<Offset>(&Cluster::offsetForTime, TopicPartition{m_topic}, time + 1).value(), 6);
        COMPARE_TEXT(told(ask<FetchResponse>(&Cluster::peek, FetchRequest{.where = {m_topic}, .offset = 99})),
                     "6-6 of 6:");
    }

    void aWaitingFetchIsAnsweredByAnAppendOrByItsTime()
    {
        VERIFY_OK(create());
        COMPARE_TEXT(told(fetch({.where = {}, .maxWait = Milliseconds(30)})), "0-0 of 0:");
        const auto answer = std::make_shared<std::string>();
        cluster().fetch({}, {.where = {m_topic}, .maxWait = Milliseconds(60'000)},
                        [answer](const Result<FetchResponse>& it) { *answer += told(it); });
        QVERIFY(eventually([&] {
            return lookAt(*m_workspace->session(), {.topic = m_topic, .selectedOffset = {}})->waitingFetches == 1;
        }));
        VERIFY_OK(produce({{"k", "7"}}));
        QTRY_COMPARE(*answer, std::string("0-1 of 1: 7"));
    }

    void commitsMoveBothWaysWithinTheLogAndCanBeForgotten()
    {
        VERIFY_OK(createWith(5));
        VERIFY_OK(commit("a", 5));
        VERIFY_OK(commit("a", 1));
        VERIFY_OK(commit("b", 3));
        QCOMPARE(codeOf(commit("a", 6)), ErrorCode::OffsetOutOfRange);
        QCOMPARE(codeOf(commit("a", -1)), ErrorCode::OffsetOutOfRange);
        const auto groups = [&] { return ask<GroupsResponse>(&Cluster::listGroups, m_topic).value().groups; };
        QVERIFY((groups() == std::vector<GroupInfo>{{m_topic + "a", 0, 1, {}}, {m_topic + "b", 0, 3, {}}}));

        VERIFY_OK(ask<void>(&Cluster::deleteGroup, Caller{}, m_topic, m_topic + "a"));
        QCOMPARE(groups().size(), 1U);
        QCOMPARE(committed("a"), std::nullopt);
        QCOMPARE(codeOf(ask<void>(&Cluster::deleteGroup, Caller{}, m_topic, m_topic + "a")), ErrorCode::NotFound);
    }

    void readsThatOverlapFollowEachOtherAndACrashEndsThem()
    {
        VERIFY_OK(createWith(10));
        int answers = 0;
        const auto run = [&](Command::Action action) {
            m_workspace->session()->run({std::move(action), m_topic, m_topic}, Origin::Window,
                                        [&](const Result<void>& done) { answers += done ? 1 : 0; });
        };
        const auto position
            = [&] { return m_workspace->session()->clients().findConsumer(m_topic, m_topic, 0)->state().position; };
        run(command::Consume{3});
        run(command::Consume{3});
        QTRY_COMPARE_WITH_TIMEOUT(answers, 2, 40'000);
        QCOMPARE(position(), std::optional<Offset>(6));
        run(command::Consume{3});
        run(command::Crash{});
        QTRY_COMPARE_WITH_TIMEOUT(answers, 4, 40'000);
        QCOMPARE(position(), std::optional<Offset>());
    }

    void aLookBringsWhatIsInViewAndNoMore()
    {
        VERIFY_OK(createWith(3'000));
        const auto look = [&](const View& view) {
            const auto seen = lookAt(*m_workspace->session(), view).value();
            std::string text = seen.selected ? *seen.selected->payload.value + ":" : ":";
            for (const RecordPreview& it : seen.strip.records)
                append(text, " ", it.value);
            return text;
        };
        QTRY_COMPARE(look({.topic = m_topic, .span = 3, .followsEnd = true, .selectedOffset = {}}),
                     std::string(": 2997 2998 2999"));
        QTRY_COMPARE(look({.topic = m_topic, .firstOffset = 1'500, .span = 2, .selectedOffset = 9}),
                     std::string("9: 1500 1501"));
        const View whole{.topic = m_topic, .span = 3'000, .bandSize = 500, .selectedOffset = {}};
        QTRY_COMPARE(lookAt(*m_workspace->session(), whole)->strip.covered.end, 3'000);
        QVERIFY(lookAt(*m_workspace->session(), whole)->strip.records.size() < 100);
    }
};

MINIKAFKA_SUITE(ClusterTest)
#include "cluster_test.moc"
