#include "core/adapters/views/snapshot.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

#include <set>

namespace {

constexpr int manyRows = 70'000; // More slices than lie between two notes in the journal.

/// Two in three have a key.
std::string numberedRows()
{
    std::string rows = "key,n\n";
    for (int n = 0; n < manyRows; ++n)
        append(rows, n % 3 == 0 ? "" : concat("k", n % 50), ",", n, "\n");
    return rows;
}

/// Runs `act` once, between two steps of the transfer, when that has got as far as `records`.
void whenReached(Office& office, std::int64_t records, const std::function<void()>& act)
{
    office.changed = [&office, records, act, timer = std::make_shared<std::optional<Timer>>()] {
        const transfer::JobState& job = office.transfers.state().file;
        if (!*timer && job.isRunning && !job.progress.doing.starts_with("Checking") && job.progress.records >= records)
            *timer = office.rig.clock.after(Milliseconds(0), act);
    };
}

void cancelAt(Office& office, std::int64_t records)
{
    whenReached(office, records, [&office] {
        office.transfers.perform(*office.rig.session, {command::StopTransfer{}, {}}, [](const auto&) {});
    });
}

/// "records, different values".
std::string tally(Rig& rig, int partitions)
{
    std::vector<NullableBytes> values;
    for (int partition = 0; partition < partitions; ++partition) {
        const auto read = rig.fetch({.where = {"t", partition}, .maxRecords = INT32_MAX, .maxBytes = INT32_MAX});
        for (const Record& it : read->records.records())
            values.push_back(it.payload.value);
    }
    return concat(values.size(), ", ", std::set(values.begin(), values.end()).size());
}

} // namespace

