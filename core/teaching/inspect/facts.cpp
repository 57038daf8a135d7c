#include "core/teaching/inspect/facts.h"

#include "core/base/text/text.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {
namespace {

Reading countAndNames(const std::vector<std::string>& names)
{
    Reading reading = plain(std::ssize(names));
    for (const std::string& name : names)
        append(reading.text, &name == names.data() ? ": " : ", ", groupLabel(name));
    return reading;
}

Reading timesProcessed(const Ledger& ledger, OffsetRange offsets)
{
    std::optional<std::int64_t> fewest;
    std::int64_t most = 0;
    for (const LedgerRun& run : ledger.runs(offsets, {})) {
        fewest = std::min(run.times, fewest.value_or(run.times));
        most = std::max(run.times, most);
    }
    const std::int64_t least = fewest.value_or(0);
    return {static_cast<double>(least), static_cast<double>(most),
            least == most ? concat(most) : concat(least, " to ", most)};
}

Reading wholeLedger(const Ledger& ledger, const CommittedResponse& broker)
{
    constexpr std::size_t mostRuns = 50;
    const auto runs = ledger.runs({broker.partition.logStartOffset, broker.partition.highWatermark}, broker.committed,
                                  mostRuns + 1);
    std::string text;
    for (const LedgerRun& run : std::span(runs).first(std::min(runs.size(), mostRuns))) {
        if (run.fate != Fate::Pending)
            append(text, offsetsLabel(run.offsets), ": ", fateLabel(run), "\n");
    }
    append(text, runs.size() > mostRuns ? "…\n" : "", ledgerSentence(ledger.summary(broker.committed)));
    return {{}, {}, text};
}

} // namespace

Reading plain(std::optional<std::int64_t> number)
{
    const auto value = number ? std::optional(static_cast<double>(*number)) : std::nullopt;
    return {value, value, number ? concat(*number) : "none"};
}

std::optional<Reading> pick(const NamedNumbers& numbers, std::string_view fact)
{
    const auto* found = std::find_if(numbers.begin(), numbers.end(), [&](const auto& it) { return it.first == fact; });
    return found == numbers.end() ? std::nullopt : std::optional(plain(found->second));
}

void Facts::noteMeasured(const command::Measure& measure)
{
    for (const Experiment experiment : allExperiments) {
        if (measure.experiment.value_or(experiment) == experiment)
            ++m_measured[experiment];
    }
}

Result<Reading> Facts::measure(const Command& question)
{
    const auto& ask = std::get<command::Ask>(question.action);
    if (ask.fact == "topics")
        return countAndNames(topics());
    if (ask.fact == "measured" && !ask.experiment)
        return plain(std::ssize(m_measured));
    if (ask.fact == "measured")
        return plain(hasMeasured(*ask.experiment) ? m_measured.at(*ask.experiment) : 0);
    if (isAboutReplicas(ask.fact))
        return remoteBrokers ? ofAssignments(question) : ofReplicas(question);
    if (ask.fact == "settings")
        return settingsOf(question.topic);
    if (ask.fact == "present") {
        const auto count = m_broker.countRecords(question.topic, ask.offsets, question.partition);
        return count ? Result<Reading>(plain(*count)) : fail(count.error());
    }

    constexpr auto aboutMembers = std::to_array<std::string_view>(
        {"partitions", "describe", "members", "idle", "stable", "generation", "evictions", "owner-evictions", "fenced",
         "out-of-order", "processing", "split-keys"});
    if (std::find(aboutMembers.begin(), aboutMembers.end(), ask.fact) != aboutMembers.end()
        || (question.partition == anyPartition && m_broker.partitionCount(question.topic) > 1))
        return ofWholeTopic(question);

    Result<CommittedResponse> broker;
    m_broker.committed({}, {question.topic, question.partition}, question.group,
                       [&](Result<CommittedResponse> it) { broker = std::move(it); });
    if (!broker)
        return fail(broker.error());
    if (auto reading = ofTopic(question.topic, ask, broker->partition))
        return mindingOffline(*reading, ask.fact, question.topic, std::span(&broker->partition, 1));

    if (!broker->committed && !m_clients.findConsumer(question.topic, question.group, broker->partition.partition)) {
        const auto groups = groupsOf(question.topic);
        if (std::find(groups.begin(), groups.end(), question.group) == groups.end())
            return fail(ErrorCode::NotFound, concat("No group \"", question.group, "\" reads ", question.topic, "."));
    }
    return ofGroup(question, *broker);
}

