// Guests in front of a real cluster, for which our own Kafka port stands in.
#include "core/adapters/http/router.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/raw_client.h"
#include "tests/support/rig.h"
#include "tests/support/stand_in.h"

class ClusterGuestsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<StandIn> m_cluster;
    std::unique_ptr<Workspace> m_workspace;
    std::string m_ada;

    [[nodiscard]] int port() const { return m_workspace->ports()->http->state().port; }
    [[nodiscard]] std::string code() const { return m_workspace->ports()->http->shareState()->code; }

    [[nodiscard]] RawResponse teach(std::string_view method, std::string_view target) const
    {
        return RawClient(port()).request(method, target);
    }
    [[nodiscard]] RawResponse ask(const std::string& credential, std::string_view line,
                                  std::string_view body = {}) const
    {
        return RawClient(port(), guestHost)
            .request(line.substr(0, line.find(' ')), line.substr(line.find(' ') + 1), body,
                     concat("Authorization: Bearer ", credential, "\r\n"));
    }
    [[nodiscard]] std::string join(const std::string& name) const
    {
        const std::string body = ask(code(), "POST /join?name=" + name).body;
        return body.substr(body.size() - 2 - http::Guests::tokenLength, http::Guests::tokenLength);
    }
    [[nodiscard]] std::string type(const std::string& line) const
    {
        std::string told;
        m_workspace->perform(*parseCommand(line).value(), true,
                             [&](const Result<std::string>& it) { told = it ? *it : it.error().message; });
        return told;
    }

