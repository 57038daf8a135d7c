// Lists groups and changes their commits without joining them, as Kafka's tool kafka-consumer-groups does.
#include "core/adapters/librdkafka/admin.h"

namespace minikafka::remote {
namespace {

group::State stateOf(rd_kafka_consumer_group_state_t state)
{
    switch (state) {
    case RD_KAFKA_CONSUMER_GROUP_STATE_STABLE: return group::State::Stable;
    case RD_KAFKA_CONSUMER_GROUP_STATE_PREPARING_REBALANCE: return group::State::PreparingRebalance;
    case RD_KAFKA_CONSUMER_GROUP_STATE_EMPTY:
    case RD_KAFKA_CONSUMER_GROUP_STATE_DEAD: return group::State::Empty;
    default: return group::State::CompletingRebalance; // Or one of the newer protocol's states on the way to Stable.
    }
}

std::string textOf(const char* text)
{
    return text ? text : "";
}

Partitions partitionsOf(const Layout& layout)
{
    Partitions all;
    for (const auto& [topic, assignments] : layout.topics) {
        for (int number = 0; number < std::ssize(assignments); ++number)
            all.push_back({topic, number});
    }
    return all;
}

/// Returns the name and the committed offsets of the one group in a response.
Result<std::pair<std::string, Offsets>> groupIn(auto groupsOf, rd_kafka_event_t* event)
{
    if (const auto code = rd_kafka_event_error(event))
        return fail(errorOf(code));
    const auto groups = itemsOf(groupsOf, event);
    if (groups.empty())
        return fail(errorOf(RD_KAFKA_RESP_ERR__BAD_MSG));
    if (const auto* error = rd_kafka_group_result_error(groups[0]))
        return fail(errorOf(rd_kafka_error_code(error)));
    Offsets offsets;
    for (const auto& it : entriesOf(rd_kafka_group_result_partitions(groups[0]))) {
        if (it.err != RD_KAFKA_RESP_ERR_NO_ERROR)
            return fail(errorOf(it.err));
        if (it.offset >= 0)
            offsets[{it.topic, it.partition}] = it.offset;
    }
    return std::pair(textOf(rd_kafka_group_result_name(groups[0])), std::move(offsets));
}

Send askForCommits(const std::string& group, const rd_kafka_topic_partition_list_t* partitions)
{
    auto* wanted = rd_kafka_ListConsumerGroupOffsets_new(group.c_str(), partitions);
    return sendOne(rd_kafka_ListConsumerGroupOffsets, wanted, rd_kafka_ListConsumerGroupOffsets_destroy);
}

std::vector<MemberDescription> membersOf(const rd_kafka_ConsumerGroupDescription_t* group)
{
    std::vector<MemberDescription> members;
    std::set<std::string> topics;
    for (std::size_t i = 0; i < rd_kafka_ConsumerGroupDescription_member_count(group); ++i) {
        const auto* member = rd_kafka_ConsumerGroupDescription_member(group, i);
        MemberDescription& it = members.emplace_back();
        it.memberId = textOf(rd_kafka_MemberDescription_consumer_id(member));
        it.clientId = textOf(rd_kafka_MemberDescription_client_id(member));
        it.host = textOf(rd_kafka_MemberDescription_host(member));
        for (const auto& owned :
             entriesOf(rd_kafka_MemberAssignment_partitions(rd_kafka_MemberDescription_assignment(member)))) {
            it.assigned.insert({owned.topic, owned.partition});
            topics.insert(owned.topic);
        }
    }
    for (MemberDescription& it : members) // librdkafka gives no subscriptions, so assume the group's topics.
        it.topics.assign(topics.begin(), topics.end());
    return members;
}

} // namespace

Result<std::shared_ptr<Handle>> AdminClient::coordinators() const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_coordinators) {
        // Without a group.id, librdkafka crashes when a broker responds NOT_COORDINATOR. The client never joins this
        // group. But it looks up the group's coordinator, which makes Kafka create __consumer_offsets. So the client is
        // created only when it is needed.
        auto client = Handle::open(m_context, {{"group.id", "minikafka-onlooker"}, {"enable.auto.commit", "false"}});
        if (!client)
            return fail(client.error());
        m_coordinators = std::move(*client);
    }
    m_coordinators->forgetTrouble();
    return m_coordinators;
}

void AdminClient::noteRefusal(const std::shared_ptr<Handle>& client, const Error& error) const
{
    // librdkafka keeps asking a former coordinator as long as that broker runs. Only a new client finds the new one.
    const std::scoped_lock lock(m_mutex);
    if (m_coordinators == client && error.message == errorOf(RD_KAFKA_RESP_ERR_NOT_COORDINATOR).message)
        m_coordinators.reset();
}

Result<Offsets> AdminClient::askCoordinator(int timeoutMs, const Send& send, auto groupsOf) const
{
    const auto client = coordinators();
    if (!client)
        return fail(client.error());
    const auto answer = request(**client, timeoutMs, send);
    auto group = answer ? groupIn(groupsOf, answer->get()) : fail(answer.error());
    if (group)
        return std::move(group->second);
    noteRefusal(*client, group.error());
    return fail(group.error());
}

Result<GroupList> AdminClient::listGroups() const
{
    const auto answer = request(*m_handle, briefMs, rd_kafka_ListConsumerGroups);
    if (!answer)
        return fail(answer.error());
    GroupList list{.groups = {}, .isWhole = itemsOf(rd_kafka_ListConsumerGroups_result_errors, answer->get()).empty()};
    for (const auto* listing : itemsOf(rd_kafka_ListConsumerGroups_result_valid, answer->get())) {
        const std::string name = textOf(rd_kafka_ConsumerGroupListing_group_id(listing));
        list.groups[name] = {{.group = name,
                              .state = stateOf(rd_kafka_ConsumerGroupListing_state(listing)),
                              .generation = unknownGeneration}};
    }
    if (list.groups.size() > maxGroups)
        list.groups.erase(std::next(list.groups.begin(), maxGroups), list.groups.end());
    return list;
}

