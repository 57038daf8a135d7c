#include "core/teaching/commands/facts/facts.h"

#include "core/teaching/commands/facts/fact.h"

namespace minikafka {
namespace {

bool spansPartitions(const Subject& it)
{
    return it.question.partition == anyPartition && it.cluster.partitionCount(it.question.topic) > 1;
}

Result<void> lookUpTopic(Subject& it)
{
    const auto topic = answerOf<TopicInfo>([&](auto reply) { it.cluster.describeTopic(it.question.topic, reply); });
    if (!topic)
        return fail(topic.error());
    it.topic = *topic;
    it.partitions = topic->partitions;
    it.log = topic->total();
    return {};
}

Result<void> lookUpLog(Subject& it)
{
    const Command& question = it.question;
    if (spansPartitions(it) && it.needsOnePartition)
        return needsPartition(question.topic, it.cluster.partitionCount(question.topic));
    if (spansPartitions(it))
        return lookUpTopic(it);
    const auto broker = answerOf<CommittedResponse>(
        [&](auto reply) { it.cluster.committed({}, {question.topic, question.partition}, question.group, reply); });
    if (!broker)
        return fail(broker.error());
    it.partitions = {broker->partition};
    it.log = broker->partition;
    it.committed = broker->committed;
    return {};
}

Result<void> lookUpReplicas(Subject& it)
{
    if (auto found = lookUpTopic(it); !found)
        return found;
    const int partition = it.question.partition;
    const auto count = static_cast<int>(it.partitions.size());
    const bool isWhole = partition == anyPartition && count > 1;
    if (it.partitions.front().assignment && (isWhole || partition >= count))
        return needsPartition(it.topic.name, count);
    if (partition >= count)
        return fail(ErrorCode::InvalidArgument, it.topic.name, " has no partition ", partition, ".");
    if (isWhole && it.needsOnePartition)
        return fail(ErrorCode::InvalidArgument,
                    "Each partition has its own. Say which, as in partition=0, or ask: replicas " + it.topic.name);
    if (!isWhole) {
        it.log = it.topic.partitions.at(static_cast<std::size_t>(std::max(partition, 0)));
        it.partitions = {it.log};
    }
    return {};
}

Result<void> checkGroupExists(const Subject& it)
{
    if (it.clients.hasGroupOn(it.question.topic, it.question.group)
        || std::ranges::count(it.facts.groupsOf(it.question.topic), it.question.group) > 0)
        return {};
    return fail(ErrorCode::NotFound, "No group \"", it.question.group, "\" reads ", it.question.topic, ".");
}

Result<void> lookUpConsumer(Subject& it)
{
    if (auto found = lookUpLog(it); !found)
        return found;
    it.consumer = it.clients.findConsumer(it.question.topic, it.question.group, it.log.partition);
    it.ledger = it.consumer ? &it.consumer->ledger() : nullptr;
    it.summary = it.ledger ? it.ledger->summary(it.committed) : LedgerSummary{};
    return it.committed || it.consumer ? Result<void>{} : checkGroupExists(it);
}

Result<void> lookUpMembers(Subject& it)
{
    if (auto found = lookUpTopic(it).then([&] { return checkGroupExists(it); }); !found)
        return found;
    const auto listed = answerOf<GroupsResponse>([&](auto reply) { it.cluster.listGroups(it.topic.name, reply); });
    if (!listed)
        return fail(listed.error());
    it.view = viewGroup(it.cluster, it.clients, it.hosted, it.topic, listed->groups, it.question.group);
    it.summary = it.view->ledger;
    it.committed = 0;
    for (const PartitionLane& lane : it.view->lanes) // The total is known only if every partition has a commit.
        it.committed = it.committed && lane.committed ? std::optional(*it.committed + *lane.committed) : std::nullopt;
    return {};
}

Result<void> lookUpQueue(Subject& it)
{
    const Command& question = it.question;
    if (auto found = lookUpTopic(it).then([&] { return checkGroupExists(it); }); !found)
        return found;
    it.view = viewGroup(it.cluster, it.clients, it.hosted, it.topic, {}, question.group);
    if (!it.view->queue)
        return refuse(question.group, " is a consumer group, and this question is for a share group.");
    const auto count = static_cast<int>(it.partitions.size());
    if (question.partition >= count || (spansPartitions(it) && it.needsOnePartition))
        return count > 1 ? needsPartition(question.topic, count)
                         : refuse(question.topic, " has no partition ", question.partition, ".");

    it.summary = it.view->ledger;
    if (!spansPartitions(it)) {
        it.log = it.topic.partitions.at(static_cast<std::size_t>(std::max(question.partition, 0)));
        it.partitions = {it.log};
        const TeachingQueue* own = it.clients.findQueue(question.topic, question.group);
        it.ledger = own ? &own->ledger(it.log.partition) : nullptr;
        it.summary = it.ledger ? it.ledger->summary({}) : LedgerSummary{};
    }
    for (const PartitionInfo& log : it.partitions) {
        if (const auto& queue = it.view->lanes.at(static_cast<std::size_t>(log.partition)).queue)
            it.queues.push_back(*queue);
    }
    return {};
}

Result<void> lookUp(Subject& it, Scope scope)
{
    if ((scope == Scope::Group || scope == Scope::Members)
        && it.cluster.shareGroupsOn(it.question.topic).contains(it.question.group))
        scope = Scope::Queue;
    switch (scope) {
    case Scope::Queue: return lookUpQueue(it);
    case Scope::Topic: return lookUpTopic(it);
    case Scope::Log: return lookUpLog(it);
    case Scope::Replicas: return lookUpReplicas(it);
    case Scope::Members: return lookUpMembers(it);
    case Scope::Group: return spansPartitions(it) && !it.needsOnePartition ? lookUpMembers(it) : lookUpConsumer(it);
    case Scope::Service:
        it.service = it.clients.services().named(it.ask.service);
        return it.service ? Result<void>{} : fail(it.clients.services().noSuchService(it.ask.service));
    case Scope::Cluster: break;
    }
    return {};
}

/// Adds a note to `reading` if a partition is offline. Fails if the figures of that partition are not known.
Result<Reading> withOfflineNote(Reading reading, const Subject& subject)
{
    std::string offline;
    for (const PartitionInfo& it : subject.partitions) {
        if (!it.hasKnownEnds())
            return fail(ErrorCode::Unavailable, "Partition ", it.partition, " of ", subject.question.topic,
                        " is offline, so that is not known.");
        if (it.isOffline)
            append(offline, offline.empty() ? "" : ", ", "P", it.partition);
    }
    if (!offline.empty())
        append(reading.text, " (as last known; offline: ", offline, ")");
    return reading;
}

} // namespace

const std::vector<Fact>& allFacts()
{
    static const std::vector<Fact> facts = [] {
        std::vector<Fact> all;
        for (const auto& table :
             {logFacts(), groupFacts(), queueFacts(), replicaFacts(), serviceFacts(), activityFacts()})
            all.insert(all.end(), table.begin(), table.end());
        return all;
    }();
    return facts;
}

const Fact& factOf(const command::Ask& ask)
{
    return *std::ranges::find(allFacts(), ask.fact, &Fact::name);
}

void Facts::observe(const Event& event)
{
    m_receipts.observe(event);
    m_counts.observe(event);
}

void Facts::startCounting()
{
    m_receipts.startCounting();
    m_counts.reset();
    m_measured.clear();
}

void Facts::noteMeasured(const command::Measure& measure)
{
    for (const Experiment experiment : allExperiments) {
        if (measure.experiment.value_or(experiment) == experiment)
            ++m_measured[experiment];
    }
}

Result<Reading> Facts::measure(const Command& question) const
{
    const auto& ask = std::get<command::Ask>(question.action);
    const Fact& fact = factOf(ask);
    Subject subject{m_from, question, ask, *this, m_counts, m_measured, (fact.traits & OnePartition) != 0};
    if (const auto found = lookUp(subject, fact.scope); !found)
        return fail(found.error());
    const auto reading = fact.measure(subject);
    return reading && (fact.traits & FromLog) != 0 ? withOfflineNote(*reading, subject) : reading;
}

std::vector<std::string> Facts::topics() const
{
    std::vector<std::string> names;
    m_from.cluster.listTopics([&](const Result<std::vector<TopicInfo>>& listed) {
        for (const TopicInfo& topic : listed.value_or(std::vector<TopicInfo>{}))
            names.push_back(topic.name);
    });
    return names;
}

std::vector<std::string> Facts::groupsOf(const std::string& topic) const
{
    const auto own = m_from.clients.groupsOn(topic);
    std::set<std::string, NaturalOrder> names(own.begin(), own.end());
    names.merge(m_from.cluster.shareGroupsOn(topic));
    m_from.cluster.listGroups(topic, [&](const Result<GroupsResponse>& listed) {
        for (const GroupInfo& group : listed.value_or(GroupsResponse{}).groups)
            names.insert(group.group);
    });
    return {names.begin(), names.end()};
}

std::string Facts::guessGroup(const std::string& topic, const std::string& typed) const
{
    constexpr std::size_t mostCompared = 100; // Among more names, some are always similar, and to compare them is slow.
    if (typed.empty() || m_from.clients.hasGroupOn(topic, typed)
        || m_from.clients.consumersOf(topic).size() > mostCompared)
        return {};
    const std::vector<std::string> groups = groupsOf(topic);
    return std::ranges::count(groups, typed) > 0 ? "" : didYouMean(typed, groups);
}

} // namespace minikafka
