#include "core/base/io/disk_file_system.h"
#include "core/base/text/encoding.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/check.h"
#include "core/teaching/lessons/draft.h"
#include "core/teaching/lessons/question.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/school.h"

/// What a teacher who writes lessons needs.
class AuthoringTest : public QObject {
    Q_OBJECT

private:
    DiskFileSystem m_disk;
    MakeScratchDisk m_scratch = memoryPlatform().makeScratchDisk;
    const std::string m_text = readFile(fixture("two-readers.md"));

    std::string faultsOf(const Lesson& lesson) { return joined(findFaults(lesson, m_scratch), "\n", std::identity()); }

    Result<std::string> draftOf(const std::string& lines)
    {
        return draftLesson("Mine", {}, *parseScript(replaced(lines, "; ", "\n")), m_scratch);
    }

private Q_SLOTS:
    void aStepCanExplainAskForANumberOrHaveSeveralRightAnswers()
    {
        VERIFY_CONTAINS(readFile(fixture("../../docs/lessons.md")), m_text);
        const Lesson lesson = parseLesson(m_text).value();
        COMPARE_TEXT(faultsOf(lesson), "");
        QVERIFY(lesson.steps.at(0).isReading());
        QVERIFY(promptOf(lesson.steps.at(1)).choices.empty()); // The typical mistakes would narrow it down.
        COMPARE_TEXT(reasonFor(lesson.steps.at(1), {"4"}), "That is the whole lag of `audit`.");

        const LessonStep& several = lesson.steps.at(2);
        const RightAnswer right = rightAnswerOf(several);
        QVERIFY(right.accepts({"`billing` commits 1", "`audit` commits 4"}));
        QVERIFY(!right.accepts({"`audit` commits 4"}));
        COMPARE_TEXT(reasonFor(several, {"`audit` commits 4"}), "A commit may also go back.");

        const RightAnswer about
            = rightAnswerOf(parseLesson(replaced(m_text, "[=] 3", "[=] 1,000 +- 0.5")).value().steps.at(1));
        COMPARE_TEXT(about.text(), "1000 ± 0.5");
        QVERIFY(about.accepts({"999.5"}) && !about.accepts({"999.4"}) && !about.accepts({"many"}));
    }

    void theirProgressIsSavedAndMarked()
    {
        Workspace workspace(memoryPlatform(), {}, true, [](const Event&) {});
        VERIFY_OK(writeFile(workspace.disk(), "/l.md", m_text, Durability::Written));
        Classroom room(workspace, [] {});
        VERIFY_OK(room.openLesson("/l.md"));
        room.goToStep(1);
        VERIFY_CONTAINS(outcome(room.predict({"three"})), "is not a number");
        VERIFY_OK(room.predict({" 3.0"}));
        room.goToStep(2);
        VERIFY_OK(room.predict({"B", "A"}));
        room.perform(**parseCommand("commit orders billing 1"), true, [](const auto&) {});
        QCOMPARE(room.snapshot({}).lesson->standings, std::vector(3, Standing::Solved));
        VERIFY_OK(room.exportWork("/w.json", "Ada"));
        COMPARE_TEXT(
            marksCsv(markFiles({room.snapshot({}).lesson->lesson}, {"/w.json"}, workspace.disk(), m_scratch), "file"),
            "student,file,goals met,predictions right,problem,Two readers / How far apart?,Two readers / Side by "
            "side\r\n"
            "Ada,/w.json,2,2,,met,met\r\n");
    }

    void aGoalComparesTwoFigures()
    {
        LessonStep step;
        step.start
            = *parseScript("create t partitions=2\nproduce t partition=0 count=3\nproduce t partition=1 count=5");
        const auto obstacle = [&](const std::string& condition) {
            const auto goal = parseGoal("G: " + condition, 1);
            if (!goal)
                return goal.error().message;
            step.goals = {*goal};
            return tryOut(step, {}, m_scratch)->obstacles.at(0).value_or("holds");
        };
        COMPARE_TEXT(obstacle("end t partition=0 < end t partition=1"), "holds");
        COMPARE_TEXT(obstacle("end t partition = 0 = 3 and topics<=partitions t"), "holds");
        COMPARE_TEXT(obstacle("end t partition=0 = end t partition=1"),
                     "end t partition=0 is 3, and end t partition=1 is 5.");
        VERIFY_CONTAINS(obstacle("end t partition=0 = edn t partition=1"), "There is no command \"edn\"");
        VERIFY_CONTAINS(obstacle("end t = 1,200"), "is not a number");
    }

