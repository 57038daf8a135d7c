#include "core/base/io/disk_file_system.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/check.h"
#include "core/teaching/lessons/course.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/equality.h"

class LessonTest : public QObject {
    Q_OBJECT

private:
    DiskFileSystem m_disk;
    MakeScratchDisk m_scratch = temporaryDisksOn(m_disk);
    const std::string m_text = readFile(fixture("catching-up.md"));
    const std::string m_work = readFile(fixture("work-format-1.json"));

    /// The error in reading it, or else its faults.
    std::string verdict(const std::string& text)
    {
        const auto lesson = parseLesson(text);
        std::string faults;
        for (const std::string& fault : lesson ? findFaults(*lesson, m_scratch) : std::vector{lesson.error().message})
            faults += fault + "\n";
        return faults;
    }

    bool meets(std::size_t lesson, std::size_t step, const std::string& lines)
    {
        return tryOut(builtInLessons().at(lesson - 1)->steps.at(step - 1), *parseScript(replaced(lines, "; ", "\n")),
                      m_scratch)
            ->metAt.has_value();
    }

    /// The rows after the heading, without the folder's path.
    std::string marks(const Scratch& folder)
    {
        const std::string csv = marksCsv(
            markFiles({std::make_shared<const Lesson>(*parseLesson(m_text))}, {folder.path()}, m_disk, m_scratch),
            "file");
        return replaced(csv.substr(csv.find('\n') + 1), folder.path().string() + "/", "");
    }

private Q_SLOTS:
    void theManualsExampleIsSound()
    {
        VERIFY_CONTAINS(readFile(fixture("../../docs/lessons.md")), m_text);
        COMPARE_TEXT(verdict(m_text), "");
        const LessonStep step = parseLesson(m_text)->steps.at(0);
        COMPARE_TEXT(step.question, "`billing` reads the last three orders. What is its lag then?");
        COMPARE_TEXT(step.choices.at(0).reason, "It has read everything, but lag is measured from the commit.");
        QCOMPARE(step.goals.at(1).controls, std::vector<std::string>{"commit"});
        QCOMPARE(focusOf(step).recordsPerRead, 3);
    }

    void itReadsTheSameHoweverItWasSaved()
    {
        const Lesson clean = *parseLesson(m_text);
        const std::string shouted = replaced(
            replaced(replaced(m_text, "```goal", "``` Goal"), "consume orders", "CONSUME orders"), "[x]", "[X]");
        const std::string typeset
            = replaced(replaced(replaced(m_text, "orders billing", "orders “billing”"), "0-4 >=", "0–4 ≥"), "->", "→");
        for (const std::string& saved :
             {"\xEF\xBB\xBF" + m_text, replaced(m_text, "\n", "\r\n"), asUtf16(m_text), replaced(m_text, " ", "\t"),
              replaced(m_text, "\n", "  \n"), replaced(m_text, "```", "~~~"), shouted, typeset}) {
            COMPARE_TEXT(verdict(saved), "");
            const Lesson lesson = *parseLesson(saved);
            COMPARE_TEXT(lesson.id, "catching-up");
            QVERIFY(lesson.steps.at(0).solution == clean.steps.at(0).solution);
            QVERIFY(lesson.steps.at(0).choices.at(1).isRight);
        }
    }

