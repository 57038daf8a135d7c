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

Fact ofConsumer(std::string_view name, std::string_view summary, auto ConsumerCounts::* count)
{
    const auto measure
        = [count](const Subject& it) { return valueOrEmpty(it.counts.groups, it.question.group).*count; };
    return {name, "TOPIC GROUP", summary, Scope::Group, NoTraits, measure};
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
        ofConsumer("crashes", "How often the consumer has crashed.", &ConsumerCounts::crashes),
        ofConsumer("poison-crashes", "How many of those crashes a bad record caused.", &ConsumerCounts::poisonCrashes),
        ofConsumer("commit-at-crash", "The committed offset at the first crash.", &ConsumerCounts::commitAtCrash),
        ofConsumer("commits", "How many commits and resets the group has had.", &ConsumerCounts::commits),
        ofConsumer("resets", "How many of those did not come from its own consumer.", &ConsumerCounts::resets),
        ofConsumer("auto-resets", "How often auto.offset.reset made the consumer jump.", &ConsumerCounts::autoResets),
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
        {"followed", "", "How many of the followed record's 8 stops have been shown.",
         Scope::Cluster, NeedsPartitionAdmin,
         [](It it) { const auto journey = it.follower.journey(); return journey ? journey->stopsPassed() : 0; }},
        {"measured", "[append|batch|cache|ack|index]",
         "How often that experiment has run. With no name, how many of them have.",
         Scope::Cluster, TakesExperiment,
         [](It it) { return it.ask.experiment ? valueOrEmpty(it.measured, *it.ask.experiment) : ssize(it.measured); }},
    };
    // clang-format on
}

} // namespace minikafka
