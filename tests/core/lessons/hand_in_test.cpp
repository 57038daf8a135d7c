#include "core/base/io/disk_file_system.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"
#include "tests/support/school.h"

#include <QRegularExpression>
#include <QTcpServer>

class HandInTest : public QObject {
    Q_OBJECT

private:
    const std::string m_lesson = fixture("catching-up.md").string();

    static std::string workOf(std::string_view student, std::string_view key, std::string_view prediction,
                              std::string_view actions = "")
    {
        return concat("{'minikafka_work':1,'student':'", student, "',",
                      key.empty() ? "" : concat("'key':'", key, "-is-a-long-secret',"),
                      "'lessons':{'catching-up':{'three-behind':{'prediction':'", prediction,
                      "','solved':true,'actions':[", actions, "]}}}}");
    }
    static constexpr std::string_view solution = "'consume orders billing 3','commit orders billing'";

    /// The rows of the marks, without their receipts.
    static std::string marksIn(School& school)
    {
        const std::string csv = school.ask("GET /work/marks.csv").body;
        return QString::fromStdString(csv.substr(csv.find('\n') + 1))
            .remove(QRegularExpression(",[A-Z0-9]{4}-[A-Z0-9]{4}"))
            .toStdString();
    }

    static HandInState handIn(School& student, int port, const std::string& code)
    {
        student.classroom.handIn({"Ada", guestHost, port, code, "a-key-of-this-computer"});
        std::ignore = eventually([&] { return !student.snapshot().handIn.isSending; });
        return student.snapshot().handIn;
    }

private Q_SLOTS:
    void aStudentsOwnProgramHandsInAndGetsAReceipt()
    {
        const Scratch folder;
        School teacher(folder / "teacher");
        School student(folder / "student");
        VERIFY_CONTAINS(handIn(student, teacher.port(), teacher.code()).problem, "nothing to hand in");
        VERIFY_OK(student.classroom.openLesson("1"));
        predictChoice(student.classroom, 0);
        student.type("produce orders count=3");
        VERIFY_CONTAINS(handIn(student, teacher.port(), "BBB-BBB").problem, "does not know that join code");

        const std::string receipt = handIn(student, teacher.port(), lowerCased(teacher.code()) + "\r\n").receipt;
        VERIFY_CONTAINS(receipt, "The teacher has the work of Ada, with 1 step. Your receipt is ");
        VERIFY_CONTAINS(teacher.ask("GET /work").body, receipt.substr(receipt.size() - 10, 9));
        VERIFY_CONTAINS(teacher.type("handed-in"), "Ada: 1 goal met");
        COMPARE_TEXT(handIn(student, teacher.port(), teacher.code()).receipt, receipt);

        const int port = teacher.port();
        teacher.type("stop-sharing");
        VERIFY_CONTAINS(handIn(student, port, "BBB-BBB").problem, "does not answer");
        QTcpServer stranger;
        QVERIFY(stranger.listen(QHostAddress(guestHost)));
        connect(&stranger, &QTcpServer::newConnection, this,
                [&] { stranger.nextPendingConnection()->write("SSH-2.0-hello\r\n\r\n"); });
        VERIFY_CONTAINS(handIn(student, stranger.serverPort(), "BBB-BBB").problem, "It is not Mini Kafka");
    }

    void workIsMarkedByReplayAndSurvivesARestart()
    {
        const Scratch folder;
        const std::string rows = "'=1+1,0,0,\"Catching up / Three behind: claimed, but the replay does not meet the "
                                 "goal.\",not met\r\nAda,1,1,,met\r\n";
        {
            School school(folder / "data");
            Pupil anybody(school, "");
            QCOMPARE(anybody.ask("POST /work", workOf("Ada", "a", "Still 3", solution)).status, 200);
            QCOMPARE(anybody.ask("POST /work", workOf("=1+1", "b", "0", "'commit orders billing 5'")).status, 200);
            VERIFY_CONTAINS(marksIn(school), "is not marked: open its file");
            VERIFY_OK(school.classroom.openLesson(m_lesson));
            COMPARE_TEXT(marksIn(school), rows);
        }
        School school(folder / "data");
        COMPARE_TEXT(marksIn(school), rows);
        const std::string receipt = school.snapshot().gradebook->rows.at(1).source;
        VERIFY_CONTAINS(Pupil(school, "").ask("POST /work", workOf("ADA", "a", "0")).body, receipt);
        VERIFY_CONTAINS(marksIn(school), "\r\nADA,1,1,,met\r\n"); // Her first answer and her solution stay.
    }

