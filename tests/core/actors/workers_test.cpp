#include "core/base/text/text.h"
#include "core/teaching/commands/curl.h"
#include "core/teaching/narration/narration.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

/// A share group, by the console's commands and over HTTP, against the real broker.
class WorkersTest : public QObject {
    Q_OBJECT

    static void work(Rig& rig, std::string_view lines, std::int64_t milliseconds)
    {
        const std::string answer = rig.type(q(lines));
        if (answer.starts_with("error"))
            qFatal("%s", answer.c_str());
        rig.clock.advance(milliseconds);
    }

    /// "200 {'topic':'t', …}".
    static std::string call(Rig& rig, std::string_view method, const std::string& path, std::string_view body = {})
    {
        const http::Response response = rig.request(method, "/topics/t/queues" + path, q(body));
        return concat(response.status, " ", replaced(response.body, "\"", "'"));
    }

    static std::string story(const Rig& rig)
    {
        return joined(rig.events, "\n", [](const Event& it) { return it.isSilent() ? "" : narrate(it).headline; });
    }

private Q_SLOTS:
    void aRecordIsWorkedByHand()
    {
        Rig rig;
        work(rig, "create t; produce t count=4 {'amount':10}; create-share-group t w", 0);
        VERIFY_CONTAINS(rig.type("acquire t w 3"), "You acquired offsets 0–2\n  0  ");
        COMPARE_TEXT(rig.type("accept t w 1"), "You accepted offset 1");
        COMPARE_TEXT(rig.type("release t w"), "You released offset 0");
        COMPARE_TEXT(rig.type("REJECT t w 2"), "You rejected offset 2");
        VERIFY_CONTAINS(rig.type("accept t w 2"), "it is archived already");
        VERIFY_CONTAINS(rig.type("accept t w"), "You hold no record");
        VERIFY_CONTAINS(rig.type("acquire t w"), "You acquired offset 0, on the 2nd delivery");
        COMPARE_TEXT(rig.type("describe t w"),
                     "Share group, Empty: lag 2\n  you: holds offset 0; by hand\n  P0: start offset 0, lag 2\n"
                     "    0: acquired by you for 30 s more, on the 2nd delivery\n    1: acknowledged, after 1 "
                     "delivery\n    2: archived, after 1 delivery");
        COMPARE_TEXT(rig.type("accept t w; start-offset t w"), "3");
        COMPARE_TEXT(rig.type("deliveries t w 0"), "2");
        COMPARE_TEXT(rig.type("deliveries t w 3"), "0");
        COMPARE_TEXT(rig.type("order t w"), "1 0");
        COMPARE_TEXT(rig.type("ledger t w"),
                     "0–1: processed once\n2: archived, and never processed\n2 processed once, 0 more than "
                     "once, 1 never; 1 out of order. Total 20.");

        VERIFY_OK(rig.open());
        VERIFY_CONTAINS(rig.type("deliveries t w 0"), "unknown");
        COMPARE_TEXT(rig.type("lag t w"), "1");
    }

