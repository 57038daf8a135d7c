#include "core/kafka/api/internal_records.h"
#include "tests/kafka/support/share_rig.h"
#include "tests/kafka/support/suite.h"

/// The rules of a share group. tests/interop compares the same with real Kafka.
class ShareGroupsTest : public QObject {
    Q_OBJECT

    using Type = AcknowledgeType;

private Q_SLOTS:
    void workersShareOnePartition()
    {
        ShareRig rig;
        rig.begin("abcdef");
        COMPARE_TEXT(rig.acquire("A", 2), "0 1");
        COMPARE_TEXT(rig.acquire("B", 1), "2");
        COMPARE_TEXT(rig.acquire("C", 2), "3 4");
        VERIFY_OK(rig.answer("B", {2, 3}));
        VERIFY_OK(rig.answer("C", {3, 4}, Type::Reject));
        VERIFY_OK(rig.answer("A", {1, 2}, Type::Release));
        COMPARE_TEXT(rig.picture(), "0: acq ava ack arc acq");
        QCOMPARE(rig.state().lag, 4);
        COMPARE_TEXT(rig.acquire("B", 5), "1x2 5");
        VERIFY_OK(rig.answer("A", {0, 1}));
        VERIFY_OK(rig.answer("B", {1, 2}));
        COMPARE_TEXT(rig.picture(), "4: acq acq");
        COMPARE_TEXT(rig.read({"t"}), "a b c d e f");
    }

    void onlyTheHolderMayAnswerAndAllOrNothingCounts()
    {
        ShareRig rig;
        rig.begin("abc");
        rig.acquire("A", 1);
        rig.acquire("B", 1);
        COMPARE_TEXT(outcome(rig.answer("A", {0, 2})), "This worker does not hold offset 1: B holds it.");
        VERIFY_CONTAINS(outcome(rig.answer("A", {2, 3})), "nobody has acquired it yet");
        COMPARE_TEXT(rig.picture(), "0: acq acq");
        VERIFY_OK(rig.answer("A", {0, 1}));
        QCOMPARE(codeOf(rig.answer("A", {0, 1})), ErrorCode::Conflict);
    }

