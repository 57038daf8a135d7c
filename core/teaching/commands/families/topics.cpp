#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

TopicOptions readTopicOptions(Arguments& in)
{
    in.allowDottedOptions();
    TopicOptions options;
    if (const auto format = in.option("format"))
        options.format = static_cast<TopicFormat>(in.choice(*format, "plain|segments"));
    for (const Word& word : in.takeOptions()) {
        const bool isReplicas
            = word.option == "replicas" || word.option == "replication.factor" || word.option == "replication-factor";
        if (isReplicas)
            options.replicas = static_cast<int>(in.number(word, "replicas=", {1, maxBrokers}));
        else if (word.option == "partitions")
            options.partitions = static_cast<int>(in.number(word, "partitions=", {1, limits::maxPartitionsInTopic}));
        else if (const auto added = addSetting(options.settings, word.option, word.text); !added)
            in.refuse(added.error().message);

        if ((isReplicas || word.option == "partitions") && word.text == "1") // A higher count implies segments anyway.
            options.format = options.format.value_or(TopicFormat::Segments);
    }
    return options;
}

void createGroup(const CreateGroup&, const Job& job)
{
    const bool isNew = !job.clients.hasGroupOn(job.topic, job.group);
    job.onPartition(0, job.done).withConsumer([=](TeachingConsumer&, const CommittedResponse& broker) {
        if (isNew && !broker.committed)
            job.report(event::GroupCreated{});
        job.done({});
    });
}

void deleteGroup(const DeleteGroup&, const Job& job)
{
    job.cluster.deleteGroup({job.origin}, job.topic, job.group, [job](const Result<void>& deleted) {
        const bool hasNeverCommitted
            = !deleted && deleted.error().code == ErrorCode::NotFound && job.clients.hasGroupOn(job.topic, job.group);
        if (!hasNeverCommitted)
            return job.done(deleted);
        job.report(event::GroupDeleted{});
        job.done({});
    });
}

} // namespace

void topicOptionArguments(Form& form, TopicOptions& options, std::optional<TopicFormat> impliedFormat)
{
    if (Arguments* in = form.reader()) {
        options = readTopicOptions(*in);
        options.format = options.format ? options.format : impliedFormat;
        return;
    }
    form.option("format", options.format, Choice{"plain|segments"}, impliedFormat);
    form.option("partitions", options.partitions, Number{});
    form.option("replicas", options.replicas, Number{});
    form.print(settingsText(options.settings));
}

Family topicFamily()
{
    // clang-format off
    return {"Topics", 0, {
        {"create", "TOPIC [format=plain|segments] [partitions=N] [replicas=N] [SETTING=VALUE…]",
         "Makes a topic, unless it exists. With partitions, replicas or a setting, it has segments.",
         {CreateTopic{}, [](Form& form, CreateTopic& it) { topicOptionArguments(form, it.options); },
          [](auto& it, const Job& job) { job.cluster.createTopic({job.origin}, job.topic, it.options, job.done); }}},
        {"delete", "TOPIC", "Deletes a topic, with its records and commits.",
         {DeleteTopic{}, nothing,
          [](auto&, const Job& job) { job.cluster.deleteTopic({job.origin}, job.topic, job.done); }}},
        {"create-group", "TOPIC GROUP", "Starts a consumer in a new group.", {CreateGroup{}, nothing, createGroup}},
        {"delete-group", "TOPIC GROUP", "Forgets a group's commit and its ledger.",
         {DeleteGroup{}, nothing, deleteGroup}},
    }};
    // clang-format on
}

} // namespace minikafka::command
