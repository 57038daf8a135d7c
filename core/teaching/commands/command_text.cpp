#include "core/teaching/commands/command_text.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/record/record_json.h"
#include "core/teaching/commands/read_transfers.h"
#include "core/teaching/commands/syntax.h"
#include "core/teaching/commands/words.h"

namespace minikafka {
namespace {

std::string sourceText(const RecordSource& source)
{

    if (const auto* samples = std::get_if<Samples>(&source))
        return concat(samples->stream == SampleStream::Orders
                          ? ""
                          : concat("stream=", sampleStreamNames.at(static_cast<std::size_t>(samples->stream)), " "),
                      "sample=", samples->first);
    const auto& payload = std::get<Payload>(source);
    const bool isSimple = isUtf8(payload.key.value_or("")) && payload.headers.empty()
                          && (!payload.value || kindOf(payload.value) == ValueKind::Json);
    if (!isSimple)
        return "record=" + payloadJson(payload);
    return concat(payload.key ? concat("key=", asWord(*payload.key), " ") : "", payload.value.value_or("null"));
}

std::string optionsText(const TopicOptions& options)
{
    const char* format = !options.format                        ? ""
                         : options.format == TopicFormat::Plain ? " format=plain"
                                                                : " format=segments";
    return concat(format, options.partitions ? concat(" partitions=", *options.partitions) : "",
                  options.replicas ? concat(" replicas=", *options.replicas) : "", options.settings.empty() ? "" : " ",
                  settingsText(options.settings));
}

struct Printer {
    std::string topic;
    std::string group;

    [[nodiscard]] std::string both() const { return concat(topic, " ", group); }

    std::string operator()(const command::CreateTopic& it) const
    {
        return concat("create ", topic, optionsText(it.options));
    }
    std::string operator()(const command::DeleteTopic&) const { return "delete " + topic; }
    std::string operator()(const command::CreateGroup&) const { return "create-group " + both(); }
    std::string operator()(const command::DeleteGroup&) const { return "delete-group " + both(); }
    std::string operator()(const command::Consume& it) const { return concat("consume ", both(), " ", it.maxRecords); }
    std::string operator()(const command::Seek& it) const { return concat("seek ", both(), " ", it.offset); }
    std::string operator()(const command::Crash&) const { return "crash " + (topic == "\"\"" ? group : both()); }

    std::string operator()(const command::Produce& it) const
    {
        return concat("produce ", topic, it.count == 1 ? "" : concat(" count=", it.count), " ", sourceText(it.source));
    }

    std::string operator()(const command::KeepProducing& it) const
    {
        if (it.perSecond == 0)
            return "stop-producing " + topic;
        return concat("keep-producing ", topic, " rate=", it.perSecond, " ", sourceText(it.source));
    }

    std::string operator()(const command::KeepConsuming& it) const
    {
        if (it.perSecond == 0)
            return "stop-consuming " + both();
        return concat("keep-consuming ", both(), " rate=", it.perSecond, it.commits ? "" : " commit=manual");
    }

    std::string operator()(const command::Commit& it) const
    {
        return concat("commit ", both(), it.offset ? concat(" ", *it.offset) : "");
    }

    std::string operator()(const command::Rewind& it) const
    {
        switch (it.to) {
        case command::Rewind::To::Offset: return concat("rewind ", both(), " ", it.amount);
        case command::Rewind::To::Back: return concat("rewind ", both(), " by=", it.amount);
        case command::Rewind::To::Time: return concat("rewind ", both(), " time=", it.amount);
        case command::Rewind::To::Start: break;
        }
        return concat("rewind ", both(), " start");
    }

