#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

using Offsets = std::vector<Offset>;

class DataFolderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theReferenceBrokersFolderOpensInPlace()
    {
        Rig rig;
        rig.folder.copyFixture("reference-folder");
        QCOMPARE(rig.highWatermark("orders"), 13);
        QCOMPARE(rig.highWatermark("fresh"), 0);
        QCOMPARE(rig.committed("orders", "billing"), 3);
        QCOMPARE(rig.committed("values", "team a"), 2);
        const auto values = rig.records("values");
        QCOMPARE(values.at(1).payload.value, NullableBytes());
        QCOMPARE(values.at(3).payload.key, NullableBytes("café 😀"));
        QCOMPARE(values.at(6).payload.value, NullableBytes("123456789012345678901234567890"));
        COMPARE_TEXT(rig.problems(), "");
        for (const char* file : {"orders/log.jsonl", "orders/offsets.json", "values/log.jsonl"})
            COMPARE_TEXT(rig.folder.read(file), readFile(fixture("reference-folder") / file));
    }

    void aFolderOfFormatOneOpensWhole()
    {
        Rig rig;
        rig.folder.copyFixture("format-1");
        const auto records = rig.records("orders");
        QCOMPARE(std::ssize(records), 4);
        QVERIFY(records[0].payload == (Payload{"user-1", R"({"amount":19.90})"}));
        QVERIFY(records[1].payload == (Payload{std::nullopt, std::nullopt}));
        QVERIFY(records[2].payload == (Payload{"\xFF", "plain text", {{"source", "web"}, {"source", std::nullopt}}}));
        QVERIFY(records[3].payload == (Payload{"café", std::string("\0\xFE", 2)}));
        QCOMPARE(rig.committed("orders", "lab/7 é"), 3);
        COMPARE_TEXT(rig.problems(), "");
    }

    void aSecondProcessIsToldWhoHasTheFolder()
    {
        Rig rig;
        rig.broker();
        const auto openAgain
            = [&] { return Broker::open(rig.disk, rig.clock, {rig.folder.path()}, [](const Event&) {}); };
        VERIFY_CONTAINS(outcome(openAgain()), "is in use by the rig.");
        rig.session.reset();
        VERIFY_OK(openAgain());
    }

    void aNewerFormatIsRefusedUntouched()
    {
        Rig rig;
        rig.folder.write("@cluster/format.json", R"({"format_version": 2})");
        rig.folder.write("t/log.jsonl", "{\"torn");
        VERIFY_CONTAINS(outcome(rig.open()), "newer Mini Kafka (format 2");
        QCOMPARE(rig.disk.writes, 0);
        QVERIFY(!rig.folder.has("@cluster/lock"));
    }

    void aReadOnlyFolderCanBeRead()
    {
        Rig rig;
        rig.folder.copyFixture("reference-folder");
        rig.disk.isReadOnly = true;
        QCOMPARE(std::ssize(rig.records("orders")), 13);
        VERIFY_CONTAINS(rig.problems(), "is read-only");
        QCOMPARE(codeOf(rig.produce("orders", "1")), ErrorCode::ReadOnly);
        QCOMPARE(codeOf(rig.run({command::DeleteTopic{}, "orders"})), ErrorCode::ReadOnly);
    }

    void oneBadTopicDoesNotStopTheOthers()
    {
        Rig rig;
        rig.folder.write("newer/topic.json", "{}");
        rig.folder.write("odd/log.jsonl/inner", "");
        rig.folder.write("odd/offsets.json", "{}");
        VERIFY_OK(rig.produce("good", "1"));
        VERIFY_CONTAINS(outcome(rig.produce("newer", "1")), "needs a newer Mini Kafka");
        VERIFY_CONTAINS(outcome(rig.produce("odd", "1")), "Topic odd is offline");
        QCOMPARE(codeOf(rig.run({command::DeleteTopic{}, "newer"})), ErrorCode::Unavailable);
        QVERIFY(!rig.folder.has("newer/log.jsonl"));
    }

    void otherPeoplesFilesAreLeftAlone()
    {
        Rig rig;
        rig.folder.write("photos/cat.jpg", "meow");
        rig.folder.write("t/log.jsonl", logLines(1) + "{");
        rig.folder.write("t/notes.txt", "mine");
        rig.folder.write("t/log.jsonl.bak", "mine too");
        QCOMPARE(codeOf(rig.run({command::DeleteTopic{}, "photos"})), ErrorCode::NotFound);
        VERIFY_OK(rig.run({command::DeleteTopic{}, "t"}));
        QCOMPARE(*rig.disk.list(rig.folder / "t"), (std::vector<std::string>{"log.jsonl.bak", "notes.txt"}));
        QCOMPARE(*rig.disk.list(rig.folder / "photos"), std::vector<std::string>{"cat.jpg"});
    }

    void aNewTopicNeedsAKafkaNameButAnOldFolderDoesNot()
    {
        Rig rig;
        rig.folder.write("a b/log.jsonl", logLines(1));
        QCOMPARE(*rig.produce("a b", "1"), 1);
        VERIFY_OK(rig.produce(std::string(249, 'x'), "1"));
        for (const std::string& name : std::vector<std::string>{"",
                                                                ".",
                                                                "..",
                                                                "c d",
                                                                "é",
                                                                "a b/.",
                                                                "../x",
                                                                "@cluster",
                                                                "__consumer_offsets",
                                                                std::string(250, 'x'),
                                                                {"a b\0", 4}})
            QCOMPARE(codeOf(rig.produce(name, "1")), ErrorCode::InvalidArgument);
        QCOMPARE(std::ssize(*rig.disk.list(rig.folder.path())), 3);
    }

    void everyTopicGetsAFolderThatAnySystemCanHold()
    {
        Rig rig;
        const std::vector<std::string> topics{"orders", "Orders", "ORDERS", "con", "aux.1", "a.", "COM1", "console"};
        for (const std::string& topic : topics)
            VERIFY_OK(rig.produce(topic, concat("\"", topic, "\"")));
        QCOMPARE(rig.disk.list(rig.folder.path()).value(),
                 (std::vector<std::string>{"+COM1+", "+ORDERS+2", "+Orders+", "+a.+", "+aux.1+", "+con+", "@cluster",
                                           "console", "orders"}));
        rig.type("convert aux.1\ncommit aux.1 g 1\ndelete orders");
        VERIFY_OK(rig.open());
        for (const std::string& topic : std::span(topics).subspan(1))
            QCOMPARE(rig.records(topic).at(0).payload.value, NullableBytes(concat("\"", topic, "\"")));
        QVERIFY(rig.folder.has("+aux.1+/broker-1/+aux.1+-0"));
        COMPARE_TEXT(rig.type("committed aux.1 g"), "1");
        rig.type("delete ORDERS\ndelete aux.1");
        QVERIFY(!rig.folder.has("+ORDERS+2") && !rig.folder.has("+aux.1+"));
    }

    void aFolderFromBeforeThoseNamesOpensAsItIs()
    {
        NEEDS_UNIX("folders that differ only in letter case");
        Rig rig;
        for (const char* topic : {"con", "t", "T"})
            rig.folder.write(Path(topic) / "log.jsonl", logLines(2));
        VERIFY_OK(rig.open());
        for (const char* topic : {"con", "t", "T"})
            QCOMPARE(*rig.produce(topic, "2"), 2);
        QVERIFY(!rig.folder.has("+con+") && !rig.folder.has("+T+"));
    }

    void aTopicStaysOutOfAnotherProgramsFolderWithOtherLetterCase()
    {
        Rig rig;
        rig.folder.write("notes/todo.txt", "mine");
        rig.disk.ignoresCase = true;
        VERIFY_OK(rig.produce("Notes", "1"));
        QVERIFY(rig.folder.has("+Notes+/log.jsonl"));
    }

    void aLogEditedWhileWeRunIsLoadedAgain()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", "0"));
        rig.folder.write("t/log.jsonl", logLines(5));
        QCOMPARE(*rig.produce("t", "5"), 5);
        QCOMPARE(rig.events.at(rig.events.size() - 2).as<event::TopicLoaded>()->cause,
                 event::TopicLoaded::Cause::LogEdited);

        rig.folder.write("t/log.jsonl", replaced(rig.folder.read("t/log.jsonl"), "\"offset\":5", "\"offset\":7"));
        QCOMPARE(*rig.produce("t", "8"), 8);

        NEEDS_UNIX("to replace a file that the broker has open");
        rig.folder.write("t/saved", logLines(2)); // As editors do that save by renaming.
        std::filesystem::rename(rig.folder / "t/saved", rig.folder / "t/log.jsonl");
        QCOMPARE(*rig.produce("t", "2"), 2);
        VERIFY_OK(rig.open());
        QCOMPARE(rig.offsets("t"), (Offsets{0, 1, 2}));
    }

    void offsetsEditedWhileWeRunAreNotOverwritten()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", "0"));
        rig.folder.write("t/offsets.json", R"({"typed": 1})");
        VERIFY_OK(rig.commit("t", "g", 0));
        VERIFY_OK(rig.open());
        QCOMPARE(rig.committed("t", "typed"), 1);
    }

    void topicFoldersMayComeAndGoWhileWeRun()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", "0"));
        std::filesystem::rename(rig.folder / "t", rig.folder / "renamed");
        QCOMPARE(*rig.produce("renamed", "1"), 1);
        QCOMPARE(rig.highWatermark("t"), -1);
        QCOMPARE(*rig.produce("t", "0"), 0);
    }
};

MINIKAFKA_SUITE(DataFolderTest)
#include "data_folder_test.moc"
