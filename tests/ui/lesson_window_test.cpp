#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "tests/support/programs.h"
#include "tests/support/school.h"
#include "ui/kit/widgets.h"
#include "ui/panels/lesson/pointer.h"
#include "ui/panels/lesson/prose.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <QTabBar>
#include <QTextBlock>

using namespace minikafka::ui;
using Phase = LessonState::Phase;

/// A student's clicks in the lessons.
class LessonWindowTest : public QObject {
    Q_OBJECT

private:
    static QString pageText(const Desk& desk)
    {
        QStringList parts;
        for (const Prose* prose :
             desk.window->findChild<QScrollArea*>("bareScroller")->widget()->findChildren<Prose*>())
            parts << prose->accessibleName();
        return parts.join("|");
    }

    static QStringList ringed(const Desk& desk)
    {
        QStringList names;
        for (const QWidget* ring : desk.window->findChildren<QWidget*>("ring")) {
            const QWidget* target = desk.find(ring->accessibleDescription());
            if (ring->isVisible()
                && ring->geometry().center() == target->mapTo(desk.window.get(), target->rect().center()))
                names << target->accessibleName();
        }
        return names;
    }

    static int overflow(const Desk& desk)
    {
        for (int round = 0; round < 6; ++round) // A new page, its layout, and the layouts around it.
            QCoreApplication::processEvents();
        return desk.window->findChild<QScrollArea*>("bareScroller")->verticalScrollBar()->maximum();
    }

private Q_SLOTS:
    void aNewUserIsOfferedTheFirstLessonAndClicksThroughIt()
    {
        Desk desk;
        desk.open();
        desk.click("Start lesson 1");
        QVERIFY(!desk.find("Try it")->isEnabled());
        QCOMPARE(ringed(desk), QStringList());
        desk.click("3");
        desk.click("Try it");
        QCOMPARE(ringed(desk), QStringList{"Produce"});
        desk.click("Hint");
        VERIFY_CONTAINS(pageText(desk).toStdString(), "the blue button");
        for (int press = 0; press < 3; ++press)
            desk.click("Produce");
        VERIFY_CONTAINS(pageText(desk).toStdString(), "People count from 1");

        desk.click("Next");
        desk.click("Still there, exactly as they were");
        desk.click("Try it");
        desk.click("Consume");
        VERIFY_CONTAINS(pageText(desk).toStdString(), "You were right");

        desk.open();
        QVERIFY(!desk.window->findChild<QWidget*>("offer")->isVisible());
        desk.choose("1  A log");
        QCOMPARE(desk.find<QLabel>("Title of the step")->text(), "A second reader");
        desk.click("All three");
        desk.click("Try it");
        desk.click("New group");
        desk.answer("billing");
        QCOMPARE(ringed(desk), QStringList{"Consume"});
        desk.click("Consume");
        QCOMPARE(desk.snapshot().course.standings.at(0), Standing::Solved);

        desk.click("Close the lesson");
        QVERIFY(!desk.snapshot().sandbox);
        COMPARE_TEXT(desk.folder.read("data/orders/log.jsonl"), "");
    }

    void everyPageOfTheCourseFitsItsPanel()
    {
        Desk desk;
        desk.open();
        WindowModel& model = desk.window->model();
        std::string tooLong;
        const auto checkFit = [&](const LessonStep& step) {
            if (const int pixels = overflow(desk); pixels > 0)
                append(tooLong, step.title, ", phase ", static_cast<int>(desk.snapshot().lesson->phase), ": ", pixels,
                       " px. ");
        };
        for (const LessonPtr& lesson : builtInLessons()) {
            desk.engine->inClassroom([&](Classroom& room) { return room.openLesson(lesson->id); });
            for (std::size_t index = 0; index < lesson->steps.size(); ++index) {
                const LessonStep& step = lesson->steps[index];
                model.inClassroom([index](Classroom& room) { room.goToStep(index); });
                desk.settle();
                checkFit(step);

                const auto wordiest
                    = std::max_element(step.choices.begin(), step.choices.end(), [](const Choice& a, const Choice& b) {
                          return a.text.size() + a.reason.size() < b.text.size() + b.reason.size();
                      });
                model.inClassroom([choice = std::size_t(wordiest - step.choices.begin())](Classroom& room) {
                    predictChoice(room, choice);
                });
                desk.settle();
                desk.click("Hint");
                checkFit(step);

                for (const ScriptLine& line : step.solution) {
                    if (line.command.as<command::Measure>()) // As a replay does it. The lab has tests of its own.
                        model.inClassroom([line](Classroom& room) {
                            room.sessionOnStage()->run(line.command, Origin::Window, [](const Result<void>&) {});
                        });
                    else
                        model.run(line.command);
                }
                desk.settle();
                QCOMPARE(desk.snapshot().lesson->phase, Phase::Explain);
                checkFit(step);
                QCOMPARE(desk.clipped().join(", "), "");
            }
        }
        COMPARE_TEXT(tooLong, "");
    }