    void noStudentCanReadOrReplaceAnothers()
    {
        const Scratch folder;
        School school(folder / "data");
        VERIFY_OK(school.classroom.openLesson(m_lesson));
        Pupil ada(school, "Ada");
        Pupil rogue(school, "Rogue");
        ada.ask("POST /work", workOf("", "", "Still 3"));
        ada.ask("POST /work", workOf("", "", "Still 3", solution));
        rogue.ask("POST /work", workOf("Ada", "", "0", "'crash billing'"));
        rogue.ask("POST /work", workOf("Ada", "guess", "0"));
        rogue.ask("POST /work", workOf("../../x", "", "0"));
        VERIFY_CONTAINS(marksIn(school), "\r\nAda,1,1,,met\r\nAda,0,0,");
        VERIFY_CONTAINS(rogue.ask("POST /work", workOf("Fourth", "", "0")).body, "too many names");
        QCOMPARE(std::ssize(school.workspace.disk().list(folder / "data/@cluster/work").value()), 5); // And .lessons.
        for (const char* line : {"GET /work", "GET /work/marks.csv", "GET /work/answers.csv"})
            QCOMPARE(rogue.ask(line).status, 403);

        VERIFY_CONTAINS(
            school.ask("GET /work/answers.csv").body,
            "Catching up,Three behind,0,3,no,\"It has read everything, but lag is measured from the commit.\"\r\n"
            "Catching up,Three behind,Still 3,1,yes,\r\n");
        const std::string receipt = school.snapshot().gradebook->rows.at(0).source; // They are sorted by name.
        COMPARE_TEXT(school.type("remove-work " + lowerCased(receipt)), "The work of ../../x is deleted");
        VERIFY_CONTAINS(school.type("handed-in"), "3 students");
    }

    void badWorkIsRefusedWithItsCause()
    {
        const Scratch folder;
        School school(folder / "data");
        Pupil anybody(school, "");
        for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
                 {"", "no body"},
                 {"{'lessons':{}}", "not work that Mini Kafka exported"},
                 {"{'minikafka_work':2}", "newer Mini Kafka"},
                 {workOf("", "a", "0"), "needs the student"},
                 {workOf("A\\nB", "a", "0"), "one line"},
                 {"{'minikafka_work':1,'key':'short','lessons':{}}", "at least 16"}})
            VERIFY_CONTAINS(anybody.ask("POST /work", body).body, cause);
        QVERIFY(!folder.has("data/@cluster/work"));
        QCOMPARE(anybody.ask("POST /work", "\xEF\xBB\xBF" + workOf("Ada", "", "0") + "\r\n").status, 200);
    }

    void anAnswerToARewordedChoiceIsNeitherRightNorWrong()
    {
        const auto mark = [&](const char* choice) {
            const std::vector lessons{
                std::make_shared<const Lesson>(*parseLesson(replaced(readFile(m_lesson), "Still 3", choice)))};
            return Examiner(memoryPlatform().makeScratchDisk)
                .mark(lessons, parseWork(q(workOf("Ada", "", "Still 3", solution))));
        };
        QCOMPARE(mark("Still `3`").predicted, 1);
        const WorkMarks reworded = mark("It stays 3");
        VERIFY_CONTAINS(reworded.problem, "does not fit the question as it is now");
        QVERIFY(!reworded.lessons.begin()->second.at(0).prediction);
    }

    void aReplayReachesNothingAndHasALimit()
    {
        const Scratch folder;
        DiskFileSystem disk;
        const std::vector lessons{readLessonFile(disk, m_lesson).value()};
        const auto mark = [&](const std::string& actions, Milliseconds limit) {
            return Examiner(memoryPlatform().makeScratchDisk, limit)
                .mark(lessons, parseWork(q(workOf("Ada", "", "0", actions))));
        };
        VERIFY_CONTAINS(
            mark(concat("'export orders ", (folder / "out.csv").string(), "'"), Examiner::timeLimit).problem,
            "reaches outside the sandbox");
        QVERIFY(!folder.has("out.csv"));
        const WorkMarks late = mark(std::string(solution), Milliseconds(0));
        COMPARE_TEXT(std::string(late.markOf(lessons[0], 0).text()), "not marked");
        VERIFY_CONTAINS(late.problem, "The limit for replaying");
    }

    void homeworkFilesJoinTheGridAndADamagedFileIsKept()
    {
        const Scratch folder;
        folder.write("mail/a.json", readFile(fixture("work-format-1.json")));
        folder.write("mail/b.json", "%PDF");
        School school(folder / "data");
        VERIFY_OK(school.classroom.openLesson(m_lesson));
        ClassWork& work = school.workspace.classWork();
        VERIFY_CONTAINS(outcome(work.takeFiles(folder / "mail")), "Added 1 of 2 files. b.json: It is not JSON");
        COMPARE_TEXT(marksIn(school), "A student,1,1,,met\r\n");

        const std::string stored
            = "data/@cluster/work/" + school.workspace.disk().list(folder / "data/@cluster/work").value().back();
        folder.write(stored, "{oops");
        VERIFY_OK(work.takeFiles(folder / "mail/a.json"));
        COMPARE_TEXT(marksIn(school), "A student,1,1,,met\r\n");
        COMPARE_TEXT(folder.read(stored + ".damaged-1"), "{oops");
    }
};

MINIKAFKA_SUITE(HandInTest)
#include "hand_in_test.moc"
