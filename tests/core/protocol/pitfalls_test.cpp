#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"

using namespace minikafka::wire;

/// Mistakes on which real clients are known to break. That answers keep their order is in kafka_port_test.
class PitfallsTest : public QObject {
    Q_OBJECT

    static void inBothFormats()
    {
        QTest::addColumn<QString>("format");
        QTest::newRow("plain") << "plain";
        QTest::newRow("segments") << "segments";
    }

    static void create(Rig& rig)
    {
        QFETCH(const QString, format);
        rig.type("create t format=" + format.toStdString());
    }

private Q_SLOTS:
    void anEmptyFetchHasNoRecordsRatherThanNull()
    {
        Rig rig;
        rig.type("create t");
        for (const char* topic : {"t", "unknown"})
            QVERIFY(KafkaClient(rig)
                        .send(encodeRequest<Fetch>(fetchRequest(topic, 0), 11))
                        ->value()
                        .frame.ends_with(std::string(4, '\0')));
    }

    void produceIsOfferedFromVersion0AndServedFrom3()
    {
        Rig rig;
        KafkaClient client(rig);
        const auto offered = client.ask<ApiVersions>({}).ranges.front();
        QVERIFY(offered.key == 0 && offered.lowest == 0 && offered.highest == 13);
        QVERIFY(client.send(encodeRequest<Produce>({}, 2))->value().closes);
    }

    void acksZeroIsNeverAnswered()
    {
        Rig rig;
        rig.type("create t");
        const auto stored
            = KafkaClient(rig).send(encodeRequest<Produce>(produceRequest("t", batchOf({1}), 0)))->value();
        QVERIFY(stored.frame.empty() && !stored.closes && rig.highWatermark("t") == 1);
        const auto refused
            = KafkaClient(rig).send(encodeRequest<Produce>(produceRequest("u", batchOf({1}), 0)))->value();
        QVERIFY(refused.frame.empty() && refused.closes);
    }

    void theFirstBatchGoesOutWhateverTheLimit_data() { inBothFormats(); }
    void theFirstBatchGoesOutWhateverTheLimit()
    {
        Rig rig;
        create(rig);
        KafkaClient client(rig);
        for (int i = 0; i < 2; ++i)
            client.produce("t", batchOf({1}, {"k", std::string(400, 'a')}));
        QCOMPARE(offsetsIn(client.fetch("t", 0, 100).records.data), std::vector<Offset>{0});
    }