std::optional<Reading> Facts::ofTopic(const std::string& topic, const command::Ask& ask, const PartitionInfo& partition)
{
    TopicCounts& counts = m_counts[topic];
    const NamedNumbers numbers{{"end", partition.highWatermark},
                               {"start", partition.logStartOffset},
                               {"records", partition.recordCount},
                               {"segments", partition.segmentCount},
                               {"active", partition.activeSegment},
                               {"batches", partition.batchCount},
                               {"bytes", partition.sizeBytes},
                               {"found", counts.found},
                               {"found-in-rebuilt", counts.isFoundInRebuilt ? 1 : 0},
                               {"compressed", counts.compressed},

                               {"tears", counts.harms[Corruption::TearLastWrite]},
                               {"flips", counts.harms[Corruption::FlipBit]},
                               {"deleted-indexes", counts.harms[Corruption::DeleteIndex]},
                               {"producing", m_clients.producingRate(topic)},
                               {"lingering", m_clients.producerState(topic).lingering},
                               {"waiting", m_broker.waitingFetchesOn({topic, partition.partition})},
                               {"woken", counts.woken},
                               {"http-produced", counts.httpProduced},
                               {"http-consumed", counts.httpConsumed},
                               {"http-fetches", counts.httpFetches},
                               {"http-empty-fetches", counts.httpEmptyFetches},
                               {"http-commits", counts.httpCommits}};
    if (auto number = pick(numbers, ask.fact))
        return number;
    if (ask.fact == "groups")
        return countAndNames(groupsOf(topic));
    if (ask.fact == "readers") {
        const auto& consumers = m_clients.consumersOf(topic, partition.partition);
        return plain(std::count_if(consumers.begin(), consumers.end(), [&](const auto& it) {
            return timesProcessed(it.second->ledger(), ask.offsets).lowest > 0;
        }));
    }
    return std::nullopt;
}

Result<Reading> Facts::settingsOf(const std::string& topic)
{
    Result<TopicInfo> info;
    m_broker.describeTopic(topic, [&](Result<TopicInfo> it) { info = std::move(it); });
    if (!info)
        return fail(info.error());
    std::string text = concat("format=", info->format,
                              info->partitions.size() > 1 ? concat("\npartitions=", info->partitions.size()) : "",
                              info->replicaCount() > 1 ? concat("\nreplicas=", info->replicaCount()) : "");
    for (const auto& [name, value] : info->isSegmented() ? withDefaults(info->settings)
                                     : info->isRemote()  ? info->settings
                                                         : TopicSettings{})
        append(text, "\n", name, "=", value, info->settings.contains(name) ? "" : " (default)");
    return Reading{{}, {}, text};
}

Reading Facts::ofGroup(const Command& question, const CommittedResponse& broker)
{
    static const Ledger blank;
    const auto& ask = std::get<command::Ask>(question.action);
    const TeachingConsumer* consumer
        = m_clients.findConsumer(question.topic, question.group, broker.partition.partition);
    const Ledger& ledger = consumer ? consumer->ledger() : blank;
    if (ask.fact == "ledger")
        return wholeLedger(ledger, broker);
    if (ask.fact == "processed")
        return timesProcessed(ledger, ask.offsets);

    if (ask.fact == "lag" && broker.partition.isOffline)
        return {{}, {}, "unknown (the partition is offline)"};

    const LedgerSummary summary = ledger.summary(broker.committed);
    if (const double total = summary.total.value_or(0); ask.fact == "total")
        return {total, total, decimal(total)};

    const ConsumerState state = consumer ? consumer->state() : ConsumerState{};
    if (auto count = ofCounts(m_counts[question.topic].groups[question.group], ask.fact))
        return *count;
    const bool hasLag = broker.committed && broker.partition.hasLagFrom(*broker.committed);
    const NamedNumbers numbers{
        {"committed", broker.committed},
        {"position", state.position},
        {"lag", hasLag ? std::optional(broker.partition.lagFrom(*broker.committed)) : std::nullopt},
        {"done", summary.once + summary.repeated},
        {"repeated", summary.repeated},
        {"lost", summary.never},
        {"skipped", summary.skipped},
        {"dead-letters", summary.deadLetters},
        {"consuming", state.perSecond}};
    return pick(numbers, ask.fact).value_or(plain(std::nullopt));
}

std::vector<std::string> Facts::topics()
{
    std::vector<std::string> names;
    m_broker.listTopics([&](const Result<std::vector<TopicInfo>>& listed) {
        for (const TopicInfo& topic : listed.value_or(std::vector<TopicInfo>{}))
            names.push_back(topic.name);
    });
    return names;
}

std::vector<std::string> Facts::groupsOf(const std::string& topic)
{
    std::vector<std::string> names;
    m_broker.listGroups(topic, [&](const Result<GroupsResponse>& listed) {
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
