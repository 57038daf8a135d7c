#include "core/teaching/commands/command_text.h"
#include "core/teaching/narration/narration.h"
#include "tests/kafka/support/suite.h"

class CommandTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCommandHasAShortLine()
    {
        using namespace command;
        const auto text = [](Command::Action action) { return toText({std::move(action), "orders", "analytics"}); };
        COMPARE_TEXT(text(CreateTopic{}), "create orders");
        COMPARE_TEXT(text(Produce{Payload{"user-1", R"({"amount":42})"}}),
                     R"(produce orders key=user-1 {"amount":42})");
        COMPARE_TEXT(text(Produce{Samples{4}, 10}), "produce orders count=10 sample=4");
        COMPARE_TEXT(text(Produce{Payload{"a b", std::nullopt}}), R"(produce orders key="a b" null)");
        COMPARE_TEXT(text(Consume{3}), "consume orders analytics 3");
        COMPARE_TEXT(text(Commit{8}), "commit orders analytics 8");
        COMPARE_TEXT(text(Rewind{Rewind::To::Offset, 0}), "rewind orders analytics 0");
        COMPARE_TEXT(text(KeepConsuming{2, false}), "keep-consuming orders analytics rate=2 commit=manual");
        COMPARE_TEXT(toText({Crash{}, "", "analytics"}), "crash analytics");
    }

    void eventsAreToldInPlainWords()
    {
        const auto told
            = [](Origin origin, Event::What what) { return narrate({origin, {"orders"}, "billing", std::move(what)}); };
        QVERIFY(told(Origin::Http, event::Appended{{9, 10}, 78, {}})
                == (Narration{"Appended offset 9", "One 78-byte write at the end of the file."}));
        QVERIFY(told(Origin::Window, event::Committed{6, 2, true})
                == (Narration{"billing rewound from 6 to 2", "The log still has 2–5 for it to read again."}));
        VERIFY_CONTAINS(told(Origin::Window, event::Fetched{{5, 8}, 3, 3}).sentence, "position moved to 8");
        VERIFY_CONTAINS(told(Origin::Http, event::Fetched{{5, 8}, 3, 3}).sentence, "keeps no position");
        VERIFY_CONTAINS(told(Origin::Window, event::Crashed{4, 4}).sentence, "nothing comes twice");
    }
};

MINIKAFKA_SUITE(CommandTextTest)
#include "command_text_test.moc"
