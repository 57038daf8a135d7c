#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/help.h"
#include "core/teaching/commands/script.h"
#include "core/teaching/commands/spec.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/equality.h"

#include <random>

class ParseTest : public QObject {
    Q_OBJECT

private:
    /// The line as we would print it, or the error.
    static std::string tidied(std::string_view line)
    {
        const auto parsed = parseCommand(line);
        return !parsed ? parsed.error().message : *parsed ? toText(**parsed) : "(nothing)";
    }

    static std::string offered(std::string_view line)
    {
        std::string all;
        for (const std::string& word : complete(line, {{"orders", "payments"}, {"analytics", "lab 7"}}).candidates)
            append(all, all.empty() ? "" : " ", word);
        return all;
    }

private Q_SLOTS:
    void aWindowsPathInDoubleQuotesKeepsItsBackslashes()
    {
        for (const char* line : {"import t \"C:\\temp\\new Übung.csv\"", "import t \"C:\\\\temp\\\\new Übung.csv\""})
            COMPARE_TEXT(parseCommand(line).value().value().as<command::Import>()->file, "C:\\temp\\new Übung.csv");
    }
    void theDocumentedLinesMeanWhatTheySay()
    {
        using namespace command;
        const std::vector<std::pair<std::string, Command>> lines{
            {"create orders", {CreateTopic{}, "orders"}},
            {"produce orders key=user-1 {\"amount\":42}", {Produce{Payload{"user-1", "{\"amount\":42}"}}, "orders"}},
            {"consume orders analytics 3", {Consume{3}, "orders", "analytics"}},
            {"commit orders analytics 8", {Commit{8}, "orders", "analytics"}},
            {"rewind orders analytics 0", {Rewind{Rewind::To::Offset, 0}, "orders", "analytics"}},
            {"crash analytics", {Crash{}, "", "analytics"}},
            {"lag orders analytics", {Ask{"lag"}, "orders", "analytics"}}};
        for (const auto& [line, command] : lines)
            QVERIFY2(parseCommand(line).value_or(std::nullopt) == command, line.c_str());
    }

    void linesAsPeopleTypeThemMeanTheSame()
    {
        const std::string clean = "produce t key=\"a b\" {\"n\":19.90}";
        for (const char* line :
             {"PRODUCE\tt\tKEY=\"a b\"\t{\"n\": 19.90}\r", "Produce t key=“a b” {“n”: 19.90}",
              "> produce t --key='a b' '{\"n\":19.90}'", "produce\u00A0t {\"n\":19.90} key = ‘a b’  # why",
              "produce topic=t key=„a b“ value={\"n\":19.90}"})
            COMPARE_TEXT(tidied(line), clean);

        const std::vector<std::pair<std::string, std::string>> others{
            {"  # only a comment", "(nothing)"},
            {"produce t it's  two words", "produce t \"it's  two words\""},
            {"produce t {\"say\":\"“hi”\"}", "produce t {\"say\":\"“hi”\"}"},
            {"produce t count=1,000", "produce t count=1000 sample=0"},
            {"Keep–Producing t rate=5/s 7", "keep-producing t rate=5 7"},
            {"processed t g 0–3", "processed t g 0-3"},
            {"wait 1.5 seconds", "wait 1.5s"},
            {"speed 0,5x", "speed 0.5"},
            {"configure t g COMMIT=After", "configure t g commit=after"},
            {"http post /topics/t/produce { \"value\": 7 }", "http POST /topics/t/produce {\"value\":7}"}};
        for (const auto& [typed, meant] : others)
            COMPARE_TEXT(tidied(typed), meant);
    }

