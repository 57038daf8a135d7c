#include "core/base/text/text.h"
#include "tests/kafka/support/log_rig.h"
#include "tests/kafka/support/suite.h"

namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t bitStride = 5; // Everything takes twenty times as long.
#else
constexpr std::size_t bitStride = 1;
#endif

using Loss = MemoryDisk::Loss;

void flip(std::string& bytes, std::size_t bit)
{
    bytes[bit / 8] = static_cast<char>(static_cast<unsigned char>(bytes[bit / 8]) ^ (1U << (bit % 8)));
}

bool isLeaderEpoch(std::int64_t byteInBatch)
{
    return byteInBatch >= 12 && byteInBatch < 16;
}

} // namespace

/// Every way to cut a small segment, and every bit of it. docs/segments.md has the counts that these print.
class DamageTest : public QObject {
    Q_OBJECT

private:
    /// Two segments of four batches, at 0 and 7.
    static void fill(LogRig& rig)
    {
        for (int segment = 0; segment < 2; ++segment) {
            if (segment > 0)
                rig.roll();
            rig.append("a");
            rig.append("bcd", Codec::Gzip);
            rig.append("ef");
            rig.append("g");
        }
    }

    static std::vector<BatchInfo> batchesOf(LogRig& rig, Offset base)
    {
        std::vector<BatchInfo> found;
        auto start = rig.log->startFor(rig.log->segmentNumberOf(base), base);
        while (const auto batch = start->reader.next())
            found.push_back(batch->info());
        return found;
    }

    static const BatchInfo& batchAt(const std::vector<BatchInfo>& batches, std::size_t byte)
    {
        return *std::find_if(batches.begin(), batches.end(),
                             [&](const BatchInfo& it) { return std::int64_t(byte) < it.position + it.sizeBytes; });
    }

private Q_SLOTS:
    void aTailCutAtAnyByteLeavesTheWholeBatches_data()
    {
        QTest::addColumn<bool>("wasClosed");
        QTest::newRow("after a crash") << false;
        QTest::newRow("after a clean stop") << true;
    }
    void aTailCutAtAnyByteLeavesTheWholeBatches()
    {
        QFETCH(bool, wasClosed);
        LogRig rig(TopicSettings{{"index.interval.bytes", "100"}});
        fill(rig);
        const auto batches = batchesOf(rig, 7);
        VERIFY_OK(wasClosed ? rig.log->close() : Result<void>{});
        const auto whole = rig.disk->after(Loss::Nothing);
        const std::string bytes = whole->bytesOf(LogRig::pathOf(7));

        for (std::size_t size = 0; size < bytes.size(); ++size) {
            auto disk = whole->after(Loss::Nothing);
            disk->bytesOf(LogRig::pathOf(7)).resize(size);
            rig.open(std::move(disk));
            const BatchInfo& torn = batchAt(batches, size);
            QCOMPARE(rig.records(), std::vector(rig.model.begin(), rig.model.begin() + torn.offsets.first));
            QCOMPARE(rig.log->logEndOffset(), torn.offsets.first);
            if (std::int64_t(size) > torn.position) {
                VERIFY_CONTAINS(rig.problems, "ends in an unfinished batch");
                QCOMPARE(rig.disk->bytesOf(LogRig::pathOf(7)) + rig.disk->bytesOf(LogRig::pathOf(7, ".log.torn-1")),
                         bytes.substr(0, size));
            }
        }
        qInfo("%zu cuts", bytes.size());
    }

    void noFlippedBitIsServed_data()
    {
        QTest::addColumn<int>("base");
        QTest::addColumn<QString>("state");
        for (const int base : {0, 7}) {
            for (const char* state : {"unsynced", "edited", "rotten"})
                QTest::addRow("segment %d, %s", base, state) << base << state;
        }
    }
    void noFlippedBitIsServed()
    {
        QFETCH(int, base);
        QFETCH(QString, state);
        LogRig rig(TopicSettings{{"index.interval.bytes", "100"}});
        fill(rig);
        const auto batches = batchesOf(rig, base);
        VERIFY_OK(state == "unsynced" ? Result<void>{} : rig.log->close());
        const auto whole = rig.disk->after(Loss::Nothing);
        const std::size_t bits = 8 * whole->bytesOf(LogRig::pathOf(base)).size();

        int unnoticed = 0;
        for (std::size_t bit = 0; bit < bits; bit += bitStride) {
            auto disk = whole->after(Loss::Nothing);
            flip(disk->bytesOf(LogRig::pathOf(base)), bit);
            if (state == "edited") // Rot leaves the file's time alone, so no start notices it.
                disk->touch(LogRig::pathOf(base));
            rig.open(std::move(disk));

            const BatchInfo& hit = batchAt(batches, bit / 8);
            const bool isHarmless = isLeaderEpoch(std::int64_t(bit / 8) - hit.position);
            std::vector<Record> expected = rig.model;
            std::erase_if(expected, [&](const Record& it) {
                return !isHarmless
                       && (state == "unsynced" ? it.offset >= hit.offsets.first : hit.offsets.contains(it.offset));
            });
            QVERIFY2(rig.records() == expected, concat("bit ", bit, ": ", rig.offsets(), " ", rig.problems).c_str());
            QCOMPARE(contains(rig.problems, "damaged") || contains(rig.problems, "unfinished"), !isHarmless);
            unnoticed += isHarmless ? 1 : 0;
        }
        qInfo("%zu flips, of which %d in the leader epoch", bits / bitStride, unnoticed);
    }

