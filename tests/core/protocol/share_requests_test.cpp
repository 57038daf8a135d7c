#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"

/// The requests of a share group's workers. tests/interop compares the same with real Kafka.
class ShareRequestsTest : public QObject {
    Q_OBJECT

    static wire::ShareFetch::Request shareFetch(Rig& rig, const std::string& member, int epoch,
                                                std::vector<wire::AcknowledgementBatch> answers = {})
    {
        wire::ShareFetch::Request request;
        request.group = "w";
        request.memberId = member;
        request.sessionEpoch = epoch;
        request.maxRecords = 2;
        request.acquireMode = 1;
        request.topics = {{"t", {{0, std::move(answers)}}, rig.broker().logs().lookUp("t").id}};
        return request;
    }

    /// "0-1x1": the ranges with their delivery counts.
    static std::string rangesIn(const wire::ShareFetch::Response& response)
    {
        if (response.error != wire::Code::None || response.topics.empty())
            return response.error == wire::Code::None ? "" : std::string(nameOf(response.error));
        return joined(response.topics.at(0).partitions.at(0).acquired, " ",
                      [](const auto& it) { return concat(it.firstOffset, "-", it.lastOffset, "x", it.deliveryCount); });
    }

private Q_SLOTS:
    void aFetchCarriesTheAnswersAndClosingReleasesTheRest()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=5; create-share-group t w");
        KafkaClient client(rig);
        COMPARE_TEXT(rangesIn(client.ask<wire::ShareFetch>(shareFetch(rig, "a", 0))), "0-1x1");
        COMPARE_TEXT(rangesIn(client.ask<wire::ShareFetch>(shareFetch(rig, "a", 1, {{0, 1, {2, 1}}}))), "0-0x2 2-2x1");
        COMPARE_TEXT(rangesIn(client.ask<wire::ShareFetch>(shareFetch(rig, "a", 1))), "INVALID_SHARE_SESSION_EPOCH");
        COMPARE_TEXT(rangesIn(client.ask<wire::ShareFetch>(shareFetch(rig, "b", 1))), "SHARE_SESSION_NOT_FOUND");
        const auto refused = client.ask<wire::ShareFetch>(shareFetch(rig, "a", -1, {{4, 4, {1}}}));
        COMPARE_CODE(refused.topics.at(0).partitions.at(0).acknowledgeError, InvalidRequest);
        COMPARE_TEXT(rig.type("acquired t w"), "0");
        COMPARE_TEXT(rig.type("order t w"), "1");
    }

    void aWaitingFetchGetsARecordThatAnotherWorkerReleases()
    {
        Rig rig;
        rig.type("create t format=segments; produce t; acquire t w");
        KafkaClient client(rig);
        auto request = shareFetch(rig, "a", 0);
        request.maxWaitMs = 5'000;
        const auto answer = client.send(encodeRequest<wire::ShareFetch>(request));
        QVERIFY(!answer->has_value());
        rig.type("release t w");
        rig.clock.advance(1);
        COMPARE_TEXT(rangesIn(decodeResponse<wire::ShareFetch>(answer->value().frame)), "0-0x2");
    }

    void aShareGroupCannotHaveAConsumerGroupsName()
    {
        Rig rig;
        rig.type("create t format=segments; commit t g 0");
        KafkaClient client(rig);
        COMPARE_CODE(client.ask<wire::ShareGroupHeartbeat>({"g", "a", 0, {}, {{"t"}}}).error, GroupIdNotFound);
        const auto joined = client.ask<wire::ShareGroupHeartbeat>({"w", "a", 0, {}, {{"t"}}});
        QCOMPARE(joined.assignment.value().topics.at(0).partitions, std::vector{0});
        QCOMPARE(joined.heartbeatIntervalMs, 5'000);
        COMPARE_CODE(client.ask<wire::ShareGroupHeartbeat>({"w", "a", 77}).error, FencedMemberEpoch);
    }
};

MINIKAFKA_SUITE(ShareRequestsTest)
#include "share_requests_test.moc"
