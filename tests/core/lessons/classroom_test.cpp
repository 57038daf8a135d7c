#include "core/base/text/text.h"
#include "core/runtime/classroom.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/raw_client.h"
#include "tests/support/school.h"
#include "tests/support/typist.h"

using Phase = LessonState::Phase;

namespace {

/// What the window's engine is made of, without its thread.
struct Room {
    Workspace workspace{desktopPlatform(), {}, true, [](const Event&) {}};
    Classroom classroom{workspace, [] {}};

    std::string type(std::string_view lines)
    {
        return typeInto(
            [&](const Command& command, const Reply<std::string>& reply) { classroom.perform(command, true, reply); },
            lines);
    }
    LessonState lesson() { return classroom.snapshot({}).lesson.value(); }
};

} // namespace

class ClassroomTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<Scratch> m_folder;
    std::unique_ptr<Room> m_room;
    const std::string m_text = readFile(fixture("catching-up.md"));

    Result<void> restart()
    {
        m_room.reset();
        m_room = std::make_unique<Room>();
        const auto opened = m_room->workspace.openFolder(*m_folder / "data");
        return opened ? m_room->classroom.keepProgressIn(*m_folder / "progress.json") : opened;
    }
    Result<void> openOwnLesson() { return m_room->classroom.openLesson((*m_folder / "own.md").string()); }

