#include "core/base/text/text.h"
#include "core/kafka/group/assignors.h"
#include "core/kafka/record/partitioner.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"

#include <random>

using namespace minikafka::group;

/// group-vectors.txt is what Kafka's Java client answers; tests/interop/test_groups.py proves that.
class AssignorsTest : public QObject {
    Q_OBJECT

private:
    static std::string hex(const std::string& bytes) { return QByteArray::fromStdString(bytes).toHex().toStdString(); }

    /// "t0,t2,u1"
    static group::Partitions partitionsOf(const std::string& text)
    {
        group::Partitions partitions;
        for (const std::string& name : text == "-" ? std::vector<std::string>{} : splitAt(text, ','))
            partitions.insert({name.substr(0, 1), std::stoi(name.substr(1))});
        return partitions;
    }

    static std::string ourAnswerTo(const std::vector<std::string>& words)
    {
        if (words[0] == "subscription")
            return hex(encodeSubscription({splitAt(words[1], ','), partitionsOf(words[2]), std::stoi(words[3])}));
        if (words[0] == "assignment")
            return hex(encodeAssignment(partitionsOf(words[1])));
        PartitionCounts counts;
        for (const TopicPartition& it : partitionsOf(words[1]))
            counts[it.topic] = it.partition;
        Subscriptions members;
        for (const std::string& member : std::span(words).subspan(2))
            members[member.substr(0, 1)].topics = splitAt(member.substr(2), ',');
        std::string answer;
        for (const auto& [id, share] : assign(findAssignor(words[0]).value(), members, counts)) {
            append(answer, answer.empty() ? "" : " ", id, ":");
            for (const TopicPartition& it : share)
                append(answer, answer.ends_with(':') ? "" : ",", it.topic, it.partition);
        }
        return answer;
    }

private Q_SLOTS:
    void keysHashAsInJava()
    {
        const std::vector<std::tuple<std::string, int, int, int>> vectors{
            {"21", -973932308, 0, 0},
            {"foobar", -790332482, 0, 6},
            {"abc", 479470107, 0, 3},
            {"a-little-bit-long-string", -985981536, 2, 8},
            {"a-little-bit-longer-string", -1486304829, 2, 11},
            {"lkjh234lh9fiuh90y23oiuhsafujhadof229phr9h19h89h8", -58897971, 2, 5},
            {"user-1", 1404122828, 2, 8},
            {"user-2", -324981792, 2, 8},
            {"alice", 1951417749, 0, 9},
            {"bob", -2048144690, 0, 6},
            {"é€", 1912689889, 1, 1},
            {"", 275646681, 0, 9}};
        for (const auto& [key, hash, ofThree, ofTwelve] : vectors) {
            QCOMPARE(murmur2(key), hash);
            QCOMPARE(partitionOfKey(key, 3), ofThree);
            QCOMPARE(partitionOfKey(key, 12), ofTwelve);
        }
    }

    void bytesAndAssignmentsAreKafkas()
    {
        const auto lines = splitAt(std::string(trimmed(readFile(fixture("group-vectors.txt")))), '\n');
        QVERIFY(lines.size() > 20);
        for (const std::string& line : lines) {
            const std::string question = line.substr(0, line.find(" = "));
            COMPARE_TEXT(question + " = " + ourAnswerTo(splitAt(question, ' ')), line);
        }
    }

    void bytesFromOutsideAreReadOrRefused()
    {
        const Subscription wanted{{"t", "u"}, partitionsOf("t0,u3"), 7};
        const std::string bytes = encodeSubscription(wanted, true);
        QCOMPARE(decodeSubscription(bytes), wanted);
        QCOMPARE(decodeSubscription(bytes + "a later version's fields"), wanted);
        for (std::size_t length = 0; length < bytes.size(); ++length)
            QVERIFY(decodeSubscription(bytes.substr(0, length)) != wanted);
        QCOMPARE(decodeAssignment(encodeAssignment(wanted.owned)), wanted.owned);
        QCOMPARE(decodeAssignment(""), group::Partitions{});
        QVERIFY(!decodeAssignment(std::string("\0\0\x7f\xff\xff\xff", 6)));
        COMPARE_TEXT(partitionsText(partitionsOf("t0,t2,t3,t4,t5"), "t"), "P0, P2–P5");
    }

    void cooperativeStickyMovesLittleAndNeverDirectly()
    {
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
        Subscriptions members{{"m", {{"t"}}}};
        for (int round = 0, count = 7; round < 300; ++round) {
            if (members.size() > 1 && random() % 2 == 0)
                members.erase(std::next(members.begin(), static_cast<int>(random() % members.size())));
            else
                members[concat("m", round)].topics = {"t"};
            count += random() % 20 == 0 ? 1 : 0;

            const Subscriptions before = members;
            for (int rebalance = 0; rebalance < 2; ++rebalance) {
                const Assignments shares = assign(Assignor::CooperativeSticky, members, {{"t", count}});
                for (const auto& [id, share] : shares) {
                    for (const auto& [other, subscription] : members)
                        QVERIFY(
                            id == other
                            || std::none_of(share.begin(), share.end(), [&owned = subscription.owned](const auto& it) {
                                   return owned.contains(it);
                               }));
                }
                for (auto& [id, subscription] : members)
                    subscription = {{"t"}, shares.at(id), (2 * round) + rebalance};
            }
            std::size_t total = 0;
            const std::size_t fewest = static_cast<std::size_t>(count) / members.size();
            for (const auto& [id, after] : members) {
                const group::Partitions& old = before.at(id).owned;
                QVERIFY(after.owned.size() == fewest || after.owned.size() == fewest + 1);
                QVERIFY(std::includes(old.begin(), old.end(), after.owned.begin(), after.owned.end())
                        || std::includes(after.owned.begin(), after.owned.end(), old.begin(), old.end()));
                total += after.owned.size();
            }
            QCOMPARE(total, static_cast<std::size_t>(count));
        }
    }
};

MINIKAFKA_SUITE(AssignorsTest)
#include "assignors_test.moc"
