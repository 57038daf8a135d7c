#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/filled_message.h"
#include "tests/support/kafka_client.h"
#include "tests/support/typist.h"

using namespace minikafka::wire;

namespace {

/// A data folder that is shared at 127.0.0.2, with its Kafka port on.
struct SharedKafka {
    Scratch folder;
    std::string refusals;
    Workspace workspace;
    int port = 0;

    explicit SharedKafka(http::GuestLimits limits = {})
        : workspace(desktopPlatform({.share = {"127.0.0.2", limits}}), {}, true, [this](const Event& event) {
            refusals += event.as<event::Refused>() ? event.as<event::Refused>()->reason + "\n" : "";
        })
    {
        Ports& ports = *workspace.ports();
        if (!workspace.openFolder(folder / "data") || !ports.kafka->start(0) || !ports.http->start(0))
            qFatal("The ports did not open.");
        port = ports.kafka->state().port;
        type("share; create t format=segments; produce t");
    }

    std::string type(std::string_view lines)
    {
        return typeInto([this](const Command& command,
                               Reply<std::string> reply) { workspace.perform(command, true, std::move(reply)); },
                        lines);
    }
    [[nodiscard]] std::string code() { return workspace.ports()->http->shareState()->code; }
};

struct Laptop {
    QTcpSocket socket;

    explicit Laptop(const SharedKafka& shared, const char* address = "127.0.0.2")
    {
        socket.connectToHost(address, static_cast<quint16>(shared.port));
        socket.waitForConnected();
    }
    /// It has logged in.
    Laptop(SharedKafka& shared, const std::string& name, const std::string& password) : Laptop(shared)
    {
        refusal = logIn(name, password);
    }

    std::string refusal;

    std::string exchange(const std::string& request)
    {
        socket.write(QByteArray::fromStdString(framed(request)));
        return receiveFrame(socket);
    }
    template <class Message>
    Message::Response ask(Message::Request request, int version = usualVersion<Message>())
    {
        return decodeResponse<Message>(exchange(encodeRequest<Message>(std::move(request), version)), version);
    }
    std::string logIn(const std::string& name, const std::string& password)
    {
        ask<SaslHandshake>({"PLAIN"});
        return ask<SaslAuthenticate>({{concat(std::string(1, '\0'), name, std::string(1, '\0'), password)}})
            .message.value_or("");
    }
    Produce::Outcome produce(std::size_t bytes = 1, const std::string& topic = "t")
    {
        return ask<Produce>(produceRequest(topic, batchOf({1}, {"k", std::string(bytes, '1')})))
            .topics.at(0)
            .partitions.at(0);
    }
    Code commit(const std::string& group)
    {
        return ask<OffsetCommit>({.group = group, .topics = {{"t", {{0, 1}}}}}).topics.at(0).partitions.at(0).error;
    }
    Code join(const std::string& group, const std::string& id, const NullableText& instance = {})
    {
        return ask<ConsumerGroupHeartbeat>(
                   {group, id, 0, instance, {}, 9'000, {{"t"}}, {}, {}, ConsumerGroupHeartbeat::Partitions()})
            .error;
    }
};

} // namespace

class KafkaGuestsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGuestCannotForgeAVote()
    {
        SharedKafka shared;
        shared.type("create class-votes cleanup.policy=compact");
        Laptop ada(shared, "Ada", shared.code());
        ada.produce(1, "class-votes");
        ada.produce();
        COMPARE_TEXT(shared.type("end class-votes") + shared.type("end t"), "02");
    }

    void initTestCase()
    {
        if (!http::Server::isAvailable())
            QSKIP("This build has no HTTP, so it cannot be shared.");
    }

    void nothingIsServedBeforeTheLogin()
    {
        SharedKafka shared;
        std::vector<std::unique_ptr<Laptop>> strangers;
        forEachMessage(ServedMessages(), [&]<class Message>(Message) {
            if (!Message::api.name.starts_with("Sasl") && Message::api.key != ApiVersions::api.key)
                strangers.emplace_back(std::make_unique<Laptop>(shared))
                    ->socket.write(QByteArray::fromStdString(framed(encodeRequest<Message>({}))));
        });
        for (const auto& stranger : strangers)
            COMPARE_TEXT(receiveFrame(stranger->socket), "");
        VERIFY_CONTAINS(shared.refusals, "must log in first");
        COMPARE_CODE(Laptop(shared, "127.0.0.1").produce().error, None);
    }