    std::string operator()(const command::Configure& it) const
    {
        std::string text = "configure " + both();
        if (it.commit)
            append(text, " commit=", commitModeNames.at(static_cast<std::size_t>(*it.commit)));
        if (it.commitInterval)
            append(text, " every=", durationText(it.commitInterval->count()));
        if (it.skipsDuplicates)
            append(text, " duplicates=", *it.skipsDuplicates ? "skip" : "process");
        if (it.poison)
            append(text, " poison=", poisonPolicyNames.at(static_cast<std::size_t>(*it.poison)));
        if (it.crash && it.crash->when == CrashPoint::When::Never)
            text += " crash=never";
        else if (it.crash)
            append(text,
                   it.crash->when == CrashPoint::When::Before ? " crash-before=" : " crash-after=", it.crash->offset);
        if (it.reset)
            append(text, " auto.offset.reset=", offsetResetNames.at(static_cast<std::size_t>(*it.reset)));
        return text;
    }

    std::string operator()(const command::ConfigureProducer& it) const
    {
        return concat("configure-producer ", topic, it.batchBytes ? concat(" batch.size=", *it.batchBytes) : "",
                      it.linger ? concat(" linger.ms=", it.linger->count()) : "",
                      it.codec ? concat(" compression.type=", nameOf(*it.codec)) : "",
                      !it.partition                  ? ""
                      : it.partition == anyPartition ? " partition=key"
                                                     : concat(" partition=", *it.partition),
                      it.acks ? concat(" acks=", nameOf(*it.acks)) : "",
                      it.isIdempotent ? concat(" enable.idempotence=", *it.isIdempotent ? "true" : "false") : "");
    }

    std::string operator()(const command::LoseAck&) const { return "lose-ack " + topic; }

    std::string operator()(const command::ElectPreferred&) const
    {
        return topic == "\"\"" ? "elect-preferred" : "elect-preferred " + topic;
    }

    std::string operator()(const command::ActOnBroker& it) const
    {
        const std::string time = it.delay.count() > 0 ? durationText(it.delay.count()) : "off";
        return concat(brokerActNames.at(static_cast<std::size_t>(it.act)), "-broker ", it.broker,
                      it.act == BrokerAct::Slow ? " " + time : "");
    }

    std::string operator()(const command::ConfigureBrokers& it) const
    {
        return concat("configure-brokers", it.pace ? " pace=" + durationText(it.pace->count()) : "",
                      it.maxLag ? concat(" replica.lag.time.max.ms=", it.maxLag->count()) : "");
    }

    std::string operator()(const command::AddMembers& it) const
    {
        std::string also;
        for (const std::string& other : it.otherTopics)
            append(also, also.empty() ? "" : ",", other);
        return concat("add-member ", both(), it.count == 1 ? "" : concat(" ", it.count),
                      it.name.empty() ? "" : " name=" + asWord(it.name), also.empty() ? "" : " also=" + asWord(also));
    }

    std::string operator()(const command::ActOnMember& it) const
    {
        const std::string time = it.processing ? durationText(it.processing->count()) : "off";
        return concat(memberActNames.at(static_cast<std::size_t>(it.act)), " ", both(), " ", asWord(it.member),
                      it.act == command::ActOnMember::Act::Slow ? " " + time : "");
    }

    std::string operator()(const command::ConfigureMembers& it) const
    {
        return concat("configure-members ", both(), it.assignor ? concat(" assignor=", nameOf(*it.assignor)) : "",
                      it.maxPollRecords ? concat(" max.poll.records=", *it.maxPollRecords) : "",
                      it.maxPollInterval ? concat(" max.poll.interval.ms=", it.maxPollInterval->count()) : "",
                      it.sessionTimeout ? concat(" session.timeout.ms=", it.sessionTimeout->count()) : "",
                      it.processing ? " processing=" + durationText(it.processing->count()) : "",
                      it.commitsFirst ? concat(" commit=", *it.commitsFirst ? "before" : "after") : "",
                      it.reset ? concat(" auto.offset.reset=", offsetResetNames.at(static_cast<std::size_t>(*it.reset)))
                               : "",
                      it.pace ? " pace=" + durationText(it.pace->count()) : "");
    }