Result<GroupList> AdminClient::describeGroups() const
{
    auto list = listGroups();
    if (!list || list->groups.empty())
        return list;
    const auto client = coordinators();
    if (!client)
        return fail(client.error());
    addMembers(**client, *list);
    addCommits(*client, *list, nullptr);

    // With OffsetFetch before version 6, as on Kafka 2.3, librdkafka 2.0 turns "all partitions" into "none".
    // So if no group seems to have committed, ask again and name every partition.
    if (std::ranges::all_of(list->groups, [](const auto& it) { return it.second.commits == Offsets{}; })) {
        const auto known = layout();
        if (!known)
            return fail(known.error());
        if (const Partitions everywhere = partitionsOf(*known); !everywhere.empty())
            addCommits(*client, *list, listOf(everywhere).get());
    }
    return list;
}

void AdminClient::addMembers(const Handle& client, GroupList& list) const
{
    std::vector<Send> sends;
    for (const auto& [name, facts] : list.groups) {
        if (facts.description.state == group::State::Empty)
            continue;
        sends.emplace_back([id = name.c_str()](auto on, auto options, auto queue) mutable {
            rd_kafka_DescribeConsumerGroups(on, &id, 1, options, queue);
        });
    }
    for (const AdminEvent& answer : requestAll(client, briefMs, sends)) {
        if (rd_kafka_event_error(answer.get()) != RD_KAFKA_RESP_ERR_NO_ERROR)
            continue;
        for (const auto* group : itemsOf(rd_kafka_DescribeConsumerGroups_result_groups, answer.get())) {
            const auto found = list.groups.find(textOf(rd_kafka_ConsumerGroupDescription_group_id(group)));
            if (found == list.groups.end() || rd_kafka_ConsumerGroupDescription_error(group))
                continue;
            // A librdkafka before 2.10 asks only about classic groups, and is told that any other is dead.
            if (rd_kafka_ConsumerGroupDescription_state(group) == RD_KAFKA_CONSUMER_GROUP_STATE_DEAD) {
                GroupDescription& listed = found->second.description;
                listed.hasUnknownMembers = true;
                listed.type = group::Type::Consumer;
                listed.state = listed.state == group::State::Stable ? listed.state : group::State::Reconciling;
                continue;
            }
            // Set the state again, because an older broker lists its groups without their states.
            found->second.description.state = stateOf(rd_kafka_ConsumerGroupDescription_state(group));
            found->second.description.protocol = textOf(rd_kafka_ConsumerGroupDescription_partition_assignor(group));
            found->second.description.members = membersOf(group);
        }
    }
}

void AdminClient::addCommits(const std::shared_ptr<Handle>& client, GroupList& list,
                             const rd_kafka_topic_partition_list_t* partitions) const
{
    std::vector<Send> sends;
    for (auto& [name, facts] : list.groups) {
        facts.commits.reset();
        sends.push_back(askForCommits(name, partitions));
    }
    for (const AdminEvent& answer : requestAll(*client, briefMs, sends)) {
        auto group = groupIn(rd_kafka_ListConsumerGroupOffsets_result_groups, answer.get());
        if (!group)
            noteRefusal(client, group.error());
        else if (list.groups.contains(group->first))
            list.groups.at(group->first).commits = std::move(group->second);
    }
}

Result<std::optional<Offset>> AdminClient::committed(const std::string& group, const TopicPartition& where) const
{
    const Send send = askForCommits(group, listOf({where}).get());
    const auto found
        = withRetries([&] { return askCoordinator(briefMs, send, rd_kafka_ListConsumerGroupOffsets_result_groups); });
    if (!found && found.error().code != ErrorCode::NotFound)
        return fail(found.error());
    return found && !found->empty() ? std::optional(found->begin()->second) : std::nullopt;
}

Result<void> AdminClient::commit(const std::string& group, const TopicPartition& where, Offset offset) const
{
    auto* wanted = rd_kafka_AlterConsumerGroupOffsets_new(group.c_str(), listOf({where}, offset).get());
    const Send send = sendOne(rd_kafka_AlterConsumerGroupOffsets, wanted, rd_kafka_AlterConsumerGroupOffsets_destroy);
    return withRetries([&]() -> Result<void> {
        const auto done = askCoordinator(longMs, send, rd_kafka_AlterConsumerGroupOffsets_result_groups);
        if (!done && done.error().code == ErrorCode::NotFound) // The coordinator may not know a new topic yet.
            return fail(ErrorCode::Unavailable, done.error().message);
        return done ? Result<void>{} : fail(done.error());
    });
}

Result<void> AdminClient::forgetCommits(const std::string& group, const Partitions& partitions) const
{
    auto* wanted = rd_kafka_DeleteConsumerGroupOffsets_new(group.c_str(), listOf(partitions).get());
    const Send send = sendOne(rd_kafka_DeleteConsumerGroupOffsets, wanted, rd_kafka_DeleteConsumerGroupOffsets_destroy);
    const auto done
        = withRetries([&] { return askCoordinator(longMs, send, rd_kafka_DeleteConsumerGroupOffsets_result_groups); });
    return done ? Result<void>{} : fail(done.error());
}

} // namespace minikafka::remote