    void aMistakeIsReportedWithItsLine()
    {
        const std::vector<std::array<std::string, 3>> mistakes{
            {"count=5", "count=1000000000", "Line 7: The count must be a whole number from 1 to 100,000"},
            {"count=5", "count=60000", "Line 7: By here, 60,000 records"},
            {"create orders", "create order", "Line 7: There is no topic \"orders\""},
            {"create orders", "pause", "Line 6: \"pause\" changes nothing"},
            {"commit orders billing\n```\n\n### P", "commit orders billing\n\n### P",
             "Line 5: This block is never closed"},
            {"```solution", "```soluton",
             "Line 33: There is no kind of block called \"soluton\". Did you mean \"solution\"?"},
            {"### Hint", "### Hints", "Line 29: A heading with ### must be"},
            {"[x]", "[ ]", "Line 16: A question needs 2 to 6 choices, with at least one marked [x]"},
            {"lag orders billing = 0", "lgo orders billing = 0", "Line 26: There is no command \"lgo\""},
            {"lag orders billing = 0", "lag orders billing", "Line 26: \"lag orders billing\" compares nothing"},
            {"-> commit", "-> comit", "Line 26: There is no control \"comit\". Did you mean \"commit\"?"},
            {"two buttons", "caf\xE9", "Line 31: This is not UTF-8"},
            {"# Catching up", "", "Line 3: The lesson's title"},
            {"billing 3", "billing 2",
             "Line 25: After the solution, \"All five are processed\" does not hold: processed orders billing 0-4 is 0 "
             "to 1."},
            {"commit orders billing 5", "keep-consuming orders billing", "Line 39: This wrong attempt meets the goal."},
            {"commit orders billing 5", "commit odrers billing 5", "Line 39: There is no topic"},
            {"billing 2\n", "billing 5\n", "Line 25: The goal holds before the learner has done anything."},
            {"consume orders billing 2", "keep-consuming orders billing", "Line 25: The goal is met by just waiting."},
            {"It takes two buttons.", "", "Line 3: This step needs a ### Hint."},
            {"  It has read everything, but lag is measured from the commit.", "", "needs a line under it"}};
        for (const auto& [right, wrong, report] : mistakes)
            VERIFY_CONTAINS(verdict(replaced(m_text, right, wrong)), report);
    }

    void aStepStartsWhereTheLastSolutionEnded()
    {
        const std::string more = "\n## On\n```goal\nDone: end orders = 6\n```\n";
        COMPARE_TEXT(toText(parseLesson(m_text + more)->steps.at(1).start.back().command), "commit orders billing");
        QCOMPARE(std::ssize(parseLesson(m_text + more + "```setup fresh\ncreate orders\n```")->steps.at(1).start), 1);
    }

    void theCourseTakesOtherHonestWays()
    {
        QVERIFY(meets(1, 1, "produce orders count=10"));
        QVERIFY(meets(1, 3, "keep-consuming orders \"my own\"; wait 2s"));
        QVERIFY(meets(2, 2, "crash analytics; configure orders analytics commit=after; consume orders analytics 100"));
        QVERIFY(meets(3, 1, "http POST /topics/orders/commit {\"group\":\"analytics\",\"next_offset\":8}"));
        QVERIFY(meets(4, 1, "rewind orders analytics by=4; consume orders analytics 3; consume orders analytics 3"));
        QVERIFY(meets(5, 3,
                      "consume payments billing; configure payments billing duplicates=skip; keep-consuming payments "
                      "billing; wait 3s"));
        QVERIFY(meets(6, 2, "wait 3s; consume orders analytics 50; keep-consuming orders analytics"));
        QVERIFY(meets(8, 1, "http POST /topics/orders/produce?value=hello"));
    }

    void theCourseRefusesTheRightStateReachedInTheWrongWay()
    {
        QVERIFY(!meets(11, 4, "delete-index orders 1; find orders 6"));
        QVERIFY(!meets(11, 4, "find orders 6; delete-index orders 6"));
        QVERIFY(meets(11, 4, "delete-index orders; find orders 6"));
        QVERIFY(meets(11, 4, "delete-index orders 1; find orders 6; delete-index orders 5; find orders 6"));

        QVERIFY(!meets(17, 2, "crash-member orders analytics consumer-4; wait 1min"));
        QVERIFY(meets(17, 2, "crash-member orders analytics consumer-3; wait 20s"));
        QVERIFY(meets(17, 2, "freeze orders analytics consumer-2; wait 20s"));

        const std::string fetch = "http GET /topics/orders/consume?group=terminal";
        const std::string commit = "http POST /topics/orders/commit {\"group\":\"terminal\",\"next_offset\":3}";
        QVERIFY(!meets(8, 3, fetch + "; " + commit));
        QVERIFY(meets(8, 3, fetch + "; " + commit + "; " + fetch));

        const std::string work = "; add-member orders analytics; wait 1min";
        QVERIFY(!meets(19, 2, "configure-members orders analytics processing=200ms" + work));
        QVERIFY(meets(19, 2, "configure-members orders analytics max.poll.interval.ms=30000" + work));
    }

