#include "core/kafka/record/record_json.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "tests/support/programs.h"
#include "ui/panels/activity/activity_model.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListView>
#include <QTcpServer>

using namespace minikafka::ui;

/// The window and real curl, on one log.
class HttpWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatCurlDoesIsSeenOnStage()
    {
        NEEDS_UNIX("bash or curl");
        Desk desk;
        desk.open();
        desk.click("×10");
        VERIFY_CONTAINS(curl({desk.url("/topics/orders/produce"), "-d", "{\"key\":\"k\",\"value\":7}"}),
                        "\"offset\":10");
        curl({desk.url("/topics/orders/commit"), "-d", "{\"group\":\"billing\",\"next_offset\":4}"});
        curl({desk.url("/topics/orders/consume?group=billing&limit=2")});
        QVERIFY(eventually([&] { return desk.activity() == "billing read 4–5"; }));
        desk.settle();

        const LaneScene billing = desk.lane("billing");
        QCOMPARE(billing.committed.label, "committed 4");
        QVERIFY(!billing.position && billing.lane.lastFetch == (OffsetRange{4, 6}));
        COMPARE_TEXT(desk.shown().topic->strip.records.back().value, "7");

        curl({desk.url("/topics/orders/produce"), "-d", "{value:7}"});
        QVERIFY(eventually([&] { return desk.activity() == "Refused: POST /topics/orders/produce"; }));
        QCOMPARE(desk.banner(), "");
    }

    void aCopiedCommandDoesTheSameInBashAndNothingElse()
    {
        NEEDS_UNIX("bash or curl");
        Desk desk;
        desk.open();
        const QString hostile = QString("it's \"$(touch %1)\" `x` \\ !! ; é").arg(qt(desk.folder / "ran"));
        desk.type("Key", "x");
        desk.find<QLineEdit>("Key")->setText(hostile);
        desk.find<QLineEdit>("Value")->setText(hostile);
        desk.click("Produce");
        auto* list = desk.find<QListView>("Activity");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 0)).center());

        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("no_proxy", "*");
        QCOMPARE(runProgram("bash", {"-c", QApplication::clipboard()->text()}, environment).status, 0);
        const auto lines = QByteArray::fromStdString(desk.folder.read("data/orders/log.jsonl")).split('\n');
        const Payload clicked = parseRecordJson(lines.at(0).toStdString())->payload;
        QCOMPARE(clicked.key, NullableBytes(hostile.toStdString()));
        QVERIFY(parseRecordJson(lines.at(1).toStdString())->payload == clicked);
        QVERIFY(!desk.folder.has("ran"));

        desk.click("Consume");
        desk.click("Crash");
        QCOMPARE(desk.activity(ActivityModel::CommandRole), "");
    }

    void theSwitchClosesAndOpensThePort()
    {
        NEEDS_UNIX("bash or curl");
        Desk desk;
        desk.open();
        const QString topics = desk.url("/topics");
        const QRect place = desk.find("HTTP switch")->geometry();
        desk.click("HTTP switch");
        QCOMPARE(desk.find("HTTP switch")->geometry(), place);
        QCOMPARE(desk.find<QAbstractButton>("HTTP switch")->text(), "HTTP off");
        VERIFY_CONTAINS(curl({topics}), "curl: (7)");
        desk.click("HTTP switch");
        VERIFY_CONTAINS(curl({topics}), "orders");
    }

    void aSecondWindowHearsOfTheFolderBeforeThePort()
    {
        Desk desk;
        Workspace first(desktopPlatform(), {}, false, [](const Event&) {});
        VERIFY_OK(first.openFolder(desk.folder / "data"));
        VERIFY_OK(first.ports()->http->start(0));
        desk.open(first.ports()->http->state().port);
        VERIFY_CONTAINS(desk.banner().toStdString(), "choose another data folder");
    }

    void aTakenPortStillOpensTheWindowAndOffersAnother()
    {
        NEEDS_UNIX("bash or curl");
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost));
        Desk desk;
        desk.open(squatter.serverPort());
        VERIFY_CONTAINS(desk.banner().toStdString(), "is in use by another program");
        desk.click("Produce");
        desk.click(QString("Use port %1").arg(desk.snapshot().http.suggestedPort));
        QCOMPARE(desk.banner(), "");
        VERIFY_CONTAINS(curl({desk.url("/topics/orders/consume")}), "user-1");
        VERIFY_CONTAINS(desk.activity(ActivityModel::CommandRole).toStdString(), desk.url("/").toStdString());
    }
};

MINIKAFKA_SUITE(HttpWindowTest)
#include "http_window_test.moc"
