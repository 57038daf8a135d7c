#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/panels/activity/activity_model.h"

#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSvgRenderer>

using namespace minikafka::ui;

/// A teacher at the console, the timeline and the projector.
class TeachingWindowTest : public QObject {
    Q_OBJECT

private:
    static std::string enter(const Desk& desk, const QString& line)
    {
        desk.press({"Ctrl+J"});
        desk.type("Console", line);
        desk.press({"Return"});
        return desk.find<QPlainTextEdit>("Console reply")->toPlainText().toStdString();
    }
    static Offset end(const Desk& desk) { return desk.window->model().partition().highWatermark; }

private Q_SLOTS:
    void theConsoleActsAndTheStageFollows()
    {
        Desk desk;
        desk.open();
        enter(desk, "create clicks");
        enter(desk, "produce clicks <b>hi</b>");
        VERIFY_CONTAINS(enter(desk, "consume clicks billing"), "billing read offset 0\n  0  {\"value\":\"<b>hi</b>\"}");
        QVERIFY(desk.lane("billing").isSelected);
        VERIFY_CONTAINS(enter(desk, "seek clicks billing 9"), "between 0 and 1");
        QCOMPARE(desk.banner(), "");
        VERIFY_CONTAINS(enter(desk, "hlep"), "Did you mean \"help\"?");
        desk.press({"Esc"});
        QCOMPARE(desk.clipped().join(", "), "");
    }

    void theConsoleCompletesAndRemembers()
    {
        Desk desk;
        desk.open();
        desk.press({"Ctrl+J"});
        const auto line = [&] { return desk.find<QLineEdit>("Console"); };
        for (const char* start : {"rew", "o", "", "s"}) {
            QTest::keyClicks(line(), start);
            desk.press({"Tab"});
        }
        QCOMPARE(line()->text(), "rewind orders analytics start ");
        desk.type("Console", "st");
        for (const char* offered :
             {"stop-producing", "stop-consuming", "stop-member", "stop-worker", "stop-service", "start-service",
              "stop-broker", "start-broker", "stop-measuring", "stop-transfer", "stop-sharing", "step",
              "stop-following", "start", "stable", "start-offset", "stable-offset", "state", "stop-producing"}) {
            desk.press({"Tab"});
            QCOMPARE(line()->text(), offered);
        }

        enter(desk, "topics");
        enter(desk, "end orders");
        desk.open();
        desk.press({"Ctrl+J"});
        desk.type("Console", "draft");
        for (const auto& [key, text] :
             {std::pair("Up", "end orders"), {"Up", "topics"}, {"Down", "end orders"}, {"Down", "draft"}}) {
            desk.press({key});
            QCOMPARE(line()->text(), text);
        }
    }

    void activityGivesConsoleLinesAndSavesThem()
    {
        Desk desk;
        desk.open();
        desk.choose("Console lines");
        desk.click("×10");
        desk.click("Consume");
        desk.click("Crash");
        QCOMPARE(desk.activity(ActivityModel::CommandRole), "crash orders analytics");
        desk.click("Save script");
        desk.pickFile(desk.folder / "class.txt");
        VERIFY_CONTAINS(desk.folder.read("class.txt"),
                        "create orders\ncreate-group orders analytics\nproduce orders count=10 sample=0\nconsume "
                        "orders analytics 3\ncrash orders analytics\n");
    }

    void theLedgerIsMarkedInTheGroupsLane()
    {
        Desk desk;
        desk.open();
        desk.click("×10");
        desk.choose("Before processing");
        desk.choose("Just after processing");
        desk.answer("1");
        desk.click("Consume");
        const Lane lane = desk.lane("analytics").lane;
        QVERIFY(lane.runs == (std::vector<LedgerRun>{{{0, 2}, Fate::Once, 1}, {{2, 3}, Fate::Never, 0}}));
        QCOMPARE(lane.ledger.total, 42 + 79);

        const Scene scene = desk.stage().scene();
        const QImage picture = desk.stage().grab().toImage();
        const auto colourAt = [&](double offset, double y) {
            return picture.pixelColor(qRound(scene.strip.viewport.xOf(offset + 0.5)), qRound(y));
        };
        const double inLane = scene.lanes.at(0).rect.center().y() + 4;
        QCOMPARE(colourAt(1, inLane), desk.lane("analytics").colour);
        QCOMPARE(colourAt(2, inLane), desk.theme.colours().danger);
        QVERIFY(colourAt(4, inLane) != desk.lane("analytics").colour);
        QCOMPARE(colourAt(1, scene.layout.strip.bottom() + 8), desk.theme.colours().card); // A record gets no mark.
    }

