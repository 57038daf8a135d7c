#include "core/adapters/http/guests.h"
#include "core/adapters/http_server/request_guard.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

#include <random>

using namespace minikafka::http;

namespace {

/// A shared broker with no sockets.
class Room {
public:
    explicit Room(const GuestLimits& limits = {})
        : guests(
              rig.clock, [this] { return m_random(); },
              [this](const std::string& member, const std::string& topic) {
                  rig.request("DELETE", concat("/topics/", topic, "/members/", member));
              },
              limits)
    {
        const auto observe = [this](const Event& event) {
            guests.observe(event, rig.session ? rig.broker().replicaCount(event.where.topic) : 1);
        };
        rig.session
            = Session::open({rig.clock, false, observe}, dataFolderBackend(rig.disk, {rig.folder.path()})).value();
    }
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;
    ~Room() { rig.session.reset(); }

    /// It does not let time pass, so a refusal at the door has the status 0.
    std::shared_ptr<Response> start(const std::string& credential, std::string_view line, std::string_view body = {},
                                    std::string_view address = "10.0.0.2")
    {
        const auto answer = std::make_shared<Response>(Response{0, {}});
        const Request request{line.substr(0, line.find(' ')),
                              line.substr(line.find(' ') + 1),
                              body,
                              "10.0.0.1:8000",
                              {},
                              address,
                              credential,
                              {},
                              &guests};
        guests.receive(
            request, [answer](Response it) { *answer = std::move(it); },
            [this](const Request& admitted, Respond respond) { rig.session->serve(admitted, std::move(respond)); });
        rig.clock.advance(0);
        return answer;
    }

    Response ask(const std::string& credential, std::string_view line, std::string_view body = {},
                 std::string_view address = "10.0.0.2")
    {
        const auto answer = start(credential, line, body, address);
        rig.clock.advance(answer->status == 0 ? Guests::refusalDelay.count() : 0);
        return *answer;
    }

    /// Returns the token.
    std::string join(const std::string& name, std::string_view address = "10.0.0.2")
    {
        const std::string body = ask(guests.code(), "POST /join?name=" + name, {}, address).body;
        return body.substr(body.size() - 2 - Guests::tokenLength, Guests::tokenLength);
    }

    int produce(const std::string& credential, std::string_view address = "10.0.0.2")
    {
        return ask(credential, "POST /topics/t/produce?value=1", {}, address).status;
    }

    int commit(const std::string& credential, std::string_view group, Offset offset)
    {
        return ask(credential, "POST /topics/t/commit",
                   concat("{\"group\":\"", group, "\",\"next_offset\":", offset, "}"))
            .status;
    }

    std::size_t memberCount(const std::string& group) { return rig.broker().describeGroup(group).members.size(); }

    Rig rig;

private:
    std::mt19937 m_random{7}; // NOLINT(bugprone-random-generator-seed,cert-msc51-cpp): the test is seeded.

public:
    Guests guests;
};

} // namespace

class GuestsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCodeIsNeededAndMayBeTypedAnyhow()
    {
        Room room;
        const std::string code = room.guests.code();
        VERIFY_CONTAINS(room.ask("", "GET /topics").body, "needs the join code");
        QCOMPARE(room.ask("BBBBBB", "POST /topics/t").status, 401);
        VERIFY_CONTAINS(room.ask(std::string(Guests::tokenLength, 'B'), "GET /topics").body, "Join again");
        for (const std::string& typed :
             {code, lowerCased(code), replaced(code, "-", ""), replaced(code, "-", " – "), " " + code + "\r\n"})
            COMPARE_TEXT(room.ask(typed, "GET /topics").body, "{\"topics\":[]}");
    }

    void theCodeIsTakenOutOfTheTarget()
    {
        for (const auto& [sent, kept] : {std::pair("/a?code=K%2D1", "/a"),
                                         {"/a?x=1&CODE=K-1&y=a?code=2", "/a?x=1&y=a?code=2"},
                                         {"/a?code=K-1&x", "/a?x"}}) {
            const auto guard = RequestGuard::create(false);
            guard->feed(concat("GET ", sent, " HTTP/1.1\r\nHost: a\r\n\r\n"));
            COMPARE_TEXT(guard->head.target, kept);
            COMPARE_TEXT(guard->head.credential, "K-1");
        }
        const auto guard = RequestGuard::create(true);
        guard->feed(concat("POST /a HTTP/1.1\r\nHost: a\r\nContent-Length: ", maxGuestBodyBytes + 1, "\r\n\r\n"));
        VERIFY_CONTAINS(guard->refusal->body, "256 KiB for a guest");
    }

    void guessingIsSlowedButAStaleLoopLocksNobodyOut()
    {
        Room room;
        const std::string ada = room.join("Ada");
        for (int i = 0; i < 500; ++i)
            room.start("BBBBBB", "GET /topics");
        QCOMPARE(room.ask(room.guests.code(), "GET /topics").status, 200);

        for (int i = 0; i < JoinCode::guessesAtOnce; ++i)
            room.start(concat(100'000 + i), "GET /topics");
        QCOMPARE(room.ask(room.guests.code(), "GET /topics").status, 429); // Or the answer would tell a right guess.
        QCOMPARE(room.ask(ada, "GET /topics").status, 200);
        QCOMPARE(room.ask(room.guests.code(), "GET /topics", {}, "10.0.0.3").status, 200);
        room.rig.clock.advance(2'000);
        QCOMPARE(room.ask(room.guests.code(), "GET /topics").status, 200);
    }

    void everyRouteIsTheTeachersUnlessItIsListedHere()
    {
        Room room;
        room.rig.type("create x format=segments");
        std::string open;
        for (std::string line : routeNames()) {
            const std::string name = line;
            for (const char* part : {"{topic}", "{group}", "{id}", "{guest}"})
                line = replaced(line, part, "x");
            const Response answer = room.ask(room.guests.code(), line);
            if (!contains(answer.body, "Only the teacher's machine may"))
                append(open, replaced(replaced(name, "/topics/{topic}", "T"), "/groups/{group}", "/G"), "; ");
        }
        COMPARE_TEXT(
            open,
            "POST T/produce; POST T/produce-batch; GET T/consume; POST T/commit; GET T/groups; GET T/G; "
            "POST T/G/members; GET T/G/members/{id}/poll; POST T/G/members/{id}/commit; "
            "DELETE T/G/members/{id}; GET T/members/{id}/poll; POST T/members/{id}/commit; "
            "DELETE T/members/{id}; POST T/queues/{group}/acquire; POST T/queues/{group}/acknowledge; "
            "GET T/queues/{group}; GET T/queues; GET T; POST T; GET /topics; GET /brokers; GET "
            "/metrics; GET T/peek; POST /join; "
            "GET /me; GET /vote; POST /vote; POST /work; GET /openapi.json; GET /docs; GET /app; GET /app/{file}; "
            "GET /app/{version}/{file}; GET /; ");
        for (const char* options : {"replicas=2", "partitions=7", "retention.ms=1"})
            QCOMPARE(room.ask(room.guests.code(), concat("POST /topics/y?", options)).status, 403);
        QCOMPARE(room.ask(room.guests.code(), "POST /topics/y?partitions=6").status, 200);
    }

    void anEndlessLoopIsHeldAndTheOthersAreServed()
    {
        Room room;
        const std::string loop = room.join("Loop");
        const std::string ada = room.join("Ada");
        int served = 0;
        for (int i = 0; i < 1'000; ++i)
            served += room.start(loop, "POST /topics/t/produce?value=1")->status == 200 ? 1 : 0;
        QVERIFY(served >= 190 && served <= 200);
        QCOMPARE(room.rig.highWatermark("t"), served);
        QCOMPARE(room.start(ada, "POST /topics/t/produce?value=1")->status, 200);
        const Response refusal = room.ask(loop, "GET /topics");
        QCOMPARE(refusal.status, 429);
        VERIFY_CONTAINS(refusal.body, "Loop is asking too fast. The limit is 100 requests a second");
        VERIFY_CONTAINS(responseHead(refusal, false, ""), "Retry-After: 1");
        QVERIFY(room.guests.list().front().isTooFast);
        QCOMPARE(room.ask(loop, "GET /topics").status, 200);
    }

    void aClassBehindOneAddressIsNeverRefused()
    {
        Room room;
        for (int student = 0; student < 200; ++student)
            QCOMPARE(room.ask(room.guests.code(), "POST /join?name=Sam").status, 200);
        QCOMPARE(room.guests.list().size(), 200U);
        COMPARE_TEXT(room.guests.list().back().name, "Sam 200");
        for (int request = 0; request < 10'000; ++request) { // 200 by curl, at ten a second.
            room.rig.clock.advance(request % 2);
            QCOMPARE(room.start(room.guests.code(), concat("GET /topics/t/consume?group=", request % 200))->status,
                     200);
        }
    }

    void eachAddressHasItsOwnLimitOnJoining()
    {
        Room room;
        const auto join = [&](const char* address) {
            return room.ask(room.guests.code(), "POST /join?name=Sam", {}, address).status;
        };
        for (int student = 0; student < 400; ++student)
            QCOMPARE(join("10.0.0.2"), 200);
        QCOMPARE(join("10.0.0.3"), 200);
        QCOMPARE(join("10.0.0.2"), 429);
        room.rig.clock.advance(1'000);
        QCOMPARE(join("10.0.0.3"), 200); // This forgets the limit that has recovered, and only that one.
        QCOMPARE(join("10.0.0.2"), 200);
        QCOMPARE(join("10.0.0.2"), 429);
    }

    void theDiskIsSharedOutAndDeletingGivesItBack()
    {
        GuestLimits limits;
        limits.named.bytes = 1'000;
        limits.totalBytes = 1'500;
        Room room(limits);
        const std::string line = "POST /topics/t/produce?value=" + std::string(1'000, 'x');
        const std::string ada = room.join("Ada");
        QCOMPARE(room.ask(ada, line).status, 200);
        QCOMPARE(room.guests.usedBytes(), std::ssize(room.rig.folder.read("t/log.jsonl")));
        VERIFY_CONTAINS(room.ask(ada, line).body, "Ada has used up one guest's part");
        QCOMPARE(room.ask(room.join("Bo"), line).status, 200);
        const Response full = room.ask(room.join("Cy"), line);
        QCOMPARE(full.status, 507);
        VERIFY_CONTAINS(full.body, "their disk quota of 1.5 KiB");
        QCOMPARE(room.ask(ada, "GET /topics/t/consume").status, 200);
        room.rig.type("produce t; delete t");
        QCOMPARE(room.guests.usedBytes(), 0);
        QCOMPARE(room.ask(ada, line).status, 200);
    }

    void topicsGroupsMembersAndWaitsAreFewForEach()
    {
        Room room;
        const std::string ada = room.join("Ada");
        const auto servedOf = [&](const char* start, const char* end) {
            int served = 0;
            for (int i = 0; i < 30; ++i)
                served += room.ask(ada, concat(start, i, end)).status == 200 ? 1 : 0;
            return served;
        };
        QCOMPARE(servedOf("GET /topics/t", "/consume"), 5);
        QCOMPARE(servedOf("GET /topics/t0/consume?group=g", ""), 20);
        QCOMPARE(room.ask(ada, "POST /topics/t0/commit", "{\"group\":\"new\",\"next_offset\":0}").status, 507);
        QCOMPARE(servedOf("POST /topics/t0/groups/g0/members?name=m", ""), 4);
        const std::string bo = room.join("Bo");
        VERIFY_CONTAINS(room.ask(bo, "DELETE /topics/t0/members/m0").body, "somebody else's");
        QCOMPARE(room.ask(room.guests.code(), "DELETE /topics/t0/members/m0").status, 403);
        QCOMPARE(room.ask(ada, "DELETE /topics/t0/members/m0").status, 200);
        QCOMPARE(room.ask(ada, "POST /topics/t0/groups/g0/members").status, 200);
        for (int i = 0; i < 16; ++i)
            room.start(bo, "GET /topics/t0/consume?wait_ms=60000");
        VERIFY_CONTAINS(room.ask(bo, "GET /topics").body, "16 requests waiting");
    }

    void mutingAndFreezingStopWritesAndNotReads()
    {
        Room room;
        room.rig.type("create t; produce t");
        const std::string ada = room.join("Ada");
        const auto statuses = [&] {
            std::string all;
            for (const char* line :
                 {"POST /topics/t/produce?value=1", "POST /topics/t/produce-batch", "POST /topics/t/commit",
                  "POST /topics/t/groups/g/members", "GET /topics/new/consume", "GET /topics/t/consume"})
                append(all, room.ask(ada, line).status, " ");
            return all;
        };
        VERIFY_CONTAINS(outcome(room.guests.setMuted("Adda", true)), "Did you mean \"Ada\"?");
        VERIFY_OK(room.guests.setMuted("ada", true));
        COMPARE_TEXT(statuses(), "403 403 403 403 404 200 ");
        VERIFY_OK(room.guests.setMuted(concat(room.guests.list().front().id), false));
        room.guests.setFrozen(true);
        COMPARE_TEXT(statuses(), "403 403 403 403 404 200 ");
        room.guests.setFrozen(false);
        COMPARE_TEXT(statuses(), "200 422 422 200 200 200 ");
    }

    void aGroupWithAGuestsNameIsThatGuestsAlone()
    {
        Room room;
        room.rig.type("create t; produce t count=3");
        const std::string ada = room.join("Ada");
        const std::string bo = room.join("Bo");
        QCOMPARE(room.commit(ada, "Ada", 2), 200);
        for (const std::string& other : {bo, room.guests.code()}) {
            QCOMPARE(room.commit(other, "Ada", 0), 403);
            VERIFY_CONTAINS(room.ask(other, "POST /topics/t/groups/Ada/members").body, "belongs to the guest");
            QCOMPARE(room.ask(other, "GET /topics/t/groups/Ada").status, 200);
        }
        QCOMPARE(room.ask(ada, "POST /topics/t/groups/Ada/members?name=m").status, 200);
        for (const std::string& other : {bo, room.guests.code()})
            QCOMPARE(room.ask(other, "POST /topics/t/members/m/commit?next_offset=0").status, 403);
        QCOMPARE(room.rig.committed("t", "Ada"), 2);

        // A group that is nobody's name is for all, and cannot be taken by joining under its name.
        QCOMPARE(room.commit(ada, "class", 1), 200);
        VERIFY_CONTAINS(room.ask(room.join("class"), "GET /me").body, "\"class 2\"");
        QCOMPARE(room.commit(bo, "class", 2), 200);
    }

    void aMuteCoversTheCodeAndNewNamesFromThatAddress()
    {
        Room room;
        const std::string code = room.guests.code();
        const std::string eve = room.join("Eve");
        const std::string neighbour = room.join("Bo");
        VERIFY_OK(room.guests.setMuted("Eve", true));
        QCOMPARE(room.guests.list().size(), 2U);
        const std::string again = room.join("Innocent");
        const auto statuses = [&] {
            std::string all;
            for (const std::string& credential : {eve, code, again, neighbour})
                append(all, room.produce(credential), " ");
            return all;
        };
        COMPARE_TEXT(statuses(), "403 403 403 200 ");
        QCOMPARE(room.produce(code, "10.0.0.3"), 200);
        QCOMPARE(room.produce(eve, "10.0.0.4"), 403); // The mute follows the token to its next address.
        QCOMPARE(room.produce(code, "10.0.0.4"), 403);

        VERIFY_OK(room.guests.setMuted("Innocent", false)); // For a class behind one address.
        VERIFY_OK(room.guests.setMuted("10.0.0.2", false));
        COMPARE_TEXT(statuses(), "403 200 200 200 ");

        VERIFY_OK(room.guests.setMuted("Eve", true));
        VERIFY_OK(room.guests.setMuted("Bo", true));
        const std::string late = room.join("Late");
        VERIFY_OK(room.guests.setMuted("Eve", false));
        COMPARE_TEXT(statuses(), "200 403 200 403 ");
        VERIFY_OK(room.guests.setMuted("Bo", false));
        COMPARE_TEXT(statuses(), "200 200 200 200 ");
        QCOMPARE(room.produce(late), 200);

        VERIFY_OK(room.guests.setMuted("10.0.0.3", true));
        VERIFY_CONTAINS(room.ask(room.join("Cy", "10.0.0.3"), "POST /topics/t", {}, "10.0.0.3").body,
                        "muted a guest at your address");
    }

    void aMutedGuestReadsInAnyGroupButNotOnTheStage()
    {
        Room room;
        room.rig.type("create t; produce t count=3; commit t class 2");
        const std::string eve = room.join("Eve");
        VERIFY_OK(room.guests.setMuted("Eve", true));
        VERIFY_CONTAINS(room.ask(eve, "GET /topics/t/consume?group=Eve").body, "\"start_offset\":0,\"next_offset\":3");
        VERIFY_CONTAINS(room.ask(eve, "GET /topics/t/consume?group=class").body, "\"start_offset\":2,");
        QCOMPARE(room.ask(eve, "GET /topics/t/consume?group=rude&offset=1").status, 200);
        const std::string groups = room.rig.request("GET", "/topics/t/groups").body;
        QVERIFY(!contains(groups, "rude") && !contains(groups, "Eve"));
    }

    void aMutedGuestsMembersLeave()
    {
        Room room;
        room.rig.type("create t; produce t");
        QCOMPARE(room.ask(room.join("Eve"), "POST /topics/t/groups/g/members").status, 200);
        QCOMPARE(room.ask(room.guests.code(), "POST /topics/t/groups/g/members").status, 200);
        QCOMPARE(room.ask(room.join("Bo"), "POST /topics/t/groups/other/members").status, 200);
        VERIFY_OK(room.guests.setMuted("Eve", true));
        QCOMPARE(room.rig.request("POST", "/topics/t/commit", "{\"group\":\"g\",\"next_offset\":1}").status, 200);
        QCOMPARE(room.memberCount("other"), 1U);
    }

    void aMembersNameIsNotTheGuestsOnceItHasLeft()
    {
        Room room;
        room.rig.type("create t");
        const std::string eve = room.join("Eve");
        QCOMPARE(room.ask(eve, "POST /topics/t/groups/g/members?name=m").status, 200);
        QCOMPARE(room.ask(eve, "DELETE /topics/t/members/m").status, 200);
        QCOMPARE(room.rig.request("POST", "/topics/t/groups/g/members?name=m").status, 200);
        QCOMPARE(room.ask(eve, "DELETE /topics/t/members/m").status, 403);
    }

    void aMemberWhoseHeartbeatsStopIsRemoved()
    {
        Room room;
        room.rig.type("create t");
        const std::string ada = room.join("Ada");
        const std::string bo = room.join("Bo");
        QCOMPARE(room.ask(ada, "POST /topics/t/groups/g/members?name=page").status, 200);
        QCOMPARE(room.ask(ada, "POST /topics/t/groups/g/members?name=curl").status, 200);
        QCOMPARE(room.ask(bo, "GET /topics/t/peek?group=g&member=curl&session_timeout_ms=6000").status, 200);
        for (int beat = 0; beat < 3; ++beat) {
            QCOMPARE(room.ask(ada, "GET /topics/t/peek?group=g&member=page&session_timeout_ms=45000").status, 200);
            room.rig.clock.advance(44'999);
        }
        QCOMPARE(room.memberCount("g"), 2U);
        room.rig.clock.advance(1);
        QCOMPARE(room.memberCount("g"), 1U);
        VERIFY_CONTAINS(room.ask(ada, "GET /topics/t/members/curl/poll").body, "\"partition\":0");
    }

    void aPeekLeavesNoTrace()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t partition=1 count=3 key=k 7; commit t g 1 partition=1");
        const auto events = rig.events.size();
        COMPARE_TEXT(rig.request("GET", "/topics/t/peek?partition=1&limit=1&group=g").body,
                     "{\"topic\":\"t\",\"partitions\":[{\"partition\":0,\"log_start_offset\":0,\"high_watermark\":0,"
                     "\"committed_offset\":null},{\"partition\":1,\"log_start_offset\":0,\"high_watermark\":3,"
                     "\"committed_offset\":1}],\"state\":\"Empty\",\"members\":0,\"assignment\":null,\"partition\":1,"
                     "\"start_offset\":2,\"next_offset\":3,\"cells\":[{\"offset\":2,\"key\":\"k\",\"value\":\"7\"}]}");
        QCOMPARE(rig.request("GET", "/topics/none/peek").status, 404);
        QCOMPARE(rig.events.size(), events);
    }
};

MINIKAFKA_SUITE(GuestsTest)
#include "guests_test.moc"
