// Each piece is a request on one connection. An empty one lets a few seconds pass.
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "tests/fuzz/memory_session.h"
#include "tests/fuzz/target.h"
#include "tests/support/filled_message.h"
#include "tests/support/kafka_client.h"

namespace minikafka::fuzz {
namespace {

using namespace wire;
using testing::encodeRequest;

std::string withSoundBatches(const std::string& request)
{
    RequestHeader header;
    Reader start(request, 0);
    start.field(header);
    if (start.hasFailed() || header.key != Produce::api.key || header.version > Produce::api.highest)
        return request;
    Produce::Request produce;
    Reader body(start.rest(), header.version, header.version >= Produce::api.firstFlexible);
    body.fields({});
    body.field(produce);
    for (auto& topic : produce.topics) {
        for (auto& partition : topic.partitions)
            partition.records.data = withChecksums(partition.records.data);
    }
    return body.hasFailed() ? request : encodeRequest<Produce>(produce, header.version);
}

struct LoggedIn final : User {
    [[nodiscard]] int id() const override { return 1; }
};

bool serveRequests(std::string_view input)
{
    const auto peer = std::make_shared<Peer>();
    peer->endpoints = [] { return std::vector<Endpoint>{{1, "a", 1}, {2, "a", 2}, {3, "a", 3}}; };
    // With an empty first piece, the client is one that must log in.
    if (piecesOf(input).size() > 1 && piecesOf(input).front().empty())
        peer->logIn = [](const std::string&, const std::string& password) -> Result<std::shared_ptr<User>> {
            if (password != "code")
                return refuse("That is not the code.");
            return std::make_shared<LoggedIn>();
        };
    bool isRefused = false;
    MemorySession it(MemorySession::furnishedDisk());
    for (const std::string& request : piecesOf(input.substr(0, 4'096))) {
        if (!request.empty()) {
            it.session->kafka()->serve(
                peer, withSoundBatches(request), [&isRefused, answers = 0](const Delivery& answer) mutable {
                    require(++answers == 1, "a request has one answer");
                    require(answer.frame.empty()
                                || intAt<std::int32_t>(answer.frame, 0) + 4 == std::ssize(answer.frame),
                            "a frame says its size");
                    isRefused = isRefused || answer.closes;
                });
        }
        it.clock.advance(request.empty() ? 4'000 : 0);
    }
    it.look();
    peer->isOpen = false;
    it.checkRestart();
    return !isRefused;
}

template <class Message>
void addVersions(Inputs& seeds, const typename Message::Request& request)
{
    for (const int version : {int(Message::api.lowest), testing::usualVersion<Message>()})
        seeds.push_back(joinedPieces({encodeRequest<Message>(request, version), ""}));
}

Inputs requestSeeds()
{
    Inputs recorded;
    for (const std::string& line :
         splitAt(testing::readFile(testing::fixture("../../resources/recordings/consumer.txt")), '\n')) {
        if (const auto words = splitAt(line, ' '); words.size() == 2 && words[0] != "member")
            recorded.insert(recorded.end(), {fromBase64(words[1]).value_or(""), ""});
    }
    Inputs seeds{joinedPieces(recorded)};
    seeds.insert(seeds.end(), recorded.begin(), recorded.end());
    for (const std::string topic : {"orders", "prices", "copies"}) {
        for (const Codec codec : {Codec::None, Codec::Gzip, Codec::Snappy, Codec::Lz4, Codec::Zstd}) {
            const auto batch = testing::batchOf({5, 7}, {"k", "1", {{"h", "x"}}}, codec, {1, 0});
            seeds.push_back(joinedPieces({encodeRequest<Fetch>(testing::fetchRequest(topic, 3, 500)),
                                          encodeRequest<Produce>(testing::produceRequest(topic, batch)), ""}));
        }
        addVersions<ListOffsets>(seeds, {.topics = {{topic, {{0, 5}}}}});
        addVersions<CreatePartitions>(seeds, {{{topic, 3}}});
        addVersions<DeleteTopics>(seeds, {{topic}, 0, {{topic}}});
        addVersions<OffsetForLeaderEpoch>(seeds, {{{topic, {{0, 0}}}}});
        addVersions<ElectLeaders>(seeds, {ElectLeaders::unclean, {{{topic, {0}}}}});
        addVersions<AlterPartitionReassignments>(seeds, {{{topic, {{0, std::vector{3, 2}}, {0, std::nullopt}}}}});
        addVersions<AlterPartitionReassignments>(seeds, {{{topic, {{0, std::vector{2}}}}}});
        const ConsumerGroupHeartbeat::Partitions owned{{topic, {0}, TopicId::of(topic, 0)}};
        seeds.push_back(
            joinedPieces({encodeRequest<ConsumerGroupHeartbeat>({"analytics",
                                                                 "a",
                                                                 0,
                                                                 "pod",
                                                                 {},
                                                                 9'000,
                                                                 {{topic}},
                                                                 "p.*",
                                                                 "range",
                                                                 ConsumerGroupHeartbeat::Partitions()}),
                          encodeRequest<JoinGroup>(
                              {.group = "analytics", .protocols = {{"range", {group::encodeSubscription({{topic}})}}}}),
                          encodeRequest<ConsumerGroupHeartbeat>(
                              {.group = "analytics", .memberId = "a", .memberEpoch = 2, .owned = owned}),
                          encodeRequest<ConsumerGroupDescribe>({{"analytics"}}),
                          encodeRequest<ConsumerGroupHeartbeat>({"analytics", "a", -2, "pod"}), ""}));
        addVersions<DeleteRecords>(seeds, {{{topic, {{0, 2}}}}});
        addVersions<DescribeConfigs>(seeds, {{{{2, topic}}}});
        addVersions<AlterConfigs>(seeds, {{{{2, topic}, {{"retention.ms", "1000"}}}}});
        addVersions<IncrementalAlterConfigs>(seeds, {{{{2, topic}, {{"cleanup.policy", {}, "delete"}}}}});
        addVersions<OffsetCommit>(seeds, {.group = "g", .topics = {{topic, {{0, 1}}}}});
        addVersions<OffsetDelete>(seeds, {"analytics", {{topic, {OffsetDelete::Partition{0}}}}});
    }
    addVersions<CreateTopics>(seeds, {{{"new", 2, 2, {}, {{"segment.bytes", "100"}}}}});
    addVersions<CreateTopics>(seeds, {{{"new", -1, -1, {{0, {2, 1}}}}}});
    addVersions<DescribeGroups>(seeds, {{"analytics"}});
    addVersions<DeleteGroups>(seeds, {{"analytics"}});
    addVersions<JoinGroup>(seeds,
                           {.group = "analytics", .protocols = {{"range", {group::encodeSubscription({{"copies"}})}}}});
    addVersions<ListGroups>(seeds, {});
    addVersions<InitProducerId>(seeds, {});
    seeds.push_back(
        joinedPieces({"", encodeRequest<SaslHandshake>({"PLAIN"}),
                      encodeRequest<SaslAuthenticate>({{std::string("\0a\0code", 7)}}), encodeRequest<Metadata>({})}));
    seeds.push_back(joinedPieces(
        {"", encodeRequest<SaslHandshake>({"PLAIN"}, 0), std::string("\0a\0code", 7), encodeRequest<ListGroups>({})}));
    testing::forEachMessage(ServedMessages(), [&]<class Message>(Message) {
        seeds.push_back(joinedPieces(
            {encodeRequest<Message>(testing::filled<typename Message::Request>(), Message::api.highest), ""}));
    });
    return seeds;
}

} // namespace

const Target kafkaRequests{"kafka-requests", serveRequests, requestSeeds};

} // namespace minikafka::fuzz
