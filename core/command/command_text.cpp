#include "core/command/command_text.h"

#include "core/json/write.h"
#include "core/record/record_json.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

#include <algorithm>

namespace minikafka {
namespace {

std::string word(std::string_view text)
{
    const auto isPlain = [](char c) { return c > ' ' && c < 0x7F && c != '"' && c != '='; };
    return !text.empty() && std::all_of(text.begin(), text.end(), isPlain) ? std::string(text)
                                                                           : json::quote(asUtf8(text));
}

std::string sourceText(const RecordSource& source)
{
    const auto* payload = std::get_if<Payload>(&source);
    if (!payload)
        return concat("sample=", std::get<SampleOrders>(source).first);
    const bool isSimple = isUtf8(payload->key.value_or("")) && payload->headers.empty()
                          && (!payload->value || kindOf(payload->value) == ValueKind::Json);
    if (!isSimple)
        return "record=" + payloadJson(*payload);
    return concat(payload->key ? concat("key=", word(*payload->key), " ") : "", payload->value.value_or("null"));
}

struct Printer {
    std::string topic;
    std::string group;

    [[nodiscard]] std::string both() const { return concat(topic, " ", group); }

    std::string operator()(const command::CreateTopic&) const { return "create " + topic; }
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
};

} // namespace

std::string toText(const Command& command)
{
    return std::visit(Printer{word(command.topic), word(command.group)}, command.action);
}

} // namespace minikafka