    void aTimeIsFoundInsideACompressedBatchWhoseHeaderLies_data() { inBothFormats(); }
    void aTimeIsFoundInsideACompressedBatchWhoseHeaderLies()
    {
        Rig rig;
        create(rig);
        KafkaClient client(rig);
        client.produce("t", withHeader(batchOf({1'000, 1'100, 1'100, 1'300, 1'200}, {"k", "1"}, Codec::Gzip),
                                       [](BatchHeader& it) { it.maxTimestamp = 5; }));
        std::string found;
        for (const TimestampMs time : {1'000, 1'050, 1'100, 1'150, 1'301})
            append(found, client.offsetAt("t", time).offset, "@", client.offsetAt("t", time).timestamp, " ");
        COMPARE_TEXT(found, "0@1000 1@1100 1@1100 3@1300 -1@-1 ");
    }

    void bothSnappyFramingsAreReadAndCompactionWritesTheJavaOne()
    {
        Rig rig;
        rig.type("create t cleanup.policy=compact");
        KafkaClient client(rig);
        BatchBuilder builder;
        for (const char* key : {"a", "b"})
            builder.add(builder.count(), 1, {key, std::string(400, '0')});
        std::string xerial;
        VERIFY_OK(std::move(builder).finish(Codec::Snappy, xerial));
        const std::string magic("\x82SNAPPY\0\0\0\0\1\0\0\0\1", 16);
        const std::string raw
            = withHeader(std::string(xerial).erase(BatchHeader::bytes, magic.size() + 4), [](BatchHeader&) {});
        QCOMPARE(client.produce("t", raw).baseOffset, 0);
        COMPARE_TEXT(client.fetch("t", 0).records.data, raw);

        client.produce("t", batchOf({1}, {"a", "1"}, Codec::Snappy));
        rig.type("roll t; compact t");
        const std::string served = client.fetch("t", 0).records.data;
        QCOMPARE(offsetsIn(served), (std::vector<Offset>{1, 2}));
        COMPARE_TEXT(served.substr(BatchHeader::bytes, magic.size()), magic);
    }

    void aPartitionWithNoCommitIsListedAllTheSame()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t partition=1; commit t g 1 partition=1");
        const auto answer = KafkaClient(rig).ask<OffsetFetch>({"g", {{{"t", {0, 1}}, {"unknown", {0}}}}});
        std::string listed;
        for (const auto& [topic, commits, id] : answer.topics) {
            for (const OffsetFetch::Commit& it : commits)
                append(listed, topic, "-", it.index, "=", it.offset, " ", nameOf(it.error), " ");
        }
        COMPARE_TEXT(listed, "t-0=-1 NONE t-1=1 NONE unknown-0=-1 NONE ");
    }

    void aTooNewApiVersionsIsAnsweredInTheOldestForm()
    {
        Rig rig;
        const auto hex = [&](const char* request) {
            return QByteArray::fromStdString(
                       KafkaClient(rig).send(QByteArray::fromHex(request).toStdString())->value().frame)
                .toHex();
        };
        QCOMPARE(hex("0012 0063 00000007 0000 00"), "0000001000000007002300000001001200000005");
        // No tags follow the correlation id, although the request's header had them.
        QCOMPARE(hex("0012 0003 00000007 0000 00 0261 0231 00").mid(8, 14), "00000007000034");
    }

    void aFetchGoesOnPastAnEmptiedBatch()
    {
        Rig rig;
        rig.type("create t format=segments");
        rig.session.reset();
        const std::string emptied
            = withHeader(batchOf({1}).substr(0, BatchHeader::bytes), [](BatchHeader& it) { it.recordCount = 0; });
        rig.folder.write("t/broker-1/t-0/00000000000000000000.log", emptied);
        rig.folder.write("t/broker-1/t-0/00000000000000000001.log",
                         withHeader(batchOf({1}), [](BatchHeader& it) { it.baseOffset = 1; }));
        const std::string served = KafkaClient(rig).fetch("t", 0, 1).records.data;
        QVERIFY(served.starts_with(emptied));
        QCOMPARE(offsetsIn(served), std::vector<Offset>{1});
    }

    void aFetchFromTheMiddleOfABatchGetsItAndMayReadIt_data() { inBothFormats(); }
    void aFetchFromTheMiddleOfABatchGetsItAndMayReadIt()
    {
        Rig rig;
        create(rig);
        KafkaClient client(rig);
        client.produce("t", batchOf({1, 1, 1, 1, 1}));
        const Fetch::Data data = client.fetch("t", 2);
        const auto offsets = offsetsIn(data.records.data);
        QVERIFY(offsets.front() <= 2 && offsets.back() == 4);
        QCOMPARE(data.lastStableOffset, 5);
        QCOMPARE(data.preferredReplica, -1);
    }

    void permissionsThatAreAskedForAreFilledIn()
    {
        Rig rig;
        KafkaClient client(rig);
        const auto metadata = client.ask<Metadata>({{{{"t"}, {"a b"}}}, true, true, true}, 8);
        QCOMPARE(metadata.authorizedOperations, 8'096);
        for (const Metadata::Topic& it : metadata.topics) // Also for a topic that does not exist.
            QCOMPARE(it.authorizedOperations, 3'576);
        QCOMPARE(client.ask<DescribeGroups>({{"g"}, true}, 5).groups.at(0).authorizedOperations, 3'400);
        QCOMPARE(client.ask<DescribeGroups>({{"g"}, false}, 5).groups.at(0).authorizedOperations, INT32_MIN);
    }
};

MINIKAFKA_SUITE(PitfallsTest)
#include "pitfalls_test.moc"
