#include "core/base/text/text.h"
#include "core/teaching/inspect/dump.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

/// A transaction of the window's producer, and what each kind of reader then gets.
class WindowTransactionTest : public QObject {
    Q_OBJECT

    /// 0 is committed, 2 is aborted, and 4 is open.
    static void writeOneOfEach(Rig& rig)
    {
        rig.type("create t format=segments; begin t; produce t 1; commit-transaction; begin t; produce t 20; "
                 "abort-transaction; begin t; produce t 300");
    }

private Q_SLOTS:
    void theWindowsConsumersReadCommittedUnlessTold()
    {
        Rig rig;
        writeOneOfEach(rig);
        COMPARE_TEXT(rig.type("stable-offset t") + rig.type("end t") + rig.type("markers t"), "452");
        COMPARE_TEXT(rig.type("consume t a 9; total t a"), "1");
        VERIFY_CONTAINS(rig.type("consume t a"), "Offset 4 is held back");
        COMPARE_TEXT(rig.type("configure t b isolation.level=READ_UNCOMMITTED; consume t b 9; total t b"), "321");
        rig.type("add-member t c; configure-members t d isolation.level=read_uncommitted; add-member t d");
        rig.clock.advance(9'000);
        COMPARE_TEXT(rig.type("total t c") + " " + rig.type("total t d"), "1 321");

        rig.type("commit-transaction");
        VERIFY_CONTAINS(rig.type("describe t d"), "lag 0");
        rig.clock.advance(9'000);
        COMPARE_TEXT(rig.type("total t c"), "301");
        for (const char* group : {"c", "d"})
            COMPARE_TEXT(rig.type(concat("lost t ", group)) + rig.type(concat("lag t ", group)), "00");
        VERIFY_CONTAINS(rig.type("commit t a 4; describe t a"), "lag 2 (1 marker)");
    }

    void httpReadsCommittedUnlessTold()
    {
        Rig rig;
        writeOneOfEach(rig);
        const std::string committed = rig.request("GET", "/topics/t/consume").body;
        VERIFY_CONTAINS(committed, q("'next_offset':4,'high_watermark':5,'last_stable_offset':4"));
        QCOMPARE(QString::fromStdString(committed).count("ts_ms"), 1);
        QCOMPARE(QString::fromStdString(rig.request("GET", "/topics/t/consume?isolation_level=Read_Uncommitted").body)
                     .count("ts_ms"),
                 3);
        QCOMPARE(rig.request("GET", "/topics/t/consume?isolation_level=dirty").status, 422);
    }

    void aLongPollWaitsForTheMarker()
    {
        Rig rig;
        writeOneOfEach(rig);
        std::string body;
        rig.session->serve({"GET", "/topics/t/consume?offset=4&wait_ms=5000", {}},
                           [&](const http::Response& it) { body = it.body; });
        rig.type("produce t 4000");
        COMPARE_TEXT(body, "");
        rig.type("commit-transaction");
        VERIFY_CONTAINS(body, q("'value':4000"));
    }

    void theTeacherSeesWhoseItIsAndAbortsIt()
    {
        Rig rig;
        writeOneOfEach(rig);
        rig.clock.advance(3'000);
        VERIFY_CONTAINS(rig.type("transactions"), "window: Ongoing for 3s");
        VERIFY_CONTAINS(rig.request("GET", "/transactions").body, q("'transactional_id':'window'"));
        QCOMPARE(rig.request("POST", "/transactions/other/abort").status, 404);
        QCOMPARE(rig.request("POST", "/transactions/window/abort").status, 200);
        COMPARE_TEXT(rig.type("stable-offset t"), "6");

        VERIFY_CONTAINS(rig.type("produce t 5"), "PRODUCER_FENCED");
        VERIFY_CONTAINS(rig.type("commit-transaction"), "Nothing was committed");
        COMPARE_TEXT(rig.type("produce t 7; consume t a 9; total t a"), "8");
    }

    void oneThatWasOpenAtARestartCanBeAborted()
    {
        Rig rig;
        writeOneOfEach(rig);
        VERIFY_OK(rig.open());
        COMPARE_TEXT(rig.type("stable-offset t"), "4");
        VERIFY_CONTAINS(rig.type("commit-transaction"), "no open transaction");
        COMPARE_TEXT(rig.type("abort-transaction; stable-offset t"), "6");
    }

    void onlyItsTopicsTakePartAndWhatLingersBelongsToIt()
    {
        Rig rig;
        rig.type("create t partitions=2 replicas=3; create u format=segments; create other; configure-producer u "
                 "linger.ms=5000; "
                 "produce u 1; begin t u; produce t count=9 stream=customers; produce u 20; produce other 300; "
                 "abort-transaction");
        rig.clock.advance(20'000);
        COMPARE_TEXT(rig.type("markers t") + rig.type("consume t g 99 partition=0; done t g"), "20");
        COMPARE_TEXT(rig.type("consume u g 9; total u g") + " " + rig.type("consume other g; total other g"), "1 300");
    }

    void mistakesAreNamed()
    {
        Rig rig;
        rig.type("create t format=segments; create plain");
        for (const auto& [lines, words] : {std::pair("begin t plain", "convert plain"),
                                           {"begin t nope", "nope"},
                                           {"begin", "a topic"},
                                           {"begin t,plain", "no commas"},
                                           {"abort-transaction", "no open transaction"},
                                           {"abort-transaction app", "No transaction with the id"},
                                           {"begin t; begin t", "open already"},
                                           {"commit-transaction", "has ended its transaction"}})
            VERIFY_CONTAINS(rig.type(lines), words);
        COMPARE_TEXT(rig.type("end t"), "0");
    }

    void theDumpShowsMarkersTheIndexAndTheCoordinatorsLog()
    {
        Rig rig;
        writeOneOfEach(rig);
        std::string text;
        for (const char* folder : {"t", "@cluster"}) {
            const auto faults = dump(rig.disk, rig.folder / folder, [&](const std::string& line) {
                append(text, line, "\n");
                return true;
            });
            QCOMPARE(faults.value_or(1), 0);
        }
        for (const char* part :
             {"offset 1: COMMIT", "offset 3: ABORT", ".txnindex: 1 aborted transaction", "offsets 2-3", "PrepareAbort"})
            VERIFY_CONTAINS(text, part);
    }
};

MINIKAFKA_SUITE(WindowTransactionTest)
#include "window_transaction_test.moc"