    void aTidyLineIsPrintedAsItWasTyped()
    {
        const std::string lines = R"(create t format=segments partitions=3 replicas=2 retention.ms=5
convert t partitions=2
alter t format=plain
configure-producer t batch.size=0 linger.ms=5 compression.type=lz4 partition=key acks=1 enable.idempotence=false
configure t g commit=timer every=1.5s duplicates=skip poison=crash crash-after=3 auto.offset.reset=none partition=1
add-member t g 2 also=a,b
add-member t g name="a b"
slow t g m off
configure-members t g assignor=range max.poll.records=2 session.timeout.ms=6000 processing=1s commit=before pace=0ms
slow-broker 2 3s
slow-broker 2 off
elect-preferred
configure-brokers pace=1s replica.lag.time.max.ms=2000 num.partitions=3
configure-members t g group.protocol=consumer group.remote.assignor=range static=true
restart-member t g m 2s
reassign t brokers=2,3,4 partition=1
cancel-reassign t partition=1
show cluster
show metrics
show "cluster" key=integer value=hex
follow t 3 partition=1
follow-step
follow-step watermark
stop-following
under-replicated
not-preferred t
followed
flip t 4 partition=0
import t a.csv format=csv key="" header=yes header-line=2 times=keep separator=tab encoding=x whole=yes name=b
export t a format=csv replace=yes
search t key=k "a b"
share
mute "7"
step
back 2
restart
go-to 1
replay 2
help lag)";
        for (const std::string& line : splitAt(lines, '\n'))
            COMPARE_TEXT(tidied(line), line);
    }

    void aMistakeIsNamed()
    {
        const std::vector<std::pair<std::string, std::string>> mistakes{
            {"consme t g", "Did you mean \"consume\"?"},
            {"send t 1", "Did you mean \"produce\"?"},
            {"frobnicate", "\"help\" lists them"},
            {"consume t", "This needs a group. Usage: consume TOPIC GROUP [COUNT]"},
            {"consume t g 3 4", "\"4\" is one word too many"},
            {"consume t g three", "from 1 to 10,000, not \"three\""},
            {"seek t g 1.000", "not \"1.000\""},
            {"commit t g -1", "0 or more"},
            {"produce t kye=a 1", "Did you mean \"key=\"?"},
            {"produce t user-1 {\"a\":1}", "key=KEY"},
            {"produce t {amount:42}", "is not valid JSON"},
            {"produce t key=a record={}", "record= goes alone"},
            {"ask What is the lag?", "Put the question in double quotes"},
            {"ask \"Sure?\" yes", "Give 2 to 8 choices"},
            {"ask Sure? yes yes", "is there twice"},
            {"produce t key=a key=b 1", "given twice"},
            {"produce t issue #5", "part of the value, or a comment?"},
            {"produce t \"open", "never closed"},
            {"produce t caf\xE9", "Windows-1252"},
            {"produce t " + std::string(300, '[') + std::string(300, ']'), "256"},
            {"produce t count=1000000000", "from 1 to 100,000"},
            {"produce t count=99999999999999999999999", "from 1 to 100,000"},
            {"configure t g commit=aftre", "Did you mean \"after\"?"},
            {"configure t g crash=3", "crash-before=OFFSET"},
            {"http GET /lesson/topics", "Leave out /lesson"},
            {"consume t 3", "needs a group before the 3"},
            {"wait 2", "a number and a unit"},
            {"http GET http://127.0.0.1:1/x", "just the path"}};
        for (const auto& [line, cause] : mistakes)
            VERIFY_CONTAINS(tidied(line), cause);
    }

    void whateverIsPrintedReadsBackTheSame()
    {
        using namespace command;
        constexpr unsigned seed = 20261225;
        qInfo("seed %u", seed);
        std::mt19937 random(seed);
        const std::vector<std::string> pieces{"a", "start", " ",  "\"", "'", "=", "#", "{", "[",
                                              "}", "\\",    "\n", "“",  "é", ">", "-", "7", "key"};
        const auto text = [&] {
            std::string made;
            for (auto count = random() % 4; count > 0; --count)
                made += pieces[random() % pieces.size()];
            return made;
        };
        const auto small = [&] { return static_cast<std::int64_t>(1 + (random() % 99)); };
        const auto source = [&]() -> RecordSource {
            const std::vector<NullableBytes> bytes{std::nullopt,        text(),    "\xFF\xFE", "19.90",
                                                   "{\"a\":[\"} #\"]}", "\"x=1\"", "null",     "{ }"};
            if (random() % 5 == 0)
                return Samples{small(), static_cast<SampleStream>(random() % 2)};
            return Payload{bytes[random() % 3], bytes[random() % bytes.size()],
                           std::vector<Header>(random() % 4 == 0 ? 1 : 0, {text(), text()})};
        };
        for (int round = 0; round < 400; ++round) {
            const std::string topic = "t" + text();
            const std::string group = text();
            const std::vector<Command> commands{
                {Produce{source(), small()}, topic},
                {KeepProducing{source(), 5}, topic},
                {KeepProducing{Samples{}, 0}, topic},
                {Produce{Samples{3, SampleStream::Clicks, "a b"}, 12}, topic},
                {AskClass{"Is a=b?", {"7", "# no", "it's \"so\""}, true}, {}},
                {ActOnAnswers{ActOnAnswers::Act::RemoveWork, "BCDF-2345"}, {}},
                {DeleteTopic{}, topic},
                {DeleteGroup{}, topic, group},
                {Consume{small()}, topic, group},
                {KeepConsuming{3, round % 2 == 0}, topic, group},
                {KeepConsuming{}, topic, group},
                {Commit{}, topic, group},
                {Seek{small()}, topic, group},
                {Crash{}, round % 2 == 0 ? topic : "", group},
                {Rewind{static_cast<Rewind::To>(1 + (round % 3)), small()}, topic, group},
                {Rewind{}, topic, group},
                {Configure{static_cast<CommitMode>(round % 4), Milliseconds(50 * small()), round % 2 == 0,
                           static_cast<PoisonPolicy>(round % 3),
                           CrashPoint{static_cast<CrashPoint::When>(round % 3), round % 3}},
                 topic, group},
                {Wait{Milliseconds(small() * small())}, {}},
                {Fill{small()}, topic},
                {AddWorkers{small()}, topic, group},
                {Acquire{small()}, topic, group},
                {Acknowledge{static_cast<AcknowledgeType>(1 + (round % 4)), small()}, topic, group},
                {ActOnMember{ActOnMember::Act::Crash, "worker-1", {}, true}, topic, group},
                {ConfigureWorkers{
                     Milliseconds(10 * small()),
                     WorkerSettings::Poison::Reject,
                     true,
                     {{"share.delivery.count.limit", "3"}, {"share.record.lock.duration.ms", std::nullopt}}},
                 topic, group},
                {Measure{}, {}},
                {Measure{static_cast<Experiment>(round % 5), small()}, {}},
                {StopMeasuring{}, {}},
                {Ask{"measured", {}, static_cast<Experiment>(round % 5)}, {}},
                {Time{Time::Move::Speed, 9 + small()}, {}},
                {Ask{"processed", {2, 2 + small()}}, topic, group}};
            for (const Command& command : commands)
                QVERIFY2(parseCommand(toText(command)).value_or(std::nullopt) == command,
                         (toText(command) + " -> " + tidied(toText(command))).c_str());
        }
    }

    void aScriptReadsTheSameHoweverItWasSaved()
    {
        const std::string clean = "# hello\ncreate t\n\nproduce t é\n";
        const auto script = parseScript(clean);
        VERIFY_OK(script);
        QCOMPARE(script->back().number, 4);
        for (const std::string& saved : {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"),
                                         replaced(clean, "\n", "\r"), asUtf16(clean), asUtf16(clean, true)})
            QVERIFY(parseScript(saved).value_or(Script{}) == *script);
        VERIFY_CONTAINS(outcome(parseScript("create t\r\n\r\nprodcue t 1")), "Line 3: There is no command");
    }

    void aBillionRecordsAreRefusedHoweverTheyAreAskedFor()
    {
        std::string many;
        for (int line = 0; line < 10'000; ++line)
            many += "produce t count=100000\n";
        VERIFY_CONTAINS(outcome(parseScript(many)), "Line 11: By here, 1,100,000 records");
        VERIFY_CONTAINS(outcome(parseScript("keep-producing t rate=10000\nwait 1h")),
                        "Line 2: By here, 36,000,000 records");
        VERIFY_OK(parseScript("keep-producing t rate=10000\nwait 1s\nstop-producing t\nwait 1h"));
        VERIFY_CONTAINS(outcome(parseScript("produce t count=100000 " + std::string(20'000, 'x'))), "1 GiB");

        std::string readers = "produce t count=100000\n";
        for (int group = 0; group < 10'000; ++group)
            append(readers, "keep-consuming t g", group, " rate=10000\n");
        VERIFY_CONTAINS(outcome(parseScript(readers)), "Line 102: By here, the running consumers");
    }

    void anExperimentIsNamedAsPeopleWouldNameIt()
    {
        for (const char* line : {"measure 3 guess=1000", "Measure CACHE guess=1,000x", "measure guess=1000× cache"})
            COMPARE_TEXT(tidied(line), "measure cache guess=1000");
        COMPARE_TEXT(tidied("measure"), "measure all");
        VERIFY_CONTAINS(tidied("measure guess=10"), "A guess is about one experiment");
        VERIFY_CONTAINS(tidied("measure apend"), "Did you mean \"append\"?");
        VERIFY_CONTAINS(tidied("fill t 1000001"), "from 1 to 1,000,000");
        COMPARE_TEXT(offered("measure a"), "append ack all");
    }

    void completionFollowsTheUsage()
    {
        COMPARE_TEXT(offered("con"),
                     "configure-producer consume configure configure-members configure-workers configure-service "
                     "configure-brokers convert consuming");
        COMPARE_TEXT(offered("alter orders seg"), "segment.bytes= segment.ms=");
        COMPARE_TEXT(offered("create orders cleanup.policy=c"), "cleanup.policy=compact cleanup.policy=compact,delete");
        COMPARE_TEXT(offered("consume "), "orders payments");
        COMPARE_TEXT(offered("Consume orders L"), "\"lab 7\"");
        COMPARE_TEXT(offered("crash a"), "analytics");
        COMPARE_TEXT(offered("rewind orders analytics "), "start by= time=");
        COMPARE_TEXT(offered("configure orders analytics poison="), "poison=accept poison=crash poison=dead-letter");
        COMPARE_TEXT(offered("produce orders key=a c"), "count=");
        VERIFY_CONTAINS(complete("seek o", {}).guide, "seek TOPIC GROUP OFFSET");
    }

    void helpAndTheManualNameEveryCommand()
    {
        const std::string manual = readFile(fixture("../../docs/console.md"));
        const std::string help = replaced(helpOn({}).value_or(""), "\n", " ");
        for (const Family& family : commandFamilies()) {
            for (const CommandSpec& spec : family.commands) {
                VERIFY_CONTAINS(help, concat(" ", spec.name, " "));
                VERIFY_CONTAINS(helpOn(spec.name).value_or(""), spec.summary);
                VERIFY_CONTAINS(manual, concat("`", spec.name));
            }
        }
    }

    void everyActionHasAnEntryAndEveryEntryIsFoundAgain()
    {
        std::set<std::size_t> covered;
        for (const Family& family : commandFamilies()) {
            for (const CommandSpec& spec : family.commands) {
                COMPARE_TEXT(std::string(specOf({spec.behaviour.defaults, {}}).name), std::string(spec.name));
                covered.insert(spec.behaviour.defaults.index());
            }
        }
        QCOMPARE(covered.size(), std::variant_size_v<Command::Action>);
    }
};

MINIKAFKA_SUITE(ParseTest)
#include "parse_test.moc"
