#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "tests/support/kafka_client.h"
#include "tests/support/school.h"
#include "ui/panels/protocol/connect_dialog.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QListView>
#include <QPlainTextEdit>
#include <QTabBar>

using namespace minikafka::ui;
using namespace minikafka::wire;

class ProtocolWindowTest : public QObject {
    Q_OBJECT

    static int openPort(Desk& desk)
    {
        desk.open();
        desk.choose("Use another Kafka port");
        desk.answer("0");
        desk.settle();
        return desk.snapshot().kafka.port;
    }

    static QString lines(const Desk& desk)
    {
        const QAbstractItemModel* model = desk.find<QListView>("Requests and answers")->model();
        QStringList all;
        for (int row = 0; row < model->rowCount(); ++row)
            all << model->index(row, 0).data().toString().replace('\n', " | ");
        return all.join('\n');
    }

private Q_SLOTS:
    void aClientAppearsUnderItsIdAndItsRequestsInPlainWords()
    {
        Desk desk;
        RawClient client(openPort(desk));
        const QAbstractItemModelTester tester(desk.find<QListView>("Requests and answers")->model());
        client.send(framed(encodeRequest<Produce>(produceRequest("orders", batchOf({1, 2})), 8, 1, "<b>till</b>")));
        client.send(framed(encodeRequest<Fetch>(fetchRequest("orders", 2), 11, 2, "reader")));
        client.send(framed(encodeRequest<Fetch>(fetchRequest("orders", 9), 11, 3, "reader")));
        const QString produced
            = "Produce v8 from <b>till</b> | Append 2 records to orders-0 (79 B, acks=all) | Stored at offset 0";
        const QString refused = "Fetch v11 from reader | orders-0 from offset 9 | orders-0: OFFSET_OUT_OF_RANGE. The "
                                "log goes from 0 to 2.";
        QTRY_COMPARE(lines(desk), refused + "\n" + produced);
        QCOMPARE(desk.find("Kafka clients")->accessibleDescription(), "<b>till</b> wrote 2 records");
        QVERIFY(desk.find("Kafka clients")->toolTip().contains("&lt;b&gt;"));

        desk.click("Heartbeats");
        QVERIFY(lines(desk).contains("Nothing new"));
        desk.type("Filter the requests", " TILL  append");
        QCOMPARE(lines(desk), produced);

        auto* list = desk.find<QListView>("Requests and answers");
        const QPoint first = list->visualRect(list->model()->index(0, 0)).center();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, first);
        QTest::mouseDClick(list->viewport(), Qt::LeftButton, {}, first);
        QVERIFY(desk.find<QPlainTextEdit>("Request")->toPlainText().contains("records: 79 B"));
        QVERIFY(desk.find<QPlainTextEdit>("Response")->toPlainText().contains("baseOffset: 0"));
        desk.click("Close");

        desk.click("Kafka switch");
        QVERIFY(client.waitUntilClosed());
        QTRY_VERIFY(desk.find("Kafka clients")->accessibleDescription().endsWith("gone"));
    }

    void theShareDialogSaysHowAKafkaClientLogsIn()
    {
        Desk desk;
        const int port = openPort(desk);
        desk.click("Share with class");
        QTRY_VERIFY(!desk.snapshot().kafka.networkAddress.empty());
        QVERIFY(desk.find<QLabel>("Kafka login")->text().contains(QString("port %1, SASL/PLAIN").arg(port)));
    }

    void aRepeatedCommitStaysOneLine()
    {
        Desk desk;
        RawClient client(openPort(desk));
        for (const int offset : {0, 0, 0, 1}) {
            client.send(
                framed(encodeRequest<OffsetCommit>({.group = "g", .topics = {{"orders", {{0, offset}}}}}, 7, 1, "c")));
            QTest::qWait(300); // Quicker repeats of any request are merged anyway.
        }
        QTRY_VERIFY(lines(desk).contains("Committed 1"));
        QCOMPARE(lines(desk).count("Committed 0"), 1);
    }

    void connectGivesEachSnippetThisPortAndTopic()
    {
        Desk desk;
        const int port = openPort(desk);
        desk.window->model().run(Command{command::CreateTopic{}, "clicks"});
        desk.window->model().selectTopic("clicks");
        desk.settle();
        desk.click("Connect…");
        auto* languages = desk.find<QTabBar>("Client");
        QCOMPARE(languages->count(), 5);
        for (int tab = 0; tab < languages->count(); ++tab) {
            languages->setCurrentIndex(tab);
            desk.click("Copy");
            const QString copied = QGuiApplication::clipboard()->text();
            QVERIFY(copied.contains(QString("127.0.0.1:%1").arg(port)) && copied.contains("clicks")
                    && !copied.contains("orders"));
        }
        desk.click("Close");
        QVERIFY(!snippetFor("kcat.sh", 1, "a; reboot").contains("reboot"));
    }

    void everyTabFitsEveryWindow()
    {
        Desk desk;
        openPort(desk);
        desk.window->model().run(Command{command::CreateTopic{{.replicas = 3}}, "t"});
        desk.window->model().selectTopic("t");
        for (const QSize size : {QSize(1920, 1080), QSize(1280, 720), QSize(1130, 660), desk.window->minimumSize()}) {
            desk.window->resize(size);
            desk.settle();
            QCOMPARE(desk.window->size(), size);
            QCOMPARE(desk.clipped().join(", "), "");
        }
    }

    void theLessonShowsTheExchangeBelowTheStageAndStepsBack()
    {
        Desk desk;
        desk.open();
        desk.choose("26  What");
        desk.window->model().inClassroom([](Classroom& room) { predictChoice(room, 0); });
        desk.settle();
        desk.click("Send its next request");
        desk.click("Send its next request");
        QTRY_VERIFY(lines(desk).startsWith("Metadata v4 from kcat"));
        QVERIFY(desk.find("Requests and answers")->width() > 600);
        desk.click("Step back");
        QTRY_VERIFY(lines(desk).startsWith("ApiVersions v3 from kcat | Which requests do you know? I am librdkafka"));
        for (int press = 0; press < 2; ++press) {
            desk.choose("Present");
            desk.settle();
            QVERIFY(lines(desk).startsWith("ApiVersions"));
        }
    }
};

MINIKAFKA_SUITE(ProtocolWindowTest)
#include "protocol_window_test.moc"
