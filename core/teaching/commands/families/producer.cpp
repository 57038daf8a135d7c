#include "core/base/text/encoding.h"
#include "core/kafka/record/record_json.h"
#include "core/teaching/commands/spec.h"
#include "core/teaching/narration/narration.h"

namespace minikafka::command {
namespace {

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
    const std::string text = in.jsonText(word);
    const auto record = parseRecordJson(text.starts_with("{\"") ? concat(R"({"offset":0,)", text.substr(1)) : text);
    if (!record)
        in.refuse(concat("record= is no record: ", record.error().message, "."));
    return record ? record->payload : Payload{};
}

/// `key=KEY VALUE`; or `sample=N`, made-up records from number N on, with `key=KEY` under that key; or `record={…}`, a
/// record's whole JSON form.
RecordSource readRecordSource(Arguments& in)
{
    const auto key = in.option("key");
    const auto named = in.option("value");
    const auto sample = in.option("sample");
    const auto stream = in.option("stream");
    const auto record = in.option("record");
    const bool isTyped = named || in.countLeft() > 0;
    const bool isSample = sample || stream;
    if ((isTyped && isSample) || (record && (isTyped || isSample || key)))
        in.refuse("Give a value, or sample= and stream=, but not both. record= goes alone.");
    const NullableBytes keyBytes = key ? NullableBytes(key->text) : std::nullopt;
    if (record)
        return wholeRecord(in, *record);
    if (!isTyped)
        return Samples{sample ? in.number(*sample, "sample=", {0, INT64_MAX / 2}) : 0,
                       static_cast<SampleStream>(stream ? in.choice(*stream, "orders|sensors|customers|clicks") : 0),
                       keyBytes};

    const auto value = valueFromTyped(in.jsonText(named ? *named : takeValue(in)));
    return Payload{keyBytes, in.accept(value, NullableBytes{})};
}

std::string sourceText(const RecordSource& source)
{
    if (const auto* samples = std::get_if<Samples>(&source))
        return concat(samples->key ? concat("key=", asWord(*samples->key), " ") : "",
                      samples->stream == SampleStream::Orders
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

void produceArguments(Form& form, Produce& it)
{
    form.option("count", it.count, Number{"The count", {1, limits::maxBatchRecords}}, 1);
    form.custom(it.source, readRecordSource, sourceText);
}

void produce(const Produce& it, const Job& job)
{
    job.withProducer([=](TeachingProducer& producer) {
        producer.produce(job.origin, job.partition, it.source, it.count, job.done);
    });
}

void keepProducingArguments(Form& form, KeepProducing& it)
{
    form.option("rate", it.perSecond, Rate{});
    form.custom(it.source, readRecordSource, sourceText);
}

void keepProducing(const KeepProducing& it, const Job& job)
{
    if (auto valid = Rate::check(it.perSecond); !valid)
        return job.done(valid);
    job.withProducer([=](TeachingProducer& producer) {
        producer.keepProducing(job.origin, it.source, it.perSecond);
        job.done({});
    });
}

struct PartitionOrKey {
    static std::int64_t read(Arguments& in, const Word& word)
    {
        return equalsIgnoringCase(word.text, "key") ? anyPartition : partitionNumber.read(in, word);
    }
    static std::string print(int partition) { return partition == anyPartition ? "key" : concat(partition); }
};

struct AcksName {
    static Acks read(Arguments& in, const Word& word)
    {
        const auto acks = findAcks(word.text);
        if (!acks)
            in.refuse(
                "acks is 0, 1 or all. To need a number of replicas, use all, and set the topic's min.insync.replicas.");
        return acks.value_or(Acks::All);
    }
    static std::string_view print(Acks acks) { return nameOf(acks); }
};

struct TrueOrFalse {
    static bool read(Arguments& in, const Word& word) { return in.choice(word, "true|false") == 0; }
    static std::string print(bool value) { return value ? "true" : "false"; }
};

void producerSettingArguments(Form& form, ConfigureProducer& it)
{
    form.allowDottedOptions();
    form.option("batch.size", it.batchBytes, Number{"batch.size", {0, limits::maxMessageBytes}});
    form.option("linger.ms", it.linger, Number{"linger.ms", {0, ProducerSettings::longestLinger.count()}});
    form.option("compression.type", it.codec, Choice{"none|gzip|snappy|lz4|zstd"});
    form.option("partition", it.partition, PartitionOrKey{});
    form.option("acks", it.acks, AcksName{});
    form.option("enable.idempotence", it.isIdempotent, TrueOrFalse{});
    form.refuseIf(it == ConfigureProducer{}, "This needs a setting, such as linger.ms=500.");
}

void configureProducer(const ConfigureProducer& change, const Job& job)
{
    job.withProducer([=](TeachingProducer& producer) {
        const ProducerSettings before = producer.state().settings;
        const ProducerSettings after{change.batchBytes.value_or(before.batchBytes),
                                     change.linger.value_or(before.linger),
                                     change.codec.value_or(before.codec),
                                     change.partition.value_or(before.partition),
                                     change.acks.value_or(before.acks),
                                     change.isIdempotent.value_or(before.isIdempotent)};
        if (after.partition >= job.cluster.partitionCount(job.topic))
            return job.refuse(concat(job.topic, " has no partition ", after.partition, "."));
        producer.configure(job.origin, after, [=](const Result<void>& changed) {
            for (const event::Configured& setting : describeChanges(before, changed ? after : before))
                job.events({job.origin, {job.topic}, {}, setting});
            job.done(changed);
        });
    });
}

void loseAck(const LoseAck&, const Job& job)
{
    job.withProducer([=](TeachingProducer& producer) { job.done(producer.loseNextAck(job.origin)); });
}

void flush(const Flush&, const Job& job)
{
    job.withProducer([=](TeachingProducer& producer) { producer.flush(job.origin, job.done); });
}

} // namespace

Family producerFamily()
{
    // clang-format off
    return {"Producer", 1, {
        {"produce", "TOPIC [key=KEY] [count=N] [VALUE]",
         "Appends a record: JSON, or any text. With no value, samples: stream=orders, clicks or sensors.",
         {Produce{Samples{}}, produceArguments, produce}, TakesPartition},
        {"keep-producing", "TOPIC [rate=N] [key=KEY] [VALUE]", "Appends N records a second.",
         {KeepProducing{Samples{}, Rate::usual}, keepProducingArguments, keepProducing}},
        {"stop-producing", "TOPIC", "Stops the producer.", {KeepProducing{Samples{}, 0}, nothing, keepProducing}},
        {"configure-producer", "TOPIC [batch.size=BYTES] [linger.ms=MS] [compression.type=none|gzip|snappy|lz4|zstd] "
         "[partition=N|key] [acks=0|1|all] [enable.idempotence=true|false]",
         "Changes how the producer makes its batches, where they go, and what it waits for.",
         {ConfigureProducer{}, producerSettingArguments, configureProducer}},
        {"lose-ack", "TOPIC", "The producer misses its next acknowledgement, and sends again.",
         {LoseAck{}, nothing, loseAck}, NeedsFaults},
        {"flush", "TOPIC", "Sends the records that linger in the producer.", {Flush{}, nothing, flush}},
    }};
    // clang-format on
}

} // namespace minikafka::command
