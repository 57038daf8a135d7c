#include "core/kafka/record/batch_fields.h"
#include "core/kafka/record/bytes.h"
#include "core/kafka/record/commit_record.h"
#include "core/kafka/record/crc32c.h"
#include "core/kafka/record/record_batch.h"
#include "tests/kafka/support/suite.h"

#include <random>

namespace {

std::string fromHex(const char* digits)
{
    return QByteArray::fromHex(digits).toStdString();
}

Result<std::vector<Record>> recordsOf(std::string_view batch)
{
    std::vector<Record> records;
    const auto read = forEachRecord(batch, [&](const RecordView& it) {
        records.push_back({it.offset, it.timestamp, it.payload()});
        return true;
    });
    return read ? Result<std::vector<Record>>(records) : fail(read.error());
}

const std::vector<Record>& oddRecords()
{
    static const std::vector<Record> records{
        {40, 1'700'000'000'000, {std::nullopt, ""}},
        {41, 5, {"", std::nullopt, {{"h", std::nullopt}, {"h", ""}, {"é", std::string("\0\xff", 2)}}}},
        {900, INT64_MAX, {"k", std::string(100'000, 'v')}},
        {901, noTimestamp, {"k", "v"}}};
    return records;
}

std::string batchOf(std::span<const Record> records, Codec codec)
{
    BatchBuilder builder;
    for (const Record& record : records)
        builder.add(record.offset, record.timestamp, record.payload);
    std::string batch;
    return std::move(builder).finish(codec, batch) ? batch : "";
}

} // namespace

class RecordBatchTest : public QObject {
    Q_OBJECT

private:
    static void addCodecs()
    {
        QTest::addColumn<int>("codec");
        for (int codec = 0; const std::string_view name : codecNames)
            QTest::newRow(std::string(name).c_str()) << codec++;
    }

private Q_SLOTS:
    void bothChecksumsAreCastagnolis()
    {
        QCOMPARE(crc32c("123456789"), 0xe3069283);
        std::string bytes;
        for (unsigned size = 0; size < 600; bytes += static_cast<char>(++size * 37))
            QCOMPARE(crc32c(bytes), portableCrc32c(bytes));
    }

    void aBatchIsKafkasByteForByte()
    {
        const std::vector<Payload> one{{"k", "v"}};
        QCOMPARE(
            packBatches(one, 1'700'000'000'000, {})->bytes,
            fromHex("0000000000000000 0000003a 00000000 02 e99b8dd8 0000 00000000 0000018bcfe56800 0000018bcfe56800"
                    "ffffffffffffffff ffff ffffffff 00000001 10 00 00 00 02 6b 02 76 00"));
        QCOMPARE(batchBytesAlone(one.front()), 70);
    }

    void varintsHoldAnyNumber()
    {
        for (const std::int64_t number :
             std::initializer_list<std::int64_t>{INT64_MIN, -65, -64, -1, 0, 63, 64, INT64_MAX}) {
            std::string bytes;
            putUnsignedVarint(bytes, zigzag(number));
            QCOMPARE(std::ssize(bytes), varintBytes(number));
            QCOMPARE(ByteReader(bytes).varint(), number);
        }
    }

    void anyRecordSurvives_data() { addCodecs(); }
    void anyRecordSurvives()
    {
        QFETCH(int, codec);
        const std::string batch = batchOf(oddRecords(), Codec(codec));
        QCOMPARE(*recordsOf(batch), oddRecords());
        QCOMPARE(BatchHeader::read(batch).nextOffset(), 902);
        QCOMPARE(batch.size() < 10'000, codec != 0);
    }

    void mangledRecordsAreRefusedOrRead_data() { addCodecs(); }
    void mangledRecordsAreRefusedOrRead()
    {
        QFETCH(int, codec);
        const std::string batch = batchOf(std::span(oddRecords()).first(2), Codec(codec));
        std::mt19937 random(static_cast<unsigned>(codec));
        int refused = 0;
        for (int round = 0; round < 1'000; ++round) {
            std::string mangled = batch.substr(0, batch.size() - (round % 5 == 0 ? random() % 10 : 0));
            mangled[BatchHeader::bytes + (random() % (mangled.size() - BatchHeader::bytes))]
                = static_cast<char>(random());
            refused += recordsOf(mangled) ? 0 : 1;

            std::size_t covered = 0;
            for (const BatchField& field : fieldsOf(mangled, mangled.size())) {
                QCOMPARE(field.position, covered);
                covered += field.size;
            }
            QCOMPARE(covered, mangled.size());
        }
        QVERIFY(refused > 300);
    }

    void snappyComesInTwoFramings()
    {
        const std::string framed = *compress(Codec::Snappy, "hello hello hello");
        QVERIFY(framed.starts_with("\x82SNAPPY"));
        COMPARE_TEXT(*decompress(Codec::Snappy, framed), "hello hello hello");
        COMPARE_TEXT(*decompress(Codec::Snappy, framed.substr(20)), "hello hello hello");
    }

    void aBombIsRefused()
    {
        const std::string zeros(maxUnpackedBytes + 1, '\0');
        for (const Codec codec : {Codec::Gzip, Codec::Snappy, Codec::Lz4, Codec::Zstd})
            VERIFY_CONTAINS(outcome(decompress(codec, *compress(codec, zeros))), "more than the limit of 100 MiB");
    }

    void batchesAreFilledUpToTheirSize()
    {
        const std::vector<Payload> ten(10, {"k", "v"}); // 9 bytes each.
        for (const auto& [most, batches] : {std::pair(0, 10), {78, 10}, {79, 5}, {150, 2}, {151, 1}})
            QCOMPARE(std::ssize(packBatches(ten, 0, {most})->bytes), 90 + (61 * batches));
    }

    void fieldsAreNamed()
    {
        std::string text;
        for (const BatchField& field :
             fieldsOf(packBatches(std::vector<Payload>{{"k", std::nullopt}}, 7, {})->bytes, 100))
            text += field.name + ": " + field.meaning + "\n";
        VERIFY_CONTAINS(text, ", which matches\nattributes: compression none\n");
        VERIFY_CONTAINS(text, "key length: 1\nkey: \"k\"\nvalue length: -1, null: a tombstone\nheader count: 0\n");
    }

    void aCommitIsInKafkasSchema()
    {
        const CommitRecord commit{"g", "t", 0, CommittedOffset{8}, 1'700'000'000'000};
        const Payload record = encodeCommit(commit);
        QCOMPARE(*record.key, fromHex("0001 0001 67 0001 74 00000000"));
        QCOMPARE(*record.value, fromHex("0003 0000000000000008 ffffffff 0000 0000018bcfe56800"));
        QCOMPARE(decodeCommit(record), commit);
        QCOMPARE(decodeCommit({record.key, fromHex("0004 0000000000000008 ffffffff 02 6d 0000018bcfe56800 00")}),
                 (CommitRecord{"g", "t", 0, CommittedOffset{8, "m"}, commit.commitTime}));
        QVERIFY(!decodeCommit({record.key, std::nullopt})->commit);
        QVERIFY(!decodeCommit({fromHex("0002 0001 67"), "members"}));
        QVERIFY(!decodeCommit({record.key, record.value->substr(0, 12)}));
    }
};

MINIKAFKA_SUITE(RecordBatchTest)
#include "record_batch_test.moc"
