#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "tests/support/programs.h"

/// `minikafka run` and `minikafka check`, as the built program.
class RunTest : public QObject {
    Q_OBJECT

private:
    static Finished run(const Scratch& folder, const std::string& script, const char* fsync = "never")
    {
        folder.write("script.txt", script);
        return runProgram(binary(), {"run", "--fsync", fsync, "--data", qt(folder / "data"), qt(folder / "script.txt")},
                          withoutDisplay());
    }

private Q_SLOTS:
    void aScriptPrintsWhatEachLineDid()
    {
        Scratch folder;
        const Finished finished = run(folder, "\xEF\xBB\xBF"
                                              "CREATE t\r\nproduce\tt key=k {“amount”:42}\r\nconsume t g\r\ncommit t "
                                              "g\r\nkeep-producing t rate=1\r\nwait 10min\r\nlag t g");
        QCOMPARE(finished.status, 0);
        COMPARE_TEXT(finished.out,
                     "Created t\nAppended offset 0\ng read offset 0\n  0  {\"key\":\"k\",\"value\":{\"amount\":42}}\ng "
                     "committed 1\nProducing 1 record a second\n600s passed\n601\n");
        QVERIFY(!folder.has("data/@cluster/console"));
    }

    void aWaitGivesTheSameWhenEveryWriteIsSynced()
    {
        for (const char* fsync : {"never", "always"}) {
            const Finished finished = run(
                Scratch(),
                "create t\nproduce t bad\nkeep-producing t rate=10\nconfigure t g commit=after poison=dead-letter\n"
                "keep-consuming t g rate=10\nwait 1s\ncommitted t g\ndead-letters t g",
                fsync);
            VERIFY_CONTAINS(finished.out, "1s passed\n11\n1\n");
        }
    }

    void aScriptMayComeFromStandardInput()
    {
        NEEDS_UNIX("bash or curl");
        Scratch folder;
        const QString line
            = QString("printf 'create t\\nend t' | '%1' run - --data '%2'").arg(binary(), qt(folder.path()));
        COMPARE_TEXT(runProgram("sh", {"-c", line}).out, "Created t\n0\n");
    }

    void aMisspeltScriptRunsNothingAndAFailingOneStops()
    {
        Scratch folder;
        const Finished misspelt = run(folder, "create t\nproduce t count=1000000000");
        QCOMPARE(misspelt.status, 1);
        VERIFY_CONTAINS(misspelt.errors, "script.txt: Line 2: The count must be");
        QVERIFY(!folder.has("data"));

        const Finished failing = run(folder, "create t\n\nseek t g 5\ncreate u");
        QCOMPARE(failing.status, 1);
        VERIFY_CONTAINS(failing.errors, "Line 3: A position must be between 0 and 0.");
        QVERIFY(folder.has("data/t") && !folder.has("data/u"));
    }

    void aScriptRunsThroughTheWindowThatHoldsTheFolder()
    {
        Desk desk;
        desk.open();
        desk.engine->stopPort(PortKind::Http);
        const Finished finished = run(
            desk.folder,
            "create t\nkeep-producing t rate=10\nwait 300ms\nstop-producing t\nconsume t g 2\nend t\nlag t nobody");
        QCOMPARE(finished.status, 1);
        QVERIFY2(finished.out.ends_with("\n4\n"), finished.out.c_str());
        VERIFY_CONTAINS(finished.errors, "Line 7: No group \"nobody\" reads t.");
        QVERIFY(eventually([&] { return desk.lane("g").lane.consumer.position == 2; }));

        desk.choose("Free sandbox");
        COMPARE_TEXT(run(desk.folder, "produce t 1").out, "Appended offset 4\n");
        QVERIFY(eventually([&] { return desk.banner().contains("went to your data folder"); }));
    }

    void checkProvesTheCourseAndFailsABadLesson()
    {
        const Finished course = runProgram(binary(), {"check"}, withoutDisplay());
        QCOMPARE(course.status, 0);
        QCOMPARE(QString::fromStdString(course.out).count("ok   "), 43);

        Scratch folder;
        folder.write("bad.md", replaced(readFile(fixture("catching-up.md")), "billing 3", "billing 1"));
        const Finished bad = runProgram(binary(), {"check", "lag", qt(folder.path())});
        QCOMPARE(bad.status, 1);
        VERIFY_CONTAINS(
            bad.out,
            "ok      Lag (2 steps)\nFAILED  Catching up (1 step)\n        bad.md: Line 25: After the solution");
    }

    void checkReportsEveryMistakeAndStillTriesTheOtherSteps()
    {
        const Scratch folder;
        const std::string text
            = replaced(replaced(readFile(fixture("two-readers.md")), "-> commit", "-> comit"), "### Hint", "### Tip");
        folder.write("chapter/bad.md", replaced(text, "Their lags are 4 and 1.", ""));
        const Finished bad = runProgram(binary(), {"check", qt(folder.path())});
        QCOMPARE(bad.status, 1);
        VERIFY_CONTAINS(bad.errors, "bad.md: Line 41: There is no control");
        VERIFY_CONTAINS(bad.errors, "bad.md: Line 44: A heading");
        VERIFY_CONTAINS(bad.out, "bad.md: Line 14: This step needs an ### Explain");
    }

    void checkMarksEveryFileAfterAnswers()
    {
        const QString work = qt(fixture("work-format-1.json"));
        const Finished marked = runProgram(
            binary(), {"check", qt(fixture("catching-up.md")), "--answers", work, "missing.json"}, withoutDisplay());
        QCOMPARE(marked.status, 0);
        VERIFY_CONTAINS(marked.out,
                        "student,file,goals met,predictions right,problem,Catching up / Three behind\r\nA student,");
        VERIFY_CONTAINS(marked.out, ",1,1,,met\r\n,missing.json,,,");
        VERIFY_CONTAINS(marked.errors, "1 of 2 files could not be read");
    }
};

MINIKAFKA_SUITE(RunTest)
#include "run_test.moc"
