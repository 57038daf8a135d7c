#include "core/base/text/text.h"
#include "core/kafka/group/classic_group.h"
#include "tests/kafka/support/suite.h"

using namespace minikafka::group;
using namespace std::chrono_literals;

namespace {

/// A coordinator whose members' ids are their names.
struct Desk {
    explicit Desk(Rules rules = {}) : it(rules, [this](const std::string& name) { return name + idEnding; }) {}

    std::string idEnding;

    ClassicGroup it;
    Milliseconds now{0};
    std::map<std::string, JoinResponse> joined;
    std::map<std::string, SyncResponse> synced;

    void collect()
    {
        const Output output = it.takeOutput();
        for (const auto& [answer, response] : output.joins)
            answer(response);
        for (const auto& [answer, response] : output.syncs)
            answer(response);
    }
    void join(const std::string& name, const std::vector<std::string>& protocols = {"range"})
    {
        JoinRequest request{it.members().contains(name) ? name : "", {name}, {}, 10s, 30s};
        for (const std::string& protocol : protocols)
            request.protocols.push_back({protocol, name + " wants"});
        send(request);
    }
    void send(const JoinRequest& request)
    {
        joined.erase(request.client.id);
        it.join(request, now,
                [this, name = request.client.id](const JoinResponse& response) { joined[name] = response; });
        collect();
    }
    void sync(const std::string& name, const BytesByMember& shares = {})
    {
        synced.erase(name);
        it.sync({identity(name), shares}, now, [this, name](const SyncResponse& response) { synced[name] = response; });
        collect();
    }
    void pass(Milliseconds time)
    {
        it.tick(now += time);
        collect();
    }
    [[nodiscard]] MemberIdentity identity(const std::string& name) const { return {name, it.generation()}; }
    void joinStatic(const std::string& name, const std::string& id = {}, bool canSkipAssignment = true)
    {
        send({id, {name}, {{"range", name + " wants"}}, 60s, 30s, "consumer", true, name, canSkipAssignment});
    }
    /// Generation 2, with the static members a and b. Ids that are given out later end in "2".
    void settleTwoStatic()
    {
        joinStatic("a");
        joinStatic("b");
        joinStatic("a", "a");
        sync("b");
        sync("a", {{"a", "A"}, {"b", "B"}});
        idEnding = "2";
    }
    /// Generation 2, which a leads.
    void settleTwo()
    {
        for (const char* name : {"a", "b", "a"})
            join(name);
        sync("b");
        sync("a", {{"a", "A"}, {"b", "B"}});
    }
};

} // namespace

class ClassicGroupTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRebalanceHoldsEachRoundUntilAllAreIn()
    {
        Desk desk;
        desk.join("a");
        desk.sync("a", {{"a", "all"}});
        QCOMPARE(desk.it.state(), State::Stable);

        desk.join("b");
        QCOMPARE(desk.it.state(), State::PreparingRebalance);
        QVERIFY(!desk.joined.contains("b"));
        desk.join("a");
        QCOMPARE(desk.it.state(), State::CompletingRebalance);
        QCOMPARE(desk.joined.at("b").identity, (MemberIdentity{"b", 2}));
        QCOMPARE(desk.joined.at("a").subscriptions, (BytesByMember{{"a", "a wants"}, {"b", "b wants"}}));
        QVERIFY(desk.joined.at("b").subscriptions.empty());

        desk.sync("b", {{"b", "what b would like"}});
        QVERIFY(!desk.synced.contains("b"));
        desk.sync("a", {{"a", "A"}});
        COMPARE_TEXT(desk.synced.at("a").assignment + "|" + desk.synced.at("b").assignment, "A|");
    }

    void eachStateAnswersAsKafkaDoes()
    {
        Desk desk;
        const auto answers = [&](const MemberIdentity& identity) {
            return concat(static_cast<int>(desk.it.heartbeat(identity, desk.now)), " ",
                          static_cast<int>(desk.it.checkCommit(identity, {}, desk.now)));
        };
        COMPARE_TEXT(answers({"", -1}), "25 0");
        desk.settleTwo();
        COMPARE_TEXT(answers({"a", 2}), "0 0");
        COMPARE_TEXT(answers({"a", 1}), "22 22");
        COMPARE_TEXT(answers({"z", 2}), "25 25");
        COMPARE_TEXT(answers({"", -1}), "25 25");
        desk.join("c");
        COMPARE_TEXT(answers({"a", 2}), "27 0");
        desk.sync("b");
        QCOMPARE(desk.synced.at("b").error, GroupError::RebalanceInProgress);
        desk.join("a");
        desk.join("b");
        COMPARE_TEXT(answers({"a", 3}), "0 27");
        COMPARE_TEXT(answers({"a", 2}), "22 22");
    }

    void silenceEndsASessionButWaitingForUsDoesNot()
    {
        Desk desk;
        desk.settleTwo();
        desk.pass(9'999ms);
        QCOMPARE(desk.it.heartbeat(desk.identity("b"), desk.now), GroupError::None);
        QCOMPARE(desk.it.nextDeadline(), std::optional<Milliseconds>(10s));
        desk.pass(1ms);
        QVERIFY(!desk.it.members().contains("a"));
        COMPARE_TEXT(desk.it.leader(), "b");

        desk.join("c");
        for (int second = 0; second < 29; ++second) { // b lives, but is too busy to join.
            QCOMPARE(desk.it.heartbeat(desk.identity("b"), desk.now), GroupError::RebalanceInProgress);
            desk.pass(1s);
        }
        QVERIFY(!desk.joined.contains("c"));
        desk.pass(1s);
        COMPARE_TEXT(desk.joined.at("c").leader, "c");
        QCOMPARE(desk.it.members().size(), 1U);
    }

    void aLeaderThatNeverSyncsIsReplaced()
    {
        Desk desk;
        for (const char* name : {"a", "b", "a"})
            desk.join(name);
        desk.sync("b");
        desk.pass(10s);
        QCOMPARE(desk.synced.at("b").error, GroupError::RebalanceInProgress);
        desk.join("b");
        COMPARE_TEXT(desk.joined.at("b").leader, "b");
    }

    void theLastToLeaveEmptiesTheGroup()
    {
        Desk desk;
        desk.settleTwo();
        QCOMPARE(desk.it.leave({"z"}, desk.now), GroupError::UnknownMemberId);
        QCOMPARE(desk.it.leave({"a"}, desk.now), GroupError::None);
        QCOMPARE(desk.it.leave({"b"}, desk.now), GroupError::None);
        QCOMPARE(desk.it.state(), State::Empty);
        QCOMPARE(desk.it.generation(), 3);
        QVERIFY(!desk.it.nextDeadline());
    }

    void membersVoteAmongTheProtocolsThatAllKnow()
    {
        Desk desk;
        desk.join("a", {"range", "roundrobin", "odd"});
        desk.join("b", {"roundrobin", "range"});
        desk.join("c", {"odd", "roundrobin", "range"});
        desk.join("d", {"odd"});
        QCOMPARE(desk.joined.at("d").error, GroupError::InconsistentGroupProtocol);
        desk.join("a", {"range", "roundrobin", "odd"});
        COMPARE_TEXT(desk.joined.at("c").protocol, "roundrobin");
    }

    void aFollowerThatAsksAgainDisturbsNobodyButALeaderDoes()
    {
        Desk desk;
        desk.settleTwo();
        desk.join("b");
        QCOMPARE(desk.it.state(), State::Stable);
        QCOMPARE(desk.joined.at("b").identity.generation, 2);
        desk.join("a");
        QCOMPARE(desk.it.state(), State::PreparingRebalance);
    }

    void anIdIsPromisedForOneSession()
    {
        Desk desk;
        JoinRequest request{"", {"a"}, {{"range", ""}}, 10s, 30s, "consumer", true};
        desk.send(request);
        QCOMPARE(desk.joined.at("a").error, GroupError::MemberIdRequired);
        QCOMPARE(desk.it.state(), State::Empty);
        desk.pass(10s);
        request.memberId = "a";
        desk.send(request);
        QCOMPARE(desk.joined.at("a").error, GroupError::UnknownMemberId);
    }

    void aStaticMemberTakesItsOldPlaceAndFencesItsFormerSelf()
    {
        Desk desk;
        desk.settleTwoStatic();
        desk.joinStatic("b");
        desk.sync("b2");

        QCOMPARE(desk.it.state(), State::Stable);
        QCOMPARE(desk.joined.at("b").identity.generation, 2);
        COMPARE_TEXT(desk.synced.at("b2").assignment, "B");
        QCOMPARE(desk.it.heartbeat({"b", 2, "b"}, desk.now), GroupError::FencedInstanceId);
        QCOMPARE(desk.it.checkCommit({"b", 2, "b"}, {}, desk.now), GroupError::FencedInstanceId);
        QCOMPARE(desk.it.leave({"", -1, "b"}, desk.now), GroupError::None);
        QCOMPARE(desk.it.state(), State::PreparingRebalance);
    }

    void aStaticLeaderThatReturnsAssignsNothing()
    {
        Desk desk;
        desk.settleTwoStatic();
        desk.joinStatic("a");
        QVERIFY(desk.joined.at("a").skipsAssignment && desk.joined.at("a").leader == "a2");
        QCOMPARE(desk.joined.at("a").instanceIds, (BytesByMember{{"a2", "a"}, {"b", "b"}}));

        desk.idEnding = "3";
        desk.joinStatic("a", {}, false);
        QVERIFY(desk.joined.at("a").leader != "a3" && desk.joined.at("a").subscriptions.empty());
        QCOMPARE(desk.it.state(), State::Stable);
    }

    void aStaticMemberOutlastsARebalanceThatItMisses()
    {
        Desk desk;
        desk.settleTwoStatic();
        desk.join("c");
        desk.joinStatic("b", "b");
        desk.pass(30s);

        QCOMPARE(desk.joined.at("b").identity.generation, 3);
        COMPARE_TEXT(desk.it.leader(), "b");
        QCOMPARE(desk.joined.at("b").subscriptions.size(), 3U);
    }

    void theRulesAreKept()
    {
        Desk desk({.initialDelay = 3s, .maxMembers = 2});
        desk.send({"", {"hasty"}, {{"range", ""}}, 5'999ms});
        QCOMPARE(desk.joined.at("hasty").error, GroupError::InvalidSessionTimeout);
        for (const char* name : {"a", "b", "c"})
            desk.join(name);
        QCOMPARE(desk.joined.at("c").error, GroupError::GroupMaxSizeReached);
        QVERIFY(!desk.joined.contains("a"));
        desk.pass(3s);
        QCOMPARE(desk.joined.at("b").identity.generation, 1);
    }
};

MINIKAFKA_SUITE(ClassicGroupTest)
#include "classic_group_test.moc"