    void runningClientsPauseAndStep()
    {
        Desk desk;
        desk.open();
        desk.click("Keep producing");
        desk.click("Pause");
        const Offset before = end(desk);
        desk.click("Step");
        desk.click("Step");
        QCOMPARE(end(desk), before + 2);
        desk.choose("4×");
        desk.click("Pause");
        QVERIFY(eventually([&] { return end(desk) > before + 4; }));
    }

    void aSandboxStepsBackScrubsAndBranches()
    {
        Desk desk;
        desk.open();
        desk.choose("Free sandbox");
        for (int press = 0; press < 4; ++press)
            desk.click("Produce");
        desk.click("Step back");
        QCOMPARE(end(desk), 3);
        QCOMPARE(desk.activity(), "Appended offset 2");

        auto* timeline = desk.find<QSlider>("Timeline");
        QTest::mousePress(timeline, Qt::LeftButton, {}, {timeline->width() - 2, 5});
        QTest::mouseMove(timeline, {timeline->width() / 4, 5});
        QTest::mouseRelease(timeline, Qt::LeftButton, {}, {timeline->width() / 4, 5});
        desk.settle();
        QCOMPARE(end(desk), 1);
        desk.click("Consume");
        QCOMPARE(timeline->maximum(), 2);
        desk.click("Start over");
        QCOMPARE(end(desk), 0);
    }

    void aPresenterHasLargeTypeAndAClicker()
    {
        Desk desk;
        desk.open();
        desk.choose("Free sandbox");
        desk.press({"F11"});
        QVERIFY(desk.window->isFullScreen());
        desk.window->resize(1280, 720); // The test's screen is no projector.
        desk.settle();
        QCOMPARE(desk.clipped().join(", "), "");
        QVERIFY(desk.stage().scene().strip.font(10).pixelSize() >= 18);
        QVERIFY(desk.find("Narration")->font().pixelSize() >= 24);

        desk.click("Produce");
        desk.press({"Ctrl+P"});
        desk.click("Consume");
        VERIFY_CONTAINS(desk.find<QLabel>("Narration")->text().toStdString(), "analytics read 0–1");
        desk.press({"PgUp"});
        desk.press({"PgUp"});
        QCOMPARE(end(desk), 1);
        VERIFY_CONTAINS(desk.find<QLabel>("Next line")->text().toStdString(), "Next: produce orders");
        desk.press({"PgDown"});
        VERIFY_CONTAINS(desk.find<QLabel>("Narration")->text().toStdString(), "Appended offset 1");
        const double cell = desk.stage().scene().strip.viewport.cellWidth;
        desk.press({"+"});
        QVERIFY(desk.stage().scene().strip.viewport.cellWidth > cell);
        enter(desk, "consume orders <i>");
        VERIFY_CONTAINS(desk.find<QLabel>("Narration")->text().toStdString(), "&lt;i&gt; read");

        desk.press({"Esc"});
        QVERIFY(desk.window->menuWidget()->isHidden());
        desk.press({"Esc"});
        QVERIFY(desk.window->menuWidget()->isVisible());
        QCOMPARE(desk.clipped().join(", "), "");
    }

    void theStageIsCopiedAndSavedForSlides()
    {
        Desk desk;
        desk.open();
        enter(desk, "produce orders key=<a&b> 1");
        desk.press({"Esc"});
        desk.choose("Copy the stage as PNG");
        QVERIFY(QGuiApplication::clipboard()->image().width() >= 2000);
        desk.choose("Save the stage as PNG");
        desk.pickFile(desk.folder / "stage.png");
        QCOMPARE(QImage(qt(desk.folder / "stage.png")).size(), QGuiApplication::clipboard()->image().size());

        desk.choose("Save the stage as SVG");
        desk.pickFile(desk.folder / "stage.svg");
        QVERIFY(QSvgRenderer(QString(qt(desk.folder / "stage.svg"))).isValid());
        VERIFY_CONTAINS(desk.folder.read("stage.svg"), "&lt;a&amp;b&gt;");
        VERIFY_CONTAINS(desk.folder.read("stage.svg"), "high watermark 1");
    }
};

MINIKAFKA_SUITE(TeachingWindowTest)
#include "teaching_window_test.moc"
