#include "core/teaching/commands/syntax.h"

#include "core/base/text/text.h"
#include "core/teaching/actors/teaching_consumer.h"
#include "core/teaching/commands/read_brokers.h"
#include "core/teaching/commands/read_lab.h"
#include "core/teaching/commands/read_members.h"
#include "core/teaching/commands/read_records.h"
#include "core/teaching/commands/read_storage.h"
#include "core/teaching/commands/read_transfers.h"

#include <cmath>

namespace minikafka {
namespace {

using Action = Command::Action;
using Family = Syntax::Family;
using Move = command::Time::Move;

template <class Kind>
Action just(Arguments& /*arguments*/)
{
    return Kind{};
}

std::int64_t countOrOne(Arguments& in, std::int64_t most)
{
    auto count = in.option("count");
    if (!count && in.countLeft() > 0)
        count = in.next({});
    return count ? in.number(*count, "The count", {1, most}) : 1;
}

int rate(Arguments& in)
{
    constexpr int usual = 2;
    auto given = in.option("rate");
    if (given && given->text.ends_with("/s"))
        given->text.resize(given->text.size() - 2);
    return given ? static_cast<int>(in.number(*given, "The rate", {1, Pacer::maxPerSecond})) : usual;
}

Action produce(Arguments& in)
{
    const auto count = in.option("count");
    return command::Produce{readRecordSource(in),
                            count ? in.number(*count, "The count", {1, limits::maxBatchRecords}) : 1};
}

Action keepProducing(Arguments& in)
{
    const int perSecond = rate(in);
    return command::KeepProducing{readRecordSource(in), perSecond};
}

Action keepConsuming(Arguments& in)
{
    const auto commits = in.option("commit");
    return command::KeepConsuming{rate(in), !commits || in.choice(*commits, "manual|after") == 1};
}

Action commit(Arguments& in)
{
    return in.countLeft() == 0 ? command::Commit{} : command::Commit{in.number(in.next({}), "The offset")};
}

Action rewind(Arguments& in)
{
    using To = command::Rewind::To;
    const auto by = in.option("by");
    const auto time = in.option("time");
    if (by && time)
        in.refuse("Give by= or time=, not both.");
    if (by)
        return command::Rewind{To::Back, in.number(*by, "by=")};
    if (time)
        return command::Rewind{To::Time,
                               in.number(*time, "time=, in milliseconds since 1970,", {.lowest = noTimestamp})};
    const Word where = in.next("an offset, or the word start");
    if (equalsIgnoringCase(where.text, "start"))
        return command::Rewind{};
    return command::Rewind{To::Offset, in.number(where, "The offset")};
}

Action configure(Arguments& in)
{
    in.allowDottedOptions();
    command::Configure change;
    if (const auto reset = in.option("auto.offset.reset"))
        change.reset = static_cast<OffsetReset>(in.choice(*reset, "earliest|latest|none"));
    if (const auto mode = in.option("commit"))
        change.commit = static_cast<CommitMode>(in.choice(*mode, "manual|before|after|timer"));
    if (const auto every = in.option("every"))
        change.commitInterval = in.duration(every->text, {50, longestWait.count()});
    if (const auto duplicates = in.option("duplicates"))
        change.skipsDuplicates = in.choice(*duplicates, "process|skip") == 1;
    if (const auto policy = in.option("poison"))
        change.poison = static_cast<PoisonPolicy>(in.choice(*policy, "accept|crash|dead-letter"));

    using When = CrashPoint::When;
    for (const auto& [name, when] :
         {std::pair("crash", When::Never), {"crash-before", When::Before}, {"crash-after", When::After}}) {
        const auto point = in.option(name);
        if (point && change.crash)
            in.refuse("A consumer has only one planned crash.");
        if (point && when == When::Never && !equalsIgnoringCase(point->text, "never"))
            in.refuse("Write crash-before=OFFSET, crash-after=OFFSET or crash=never.");
        if (point)
            change.crash = {when, when == When::Never ? 0 : in.number(*point, "The offset")};
    }
    if (change == command::Configure{})
        in.refuse("This needs a setting, such as commit=after.");
    return change;
}

Action wait(Arguments& in)
{
    std::string text = in.next("a time, such as 2s").text;
    if (in.countLeft() > 0)
        text += in.next({}).text;
    return command::Wait{in.duration(text, {0, longestWait.count()})};
}

Action speed(Arguments& in)
{
    const std::string text = lowerCased(in.next("a factor, such as 0.5 or 2").text);
    const auto factor = toReal(replaced(replaced(replaced(text, "x", ""), "×", ""), ",", "."));
    if (!factor || *factor < 0.1 || *factor > 10)
        in.refuse("The speed must be from 0.1 to 10.");
    return command::Time{Move::Speed, std::llround(std::clamp(factor.value_or(1), 0.1, 10.0) * 100)};
}

template <Move Which>
Action steps(Arguments& in)
{
    return command::Time{Which, countOrOne(in, Which == Move::Back ? Bounds().highest : 100)};
}

template <Move Which>
Action time(Arguments& /*arguments*/)
{
    return command::Time{Which};
}

template <Maintenance Which>
Action maintenance(Arguments& /*arguments*/)
{
    return command::Maintain{Which};
}

template <Corruption Which>
Action corruption(Arguments& in)
{
    if (Which == Corruption::TearLastWrite || in.countLeft() == 0)
        return command::Corrupt{Which};
    return command::Corrupt{Which, in.number(in.next({}), "The offset")};
}

template <command::ActOnMember::Act Which>
Action member(Arguments& in)
{
    return readMemberFault(in, Which);
}
template <BrokerAct Which>
Action broker(Arguments& in)
{
    return readBrokerAct(in, Which);
}

using Sharing = command::Share::Act;
template <Sharing Which>
Action share(Arguments& in)
{
    if (Which == Sharing::ShareTopic || Which == Sharing::UnshareTopic)
        return command::Share{Which, in.next("a topic's name").text};
    const bool hasSubject
        = Which == Sharing::Mute || Which == Sharing::Unmute || (Which == Sharing::Start && in.countLeft() > 0);
    return command::Share{Which, hasSubject ? in.next("a guest's name, number or address").text : ""};
}

using Act = command::ActOnMember::Act;

// clang-format off
constexpr auto table = std::to_array<Syntax>({
    {"create", "TOPIC [format=plain|segments] [partitions=N] [replicas=N] [SETTING=VALUE…]", Family::Topics,
     "Makes a topic, unless it exists. With partitions, replicas or a setting, it has segments.", readCreate},
    {"delete", "TOPIC", Family::Topics, "Deletes a topic, with its records and commits.", just<command::DeleteTopic>},
    {"create-group", "TOPIC GROUP", Family::Topics, "Starts a consumer in a new group.", just<command::CreateGroup>},
    {"delete-group", "TOPIC GROUP", Family::Topics, "Forgets a group's commit and its ledger.",
     just<command::DeleteGroup>},

    {"produce", "TOPIC [key=KEY] [count=N] [VALUE]", Family::Producer,
     "Appends a record: JSON, or any text. With no value, samples: stream=orders, clicks or sensors.", produce},
    {"keep-producing", "TOPIC [rate=N] [key=KEY] [VALUE]", Family::Producer, "Appends N records a second.",
     keepProducing},
    {"stop-producing", "TOPIC", Family::Producer, "Stops the producer.",
     [](Arguments&) -> Action { return command::KeepProducing{SampleOrders{}, 0}; }},
    {"configure-producer", "TOPIC [batch.size=BYTES] [linger.ms=MS] [compression.type=none|gzip|snappy|lz4|zstd] "
     "[partition=N|key] [acks=0|1|all] [enable.idempotence=true|false]", Family::Producer,
     "Changes how the producer makes its batches, where they go, and what it waits for.", readProducerSettings},
    {"lose-ack", "TOPIC", Family::Producer, "The producer misses its next acknowledgement, and sends again.",
     just<command::LoseAck>},
    {"flush", "TOPIC", Family::Producer, "Sends the records that linger in the producer.", just<command::Flush>},

    {"consume", "TOPIC GROUP [COUNT]", Family::Consumer, "Reads and processes the next records, moving the position.",
     [](Arguments& in) -> Action { return command::Consume{countOrOne(in, TeachingConsumer::maxRecordsPerRead)}; }},
    {"commit", "TOPIC GROUP [OFFSET]", Family::Consumer,
     "Stores the position with the broker. With an offset, resets the group to it.", commit},
    {"rewind", "TOPIC GROUP OFFSET|start|by=N|time=MS", Family::Consumer,
     "Moves the commit, and restarts the consumer from there.", rewind},
    {"seek", "TOPIC GROUP OFFSET", Family::Consumer, "Moves the position, and leaves the commit alone.",
     [](Arguments& in) -> Action { return command::Seek{in.number(in.next("an offset"), "The offset")}; }},
    {"crash", "[TOPIC] GROUP", Family::Consumer, "Kills the consumer, which forgets its position.",
     just<command::Crash>},
    {"keep-consuming", "TOPIC GROUP [rate=N] [commit=manual]", Family::Consumer,
     "Reads N records a second, and commits unless told not to.", keepConsuming},
    {"stop-consuming", "TOPIC GROUP", Family::Consumer, "Stops reading, and keeps the position.",
     just<command::KeepConsuming>},
    {"configure", "TOPIC GROUP [commit=manual|before|after|timer] [every=TIME] [duplicates=process|skip] "
     "[poison=accept|crash|dead-letter] [crash-before=OFFSET] [crash-after=OFFSET] [crash=never] "
     "[auto.offset.reset=earliest|latest|none]", Family::Consumer,
     "Changes where the consumer starts, how it commits, and what it does with duplicates and bad records.", configure},

    {"add-member", "TOPIC GROUP [COUNT] [name=NAME] [also=TOPICS]", Family::Members,
     "Starts a consumer that joins the group, and gets its share of the partitions.", readAddMembers},
    {"stop-member", "TOPIC GROUP MEMBER", Family::Members, "The member commits, and leaves.", member<Act::Stop>},
    {"crash-member", "TOPIC GROUP MEMBER", Family::Members, "The member dies without a word.", member<Act::Crash>},
    {"freeze", "TOPIC GROUP MEMBER", Family::Members, "The member stands still, heartbeat and all.",
     member<Act::Freeze>},
    {"thaw", "TOPIC GROUP MEMBER", Family::Members, "A frozen member carries on.", member<Act::Thaw>},
    {"slow", "TOPIC GROUP MEMBER TIME|off", Family::Members, "The member takes this long for each record.",
     member<Act::Slow>},
    {"configure-members", "TOPIC GROUP [assignor=range|roundrobin|cooperative-sticky] [max.poll.records=N] "
     "[max.poll.interval.ms=MS] [session.timeout.ms=MS] [processing=TIME] [commit=after|before] "
     "[auto.offset.reset=earliest|latest|none] [pace=TIME]", Family::Members,
     "Changes the settings of all the window's members of the group.", readMemberSettings},

    {"stop-broker", "BROKER", Family::Brokers, "The broker dies. Its files stay.", broker<BrokerAct::Stop>},
    {"start-broker", "BROKER", Family::Brokers, "Starts a stopped broker, or adds the next one.",
     broker<BrokerAct::Start>},
    {"pause-broker", "BROKER", Family::Brokers, "No records pass between it and the other brokers.",
     broker<BrokerAct::Pause>},
    {"resume-broker", "BROKER", Family::Brokers, "It is neither paused nor slow.", broker<BrokerAct::Resume>},
    {"slow-broker", "BROKER [TIME|off]", Family::Brokers, "Each fetch to or from it takes this much longer: 3s.",
     broker<BrokerAct::Slow>},
    {"elect-preferred", "[TOPIC]", Family::Brokers, "Moves each leader back to its partition's first replica.",
     just<command::ElectPreferred>},
    {"configure-brokers", "[pace=TIME] [replica.lag.time.max.ms=MS]", Family::Brokers,
     "Sets how long a follower's fetch takes, and how long a follower may be behind.", readBrokerSettings},
    {"convert", "TOPIC [SETTING=VALUE…]", Family::Storage, "Turns a plain topic into Kafka's segments.", readConvert},
    {"alter", "TOPIC [partitions=N] [replicas=N] [SETTING=VALUE…]", Family::Storage,
     "Adds partitions or replicas, or changes settings. The value default resets one.", readAlter},
    {"roll", "TOPIC", Family::Storage, "Closes the active segment, and starts a new one.", maintenance<Maintenance::Roll>},
    {"expire", "TOPIC", Family::Storage, "Runs retention now.", maintenance<Maintenance::Expire>},
    {"compact", "TOPIC", Family::Storage, "Compacts the closed segments now.", maintenance<Maintenance::Compact>},
    {"clean", "TOPIC", Family::Storage, "Runs retention and compaction, as cleanup.policy says.", maintenance<Maintenance::Clean>},
    {"find", "TOPIC OFFSET", Family::Storage, "Tells how the broker finds an offset.",
     [](Arguments& in) -> Action { return command::Find{in.number(in.next("an offset"), "The offset")}; }},
    {"fill", "TOPIC COUNT", Family::Storage, "Appends a backlog of sensor readings, up to a million at once.",
     [](Arguments& in) -> Action {
         return command::Fill{in.number(in.next("a count"), "The count", {1, limits::maxFillRecords})};
     }},
    {"tear", "TOPIC", Family::Storage, "In a sandbox, cuts the last write short, and recovers.",
     corruption<Corruption::TearLastWrite>},
    {"flip", "TOPIC [OFFSET]", Family::Storage, "In a sandbox, changes one bit of a batch, and recovers.",
     corruption<Corruption::FlipBit>},
    {"delete-index", "TOPIC [OFFSET]", Family::Storage, "In a sandbox, removes a segment's index, and recovers.",
     corruption<Corruption::DeleteIndex>},

    {"measure", "[append|batch|cache|ack|index|all] [guess=TIMES]", Family::Lab,
     "Runs an experiment on why Kafka is fast, on this computer's disk.", readMeasure},
    {"stop-measuring", "", Family::Lab, "Cancels the experiment.", just<command::StopMeasuring>},

    {"import", "TOPIC FILE [format=json|csv|lines|key-value] [key=COLUMN] [header=yes|no] [header-line=N] "
     "[separator=comma|semicolon|tab|bar] [encoding=NAME] [whole=yes] [times=keep|now]", Family::Data,
     "Checks every row of a file, and then appends them.", readImport},
    {"export", "TOPIC FILE [format=jsonl|csv] [replace=yes]", Family::Data, "Writes the records to a file.", readExport},
    {"search", "TOPIC [key=KEY] [TEXT]", Family::Data, "Lists the records with that key, or that text in them.",
     readSearch},
    {"stop-transfer", "", Family::Data, "Cancels the import or export, or else the search.",
     just<command::StopTransfer>},

    {"share", "[ADDRESS]", Family::Class, "Opens HTTP to the network, and tells the join code.", share<Sharing::Start>},
    {"stop-sharing", "", Family::Class, "Closes it again, and drops the guests.", share<Sharing::Stop>},
    {"guests", "", Family::Class, "Who has joined, and what each has used.", share<Sharing::List>},
    {"mute", "GUEST", Family::Class, "That guest can only read.", share<Sharing::Mute>},
    {"unmute", "GUEST", Family::Class, "That guest can write again.", share<Sharing::Unmute>},
    {"freeze-writes", "", Family::Class, "Every guest can only read.", share<Sharing::Freeze>},
    {"unfreeze-writes", "", Family::Class, "Guests can write again.", share<Sharing::Unfreeze>},
    {"share-topic", "NAME", Family::Class, "Lets guests use that topic of a real cluster.", share<Sharing::ShareTopic>},
    {"unshare-topic", "NAME", Family::Class, "Hides it from them again.", share<Sharing::UnshareTopic>},

    {"wait", "TIME", Family::Time, "Lets the clients run for a time, such as 500ms or 2s.", wait},
    {"pause", "", Family::Time, "Stops time for the clients.", time<Move::Pause>},
    {"resume", "", Family::Time, "Lets time run again.", time<Move::Resume>},
    {"speed", "FACTOR", Family::Time, "Runs time slower or faster, from 0.1 to 10.", speed},
    {"step", "[COUNT]", Family::Time, "Pauses, and lets the next thing happen.", steps<Move::Step>},
    {"back", "[COUNT]", Family::Time, "In a sandbox, goes back in time.", steps<Move::Back>},
    {"go-to", "POINT", Family::Time, "In a sandbox, goes to a point on the timeline.",
     [](Arguments& in) -> Action { return command::Time{Move::GoTo, in.number(in.next("a point"), "The point")}; }},
    {"restart", "", Family::Time, "In a sandbox, goes back to the beginning.", time<Move::GoTo>},

    {"topics", "", Family::Question, "How many topics there are, and their names."},
    {"groups", "TOPIC", Family::Question, "How many groups read the topic, and their names."},
    {"end", "TOPIC", Family::Question, "The high watermark."},
    {"start", "TOPIC", Family::Question, "The log start offset."},
    {"records", "TOPIC", Family::Question, "How many records the log holds."},
    {"present", "TOPIC OFFSETS", Family::Question, "How many of these offsets still have a record."},
    {"segments", "TOPIC", Family::Question, "How many segments the log has."},
    {"active", "TOPIC", Family::Question, "The offset that the active segment is named after."},
    {"batches", "TOPIC", Family::Question, "How many batches the segments hold."},
    {"compressed", "TOPIC", Family::Question, "How many records were appended in compressed batches."},
    {"bytes", "TOPIC", Family::Question, "The size of the log, without its indexes."},
    {"settings", "TOPIC", Family::Question, "The topic's format and settings."},
    {"found", "TOPIC", Family::Question, "The offset that was last looked up with find."},
    {"tears", "TOPIC", Family::Question, "How many writes were torn."},
    {"flips", "TOPIC", Family::Question, "How many bits were flipped."},
    {"deleted-indexes", "TOPIC", Family::Question, "How many indexes were deleted."},
    {"found-in-rebuilt", "TOPIC", Family::Question, "1 if the last find used an index that had been deleted, else 0."},
    {"committed", "TOPIC GROUP", Family::Question, "The committed offset."},
    {"position", "TOPIC GROUP", Family::Question, "The consumer's position."},
    {"lag", "TOPIC GROUP", Family::Question, "The high watermark minus the committed offset."},
    {"ledger", "TOPIC GROUP", Family::Question, "Which records were processed once, twice or never."},
    {"total", "TOPIC GROUP", Family::Question, "The sum of the amounts that were processed."},
    {"processed", "TOPIC GROUP OFFSETS", Family::Question, "How often each of these, such as 0-3, was processed."},
    {"repeated", "TOPIC GROUP", Family::Question, "How many records were processed more than once."},
    {"lost", "TOPIC GROUP", Family::Question, "How many records the commit has passed that were never processed."},
    {"skipped", "TOPIC GROUP", Family::Question, "How many duplicates were skipped."},
    {"dead-letters", "TOPIC GROUP", Family::Question, "How many records were sent to the dead-letter topic."},
    {"readers", "TOPIC OFFSETS", Family::Question, "How many groups have processed all of these offsets."},
    {"producing", "TOPIC", Family::Question, "The running producer's records a second, or 0."},
    {"lingering", "TOPIC", Family::Question, "How many records wait in the producer."},
    {"consuming", "TOPIC GROUP", Family::Question, "The running consumer's records a second, or 0."},
    {"partitions", "TOPIC", Family::Question, "How many partitions the topic has."},
    {"split-keys", "TOPIC", Family::Question, "How many keys have records in more than one partition."},
    {"describe", "TOPIC GROUP", Family::Question, "The group's state, its members, and its lag on each partition."},
    {"members", "TOPIC GROUP", Family::Question, "How many members the coordinator knows of."},
    {"idle", "TOPIC GROUP", Family::Question, "How many members of a stable group own no partition."},
    {"stable", "TOPIC GROUP", Family::Question, "1 if the group is stable, and else 0."},
    {"generation", "TOPIC GROUP", Family::Question, "The group's generation."},
    {"evictions", "TOPIC GROUP", Family::Question, "How often a member has been too slow or too silent."},
    {"owner-evictions", "TOPIC GROUP", Family::Question, "How often that member owned a partition."},
    {"processing", "TOPIC GROUP", Family::Question, "The milliseconds that members are set to take for a record."},
    {"fenced", "TOPIC GROUP", Family::Question, "How many commits of former members were refused."},
    {"done", "TOPIC GROUP", Family::Question, "How many records have been processed at least once."},
    {"out-of-order", "TOPIC GROUP", Family::Question, "How many were processed after a later one with their key."},
    {"requests", "", Family::Question, "How many requests in Kafka's protocol have been served."},
    {"brokers", "", Family::Question, "How many brokers run, and the state of each."},
    {"first-started", "", Family::Question, "The first broker that was started."},
    {"replicas", "TOPIC", Family::Question, "Each partition's leader, in-sync set and log ends."},
    {"leader", "TOPIC", Family::Question, "The broker that leads."},
    {"epoch", "TOPIC", Family::Question, "The leader epoch."},
    {"in-sync", "TOPIC", Family::Question, "How many replicas are in sync, the leader included."},
    {"log-end", "TOPIC", Family::Question, "The offset that the leader gives out next."},
    {"unreadable", "TOPIC", Family::Question, "How many offsets lie between the high watermark and the log end."},
    {"offline", "TOPIC", Family::Question, "How many partitions cannot be served."},
    {"elections", "TOPIC", Family::Question, "How many leaders have been elected."},
    {"unclean-elections", "TOPIC", Family::Question, "How many of those may have lacked records."},
    {"cut", "TOPIC", Family::Question, "How many offsets replicas have cut from their logs."},
    {"acknowledged", "TOPIC", Family::Question, "How many records of a topic with replicas were acknowledged."},
    {"acks-lost", "TOPIC", Family::Question, "How many of those an election has lost."},
    {"acks-awaited", "TOPIC", Family::Question, "How many records wait for their acknowledgement."},
    {"retries", "TOPIC", Family::Question, "How often the producer has sent something again."},
    {"deduplicated", "TOPIC", Family::Question, "How many retries the leader recognised, and did not store."},
    {"produced-while-paused", "TOPIC", Family::Question, "How many records were appended while a broker was paused."},
    {"waiting", "TOPIC", Family::Question, "How many fetches wait for a record."},
    {"woken", "TOPIC", Family::Question, "How many waiting fetches an append has woken."},
    {"crashes", "TOPIC GROUP", Family::Question, "How often the consumer has crashed."},
    {"poison-crashes", "TOPIC GROUP", Family::Question, "How many of those crashes a bad record caused."},
    {"commit-at-crash", "TOPIC GROUP", Family::Question, "The committed offset at the first crash."},
    {"commits", "TOPIC GROUP", Family::Question, "How many commits and resets the group has had."},
    {"resets", "TOPIC GROUP", Family::Question, "How many of those did not come from its own consumer."},
    {"auto-resets", "TOPIC GROUP", Family::Question, "How often auto.offset.reset made the consumer jump."},
    {"http-produced", "TOPIC", Family::Question, "How many records were produced over HTTP."},
    {"http-consumed", "TOPIC", Family::Question, "How many records were consumed over HTTP."},
    {"http-fetches", "TOPIC", Family::Question, "How many consume requests came over HTTP, empty ones too."},
    {"http-empty-fetches", "TOPIC", Family::Question, "How many of those got no record."},
    {"http-commits", "TOPIC", Family::Question, "How many commits came over HTTP."},
    {"measured", "[append|batch|cache|ack|index]", Family::Question,
     "How often that experiment has run. With no name, how many of them have."},

    {"http", "GET|POST|PATCH|DELETE PATH [JSON]", Family::Other, "Hands a request to this broker's HTTP routes.",
     [](Arguments& in) -> Action { return command::Request{readHttpCall(in)}; }},
    {"replay", "[COUNT]", Family::Other, "Sends the next requests of a real Kafka consumer, from a recording.",
     [](Arguments& in) -> Action {
         return command::Replay{in.countLeft() > 0 ? in.number(in.next({}), "The count", {1, 100}) : 1};
     }},
    {"help", "[COMMAND]", Family::Other, "Lists the commands, or explains one.",
     [](Arguments& in) -> Action { return command::Help{in.countLeft() > 0 ? in.next({}).text : ""}; }},
});

/// Words that people try, and the commands that they are after.
constexpr auto nearMisses = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"send", "produce"}, {"write", "produce"}, {"publish", "produce"}, {"read", "consume"}, {"poll", "consume"},
    {"fetch", "consume"}, {"reset", "rewind"}, {"kill", "crash"}, {"set", "configure"}, {"sleep", "wait"},
    {"undo", "back"}, {"play", "resume"}, {"ls", "topics"}, {"list", "topics"}, {"watermark", "end"},
    {"curl", "http"}, {"join", "add-member"}, {"leave", "stop-member"}, {"bench", "measure"},
    {"cancel", "stop-measuring"}, {"isr", "in-sync"}, {"stop", "stop-broker"}, {"elect", "elect-preferred"},
    {"grep", "search"}, {"load", "import"}, {"unshare", "stop-sharing"}, {"?", "help"},
});
// clang-format on

} // namespace

