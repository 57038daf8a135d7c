#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

/// The window's members and those over HTTP, against the real broker.
class MembersTest : public QObject {
    Q_OBJECT

private:
    static std::string after(Rig& rig, std::int64_t milliseconds, std::string_view question = "describe t g")
    {
        rig.clock.advance(milliseconds);
        return rig.type(question);
    }

    /// The headlines of what the group did.
    static std::string story(Rig& rig)
    {
        std::string text;
        for (const Event& event : std::exchange(rig.events, {})) {
            if (event.as<event::Rebalanced>() || event.as<event::MemberNews>())
                append(text, narrate(event).headline, ". ");
        }
        return text;
    }

private Q_SLOTS:
    void anEagerRebalanceGoesPhaseByPhase()
    {
        Rig rig;
        rig.type("create t partitions=3; add-member t g");
        VERIFY_CONTAINS(after(rig, 3'000), "consumer-1 (leader): owns P0–P2; its fetch waits for records");
        rig.events.clear();
        rig.type("add-member t g");
        VERIFY_CONTAINS(after(rig, 0), "PreparingRebalance, generation 1");
        VERIFY_CONTAINS(after(rig, 5'000), "consumer-2: owns P2");
        COMPARE_TEXT(story(rig), "Started consumer-2 in g. consumer-2 asks to join g. consumer-1 gave up P0–P2. "
                                 "consumer-1 joined again. g begins generation 2. g is stable, in generation 2. ");
    }

    void aCooperativeOneTakesTwoRoundsAndGivesUpLess()
    {
        Rig rig;
        rig.type("create t partitions=4; configure-members t g assignor=cooperative-sticky; add-member t g");
        rig.clock.advance(3'000);
        rig.events.clear();
        rig.type("add-member t g");
        VERIFY_CONTAINS(after(rig, 9'000), "Stable, generation 3, cooperative-sticky");
        const std::string told = story(rig);
        VERIFY_CONTAINS(told, "consumer-1 let go of P2, P3");
        QVERIFY(!contains(told, "gave up"));
    }

    void anIdleMemberSaysWhy()
    {
        Rig rig;
        rig.type("create t partitions=3; add-member t g 4");
        VERIFY_CONTAINS(after(rig, 9'000), "consumer-4: idle: no partition is left; 4 members, 3 partitions");
        rig.type("create u partitions=1; create v partitions=1; add-member u h 2 also=v");
        VERIFY_CONTAINS(after(rig, 9'000, "describe u h"), "range favours the first ones");
        rig.type("configure-members u h assignor=roundrobin");
        VERIFY_CONTAINS(after(rig, 9'000, "describe u h"), "consumer-2: owns v P0");
    }

    void aCrashIsNoticedOnlyWhenTheSessionEnds()
    {
        Rig rig;
        rig.type("create t partitions=2; configure-members t g processing=1s pace=0s; add-member t g 2");
        rig.clock.advance(3'000);
        rig.type("produce t count=4 partition=1");
        rig.clock.advance(2'000);
        rig.type("crash-member t g 2");
        VERIFY_CONTAINS(after(rig, 9'000), "consumer-2: owns P1; crashed; removed in 1 s");
        COMPARE_TEXT(rig.type("lag t g"), "4");
        COMPARE_TEXT(after(rig, 9'000, "lag t g"), "0");
        COMPARE_TEXT(rig.type("repeated t g"), "2");
    }

    void committingFirstLosesInstead()
    {
        Rig rig;
        rig.type(
            "create t; produce t count=4; configure-members t g processing=1s pace=0s commit=before; add-member t g");
        rig.clock.advance(2'500);
        rig.type("crash-member t g 1; add-member t g");
        COMPARE_TEXT(after(rig, 20'000, "lost t g"), "2");
        COMPARE_TEXT(rig.type("repeated t g"), "0");
    }

    void aThawedMembersCommitIsFenced()
    {
        Rig rig;
        rig.type("create t; produce t count=2; configure-members t g processing=1s pace=0s; add-member t g");
        rig.clock.advance(500);
        rig.type("freeze t g 1; add-member t g; produce t count=3");
        VERIFY_CONTAINS(after(rig, 30'000), "consumer-1: thinks it owns P0; frozen; out of the group");
        rig.type("thaw t g 1");
        COMPARE_TEXT(after(rig, 9'000, "fenced t g"), "1");
        COMPARE_TEXT(rig.type("committed t g"), "5");
        COMPARE_TEXT(rig.type("members t g"), "2");
    }

    void addedPartitionsAreTakenUpAndADeletedTopicStopsItsMembers()
    {
        Rig rig;
        rig.type("create t partitions=2; add-member t g");
        rig.clock.advance(3'000);
        rig.type("alter t partitions=4; produce t partition=3");
        VERIFY_CONTAINS(after(rig, 6'000), "P3: end 1, committed 1, lag 0");
        rig.type("delete t");
        rig.clock.advance(1'000);
        QVERIFY(rig.broker().describeGroup("g").members.empty());
    }

    void membersTakeOverFromAConsumerWorkedByHandAndHandBack()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t partition=1; keep-consuming t g partition=1");
        rig.clock.advance(1'000);
        rig.type("add-member t g; produce t partition=1 count=3");
        COMPARE_TEXT(after(rig, 5'000, "repeated t g"), "0");
        COMPARE_TEXT(rig.type("stop-member t g 1; position t g partition=1"), "4");
    }

    void mistakesAreNamed()
    {
        Rig rig;
        rig.type("create t partitions=2; add-member t g name=ada");
        for (const auto& [line, answer] :
             {std::pair("add-member t g name=ada", "already has a member called ada"),
              {"add-member t g name=<b>", "A member's name has 1 to 40"},
              {"add-member t g 201", "from 1 to 200"},
              {"add-member t g also=nowhere", "There is no topic \"nowhere\""},
              {"freeze t g adaa", "Did you mean \"ada\"?"},
              {"configure-members t g assignor=fair", "range"},
              {"delete-group t g", "NON_EMPTY_GROUP"},
              {"commit t h 0 partition=0; add-member __consumer_offsets h", "its own commits"},
              {"consume t g", "partition"}})
            VERIFY_CONTAINS(rig.type(line), answer);
    }

    void aPollThatIsSentAgainSkipsNothing()
    {
        Rig rig;
        rig.type("create t; produce t count=3");
        rig.request("POST", "/topics/t/groups/g/members?name=ada");
        const auto poll = [&](const std::string& query) {
            return rig.request("GET", "/topics/t/members/ada/poll?limit=1" + query).body;
        };
        VERIFY_CONTAINS(poll("&poll_id=7"), R"("start_offset":0,"next_offset":1)");
        VERIFY_CONTAINS(poll("&poll_id=7"), R"("start_offset":0,"next_offset":1)");
        VERIFY_CONTAINS(poll("&poll_id=8"), R"("start_offset":1,"next_offset":2)");
        VERIFY_CONTAINS(poll(""), R"("start_offset":2,"next_offset":3)");
        VERIFY_CONTAINS(poll(""), R"("partitions":[])");
    }

    void curlJoinsPollsCommitsAndLeaves()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t partition=0 count=2; produce t partition=1");
        COMPARE_TEXT(rig.request("POST", "/topics/t/groups/g/members").body,
                     R"({"topic":"t","group":"g","member_id":"http-1","rebalancing":false,"generation":1,)"
                     R"("assignment":[{"topic":"t","partition":0},{"topic":"t","partition":1}]})");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/groups/g/members?name=zoe").body,
                        R"("generation":2,"assignment":[{"topic":"t","partition":1}])");
        const auto poll = [&] { return rig.request("GET", "/topics/t/groups/g/members/http-1/poll?limit=1").body; };
        VERIFY_CONTAINS(poll(), R"("partition":0,"start_offset":0,"next_offset":1)");
        VERIFY_CONTAINS(poll(), R"("partition":0,"start_offset":1,"next_offset":2)");
        VERIFY_CONTAINS(poll(), R"("partitions":[])");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/members/http-1/commit").body, R"("committed_offset":2)");
        const auto foreign = rig.request("POST", "/topics/t/members/http-1/commit?partition=1&next_offset=1");
        QCOMPARE(foreign.status, 409);
        VERIFY_CONTAINS(foreign.body, "does not own partition 1");

        QCOMPARE(rig.request("DELETE", "/topics/t/members/zoe").status, 200);
        VERIFY_CONTAINS(poll(), R"("partition":1,"start_offset":0,"next_offset":1)");
        QCOMPARE(rig.request("GET", "/topics/t/members/zoe/poll").status, 404);
        QCOMPARE(rig.request("POST", "/topics/t/groups/g/members", R"({"asignor":"range"})").status, 422);
    }

    void whatAnotherMemberCommitsIsNotLost()
    {
        Rig rig;
        rig.type("create t; produce t count=2; add-member t g");
        rig.clock.advance(3'000);
        rig.request("POST", "/topics/t/groups/g/members?name=ada");
        rig.clock.advance(5'000);
        rig.type("produce t count=3");
        rig.request("GET", "/topics/t/members/ada/poll");
        rig.request("POST", "/topics/t/members/ada/commit");
        QVERIFY(!nearestCall(rig.events.back())); // The plain route would be refused.
        COMPARE_TEXT(rig.type("committed t g") + " " + rig.type("lost t g"), "5 0");

        rig.request("DELETE", "/topics/t/members/ada");
        rig.type("produce t count=9 sample=5");
        after(rig, 9'000, "rewind t g start");
        COMPARE_TEXT(after(rig, 9'000, "done t g"), "14");
        COMPARE_TEXT(rig.type("out-of-order t g"), "0"); // That is for a key in two partitions, not for a replay.
    }

    void aSlowTypistStallsNobodyAndExpires()
    {
        Rig rig;
        rig.type("create t partitions=2");
        rig.request("POST", "/topics/t/groups/g/members?name=typist");
        rig.type("add-member t g");
        VERIFY_CONTAINS(after(rig, 4'000), "Stable, generation 2");
        VERIFY_CONTAINS(after(rig, 295'000), "typist (leader): owns P1; over HTTP");
        VERIFY_CONTAINS(after(rig, 6'000), "consumer-1 (leader): owns P0, P1");
    }

    void aMembersPollWaitsForAnyOfItsPartitions()
    {
        Rig rig;
        rig.type("create t partitions=3");
        rig.request("POST", "/topics/t/groups/g/members");
        std::string answer;
        rig.session->serve({"GET", "/topics/t/members/http-1/poll?wait_ms=9000", ""},
                           [&](const http::Response& it) { answer = it.body; });
        VERIFY_CONTAINS(after(rig, 5'000), "over HTTP; its poll waits");
        rig.type("produce t partition=2");
        VERIFY_CONTAINS(answer, R"("partition":2,"start_offset":0,"next_offset":1)");
    }

    void aResetRestartsOurMembersAndIsRefusedWithOutsiders()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t count=6 stream=customers; add-member t g");
        COMPARE_TEXT(after(rig, 5'000, "done t g"), "6");
        rig.type("rewind t g start");
        COMPARE_TEXT(after(rig, 5'000, "repeated t g"), "6");

        rig.request("POST", "/topics/t/groups/g/members");
        VERIFY_CONTAINS(
            after(rig, 5'000, "rewind t g start"),
            "only while a group is inactive, but g is Stable and has the member http-1 (UNKNOWN_MEMBER_ID)");
        QCOMPARE(rig.request("POST", "/topics/t/commit?partition=0", R"({"group":"g","next_offset":0})").status, 409);
        COMPARE_TEXT(rig.type("lag t g"), "0");
    }
};

MINIKAFKA_SUITE(MembersTest)
#include "members_test.moc"