private Q_SLOTS:
    void init()
    {
        m_room.reset();
        m_folder = std::make_unique<Scratch>();
        m_folder->write("own.md", m_text);
        VERIFY_OK(restart());
    }
    void cleanupTestCase() { m_room.reset(); }

    void aStepGoesPredictActExplain()
    {
        VERIFY_OK(openOwnLesson());
        QCOMPARE(m_room->lesson().phase, Phase::Predict);
        predictChoice(m_room->classroom, 1);
        m_room->type("consume orders billing 3");
        QCOMPARE(m_room->lesson().phase, Phase::Act);
        QCOMPARE(m_room->lesson().ticks, (std::vector{true, false}));
        m_room->type("commit orders billing; produce orders 1");
        QCOMPARE(m_room->lesson().phase, Phase::Explain);
        m_room->type("back 2");
        QCOMPARE(m_room->lesson().ticks, (std::vector{true, false}));

        VERIFY_OK(m_room->classroom.exportWork(*m_folder / "out.json", "A student"));
        QVERIFY(*parseWork(m_folder->read("out.json")) == *parseWork(readFile(fixture("work-format-1.json"))));
        QVERIFY(!m_folder->has("data/orders"));
    }

    void aShownSolutionIsNotASolvedOne()
    {
        VERIFY_OK(openOwnLesson());
        m_room->classroom.showSolution();
        COMPARE_TEXT(m_room->type("step; position orders billing"), "5");
        m_room->type("commit orders billing"); // Finishing it by hand does not make it one's own.
        QCOMPARE(m_room->lesson().phase, Phase::Explain);
        QCOMPARE(m_room->lesson().standings.at(0), Standing::Shown);

        m_room->type("restart; consume orders billing 9; commit orders billing");
        QCOMPARE(m_room->lesson().standings.at(0), Standing::Solved);
        VERIFY_CONTAINS(m_folder->read("progress.json"), "\"saw_solution\": true");
    }

    void progressOutlastsTheProgram()
    {
        VERIFY_OK(m_room->classroom.openLesson("1"));
        m_room->type("produce orders count=3");
        VERIFY_OK(restart());
        VERIFY_OK(m_room->classroom.openLesson("1"));
        QCOMPARE(m_room->lesson().step, 1U);
        QCOMPARE(m_room->classroom.snapshot({}).course.standings.at(0), Standing::Begun);
        VERIFY_OK(m_room->classroom.forgetProgress());
        QCOMPARE(m_room->classroom.snapshot({}).course.standings.at(0), Standing::Untouched);
    }

    void progressThatCannotBeReadIsNeverOverwritten()
    {
        m_folder->write("progress.json", "{oops");
        VERIFY_CONTAINS(outcome(restart()), "It is kept as progress.json.damaged-1");
        COMPARE_TEXT(m_folder->read("progress.json.damaged-1"), "{oops");

        const std::string newer = "{\"minikafka_work\": 2}";
        m_folder->write("progress.json", newer);
        VERIFY_CONTAINS(outcome(restart()), "newer Mini Kafka");
        VERIFY_OK(openOwnLesson());
        predictChoice(m_room->classroom, 0);
        COMPARE_TEXT(m_folder->read("progress.json"), newer);
    }

    void twoWindowsKeepEachOthersProgress()
    {
        Room other;
        VERIFY_OK(other.classroom.keepProgressIn(*m_folder / "progress.json"));
        VERIFY_OK(other.classroom.openLesson("lag"));
        VERIFY_OK(openOwnLesson());
        predictChoice(other.classroom, 0);
        predictChoice(m_room->classroom, 0);
        QCOMPARE(parseWork(m_folder->read("progress.json"))->lessons.size(), 2U);
    }

    void aLessonIsReadAgainWhenItIsSaved()
    {
        VERIFY_OK(openOwnLesson());
        predictChoice(m_room->classroom, 1);
        m_room->type("consume orders billing 3");
        m_folder->write("own.md", replaced(m_text, "create orders", "craete order"));
        QVERIFY(eventually([&] { return !m_room->lesson().problem.empty(); }));
        VERIFY_CONTAINS(m_room->lesson().problem, "own.md: Line 6: There is no command \"craete\"");

        m_folder->write("own.md", replaced(m_text, "count=5", "count=50"));
        QVERIFY(eventually([&] { return m_room->lesson().problem.empty(); }));
        COMPARE_TEXT(m_room->type("end orders"), "50");
        COMPARE_TEXT(m_room->type("position orders billing"), "5");
        QCOMPARE(m_room->lesson().phase, Phase::Act);
    }

    void theWorkspacesClientsPauseAndStepButNeverGoBack()
    {
        COMPARE_TEXT(m_room->type("create t; pause; keep-producing t rate=4; step 3; end t"), "4");
        COMPARE_TEXT(m_room->type("wait 1s; end t"), "8");
        VERIFY_CONTAINS(m_room->type("back"), "Nothing in a data folder can be undone");
        VERIFY_CONTAINS(m_room->type("keep-producing t rate=10000; wait 1h"), "1,000,000 records");
        m_room->type("keep-producing t rate=4; speed 10; resume");
        QVERIFY(eventually([&] { return toInteger(m_room->type("end t")) > 12; }));
    }

    void aSavedScriptLeadsToTheSameFilesAndLedgers()
    {
        m_folder->write("data/old/log.jsonl", logLines(4));
        m_folder->write("data/old/offsets.json", "{\"a b\": 2}");
        m_folder->write("data/untouched/log.jsonl", logLines(1));
        VERIFY_OK(restart());
        m_room->type("create t; keep-producing t rate=30; configure t g commit=timer every=130ms; keep-consuming t g "
                     "rate=17; speed 10");
        QVERIFY(eventually([&] { return toInteger(m_room->type("end t")) > 25; }));
        m_room->type("crash g; consume old \"a b\" 5; commit old \"a b\"; http POST /topics/new/produce?value=1; "
                     "keep-consuming t g rate=9");
        m_room->type("seek t g 9999");
        QVERIFY(eventually([&] { return toInteger(m_room->type("end t")) > 50; }));
        m_room->type("pause");
        VERIFY_OK(m_room->classroom.saveScript(*m_folder / "script.txt"));

        Room other;
        VERIFY_OK(other.workspace.openFolder(*m_folder / "copy"));
        QVERIFY(!other.type("pause\n" + m_folder->read("script.txt")).starts_with("error"));
        m_room->type("delete untouched");
        COMPARE_TEXT(topicFiles((*m_folder / "copy").string(), false),
                     topicFiles((*m_folder / "data").string(), false));
        COMPARE_TEXT(other.type("ledger t g"), m_room->type("ledger t g"));
    }

    void aScriptCanBeSteppedThrough()
    {
        m_folder->write("demo.txt", "create t\nproduce t 1\nend t\nproduce t 2\n");
        VERIFY_OK(m_room->classroom.openScript(*m_folder / "demo.txt"));
        COMPARE_TEXT(m_room->type("step"), "At point 2 of 3");
        m_folder->write("demo.txt", "create t\nproduce u 1\n");
        VERIFY_CONTAINS(outcome(m_room->classroom.openScript(*m_folder / "demo.txt")),
                        "demo.txt: Line 2: There is no topic");
        COMPARE_TEXT(m_room->type("end t"), "1");
    }

    void theConsoleGuessesAtMisspeltNames()
    {
        m_room->type("create orders; create-group orders analytics");
        VERIFY_CONTAINS(m_room->type("produce Orders 1"), "Did you mean \"orders\"?");
        VERIFY_CONTAINS(m_room->type("produce clicks 1"), "\"create clicks\" makes it.");
        VERIFY_CONTAINS(m_room->type("lag orders analytcs"), "Did you mean \"analytics\"?");
        VERIFY_CONTAINS(m_room->type("crash analytcs"), "Did you mean \"analytics\"?");
        VERIFY_CONTAINS(m_room->type("consume orders analytcs"),
                        "analytcs is a new group. Did you mean \"analytics\"?");
    }
};

MINIKAFKA_SUITE(ClassroomTest)
#include "classroom_test.moc"
