#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/panels/lab/lab_panel.h"

#include <QScrollArea>
#include <QScrollBar>

using namespace minikafka::ui;

/// A teacher's clicks in the speed lab.
class LabWindowTest : public QObject {
    Q_OBJECT

private:
    static void waitForLab(const Desk& desk)
    {
        QVERIFY(QTest::qWaitFor([&] { return !desk.snapshot().lab.running; }, 120'000));
        desk.settle();
    }
    static std::string findings(const Desk& desk) { return desk.find<QLabel>("Findings")->text().toStdString(); }

private Q_SLOTS:
    void theClassGuessesAndThenTheBarsGrow()
    {
        Desk desk;
        desk.open();
        QVERIFY(!desk.window->findChild<LabPanel*>()->isVisible());
        desk.press({"Ctrl+E"});
        QVERIFY(!desk.stage().isVisible());
        desk.click("One number");
        QCOMPARE(desk.find("Results")->accessibleDescription(), "Not measured yet.");
        QVERIFY(!desk.find("Measure")->isEnabled());
        desk.click("Guess 1,000×");
        desk.click("Measure");
        waitForLab(desk);
        VERIFY_CONTAINS(findings(desk), "You guessed 1,000×");

        desk.click("Bytes");
        VERIFY_CONTAINS(desk.find("Results")->accessibleDescription().toStdString(), "Commit once: 118 B.");
        desk.click("Calls");
        const auto lengths = desk.find<LabChart>("Results")->scene().finalLengths();
        QCOMPARE(lengths.at(0) / lengths.at(2), 10'000.0 / 20);

        desk.choose("Save this experiment as PNG");
        desk.pickFile(desk.folder / "ack.png");
        QCOMPARE(QImage(qt(desk.folder / "ack.png")).width(), 2'000);
        desk.choose("Save all results as CSV");
        desk.pickFile(desk.folder / "all.csv");
        VERIFY_CONTAINS(desk.folder.read("all.csv"), "Commit after 500,kafka");

        desk.press({"Ctrl+P"}); // What happens on the stage should be seen.
        QVERIFY(desk.stage().isVisible());
    }

    void cancelAndFailureLeaveThePanelReady()
    {
        Desk desk;
        desk.open();
        desk.press({"Ctrl+E"});
        desk.choose("Measure all five");
        QVERIFY(desk.find("Progress"));
        desk.click("Cancel");
        waitForLab(desk);
        QVERIFY(!desk.snapshot().lab.finished.contains(Experiment::Index));
        QVERIFY(!desk.folder.has("data/@cluster/lab"));

        desk.folder.write("data/@cluster/lab", "a file in the way");
        desk.click("Guess the same");
        desk.click("Measure");
        waitForLab(desk);
        VERIFY_CONTAINS(findings(desk), "The lab needs a scratch folder");
        QVERIFY(desk.find("Measure")->isEnabled());
    }

    void everyExperimentFitsEveryWindow()
    {
        Desk desk;
        desk.open();
        desk.press({"Ctrl+E"});
        for (const bool isPresented : {false, true}) {
            if (isPresented)
                desk.press({"F11"});
            for (const QSize size : {QSize(1280, 720), QSize(1920, 1080), desk.window->minimumSize()}) {
                desk.window->resize(size);
                desk.settle();
                for (const Experiment experiment : allExperiments) {
                    desk.click(QString::fromStdString(lab::planOf(experiment).title));
                    QCOMPARE(desk.clipped().join(", "), "");
                    const auto* scroller = desk.window->findChild<QScrollArea*>("labScroller");
                    QVERIFY(size.height() < 720 || scroller->verticalScrollBar()->maximum() == 0);
                }
            }
        }
    }

    void aDoubleClickMeasuresAndDoesNotCancel()
    {
        Desk desk;
        desk.open();
        desk.press({"Ctrl+E"});
        desk.click("One number");
        desk.click("Guess the same");
        for (const char* name : {"Measure", "Cancel"}) {
            for (QAbstractButton* button : desk.window->findChildren<QAbstractButton*>()) {
                if (button->accessibleName() == name)
                    button->click();
            }
        }
        desk.settle();
        waitForLab(desk);
        VERIFY_CONTAINS(findings(desk), "Marking each message took");
    }

    void inALessonAClickerAsksForTheGuessFirst()
    {
        Desk desk;
        desk.open();
        desk.choose("14  Why");
        desk.window->model().inClassroom([](Classroom& room) { room.goToStep(3); });
        desk.press({"F11"});
        desk.press({"PgDown"});
        QVERIFY(!desk.snapshot().lab.running);
        desk.click("Guess 100×");
        desk.press({"PgDown"});
        waitForLab(desk);
        VERIFY_CONTAINS(findings(desk), "You guessed 100×");
        QCOMPARE(desk.snapshot().lesson->phase, LessonState::Phase::Explain);
    }

    void aClickerMeasuresAndMovesOn()
    {
        Desk desk;
        desk.open();
        desk.press({"F11"});
        desk.press({"Ctrl+E"});
        desk.click("Index");
        desk.press({"PgUp"});
        desk.press({"PgDown"});
        waitForLab(desk);
        VERIFY_CONTAINS(findings(desk), "Marking each message took");
        desk.press({"PgDown"});
        VERIFY_CONTAINS(desk.find<QLabel>("Claim")->text().toStdString(), "jumps to an offset");
    }

    void theWholePictureIsSteppedOnTheStage()
    {
        Desk desk;
        desk.open();
        desk.press({"Ctrl+E"});
        desk.click("Whole picture");
        QVERIFY(desk.stage().isVisible());
        desk.click("One");
        desk.click("Try it");
        desk.click("10,000 events arrive");
        QCOMPARE(desk.stage().scene().lingering, 10'000);
        desk.click("Send the batch");
        QVERIFY(eventually([&] { return desk.shown().topic->isComplete; }));
        QVERIFY(desk.shown().topic->strip.batches.back().offsets == (OffsetRange{500'000, 510'000}));
        QVERIFY(desk.stage().scene().strip.viewport.first < 490'000);

        desk.click("Next");
        desk.click("One batch at most");
        desk.click("Try it");
        desk.click("Find offset 500,000");
        desk.click("Consume");
        desk.click("Next");
        desk.click("One number");
        desk.click("Try it");
        desk.click("Commit");
        QCOMPARE(desk.lane("analytics").committed.label, "committed 510,000");
        QCOMPARE(desk.snapshot().course.standings.at(14), Standing::Solved);
    }
};

MINIKAFKA_SUITE(LabWindowTest)
#include "lab_window_test.moc"
