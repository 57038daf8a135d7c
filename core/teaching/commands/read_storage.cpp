#include "core/teaching/commands/read_storage.h"

#include "core/base/text/text.h"

namespace minikafka {
namespace {

TopicOptions readOptions(Arguments& in)
{
    in.allowDottedOptions();
    TopicOptions options;
    if (const auto format = in.option("format"))
        options.format = static_cast<TopicFormat>(in.choice(*format, "plain|segments"));
    for (const Word& word : in.takeOptions()) {
        const bool isReplicas
            = word.option == "replicas" || word.option == "replication.factor" || word.option == "replication-factor";
        if (word.option == "partitions" && word.text != "1") {
            options.partitions = static_cast<int>(in.number(word, "partitions=", {1, limits::maxPartitionsInTopic}));
        } else if (isReplicas && word.text != "1") {
            options.replicas = static_cast<int>(in.number(word, "replicas=", {1, maxBrokers}));
        } else if (word.option == "partitions" || isReplicas) {
            (isReplicas ? options.replicas : options.partitions) = 1;
            options.format = options.format.value_or(TopicFormat::Segments);
        } else if (const auto added = addSetting(options.settings, word.option, word.text); !added) {
            in.refuse(added.error().message);
        }
    }
    return options;
}

} // namespace

Command::Action readCreate(Arguments& in)
{
    return command::CreateTopic{readOptions(in)};
}

Command::Action readAlter(Arguments& in)
{
    const TopicOptions options = readOptions(in);
    if (options == TopicOptions{})
        in.refuse("This needs a setting, such as retention.ms=60000.");
    return command::AlterTopic{options};
}

Command::Action readConvert(Arguments& in)
{
    const TopicOptions options = readOptions(in);
    return command::AlterTopic{
        {options.format.value_or(TopicFormat::Segments), options.settings, options.partitions, options.replicas}};
}

Command::Action readProducerSettings(Arguments& in)
{
    in.allowDottedOptions();
    command::ConfigureProducer change;
    if (const auto size = in.option("batch.size"))
        change.batchBytes = in.number(*size, "batch.size", {0, limits::maxMessageBytes});
    if (const auto linger = in.option("linger.ms"))
        change.linger = Milliseconds(in.number(*linger, "linger.ms", {0, ProducerSettings::longestLinger.count()}));
    if (const auto codec = in.option("compression.type"))
        change.codec = static_cast<Codec>(in.choice(*codec, "none|gzip|snappy|lz4|zstd"));
    if (const auto partition = in.option("partition"))
        change.partition
            = equalsIgnoringCase(partition->text, "key")
                  ? anyPartition
                  : static_cast<int>(in.number(*partition, "The partition", {0, limits::maxPartitionsInTopic - 1}));
    const auto acks = in.option("acks");
    change.acks = acks ? findAcks(acks->text) : std::nullopt;
    if (acks && !change.acks)
        in.refuse("acks is 0, 1 or all. To need a number of copies, use all, and set the topic's min.insync.replicas.");
    if (const auto idempotence = in.option("enable.idempotence"))
        change.isIdempotent = in.choice(*idempotence, "true|false") == 0;
    if (change == command::ConfigureProducer{})
        in.refuse("This needs a setting, such as linger.ms=500.");
    return change;
}

} // namespace minikafka
