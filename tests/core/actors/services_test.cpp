#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

/// Services, by the console's commands, against the real broker.
class ServicesTest : public QObject {
    Q_OBJECT

    static std::string later(Rig& rig, std::string_view lines, std::int64_t milliseconds = 6'000)
    {
        std::string answer = rig.type(q(lines));
        rig.clock.advance(milliseconds);
        return answer;
    }

    /// "key=value key=value", as a read_committed consumer gets it.
    static std::string contents(Rig& rig, const std::string& topic)
    {
        return replaced(joined(rig.records(topic), " ",
                               [](const Record& it) {
                                   return concat(it.payload.key.value_or("null"), "=",
                                                 it.payload.value.value_or("null"));
                               }),
                        "\"", "'");
    }

    static void addOrders(Rig& rig)
    {
        later(rig,
              "create in; produce in key=a {'amount':10,'city':'Oslo'}; produce in key=b {'amount':30,'city':'Lima'}; "
              "produce in key=a {'amount':2.5,'city':'Oslo'}; produce in 'no json'",
              0);
    }

private Q_SLOTS:
    void eachOperationWritesWhatItSays_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
        QTest::newRow("filter above") << "do=filter above=10" << "b={'amount':30,'city':'Lima'}";
        QTest::newRow("filter equals") << "do=filter field=City equals=Lima" << "b={'amount':30,'city':'Lima'}";
        QTest::newRow("rekey")
            << "do=rekey by=city"
            << "Oslo={'amount':10,'city':'Oslo'} Lima={'amount':30,'city':'Lima'} Oslo={'amount':2.5,'city':'Oslo'}";
        QTest::newRow("count") << "do=count" << "a=1 b=1 a=2";
        QTest::newRow("sum") << "do=sum" << "a=10 b=30 a=12.5";
        QTest::newRow("sum by") << "do=sum by=city guarantee=exactly-once" << "Oslo=10 Lima=30 Oslo=12.5";
    }
    void eachOperationWritesWhatItSays()
    {
        QFETCH(QString, options);
        QFETCH(QString, expected);
        Rig rig;
        addOrders(rig);
        later(rig, "add-service in s to=out " + options.toStdString());
        COMPARE_TEXT(contents(rig, "out"), expected.toStdString());
        COMPARE_TEXT(rig.type("lag in s"), "0");
    }

    void aCopyKeepsEveryByte()
    {
        Rig rig;
        rig.type("create in format=segments");
        const std::vector<Payload> sent{{"\xff", "\x80\x01", {{"h", "v"}}}, {"k", std::nullopt}, {std::nullopt, ""}};
        VERIFY_OK(rig.produce("in", sent));
        later(rig, "add-service in s to=out");
        QVERIFY(std::ranges::equal(rig.records("out"), sent, {}, &Record::payload));
    }

    void aJoinUsesTheTableAsItIsNow()
    {
        Rig rig;
        later(rig, "create in; create users; produce users key=a 'gold'; add-service in s to=out do=join table=users; "
                   "produce in key=a {'amount':1}; produce in key=b {'amount':2}");
        later(rig, "produce users key=b {'level':2}; produce users key=a null; produce in key=a 3; produce in key=b 4");
        COMPARE_TEXT(contents(rig, "out"), "a={'amount':1,'users':'gold'} b={'value':4,'users':{'level':2}}");
    }

    void aWindowClosesByStreamTimeAndStaysClosedAfterACrash()
    {
        Rig rig;
        later(rig, "create in; add-service in s to=out do=count window=10s grace=5s time=at");
        for (const char* second : {"9.999", "10", "14.999", "0", "15"})
            later(rig, concat("produce in key=k {'at':", second, "}"));
        later(rig, "crash-service s; start-service s; produce in key=k {'at':9}; produce in key=k {'no':1}");
        COMPARE_TEXT(contents(rig, "out"), "k@0=1 k@10=1 k@10=2 k@0=2 k@10=3");
        COMPARE_TEXT(rig.type("late s"), "1");
    }

