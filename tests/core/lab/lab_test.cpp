#include "core/base/text/text.h"
#include "core/runtime/classroom.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/lessons/check.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/raw_client.h"
#include "tests/support/school.h"
#include "tests/support/typist.h"

using Phase = LessonState::Phase;

namespace {

constexpr std::size_t stepOnAcks = 3;

struct Room {
    Scratch folder;
    std::optional<Workspace> workspace{std::in_place, desktopPlatform(), WorkspaceOptions{}, true, [](const Event&) {}};
    std::optional<Classroom> classroom{std::in_place, *workspace, [] {}};
    std::string answer; ///< The last to arrive.

    Room() { VERIFY_OK(workspace->openFolder(folder / "data")); }

    std::string type(std::string_view lines)
    {
        return typeInto(
            [&](const Command& command, const Reply<std::string>& reply) {
                classroom->perform(command, true, [this, reply](const Result<std::string>& given) {
                    answer = given ? *given : given.error().message;
                    reply(given);
                });
            },
            lines);
    }
    [[nodiscard]] Snapshot snapshot() { return classroom->snapshot({}); }
    [[nodiscard]] bool finish()
    {
        return eventually([&] { return !workspace->speedLab()->state().running; });
    }
    void openLesson()
    {
        VERIFY_OK(classroom->openLesson("why-kafka-is-fast"));
        classroom->goToStep(stepOnAcks);
        predictChoice(*classroom, 0);
    }
};

} // namespace

/// The lab beside the broker and the lessons.
class LabTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theBrokerServesWhileItMeasures()
    {
        Room room;
        COMPARE_TEXT(room.type("measure ack guess=100"), "(no answer yet)");
        COMPARE_TEXT(room.type("create t; produce t 1; end t"), "1");
        VERIFY_CONTAINS(room.type("measure index"), "error: The lab is measuring already");
        QVERIFY(room.finish());
        VERIFY_CONTAINS(room.answer, "The marks took 10,000 writes and 10,000 bytes; the commits, 20 writes");
        QCOMPARE(room.snapshot().lab.finished.at(Experiment::Ack)->guess, 100);
        COMPARE_TEXT(room.type("measured ack") + room.type("measured index") + room.type("measured"), "101");
        QVERIFY(!room.folder.has("data/@cluster/lab"));
    }

    void cancellingKeepsNoHalfResult()
    {
        Room room;
        COMPARE_TEXT(room.type("stop-measuring"), "Nothing is being measured");
        room.type("measure all; stop-measuring");
        QVERIFY(room.finish());
        COMPARE_TEXT(room.answer, "The experiment was cancelled.");
        QVERIFY(room.snapshot().lab == (lab::LabState{.finished = {}, .running = {}, .starts = 1, .problem = {}}));
        QVERIFY(!room.folder.has("data/@cluster/lab"));
    }

    void closingTheAppOrOpeningAFolderRemovesTheScratch()
    {
        Room room;
        room.type("measure index");
        QVERIFY(eventually([&] { return room.folder.has("data/@cluster/lab/scratch"); }));
        room.classroom.reset();
        room.workspace.reset();
        QVERIFY(!room.folder.has("data/@cluster/lab"));

        room.folder.write("data/@cluster/lab/scratch/log", "left by kill -9");
        VERIFY_OK(Workspace(desktopPlatform(), {}, false, [](const Event&) {}).openFolder(room.folder / "data"));
        QVERIFY(!room.folder.has("data/@cluster/lab"));
    }

    void aGoalIsMetOnlyByAnExperimentThatFinished()
    {
        Room room;
        room.type("measure ack");
        QVERIFY(room.finish());
        room.openLesson();
        QVERIFY(room.snapshot().lab.finished.empty());
        room.type("measure ack; stop-measuring");
        QVERIFY(room.finish());
        QCOMPARE(room.snapshot().lesson->phase, Phase::Act);

        room.type("measure ack");
        QCOMPARE(room.snapshot().lesson->phase, Phase::Act);
        QVERIFY(room.finish());
        QCOMPARE(room.snapshot().lesson->standings.at(stepOnAcks), Standing::Solved);
        VERIFY_OK(room.classroom->exportWork(room.folder / "work.json", "A student"));
        VERIFY_CONTAINS(marksCsv(markFiles({room.snapshot().lesson->lesson}, {room.folder / "work.json"},
                                           room.workspace->disk(), room.workspace->platform().makeScratchDisk),
                                 "file"),
                        "work.json,1,1,");

        room.type("back");
        QVERIFY(room.snapshot().lab.finished.empty());
        room.type("step");
        QCOMPARE(room.snapshot().lesson->phase, Phase::Explain);
        QCOMPARE(room.snapshot().lab.starts, 3);
    }

    void aRunThatOutlivesItsStepCountsForNoOther()
    {
        Room room;
        room.openLesson();
        room.type("measure ack");
        room.classroom->leave();
        QVERIFY(room.finish());
        room.openLesson();
        QCOMPARE(room.snapshot().lesson->phase, Phase::Act);
    }

    void showMeReallyMeasures()
    {
        Room room;
        room.openLesson();
        room.classroom->showSolution();
        room.classroom->showSolution();
        QVERIFY(room.finish());
        const Snapshot snapshot = room.snapshot();
        QCOMPARE(snapshot.lesson->phase, Phase::Explain);
        QCOMPARE(snapshot.lesson->standings.at(stepOnAcks), Standing::Shown);
        QCOMPARE(snapshot.lab.finished.at(Experiment::Ack)->measurements.at(3).counted().calls.writes, 20);
    }

    void aButtonHoldsCommandsAndItsMistakesHaveALine()
    {
        const std::string start = "# T\n## S\n```goal\nDone: topics = 1\n```\n";
        const auto lesson = parseLesson(start + "``` Button  Make It\ncreate t\n```\n```button\nprose\n```\n");
        VERIFY_OK(lesson);
        QCOMPARE(lesson->steps[0].buttons.size(), 1U);
        COMPARE_TEXT(lesson->steps[0].buttons[0].label, "Make It");
        VERIFY_CONTAINS(outcome(parseLesson(start + "```button Go\nlag t g\n```")), "Line 7: ");
        VERIFY_CONTAINS(outcome(parseLesson(start + "```button Go\n```")), "Line 6: A button needs");
    }
};

MINIKAFKA_SUITE(LabTest)
#include "lab_test.moc"