    std::string operator()(const command::AlterTopic& it) const
    {
        if (it.options.format == TopicFormat::Segments)
            return concat("convert ", topic,
                          optionsText({{}, it.options.settings, it.options.partitions, it.options.replicas}));
        return concat("alter ", topic, optionsText(it.options));
    }

    std::string operator()(const command::Flush&) const { return "flush " + topic; }
    std::string operator()(const command::Find& it) const { return concat("find ", topic, " ", it.offset); }
    std::string operator()(const command::Maintain& it) const
    {
        return concat(maintenanceNames.at(static_cast<std::size_t>(it.maintenance)), " ", topic);
    }
    std::string operator()(const command::Corrupt& it) const
    {
        return concat(corruptionNames.at(static_cast<std::size_t>(it.corruption)), " ", topic,
                      it.offset ? concat(" ", *it.offset) : "");
    }

    std::string operator()(const command::Import& it) const { return concat("import ", topic, " ", argumentsOf(it)); }
    std::string operator()(const command::Export& it) const { return concat("export ", topic, " ", argumentsOf(it)); }
    std::string operator()(const command::Search& it) const { return concat("search ", topic, " ", argumentsOf(it)); }
    std::string operator()(const command::StopTransfer&) const { return "stop-transfer"; }
    std::string operator()(const command::Share& it) const
    {
        return concat(shareActNames.at(static_cast<std::size_t>(it.act)),
                      it.subject.empty() ? "" : " " + asWord(it.subject));
    }

    std::string operator()(const command::Fill& it) const { return concat("fill ", topic, " ", it.count); }
    std::string operator()(const command::StopMeasuring&) const { return "stop-measuring"; }
    std::string operator()(const command::Measure& it) const
    {
        return concat("measure ", it.experiment ? nameOf(*it.experiment) : "all",
                      it.guess ? concat(" guess=", *it.guess) : "");
    }

    std::string operator()(const command::Replay& it) const
    {
        return it.count == 1 ? "replay" : concat("replay ", it.count);
    }
    std::string operator()(const command::Request& it) const
    {
        return concat("http ", it.call.method, " ", it.call.target, it.call.body.empty() ? "" : " ", it.call.body);
    }

    std::string operator()(const command::Wait& it) const { return "wait " + durationText(it.duration.count()); }
    std::string operator()(const command::Help& it) const
    {
        return it.subject.empty() ? "help" : "help " + asWord(it.subject);
    }

    std::string operator()(const command::Time& it) const
    {
        using Move = command::Time::Move;
        const std::string count = it.amount == 1 ? "" : concat(" ", it.amount);
        switch (it.move) {
        case Move::Resume: return "resume";
        case Move::Speed: return "speed " + decimal(static_cast<double>(it.amount) / 100);
        case Move::Step: return "step" + count;
        case Move::Back: return "back" + count;
        case Move::GoTo: return it.amount == 0 ? "restart" : concat("go-to ", it.amount);
        case Move::Pause: break;
        }
        return "pause";
    }

    std::string operator()(const command::Ask& it) const
    {
        const Syntax* syntax = findSyntax(it.fact);
        const auto takes
            = [&](std::string_view part) { return syntax && syntax->arguments.find(part) != std::string_view::npos; };
        return concat(it.fact, takes("TOPIC") ? " " + topic : "", takes("GROUP") ? " " + group : "",
                      takes("OFFSETS") ? concat(" ", it.offsets.first, "-", it.offsets.end - 1) : "",
                      it.experiment ? concat(" ", nameOf(*it.experiment)) : "");
    }
};

} // namespace

std::string toText(const Command& command)
{
    return std::visit(Printer{asWord(command.topic), asWord(command.group)}, command.action)
           + (command.partition == anyPartition ? "" : concat(" partition=", command.partition));
}

} // namespace minikafka
