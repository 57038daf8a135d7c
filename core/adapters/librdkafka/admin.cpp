// The admin requests for topics and their offsets. Those for groups are in admin_groups.cpp.
#include "core/adapters/librdkafka/admin.h"

namespace minikafka::remote {
namespace {

/// Returns the outcome for the one topic in a response.
Result<void> outcomeOfTopic(const Result<AdminEvent>& answer, auto resultsOf)
{
    if (!answer)
        return fail(answer.error());
    const auto results = itemsOf(resultsOf, answer->get());
    if (results.empty() || rd_kafka_topic_result_error(results[0]) == RD_KAFKA_RESP_ERR_NO_ERROR)
        return {};
    return fail(errorOf(rd_kafka_topic_result_error(results[0]), rd_kafka_topic_result_error_string(results[0])));
}

} // namespace

PartitionList listOf(const Partitions& partitions, Offset offset)
{
    PartitionList list(rd_kafka_topic_partition_list_new(static_cast<int>(partitions.size())));
    for (const TopicPartition& where : partitions)
        rd_kafka_topic_partition_list_add(list.get(), where.topic.c_str(), where.partition)->offset = offset;
    return list;
}

std::span<const rd_kafka_topic_partition_t> entriesOf(const rd_kafka_topic_partition_list_t* list)
{
    return {list ? list->elems : nullptr, list ? static_cast<std::size_t>(list->cnt) : 0};
}

std::vector<AdminEvent> AdminClient::requestAll(const Handle& on, int timeoutMs, const std::vector<Send>& sends) const
{
    const Queue queue(rd_kafka_queue_new(on.get()));
    const Owned<rd_kafka_AdminOptions_t, rd_kafka_AdminOptions_destroy> options(
        rd_kafka_AdminOptions_new(on.get(), RD_KAFKA_ADMIN_OP_ANY));
    std::array<char, 256> why{};
    rd_kafka_AdminOptions_set_request_timeout(options.get(), timeoutMs, why.data(), why.size());
    for (const Send& send : sends)
        send(on.get(), options.get(), queue.get());

    std::vector<AdminEvent> answers;
    const Instant deadline = instantNow() + Milliseconds(timeoutMs + briefMs);
    while (answers.size() < sends.size() && !m_context.isClosing && instantNow() < deadline) {
        if (AdminEvent event{rd_kafka_queue_poll(queue.get(), 100)})
            answers.push_back(std::move(event));
    }
    return answers;
}

Result<AdminEvent> AdminClient::request(const Handle& on, int timeoutMs, const Send& send) const
{
    auto answers = requestAll(on, timeoutMs, {send});
    if (const auto code = answers.empty() ? RD_KAFKA_RESP_ERR__TIMED_OUT : rd_kafka_event_error(answers.front().get()))
        return fail(errorOf(code));
    return std::move(answers.front());
}

Result<Layout> AdminClient::layout() const
{
    const rd_kafka_metadata_t* answer = nullptr;
    if (const auto code = rd_kafka_metadata(m_handle->get(), 1, nullptr, &answer, briefMs))
        return fail(errorOf(code));
    const Owned<const rd_kafka_metadata_t, rd_kafka_metadata_destroy> metadata(answer);
    Layout layout;
    for (const auto& broker : std::span(answer->brokers, static_cast<std::size_t>(answer->broker_cnt)))
        layout.brokers[broker.id] = {broker.host, broker.port};
    for (const auto& topic : std::span(answer->topics, static_cast<std::size_t>(answer->topic_cnt))) {
        std::vector<PartitionAssignment> assignments(static_cast<std::size_t>(topic.partition_cnt));
        for (const auto& it : std::span(topic.partitions, assignments.size())) {
            if (it.id < 0 || it.id >= topic.partition_cnt)
                continue;
            assignments[static_cast<std::size_t>(it.id)] = {it.leader < 0 ? std::nullopt : std::optional(it.leader),
                                                            {it.replicas, it.replicas + it.replica_cnt},
                                                            {it.isrs, it.isrs + it.isr_cnt}};
            std::ranges::sort(assignments[static_cast<std::size_t>(it.id)].inSync);
        }
        if (!assignments.empty())
            layout.topics[topic.topic] = std::move(assignments);
    }
    return layout;
}

Result<Offsets> AdminClient::offsetsAt(const Partitions& partitions, TimestampMs time) const
{
    const PartitionList list = listOf(partitions, time);
    if (const auto code = rd_kafka_offsets_for_times(m_handle->get(), list.get(), briefMs))
        return fail(errorOf(code));
    Offsets offsets;
    for (const auto& it : entriesOf(list.get())) {
        if (it.err == RD_KAFKA_RESP_ERR_NO_ERROR && (it.offset >= 0 || time >= 0))
            offsets[{it.topic, it.partition}] = it.offset;
    }
    return offsets;
}

Result<Offset> AdminClient::offsetAt(const TopicPartition& where, TimestampMs time) const
{
    const auto offline = [&](std::string_view why) {
        return fail(ErrorCode::Unavailable, "Partition ", where.partition, " of ", where.topic, " is offline: ", why,
                    ".");
    };
    // Retry while the leader moves. If the partition has no leader at all, give up at once.
    const auto offset = withRetries([&]() -> Result<std::optional<Offset>> {
        const auto offsets = offsetsAt({where}, time);
        if (offsets && !offsets->empty())
            return offsets->begin()->second;
        if (!offsets && offsets.error().code == ErrorCode::ReadOnly)
            return fail(offsets.error());
        const auto now = layout(); // This also makes librdkafka learn about a new leader.
        if (!now)
            return fail(now.error());
        if (!now->topics.contains(where.topic))
            return noSuchTopic(where.topic);
        const std::vector<PartitionAssignment>& assignments = now->topics.at(where.topic);
        if (where.partition < std::ssize(assignments) && !assignments[static_cast<std::size_t>(where.partition)].leader)
            return std::nullopt;
        return offline("its leader does not answer");
    });
    if (!offset)
        return fail(offset.error());
    return *offset ? Result<Offset>(**offset) : offline("it has no leader");
}

Result<TopicSettings> AdminClient::settingsOf(const std::string& topic) const
{
    auto* wanted = rd_kafka_ConfigResource_new(RD_KAFKA_RESOURCE_TOPIC, topic.c_str());
    const auto answer
        = request(*m_handle, briefMs, sendOne(rd_kafka_DescribeConfigs, wanted, rd_kafka_ConfigResource_destroy));
    if (!answer)
        return fail(answer.error());
    const auto resources = itemsOf(rd_kafka_DescribeConfigs_result_resources, answer->get());
    if (const auto code = resources.empty() ? RD_KAFKA_RESP_ERR__BAD_MSG : rd_kafka_ConfigResource_error(resources[0]))
        return fail(errorOf(code));
    TopicSettings settings;
    for (const auto* entry : itemsOf(rd_kafka_ConfigResource_configs, resources[0])) {
        if (rd_kafka_ConfigEntry_source(entry) != RD_KAFKA_CONFIG_SOURCE_DEFAULT_CONFIG
            && rd_kafka_ConfigEntry_value(entry))
            settings[rd_kafka_ConfigEntry_name(entry)] = rd_kafka_ConfigEntry_value(entry);
    }
    return settings;
}

Result<void> AdminClient::createTopic(const std::string& topic, int partitions, int replicas,
                                      const SettingChanges& settings) const
{
    std::array<char, 256> why{};
    auto* wanted = rd_kafka_NewTopic_new(topic.c_str(), partitions, replicas, why.data(), why.size());
    if (!wanted)
        return fail(ErrorCode::InvalidArgument, why.data());
    for (const auto& [name, value] : settings) {
        if (value)
            rd_kafka_NewTopic_set_config(wanted, name.c_str(), value->c_str());
    }
    const Send send = sendOne(rd_kafka_CreateTopics, wanted, rd_kafka_NewTopic_destroy);
    const auto created = outcomeOfTopic(request(*m_handle, longMs, send), rd_kafka_CreateTopics_result_topics);
    return created ? awaitLeaders(topic, partitions) : created;
}

Result<void> AdminClient::addPartitions(const std::string& topic, int count) const
{
    std::array<char, 256> why{};
    auto* wanted = rd_kafka_NewPartitions_new(topic.c_str(), static_cast<std::size_t>(count), why.data(), why.size());
    if (!wanted)
        return fail(ErrorCode::InvalidArgument, why.data());
    const Send send = sendOne(rd_kafka_CreatePartitions, wanted, rd_kafka_NewPartitions_destroy);
    const auto added = outcomeOfTopic(request(*m_handle, longMs, send), rd_kafka_CreatePartitions_result_topics);
    return added ? awaitLeaders(topic, count) : added;
}

Result<void> AdminClient::awaitLeaders(const std::string& topic, int count) const
{
    Partitions partitions;
    partitions.reserve(static_cast<std::size_t>(count));
    for (int number = 0; number < count; ++number)
        partitions.push_back({topic, number});
    return withRetries([&]() -> Result<void> {
        const auto now = layout();
        if (now && now->topics.contains(topic) && std::ssize(now->topics.at(topic)) >= count
            && offsetsAt(partitions, latest).value_or(Offsets{}).size() == partitions.size())
            return {};
        return fail(ErrorCode::Unavailable, topic + " was made, but not all its partitions have a leader yet.");
    });
}

Result<void> AdminClient::deleteTopic(const std::string& topic) const
{
    auto* wanted = rd_kafka_DeleteTopic_new(topic.c_str());
    const Send send = sendOne(rd_kafka_DeleteTopics, wanted, rd_kafka_DeleteTopic_destroy);
    return outcomeOfTopic(request(*m_handle, longMs, send), rd_kafka_DeleteTopics_result_topics);
}

} // namespace minikafka::remote