private Q_SLOTS:
    void init()
    {
        if (!remote::RemoteCluster::isAvailable())
            QSKIP("This build has no librdkafka.");
        m_cluster = std::make_unique<StandIn>();
        m_cluster->run("create clicks format=segments\nproduce clicks count=10\ncommit clicks billing 4\n"
                       "create payroll format=segments\nproduce payroll");
        m_workspace = std::make_unique<Workspace>(desktopPlatform(), WorkspaceOptions{}, false, [](const Event&) {});
        VERIFY_OK(m_workspace->connectTo(m_cluster->options(true)));
        QVERIFY(eventually([&] { return m_workspace->session()->cluster().partitionCount("payroll") == 1; }));
        VERIFY_OK(m_workspace->ports()->http->start(0));
        VERIFY_OK(m_workspace->ports()->http->share({command::Share::Act::Start, guestHost}));
        m_ada = join("Ada");
    }

    void cleanup()
    {
        m_workspace.reset();
        m_cluster.reset();
    }

    void noRouteShowsATopicThatIsNotShared()
    {
        COMPARE_TEXT(ask(m_ada, "GET /topics").body, "{\"topics\":[]}");
        VERIFY_CONTAINS(invitationOf(*m_workspace->ports()->http->shareState()), "guests can use no topic");
        COMPARE_TEXT(type("share-topic clicks"), "Guests can use clicks");
        for (std::string line : routeNames()) {
            if (!contains(line, "{topic}") && !contains(line, "/brokers"))
                continue;
            line = replaced(replaced(line, "{group}", "billing"), "{id}", "1");
            const RawResponse real = ask(m_ada, replaced(line, "{topic}", "payroll"));
            QVERIFY2(real.status == 403, line.c_str());
            for (const char* other : {"missing", "__consumer_offsets"})
                COMPARE_TEXT(ask(m_ada, replaced(line, "{topic}", other)).body, real.body);
        }
        const std::string listed = ask(m_ada, "GET /topics").body;
        QVERIFY(contains(listed, "clicks") && !contains(listed, "payroll"));
        const std::string all = teach("GET", "/topics").body;
        QVERIFY(contains(all, "payroll") && !contains(all, "missing"));
    }

    void aSharedTopicCanBeUsedUntilItIsTakenBack()
    {
        VERIFY_CONTAINS(teach("POST", "/topics/clicks/share").body, "\"topics\":[\"clicks\"]");
        VERIFY_CONTAINS(ask(m_ada, "POST /topics/clicks/produce?value=1").body, "\"offset\":10");
        VERIFY_CONTAINS(ask(code(), "GET /topics/clicks/consume?limit=100").body, "\"next_offset\":11");
        QCOMPARE(ask(m_ada, "POST /topics/clicks").status, 403);

        RawClient waiting(port(), guestHost);
        waiting.send(RawClient::requestText("GET", "/topics/clicks/consume?offset=11&wait_ms=60000&code=" + m_ada));
        QCOMPARE(ask(m_ada, "GET /topics/clicks/peek").status, 200);
        QCOMPARE(teach("POST", "/topics/clicks/unshare").status, 200);
        QCOMPARE(teach("POST", "/topics/clicks/produce?value=secret").status, 200);
        QCOMPARE(waiting.receive().status, 403);
        QCOMPARE(ask(m_ada, "GET /topics/clicks/peek").status, 403);
    }

    void onlyATopicThatExistsIsSharedAndOnlyOnce()
    {
        COMPARE_TEXT(type("share-topic clikcs"), "The cluster has no topic \"clikcs\".");
        QCOMPARE(teach("POST", "/topics/__consumer_offsets/share").status, 400);
        for (const char* topic : {"clicks", "payroll"})
            QCOMPARE(teach("POST", concat("/topics/", topic, "/share")).status, 200);
        QCOMPARE(teach("DELETE", "/topics/payroll").status, 200);
        VERIFY_CONTAINS(teach("GET", "/guests").body, "\"topics\":[\"clicks\"]");
        VERIFY_OK(m_workspace->ports()->http->share({command::Share::Act::Stop}));
        VERIFY_OK(m_workspace->ports()->http->share({command::Share::Act::Start, guestHost}));
        COMPARE_TEXT(ask(code(), "GET /topics").body, "{\"topics\":[]}");
    }

    void guestsHaveOnlyGroupsOfTheirOwn()
    {
        COMPARE_TEXT(type("share-topic clicks"), "Guests can use clicks");
        VERIFY_CONTAINS(ask(m_ada, "GET /topics/clicks/groups").body, "\"groups\":[]");
        VERIFY_CONTAINS(ask(m_ada, "GET /topics/clicks/groups/billing").body, "\"committed_offset\":0");
        VERIFY_CONTAINS(ask(m_ada, "GET /topics/clicks/peek?group=billing").body, "\"committed_offset\":null");
        VERIFY_CONTAINS(ask(m_ada, "GET /topics/clicks/consume?group=billing").body, "\"start_offset\":0");

        const auto commit = [&](const std::string& credential, std::string_view group, int offset) {
            return ask(credential, "POST /topics/clicks/commit",
                       concat("{\"group\":\"", group, "\",\"next_offset\":", offset, "}"))
                .status;
        };
        QCOMPARE(commit(m_ada, "billing", 7), 200);
        QCOMPARE(commit(m_ada, "x/y", 6), 200);
        QCOMPARE(commit(join("billing"), "billing", 1), 200);
        QCOMPARE(commit(join("Ada/x"), "y", 2), 200);
        QCOMPARE(commit(code(), "minikafka-guest/Ada/billing", 3), 200);

        VERIFY_CONTAINS(teach("GET", "/topics/clicks/groups/billing").body, "\"committed_offset\":4");
        VERIFY_CONTAINS(teach("GET", "/topics/clicks/groups/minikafka-guest%2FAda%2Fbilling").body,
                        "\"committed_offset\":7");
        VERIFY_CONTAINS(ask(m_ada, "GET /topics/clicks/groups/x%2Fy").body, "\"committed_offset\":6");
        VERIFY_CONTAINS(ask(m_ada, "GET /topics/clicks/peek?group=billing").body, "\"committed_offset\":7");
        VERIFY_CONTAINS(ask(m_ada, "GET /topics/clicks/consume?group=billing").body,
                        "\"group\":\"billing\",\"start_offset\":7");
        const auto listed = QString::fromStdString(ask(m_ada, "GET /topics/clicks/groups").body);
        QVERIFY2(listed.count("\"group\":") == 2 && listed.contains("\"group\":\"billing\""), qPrintable(listed));
    }

    void aFailureDoesNotTellGuestsAboutTheCluster()
    {
        m_cluster->stop();
        QVERIFY(eventually([&] { return teach("GET", "/topics").status == 503; }));
        const RawResponse answer = ask(m_ada, "GET /topics");
        QCOMPARE(answer.status, 503);
        VERIFY_CONTAINS(answer.body, "The real cluster did not complete this request");
    }

    void guestsOfAClusterAreNotLetInToTheDataFolder()
    {
        const Scratch folder;
        VERIFY_OK(m_workspace->openFolder(folder.path()));
        QVERIFY(!m_workspace->ports()->http->shareState()->isOn());
        VERIFY_OK(m_workspace->ports()->http->share({command::Share::Act::Start, guestHost}));
        VERIFY_CONTAINS(type("share-topic clicks"), "only on a real cluster");
        m_workspace.reset();
    }

    void theKafkaPortDoesNotLeadToTheCluster()
    {
        VERIFY_OK(m_workspace->ports()->kafka->start(0));
        RawClient client(m_workspace->ports()->kafka->state().port);
        const std::array<char, 18> allTopics{0, 0, 0, 14, 0, 3, 0, 1, 0, 0, 0, 1, 0, 0, '\xFF', '\xFF', '\xFF', '\xFF'};
        client.send({allTopics.data(), allTopics.size()}); // A Metadata request.
        QVERIFY(client.waitUntilClosed());
        QCOMPARE(client.socket.bytesAvailable(), 0);
    }
};

MINIKAFKA_SUITE(ClusterGuestsTest)
#include "cluster_guests_test.moc"
