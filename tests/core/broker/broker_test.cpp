#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

#ifndef Q_OS_WIN
#include <sys/resource.h>
#endif

class BrokerTest : public QObject {
    Q_OBJECT

private:
    using Answers = std::vector<Result<FetchResponse>>;

    static void wait(Rig& rig, Answers& answers, std::function<bool()> isAbandoned = {})
    {
        rig.broker().fetch({Origin::Http, true},
                           {.where = {"t"}, .maxWait = Milliseconds(5000), .isAbandoned = std::move(isAbandoned)},
                           [&](Result<FetchResponse> answer) { answers.push_back(std::move(answer)); });
    }

private Q_SLOTS:
    void anAppendWakesEveryWaitingFetch()
    {
        Answers answers;
        Rig rig;
        wait(rig, answers);
        wait(rig, answers);
        VERIFY_OK(rig.produce("other", "0"));
        rig.clock.advance(4999);
        QVERIFY(answers.empty());
        VERIFY_OK(rig.produce("t", "0"));
        rig.clock.advance(9999);
        QCOMPARE(std::ssize(answers), 2);
        QCOMPARE(answers[1]->records.count(), 1);
    }

    void aWaitEndsEmptyAtItsDeadline()
    {
        Answers answers;
        Rig rig;
        wait(rig, answers);
        rig.clock.advance(5000);
        QCOMPARE(answers.at(0)->records.count(), 0);
    }

    void aWaitEndsWhenItsTopicIsDeletedOrEditedOrTheBrokerCloses()
    {
        Answers answers;
        Rig rig;
        wait(rig, answers);
        VERIFY_OK(rig.run({command::DeleteTopic{}, "t"}));
        QCOMPARE(codeOf(answers.at(0)), ErrorCode::NotFound);
        QVERIFY(!rig.folder.has("t"));

        wait(rig, answers);
        rig.session.reset();
        QCOMPARE(answers.at(1)->records.count(), 0);

        wait(rig, answers);
        rig.folder.write("t/log.jsonl", logLines(1));
        rig.session->inspector().noticeOutsideChanges("t");
        rig.clock.advance(0);
        QCOMPARE(answers.at(2)->records.count(), 1);
    }

    void clientsThatHaveLeftMakeRoomForOthersToWait()
    {
        Answers answers;
        bool haveLeft = false;
        Rig rig;
        for (std::size_t i = 0; i <= limits::maxWaitingFetches; ++i)
            wait(rig, answers, [&] { return haveLeft; });
        QCOMPARE(codeOf(answers.at(0)), ErrorCode::LimitReached);
        haveLeft = true;
        wait(rig, answers);
        VERIFY_OK(rig.produce("t", "0"));
        QCOMPARE(std::ssize(answers), 2);
        VERIFY_OK(answers[1]);
    }

    void aRecordOverTheLimitSpoilsItsWholeBatch()
    {
        Rig rig;
        const std::size_t largest = 1'048'588 - 72;
        VERIFY_OK(rig.produce("t", {{std::nullopt, std::string(largest, 'x')}}));
        VERIFY_CONTAINS(outcome(rig.produce("t", {{"k", "1"}, {std::nullopt, std::string(largest + 1, 'x')}})),
                        "1,048,589 bytes is over max.message.bytes");
        QCOMPARE(rig.highWatermark("t"), 1);
    }

    void groupsAreCountedAcrossTheCluster()
    {
        Rig rig;
        std::string offsets = "{\"g0\":0";
        for (std::size_t i = 1; i < limits::maxGroups; ++i)
            append(offsets, ",\"g", i, "\":0");
        rig.folder.write("a/log.jsonl", logLines(1));
        rig.folder.write("a/offsets.json", offsets + "}");
        VERIFY_OK(rig.commit("b", "g7", 0));
        VERIFY_CONTAINS(outcome(rig.commit("b", "one more", 0)), "10,000 groups");
        VERIFY_CONTAINS(outcome(rig.commit("b", std::string(256, 'g'), 0)), "at most 255 bytes");
        VERIFY_OK(rig.run({command::DeleteGroup{}, "a", "g1"}));
        VERIFY_OK(rig.commit("b", std::string(255, 'g'), 0));
    }

    void fiveThousandTopicsWorkWithFewDescriptors()
    {
#ifndef Q_OS_WIN
        rlimit original{};
        QCOMPARE(getrlimit(RLIMIT_NOFILE, &original), 0);
        const rlimit few{256, original.rlim_max};
        QCOMPARE(setrlimit(RLIMIT_NOFILE, &few), 0);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_NOFILE, &original); });
#endif

        Rig rig;
        for (std::size_t i = 0; i < limits::maxTopics; ++i)
            VERIFY_OK(rig.produce(concat("t", i), concat(i)));
        VERIFY_CONTAINS(outcome(rig.produce("more", "1")), "5,000 topics");
        QCOMPARE(*rig.produce("t0", "1"), 1);
        VERIFY_OK(rig.open());
        QCOMPARE(rig.records("t4999").at(0).payload.value, NullableBytes("4999"));
    }

    void aLookReadsOnlyWhatIsInViewAndCausesNoEvent()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(50'000));
        rig.broker();
        rig.events.clear();
        rig.disk.bytesRead = 0;
        View view;
        view.topic = "t";
        view.span = 10;
        view.followsEnd = true;
        view.selectedOffset = 17;
        const auto topic = lookAt(*rig.session, view);
        QVERIFY(topic->strip.covered == (OffsetRange{49'990, 50'000}));
        COMPARE_TEXT(topic->strip.records.back().value, "49999");
        QCOMPARE(topic->selected->payload.value, NullableBytes("17"));
        QVERIFY(rig.disk.bytesRead < 60'000);

        view.span = 50'000;
        view.bandSize = 512;
        QCOMPARE(std::ssize(lookAt(*rig.session, view)->strip.records), 98 * 4);
        rig.disk.bytesRead = 0;
        QCOMPARE(lookAt(*rig.session, view)->strip.records.at(4).offset, 512);
        QCOMPARE(rig.disk.bytesRead, 0);
        QVERIFY(rig.events.empty());
    }

    void largeRecordsComeIntoViewOverSeveralLooks()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", std::vector<Payload>(6, {"k", std::string(1'000'000, 'x')})));
        View view;
        view.topic = "t";
        view.span = 10;
        QVERIFY(!lookAt(*rig.session, view)->isComplete);
        const auto topic = lookAt(*rig.session, view);
        QVERIFY(topic->isComplete);
        QCOMPARE(std::ssize(topic->strip.records), 6);
        QVERIFY(topic->strip.records[0].value.size() < 200);
    }
};

MINIKAFKA_SUITE(BrokerTest)
#include "broker_test.moc"