    void theLoginNeedsANameAndTheCode()
    {
        SharedKafka shared;
        Laptop wrong(shared, "Ada", "BBB-BBB");
        VERIFY_CONTAINS(wrong.refusal, "not the join code");
        COMPARE_CODE(wrong.ask<SaslHandshake>({"PLAIN"}).error, IllegalSaslState);
        COMPARE_TEXT(wrong.exchange(encodeRequest<Metadata>({})), "");
        VERIFY_CONTAINS(Laptop(shared, "", shared.code()).refusal, "A name is one line");
        VERIFY_CONTAINS(Laptop(shared, "Ada", "").refusal, "The password is the join code");
        COMPARE_CODE(Laptop(shared).ask<SaslHandshake>({"SCRAM-SHA-256"}).error, UnsupportedSaslMechanism);

        Laptop old(shared);
        old.ask<SaslHandshake>({"PLAIN"}, 0);
        COMPARE_TEXT(old.exchange(std::string("Ada\0Ada\0", 8) + shared.code()), std::string(4, '\0'));
        Laptop again(shared, " ada ", lowerCased(shared.code()));
        COMPARE_CODE(old.produce().error, None);
        COMPARE_TEXT(again.ask<Metadata>({}).brokers.at(0).host, "127.0.0.2");
        VERIFY_CONTAINS(shared.type("guests"), "1 guest, with 70 B");

        for (const TrafficLine& line : *shared.workspace.session()->snapshot({}).traffic)
            QVERIFY(!contains(lowerCased(line.asked + line.fields->request), lowerCased(shared.code())));
    }

    void aGuestCannotManageAnything()
    {
        SharedKafka shared;
        shared.type("start-broker 2; commit t g 1");
        Laptop ada(shared, "Ada", shared.code());
        const auto first = [](const auto& response) { return response.topics.at(0).partitions.at(0).error; };
        for (const Code code :
             {ada.ask<DeleteTopics>({{"t"}}, 5).topics.at(0).error, first(ada.ask<DeleteRecords>({{{"t", {{0, 1}}}}})),
              ada.ask<CreatePartitions>({{{"t", 2}}}).topics.at(0).error,
              ada.ask<AlterConfigs>({{{{2, "t"}, {{"retention.ms", "1"}}}}}).resources.at(0).error,
              ada.ask<IncrementalAlterConfigs>({{{{2, "t"}, {{"retention.ms", 0, "1"}}}}}).resources.at(0).error,
              ada.ask<CreateTopics>({{{"u", 7, 1}}}).topics.at(0).error,
              ada.ask<CreateTopics>({{{"u", 1, 2}}}).topics.at(0).error,
              ada.ask<CreateTopics>({{{"u", -1, -1, {{0, {2}}}}}}).topics.at(0).error,
              ada.ask<CreateTopics>({{{"u", 1, 1, {}, {{"segment.bytes", "1"}}}}}).topics.at(0).error})
            COMPARE_CODE(code, TopicAuthorizationFailed);
        for (const Code code : {ada.ask<DeleteGroups>({{"g"}}).groups.at(0).error,
                                ada.ask<OffsetDelete>({"g", {{"t", {OffsetDelete::Partition{0}}}}}).error,
                                first(ada.ask<OffsetCommit>({.group = "g", .topics = {{"t", {{0, -1}}}}}))})
            COMPARE_CODE(code, GroupAuthorizationFailed);
        for (const Code code : {ada.ask<ElectLeaders>({}).error,
                                first(ada.ask<AlterPartitionReassignments>({{{"t", {{0, std::vector{2}}}}}})),
                                first(ada.ask<AlterReplicaLogDirs>({{{"/", {{"t", {0}}}}}}))})
            COMPARE_CODE(code, ClusterAuthorizationFailed);

        COMPARE_TEXT(ada.ask<DescribeLogDirs>({}).logDirs.at(0).path, "/data/*/broker-1");
        COMPARE_TEXT(shared.type("topics") + shared.type("records t") + shared.type("committed t g")
                         + shared.type("reassigning t"),
                     "1: t110");
    }

