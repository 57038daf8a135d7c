#include "core/kafka/record/compression.h"
#include "core/runtime/classroom.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/sandbox/link.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/typist.h"

#include <random>

namespace {

/// The engine of a browser tab. A second one on the same platform is that tab after a reload.
struct Visit {
    explicit Visit(const Platform& platform = memoryPlatform()) : workspace(platform, {}, true, [](const Event&) {})
    {
        VERIFY_OK(workspace.openFolder("/data"));
    }
    std::string type(std::string_view lines)
    {
        return typeInto(
            [&](const Command& command, const Reply<std::string>& reply) { classroom.perform(command, true, reply); },
            lines);
    }
    std::string outcomeOfOpening(const std::string& letters)
    {
        const auto opened = classroom.openLink(letters);
        return opened ? "opened" : opened.error().message;
    }

    Workspace workspace;
    Classroom classroom{workspace, [] {}};
};

std::string lettersFor(std::string_view text)
{
    return QByteArray::fromStdString(compress(Codec::Gzip, text).value())
        .toBase64(QByteArray::Base64UrlEncoding)
        .toStdString();
}

} // namespace

class LinkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLinkReplaysTheStageWithWhatAnEarlierVisitLeft()
    {
        const Platform platform = memoryPlatform();
        Visit(platform).type(
            "create t partitions=2\nproduce t partition=1 count=3\ncommit t g 2 partition=1\ncreate secret");
        Visit teacher(platform);
        const auto link = teacher.classroom.link("t");
        VERIFY_OK(link);
        QVERIFY(link->isWhole);

        Visit student;
        COMPARE_TEXT(student.outcomeOfOpening(link->text + ")."), "opened"); // As at the end of a sentence.
        COMPARE_TEXT(student.type("end t partition=1"), "3");
        COMPARE_TEXT(student.type("committed t g partition=1"), "2");
        QVERIFY(student.type("topics").find("secret") == std::string::npos);
        COMPARE_TEXT(Visit().outcomeOfOpening(student.classroom.link("t").value().text), "opened"); // And on again.
        QVERIFY(!student.workspace.disk().state("/data/t"));
    }

    void aLinkSaysIfItLeavesRecordsOut()
    {
        const Platform platform = memoryPlatform();
        Visit(platform).type("create t\nproduce t count=1001");
        QVERIFY(!Visit(platform).classroom.link("t").value().isWhole);
        Visit(platform).type("create r replicas=3\nstop-broker 2");
        QVERIFY(!Visit(platform).classroom.link("r").value().isWhole);
    }

    void aLinkReachesNothingOutsideItsSandbox()
    {
        Visit student;
        student.type("create t\nproduce t count=2");
        const std::string script = "create t\nexport t /stolen.jsonl\nimport t /data/t/log.jsonl\nshare\nmeasure\n"
                                   "http DELETE /topics/t\ncreate u";
        COMPARE_TEXT(student.outcomeOfOpening(lettersFor(script)), "opened");
        QCOMPARE(student.classroom.snapshot({}).sandbox.value().length, 3U);
        QCOMPARE(student.classroom.snapshot({}).transfers.file.number, 0);
        student.classroom.leave();
        COMPARE_TEXT(student.type("end t"), "2");
    }

    void aBadLinkIsRefusedAndTheStageStays()
    {
        Visit student;
        const std::string good = lettersFor("create t\nproduce t count=3");
        VERIFY_CONTAINS(student.outcomeOfOpening(good.substr(0, good.size() - 8)), "damaged or cut short");
        VERIFY_CONTAINS(student.outcomeOfOpening(""), "damaged or cut short");
        VERIFY_CONTAINS(student.outcomeOfOpening(std::string(maxLinkLetters + 1, 'A')), "at most 100,000 characters");
        VERIFY_CONTAINS(student.outcomeOfOpening(lettersFor("fly away")), "Line 1: ");
        VERIFY_CONTAINS(student.outcomeOfOpening(lettersFor("keep-producing t rate=1000\nwait 10m")),
                        "The limit is 50,000");
        VERIFY_CONTAINS(student.outcomeOfOpening(lettersFor(std::string(std::size_t(17) << 20, '\n'))), "16 MiB");
        QVERIFY(!student.classroom.snapshot({}).sandbox);
    }

    void whatNoLinkCanHoldIsRefusedWhenItIsCopied()
    {
        std::mt19937 random(19);
        std::string noise(150'000, ' ');
        std::ranges::generate(noise, [&] { return static_cast<char>('a' + (random() % 26)); });
        Visit teacher;
        teacher.type("create t\nproduce t " + noise);
        VERIFY_CONTAINS(teacher.classroom.link("t").error().message, "at most 100,000 characters");
    }

    void onlyTheLongestWaitsAreShortened()
    {
        Script script = parseScript("wait 2s\nwait 50m\ncreate t\nwait 50m").value();
        shortenWaits(script, std::chrono::hours(1));
        QCOMPARE(script.at(0).command.as<command::Wait>()->duration, Milliseconds(2'000));
        QCOMPARE(script.at(1).command.as<command::Wait>()->duration, Milliseconds(std::chrono::minutes(15)));
    }
};

MINIKAFKA_SUITE(LinkTest)
#include "link_test.moc"