    void aLessonFitsASmallWindowAndHasEveryControlItMayPointAt()
    {
        Desk desk;
        desk.open();
        const auto names = controlNames();
        std::set<std::string_view> unseen(names.begin(), names.end());
        for (const QString lesson : {"11  Checksums", "14  Why", "17  Sharing", "22  High", "27  The life",
                                     "33  A service", "37  All or", "43  The lock"}) {
            desk.choose(lesson);
            desk.window->model().inClassroom([](Classroom& room) { predictChoice(room, 0); });
            if (lesson.startsWith("22"))
                desk.window->model().run(Command{command::AlterTopic{{.replicas = maxBrokers}}, "orders"});
            if (lesson.startsWith("27"))
                desk.engine->enter("follow orders");
            desk.settle();
            for (const QWidget* widget : desk.window->findChildren<QWidget*>()) {
                if (widget->isVisible() && widget->focusPolicy() != Qt::NoFocus)
                    std::erase_if(unseen, [&](auto it) { return widgetNameOf(it) == widget->accessibleName(); });
            }
        }
        COMPARE_TEXT(unseen.empty() ? "" : *unseen.begin(), "");
        for (const char* lesson : {"7  The poison", "12  Retention", "14  Why", "17  Sharing", "24  Available"}) {
            desk.choose(lesson);
            for (const QSize size : {QSize(1920, 1080), QSize(1240, 670), QSize(1240, 650), QSize(1130, 620),
                                     desk.window->minimumSize()}) {
                desk.window->resize(size);
                desk.settle();
                QCOMPARE(desk.window->size(), size);
                QCOMPARE(desk.clipped().join(", "), "");
            }
        }
    }

    void theAnswerIsCoveredUntilThePredictionIsMade()
    {
        Desk desk;
        desk.open();
        desk.choose("6  Lag");
        QVERIFY(desk.stage().scene().hidesLag);
        desk.click("8");
        desk.click("Try it");
        QVERIFY(!desk.stage().scene().hidesLag);

        desk.choose("3  Commit the next");
        QCOMPARE(desk.lane("analytics").position->label, "position ?");
        QCOMPARE(desk.find<QAbstractButton>("Commit")->text(), "Commit");

        desk.choose("24  Available");
        QCOMPARE(desk.stage().scene().footnote.text, "");
        desk.click("No, the partition stays offline");
        desk.click("Try it");
        VERIFY_CONTAINS(desk.stage().scene().footnote.text.toStdString(), "may lead");

        desk.choose("38  The open");
        QVERIFY(!desk.stage().scene().strip.log.firstUnstableOffset);
        desk.type("Your number", "2");
        desk.click("Try it");
        QCOMPARE(desk.stage().scene().strip.log.lastStableOffset(), 2);
    }

    void ringsSayWhatComesFirstAndAskForNoMemberTooMany()
    {
        Desk desk;
        desk.open();
        desk.choose("43  The lock");
        desk.click("When the lock has run out");
        desk.click("Try it");
        QCOMPARE(ringed(desk), QStringList({"Acquire", "Add worker"}));
        QCOMPARE(desk.find("Use this as number 2")->accessibleDescription(), "Add worker");
        desk.click("Acquire");
        desk.click("Add worker");
        QVERIFY(!ringed(desk).contains("Add worker"));

        desk.choose("37  All or");
        COMPARE_TEXT(desk.window->model().lane()->group, "ledger");
    }

