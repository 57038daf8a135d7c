// Facts about what clients and the speed lab have done.
#include "core/teaching/commands/facts/fact.h"

namespace minikafka {
namespace {

Reading waitingFetchCount(const Subject& it)
{
    std::int64_t waiting = 0;
    for (const PartitionInfo& log : it.partitions)
        waiting += it.inspector.waitingFetchesOn({it.question.topic, log.partition});
    return waiting;
}

const ConsumerCounts& consumerCounts(const Subject& it)
{
    return valueOrEmpty(it.counts.groups, it.question.group);
}

} // namespace

std::vector<Fact> activityFacts()
{
    using It = const Subject&;
    // clang-format off
    return {
        {"waiting", "TOPIC", "How many fetches wait for a record.",
         Scope::Log, TakesPartition | NeedsGroupProtocol, waitingFetchCount},
        {"woken", "TOPIC", "How many waiting fetches an append has woken.",
         Scope::Log, NeedsGroupProtocol, [](It it) { return it.counts.woken; }},
        {"crashes", "TOPIC GROUP", "How often the consumer has crashed.",
         Scope::Group, NoTraits, [](It it) { return consumerCounts(it).crashes; }},
        {"poison-crashes", "TOPIC GROUP", "How many of those crashes a bad record caused.",
         Scope::Group, NoTraits, [](It it) { return consumerCounts(it).poisonCrashes; }},
        {"commit-at-crash", "TOPIC GROUP", "The committed offset at the first crash.",
         Scope::Group, NoTraits, [](It it) { return consumerCounts(it).commitAtCrash; }},
        {"commits", "TOPIC GROUP", "How many commits and resets the group has had.",
         Scope::Group, NoTraits, [](It it) { return consumerCounts(it).commits; }},
        {"resets", "TOPIC GROUP", "How many of those did not come from its own consumer.",
         Scope::Group, NoTraits, [](It it) { return consumerCounts(it).resets; }},
        {"auto-resets", "TOPIC GROUP", "How often auto.offset.reset made the consumer jump.",
         Scope::Group, NoTraits, [](It it) { return consumerCounts(it).autoResets; }},
        {"http-produced", "TOPIC", "How many records were produced over HTTP.",
         Scope::Log, NoTraits, [](It it) { return it.counts.httpProduced; }},
        {"http-consumed", "TOPIC", "How many records were consumed over HTTP.",
         Scope::Log, NoTraits, [](It it) { return it.counts.httpConsumed; }},
        {"http-fetches", "TOPIC", "How many consume requests came over HTTP, empty ones too.",
         Scope::Log, NoTraits, [](It it) { return it.counts.httpFetches; }},
        {"http-empty-fetches", "TOPIC", "How many of those got no record.",
         Scope::Log, NoTraits, [](It it) { return it.counts.httpEmptyFetches; }},
        {"http-commits", "TOPIC", "How many commits came over HTTP.",
         Scope::Log, NoTraits, [](It it) { return it.counts.httpCommits; }},
        {"measured", "[append|batch|cache|ack|index]",
         "How often that experiment has run. With no name, how many of them have.",
         Scope::Cluster, TakesExperiment,
         [](It it) { return it.ask.experiment ? valueOrEmpty(it.measured, *it.ask.experiment) : ssize(it.measured); }},
    };
    // clang-format on
}

} // namespace minikafka