    void aLockRunsOutAfterThirtySecondsUnlessItIsRenewed()
    {
        ShareRig rig;
        rig.begin("ab");
        rig.acquire("A", 2);
        rig.clock.advance(20'000);
        VERIFY_OK(rig.answer("A", {1, 2}, Type::Renew));
        rig.clock.advance(9'999);
        COMPARE_TEXT(rig.picture(), "0: acq acq");
        rig.clock.advance(1);
        COMPARE_TEXT(rig.picture(), "0: ava acq");
        VERIFY_CONTAINS(outcome(rig.answer("A", {0, 1})), "Perhaps the lock ran out");
        COMPARE_TEXT(rig.acquire("B", 2), "0x2");
        QCOMPARE(rig.state().at(1)->lockLeft.count(), 20'000);
        QCOMPARE(rig.state().at(1)->deliveryCount, 1);
    }

    void aGroupCanForbidRenewals()
    {
        ShareRig rig;
        rig.begin("a", {{"share.renew.acknowledge.enable", "false"}});
        rig.acquire("A", 1);
        VERIFY_CONTAINS(outcome(rig.answer("A", {0, 1}, Type::Renew)), "share.renew.acknowledge.enable=false");
    }

    void theFifthFailureArchivesARecord()
    {
        ShareRig rig;
        rig.begin("ab");
        for (const char* expected : {"0", "0x2", "0x3", "0x4"}) {
            COMPARE_TEXT(rig.acquire("A", 1), expected);
            VERIFY_OK(rig.answer("A", {0, 1}, Type::Release));
        }
        COMPARE_TEXT(rig.acquire("A", 2), "0x5"); // On its last delivery a record goes out alone.
        rig.clock.advance(30'000);
        COMPARE_TEXT(rig.picture(), "1:");
        COMPARE_TEXT(rig.acquire("A", 2), "1");
    }

    void theRecordsInFlightAreBounded()
    {
        ShareRig rig;
        rig.begin(std::string(130, 'a'), {{"share.partition.max.record.locks", "100"}});
        rig.acquire("A", 1);
        QVERIFY(rig.acquire("B", 500).ends_with(" 98 99"));
        VERIFY_OK(rig.answer("B", {1, 100}));
        COMPARE_TEXT(rig.acquire("B", 1), ""); // Offset 0 still holds the window.
        VERIFY_OK(rig.answer("A", {0, 1}));
        COMPARE_TEXT(rig.acquire("B", 1), "100");
    }

    void aKafkaClientStartsAtTheEndUnlessTheGroupSaysOtherwise()
    {
        ShareRig rig;
        VERIFY_OK(rig.create("t"));
        rig.fill("ab");
        COMPARE_TEXT(rig.acquire("A", 5), "");
        rig.fill("c");
        rig.kill();
        COMPARE_TEXT(rig.acquire("A", 5), "2");
    }

    void aGroupCanStartAtATimeBeforeNow()
    {
        ShareRig rig;
        VERIFY_OK(rig.create("t"));
        rig.fill("ab");
        rig.clock.advance(120'000);
        rig.fill("c");
        SettingChanges changes;
        VERIFY_OK(addShareSetting(changes, "Share_Auto_Offset_Reset", "by_duration:PT1M"));
        VERIFY_OK(rig.shares().configure(Origin::Kafka, "w", changes));
        COMPARE_TEXT(rig.acquire("A", 5), "2");
    }

    void aWrongSettingIsNamed()
    {
        SettingChanges changes;
        COMPARE_TEXT(outcome(addShareSetting(changes, "share.delivery.count.limit", "11")),
                     "share.delivery.count.limit is a whole number from 2 to 10.");
        VERIFY_CONTAINS(outcome(addShareSetting(changes, "delivery.count.limit", "3")),
                        "Did you mean \"share.delivery.count.limit\"?");
        VERIFY_CONTAINS(outcome(addShareSetting(changes, "share.auto.offset.reset", "by_duration:1h")),
                        "by_duration:PT1H");
        QVERIFY(changes.empty());
    }

    void theTwoKindsOfGroupShareOneSpaceOfNames()
    {
        ShareRig rig;
        rig.begin("a");
        const auto commit = [&](const std::string& group) {
            Result<void> done = refuse("no answer");
            rig.broker->commit({}, {{"t"}, group, 1, true}, [&](const Result<void>& it) { done = it; });
            rig.clock.advance(5);
            return done;
        };
        VERIFY_CONTAINS(outcome(commit("w")), "share group");
        VERIFY_OK(commit("g"));
        VERIFY_CONTAINS(outcome(rig.shares().open(Origin::Http, "g", "t")), "It is a consumer group");
        VERIFY_OK(rig.shares().remove(Origin::Http, "w", "t"));
        VERIFY_OK(commit("w"));
    }

    void eachPartitionGetsWorkersAndEachWorkerAPartition()
    {
        for (const auto& [partitions, workers] : {std::pair(1, 3), {3, 2}, {2, 5}, {4, 4}}) {
            ShareRig rig;
            VERIFY_OK(rig.create("t", {}, partitions));
            std::map<int, int> epochs;
            std::set<TopicPartition> covered;
            for (int turn = 0; turn < 2 * workers; ++turn) {
                const int number = turn % workers;
                const auto told = rig.shares().heartbeat(
                    Origin::Kafka, {"w", ShareRig::worker(concat(number)), epochs[number], {{"t"}}});
                epochs[number] = told.identity.generation;
                QVERIFY(!told.assignment.value().empty());
                if (turn >= workers)
                    covered.insert(told.assignment->begin(), told.assignment->end());
            }
            QCOMPARE(std::ssize(covered), partitions);
            VERIFY_CONTAINS(outcome(rig.shares().remove(Origin::Kafka, "w", {})), "still has workers");
            rig.clock.advance(46'000);
            QVERIFY(rig.broker->describeShareGroup("w", {})->members.empty());
        }
    }

    void aKillKeepsTheAnswersAndFreesTheLocks()
    {
        ShareRig rig;
        rig.begin("abcde", {{"share.delivery.count.limit", "3"}});
        rig.acquire("A", 5);
        VERIFY_OK(rig.answer("A", {1, 2}));
        VERIFY_OK(rig.answer("A", {2, 3}, Type::Release));
        VERIFY_OK(rig.answer("A", {3, 4}, Type::Reject));
        rig.kill();
        QCOMPARE(rig.shares().configOf("w").deliveryLimit, 3);
        COMPARE_TEXT(rig.acquire("B", 9), "0 2x2 4");
    }

    void theStateCanBeReadAsATopic()
    {
        ShareRig rig;
        rig.begin("ab");
        rig.acquire("A", 2);
        VERIFY_OK(rig.answer("A", {1, 2}));
        const FetchRequest request{.where = {std::string(shareStateTopicName)}, .offset = 0, .maxRecords = 100};
        const auto read = answerOf<FetchResponse>([&](auto reply) { rig.broker->peek(request, reply); });
        const Payload last = readableShareRecord(read.value().records.records().back().payload, false).value();
        COMPARE_TEXT(last.key.value(), "w t-0");
        COMPARE_TEXT(replaced(last.value.value(), "\"", "'"), "{'start_offset':0,'records':[{'first_offset':1,'last_"
                                                              "offset':1,'state':'acknowledged','delivery_count':1}]}");
    }

    void retentionMovesTheStartOffsetButTakesNoLock()
    {
        ShareRig rig;
        rig.begin("abc", {}, {{"retention.ms", "1000"}});
        rig.acquire("A", 2);
        VERIFY_OK(rig.answer("A", {0, 1}, Type::Release));
        rig.maintain("t", Maintenance::Roll);
        rig.clock.advance(2'000);
        rig.fill("d");
        rig.maintain("t", Maintenance::Clean);
        QCOMPARE(rig.log({"t"}).logStartOffset, 3);
        QCOMPARE(rig.state().startOffset, 1);
        COMPARE_TEXT(rig.acquire("B", 9), "3");
        VERIFY_OK(rig.answer("A", {1, 2}));
        COMPARE_TEXT(rig.picture(), "3: acq");
    }

    void theGapsOfCompactionArePassed()
    {
        ShareRig rig;
        rig.begin("abaab", {}, {{"cleanup.policy", "compact"}});
        rig.acquire("A", 1);
        VERIFY_OK(rig.answer("A", {0, 1}, Type::Release));
        rig.maintain("t", Maintenance::Roll);
        rig.maintain("t", Maintenance::Clean);
        COMPARE_TEXT(rig.acquire("A", 9), "3 4");
        VERIFY_OK(rig.answer("A", {3, 5}));
        COMPARE_TEXT(rig.picture(), "5:");
        QCOMPARE(rig.state().lag, 0);
    }

    void theIsolationLevelIsTheGroups_data()
    {
        QTest::addColumn<QString>("level");
        QTest::addColumn<QString>("whileOpen");
        QTest::addColumn<QString>("afterwards");
        QTest::newRow("committed") << "read_committed" << "0" << "3 4";
        QTest::newRow("uncommitted") << "read_uncommitted" << "0 1 3 4" << "";
    }
    void theIsolationLevelIsTheGroups()
    {
        QFETCH(QString, level);
        QFETCH(QString, whileOpen);
        QFETCH(QString, afterwards);
        ShareRig rig;
        rig.begin("a", {{"share.isolation.level", level.toStdString()}});
        const auto producer = rig.started("p");
        VERIFY_OK(rig.send(producer, {"t"}, "aborted"));
        VERIFY_OK(producer->abort(Origin::Window));
        rig.clock.advance(5);
        VERIFY_OK(rig.send(producer, {"t"}, "committed"));
        rig.fill("z");
        COMPARE_TEXT(rig.acquire("A", 9), whileOpen.toStdString());
        VERIFY_OK(rig.commit(producer));
        COMPARE_TEXT(rig.acquire("A", 9), afterwards.toStdString());
        QCOMPARE(rig.state().endOffset(), 6);
    }

    void aNewLeaderKnowsTheAnswersButNoLocks()
    {
        ShareRig rig;
        rig.begin("abc", {}, {}, 3);
        rig.acquire("A", 3);
        VERIFY_OK(rig.answer("A", {1, 2}));
        rig.act(1, BrokerAct::Stop);
        QCOMPARE(codeOf(rig.answer("A", {0, 1})), ErrorCode::Conflict);
        COMPARE_TEXT(rig.acquire("B", 9), "0 2");
    }

    void aRecordThatTakesALostRecordsOffsetIsDelivered()
    {
        ShareRig rig;
        rig.begin("a", {}, {{"unclean.leader.election.enable", "true"}}, 2);
        rig.act(2, BrokerAct::Stop);
        rig.fill("bc");
        COMPARE_TEXT(rig.acquire("A", 9), "0 1 2");
        VERIFY_OK(rig.answer("A", {0, 3}));
        rig.act(1, BrokerAct::Stop);
        rig.act(2, BrokerAct::Start);
        rig.fill("xyz");
        COMPARE_TEXT(rig.read({"t"}), "a x y z");
        COMPARE_TEXT(rig.acquire("A", 9), "1 2 3");
    }

    void aNewTopicOfTheSameNameStartsAfresh()
    {
        ShareRig rig;
        rig.begin("ab");
        rig.acquire("A", 2);
        VERIFY_OK(rig.answer("A", {0, 2}));
        rig.broker->deleteTopic({}, "t", &mustSucceed);
        rig.kill();
        QVERIFY(!rig.shares().isShareGroup("w"));
        rig.begin("x");
        COMPARE_TEXT(rig.acquire("A", 2), "0");
    }

    void aResetDeliversAcceptedRecordsAgain()
    {
        ShareRig rig;
        rig.begin("abc");
        rig.acquire("A", 3);
        VERIFY_OK(rig.answer("A", {0, 2}));
        QCOMPARE(codeOf(rig.shares().resetStartOffset(Origin::Http, "w", {"t", 0}, 4)), ErrorCode::OffsetOutOfRange);
        VERIFY_OK(rig.shares().resetStartOffset(Origin::Http, "w", {"t", 0}, 1));
        COMPARE_TEXT(rig.acquire("B", 9), "1 2");
    }
};

MINIKAFKA_SUITE(ShareGroupsTest)
#include "share_groups_test.moc"