    void aClickerPlaysALongWait()
    {
        Desk desk;
        desk.open();
        desk.choose("31  A rolling");
        desk.press({"F11"});
        desk.press({"PgDown"});
        desk.press({"PgDown"});
        QVERIFY(desk.snapshot().time.isPaused);
        desk.press({"PgDown"});
        QVERIFY(!desk.snapshot().time.isPaused);
        desk.press({"PgDown"});
        QVERIFY(desk.snapshot().time.isPaused);
    }

    void afterASlipThePointerGoesToStepBack()
    {
        Desk desk;
        desk.open();
        desk.choose("2  Position");
        desk.click("2 and 3");
        desk.click("Try it");
        desk.click("Commit");
        QCOMPARE(ringed(desk), QStringList{"Step back"});
        VERIFY_CONTAINS(pageText(desk).toStdString(), "out of reach");
        desk.click("Step back");
        QCOMPARE(ringed(desk), QStringList{"Consume"});
    }

    void aClickerTakesARoomThroughALesson()
    {
        Desk desk;
        desk.open();
        desk.choose("4  Rewind");
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        desk.press({"Ctrl+T"});
        QVERIFY(desk.find<Card>("Stage")->title()->font().pixelSize() > 18);
        QCOMPARE(desk.clipped().join(", "), "");
        desk.click("Choice C");
        desk.press({"PgDown"});
        QCOMPARE(desk.lane("analytics").committed.label, "committed 4");
        desk.press({"PgDown"});
        QVERIFY(desk.find("The answer: Nothing at all"));
        desk.press({"PgDown"});
        QCOMPARE(desk.snapshot().lesson->step, 1U);
        desk.press({"PgUp"});
        QCOMPARE(desk.snapshot().lesson->step, 0U);

        desk.press({"PgDown"}); // With no vote, the task is shown before anything is done.
        QCOMPARE(std::pair(desk.snapshot().lesson->phase, desk.snapshot().sandbox->point),
                 std::pair(Phase::Act, std::size_t(0)));
        QVERIFY(desk.snapshot().time.isPaused);
        desk.press({"PgDown"});
        desk.press({"PgDown"});
        desk.click("Next step");
        QCOMPARE(desk.snapshot().lesson->step, 1U);

        desk.press({"F11"});
        desk.press({"Ctrl+W"});
        QCOMPARE(desk.find<QSpinBox>("Records to consume")->value(), 3);
    }

    void aRoomThatVotesWronglyHearsWhyAndThenTheWholeExplanation()
    {
        Desk desk;
        desk.open();
        desk.choose("2  Position");
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        QCoreApplication::processEvents();
        desk.click("Choice A");
        desk.press({"PgDown"});
        QString said;
        for (const Prose* prose : desk.window->findChildren<Prose*>()) {
            if (prose->isVisible() && prose->accessibleName().startsWith("You said: 0 and 1 again. In many queues"))
                said = prose->accessibleName();
        }
        QVERIFY2(said.endsWith("read but not committed."), qPrintable(said));
        QCOMPARE(desk.clipped().join(", "), "");
    }

