// A fact's table entry, and the Subject that it is measured on. The tables are in the files named *_facts.cpp.
#pragma once

#include "core/base/text/text.h"
#include "core/teaching/commands/facts/facts.h"

namespace minikafka {

/// What a fact is about, and so what is looked up before the fact is measured.
enum class Scope {
    Cluster,  ///< Nothing is looked up.
    Topic,    ///< Fills in `topic`.
    Log,      ///< Fills in `log`.
    Replicas, ///< Fills in `topic` and `log`.
    Group,    ///< Fills in `log`, `committed` and `summary`; and `consumer` for one partition, or `view` for several.
    Members,  ///< As Group, but always for the whole topic.
    Queue,    ///< As Group, but it must be a share group. Fills in `view` and `queues` too.
    Service,  ///< Fills in `service`.
};

/// Everything that a fact may read.
struct Subject : FactSources {
    const Command& question;
    const command::Ask& ask;
    const Facts& facts;
    const EventCounts& allCounts;
    const std::map<Experiment, std::int64_t>& measured;
    bool needsOnePartition;
    const TopicCounts& counts = allCounts.ofTopic(question.topic);

    TopicInfo topic = {};
    std::vector<PartitionInfo> partitions = {}; ///< The partition that the question names, or else all of them.
    PartitionInfo log = {};                     ///< That partition, or the total of them all.
    std::optional<Offset> committed = {};
    LedgerSummary summary = {};
    const TeachingConsumer* consumer = nullptr; ///< Null if the group has no consumer in the window.
    std::optional<GroupView> view = {};
    const Service* service = nullptr;
    const Ledger* ledger
        = nullptr; ///< Null unless the question is about one partition, and the group has a ledger there.
    std::vector<SharePartitionInfo> queues = {}; ///< A share group's state in each of `partitions`.
};

struct Fact {
    std::string_view name;
    std::string_view arguments; ///< As in CommandSpec.
    std::string_view summary;
    Scope scope;
    Traits traits;
    std::function<Result<Reading>(const Subject&)> measure;
};

std::vector<Fact> logFacts();
std::vector<Fact> groupFacts();
std::vector<Fact> queueFacts();
std::vector<Fact> replicaFacts();
std::vector<Fact> activityFacts();
std::vector<Fact> serviceFacts();

/// In the order in which `help` lists them.
[[nodiscard]] const std::vector<Fact>& allFacts();
[[nodiscard]] const Fact& factOf(const command::Ask& ask);

} // namespace minikafka
