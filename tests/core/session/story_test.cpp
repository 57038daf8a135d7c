#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

/// The journal and the history: what Activity and the charts are told.
class StoryTest : public QObject {
    Q_OBJECT

private:
    static Snapshot look(Rig& rig)
    {
        WindowView window;
        window.view.topic = "t";
        window.chartedGroups = {"g"};
        return rig.session->snapshot({window});
    }

private Q_SLOTS:
    void aPersonsActionsAreToldOneByOneAndOnlyOnce()
    {
        Rig rig;
        for (int i = 0; i < 5; ++i)
            VERIFY_OK(rig.produce("t", "1"));
        const auto activity = look(rig).activity;
        QCOMPARE(std::ssize(activity), 6);
        COMPARE_TEXT(activity.back().narration.headline, "Appended offset 4");
        QVERIFY(look(rig).activity.empty());
    }

    void aFloodIsMergedAndNothingIsLeftOut()
    {
        Rig rig;
        for (int i = 0; i < 5000; ++i) {
            VERIFY_OK(rig.produce("t", "1"));
            rig.clock.advance(i % 10 == 0 ? 1 : 0);
        }
        const Snapshot snapshot = look(rig);
        QCOMPARE(std::ssize(snapshot.activity), 40);
        COMPARE_TEXT(snapshot.activity.back().narration.headline, "Appended 38–4999");
        VERIFY_CONTAINS(snapshot.activity.back().narration.sentence, "4,962 writes");
        QVERIFY(snapshot.views.at(0).history->rows.size() < 70);
        QCOMPARE(snapshot.views.at(0).history->rows.back().highWatermark, 5000);
    }

    void aFloodOfUnlikeRequestsIsCounted()
    {
        Rig rig;
        for (int i = 0; i < 500; ++i)
            VERIFY_OK(rig.commit("t", concat("g", i), 0));
        const auto activity = look(rig).activity;
        QCOMPARE(std::ssize(activity), 41);
        COMPARE_TEXT(activity.back().narration.headline, "461 more requests");
    }

    void aPacedClientGrowsOneEntry()
    {
        Rig rig;
        VERIFY_OK(rig.run({command::CreateTopic{}, "t"}));
        VERIFY_OK(rig.run({command::KeepProducing{Samples{}, 1}, "t"}));
        const auto first = look(rig).activity.back();
        rig.clock.advance(9'000);
        const auto later = look(rig).activity;
        QCOMPARE(std::ssize(later), 1);
        QCOMPARE(later[0].id, first.id);
        COMPARE_TEXT(later[0].narration.headline, "Appended 0–9");
    }

    void eachActionIsAStepHoweverLongThePause()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(4));
        VERIFY_OK(rig.run({command::Consume{3}, "t", "g"}));
        VERIFY_OK(rig.run({command::Commit{}, "t", "g"}));
        rig.clock.advance(300'000);
        VERIFY_OK(rig.produce("t", "1"));
        std::string steps;
        for (const auto& row : std::vector(look(rig).views.at(0).history->rows))
            append(steps, row.step, ":", row.highWatermark, "/", row.committed.at(0).value_or(-1), " ");
        COMPARE_TEXT(steps, "0:4/-1 1:4/-1 2:4/3 3:5/3 ");
    }

    void historyIsBoundedButRemembersAnOldCommit()
    {
        Rig rig;
        VERIFY_OK(rig.commit("t", "g", 0));
        for (int i = 0; i < 1500; ++i)
            VERIFY_OK(rig.run({command::Produce{Samples{}}, "t"}));
        const auto history = look(rig).views.at(0).history;
        QCOMPARE(history->rows.size(), History::maxSteps);
        QCOMPARE(history->rows.front().committed.at(0), 0);
        QCOMPARE(look(rig).views.at(0).history, history);
    }

    void oneSnapshotShowsSeveralTopics()
    {
        Rig rig;
        for (const char* value : {"1", "2", "3"})
            VERIFY_OK(rig.produce("a", value));
        VERIFY_OK(rig.produce("b", "9"));
        VERIFY_OK(rig.commit("a", "g", 2));
        VERIFY_OK(rig.run({command::Consume{1}, "b", "h"}));
        std::vector<WindowView> views(3);
        for (std::size_t index = 0; const char* topic : {"b", "missing", "a"}) {
            views[index].view.topic = topic;
            views[index++].view.span = 10;
        }
        const auto textOf = [](const ViewSnapshot& view) {
            std::string text = view.history->topic + ":";
            for (const RecordPreview& record : view.topic->strip.records)
                append(text, " ", record.value);
            for (const Lane& lane : view.lanes)
                append(text, "; ", lane.group, " committed ", lane.committed.value_or(-1), ", position ",
                       lane.consumer.position.value_or(-1));
            return text;
        };

        const Snapshot snapshot = rig.session->snapshot(views);
        QCOMPARE(std::ssize(snapshot.views), 3);
        COMPARE_TEXT(textOf(snapshot.views[0]), "b: 9; h committed -1, position 1");
        QVERIFY(!snapshot.views[1].topic && snapshot.views[1].lanes.empty());
        COMPARE_TEXT(textOf(snapshot.views[2]), "a: 1 2 3; g committed 2, position -1");

        // A change to one topic leaves the other topic's table as it is.
        VERIFY_OK(rig.produce("b", "10"));
        const Snapshot next = rig.session->snapshot(views);
        QVERIFY(next.views[0].history != snapshot.views[0].history);
        QCOMPARE(next.views[2].history, snapshot.views[2].history);
        QCOMPARE(rig.session->snapshot({}).topics.size(), next.topics.size());
    }
};

MINIKAFKA_SUITE(StoryTest)
#include "story_test.moc"