    void theWholePictureTakes23BatchesOfJavasDefaultSize()
    {
        LessonStep step = builtInLessons().at(14)->steps.at(0);
        VERIFY_CONTAINS(step.explanation, "it would be 23");
        step.goals = {*parseGoal("Added to the 50 of the set-up: batches sensors = 73", 1)};
        QVERIFY(tryOut(step, step.wrongAttempts.at(0), m_scratch)->metAt);
    }

    void anIntroductionOpensTheFirstStep()
    {
        const auto lesson = parseLesson(replaced(m_text, "# Catching up", "# Catching up\nWelcome."));
        QVERIFY(lesson->steps.at(0).question.starts_with("Welcome.\n"));
    }

    void aLessonIsFoundByNumberTitleOrFile()
    {
        for (const char* name : {"6", "lag", "LAG"})
            COMPARE_TEXT(findLesson(m_disk, name).value()->title, "Lag");
        QVERIFY(findLesson(m_disk, "A log, not a queue").value() == builtInLessons().front());
        QVERIFY(findLesson(m_disk, fixture("catching-up.md").string()).value()->file);
        VERIFY_CONTAINS(outcome(findLesson(m_disk, "the-posion-pill")), "Did you mean \"the-poison-pill\"?");
    }

    void markingTrustsTheReplayAndNotTheClaims()
    {
        Scratch folder;
        folder.write("1.json", m_work);
        folder.write("2.json", replaced(m_work, "billing 3", "billing 2"));
        folder.write("3.json", asUtf16(replaced(replaced(m_work, "true", "false"), "Still 3", "0")));
        folder.write("4.json",
                     replaced(replaced(m_work, "false, \"solved\": true", "true"), "\"actions\"", "\"none\""));
        folder.write("in/10.json", replaced(m_work, "consume orders billing 3", "produce orders count=1000000000"));
        folder.write(".DS_Store", "x");
        COMPARE_TEXT(marks(folder), "A student,1.json,1,1,,met\r\n"
                                    "A student,2.json,0,1,\"Catching up / Three behind: claimed, but the replay does "
                                    "not meet the goal.\",not met\r\n"
                                    "A student,3.json,1,0,,met\r\n"
                                    "A student,4.json,0,1,,shown\r\n"
                                    "A student,in/10.json,0,1,\"Catching up / Three behind: Line 1: The count must be "
                                    "a whole number from 1 to 100,000, not \"\"1000000000\"\". "
                                    "Usage: produce TOPIC [key=KEY] [count=N] [VALUE]\",not met\r\n");
    }

    void anUnreadableFileGetsARowWithTheReason()
    {
        const std::vector<std::pair<std::string, std::string>> files{
            {"", "The file is empty."},
            {"%PDF\xFF", "not UTF-8"},
            {m_work.substr(0, 50), "it ends too early"},
            {"[1]", "not work that Mini Kafka exported"},
            {replaced(m_work, "work\": 1", "work\": 2"), "newer Mini Kafka"},
            {replaced(m_work, "catching-up", "other"), "is not marked"}};
        for (const auto& [content, reason] : files) {
            Scratch folder;
            folder.write("x.json", content);
            VERIFY_CONTAINS(marks(folder), reason);
        }
    }

    void aNameStaysTextInASpreadsheet()
    {
        Scratch folder;
        folder.write("x.json", replaced(m_work, "A student", "=1+1"));
        COMPARE_TEXT(marks(folder), "'=1+1,x.json,1,1,,met\r\n");
        const std::vector<std::pair<std::string, std::string>> cells{
            {"+1", "'+1"},    {"-1", "'-1"},         {"@A1", "'@A1"},
            {"\t=1", " '=1"}, {"a;=1", "\"a;'=1\""}, {"a,\"b\"\n", "\"a,\"\"b\"\" \""},
            {"a-b", "a-b"}};
        for (const auto& [name, cell] : cells)
            COMPARE_TEXT(csvCell(name), cell);
    }
};

MINIKAFKA_SUITE(LessonTest)
#include "lesson_test.moc"
