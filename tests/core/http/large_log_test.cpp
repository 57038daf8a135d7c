#include "core/base/io/disk_file_system.h"
#include "core/base/io/virtual_clock.h"
#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"
#include "tests/support/school.h"

/// A large plain log is read in slices, while the other topics are served.
class LargeLogTest : public QObject {
    Q_OBJECT

private:
    static constexpr Offset records = 7'000;

    /// About seven slices.
    static std::string largeLog()
    {
        std::string text;
        for (Offset offset = 0; offset < records; ++offset)
            append(text,
                   q(concat("{'offset':", offset, ",'ts_ms':1,'key':null,'value':'", std::string(1'000, 'x'), "'}\n")));
        return text;
    }

    struct Opened {
        DiskFileSystem disk;
        VirtualClock clock;
        std::vector<std::string> news;
        std::unique_ptr<Broker> broker;

        explicit Opened(const Path& folder)
        {
            const auto note = [this](const Event& event) {
                if (const auto* loaded = event.as<event::TopicLoaded>())
                    news.push_back(concat(event.where.topic, " ", loaded->highWatermark));
                if (event.as<event::Problem>())
                    news.emplace_back("problem");
            };
            broker = Broker::open(disk, clock, {.folder = folder, .readsInSlices = true}, note).value();
        }
        std::string fetch(const std::string& topic)
        {
            const auto fetched = answerOf<FetchResponse>([&](auto reply) { broker->fetch({}, {{topic}}, reply); });
            return fetched ? concat(fetched->highWatermark) : fetched.error().message;
        }
        void finishReading()
        {
            for (int turn = 0; turn < 20; ++turn)
                clock.advance(Milliseconds(1));
        }
    };

private Q_SLOTS:
    void otherTopicsAreServedMeanwhileAndATornLineIsCutAtTheEnd()
    {
        const Scratch folder;
        folder.write("big/log.jsonl", largeLog() + "{\"offs");
        folder.write("big/offsets.json", "{\"g\": 5}");
        folder.write("small/log.jsonl", logLines(3));
        Opened it(folder.path());
        COMPARE_TEXT(it.fetch("small"), "3");
        VERIFY_CONTAINS(it.fetch("big"), "is being read");
        QVERIFY(it.broker->offsets().groupNames().contains("g"));
        it.finishReading();
        COMPARE_TEXT(it.fetch("big"), "7000");
        QCOMPARE(it.news, (std::vector<std::string>{"small 3", "problem", "big 7000"}));
        COMPARE_TEXT(folder.read("big/log.jsonl.torn-1"), "{\"offs");
    }

    void aLogThatChangesOrGoesWhileItIsReadLosesNothing()
    {
        const Scratch folder;
        folder.write("big/log.jsonl", largeLog() + "{\"offset\":7000");
        folder.write("gone/log.jsonl", largeLog());
        Opened it(folder.path());
        folder.write("big/log.jsonl", largeLog() + logLine(records)); // The editor has finished its line.
        it.broker->deleteTopic({}, "gone", [](const Result<void>& deleted) { VERIFY_OK(deleted); });
        it.finishReading();
        VERIFY_CONTAINS(it.fetch("big"), "is being read");
        it.finishReading();
        COMPARE_TEXT(it.fetch("big"), "7001");
        QVERIFY(it.broker->context().topicsBeingRead.empty() && !folder.has("gone")
                && !folder.has("big/log.jsonl.torn-1"));
    }

    void requestsAndCommandsForThatTopicWaitForIt()
    {
        const Scratch folder;
        folder.write("big/log.jsonl", largeLog());
        Workspace workspace(desktopPlatform(), {.readsInSlices = true}, true, [](const Event&) {});
        VERIFY_OK(workspace.ports()->http->start(0));
        RawClient client(workspace.ports()->http->state().port);
        VERIFY_OK(workspace.openFolder(folder.path()));
        VERIFY_CONTAINS(client.request("GET", "/topics").body, "\"high_watermark\":7000");

        folder.write("big/log.jsonl", largeLog() + logLine(records));
        VERIFY_CONTAINS(client.request("POST", "/topics/big/produce", "{\"value\":1}").body, "\"offset\":7001");

        folder.write("big/log.jsonl", largeLog());
        std::vector<std::string> answers;
        for (const char* line : {"produce big", "end big", "create other"})
            workspace.perform(**parseCommand(line), true,
                              [&](const Result<std::string>& it) { answers.push_back(it.value_or("refused")); });
        QVERIFY(eventually([&] { return answers.size() == 3; }));
        VERIFY_CONTAINS(answers[0], "other");
        COMPARE_TEXT(answers[2], "7001");
    }
};

MINIKAFKA_SUITE(LargeLogTest)
#include "large_log_test.moc"
