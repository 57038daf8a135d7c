#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

/// The window's members under each protocol, and as static members.
class RebalanceTest : public QObject {
    Q_OBJECT

    static int count(Rig& rig, const char* fact)
    {
        return static_cast<int>(toInteger(rig.type(concat(fact, " t g"))).value_or(-1));
    }
    static void settleThree(Rig& rig, const QString& settings)
    {
        rig.type(concat("create t partitions=6; configure-members t g ", settings.toStdString(), "; add-member t g 3"));
        rig.clock.advance(20'000);
    }

private Q_SLOTS:
    void aFourthMemberStopsOnlyWhatItsProtocolMust_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<int>("givenUp");
        QTest::addColumn<int>("rebalances");
        QTest::newRow("eager") << "assignor=range" << 6 << 1;
        QTest::newRow("cooperative") << "assignor=cooperative-sticky" << 1 << 2;
        QTest::newRow("new") << "group.protocol=consumer" << 1 << 1;
        QTest::newRow("new, by range") << "group.protocol=consumer group.remote.assignor=range" << 1 << 1;
    }
    void aFourthMemberStopsOnlyWhatItsProtocolMust()
    {
        QFETCH(const QString, settings);
        Rig rig;
        settleThree(rig, settings);
        const int givenUp = count(rig, "given-up");
        const int rebalances = count(rig, "rebalances");
        rig.type("add-member t g");
        rig.clock.advance(20'000);

        QTEST(count(rig, "given-up") - givenUp, "givenUp");
        QTEST(count(rig, "rebalances") - rebalances, "rebalances");
        QCOMPARE(count(rig, "working"), 4);
    }

    void aRollingRestartRebalancesUnlessMembersAreStatic_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<int>("rebalances");
        QTest::newRow("classic") << "pace=300ms" << 6;
        QTest::newRow("classic, static") << "static=true" << 0;
        QTest::newRow("cooperative, static") << "static=true assignor=cooperative-sticky" << 0;
        QTest::newRow("new") << "group.protocol=consumer" << 6;
        QTest::newRow("new, static") << "group.protocol=consumer static=true" << 0;
    }
    void aRollingRestartRebalancesUnlessMembersAreStatic()
    {
        QFETCH(const QString, settings);
        Rig rig;
        settleThree(rig, settings);
        const int before = count(rig, "rebalances");
        for (const int member : {1, 2, 3}) {
            rig.type(concat("produce t count=12 stream=customers; restart-member t g ", member));
            rig.clock.advance(15'000);
        }
        QTEST(count(rig, "rebalances") - before, "rebalances");
        COMPARE_TEXT(concat(count(rig, "working"), " ", count(rig, "done"), " ", count(rig, "repeated")), "3 36 0");
    }

    void aCardShowsTheTargetBesideWhatIsOwned()
    {
        Rig rig;
        rig.type("create t partitions=2; configure-members t g group.protocol=consumer; add-member t g");
        rig.clock.advance(5'000);
        rig.type("freeze t g 1; add-member t g");
        rig.clock.advance(2'000);

        const std::string described = rig.type("describe t g");
        VERIFY_CONTAINS(described, "Reconciling, epoch 3, uniform");
        VERIFY_CONTAINS(described, "consumer-1: owns P0, P1 → P0; frozen");
        VERIFY_CONTAINS(described, "consumer-2: owns nothing → P1; waits for P1");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/groups").body,
                        q("'epoch':3,'target':[{'topic':'t','partition':1}]"));
    }

    void aStoppedStaticMemberKeepsItsCardAndItsName()
    {
        Rig rig;
        settleThree(rig, "static=true");
        rig.type("stop-member t g 2");
        VERIFY_CONTAINS(rig.type("describe t g"), "consumer-2 (static): owns P2, P3; stopped; removed in");
        VERIFY_CONTAINS(rig.type("add-member t g"), "Started consumer-2");
        QCOMPARE(count(rig, "members"), 3);
    }

    void aRunningGroupChangesItsProtocolWithAMemberOverHttp()
    {
        Rig rig;
        settleThree(rig, "pace=300ms");
        QCOMPARE(rig.request("POST", "/topics/t/groups/g/members?name=ada").status, 200);
        for (const char* protocol : {"consumer", "classic"}) {
            rig.type(concat("configure-members t g group.protocol=", protocol));
            rig.clock.advance(20'000);
            COMPARE_TEXT(nameOf(rig.broker().describeGroup("g").type), protocol);
            COMPARE_TEXT(concat(count(rig, "stable"), " ", count(rig, "working")), "1 4");
        }
    }

    void aMemberKeepsItsCardWhileItRestarts()
    {
        Rig rig;
        settleThree(rig, "pace=0ms");
        rig.type("restart-member t g 1 20s");
        rig.clock.advance(10'000);
        VERIFY_CONTAINS(rig.type("describe t g"), "consumer-1: owns nothing; restarts; out of the group");
        QCOMPARE(count(rig, "members"), 2);
        rig.clock.advance(20'000);
        QCOMPARE(count(rig, "working"), 3);
    }

    void aRestartThatOutlivesItsTopicStartsNothing()
    {
        Rig rig;
        settleThree(rig, "pace=0ms");
        rig.type("restart-member t g 1; delete t; create t");
        rig.clock.advance(20'000);
        QVERIFY(rig.broker().describeGroup("g").members.empty());
    }
};

MINIKAFKA_SUITE(RebalanceTest)
#include "rebalance_test.moc"