/// An import or an export is whole, or says that it is not.
class WholeTransferTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExportKeepsItsPartitionsUnderANewName()
    {
        Office office;
        office.rig.type("create few partitions=6; produce few key=a partition=0 1");
        office.run("export few FILE", "few.jsonl");
        office.run("import copy FILE", "few.jsonl");
        COMPARE_TEXT(office.rig.type("partitions copy"), "6");

        office.rig.type("create t partitions=6; produce t count=60 stream=customers");
        for (const char* name : {"t.jsonl", "t.csv"}) {
            office.run("export t FILE", name);
            office.run(concat("import ", name, " FILE"), name);
            for (int partition = 0; partition < 6; ++partition) {
                const auto keysOf = [&](const char* topic) {
                    std::string keys;
                    for (const Record& it :
                         office.rig.fetch({.where = {topic, partition}, .maxRecords = 99})->records.records())
                        keys += *it.payload.key;
                    return keys;
                };
                COMPARE_TEXT(keysOf(name), keysOf("t"));
            }
        }
    }

    void anImportThatIsRunAgainAppendsEachRowOnce()
    {
        Office office;
        office.files.write("a.csv", numberedRows());
        office.rig.type("create t partitions=3");
        for (const int reached : {1, 62'000}) {
            cancelAt(office, reached);
            VERIFY_CONTAINS(office.run("import t FILE", "a.csv"), "appends only the rest");
            office.rig.type(concat("produce t partition=1 ", reached)); // Another producer's, in between.
            VERIFY_OK(office.rig.open());
        }
        office.changed = [] {};
        VERIFY_CONTAINS(office.run("import t FILE", "a.csv"), "An import that was cut short had appended the other");
        COMPARE_TEXT(tally(office.rig, 3), "70002, 70002");
        QVERIFY(!office.rig.folder.has("@cluster/imports"));

        office.files.write("b.csv", "n\n1\n"); // One that was finished can be repeated.
        for (int times = 0; times < 2; ++times)
            VERIFY_CONTAINS(office.run("import t FILE", "b.csv"), "Imported 1 record");
    }

    void aFileMayGrowButNotChangeBeforeItsImportGoesOn()
    {
        Office office;
        office.files.write("a.csv", numberedRows());
        cancelAt(office, 9'000);
        office.run("import t FILE", "a.csv");
        office.changed = [] {};
        office.files.write("a.csv", replaced(numberedRows(), ",700\n", ",-700\n"));
        VERIFY_CONTAINS(office.run("import t FILE", "a.csv"), "was cut short, and its rows have changed since");
        office.files.write("a.csv", numberedRows() + "k,-1\n");
        office.run("import t FILE", "a.csv");
        COMPARE_TEXT(tally(office.rig, 1), "70001, 70001");
    }

    void rowsThatCompactionHasRemovedAreNotAppendedAgain()
    {
        Office office;
        office.rig.type("create t cleanup.policy=compact");
        office.files.write("a.csv", replaced(numberedRows(), "\n,", "\nk,"));
        std::string firstNote; // As a kill leaves it, just after a slice is stored.
        Path journal;
        cancelAt(office, 1);
        office.changed = [&, cancelling = office.changed] {
            if (firstNote.empty() && office.rig.folder.has("@cluster/imports")) {
                journal = std::filesystem::directory_iterator(office.rig.folder / "@cluster/imports")->path();
                firstNote = readFile(journal);
            }
            cancelling();
        };
        office.run("import t FILE", "a.csv");
        office.changed = [] {};
        office.rig.folder.write(journal, firstNote);
        VERIFY_CONTAINS(office.rig.type("roll t; compact t"), "removed");
        office.run("import t FILE", "a.csv");
        QCOMPARE(office.rig.highWatermark("t"), manyRows);
    }

    void anExportCountsTheDamagedLinesOfAPlainLog()
    {
        Office office;
        office.rig.folder.write("t/log.jsonl", logLine(0) + "damaged\n" + logLine(2));
        VERIFY_CONTAINS(office.run("export t FILE", "t.jsonl"), "There is no record at 1 offset");
    }

    void rowsThatTheTopicHasLostMeanwhileAreAppendedAgain()
    {
        Office office;
        office.files.write("a.csv", numberedRows());
        cancelAt(office, 62'000);
        office.run("import t FILE", "a.csv");
        const std::string lines = office.rig.folder.read("t/log.jsonl"); // As a power cut leaves it.
        office.rig.folder.write("t/log.jsonl", lines.substr(0, lines.find('\n', 10'000) + 1));
        office.changed = [] {};
        office.run("import t FILE", "a.csv");
        COMPARE_TEXT(tally(office.rig, 1), "70000, 70000");

        cancelAt(office, 62'000);
        office.run("import u FILE", "a.csv");
        office.rig.type("delete u; create u format=segments; fill u 80000");
        office.changed = [] {};
        VERIFY_CONTAINS(office.run("import u FILE", "a.csv"), "Imported 70,000 records");
    }

    void successMeansThatEveryReplicaInSyncHasIt()
    {
        Office office;
        office.files.write("a.csv", "n\n1\n2\n3\n");
        office.rig.type("create t replicas=3 min.insync.replicas=2; slow-broker 2 1s; slow-broker 3 1s");
        VERIFY_CONTAINS(office.run("import t FILE", "a.csv"), "Imported 3 records");
        COMPARE_TEXT(office.rig.type("stop-broker 1; end t"), "3");
        office.rig.type("stop-broker 2");
        const std::string refusal = office.run("import t FILE", "a.csv");
        VERIFY_CONTAINS(refusal, "NOT_ENOUGH_REPLICAS");
        VERIFY_CONTAINS(refusal, "Nothing was appended.");
    }

    void nothingThatIsImportedExpiresUnasked()
    {
        Office office;
        office.rig.type("create t retention.ms=60000; create small retention.bytes=20");
        office.files.write("old.jsonl", q("{'value':1}\n{'value':2,'ts_ms':1700000000000}\n"));
        VERIFY_CONTAINS(office.run("import t FILE", "old.jsonl"),
                        "Line 2: Its time is 2023-11-14T22:13:20Z, and t has retention.ms=60000");
        office.files.write("micro.jsonl", q("{'value':1,'ts_ms':1700000000000000}\n"));
        VERIFY_CONTAINS(office.run("import new FILE", "micro.jsonl"), "in the future. It should count milliseconds");
        VERIFY_CONTAINS(office.run("import small FILE", "old.jsonl"), "retention.bytes=20");
        COMPARE_TEXT(office.rig.type("topics"), "2: small, t");
        QCOMPARE(office.rig.highWatermark("t"), 0);

        for (const char* name : {"old.jsonl", "micro.jsonl"})
            office.run("import t FILE times=now", name);
        COMPARE_TEXT(office.rig.type("expire t; records t"), "3");
        office.run("import t FILE times=keep", "old.jsonl");
        QCOMPARE(office.rig.records("t").back().timestamp, 1'700'000'000'000);

        office.files.write("none.jsonl", q("{'value':1,'ts_ms':-1}\n"));
        office.run("import none FILE", "none.jsonl");
        QCOMPARE(office.rig.records("none").at(0).timestamp, noTimestamp);
    }

    void anExportThatRetentionOvertakesFails()
    {
        Office office;
        office.rig.type("create t segment.bytes=100000; fill t 30000; alter t retention.bytes=1");
        whenReached(office, 1, [&] {
            office.rig.broker().partitionAdmin()->maintain({}, {"t", anyPartition}, Maintenance::Expire,
                                                           [](const auto&) {});
        });
        VERIFY_CONTAINS(office.run("export t FILE", "t.jsonl"), "were removed while the export ran");
        QVERIFY(std::filesystem::is_empty(office.files.path()));
    }

    void anExportThatCompactionOvertakesHasEveryKey()
    {
        Office office;
        office.rig.type("create t cleanup.policy=compact; produce t key=a count=9000 1; produce t key=late 1");
        bool hasCompacted = false;
        whenReached(office, 1, [&] {
            office.rig.type("produce t key=late 2; roll t; compact t");
            hasCompacted = true;
        });
        VERIFY_CONTAINS(office.run("export t FILE", "t.jsonl"), "Exported");
        QVERIFY(hasCompacted);
        VERIFY_CONTAINS(office.files.read("t.jsonl"), q("'key':'late'"));
    }

    void differentBytesLookDifferent()
    {
        const auto int64 = [](char last) { return std::string(7, '\0') + last; };
        const std::vector<NullableBytes> samples{int64(1),  int64(2), int64('\n'),   std::string("\0\0\0\1", 4),
                                                 "\t",      "\r",     "\xFE",        "\xFF",
                                                 "a b",     "a\nb",   "base64:/w==", "42",
                                                 q("'42'"), "",       std::nullopt};
        Office office;
        std::set<std::string> keysInCells;
        std::set<std::string> valuesInCells;
        for (const NullableBytes& bytes : samples) {
            VERIFY_OK(office.rig.produce("t", {{bytes, "1"}, {"k", bytes}, {"k", "1", {{"h", bytes}}}}));
            const RecordPreview cell = previewOf(Record{0, 0, {bytes, bytes}}, "t");
            keysInCells.insert(cell.key.value_or("no key"));
            valuesInCells.insert(bytes ? cell.value : "null");
        }
        QCOMPARE(keysInCells.size(), samples.size());
        QCOMPARE(valuesInCells.size(), samples.size());
        QVERIFY(keysInCells.contains("int64 2") && keysInCells.contains("int32 1") && keysInCells.contains("0xfe"));

        office.run("export t FILE", "t.csv");
        std::set<std::string> rows;
        for (const std::string& line : splitAt(office.files.read("t.csv"), '\n')) {
            if (const std::size_t time = line.find("Z,"); time != std::string::npos)
                rows.insert(line.substr(time));
        }
        QCOMPARE(rows.size(), 3 * samples.size());
    }
};

MINIKAFKA_SUITE(WholeTransferTest)
#include "whole_transfer_test.moc"