    void aStepOpensWithItsOwnPictureWhateverCameBefore()
    {
        Desk desk;
        desk.open();
        for (const char* line : {"create t format=segments", "produce t count=3", "commit t g 1"})
            desk.window->model().run(parseCommand(line).value().value());
        desk.window->model().selectTopic("__consumer_offsets"); // The lesson has one too.
        desk.settle();
        desk.choose("Show bytes");
        desk.choose("Record");
        desk.choose("15  The whole picture");
        QVERIFY(eventually([&] { return desk.stage().scene().strip.viewport.first < 490'000; }));
        QVERIFY(!desk.find<QAbstractButton>("Show bytes")->isChecked());
        QVERIFY(desk.find<QTabBar>("Details")->currentIndex() == 0);
    }

    void everyMenuFitsAProjector()
    {
        Desk desk;
        desk.open();
        const auto takesARow = [](const QAction* it) { return it->isVisible() && !it->isSeparator(); };
        for (const QMenu* menu : desk.window->findChildren<QMenu*>())
            QVERIFY2(std::ranges::count_if(menu->actions(), takesARow) <= 22, qPrintable(menu->title()));
    }

    void noTwoItemsOfAMenuShareAKey()
    {
        Desk desk;
        desk.open();
        QStringList clashes;
        for (const QMenu* menu : desk.window->findChild<QMenuBar*>()->findChildren<QMenu*>()) {
            QMap<QKeySequence, QString> taken;
            for (const QAction* item : menu->actions()) {
                const qsizetype mark = item->text().indexOf('&');
                const QKeySequence key(mark < 0 ? QString() : item->text().mid(mark + 1, 1));
                if (!key.isEmpty() && taken.contains(key))
                    clashes << taken[key] + " and " + item->text();
                taken[key] = item->text();
            }
        }
        QVERIFY2(clashes.isEmpty(), qPrintable(clashes.join("; ")));
    }

    void showMePlaysTheSolutionByItself()
    {
        Desk desk;
        desk.open();
        desk.choose("3  Commit the next");
        desk.click("8, the next one to read");
        desk.click("Try it");
        desk.click("Show me");
        QVERIFY(eventually([&] { return desk.snapshot().lesson->phase == Phase::Explain; }));
        QCOMPARE(desk.snapshot().lesson->standings.at(0), Standing::Shown);
        desk.settle();
        desk.click("Try it yourself");
        QCOMPARE(desk.lane("analytics").committed.label, "committed 5");
    }

    void aTeachersOwnFileOpensFromTheMenuOrSaysWhyNot()
    {
        Desk desk;
        desk.folder.write("own.md", "# Mine\n\n## One\n```setup\nprodcue t\n```\n");
        desk.open();
        desk.choose("Open a lesson file");
        desk.pickFile(desk.folder / "own.md");
        VERIFY_CONTAINS(desk.banner().toStdString(), "own.md: Line 5: There is no command \"prodcue\"");

        desk.choose("Open a lesson file");
        desk.pickFile(fixture("catching-up.md"));
        QCOMPARE(desk.banner(), "");
        desk.click("Consume");
        desk.click("Commit");
        desk.choose("Export my work");
        desk.answer("=1+1");
        desk.pickFile(desk.folder / "work.json");
        const Finished marked = runProgram(
            binary(), {"check", qt(fixture("catching-up.md")), "--answers", qt(desk.folder / "work.json")});
        VERIFY_CONTAINS(marked.out, concat("'=1+1,", (desk.folder / "work.json").string(), ",1,0,,met"));
    }

    void aLessonsProseReachesNothing()
    {
        const Prose prose("<img src=\":/icons/check.svg\"> **a** ![b](:/icons/check.svg) [c](file:///etc) <b>d</b>", 14,
                          Qt::black);
        const QTextDocument& document = *prose.findChild<QTextDocument*>();
        VERIFY_CONTAINS(document.toPlainText().toStdString(), "<b>d</b>");
        for (auto piece = document.begin().begin(); !piece.atEnd(); ++piece)
            QVERIFY(!piece.fragment().charFormat().isImageFormat() && !piece.fragment().charFormat().isAnchor());
    }

    void theSandboxAnswersTheLessonsOwnCurlCommand()
    {
        NEEDS_UNIX("bash or curl");
        if (!http::Server::isAvailable())
            QSKIP("This build has no HTTP.");
        Desk desk;
        desk.open();
        VERIFY_CONTAINS(curl({desk.url("/lesson/topics")}), "No lesson or sandbox is open");
        const QString workspace = desk.url("/topics/orders/produce?value=1");
        desk.choose("8  From your");
        desk.click("The broker, as it appends");
        desk.click("Try it");

        curl({"-X", "POST", workspace});
        QVERIFY(eventually([&] { return desk.banner().contains("went to your data folder"); }));
        QCOMPARE(desk.snapshot().lesson->phase, Phase::Act);
        VERIFY_CONTAINS(curl({desk.url("/topics/orders/produce"), "-d", "{value:1}"}), "/lesson/topics/orders/produce");

        desk.click("Copy the command");
        VERIFY_CONTAINS(runProgram("bash", {"-c", QGuiApplication::clipboard()->text()}).out, "\"offset\":0");
        QVERIFY(eventually([&] { return desk.snapshot().lesson->phase == Phase::Explain && desk.banner().isEmpty(); }));
        desk.click("Leave the sandbox");
        QCOMPARE(desk.activity(), "Appended offset 0");
    }
};

MINIKAFKA_SUITE(LessonWindowTest)
#include "lesson_window_test.moc"