    void everyMistakeIsReportedWithItsLine()
    {
        std::string text = m_text;
        for (const auto& [right, wrong] : {std::pair("[=] 3", "[=] three"),
                                           {"commit orders audit 4", "comit orders audit 4\nlag orders audit"},
                                           {"-> commit", "-> comit"},
                                           {"### Hint", "### Hints"},
                                           {"[x]", "[ ]"}})
            text = replaced(text, right, wrong);
        const ReadLesson read = readLesson(text);
        COMPARE_TEXT(joined(read.mistakes, ",", [](const std::string& it) { return it.substr(5, it.find(':') - 5); }),
                     "18,30,41,44,49,50");
        QCOMPARE(read.lesson.steps.size(), 1U); // The first step can still be tried.
        VERIFY_CONTAINS(firstMistakeOf(parseLesson(text).error()).message, "(And 5 more mistakes.");

        VERIFY_CONTAINS(outcome(parseLesson("# T\n## S\nText\n```solution\ncreate t\n```")),
                        "Line 2: This step has a task, but no goal block");
        VERIFY_CONTAINS(outcome(parseLesson(replaced(replaced(m_text, "[=] ", ""), "[ ] 4", "4"))),
                        "Line 14: This step has an ### Explain, but");
        std::string endless = "# T\n## S\n```setup\n";
        for (int line = 0; line < 50'000; ++line)
            endless += "nonsense\n";
        QVERIFY(readLesson(endless + "```\n\nText").mistakes.size() < 110);
    }

    void samplesCanShareAKey()
    {
        RecordSource source = (*parseCommand("produce orders count=12 key=vip"))->as<command::Produce>()->source;
        const auto records = take(source, 12);
        QCOMPARE(std::ranges::count(records, NullableBytes("vip"), &Payload::key), 12);
        QVERIFY(records[11].value == sampleOrder(11).value && records[0].value != records[1].value);
    }

    void aPictureTravelsWithTheLessonAndComesFromNowhereElse()
    {
        const Scratch folder;
        const std::string png = std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1", 24);
        folder.write("secret.png", png);
        folder.write("course/art/a b.png", png);
        folder.write("course/photo.png", "JFIF");
        folder.write("course/huge.png", png.substr(0, 16) + std::string(8, '\1'));
        folder.write("course/l.md",
                     concat("# T\n## S\n![one](art/a%20b.png \"title\") `![code](x)`\n![two](data:image/png;base64,",
                            toBase64(png), ")\n![](../secret.png) ![](", (folder / "secret.png").string(),
                            ") ![](https://example.org/a.png)\n![](photo.png)\n![](huge.png)\n![](gone.png)"));
        const LessonPtr lesson = readLessonFile(m_disk, folder / "course/l.md").value();
        QVERIFY(lesson->steps.at(0).explanation.starts_with("![one](picture:0) `![code](x)`\n![two](picture:1)"));
        COMPARE_TEXT(
            joined(lesson->pictures, "", [&](const LessonPicture& it) { return it.png && *it.png == png ? "y" : "n"; }),
            "yynnnnnn");
        for (const char* fault : {"Line 5: The picture ../secret.png cannot be shown. It must be a file in the lesson",
                                  "It is not a PNG", "4,096 pixels", "Line 8:"})
            VERIFY_CONTAINS(faultsOf(*lesson), fault);
    }

    void aFolderIsACourseWithChapters()
    {
        const Scratch folder;
        const auto lessonCalled = [](const char* title) { return concat("# ", title, "\n## S\nText"); };
        folder.write("my-course/README.md", "About this course");
        folder.write("my-course/welcome.md", lessonCalled("Welcome"));
        folder.write("my-course/10-more/last-words/a.MD", lessonCalled("Bye"));
        folder.write("my-course/2. On disk/10.md", lessonCalled("Ten"));
        folder.write("my-course/2. On disk/9.md", lessonCalled("Nine"));
        folder.write("my-course/2. On disk/twin.md", lessonCalled("Nine"));
        Workspace workspace(desktopPlatform(), {}, true, [](const Event&) {});
        Classroom room(workspace, [] {});
        VERIFY_OK(room.openLesson((folder / "my-course/").string()));
        const Snapshot opened = room.snapshot({});
        const Course& course = *opened.course.course;
        COMPARE_TEXT(joined(course.lessons, ",", [](const LessonPtr& it) { return it->title; }),
                     "Welcome,Nine,Ten,Bye");
        COMPARE_TEXT(joined(course.chapters, ",", [](const Chapter& it) { return concat(it.title, it.end); }),
                     "My course1,On disk3,Last words4");
        VERIFY_CONTAINS(opened.failures.at(0), "twin.md: Another lesson has this title");
        QCOMPARE(opened.course.standings.at(0), Standing::Solved);

        folder.write("my-course/2. On disk/twin.md", lessonCalled("Eleven"));
        QVERIFY(eventually([&] { return room.snapshot({}).course.standings.size() == 5; }));
        VERIFY_CONTAINS(outcome(room.openCourse(folder / "nothing")), "nothing");
    }

    void noBuiltInQuestionCanBeWonByACoin()
    {
        QCOMPARE(builtInCourse()->chapters.size(), 10U);
        for (const LessonPtr& lesson : builtInLessons()) {
            for (const LessonStep& step : lesson->steps)
                QVERIFY2(step.choices.size() != 2 || step.tolerance, step.title.c_str());
        }
    }

    void whatWasDoneBecomesADraftThatPasses()
    {
        const std::string text
            = draftOf("create t; produce t count=2; wait 40s; produce t; consume t g 2; commit t g; wait 3s").value();
        for (const char* part :
             {"## Produce\n\n```setup\ncreate t\n```", "What is the high watermark of `t` then?\n\n- [=] 3",
              "## Commit", "committed t g = 2", "lag t g = 1"})
            VERIFY_CONTAINS(text, part);
        VERIFY_CONTAINS(outcome(draftOf("create t")), "changed no figure");
        // With a running producer, the lag is a moving target.
        const std::string moving
            = draftOf(
                  "create t; keep-producing t rate=5; wait 1s; consume t g 3; commit t g; keep-consuming t g; wait 2s")
                  .value();
        QVERIFY2(moving.find("lag t g") == std::string::npos && moving.find("end t") == std::string::npos,
                 moving.c_str());
        VERIFY_CONTAINS(draftOf("create t; produce t; configure-producer t linger.ms=5").value(),
                        "## And then\n\n```setup\nconfigure-producer");

        // draftLesson() checks its own draft, so each of these has passed.
        for (const char* lines :
             {("create t partitions=3; keep-producing t rate=5; add-member t g 2; wait 20s; "
               "crash-member t g consumer-1; wait 20s"),
              "create t replicas=3; produce t; wait 5s; stop-broker 1; wait 10s",
              "create t; produce t count=4; add-worker t w; wait 3s; acquire t w",
              "create t format=segments; begin t; produce t; abort-transaction",
              "create t; produce t; commit t \"a and b: `c` #\" 1; http POST /topics/t/produce?value=1"})
            QVERIFY2(draftOf(lines), outcome(draftOf(lines)).c_str());
    }

    void eachStepOfTheFirstLessonsCanBecomeADraft()
    {
        for (const LessonPtr& lesson : std::span(builtInLessons()).first(5)) {
            for (const LessonStep& step : lesson->steps) {
                const auto draft = draftLesson("Mine", step.start, step.solution, m_scratch);
                QVERIFY2(draft, concat(step.title, ": ", outcome(draft)).c_str());
            }
        }
    }
};

MINIKAFKA_SUITE(AuthoringTest)
#include "authoring_test.moc"
