#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "tests/support/stand_in.h"

#include <QAbstractItemModelTester>
#include <QListWidget>
#include <QTableView>

class ShareWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneButtonSharesAndTheTeacherKeepsOrder()
    {
        Desk desk;
        desk.open();
        const int port = desk.snapshot().http.port;
        QVERIFY(RawClient(port, guestHost).socket.state() != QAbstractSocket::ConnectedState);
        desk.click("Share with class");
        const QString code = desk.find<QLabel>("Join code")->text();
        QCOMPARE(desk.find<QLabel>("Address")->text(), QString("%1:%2").arg(guestHost).arg(port));
        auto* table = desk.find<QTableView>("Guests");
        const QAbstractItemModelTester tester(table->model());

        RawClient guest(port, guestHost);
        const std::string joined = guest.request("POST", "/join?name=%3Cb%3EAda&code=" + code.toStdString()).body;
        const std::string pass = concat("Authorization: Bearer ", joined.substr(joined.size() - 18, 16), "\r\n");
        const auto produce
            = [&] { return guest.request("POST", "/topics/orders/produce?key=%3Cscript%3E&value=1", {}, pass).status; };
        QCOMPARE(produce(), 200);
        QCOMPARE(guest.request("GET", "/lesson/topics", {}, pass).status, 403);
        QTRY_COMPARE(table->model()->index(0, 0).data().toString(), "<b>Ada");
        const auto mute = [&] {
            QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                              table->visualRect(table->model()->index(0, 5)).center());
            desk.settle();
        };
        mute();
        QCOMPARE(produce(), 403);
        mute();
        QCOMPARE(produce(), 200);
        desk.click("Freeze all writes");
        QCOMPARE(produce(), 403);
        QCOMPARE(RawClient(port).request("POST", "/topics/orders/produce?value=1").status, 200);

        desk.click("Back to the stage");
        QCOMPARE(desk.find<QPushButton>("Share with class")->text(), code + " · frozen");
        for (const int width : {940, 1130, 1240, 1280, 1400}) {
            desk.window->resize(width, 720);
            desk.settle();
            QCOMPARE(desk.clipped(), QStringList());
        }
        desk.click("Share with class");
        desk.click("Stop sharing");
        QVERIFY(guest.waitUntilClosed());
        QCOMPARE(desk.front(), desk.window.get());
    }

    void guestsLearnWhichTopicIsOnStage()
    {
        Desk desk;
        desk.open();
        desk.click("Share with class");
        desk.click("Back to the stage");
        RawClient guest(desk.snapshot().http.port, guestHost);
        const auto askAfter = [&](const char* line) {
            desk.engine->enter(line);
            desk.settle();
            return guest.request("GET", "/me?code=" + desk.snapshot().share->code).body;
        };
        VERIFY_CONTAINS(askAfter("produce orders 1"), R"("topic_on_stage":"orders")");
        VERIFY_CONTAINS(askAfter("create jobs"), R"("topic_on_stage":"jobs")");
        desk.choose("Free sandbox");
        VERIFY_CONTAINS(askAfter("create only-in-the-sandbox"), R"("topic_on_stage":"jobs")");

        // The class works on behind a sandbox. That is no mistake, so no banner covers the lesson.
        QCOMPARE(guest.request("POST", "/topics/jobs/produce?value=1&code=" + desk.snapshot().share->code).status, 200);
        askAfter("produce only-in-the-sandbox 1");
        QCOMPARE(desk.snapshot().sandbox->workspaceRequests, 0);
    }

    void onARealClusterTheTeacherTicksTheTopics()
    {
        if (!remote::RemoteCluster::isAvailable())
            QSKIP("This build has no librdkafka.");
        StandIn cluster;
        cluster.run("create clicks format=segments\ncreate payroll format=segments");
        Desk desk;
        desk.open();
        desk.engine->connectTo(cluster.options(false));
        QTRY_VERIFY(desk.snapshot().remote && desk.snapshot().topics.size() >= 2);
        desk.click("Share with class");
        RawClient guest(desk.snapshot().http.port, guestHost);
        const auto statusOf = [&](const char* topic) {
            return guest.request("GET", concat("/topics/", topic, "?code=", desk.snapshot().share->code)).status;
        };
        VERIFY_CONTAINS(desk.find<QLabel>("Shared topics")->text().toStdString(), "no topic");
        QCOMPARE(statusOf("clicks"), 403);
        const auto namesTopicOnStage = [&] {
            return guest.request("GET", "/me?code=" + desk.snapshot().share->code).body.find("clicks")
                   != std::string::npos;
        };
        QVERIFY(!namesTopicOnStage());

        auto* list = desk.find<QListWidget>("Topics for guests");
        const auto tick = [&] {
            const QRect row = list->visualItemRect(list->item(0));
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {row.left() + 12, row.center().y()});
            desk.settle();
        };
        tick();
        QCOMPARE(statusOf("clicks"), 200);
        QCOMPARE(statusOf("payroll"), 403);
        QTRY_VERIFY(namesTopicOnStage());
        VERIFY_CONTAINS(desk.find<QLabel>("Shared topics")->text().toStdString(), "1 topic");
        QCOMPARE(desk.clipped(), QStringList());
        desk.type("Find a topic", "CLI");
        QVERIFY(!list->isRowHidden(0) && list->isRowHidden(1));
        tick();
        QCOMPARE(statusOf("clicks"), 403);
    }

    void sharingGoesWithHttpAndIsOffAtTheNextStart()
    {
        Desk desk;
        desk.open();
        for (int round = 0; round < 2; ++round) {
            desk.click("Share with class");
            QVERIFY(desk.snapshot().share->isOn() && desk.snapshot().http.isOn);
            desk.click("Back to the stage");
            if (round == 0)
                desk.click("HTTP switch");
            else
                desk.open();
            QVERIFY(!desk.snapshot().share->isOn());
        }
    }
};

MINIKAFKA_SUITE(ShareWindowTest)
#include "share_window_test.moc"
