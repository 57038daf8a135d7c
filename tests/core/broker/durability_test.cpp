#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

namespace {

/// What the broker said yes to.
struct Acknowledged {
    std::vector<std::string> values;
    std::optional<Offset> committed;
    int refusals = 0;
};

void work(Rig& rig, Acknowledged& told)
{
    for (int round = 0; round < 3; ++round) {
        const std::vector<Payload> batch{{"k", concat(round)}, {"k", "\"two\""}, {"k", "[3]"}};
        if (const auto produced = rig.produce("t", batch)) {
            QCOMPARE(*produced, std::ssize(told.values));
            for (const Payload& payload : batch)
                told.values.push_back(*payload.value);
        } else {
            QCOMPARE(codeOf(produced), ErrorCode::DiskFull);
            ++told.refusals;
        }
        if (const auto committed = rig.commit("t", "g", std::ssize(told.values))) {
            told.committed = std::ssize(told.values);
        } else {
            QCOMPARE(codeOf(committed), ErrorCode::DiskFull);
            ++told.refusals;
        }
    }
}

std::vector<std::string> valuesIn(Rig& rig)
{
    std::vector<std::string> values;
    for (const Record& record : rig.records("t"))
        values.push_back(*record.payload.value);
    return values;
}

} // namespace

class DurabilityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFullDiskAtAnyWriteLosesNothingAndLeavesNothing()
    {
        for (const Durability durability : {Durability::Written, Durability::Synced}) {
            int failedWrite = 0;
            for (;; ++failedWrite) {
                Rig rig;
                rig.durability = durability;
                rig.broker();
                rig.disk.writesUntilFull = failedWrite;
                Acknowledged told;
                work(rig, told);
                if (told.refusals == 0)
                    break;
                const std::string log = rig.folder.read("t/log.jsonl");
                QCOMPARE(std::count(log.begin(), log.end(), '\n'), std::ssize(told.values));
                QVERIFY(log.empty() || log.ends_with('\n'));
                QVERIFY(!rig.folder.has("t/offsets.json.tmp"));
                QCOMPARE(rig.committed("t", "g"), told.committed);

                rig.disk.writesUntilFull.reset();
                told.refusals = 0;
                work(rig, told);
                QCOMPARE(told.refusals, 0);
                VERIFY_OK(rig.open());
                QCOMPARE(valuesIn(rig), told.values);
                QCOMPARE(rig.committed("t", "g"), told.committed);
                COMPARE_TEXT(rig.problems(), "");
            }
            QCOMPARE(failedWrite,
                     17); // Five to make the topic; then three rounds of one append and a three-step commit.
        }
    }

    void aFullDiskDuringRecoveryDestroysNothing()
    {
        for (int failedWrite = 0; failedWrite < 4; ++failedWrite) {
            Rig rig;
            rig.broker();
            rig.folder.write("t/log.jsonl", logLines(2) + "{\"torn");
            rig.disk.writesUntilFull = failedWrite;
            VERIFY_OK(rig.open());
            QCOMPARE(rig.offsets("t"), (std::vector<Offset>{0, 1}));

            rig.disk.writesUntilFull.reset();
            QCOMPARE(*rig.produce("t", "1"), 2);
            COMPARE_TEXT(rig.folder.read("t/log.jsonl.torn-1"), "{\"torn");
        }
    }

    void afterAPowerCutTheLogIsAPrefix()
    {
        for (int percent = 0; percent <= 100; percent += 3) {
            Rig rig;
            Acknowledged told;
            work(rig, told);
            rig.disk.losePower(percent / 100.0);
            VERIFY_OK(rig.open());
            const auto values = valuesIn(rig);
            told.values.resize(values.size());
            QCOMPARE(values, told.values);
            QCOMPARE(*rig.produce("t", "1"), std::ssize(values));
            VERIFY_OK(rig.commit("t", "g", 0));
        }
    }

    void withSyncsAPowerCutLosesNothingAcknowledged()
    {
        Rig rig;
        rig.durability = Durability::Synced;
        Acknowledged told;
        work(rig, told);
        rig.disk.losePower(0);
        VERIFY_OK(rig.open());
        QCOMPARE(std::ssize(told.values), 9);
        QCOMPARE(valuesIn(rig), told.values);
        QCOMPARE(rig.committed("t", "g"), 9);
    }

    void requestsThatArriveTogetherShareASync()
    {
        Rig rig;
        rig.durability = Durability::Synced;
        VERIFY_OK(rig.produce("t", "0"));
        rig.disk.syncs = 0;
        int acknowledged = 0;
        for (int i = 0; i < 50; ++i) {
            produceRecords(rig.broker(), {}, {{"t"}, {{"k", "1"}}},
                           [&](const auto& result) { acknowledged += bool(result); });
            rig.broker().commit({}, {{"t"}, concat("g", i), i},
                                [&](const auto& result) { acknowledged += bool(result); });
        }
        QCOMPARE(acknowledged, 0);
        rig.clock.advance(0);
        QCOMPARE(acknowledged, 100);
        QCOMPARE(rig.disk.syncs, 2); // One for each file.
        QCOMPARE(rig.committed("t", "g49"), 49);
    }

    void aFailedSyncTakesOnlyThatLogOffline()
    {
        Rig rig;
        rig.durability = Durability::Synced;
        VERIFY_OK(rig.produce("t", "0"));
        rig.disk.failsSyncs = true;
        QCOMPARE(codeOf(rig.produce("t", "1")), ErrorCode::Unavailable);
        rig.disk.failsSyncs = false;

        VERIFY_CONTAINS(outcome(rig.produce("t", "2")), "offline");
        QCOMPARE(rig.request("GET", "/topics/t/consume").status, 503);
        VERIFY_OK(rig.produce("other", "0"));
        VERIFY_OK(rig.open());
        VERIFY_OK(rig.produce("t", "3"));
    }

    void aPartialWriteThatCannotBeUndoneIsNeverAppendedTo()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", "0"));
        rig.disk.writesUntilFull = 0;
        rig.disk.failsTruncates = true;
        QCOMPARE(codeOf(rig.produce("t", "1")), ErrorCode::Unavailable);
        rig.disk.writesUntilFull.reset();
        rig.disk.failsTruncates = false;
        QCOMPARE(codeOf(rig.produce("t", "2")), ErrorCode::Unavailable);
        VERIFY_OK(rig.open());
        QCOMPARE(*rig.produce("t", "3"), 1);
    }
};

MINIKAFKA_SUITE(DurabilityTest)
#include "durability_test.moc"
