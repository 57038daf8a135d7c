#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"
#include "tests/kafka/support/suite.h"

using namespace minikafka::group;
using namespace std::chrono_literals;

namespace {

/// A broker with the topic t, which has three partitions, and members of the group g whose ids are their names.
struct Floor {
    MemoryDisk disk;
    ManualClock clock;
    std::unique_ptr<Broker> broker = Broker::open(disk, clock, {"/data"}, [](const Event&) {}).value();

    Floor() { create("t", 3); }

    void create(const std::string& topic, int partitions) const
    {
        broker->createTopic({}, topic, {TopicFormat::Segments, {}, partitions}, [](const auto&) {});
    }
    /// "epoch 2: P0, P1", or "epoch 2" if the assignment is unchanged, or the name of an error.
    [[nodiscard]] std::string send(const ConsumerHeartbeat& request) const
    {
        const auto answer = broker->consumerHeartbeat("g", request);
        if (answer.error != GroupError::None)
            return std::string(nameOf(answer.error));
        return concat("epoch ", answer.identity.generation,
                      answer.assignment ? ": " + partitionsText(*answer.assignment, "t") : "");
    }
    std::string join(const std::string& name, const std::string& instance = {}) const
    {
        return send({{name, joiningEpoch, instance}, {name}, 20s, {{"t"}}, {}, {}, group::Partitions{}});
    }
    std::string beat(const std::string& name, int epoch) const { return send({{name, epoch}}); }
    std::string owns(const std::string& name, int epoch, const std::vector<int>& numbers) const
    {
        group::Partitions owned;
        for (const int number : numbers)
            owned.insert({"t", number});
        return send({.identity = {name, epoch}, .owned = owned});
    }
    [[nodiscard]] std::string commit(const std::string& name, int epoch, int partition) const
    {
        return std::string(nameOf(broker->coordinator().errorOfCommit("g", {name, epoch}, {"t", partition})));
    }
    [[nodiscard]] JoinResponse joinClassic(const std::string& id, const group::Partitions& owned = {}) const
    {
        const auto answer = std::make_shared<JoinResponse>(JoinResponse{GroupError::RequestTimedOut});
        broker->joinGroup("g", {id, {"old"}, {{"cooperative-sticky", encodeSubscription({{"t"}, owned})}}},
                          [answer](const JoinResponse& it) { *answer = it; });
        return *answer;
    }
    [[nodiscard]] std::string sync(const MemberIdentity& identity, const BytesByMember& shares = {}) const
    {
        std::string text;
        broker->syncGroup("g", {identity, shares}, [&](const SyncResponse& it) {
            text = partitionsText(decodeAssignment(it.assignment).value(), "t");
        });
        return text;
    }
    [[nodiscard]] std::string state() const
    {
        const GroupDescription group = broker->describeGroup("g");
        return concat(nameOf(group.type), " ", nameOf(group.state), " ", group.members.size());
    }
};

} // namespace

class ConsumerGroupTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPartitionMovesOnlyWhenItsOwnerHasLetGo()
    {
        const Floor it;
        COMPARE_TEXT(it.join("a"), "epoch 2: P0–P2");
        COMPARE_TEXT(it.join("b"), "epoch 3: ");
        COMPARE_TEXT(it.beat("a", 2), "epoch 2: P0, P1");
        COMPARE_TEXT(it.owns("a", 2, {0, 1, 2}), "epoch 2");
        COMPARE_TEXT(it.beat("b", 3), "epoch 3");
        COMPARE_TEXT(it.state(), "consumer Reconciling 2");

        COMPARE_TEXT(it.owns("a", 2, {0, 1}), "epoch 3");
        COMPARE_TEXT(it.beat("b", 3), "epoch 3: P2");
        COMPARE_TEXT(it.state(), "consumer Stable 2");
        COMPARE_TEXT(it.beat("b", leavingEpoch), "epoch -1");
        COMPARE_TEXT(it.state(), "consumer Assigning 1");
        COMPARE_TEXT(it.beat("a", 3), "epoch 4: P0–P2");
    }

    void anOldEpochIsFencedUnlessOnlyAResponseWasLost()
    {
        const Floor it;
        it.join("a");
        it.join("b");
        it.beat("a", 2);
        it.owns("a", 2, {0, 1});

        COMPARE_TEXT(it.owns("a", 2, {0, 1}), "epoch 3");
        for (const std::string& answer : {it.owns("a", 2, {0, 1, 2}), it.beat("a", 2), it.beat("a", 4)})
            COMPARE_TEXT(answer, "FENCED_MEMBER_EPOCH");
        COMPARE_TEXT(it.beat("nobody", 3), "UNKNOWN_MEMBER_ID");
    }

    void anOldEpochMayCommitOnlyWhatItHasOwnedAllAlong()
    {
        const Floor it;
        it.join("a");
        it.join("b");
        it.beat("a", 2);
        COMPARE_TEXT(it.commit("a", 2, 2), "NONE"); // Its last commit, before it lets go.
        it.owns("a", 2, {0, 1});

        COMPARE_TEXT(it.commit("a", 2, 0), "NONE");
        for (const std::string& answer : {it.commit("a", 2, 2), it.commit("a", 1, 0), it.commit("a", 4, 0)})
            COMPARE_TEXT(answer, "STALE_MEMBER_EPOCH");
        COMPARE_TEXT(it.commit("", -1, 0), "UNKNOWN_MEMBER_ID");
    }

    void aMemberThatWillNotLetGoIsRemoved()
    {
        Floor it;
        it.join("a");
        it.join("b");
        it.beat("a", 2);
        it.clock.advance(19'000);
        COMPARE_TEXT(it.beat("a", 2), "epoch 2");
        it.clock.advance(1'000);
        COMPARE_TEXT(it.beat("a", 2), "UNKNOWN_MEMBER_ID");
        COMPARE_TEXT(it.beat("b", 3), "epoch 4: P0–P2");
        it.clock.advance(45'000);
        COMPARE_TEXT(it.state(), "consumer Empty 0");
    }

    void aStaticMemberComesBackInTheSameEpoch()
    {
        const Floor it;
        it.join("a", "pod-0");
        COMPARE_TEXT(it.join("twin", "pod-0"), "UNRELEASED_INSTANCE_ID");
        COMPARE_TEXT(it.send({{"a", awayEpoch, "pod-0"}}), "epoch -2");
        COMPARE_TEXT(it.join("again", "pod-0"), "epoch 2: P0–P2");
        COMPARE_TEXT(it.send({{"a", 2, "pod-0"}}), "FENCED_INSTANCE_ID");
    }

    void theTargetFollowsTheTopics()
    {
        const Floor it;
        COMPARE_TEXT(it.send({{"a", joiningEpoch}, {"a"}, 20s, {}, "t|u.", {}, group::Partitions{}}), "epoch 2: P0–P2");
        it.create("u1", 1);
        it.create("u12", 1);
        COMPARE_TEXT(it.beat("a", 2), "epoch 3: t P0–P2; u1 P0");
        it.broker->deleteTopic({}, "u1", [](const auto&) {});
        it.broker->alterTopic({}, "t", {.partitions = 4}, [](const auto&) {});
        COMPARE_TEXT(it.beat("a", 3), "epoch 4: P0–P3");

        // The same name and size, but another id: the member must hear of it.
        it.broker->deleteTopic({}, "t", [](const auto&) {});
        it.create("t", 4);
        COMPARE_TEXT(it.beat("a", 4), "epoch 5: P0–P3");
        COMPARE_TEXT(it.send({.identity = {"a", 5}, .pattern = "("}), "INVALID_REGULAR_EXPRESSION");
    }

    void aPatternThatWouldTakeForEverMatchesNothing()
    {
        const Floor it;
        it.create(std::string(200, 'a') + "-", 1);
        COMPARE_TEXT(it.send({{"a", joiningEpoch}, {"a"}, 20s, {}, "(a+)+[bc]", {}, group::Partitions{}}), "epoch 2: ");
    }

    void aClassicGroupIsUpgradedAndDowngradedWhileItRuns()
    {
        const Floor it;
        const group::Partitions all{{"t", 0}, {"t", 1}, {"t", 2}};
        MemberIdentity old = it.joinClassic("").identity;
        COMPARE_TEXT(it.sync(old, {{old.memberId, encodeAssignment(all)}}), "P0–P2");

        COMPARE_TEXT(it.join("new"), "epoch 2: ");
        COMPARE_TEXT(it.state(), "consumer Reconciling 2");
        QCOMPARE(it.broker->heartbeat("g", old), GroupError::RebalanceInProgress);
        COMPARE_TEXT(it.sync(it.joinClassic(old.memberId, all).identity), "P0, P1");
        COMPARE_TEXT(it.beat("new", 2), "epoch 2");
        old = it.joinClassic(old.memberId, {{"t", 0}, {"t", 1}}).identity;
        COMPARE_TEXT(it.sync(old), "P0, P1");
        COMPARE_TEXT(it.beat("new", 2), "epoch 2: P2");
        QCOMPARE(it.broker->heartbeat("g", old), GroupError::None);

        it.beat("new", leavingEpoch);
        COMPARE_TEXT(it.state(), "classic PreparingRebalance 1");
        COMPARE_TEXT(it.joinClassic(old.memberId).leader, old.memberId);
    }
};

MINIKAFKA_SUITE(ConsumerGroupTest)
#include "consumer_group_test.moc"
