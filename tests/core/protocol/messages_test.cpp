#include "core/kafka/protocol/field_printer.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/filled_message.h"
#include "tests/support/kafka_client.h"

#include <fstream>

using namespace minikafka::wire;

class MessagesTest : public QObject {
    Q_OBJECT

    static std::string bytesOf(auto message, int version, bool isFlexible)
    {
        std::string bytes;
        Writer(bytes, version, isFlexible).field(message);
        return bytes;
    }

    /// Returns a line for each version: the message's name, the version, and its bytes.
    template <class Body>
    static std::string checkEachVersion(const Api& api, const char* side, std::string& failures)
    {
        std::string lines;
        for (int version = api.lowest; version <= api.highest; ++version) {
            const bool isFlexible = version >= api.firstFlexible;
            const std::string bytes = bytesOf(filled<Body>(), version, isFlexible);
            Body read;
            Reader reader(bytes, version, isFlexible);
            reader.field(read);
            Reader cut(std::string_view(bytes).substr(0, bytes.size() - 1), version, isFlexible);
            Body partly;
            cut.field(partly);
            if (reader.hasFailed() || !reader.rest().empty() || bytesOf(read, version, isFlexible) != bytes
                || (!bytes.empty() && !cut.hasFailed()))
                append(failures, api.name, side, " v", version, " ");
            append(lines, api.key, " ", side, " ", version, " ", QByteArray::fromStdString(bytes).toHex().toStdString(),
                   "\n");
        }
        return lines;
    }

private Q_SLOTS:
    /// With MINIKAFKA_MESSAGES=FILE it also saves the bytes, which ./run interop gives to Java's own classes.
    void eachMessageReadsBackInEachVersion()
    {
        std::string failures;
        std::string lines;
        forEachMessage(ServedMessages(), [&]<class Message>(Message) {
            lines += checkEachVersion<typename Message::Request>(Message::api, "Request", failures);
            lines += checkEachVersion<typename Message::Response>(Message::api, "Response", failures);
        });
        COMPARE_TEXT(failures, "");
        if (qEnvironmentVariableIsSet("MINIKAFKA_MESSAGES"))
            std::ofstream(qEnvironmentVariable("MINIKAFKA_MESSAGES").toStdString()) << lines;
    }

    void anUnknownTagIsSkippedAndABrokenOneIsRefused()
    {
        const auto read = [](const char* tags) {
            const std::string bytes = bytesOf(Produce::Outcome{}, 10, true);
            Produce::Outcome outcome;
            const std::string tagged = bytes.substr(0, bytes.size() - 1) + QByteArray::fromHex(tags).toStdString();
            Reader reader(tagged, 10, true);
            reader.field(outcome);
            return reader.hasFailed() ? "refused" : concat(outcome.currentLeader.value_or(CurrentLeader{}).id);
        };
        COMPARE_TEXT(read("02 00 09 00000003 00000007 00  63 02 abcd"), "3");
        COMPARE_TEXT(read("01 63 02 abcd"), "-1");
        for (const char* broken : {"01 00 04 00000003", "01 63 7f ab", "ffffffffffffffff7f"})
            COMPARE_TEXT(read(broken), "refused");
    }

    void thePrinterShowsTheFieldsOfOneVersion()
    {
        Produce::Request request{.topics = {{"t", {{0, {"secret"}}, {1, {}}}, TopicId::of("t", 0)}}};
        const std::string start = "transactionalId: null\nacks: -1\ntimeoutMs: 30000\ntopics:\n";
        const std::string end
            = "\n    partitions:\n      - index: 0\n        records: 6 B\n      - index: 1\n        records: 0 B";
        COMPARE_TEXT(FieldPrinter::print(request, 12), start + "  - name: \"t\"" + end);
        COMPARE_TEXT(FieldPrinter::print(request, 13), start + "  - topicId: " + TopicId::of("t", 0).text() + end);

        ListPartitionReassignments::Move move{0, std::vector(8, 1), {}, {2}};
        COMPARE_TEXT(FieldPrinter::print(move, 0),
                     "index: 0\nreplicas: [ 1, 1, 1, 1, 1, 1, and 2 more ]\nadding: []\nremoving: [ 2 ]");
    }
};

MINIKAFKA_SUITE(MessagesTest)
#include "messages_test.moc"
