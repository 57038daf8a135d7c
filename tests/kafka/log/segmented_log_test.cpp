#include "core/base/text/text.h"
#include "core/kafka/log/segments/layout.h"
#include "core/kafka/log/segments/retention.h"
#include "tests/kafka/support/log_rig.h"
#include "tests/kafka/support/suite.h"

#include <random>

namespace {

std::string hexOf(const std::string& bytes)
{
    return QByteArray::fromStdString(bytes).toHex().toStdString();
}

void expire(LogRig& rig)
{
    while (reasonToExpire(*rig.log, rig.now))
        VERIFY_OK(rig.log->removeOldestSegment());
}

} // namespace

/// Each record here is a batch of 73 bytes, unless several are appended together.
class SegmentedLogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rollsBeforeASegmentWouldOutgrowItsSize()
    {
        LogRig rig(TopicSettings{{"segment.bytes", "219"}});
        rig.appendSingly("abcd");
        rig.append(std::string(30, 'x'));
        rig.append("e");
        COMPARE_TEXT(rig.bases(), "0 3 4 34");
        QCOMPARE(rig.records(), rig.model);
        QCOMPARE(rig.log->recordCount(), 35);
        QCOMPARE(rig.log->batchCount(), 6);
    }

    void rollsByTheAgeOfItsFirstBatch()
    {
        LogRig rig(TopicSettings{{"segment.ms", "20"}});
        rig.appendSingly("abcdefg"); // 10 ms apart.
        COMPARE_TEXT(rig.bases(), "0 3 6");
    }

    void indexesAsKafkaDoes()
    {
        LogRig rig(TopicSettings{{"index.interval.bytes", "146"}});
        rig.appendSingly("abcdefgh");
        rig.roll();
        // Only after strictly more than the interval: offsets 3 and 6. The roll adds a last time entry.
        COMPARE_TEXT(hexOf(rig.disk->bytesOf(LogRig::pathOf(0, ".index"))), "00000003000000db00000006000001b6");
        COMPARE_TEXT(hexOf(rig.disk->bytesOf(LogRig::pathOf(0, ".timeindex"))), "00000000000f425e00000003"
                                                                                "00000000000f427c00000006"
                                                                                "00000000000f428600000007");
    }

    void neitherARequestNorACleanStartScans()
    {
        LogRig rig(TopicSettings{{"segment.bytes", "500000"}});
        rig.appendSingly(std::string(20'000, 'k'));
        VERIFY_OK(rig.log->close());
        rig.open(rig.disk->after(MemoryDisk::Loss::Nothing));
        QCOMPARE(rig.disk->logBytesRead, 0);
        QCOMPARE(rig.disk->operations, 0);
        QCOMPARE(rig.log->recordCount(), 20'000);
        for (const std::size_t at : {0U, 6'000U, 12'345U, 19'999U}) {
            rig.disk->logBytesRead = 0;
            QCOMPARE(rig.log->read(Offset(at), {})->records.records(), std::vector{rig.model[at]});
            QVERIFY(rig.disk->logBytesRead <= 5'200);
            QCOMPARE(*rig.log->offsetForTime(rig.model[at].timestamp - 5), Offset(at));
            QVERIFY(rig.disk->logBytesRead <= 32'000);
        }
    }

    void aMissingIndexIsRebuiltToTheSameBytes()
    {
        LogRig rig(TopicSettings{{"segment.bytes", "400"}});
        rig.appendSingly("abcdefghi");
        VERIFY_OK(rig.log->close());
        for (const Path& path : {LogRig::pathOf(0, ".index"), LogRig::pathOf(5, ".timeindex")}) {
            const std::string before = rig.disk->bytesOf(path);
            QVERIFY(!before.empty() && !rig.log->isStale());
            VERIFY_OK(rig.disk->remove(path));
            QVERIFY(rig.log->isStale());
            rig.open();
            VERIFY_CONTAINS(rig.problems, "was rebuilt");
            QCOMPARE(rig.disk->bytesOf(path), before);
        }
    }

    void aLookupTellsItsThreeSteps()
    {
        LogRig rig(TopicSettings{{"segment.bytes", "730"}, {"index.interval.bytes", "200"}});
        rig.appendSingly(std::string(24, 'k'));
        const Lookup lookup = *traceLookup(*rig.log, 14);
        QCOMPARE(lookup.segment, 10);
        QCOMPARE(lookup.entry, (IndexEntryInfo{13, 219}));
        QCOMPARE(lookup.batches.size(), 2U);
        QCOMPARE(lookup.readBytes, 2 * 73);
        QCOMPARE(lookup.scanBytes, 15 * 73);
        QCOMPARE(lookup.bytes, rig.disk->bytesOf(LogRig::pathOf(10)).substr(292, 73));
        QVERIFY(!traceLookup(*rig.log, 12)->entry);
        QCOMPARE(codeOf(traceLookup(*rig.log, 24)), ErrorCode::OffsetOutOfRange);
    }

    void aBatchThatArrivesDamagedIsRefused()
    {
        LogRig rig({});
        std::string batches = packBatches(std::vector<Payload>(2, {"k", "v"}), 5, {.batchBytes = 0})->bytes;
        batches[batches.size() - 2] = 'w';
        QCOMPARE(codeOf(rig.log->appendAsLeader(batches)), ErrorCode::Corrupt);
        QCOMPARE(rig.log->sizeBytes(), 0);
    }

    void retentionBySizeNeverGoesBelowItsLimit()
    {
        LogRig rig(TopicSettings{{"segment.bytes", "146"}, {"retention.bytes", "219"}});
        rig.appendSingly("abcdef");
        expire(rig);
        COMPARE_TEXT(rig.offsets(), "2 3 4 5");
        rig.append("g");
        expire(rig);
        COMPARE_TEXT(rig.offsets(), "4 5 6");
    }

    void retentionByTimeGoesByTheNewestRecordAndKeepsTheNextOffset()
    {
        LogRig rig(TopicSettings{{"segment.bytes", "146"}, {"retention.ms", "20"}});
        rig.appendSingly("abc");
        expire(rig);
        COMPARE_TEXT(rig.offsets(), "0 1 2");
        rig.now += 1;
        expire(rig);
        COMPARE_TEXT(rig.offsets(), "2");
        rig.now += 10;
        expire(rig);
        rig.open(rig.disk->after(MemoryDisk::Loss::Everything));
        COMPARE_TEXT(rig.bases(), "3");
        QCOMPARE(rig.log->logEndOffset(), 3);
        QCOMPARE(rig.log->recordCount(), 0);
    }

    void aTombstoneOutlivesItsFirstCompaction()
    {
        LogRig rig(TopicSettings{{"cleanup.policy", "compact"}, {"delete.retention.ms", "1000"}});
        rig.appendSingly("abacB");
        rig.roll();
        rig.append("a");
        const CompactionReport report = rig.compact();
        COMPARE_TEXT(rig.offsets(), "2 3 4 5");
        QCOMPARE(report.removals, (std::vector<Removal>{{0, Removal::Reason::Superseded, 2, "a"},
                                                        {1, Removal::Reason::Superseded, 4, "b"}}));
        QCOMPARE(rig.wrongRecords(), 0); // The horizon takes the base timestamp's place, and yet the times stay.

        rig.roll();
        rig.now += 989;
        rig.compact();
        COMPARE_TEXT(rig.offsets(), "3 4 5");
        QVERIFY(!Compaction::isDue(*rig.log, rig.now + 10));
        rig.now += 11;
        QVERIFY(Compaction::isDue(*rig.log, rig.now));
        rig.compact();
        COMPARE_TEXT(rig.offsets(), "3 5");
        COMPARE_TEXT(rig.bases(), "0 6");
    }

    void theLastBatchOfACompactionLeavesItsHeader()
    {
        LogRig rig(TopicSettings{{"cleanup.policy", "compact"}, {"delete.retention.ms", "0"}});
        rig.append("aA", Codec::Zstd);
        rig.roll();
        rig.compact();
        rig.compact();
        QCOMPARE(rig.log->sizeBytes(), 61);
        QCOMPARE(rig.log->read(0, {})->nextOffset, 2);
        QCOMPARE(rig.log->logStartOffset(), 0);
    }

    void compactionWaitsForItsRatioAndItsLag()
    {
        LogRig rig(TopicSettings{{"cleanup.policy", "compact"}, {"min.compaction.lag.ms", "100"}});
        rig.appendSingly("abca");
        rig.roll();
        QCOMPARE(rig.compact().removed, 0);
        rig.now += 100;
        QVERIFY(Compaction::isDue(*rig.log, rig.now));
        QCOMPARE(rig.compact().removed, 1);
        for (const bool isDue : {false, true}) {
            rig.appendSingly("ab");
            rig.roll();
            QCOMPARE(Compaction::isDue(*rig.log, rig.now + 100), isDue);
        }
    }

    void agreesWithAVectorWhateverHappens()
    {
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937 random(seed);
            LogRig rig(TopicSettings{{"cleanup.policy", "compact"}, {"segment.bytes", concat(1 + (random() % 700))}});
            std::vector<Record> expected;
            for (int step = 0; step < 60; ++step) {
                const auto choice = random() % 10;
                if (choice < 7) {
                    std::string keys(1 + (random() % 5), ' ');
                    std::generate(keys.begin(), keys.end(), [&] { return "abcdefghAB"[random() % 10]; });
                    rig.now += static_cast<TimestampMs>(random() % 50) - 30; // Clocks go back, too.
                    rig.append(keys, static_cast<Codec>(random() % 5));
                    expected.insert(expected.end(), rig.model.end() - std::ssize(keys), rig.model.end());
                } else if (choice == 7) {
                    rig.compact(seed % 2 == 0 ? Compaction::usualMapBytes : 100); // A small map takes many passes.
                    const Offset end = rig.log->active().baseOffset();
                    std::erase_if(expected, [&](const Record& it) {
                        return it.offset < end
                               && std::any_of(
                                   rig.model.begin() + it.offset + 1, rig.model.begin() + end,
                                   [&](const Record& later) { return later.payload.key == it.payload.key; });
                    });
                } else {
                    VERIFY_OK(choice == 8 ? rig.log->close() : Result<void>{});
                    rig.open();
                }
                const TimestampMs time = rig.now - static_cast<TimestampMs>(random() % 100);
                const auto first = std::find_if(expected.begin(), expected.end(),
                                                [&](const Record& it) { return it.timestamp >= time; });
                QVERIFY2(rig.records() == expected && rig.problems.empty(),
                         concat("seed ", seed, " ", rig.problems).c_str());
                QCOMPARE(rig.log->recordCount(), std::ssize(expected));
                QCOMPARE(*rig.log->offsetForTime(time),
                         first == expected.end() ? rig.log->logEndOffset() : first->offset);
            }
        }
    }
};

MINIKAFKA_SUITE(SegmentedLogTest)
#include "segmented_log_test.moc"
