#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/kit/widgets.h"
#include "ui/panels/charts/step_chart.h"

#include <QAbstractSpinBox>
#include <QDateTimeEdit>
#include <QGraphicsView>
#include <QLineEdit>
#include <QPlainTextEdit>

using namespace minikafka::ui;

/// A teacher's clicks on the real window.
class WindowTest : public QObject {
    Q_OBJECT

private:
    static QString flags(const Desk& desk, const std::string& group = "analytics")
    {
        const LaneScene lane = desk.lane(group);
        return lane.committed.label + (lane.position ? ", " + lane.position->label : "");
    }

private Q_SLOTS:
    void noShortcutHasTwoMeanings() // Qt would then do neither.
    {
        Desk desk;
        desk.open();
        QMap<QString, QString> meanings;
        for (const QAction* action : desk.window->findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                if (action->shortcutContext() == Qt::WindowShortcut)
                    QCOMPARE(std::exchange(meanings[keys.toString()], action->text()), QString());
            }
        }
        QVERIFY(meanings.size() > 30);
    }

    void aPresenterTurnsThroughTheTopics()
    {
        Desk desk;
        desk.open();
        for (const char* name : {"payments", "clicks"}) {
            desk.window->model().run(Command{command::CreateTopic{}, name});
            desk.settle();
        }
        desk.window->model().selectTopic("orders");
        desk.press({"F11"});
        for (const auto& [keys, topic] :
             {std::pair{"Ctrl+PgDown", "payments"}, {"Ctrl+PgDown", "clicks"}, {"Ctrl+PgUp", "payments"}}) {
            desk.press({keys});
            COMPARE_TEXT(desk.window->model().topicName(), topic);
        }
    }

    void theFirstStartLeadsThroughProduceConsumeCommitCrashAndRewind()
    {
        Desk desk;
        desk.open();
        QCOMPARE(flags(desk), "no commit");
        QCOMPARE(desk.find<QLineEdit>("Value")->text(), "{\"amount\": 42}");
        QVERIFY(!desk.find("Commit")->isEnabled());

        desk.click("Produce");
        VERIFY_CONTAINS(desk.folder.read("data/orders/log.jsonl"), "\"key\":\"user-1\",\"value\":{\"amount\":42}}");
        desk.click("×10");
        QCOMPARE(desk.activity(), "Appended 1–10");
        desk.click("Consume");
        QCOMPARE(flags(desk), "no commit, position 3");
        desk.click("Commit");
        desk.type("Records to consume", "5");
        desk.click("Consume");
        QCOMPARE(flags(desk), "committed 3, position 8");
        desk.click("Crash");
        QCOMPARE(flags(desk), "committed 3");
        desk.press({"Ctrl+R"});
        QCOMPARE(desk.activity(), "analytics processed 5 records again");
        desk.press({"Ctrl+M"});
        COMPARE_TEXT(desk.folder.read("data/orders/offsets.json"), "{\n  \"analytics\": 8\n}\n");
        desk.press({"Ctrl+B"});
        QCOMPARE(flags(desk), "committed 0, position 0");
    }

    void rewindGoesByAnAmountToAnOffsetOrToATime()
    {
        Desk desk;
        desk.folder.write("data/t/log.jsonl", logLines(10));
        desk.folder.write("data/t/offsets.json", "{\"g\": 9}");
        desk.open();
        desk.choose("By a number");
        desk.answer("2");
        QCOMPARE(flags(desk, "g"), "committed 7");
        desk.choose("To an offset");
        desk.answer("1");
        QCOMPARE(flags(desk, "g"), "committed 1");
        desk.choose("To a time");
        desk.find<QDateTimeEdit>("Rewind to a time")->setDateTime(QDateTime::fromMSecsSinceEpoch(1004));
        desk.click("Rewind");
        QCOMPARE(flags(desk, "g"), "committed 4");
    }

    void whatIsTypedIsStoredAndShownUntouched()
    {
        Desk desk;
        desk.open();
        desk.type("Key", "");
        desk.type("Value", "{\"z\": 19.90, \"a\": 9007199254740993}");
        desk.click("Produce");
        desk.type("Value", "<b>hello</b>");
        QTest::keyClick(desk.find("Value"), Qt::Key_Return);
        desk.settle();
        VERIFY_CONTAINS(desk.folder.read("data/orders/log.jsonl"), "\"key\":null,\"value\":\"<b>hello</b>\"}");

        QTest::mouseClick(&desk.stage(), Qt::LeftButton, {},
                          desk.stage().scene().strip.cellsRect({0, 1}).center().toPoint());
        desk.settle();
        const auto* record = desk.find<QPlainTextEdit>("The selected record");
        QVERIFY(record->toPlainText().endsWith("{\n  \"z\": 19.90,\n  \"a\": 9007199254740993\n}"));
        desk.choose("Value as hex");
        VERIFY_CONTAINS(record->toPlainText().toStdString(), "7b 22 7a 22 3a 31 39 2e");

        desk.choose("Files");
        desk.click("Produce");
        QVERIFY(eventually([&] {
            return desk.find<QPlainTextEdit>("log.jsonl")->toPlainText().toStdString() + "\n"
                   == desk.folder.read("data/orders/log.jsonl");
        }));
    }

    void aRecordThatIsTooLargeIsRefusedAndStaysInTheField()
    {
        Desk desk;
        desk.open();
        desk.type("Value", "x");
        desk.find<QLineEdit>("Value")->setText(QString(300, '['));
        desk.click("Produce");
        VERIFY_CONTAINS(desk.banner().toStdString(), "limit of 256");
        QCOMPARE(desk.find<QLineEdit>("Value")->text().size(), 300);
        desk.type("Value", "1");
        desk.click("Produce");
        QCOMPARE(desk.banner(), "");
    }

    void allOfALargeRecordCanBePagedThrough()
    {
        Desk desk;
        const std::string value = concat("\"", std::string(15000, 'x'), "the end\"");
        desk.folder.write("data/t/log.jsonl", concat("{\"offset\":0,\"value\":", value, "}\n"));
        desk.open();
        desk.window->model().selectRecord(0);
        desk.settle();
        QString whole = desk.find<QPlainTextEdit>("The selected record")->toPlainText();
        while (desk.find("Next")->isEnabled()) {
            desk.click("Next");
            whole += desk.find<QPlainTextEdit>("The selected record")->toPlainText();
        }
        QVERIFY(whole.toStdString().ends_with("\n" + value));
    }

    void clientsKeepGoingUntilTheyAreStopped()
    {
        Desk desk;
        desk.open();
        desk.choose("50 a second");
        desk.click("Keep producing");
        desk.click("Keep consuming");
        QVERIFY(eventually([&] { return desk.shown().lanes.at(0).committed >= 2; }));
        desk.click("Keep producing");
        QCOMPARE(desk.shown().producingPerSecond, 0);
        desk.click("Crash");
        QVERIFY(!desk.find<QCheckBox>("Keep consuming")->isChecked());
    }

    void topicsAndGroupsAreMadeByNameAndDeletedOnlyAfterAsking()
    {
        Desk desk;
        desk.open();
        desk.click("New topic");
        desk.answer("a b");
        VERIFY_CONTAINS(desk.find<QLabel>("Problem")->text().toStdString(), "Kafka's rule");
        desk.answer(" payments ");
        COMPARE_TEXT(desk.window->model().topicName(), "payments");

        desk.click("New group");
        desk.answer("<i>lab</i> 7");
        desk.click("Consume");
        desk.click("Commit");
        VERIFY_CONTAINS(desk.folder.read("data/payments/offsets.json"), "<i>lab</i> 7");
        desk.choose("Delete group");
        desk.click("Delete");
        COMPARE_TEXT(desk.folder.read("data/payments/offsets.json"), "{}\n");

        desk.choose("Delete topic");
        QTest::keyClick(desk.front(), Qt::Key_Return);
        desk.settle();
        QVERIFY(desk.folder.has("data/payments"));
        for (const char* topic : {"payments", "orders"}) {
            desk.choose("Delete topic");
            desk.click("Delete");
            QVERIFY(!desk.folder.has(Path("data") / topic));
        }
        QVERIFY(!desk.find("Produce")->isEnabled());
    }

    void theChartsFollowAndCanBeHoveredAndSaved()
    {
        Desk desk;
        desk.open();
        for (const char* button : {"×10", "Consume", "Commit", "Produce"})
            desk.click(button);
        auto* lag = desk.find<StepChart>("Chart of lag");
        QVERIFY(eventually([&] { return lag->shownData().x.size() == 5; }));
        QCOMPARE(lag->shownData().lines.at(0).values, (std::vector<std::optional<std::int64_t>>{{}, {}, {}, 7, 8}));
        QWidget* plot = lag->findChild<QGraphicsView*>()->viewport();
        QTest::mouseMove(desk.window->windowHandle(),
                         plot->mapTo(desk.window.get(), QPoint(plot->width() / 2, plot->height() / 2)));
        QVERIFY(eventually(
            [&] { return plot->parentWidget()->accessibleDescription().split('\n').contains("analytics: 7"); }));

        desk.choose("Save charts as CSV");
        desk.pickFile(desk.folder / "saved");
        QVERIFY(desk.folder.read("saved.csv").ends_with(",11,3,8\r\n"));
        desk.choose("Save charts as PNG");
        desk.pickFile(desk.folder / "saved.png");
        QVERIFY(QImage(qt(desk.folder / "saved.png")).width() > 1000);
    }

    void aFreshFolderLeavesTheOldOneWholeAndIsRemembered()
    {
        Desk desk;
        desk.open();
        desk.click("×10");
        desk.choose("Start a fresh folder");
        const std::string fresh = desk.snapshot().folder.path;
        VERIFY_CONTAINS(fresh, "/class-");
        QCOMPARE(desk.window->model().partition().highWatermark, 0);
        desk.open();
        COMPARE_TEXT(desk.snapshot().folder.path, fresh);

        desk.choose("Open a data folder");
        desk.pickFile(desk.folder / "data");
        QCOMPARE(desk.window->model().partition().highWatermark, 10);
    }

    void aFolderInUseIsExplainedWithAWayOut()
    {
        Desk desk;
        Workspace other(desktopPlatform(), {.holder = "the other one"}, false, [](const Event&) {});
        VERIFY_OK(other.openFolder(desk.folder / "data"));
        desk.open();
        VERIFY_CONTAINS(desk.banner().toStdString(), "in use by the other one");
        desk.click("Start fresh");
        QCOMPARE(desk.banner(), "");
        QVERIFY(desk.find("Produce")->isEnabled());
    }

    void recoveryAndEditsAreToldWithoutAClick()
    {
        Desk desk;
        desk.folder.write("data/t/log.jsonl", logLines(2) + "{\"off");
        desk.open();
        VERIFY_CONTAINS(desk.banner().toStdString(), "log.jsonl.torn-1");
        desk.click("Dismiss");
        desk.folder.write("data/t/log.jsonl", logLines(5));
        QVERIFY(eventually([&] { return desk.window->model().partition().highWatermark == 5; }));
        QCOMPARE(desk.activity(), "log.jsonl was edited");
    }

    void aNoticeGoesWhenItsFileIsMended()
    {
        Desk desk;
        desk.open();
        desk.folder.write("data/orders/offsets.json", "{bad");
        QVERIFY(eventually([&] { return desk.banner().contains("is not JSON"); }));
        QCOMPARE(desk.activity(), "About the files of orders");
        desk.folder.write("data/orders/offsets.json", "{}");
        QVERIFY(eventually([&] { return desk.banner().isEmpty(); }));
    }

    void anUnrelatedFolderIsNotWrittenToUnasked()
    {
        Desk desk;
        desk.folder.write("letters/first.txt", "Hello");
        desk.open();
        desk.choose("Open a data folder");
        desk.pickFile(desk.folder / "letters");
        QVERIFY(!desk.folder.has("letters/@cluster"));
        desk.click("Use it");
        QVERIFY(desk.folder.has("letters/@cluster") && !desk.folder.has("letters/orders"));
    }

    void aChartsLineLiesOnItsGridLineAfterAResize()
    {
        Desk desk;
        desk.open();
        desk.click("×10");
        auto* chart = desk.find<StepChart>("Chart of the high watermark and committed offsets");
        QVERIFY(eventually([&] { return chart->shownData().x.size() == 2; }));
        for (const int height : {900, 640}) {
            desk.window->resize(1280, height);
            desk.settle();
            // The line steps from 0 up to 10 half-way along. So the top grid line shows on the left, the line on the
            // right.
            const QImage picture = chart->grab().toImage();
            int y = 0;
            while (y < picture.height() - 1 && picture.pixelColor(60, y) != desk.theme.colours().border)
                ++y;
            QCOMPARE(picture.pixelColor(picture.width() * 6 / 10, y), desk.theme.colours().text);
        }
    }

    void theWindowComesBackAsItWasLeft()
    {
        Desk desk;
        desk.open();
        desk.window->resize(1200, 560);
        desk.click("New topic");
        desk.answer("second");
        desk.press({"Ctrl+T"});
        desk.choose("curl for PowerShell");
        desk.open();
        QCOMPARE(desk.window->height(), 560);
        QVERIFY(desk.theme.isDark());
        QCOMPARE(desk.find<QPushButton>("Show commands as")->text(), "curl for PowerShell");
        COMPARE_TEXT(desk.window->model().topicName(), "second");
    }

    void nothingIsClippedAtAnySupportedSize()
    {
        Desk desk;
        desk.folder.write(concat("data/", std::string(200, 'w'), "/log.jsonl"), logLines(3) + "damaged\n");
        desk.folder.write(
            concat("data/", std::string(200, 'w'), "/offsets.json"),
            concat("{\"a\":0,\"b\":0,\"c\":0,\"d\":0,\"e\":0,\"f\":0,\"", std::string(255, 'W'), "\":1}"));
        desk.open();
        desk.window->model().selectRecord(1);
        for (const QSize size :
             {QSize(1280, 720), QSize(1280, 650), QSize(1920, 1080), QSize(1130, 620), desk.window->minimumSize()}) {
            desk.window->resize(size);
            for (const char* tab : {"Activity", "Record", "Files"}) {
                desk.choose(tab);
                QCOMPARE(desk.window->size(), size);
                QCOMPARE(desk.clipped().join(", "), "");
            }
        }
    }

    void everyControlHasAName()
    {
        Desk desk;
        desk.open();
        for (const QWidget* widget : desk.window->findChildren<QWidget*>()) {
            const bool takesKeys = (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy();
            if (takesKeys && widget->isVisible())
                QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
        }
    }
};

MINIKAFKA_SUITE(WindowTest)
#include "window_test.moc"
