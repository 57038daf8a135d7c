#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "tests/support/stand_in.h"
#include "ui/stage/cluster/map_text.h"
#include "ui/stage/cluster/map_view.h"

#include <QComboBox>
#include <QTabWidget>
#include <QTableView>

class ClusterWindowTest : public QObject {
    Q_OBJECT

    static void connectTo(Desk& desk, StandIn& cluster)
    {
        cluster.run("create clicks format=segments\nproduce clicks count=10\ncommit clicks billing 4");
        desk.open();
        desk.choose("Connect to a Kafka cluster");
        desk.type("Brokers", QString::fromStdString(cluster.address()));
        desk.click("Connect");
        QTRY_VERIFY(desk.snapshot().remote && desk.shown().lanes.size() == 1);
        QTRY_COMPARE(desk.shown().topic->strip.records.size(), 10U);
        desk.settle();
    }

    static QString switchText(const Desk& desk) { return desk.find<QPushButton>("Writes switch")->text(); }

    static QStringList tabs(const Desk& desk)
    {
        QStringList shown;
        for (const QTabWidget* it : desk.window->findChildren<QTabWidget*>()) {
            for (int i = 0; i < it->count(); ++i)
                shown << (it->isVisible() && it->isTabVisible(i) ? it->tabText(i) : "");
        }
        return shown;
    }

private Q_SLOTS:
    void theMapShowsARealClusterAndOffersNoControls()
    {
        StandIn cluster;
        Desk desk;
        connectTo(desk, cluster);
        cluster.run("alter clicks replicas=3 partitions=2\nadd-member clicks audit");
        desk.press({"Ctrl+4"});
        const auto& map = *desk.find<ui::ClusterView>("Map of the cluster");
        const auto described = [&] { return map.hasPicture() ? ui::describeMap(map.frame()) : QString(); };
        QTRY_VERIFY_WITH_TIMEOUT(described().contains("consumer-1 owns") && map.frame().tiles.size() == 6, 30'000);
        cluster.run("stop-broker 3");
        QTRY_VERIFY_WITH_TIMEOUT(
            described().contains("Broker 3 is stopped") && described().contains("2 under-replicated"), 30'000);
        for (const QPushButton* button : map.findChildren<QPushButton*>())
            QVERIFY(!button->isVisible());
        desk.press({"Ctrl+5"});
        QTRY_VERIFY(desk.snapshot().metrics && desk.snapshot().metrics->charts.contains(MetricChart::Lag));
        QVERIFY(!desk.snapshot().metrics->charts.contains(MetricChart::Bytes));
    }

    void itOnlyLooksUntilWritesAreAllowed()
    {
        StandIn cluster;
        Desk desk;
        connectTo(desk, cluster);
        QCOMPARE(switchText(desk), "Read-only");
        QCOMPARE(desk.shown().lanes.at(0).committed, 4);
        QVERIFY(tabs(desk).contains("Leaders") && !tabs(desk).contains("Files"));
        QCOMPARE(desk.clipped(), QStringList());

        desk.click("Produce");
        QTRY_VERIFY(desk.banner().contains("read-only"));
        const int port = desk.snapshot().http.port;
        if (port > 0 && desk.snapshot().http.isOn)
            QCOMPARE(RawClient(port).request("POST", "/topics/clicks/produce?value=1").status, 403);
        cluster.run("produce clicks");
        QTRY_COMPARE(desk.window->model().partition().highWatermark, 11);

        desk.click("Writes switch");
        desk.click("Allow writes");
        QCOMPARE(switchText(desk), "Writes allowed");
        desk.click("Produce");
        QTRY_COMPARE(cluster.snapshot().topics.at(0).total().highWatermark, 12);

        desk.choose("Disconnect");
        QVERIFY(!desk.snapshot().remote && tabs(desk).contains("Files") && !tabs(desk).contains("Leaders"));
        QCOMPARE(desk.window->model().topicName(), std::string("orders"));
    }

    void propertiesWithNoEffectAreNamed()
    {
        StandIn cluster;
        Desk desk;
        desk.open();
        desk.engine->connectTo({remote::settingsFrom(cluster.address(), {{"linger.ms", "9"}}).value()});
        QTRY_VERIFY(desk.banner().contains("does not use these properties: linger.ms."));
        desk.choose("Disconnect");
        QVERIFY(!desk.banner().contains("linger.ms"));
    }

    void keepConsumingReadsOnWithoutCommitting()
    {
        StandIn cluster;
        Desk desk;
        connectTo(desk, cluster);
        desk.choose("Keep consuming");
        QTRY_VERIFY_WITH_TIMEOUT(desk.shown().lanes.at(0).consumer.position > 5, 20'000);
        QCOMPARE(desk.shown().lanes.at(0).committed, 4);
    }

    void aSandboxEndsTheLeaveToWrite()
    {
        StandIn cluster;
        Desk desk;
        connectTo(desk, cluster);
        desk.engine->allowWrites(true);
        desk.choose("Free sandbox");
        QCOMPARE(desk.window->model().behindSandbox(), "the real cluster");
        desk.choose("Leave the sandbox");
        QTRY_COMPARE(switchText(desk), "Read-only");
    }

    void aResetShowsBothOffsetsAndAsksFirst()
    {
        StandIn cluster;
        Desk desk;
        connectTo(desk, cluster);
        desk.engine->allowWrites(true);
        const Command rewind{command::Rewind{command::Rewind::To::Back, 3}, "clicks", "billing"};
        for (const auto& [button, outcome] : {std::pair("Cancel", 4), std::pair("Reset", 1)}) {
            desk.window->model().run(rewind);
            QTRY_VERIFY(desk.front() != desk.window.get());
            const QAbstractItemModel* rows = desk.find<QTableView>("Offsets")->model();
            QCOMPARE(rows->index(0, 1).data().toString() + ">" + rows->index(0, 2).data().toString(), "4>1");
            desk.click(button);
            QTRY_COMPARE(desk.shown().lanes.at(0).committed, outcome);
        }

        cluster.run("configure-members clicks billing pace=0s\nadd-member clicks billing");
        desk.window->model().run(rewind);
        QTRY_VERIFY(desk.banner().contains("only while a group is inactive"));
        QCOMPARE(desk.front(), desk.window.get());
    }

    void figuresGoStaleAndRecoverAndATopicMayVanish()
    {
        StandIn cluster;
        Desk desk;
        connectTo(desk, cluster);
        cluster.stop();
        QTRY_COMPARE_WITH_TIMEOUT(switchText(desk), "Stale · Read-only", 20'000);
        QVERIFY(desk.banner().contains("stopped answering") && desk.banner().contains("The figures are from"));
        QVERIFY(desk.stage().graphicsEffect());
        desk.click("Consume"); // Its refusal must go with the trouble.

        cluster.run("produce clicks count=2");
        cluster.start();
        QTRY_COMPARE_WITH_TIMEOUT(desk.shown().topic->strip.covered.end, 12, 20'000);
        QCOMPARE(switchText(desk), "Read-only");
        QVERIFY(desk.banner().isEmpty() && !desk.stage().graphicsEffect());

        cluster.run("delete clicks");
        QTRY_VERIFY_WITH_TIMEOUT(desk.window->model().topicName() != "clicks", 20'000);
    }

    void aPasswordIsNeverKept()
    {
        StandIn cluster;
        Desk desk;
        desk.open();
        desk.choose("Connect to a Kafka cluster");
        desk.type("Brokers", QString::fromStdString(cluster.address()));
        desk.find<QComboBox>("Security")->setCurrentText("A login, unencrypted");
        desk.type("User", "ada");
        desk.click("Connect");
        QVERIFY(desk.find<QLabel>("Problem")->text().contains("needs a user and a password"));
        desk.type("Password", "s3cret");
        desk.click("Connect");
        QTRY_VERIFY_WITH_TIMEOUT(desk.banner().contains("SASL"), 20'000);
        QVERIFY(!desk.banner().contains("s3cret"));
        desk.close();
        VERIFY_CONTAINS(desk.folder.read("settings.ini"), "ada");
        QVERIFY(!contains(desk.folder.read("settings.ini"), "s3cret"));
    }
};

MINIKAFKA_SUITE(ClusterWindowTest)
#include "cluster_window_test.moc"
