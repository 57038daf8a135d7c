#include "core/runtime/desktop/desktop_platform.h"
#include "core/runtime/engine.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/raw_client.h"

class EngineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void snapshotsDoNotPileUpBehindABusyWindow()
    {
        const Scratch folder;
        std::vector<SnapshotPtr> snapshots;
        Engine engine(desktopPlatform());
        connect(&engine, &Engine::snapshotArrived, this, [&](const SnapshotPtr& it) { snapshots.push_back(it); });
        engine.openFolder(folder.path(), {{command::CreateTopic{}, "t"}});
        for (int i = 0; i < 2000; ++i)
            engine.run({command::Produce{Samples{i}}, "t"});
        while (!contains(folder.read("t/log.jsonl"), "\"offset\":1999,")) // This thread takes no events meanwhile.
            QThread::msleep(5);

        QVERIFY(eventually([&] { return !snapshots.empty() && snapshots.back()->commandsDone == 2000; }));
        QVERIFY(snapshots.size() <= 2);
        QCOMPARE(snapshots.back()->topics.at(0).partitions.at(0).highWatermark, 2000);
    }

    void closingFinishesTheCommandsAlreadySent()
    {
        const Scratch folder;
        {
            Engine engine(desktopPlatform(), {.durability = Durability::Synced});
            engine.openFolder(folder.path(), {{command::CreateTopic{}, "t"}});
            engine.run({command::Produce{Samples{}}, "t"});
            engine.run({command::Commit{1}, "t", "g"});
        }
        VERIFY_CONTAINS(folder.read("t/offsets.json"), "\"g\": 1");
    }

    void aFolderThatWillNotOpenLeavesTheOldOneOpen()
    {
        const Scratch folder;
        folder.write("newer/@cluster/format.json", R"({"format_version": 99})");
        folder.write("first/t/log.jsonl", logLines(1));
        Workspace workspace(desktopPlatform(), {}, false, [](const Event&) {});
        VERIFY_OK(workspace.openFolder(folder / "first"));
        VERIFY_OK(workspace.openFolder(folder / "first/../first"));
        VERIFY_CONTAINS(outcome(workspace.openFolder(folder / "newer")), "newer Mini Kafka");
        VERIFY_CONTAINS(outcome(workspace.openFolder(folder / "first/t")), "one topic's folder");
        COMPARE_TEXT(workspace.session()->dataFolder()->path().string(), (folder / "first").string());
    }
};

MINIKAFKA_SUITE(EngineTest)
#include "engine_test.moc"
