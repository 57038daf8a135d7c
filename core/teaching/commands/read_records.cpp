#include "core/teaching/commands/read_records.h"

#include "core/base/text/text.h"
#include "core/kafka/record/record_json.h"

namespace minikafka {
namespace {

std::string checkedJson(Arguments& in, const Word& word)
{
    const auto text = jsonOf(word);
    if (!text)
        in.refuse(text.error().message);
    return text.value_or("null");
}

/// Several plain words are one text, with the spaces that were typed between them.
Word takeValue(Arguments& in)
{
    Word value = in.next("a value after the key");
    while (in.countLeft() > 0) {
        const Word more = in.next({});
        const std::string_view between(value.typed.end(), more.typed.begin());
        if (value.kind != Word::Kind::Bare || more.kind != Word::Kind::Bare
            || between.find('=') != std::string_view::npos) {
            in.refuse("There is more than one value. A key is written key=KEY, and text may go in double quotes.");
            break;
        }
        value.typed = {value.typed.begin(), more.typed.end()};
        value.text = value.typed;
    }
    if (in.hasComment() && value.kind == Word::Kind::Bare && json::findError(value.text))
        in.refuse("Is the # part of the value, or a comment? Put the value in double quotes.");
    return value;
}

Payload wholeRecord(Arguments& in, const Word& word)
{
    const std::string text = checkedJson(in, word);
    const auto record = parseRecordJson(text.starts_with("{\"") ? concat(R"({"offset":0,)", text.substr(1)) : text);
    if (!record)
        in.refuse(concat("record= is no record: ", record.error().message, "."));
    return record ? record->payload : Payload{};
}

} // namespace

RecordSource readRecordSource(Arguments& in)
{
    const auto key = in.option("key");
    const auto named = in.option("value");
    const auto sample = in.option("sample");
    const auto stream = in.option("stream");
    const auto record = in.option("record");
    const bool isTyped = key || named || in.countLeft() > 0;
    const bool isSample = sample || stream;
    if ((isTyped && (isSample || record)) || (isSample && record))
        in.refuse("Give a key and a value, or sample= and stream=, or record=, but only one of them.");
    if (record)
        return wholeRecord(in, *record);
    if (!isTyped)
        return Samples{sample ? in.number(*sample, "sample=", {0, INT64_MAX / 2}) : 0,
                       static_cast<SampleStream>(stream ? in.choice(*stream, "orders|sensors|customers|clicks") : 0)};

    const auto value = valueFromTyped(checkedJson(in, named ? *named : takeValue(in)));
    if (!value)
        in.refuse(value.error().message);
    return Payload{key ? NullableBytes(key->text) : std::nullopt, value.value_or(std::nullopt)};
}

HttpCall readHttpCall(Arguments& in)
{
    constexpr std::array methods{"GET", "POST", "PATCH", "DELETE"};
    HttpCall call;
    call.method = methods.at(in.choice(in.next("a method"), "get|post|patch|delete"));
    call.target = in.next("a path, such as /topics").text;
    if (!call.target.starts_with('/'))
        in.refuse("Give just the path, such as /topics. The request goes to this broker, and nowhere else.");
    if (lowerCased(call.target).starts_with("/lesson/"))
        in.refuse("Leave out /lesson. Only curl needs it: a command goes to the broker that it runs in.");
    call.target = replaced(call.target, " ", "%20");
    if (in.countLeft() > 0)
        call.body = checkedJson(in, in.next({}));
    return call;
}

} // namespace minikafka