    void aHoleThatEndsInABaseOffsetMovesNoRecord()
    {
        LogRig rig({});
        rig.appendSingly("ab");
        rig.disk->bytesOf(LogRig::pathOf(0)).replace(41, 40, 40, '\0');
        rig.open();
        COMPARE_TEXT(rig.offsets(), "");
    }

    /// What cannot be caught: after compaction there are gaps, and a base offset may land in one.
    void amongGapsOnlyABaseOffsetCanChangeUnnoticed()
    {
        LogRig rig(TopicSettings{{"cleanup.policy", "compact"}});
        rig.appendSingly("xxaxxbxxcx");
        rig.roll();
        rig.compact();
        VERIFY_OK(rig.log->close());
        const auto batches = batchesOf(rig, 0);
        const auto whole = rig.disk->after(Loss::Nothing);
        const std::size_t bits = 8 * whole->bytesOf(LogRig::pathOf(0)).size();

        int misplaced = 0;
        for (std::size_t bit = 0; bit < bits; bit += bitStride) {
            auto disk = whole->after(Loss::Nothing);
            flip(disk->bytesOf(LogRig::pathOf(0)), bit);
            rig.open(std::move(disk));
            const bool isWrong = rig.wrongRecords() > 0;
            QVERIFY(!isWrong || std::int64_t(bit / 8) - batchAt(batches, bit / 8).position == 7);
            misplaced += isWrong ? 1 : 0;
        }
        QVERIFY(misplaced > 0);
        qInfo("%zu flips, of which %d moved a batch into a gap", bits, misplaced);
    }

    void noFlippedBitInAnIndexOrTheCheckpointChangesAnAnswer()
    {
        LogRig rig(TopicSettings{{"index.interval.bytes", "0"}});
        fill(rig);
        VERIFY_OK(rig.log->close());
        const auto whole = rig.disk->after(Loss::Nothing);
        std::size_t flips = 0;
        for (const Path& path :
             {LogRig::pathOf(0, ".index"), LogRig::pathOf(0, ".timeindex"), LogRig::pathOf(7, ".index"),
              LogRig::pathOf(7, ".timeindex"), LogRig::pathOf(0).parent_path() / Checkpoint::fileName}) {
            for (std::size_t bit = 0; bit < 8 * whole->bytesOf(path).size(); bit += bitStride, ++flips) {
                auto disk = whole->after(Loss::Nothing);
                flip(disk->bytesOf(path), bit);
                rig.open(std::move(disk));
                for (const Record& record : rig.model) {
                    const auto first = std::find_if(rig.model.begin(), rig.model.end(),
                                                    [&](const Record& it) { return it.timestamp >= record.timestamp; });
                    QCOMPARE(rig.log->offsetForTime(record.timestamp).value_or(-1), first->offset);
                    QCOMPARE(rig.log->read(record.offset, {}).value().records.records().front().offset, record.offset);
                }
            }
        }
        qInfo("%zu flips", flips);
    }

    void aCompactionLeavesADamagedSegmentAsItIs()
    {
        LogRig rig(TopicSettings{{"cleanup.policy", "compact"}});
        rig.appendSingly("aba");
        rig.roll();
        VERIFY_OK(rig.log->close());
        flip(rig.disk->bytesOf(LogRig::pathOf(0)), 8 * std::size_t(140));
        const std::string before = rig.disk->bytesOf(LogRig::pathOf(0));
        Compaction compaction(*rig.log, rig.now);
        Result<bool> isDone = false;
        while (isDone && !*isDone)
            isDone = compaction.step();
        VERIFY_OK(isDone);
        QCOMPARE(compaction.report().removed, 0);
        QCOMPARE(rig.disk->bytesOf(LogRig::pathOf(0)), before);
    }
};

MINIKAFKA_SUITE(DamageTest)
#include "damage_test.moc"
