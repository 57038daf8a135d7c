#include "core/base/io/disk_file_system.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/sandbox/sandbox.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/typist.h"

#include <random>

class SandboxTest : public QObject {
    Q_OBJECT

private:
    DiskFileSystem m_disk;
    ManualClock m_wall;
    std::unique_ptr<Sandbox> m_sandbox;

    std::string type(std::string_view lines)
    {
        return typeInto(
            [&](const Command& command, const Reply<std::string>& reply) { m_sandbox->perform(command, true, reply); },
            lines);
    }
    [[nodiscard]] std::string folder() const { return m_sandbox->session()->dataFolder()->path().string(); }
    /// All that there is to a moment: the bytes on disk, and what only the clients know.
    std::string everything()
    {
        std::string state = topicFiles(folder(), true) + type("producing t");
        for (const char* group : {"a", "b"}) {
            for (const char* fact : {"ledger", "position", "consuming", "crashes"})
                append(state, "|", type(concat(fact, " t ", group)));
        }
        return state;
    }
    int request(std::string_view method, std::string_view target, std::string_view body = {})
    {
        int status = 0;
        m_sandbox->serve({method, target, body}, [&](const http::Response& response) { status = response.status; });
        return status;
    }

private Q_SLOTS:
    void init()
    {
        m_sandbox = std::make_unique<Sandbox>(temporaryDisksOn(m_disk)(), m_wall, true);
        VERIFY_OK(m_sandbox->begin(*parseScript("create t\nproduce t count=3")));
    }

    void everyPointOfTheTimelineComesBackByteForByte()
    {
        const std::vector<std::string> lines{"produce t count=2",
                                             "produce t bad",
                                             "consume t a 2",
                                             "consume t b 3",
                                             "commit t a",
                                             "commit t b",
                                             "crash a",
                                             "crash b",
                                             "seek t a 1",
                                             "seek t b 99",
                                             "rewind t a by=2",
                                             "rewind t b time=1767258003000",
                                             "keep-producing t rate=3",
                                             "stop-producing t",
                                             "keep-consuming t a rate=7",
                                             "keep-consuming t b rate=2 commit=manual",
                                             "configure t a commit=timer every=400ms",
                                             "configure t b commit=before crash-after=4",
                                             "configure t a poison=dead-letter duplicates=skip",
                                             "delete-group t b",
                                             "step",
                                             "step",
                                             "wait 70ms",
                                             "http POST /topics/t/commit {\"group\":\"a\",\"next_offset\":1}",
                                             "http GET /topics/t/consume?group=b",
                                             "http POST /topics/u/commit {\"group\":\"a\",\"next_offset\":9}"};
        for (const unsigned seed : {1U, 2U, 3U}) {
            qInfo("seed %u", seed);
            init();
            std::mt19937 random(seed);
            std::map<std::size_t, std::string> seen{{0, everything()}};
            for (int action = 0; action < 90; ++action) {
                type(lines[random() % lines.size()]);
                // What fails is no step, so it must have changed nothing.
                COMPARE_TEXT(seen.try_emplace(m_sandbox->point(), everything()).first->second, everything());
            }
            std::vector<std::pair<std::size_t, std::string>> visits(seen.begin(), seen.end());
            std::shuffle(visits.begin(), visits.end(), random);
            for (const auto& [point, state] : visits) {
                VERIFY_OK(m_sandbox->goTo(point));
                COMPARE_TEXT(everything(), state);
            }
        }
    }

    void actingAtAnEarlierPointDropsWhatLayAhead()
    {
        type("produce t 1; produce t 2; produce t 3");
        COMPARE_TEXT(type("back 2"), "At point 1 of 3");
        type("lag t nobody");
        type("commit t nobody");
        QCOMPARE(request("GET", "/topics"), 200);
        COMPARE_TEXT(type("step"), "At point 2 of 3");

        type("produce t 9");
        COMPARE_TEXT(m_sandbox->script(),
                     "create t\nproduce t count=3 sample=0\nproduce t 1\nproduce t 2\nproduce t 9\n");
        QVERIFY(!m_sandbox->timeState().isPaused);
        COMPARE_TEXT(type("restart; end t"), "3");
        VERIFY_CONTAINS(type("go-to 4"), "ends at point 3");
    }

    void timeFollowsTheWallAtTheChosenSpeed()
    {
        type("keep-producing t rate=2");
        m_wall.advance(1'000);
        COMPARE_TEXT(type("end t"), "6");
        type("speed 4");
        m_wall.advance(1'000);
        COMPARE_TEXT(type("pause; end t"), "14");
        m_wall.advance(9'000);
        COMPARE_TEXT(type("step; end t"), "15");

        type("resume; back 5");
        m_wall.advance(9'000);
        COMPARE_TEXT(type("end t"), "10");
        type("speed 1; resume");
        m_wall.advance(3'000); // Through what had happened, and on beyond it.
        COMPARE_TEXT(type("end t"), "16");
    }

    void aLongPollIsTheStepAfterWhatWokeIt()
    {
        std::string body;
        m_sandbox->serve({"GET", "/topics/t/consume?offset=3&wait_ms=5000&group=é"},
                         [&](const http::Response& response) { body = response.body; });
        QCOMPARE(request("POST", "/topics/t/produce", "\xEF\xBB\xBF{ \"value\": 1 }"), 200);
        VERIFY_CONTAINS(body, "\"next_offset\":4");
        VERIFY_CONTAINS(
            m_sandbox->script(),
            "http POST /topics/t/produce {\"value\":1}\nhttp GET /topics/t/consume?offset=3&group=%C3%A9\n");
        COMPARE_TEXT(type("restart; step 2; http-consumed t"), "1");
    }

    void aLongPollThatFailsIsNoStep()
    {
        int status = 0;
        m_sandbox->serve({"GET", "/topics/t/consume?offset=3&wait_ms=5000"},
                         [&](const http::Response& response) { status = response.status; });
        type("create u; delete u; delete t");
        QCOMPARE(status, 404);
        COMPARE_TEXT(type("restart; step 9; topics"), "0");
    }

    void aFullSandboxStopsAndCanStillGoBack()
    {
        VERIFY_CONTAINS(type("produce t count=100000; produce t count=100000"), "200,000 records");
        type("restart; keep-producing t rate=20");
        m_wall.advance(3'600'000);
        QCOMPARE(m_sandbox->point(), Sandbox::maxSteps);
        QVERIFY(m_sandbox->timeState().isPaused);
        QCOMPARE(request("POST", "/topics/t/produce?value=1"), 400);
        COMPARE_TEXT(type("restart; produce t 1"), "Appended offset 3");
    }

    void itsFolderGoesWithIt()
    {
        const std::string path = folder();
        VERIFY_CONTAINS(topicFiles(path, true), "\"ts_ms\":1767258001000");
        m_sandbox.reset();
        QVERIFY(!std::filesystem::exists(path));
    }
};

MINIKAFKA_SUITE(SandboxTest)
#include "sandbox_test.moc"