bool Syntax::takesPartition() const
{
    constexpr auto names = std::to_array<std::string_view>(
        {"produce",   "consume",    "commit",       "rewind",   "seek",      "keep-consuming", "stop-consuming",
         "configure", "roll",       "expire",       "compact",  "clean",     "find",           "fill",
         "tear",      "flip",       "delete-index", "end",      "start",     "records",        "present",
         "segments",  "active",     "batches",      "bytes",    "committed", "position",       "lag",
         "ledger",    "total",      "processed",    "repeated", "lost",      "skipped",        "dead-letters",
         "readers",   "consuming",  "done",         "waiting",  "leader",    "epoch",          "in-sync",
         "log-end",   "unreadable", "import",       "export",   "search"});
    return std::find(names.begin(), names.end(), name) != names.end();
}

std::string Syntax::usage() const
{
    return concat(name, arguments.empty() ? "" : " ", arguments);
}

std::span<const Syntax> vocabulary()
{
    return table;
}

std::vector<std::string> commandNames()
{
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const Syntax& syntax : table)
        names.emplace_back(syntax.name);
    return names;
}

const Syntax* findSyntax(std::string_view name)
{
    const std::string plain = replaced(plainPunctuation(name), "_", "-");
    const auto* found = std::find_if(table.begin(), table.end(),
                                     [&](const Syntax& it) { return equalsIgnoringCase(it.name, plain); });
    return found == table.end() ? nullptr : found;
}

Error unknownCommand(std::string_view name)
{
    std::string guess = didYouMean(name, commandNames());
    for (const auto& [tried, meant] : nearMisses) {
        if (equalsIgnoringCase(tried, name))
            guess = concat(" Did you mean \"", meant, "\"?");
    }
    return {ErrorCode::InvalidArgument, concat("There is no command \"", shortened(name, 30), "\".",
                                               guess.empty() ? " \"help\" lists them." : guess)};
}

} // namespace minikafka
