#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "tests/support/programs.h"
#include "tests/support/school.h"
#include "ui/kit/dialogs.h"
#include "ui/panels/lesson/prose.h"

#include <QAbstractItemModelTester>
#include <QDesktopServices>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTableView>

using namespace minikafka::ui;

/// Votes, hand-in and a teacher's own lessons, in the real window.
class AnswersWindowTest : public QObject {
    Q_OBJECT

private:
    QUrl m_opened;

    static void share(Desk& desk)
    {
        desk.open();
        desk.click("Share with class");
        desk.click("Back to the stage");
    }
    static Pupil pupilOf(const Desk& desk, const std::string& name)
    {
        return {desk.snapshot().http.port, desk.snapshot().share->code, name};
    }
    static QString barsOn(const Desk& desk) { return desk.find("Answers")->accessibleDescription(); }

public Q_SLOTS:
    void noteOpened(const QUrl& url) { m_opened = url; }

private Q_SLOTS:
    void theTeacherTypesAQuestionAndSeesTheBars()
    {
        Desk desk;
        share(desk);
        desk.choose("Ask the class");
        desk.type("Question", "Is it <b>a queue?");
        desk.find<QPlainTextEdit>("Choices")->setPlainText("Yes");
        desk.click("Ask");
        VERIFY_CONTAINS(desk.find<QLabel>("Problem")->text().toStdString(), "2 to 8 choices");
        desk.find<QPlainTextEdit>("Choices")->setPlainText("Yes\r\n\r\nNo\n");
        desk.click("Ask");
        Pupil ada = pupilOf(desk, "Ada");
        Pupil bo = pupilOf(desk, "Bo");
        bo.ask("GET /vote");
        ada.vote("'No'");
        bo.vote("'A rude word'");
        QTRY_COMPARE(desk.find<QLabel>("Answered")->text(), "1 of 2 answered");
        QCOMPARE(desk.find<QLabel>("Question")->textFormat(), Qt::PlainText);
        QCOMPARE(barsOn(desk), "Yes\nNo");
        QVERIFY(!desk.activity().contains("Refused"));
        desk.click("Close vote");
        QCOMPARE(barsOn(desk), "Yes: 0\nNo: 1");
        for (const QSize size : {QSize(1920, 1080), QSize(1280, 720), QSize(1130, 620), desk.window->minimumSize()}) {
            desk.window->resize(size);
            desk.settle();
            QCOMPARE(desk.clipped().join(", "), "");
        }
        desk.click("Clear vote");
        QVERIFY(!desk.snapshot().vote);
    }

