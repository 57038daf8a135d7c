#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"
#include "tests/support/typist.h"

#include <random>

class LedgerTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<Rig> m_rig;

    std::string type(std::string_view lines)
    {
        m_rig->broker();
        return typeInto(
            [&](const Command& command, const Reply<std::string>& reply) {
                m_rig->session->perform(command, true, reply);
                m_rig->clock.advance(0);
            },
            lines);
    }

private Q_SLOTS:
    void init()
    {
        m_rig = std::make_unique<Rig>();
        type("create t; produce t count=5 {\"amount\":10}");
    }

    void theOrderOfCommitAndProcessingChoosesBetweenLossAndDuplicates()
    {
        for (const Durability durability : {Durability::Written, Durability::Synced}) {
            m_rig->durability = durability;
            VERIFY_OK(m_rig->open());
            const std::vector<std::pair<std::string, std::string>> cases{
                {"commit=before crash-before=4",
                 "0–3: processed once\n4: never processed\n4 processed once, 0 more than once, 1 never. Total 40."},
                {"commit=after crash-after=0",
                 "0: processed twice\n1–4: processed once\n4 processed once, 1 more than once, 0 never. Total 60."},
                {"commit=after crash-before=0",
                 "0–4: processed once\n5 processed once, 0 more than once, 0 never. Total 50."},
                {"commit=after crash-after=2 duplicates=skip",
                 "0–4: processed once\n5 processed once, 0 more than once, 0 never; 3 duplicates skipped. Total 50."}};
            for (const auto& [settings, ledger] : cases) {
                COMPARE_TEXT(type(concat("configure t g ", settings, "; consume t g 5; position t g")), "none");
                COMPARE_TEXT(type("consume t g 5; ledger t g"), ledger);
                COMPARE_TEXT(type("committed t g"), "5");
                type("delete-group t g");
            }
        }
    }

    void aTimerCommitsWhatWasReadUnlessACrashComesFirst()
    {
        type("configure t g commit=timer; consume t g 2");
        m_rig->clock.advance(4'999);
        COMPARE_TEXT(type("consume t g 1; committed t g"), "none");
        m_rig->clock.advance(1);
        COMPARE_TEXT(type("committed t g"), "3");
        QVERIFY(!m_rig->clock.timeToNext());

        type("consume t g 2; crash g");
        m_rig->clock.advance(60'000);
        COMPARE_TEXT(type("consume t g 5; processed t g 3-4"), "2");
    }

    void aCrashDoesNotPromiseNoRepeatsWhenEarlierWorkLiesAhead()
    {
        type("consume t g 4; crash g; consume t g 2; commit t g; crash g");
        VERIFY_CONTAINS(narrate(m_rig->events.back()).sentence, "will meet records that it has processed before");
    }

    void aRunningConsumerStopsAtItsPlannedCrash()
    {
        type("configure t g crash-after=2; keep-consuming t g rate=1");
        m_rig->clock.advance(60'000);
        COMPARE_TEXT(type("committed t g"), "2");
        COMPARE_TEXT(type("consuming t g"), "0");
        COMPARE_TEXT(type("total t g"), "30");
    }

    void aPoisonPillBlocksUntilItIsSetAside()
    {
        type(
            "produce t key=k {\"amount\":\"ten\"}; produce t 7; commit t g 5; configure t g commit=after poison=crash");
        VERIFY_CONTAINS(type("consume t g 2; consume t g 2"), "g crashed on offset 5");
        COMPARE_TEXT(type("crashes t g"), "2");

        COMPARE_TEXT(type("configure t g poison=dead-letter; consume t g 2; committed t g"), "7");
        VERIFY_CONTAINS(type("ledger t g"), "5: sent to the dead-letter topic\n6: processed once");
        const Payload letter{"k",
                             "{\"amount\":\"ten\"}",
                             {{"error.topic", "t"}, {"error.offset", "5"}, {"error.reason", "no numeric amount"}}};
        QVERIFY(m_rig->records("t-dlq").at(0).payload == letter);
    }

    void noCommitPassesADeadLetterThatCouldNotBeStored()
    {
        type(
            "produce t bad; create t-dlq; commit t g 5; configure t g commit=after poison=dead-letter duplicates=skip");
        m_rig->disk.writesUntilFull = 0;
        VERIFY_CONTAINS(type("consume t g"), "The disk is full");
        m_rig->disk.writesUntilFull = {};
        COMPARE_TEXT(type("committed t g"), "5");
        COMPARE_TEXT(type("consume t g; end t-dlq"), "1");
    }

    void whatWasNeverThereIsNotLost()
    {
        m_rig->folder.write("gaps/log.jsonl", logLine(0) + logLine(1) + logLine(5) + logLine(6));
        COMPARE_TEXT(type("commit gaps g 1; consume gaps g 9; commit gaps g; lost gaps g"), "0");
        COMPARE_TEXT(type("consume t g 1; seek t g 4; lost t g"), "0");
        COMPARE_TEXT(type("commit t g; lost t g"), "3");
        COMPARE_TEXT(type("rewind t g 0; lost t g"), "0");
    }

    void pricesAddUpAsOnPaper()
    {
        type("create p; produce p count=1000 {\"Amount\":0.10}; produce p -0.01; produce p {\"amount\":1e999}; produce "
             "p null");
        COMPARE_TEXT(type("consume p g 2000; total p g"), "99.99");
    }

    void itAgreesWithAPlainCountForEachOffset()
    {
        constexpr unsigned seed = 7;
        qInfo("seed %u", seed);
        std::mt19937 random(seed);
        for (int round = 0; round < 200; ++round) {
            constexpr Offset size = 24;
            Ledger ledger;
            std::array<std::int64_t, size> times{};
            Offset first = size;
            for (auto reads = random() % 8; reads > 0; --reads) {
                const auto from = static_cast<Offset>(random() % size);
                ledger.noteDelivery(from);
                first = std::min(first, from);
                for (Offset offset = from, end = std::min(from + Offset(random() % 6), size); offset < end; ++offset) {
                    ledger.noteProcessed(offset, 1);
                    ++times.at(static_cast<std::size_t>(offset));
                }
            }
            const auto committed = static_cast<Offset>(random() % (size + 1));
            std::map<Fate, std::int64_t> counts;
            Offset offset = 0;
            for (const LedgerRun& run : ledger.runs({0, size}, committed)) {
                QCOMPARE(run.offsets.first, offset);
                for (; offset < run.offsets.end; ++offset) {
                    const std::int64_t count = times.at(static_cast<std::size_t>(offset));
                    const bool isPassed = first <= offset && offset < committed;
                    QCOMPARE(run.fate, count > 1    ? Fate::Repeated
                                       : count == 1 ? Fate::Once
                                       : isPassed   ? Fate::Never
                                                    : Fate::Pending);
                    QCOMPARE(run.times, count);
                    ++counts[run.fate];
                }
            }
            QCOMPARE(offset, size);
            const LedgerSummary summary = ledger.summary(committed);
            QCOMPARE((std::array{summary.once, summary.repeated, summary.never}),
                     (std::array{counts[Fate::Once], counts[Fate::Repeated], counts[Fate::Never]}));
        }
    }

    void aLedgerThatOutgrowsItsLimitKeepsItsCounts()
    {
        Ledger ledger;
        ledger.noteDelivery(0);
        constexpr Offset end = Ledger::maxRuns + 1'000;
        for (Offset offset = 0; offset < end; offset += 2) {
            ledger.noteProcessed(offset, 1);
            ledger.noteDeadLetter(offset + 1);
        }
        QVERIFY(ledger.summary(end) == (LedgerSummary{end / 2, 0, 0, end / 2, 0, end / 2}));
        QVERIFY(!ledger.hasHandled(0) && ledger.hasHandled(end - 1));
    }
};

MINIKAFKA_SUITE(LedgerTest)
#include "ledger_test.moc"