    void eachCrashCostsWhatItsGuaranteeAllows_data()
    {
        QTest::addColumn<QString>("guarantee");
        QTest::addColumn<QString>("step");
        QTest::addColumn<int>("copies");
        for (const auto& [guarantee, step, copies] : {std::tuple("at-most-once", "read", 1),
                                                      {"at-most-once", "commit", 0},
                                                      {"at-most-once", "write", 1},
                                                      {"at-least-once", "read", 1},
                                                      {"at-least-once", "write", 2},
                                                      {"at-least-once", "commit", 1},
                                                      {"exactly-once", "read", 1},
                                                      {"exactly-once", "write", 1},
                                                      {"exactly-once", "commit", 1}})
            QTest::addRow("%s after %s", guarantee, step) << guarantee << step << copies;
    }
    void eachCrashCostsWhatItsGuaranteeAllows()
    {
        QFETCH(QString, guarantee);
        QFETCH(QString, step);
        QFETCH(int, copies);
        Rig rig;
        later(rig, concat("create in; add-service in s to=out do=sum guarantee=", guarantee.toStdString(),
                          "; produce in key=a 10"));
        later(rig, concat("crash-service s after=", step.toStdString(), "; produce in key=a 1"), 2'000);
        COMPARE_TEXT(rig.type("instances s"), "0");
        COMPARE_TEXT(rig.type("state s a"), "none");
        later(rig, "start-service s");
        COMPARE_TEXT(rig.type("state s a"), concat(10 + copies));
        QCOMPARE(std::ssize(rig.records("out")), 1 + copies);
        COMPARE_TEXT(rig.type("lost in s") + rig.type("repeated in s"), concat(int(copies == 0), int(copies == 2)));
    }

    void stoppingFinishesTheBatch()
    {
        Rig rig;
        later(rig, "create in; add-service in s to=out guarantee=exactly-once");
        later(rig, "produce in 1", 100);
        rig.type("stop-service s");
        COMPARE_TEXT(contents(rig, "out"), "null=1");
        COMPARE_TEXT(rig.type("lag in s") + rig.type("members in s"), "00");
    }

    void stateFollowsItsPartition()
    {
        Rig rig;
        later(rig, "create in partitions=2; add-service in s to=out do=count; produce in key=a 1 partition=0; "
                   "produce in key=b 1 partition=1; produce in key=b 1 partition=1");
        later(rig, "configure-service s instances=2");
        COMPARE_TEXT(rig.type("owners in s") + rig.type("restores s"), "21");
        later(rig, "crash-service s-2; produce in key=a 1 partition=0; produce in key=b 1 partition=1", 15'000);
        COMPARE_TEXT(rig.type("state s"), "2\n  P0  a  2\n  P1  b  3");

        later(rig, "alter in partitions=3; produce in key=b 1 partition=2");
        COMPARE_TEXT(rig.type("state s b"), "3 in P1, 1 in P2");
    }

    void theTableComesBackAfterTheAppRestarts()
    {
        Rig rig;
        addOrders(rig);
        later(rig, "add-service in s to=out do=count guarantee=exactly-once");
        later(rig, "produce in key=a 1", 500);
        VERIFY_CONTAINS(rig.type("transactions"), "s-1: Ongoing");
        VERIFY_OK(rig.open());
        later(rig, "add-service in s to=out do=count guarantee=exactly-once");
        COMPARE_TEXT(contents(rig, "out"), "a=1 b=1 a=2 a=3");
    }

    void theTableOfOtherWorkIsNotTakenOver()
    {
        Rig rig;
        addOrders(rig);
        later(rig, "add-service in s to=out do=count");
        VERIFY_CONTAINS(later(rig, "delete-service s; add-service in s to=out do=sum"), "s-changelog holds the table");
        VERIFY_CONTAINS(later(rig, "delete in; create in; add-service in s to=out do=count"),
                        "s-changelog holds the table");
        later(rig, "delete s-changelog; add-service in s to=out do=count; produce in key=a 1");
        COMPARE_TEXT(rig.type("state s a"), "1");
    }

    void aZombieIsFencedAtWhicheverStepItWakes()
    {
        for (const char* step : {"read", "write", "commit"}) {
            Rig rig;
            later(rig, "create in; add-service in s to=out do=sum guarantee=exactly-once");
            later(rig, concat("freeze-service s after=", step, "; produce in key=a 10"), 2'000);
            later(rig, "start-service s; produce in key=a 1");
            later(rig, "produce in key=a 100; thaw-service s");
            COMPARE_TEXT(contents(rig, "out"), "a=10 a=11 a=111");
            COMPARE_TEXT(rig.type("service-fenced s") + rig.type("instances s"), "11");
        }
    }

    void aZombieWhosePartitionHasMovedCannotCommitIt()
    {
        Rig rig;
        later(rig, "create in; add-service in s to=out do=sum guarantee=exactly-once");
        later(rig, "freeze-service s after=read; produce in key=a 10", 1'000);
        later(rig, "configure-service s instances=2", 15'000);
        later(rig, "thaw-service s");
        COMPARE_TEXT(contents(rig, "out"), "a=10");
        COMPARE_TEXT(rig.type("service-fenced s") + rig.type("instances s"), "12");
    }

    void aMailIsSentAgainUnlessItHasAKey()
    {
        for (const auto& [mail, sent] : {std::pair("each", "2"), {"once", "1"}}) {
            Rig rig;
            later(rig, concat("create in; add-service in s to=out guarantee=exactly-once mail=", mail,
                              "; crash-service s after=write; produce in 1"));
            later(rig, "start-service s");
            COMPARE_TEXT(rig.type("mails s"), sent);
            COMPARE_TEXT(contents(rig, "out"), "null=1");
        }
    }

    void itFollowsARewindAndEndsWithItsTopic()
    {
        Rig rig;
        later(rig, "create in; add-service in s to=out; produce in 1");
        later(rig, "rewind in s start");
        COMPARE_TEXT(contents(rig, "out"), "null=1 null=1");
        later(rig, "produce in 2; delete out");
        COMPARE_TEXT(rig.type("services") + rig.type("topics"), "01: in");
    }

    void aRecordThatTheOutputRefusesStopsItAndIsNotLost()
    {
        Rig rig;
        later(rig, "create in; create out max.message.bytes=100; add-service in s to=out; produce in "
                       + std::string(200, 'x'));
        VERIFY_CONTAINS(rig.type("services"), "s-1: stopped by an error");
        later(rig, "alter out max.message.bytes=1000; start-service s");
        QCOMPARE(rig.records("out").size(), 1U);
    }

    void whatCannotWorkIsRefusedAndMakesNothing()
    {
        Rig rig;
        later(rig, "create in; create plain; create wide partitions=2; create x-changelog; add-service in s to=out");
        const std::string topics = rig.type("topics");
        for (const auto& [line, words] : {std::pair("add-service in x", "to=payments"),
                                          {"add-service in s to=y", "already"},
                                          {"add-service nope x to=y", "nope"},
                                          {"add-service in s-1 to=y", "other's instance"},
                                          {"add-service in x to=in", "cannot write the topic that it reads"},
                                          {"add-service out x to=in", "loop"},
                                          {"add-service in 'a b' to=y", "letters, digits"},
                                          {"add-service in x to=a/b", "opic name"},
                                          {"add-service in x to=plain guarantee=exactly-once", "convert plain"},
                                          {"add-service in x to=y do=join", "table=TOPIC"},
                                          {"add-service in x to=y do=join table=wide", "1 partition and wide has 2"},
                                          {"add-service in x to=y do=count", "not compacted"},
                                          {"add-service in x to=y window=5s", "do=count"},
                                          {"add-service in y to=z do=sum grace=5s", "need a window"},
                                          {"add-service in x to=y above=many", "number"},
                                          {"add-service __consumer_offsets x to=y", "broker's own"},
                                          {"crash-service ss", "no service"},
                                          {"thaw-service s", "not frozen"},
                                          {"state s a", "no table"},
                                          {"delete-service s-1", "one instance"}}) {
            const std::string answer = rig.type(q(line));
            VERIFY_CONTAINS(answer, "error: ");
            VERIFY_CONTAINS(answer, words);
        }
        COMPARE_TEXT(rig.type("topics"), topics);
    }

    void eachCommandPrintsAsItWasTyped()
    {
        for (const char* line :
             {"add-service a s to=b",
              "add-service a s to=b do=filter field=price above=19.9 guarantee=exactly-once instances=2 mail=once",
              "add-service a s to=b do=sum by=city window=10s grace=5s time=at max.poll.records=1 pace=1s",
              "crash-service s after=write", "freeze-service s after=never", "configure-service s instances=3",
              "state s k", "begin a b timeout=5s", "abort-transaction app", "show pipeline s", "show \"pipeline\""})
            COMPARE_TEXT(toText(parseCommand(line).value().value_or(Command{})), line);
    }
};

MINIKAFKA_SUITE(ServicesTest)
#include "services_test.moc"