    void aClickerClosesTheVoteAndThenTheBrokerAnswers()
    {
        Desk desk;
        share(desk);
        desk.choose("4  Rewind");
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        Pupil ada = pupilOf(desk, "Ada");
        ada.vote("'A'");
        QTRY_COMPARE(desk.snapshot().vote->answered, 1);
        desk.press({"PgDown"});
        QCOMPARE(desk.snapshot().lesson->phase, LessonState::Phase::Predict);
        desk.click("Vote again");
        ada.vote("'Nothing at all'");
        QTRY_COMPARE(desk.snapshot().vote->answered, 1);
        desk.press({"PgDown"});
        QVERIFY(desk.snapshot().vote->first && !barsOn(desk).contains("right)"));
        desk.click("Run it");
        QTRY_VERIFY_WITH_TIMEOUT(desk.snapshot().vote && desk.snapshot().vote->right, 30'000);
        VERIFY_CONTAINS(barsOn(desk).toStdString(), "Nothing at all: 1 (right)");
        QTRY_VERIFY(desk.find("Answers")->height() < 60); // The stage has the rest.
        QCOMPARE(desk.clipped().join(", "), "");
        QCOMPARE(desk.banner(), "");
    }

    void aStudentHandsInAndTheTeacherSeesTheGrid()
    {
        const Scratch other;
        School teacher(other / "data");
        Desk desk;
        desk.open();
        desk.engine->inClassroom([](Classroom& room) { return room.openLesson(fixture("two-readers.md").string()); });
        desk.settle();
        desk.click("Next");
        desk.type("Your number", "4");
        desk.click("Try it");
        desk.click("Next");
        for (const char* name : {"audit commits 4", "billing commits 1", "Try it"})
            desk.click(name);
        desk.engine->enter("commit orders audit 4");
        desk.settle();
        desk.click("Hand in");
        desk.type("Your name", "<i>Ada");
        desk.type("Address", QString("localhost:%1").arg(desk.snapshot().http.port));
        desk.click("Hand in");
        VERIFY_CONTAINS(desk.find<QLabel>("Not handed in")->text().toStdString(), "the address of this app");
        desk.type("Address",
                  QString("http://%1:%2/?code=%3").arg(guestHost).arg(teacher.port()).arg(toQt(teacher.code())));
        desk.click("Hand in");
        for (int time = 0; time < 2; ++time) { // The second time needs only the button.
            QTRY_COMPARE(desk.snapshot().handIn.outcomes, time + 2);
            VERIFY_CONTAINS(desk.find<QLabel>("Receipt")->text().toStdString(), "<i>Ada, with 3 steps");
            desk.click("Close");
            if (time == 0)
                desk.click("Hand in");
        }

        // Now this window is the teacher's, and gets the file that the other has stored.
        desk.choose("Handed-in work");
        auto* grid = desk.find<QTableView>("Students")->model();
        const QAbstractItemModelTester tester(grid);
        desk.click("Add files…");
        desk.pickFile(other / "data/@cluster/work");
        QTRY_COMPARE(grid->index(0, 2).data().toString(), "met · answer ✓");
        QCOMPARE(grid->headerData(0, Qt::Vertical).toString() + grid->index(0, 1).data().toString(),
                 "<i>Ada"
                 "not met · answer ✗");
        QTRY_COMPARE(barsOn(desk), "4: 1\n3: 0 (right)");
        desk.click("Export marks…");
        desk.pickFile(desk.folder / "marks.csv");
        VERIFY_CONTAINS(desk.folder.read("marks.csv"), ",1,1,,not met,met\r\n");

        desk.click("Close");
        desk.press(Qt::Key_F11);
        desk.choose("Handed-in work");
        QTRY_VERIFY(desk.front() != desk.window.get());
        const auto* students = desk.front()->findChild<QTableView*>();
        QVERIFY(!students->isVisible()); // The class is watching.
        desk.click("Show names and marks");
        QVERIFY(students->isVisible());
    }

    void whatWasDoneBecomesALessonThatCheckPasses()
    {
        Desk desk;
        desk.open();
        for (const char* name : {"Produce", "Produce", "Consume", "Commit"})
            desk.click(name);
        desk.choose("Make a lesson from this");
        desk.pickFile(desk.folder / "first-commit.md");
        QCOMPARE(desk.snapshot().lesson->lesson->title, "First commit");
        COMPARE_TEXT(runProgram(binary(), {"check", qt(desk.folder / "first-commit.md")}).out,
                     "ok      First commit (3 steps)\n");
    }

    void aCourseShowsItsChaptersWithProgressAndIsRemembered()
    {
        Desk desk;
        desk.folder.write("course/1-start/a.md", "# Hello\n## S\nText");
        desk.folder.write("course/2-R&D/a.md", readFile(fixture("catching-up.md")));
        const auto rows = [&] {
            const auto* list = desk.find<QListWidget>("Lessons");
            QStringList texts;
            for (int row = 0; row < list->count(); ++row) {
                if (!list->isRowHidden(row))
                    texts << (list->item(row)->text() + " " + list->item(row)->toolTip()).trimmed();
            }
            return texts.join("|");
        };
        desk.open();
        QVERIFY2(rows().startsWith("The log 0 of 8 finished|A log, not a queue|")
                     && rows().contains("|On disk 0 of 5 finished|Why it is"),
                 qPrintable(rows()));
        desk.choose("Open a course folder");
        desk.pickFile(desk.folder / "course");
        QCOMPARE(rows(), "Start 1 of 1 finished|Hello Solved|R&D 0 of 1 finished|Free sandbox");
        desk.click("Next");
        QCOMPARE(desk.snapshot().lesson->lesson->title, "Catching up");
        desk.open();
        QCOMPARE(rows(), "Start 1 of 1 finished|R&D 0 of 1 finished|Catching up|Free sandbox");
        desk.choose("Back to the built-in course");
        QVERIFY(rows().startsWith("The log"));
    }

    void aLessonShowsItsOwnPicturesAndOpensOnlyWebPages()
    {
        QImage red(400, 200, QImage::Format_RGB32);
        red.fill(Qt::red);
        const auto lesson = std::make_shared<Lesson>();
        lesson->pictures.push_back({1, "red.png", {}, pngOf(red).toStdString()});
        Prose picture("![gone](picture:7) ![red](picture:0)", 14, Qt::black, {lesson, Qt::blue, 300});
        picture.resize(200, picture.heightForWidth(200));
        QVERIFY(picture.accessibleName().startsWith("[gone]"));
        QCOMPARE(picture.grab().toImage().pixelColor(190, picture.height() - 40), Qt::red);

        for (const char* scheme : {"https", "file"})
            QDesktopServices::setUrlHandler(scheme, this, "noteOpened");
        for (const QString link : {"https://example.org/a", "file:///etc/passwd"}) {
            Prose prose("[A link](" + link + ")", 14, Qt::black, {lesson, Qt::blue, 300});
            prose.resize(200, prose.heightForWidth(200));
            QTest::mouseClick(&prose, Qt::LeftButton, {}, {8, 8});
            QCOMPARE(m_opened, QUrl("https://example.org/a"));
        }
        for (const char* scheme : {"https", "file"})
            QDesktopServices::unsetUrlHandler(scheme);
    }
};

MINIKAFKA_SUITE(AnswersWindowTest)
#include "answers_window_test.moc"