    void threeWorkersDrainOnePartitionInAThirdOfTheTime()
    {
        Rig rig;
        work(rig, "create t; produce t count=9; add-worker t w 3", 3'500);
        COMPARE_TEXT(rig.type("done t w"), "9");
        COMPARE_TEXT(rig.type("accepted-by t w"), "3");
        work(rig, "produce t", 1'300); // A waiting worker is woken.
        COMPARE_TEXT(rig.type("lag t w"), "0");
    }

    void workersFindNewPartitions()
    {
        Rig rig;
        work(rig, "create t partitions=2; add-worker t w 2; alter t partitions=5; produce t count=20 stream=customers",
             30'000);
        COMPARE_TEXT(rig.type("done t w"), "20");
        COMPARE_TEXT(rig.type("repeated t w"), "0");
        VERIFY_CONTAINS(rig.type("deliveries t w 0"), "partition");
    }

    void aCrashedWorkersRecordWaitsForItsLockButAStoppedOnesDoesNot()
    {
        Rig rig;
        work(rig, "create t; produce t count=2; add-worker t w 2", 100);
        work(rig, "crash-worker t w worker-1; stop-worker t w 2; add-worker t w", 29'000);
        COMPARE_TEXT(rig.type("order t w"), "1");
        VERIFY_CONTAINS(rig.type("describe t w"), "worker-1: holds offset 0; crashed; silent for 29 s");
        rig.clock.advance(3'000);
        COMPARE_TEXT(rig.type("order t w"), "1 0");
        VERIFY_CONTAINS(story(rig), "worker-1 did not answer, so the lock on offset 0 ran out");
    }

    void aFrozenWorkerFinishesTooLateAndJoinsAgain()
    {
        Rig rig;
        work(rig, "create t; produce t; add-worker t w 2", 100);
        work(rig, "freeze t w worker-1", 50'000);
        COMPARE_TEXT(rig.type("members t w"), "1");
        work(rig, "thaw t w worker-1", 2'000);
        COMPARE_TEXT(rig.type("processed t w 0"), "2");
        COMPARE_TEXT(rig.type("members t w"), "2");
        VERIFY_CONTAINS(story(rig), "worker-1 finished offset 0 too late");
    }

    void aRenewingWorkerKeepsItsRecord()
    {
        Rig rig;
        work(rig,
             "create t; produce t; configure-workers t w processing=10s renew=true share.record.lock.duration.ms=3s; "
             "add-worker t w 2",
             11'000);
        COMPARE_TEXT(rig.type("deliveries t w 0"), "1");
        COMPARE_TEXT(rig.type("renewals t w"), "6");
        COMPARE_TEXT(rig.type("lag t w"), "0");
    }

    void aUserCanAnswerForAWorker()
    {
        Rig rig;
        work(rig, "create t; produce t count=2; add-worker t w", 100);
        COMPARE_TEXT(rig.type("reject t w 0"), "worker-1 rejected offset 0");
        rig.clock.advance(2'000);
        COMPARE_TEXT(rig.type("order t w"), "1");
    }

    void aRewindDeliversAgain()
    {
        Rig rig;
        work(rig, "create t; produce t count=3; add-worker t w", 5'000);
        work(rig, "rewind t w by=2", 5'000);
        COMPARE_TEXT(rig.type("order t w"), "0 1 2 1 2");
        COMPARE_TEXT(rig.type("deliveries t w 1"), "1");
    }

    void aCommandForTheOtherKindOfGroupSaysSo()
    {
        Rig rig;
        work(rig, "create t; produce t; create-group t g; add-worker t w", 0);
        for (const char* line :
             {"add-worker t g", "acquire t g", "accept t g 0", "crash-worker t g 1", "deliveries t g 0"})
            VERIFY_CONTAINS(rig.type(line), "g is a consumer group");
        for (const char* line :
             {"consume t w", "commit t w 1", "add-member t w", "create-group t w", "crash t w", "add-service t w to=u"})
            VERIFY_CONTAINS(rig.type(line), "share group");
        VERIFY_CONTAINS(rig.type("delete-group t w"), "still has workers");
        COMPARE_TEXT(rig.type("stop-worker t w 1; delete-group t w"), "Deleted share group w");
        VERIFY_CONTAINS(rig.type("consume t w"), "offset 0");
    }

    void workersEndWithTheirTopic()
    {
        Rig rig;
        work(rig, "create t; produce t count=3; add-worker t w 2", 500);
        work(rig, "delete t; create t; produce t count=3", 5'000);
        VERIFY_CONTAINS(rig.type("lag t w"), "No group");
        work(rig, "add-worker t w", 5'000);
        COMPARE_TEXT(rig.type("order t w"), "0 1 2");
    }

    void curlWorksTheQueue()
    {
        Rig rig;
        work(rig, "create t; produce t key=a 1; produce t key=b 2", 0);
        VERIFY_CONTAINS(call(rig, "GET", "/w"), "404");
        const std::string taken = call(rig, "POST", "/w/acquire", "{'worker':'ada'}");
        VERIFY_CONTAINS(taken, "'lock_ms':30000,'messages':[{'offset':0,");
        VERIFY_CONTAINS(taken, "'key':'a','value':1,'partition':0,'delivery_count':1}]}");
        const auto asCurl = nearestCall(rig.events.back()).value();
        COMPARE_TEXT(asCurl.target + " " + asCurl.body, q("/topics/t/queues/w/acquire {'worker':'ada'}"));

        COMPARE_TEXT(call(rig, "POST", "/w/acknowledge", "{'worker':'bo','offset':0,'type':'accept'}"),
                     "409 {'detail':'This worker does not hold offset 0: ada holds it.'}");
        rig.clock.advance(4'000);
        VERIFY_CONTAINS(call(rig, "GET", "/w"),
                        "'start_offset':0,'lag':2,'in_flight_count':1,'in_flight':[{'offset':0,'state':'acquired','"
                        "delivery_count':1,'worker':'ada','lock_ms':26000}]");
        VERIFY_CONTAINS(
            call(rig, "POST", "/w/acknowledge", "\xef\xbb\xbf{'worker':' ada','offset':0,'type':'Accept'}\r\n"), "200");
        COMPARE_TEXT(rig.type("processed t w 0"), "1");
        VERIFY_CONTAINS(call(rig, "PATCH", "/w", "{'config':{'share.delivery.count.limit':3}}"),
                        "'share.delivery.count.limit':3,");
        VERIFY_CONTAINS(call(rig, "GET", ""), "'queues':['w']");
        VERIFY_CONTAINS(call(rig, "DELETE", "/w"), "200");
        VERIFY_CONTAINS(call(rig, "GET", ""), "'queues':[]");
    }

    void aWrongRequestNamesItsFaultAndMakesNoGroup()
    {
        Rig rig;
        work(rig, "create t partitions=2; produce t", 0);
        VERIFY_CONTAINS(call(rig, "POST", "/w/acquire", "{}"), "worker");
        VERIFY_CONTAINS(call(rig, "POST", "/w/acquire", "{worker:ada}"), "/topics/t/queues/w/acquire -d");
        VERIFY_CONTAINS(call(rig, "PATCH", "/w", "{config"), "/topics/t/queues/w -d");
        VERIFY_CONTAINS(call(rig, "POST", "/w/acquire", "{'worker':'a','limit':101}"), "100");
        VERIFY_CONTAINS(call(rig, "POST", "/w/acquire", "{'worker':'a','limt':2}"), "Did you mean");
        VERIFY_CONTAINS(call(rig, "POST", "/w/acknowledge", "{'worker':'a','offset':0,'partition':0,'type':'ok'}"),
                        "type must be");
        VERIFY_CONTAINS(call(rig, "POST", "/w/acknowledge", "{'worker':'a','offset':0,'type':'accept'}"), "partition");
        VERIFY_CONTAINS(call(rig, "PATCH", "/w", "{'config':{'share.delivery.count.limit':1}}"), "from 2 to 10");
        VERIFY_CONTAINS(call(rig, "GET", ""), "'queues':[]");
        QCOMPARE(rig.request("POST", "/topics/none/queues/w/acquire", q("{'worker':'a'}")).status, 404);
    }
};

MINIKAFKA_SUITE(WorkersTest)
#include "workers_test.moc"