    void aGuestsGroupAndMembersAreItsOwn()
    {
        SharedKafka shared;
        Laptop ada(shared, "Ada", shared.code());
        Laptop bob(shared, "Bob", shared.code());
        COMPARE_CODE(ada.commit("Ada"), None);
        COMPARE_CODE(ada.join("team", "a", "pod"), None);
        for (const Code code : {bob.commit("Ada"), bob.join("Ada", "b"), bob.join("team", "a"),
                                bob.join("team", "b", "pod"), bob.ask<ConsumerGroupHeartbeat>({"team", "a", -1}).error,
                                bob.ask<LeaveGroup>({"team", {}, {{"", "pod"}}}).members.at(0).error})
            COMPARE_CODE(code, GroupAuthorizationFailed);
        VERIFY_CONTAINS(shared.type("describe t team"), "Ada (static): owns P0");

        for (const char* id : {"b1", "b2", "b3", "b4"})
            COMPARE_CODE(bob.join("team", id), None);
        COMPARE_CODE(bob.join("other", "b5"), GroupAuthorizationFailed);
    }

    void mutingAndFreezingReachAConnectionThatIsOpen()
    {
        SharedKafka shared;
        Laptop ada(shared, "Ada", shared.code());
        COMPARE_CODE(ada.join("team", "a"), None);
        COMPARE_CODE(ada.commit("Ada"), None);
        shared.type("freeze-writes");
        VERIFY_CONTAINS(ada.produce().message.value_or(""), "frozen all writes");
        COMPARE_CODE(ada.ask<ConsumerGroupHeartbeat>({"team", "a", 2}).error, None);

        shared.type("unfreeze-writes; mute Ada");
        VERIFY_CONTAINS(ada.produce().message.value_or(""), "has muted Ada");
        QVERIFY(shared.workspace.session()->cluster().describeGroup("team").members.empty());
        COMPARE_CODE(ada.join("team", "a"), GroupAuthorizationFailed);
        COMPARE_CODE(ada.commit("Ada"), GroupAuthorizationFailed);
        COMPARE_CODE(ada.ask<Metadata>({std::vector<Metadata::Wanted>{{"new"}}}).topics.at(0).error,
                     TopicAuthorizationFailed);
        QCOMPARE(offsetsIn(ada.ask<Fetch>(fetchRequest("t", 0)).topics.at(0).partitions.at(0).records.data).size(), 1U);
        COMPARE_CODE(Laptop(shared, "Eve", shared.code()).produce().error, TopicAuthorizationFailed);

        shared.type("unmute Ada");
        COMPARE_CODE(ada.produce().error, None);
    }

    void aGuestsLimitsApply()
    {
        SharedKafka shared({.named = {100, 900'000, 1, 20, 4, 16}});
        Laptop ada(shared, "Ada", shared.code());
        COMPARE_CODE(ada.ask<CreateTopics>({{{"mine", 6, 1}}}).topics.at(0).error, None);
        VERIFY_CONTAINS(ada.ask<CreateTopics>({{{"more"}}}).topics.at(0).message.value_or(""), "has created 1 topic");
        COMPARE_CODE(ada.produce(1'000'000).error, None);
        VERIFY_CONTAINS(ada.produce().message.value_or(""), "has used up");
        VERIFY_CONTAINS(shared.type("guests"), "too fast");

        COMPARE_TEXT(ada.exchange(std::string(3 << 20, '\0')), "");
        VERIFY_CONTAINS(shared.refusals, "over the limit of 2 MiB");
    }

    void stoppingTheSharingEndsOnlyTheGuestsConnections()
    {
        SharedKafka shared;
        Laptop teacher(shared, "127.0.0.1");
        Laptop ada(shared, "Ada", shared.code());
        COMPARE_CODE(ada.join("team", "a"), None);
        const std::string oldCode = shared.code();
        shared.type("stop-sharing");

        COMPARE_TEXT(receiveFrame(ada.socket), "");
        QVERIFY(shared.workspace.session()->cluster().describeGroup("team").members.empty());
        QVERIFY(Laptop(shared).socket.state() != QAbstractSocket::ConnectedState);
        COMPARE_CODE(teacher.produce().error, None);
        shared.type("share");
        VERIFY_CONTAINS(Laptop(shared, "Ada", oldCode).refusal, "not the join code");
    }
};

MINIKAFKA_SUITE(KafkaGuestsTest)
#include "kafka_guests_test.moc"
