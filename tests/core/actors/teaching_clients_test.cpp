#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

using To = command::Rewind::To;

class TeachingClientsTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<Rig> m_rig;

    Result<void> run(Command::Action action) { return m_rig->run({std::move(action), "t", "g"}); }

    ViewSnapshot snapshot()
    {
        WindowView window;
        window.view.topic = "t";
        return m_rig->session->snapshot({window}).views.at(0);
    }
    std::optional<Offset> position() { return snapshot().lanes.at(0).consumer.position; }
    std::optional<Offset> committed() { return m_rig->committed("t", "g"); }

private Q_SLOTS:
    void init()
    {
        m_rig = std::make_unique<Rig>();
        m_rig->folder.write("t/log.jsonl", logLines(10));
    }

    void aCrashRepeatsWhatWasReadButNotCommitted()
    {
        VERIFY_OK(run(command::Consume{3}));
        QCOMPARE(committed(), std::nullopt);
        VERIFY_OK(run(command::Commit{}));
        VERIFY_OK(run(command::Consume{4}));
        QCOMPARE(position(), 7);
        QCOMPARE(committed(), 3);

        VERIFY_OK(m_rig->run({command::Crash{}, "", "g"}));
        QCOMPARE(position(), std::nullopt);
        VERIFY_CONTAINS(narrate(m_rig->events.back()).sentence, "gets 3–6 again");
        VERIFY_CONTAINS(outcome(run(command::Commit{})), "no position");
        VERIFY_OK(run(command::Consume{1}));
        QCOMPARE(position(), 4);
    }

    void aSeekMovesOnlyThePosition()
    {
        VERIFY_OK(run(command::Commit{2}));
        VERIFY_OK(run(command::Seek{10}));
        QCOMPARE(codeOf(run(command::Seek{11})), ErrorCode::OffsetOutOfRange);
        QCOMPARE(position(), 10);
        QCOMPARE(committed(), 2);
    }

    void whatASeekSkipsIsNotCalledRead()
    {
        VERIFY_OK(run(command::Consume{3}));
        VERIFY_OK(run(command::Seek{1}));
        QCOMPARE(snapshot().lanes.at(0).consumer.readFrom, 0);
        VERIFY_OK(run(command::Seek{8}));
        VERIFY_OK(run(command::Consume{1}));
        QCOMPARE(snapshot().lanes.at(0).consumer.readFrom, 8);
        VERIFY_OK(run(command::Crash{}));
        VERIFY_CONTAINS(narrate(m_rig->events.back()).sentence, "a seek is forgotten");
    }

    void everyResetRestartsTheConsumer()
    {
        VERIFY_OK(run(command::Consume{9}));
        const std::vector<std::pair<command::Rewind, Offset>> rewinds{
            {{To::Back, 2}, 7}, {{To::Back, 3}, 4},    {{To::Back, 99}, 0},    {{To::Offset, 8}, 8},
            {{To::Start}, 0},   {{To::Time, 1005}, 5}, {{To::Time, 9999}, 10}, {{To::Time, 0}, 0}};
        for (const auto& [rewind, expected] : rewinds) {
            VERIFY_OK(run(rewind));
            QCOMPARE(committed(), expected);
            QCOMPARE(position(), expected);
        }
        QCOMPARE(m_rig->request("POST", "/topics/t/commit", R"({"group":"g","next_offset":6})").status, 200);
        QCOMPARE(position(), 6);
    }

    void anOutsideFetchMovesNoCursor()
    {
        QCOMPARE(m_rig->request("GET", "/topics/t/consume?group=g&limit=4").status, 200);
        QVERIFY(snapshot().lanes.at(0) == (Lane{"g", std::nullopt, OffsetRange{0, 4}}));
    }

    void aCommitOutsideTheLogRestartsAtTheEarliest()
    {
        m_rig->folder.write("t/offsets.json", R"({"g": 50})");
        VERIFY_OK(run(command::Consume{2}));
        QCOMPARE(position(), 2);
        QCOMPARE(committed(), 50);
    }

    void pacedClientsKeepTheirRates()
    {
        for (const int rate : {2, 7, 1000}) {
            const Offset before = m_rig->highWatermark("t");
            VERIFY_OK(run(command::KeepProducing{Samples{}, rate}));
            m_rig->clock.advance(10'000);
            VERIFY_OK(run(command::KeepProducing{Samples{}, 0}));
            m_rig->clock.advance(5'000);
            QCOMPARE(m_rig->highWatermark("t") - before, (10 * rate) + 1); // The first goes at once.
        }
        VERIFY_OK(run(command::KeepConsuming{2, false}));
        m_rig->clock.advance(1'000);
        QCOMPARE(position(), 3);
        QCOMPARE(committed(), std::nullopt);
        VERIFY_OK(run(command::KeepConsuming{2, true}));
        QCOMPARE(committed(), 4);
        VERIFY_OK(run(command::Crash{}));
        m_rig->clock.advance(5'000);
        QCOMPARE(committed(), 4);
    }

    void aPacedClientStopsAndSaysWhyWhenTheDiskIsFull()
    {
        VERIFY_OK(run(command::KeepProducing{Samples{}, 5}));
        m_rig->disk.writesUntilFull = 0;
        m_rig->clock.advance(3'000);
        QCOMPARE(snapshot().producingPerSecond, 0);
        COMPARE_TEXT(m_rig->events.back().as<event::Refused>()->reason, "The disk is full.");
    }

    void pacedClientsGoWithTheirTopicHoweverItGoes()
    {
        NEEDS_UNIX("to remove a folder whose files are open");
        for (const bool byHand : {true, false}) {
            VERIFY_OK(run(command::CreateTopic{}));
            VERIFY_OK(run(command::KeepProducing{Samples{}, 5}));
            VERIFY_OK(run(command::KeepConsuming{byHand ? 50 : 1}));
            if (byHand)
                std::filesystem::remove_all(m_rig->folder / "t");
            else
                VERIFY_OK(run(command::DeleteTopic{}));
            m_rig->clock.advance(3'000);
            QVERIFY(!m_rig->folder.has("t"));
        }
        VERIFY_OK(run(command::CreateTopic{}));
        QVERIFY(snapshot().lanes.empty());
    }

    void aGroupCanBeDeletedWithOrWithoutACommit()
    {
        for (const Command::Action& action :
             {Command::Action(command::CreateGroup{}), Command::Action(command::Commit{1})}) {
            VERIFY_OK(run(action));
            QCOMPARE(std::ssize(snapshot().lanes), 1);
            VERIFY_OK(run(command::DeleteGroup{}));
            QVERIFY(snapshot().lanes.empty());
        }
        QCOMPARE(codeOf(run(command::DeleteGroup{})), ErrorCode::NotFound);
        QCOMPARE(m_rig->highWatermark("t"), 10);
    }

    void absurdAmountsAreRefusedAtOnce()
    {
        VERIFY_CONTAINS(outcome(run(command::Produce{Samples{}, 1'000'000'000})), "100,000 records");
        VERIFY_CONTAINS(outcome(run(command::Produce{Payload{"k", std::string(900'000, 'x')}, 90'000})), "64 MiB");
        VERIFY_CONTAINS(outcome(run(command::Consume{0})), "between 1 and");
        VERIFY_CONTAINS(outcome(run(command::KeepConsuming{1'000'000})), "10,000 records a second");
    }
};

MINIKAFKA_SUITE(TeachingClientsTest)
#include "teaching_clients_test.moc"
