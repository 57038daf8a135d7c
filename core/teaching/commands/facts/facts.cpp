#include "core/teaching/commands/facts/facts.h"

#include "core/teaching/commands/facts/fact.h"

namespace minikafka {
namespace {

/// Adds a note to `reading` if a partition is offline. Fails if the figures of that partition are not known.
Result<Reading> withOfflineNote(Reading reading, const Subject& subject)
{
    std::string offline;
    for (const PartitionInfo& it : subject.partitions) {
        if (!it.hasKnownEnds())
            return fail(ErrorCode::Unavailable, concat("Partition ", it.partition, " of ", subject.question.topic,
                                                       " is offline, so that is not known."));
        if (it.isOffline)
            append(offline, offline.empty() ? "" : ", ", "P", it.partition);
    }
    if (!offline.empty())
        append(reading.text, " (as last known; offline: ", offline, ")");
    return reading;
}

} // namespace

Facts::Facts(ClusterInfo& cluster, Client& client, Inspect& inspector, const TeachingClients& clients,
             const HostedMembers* hosted)
    : m_cluster(cluster)
    , m_client(client)
    , m_inspector(inspector)
    , m_clients(clients)
    , m_hosted(hosted)
{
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
    Subject subject{question, ask, *this, m_cluster, m_client, m_inspector, m_clients, m_hosted, m_counts, m_measured};
    if (const auto found = subject.lookUp(fact.scope, fact.traits); !found)
        return fail(found.error());
    const auto reading = fact.measure(subject);
    return reading && (fact.traits & FromLog) != 0 ? withOfflineNote(*reading, subject) : reading;
}

std::vector<std::string> Facts::topics() const
{
    std::vector<std::string> names;
    m_cluster.listTopics([&](const Result<std::vector<TopicInfo>>& listed) {
        for (const TopicInfo& topic : listed.value_or(std::vector<TopicInfo>{}))
            names.push_back(topic.name);
    });
    return names;
}

std::vector<std::string> Facts::groupsOf(const std::string& topic) const
{
    std::vector<std::string> names;
    m_cluster.listGroups(topic, [&](const Result<GroupsResponse>& listed) {
        for (const GroupInfo& group : listed.value_or(GroupsResponse{}).groups)
            names.push_back(group.group);
    });
    for (const std::string& group : m_clients.groupsOn(topic))
        names.push_back(group);
    std::sort(names.begin(), names.end(), NaturalOrder());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

} // namespace minikafka
