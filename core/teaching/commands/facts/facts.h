// Answers questions such as `lag orders analytics`, from the cluster, the teaching clients and the events so far. The
// console prints the answers, and a lesson's goals compare them with numbers. Asking changes nothing.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/kafka/protocol/service.h"
#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/commands/command.h"
#include "core/teaching/commands/facts/event_counts.h"
#include "core/teaching/narration/group_view.h"
#include "core/teaching/narration/receipts.h"

namespace minikafka {

/// The answer to a question.
struct Reading {
    Reading(std::optional<double> least, std::optional<double> most, std::string words)
        : lowest(least)
        , highest(most)
        , text(std::move(words))
    {
    }
    /// These two are implicit, so that a fact can simply return its number.
    Reading(std::integral auto number)
        : Reading(static_cast<double>(number), static_cast<double>(number), std::to_string(number))
    {
    }
    template <std::integral Whole>
    Reading(std::optional<Whole> number) : Reading(number ? Reading(*number) : Reading({}, {}, "none"))
    {
    }

    /// They differ only for a question about several offsets. Both are empty if there is no number, as for a group
    /// that has no commit.
    std::optional<double> lowest;
    std::optional<double> highest;
    std::string text;
};

/// What the facts are read from.
struct FactSources {
    ClusterInfo& cluster; ///< It must answer each call before the call returns.
    Client& client;       ///< So must this, if a fact reads records.
    Inspect& inspector;
    const TeachingClients& clients;
    const RecordFollower& follower;
    const HostedMembers* hosted;             ///< Null for a real cluster.
    const wire::Service* kafka;              ///< Null for a real cluster.
    const ClusterInfo* realCluster;          ///< Null for our own broker.
    const TransactionProtocol* transactions; ///< Null for a real cluster.
};

class Facts {
public:
    explicit Facts(const FactSources& sources) : m_from(sources) {}

    void observe(const Event& event);
    /// Sets the facts that count events, such as `crashes`, back to 0.
    void startCounting();
    void noteMeasured(const command::Measure& measure);
    [[nodiscard]] bool hasMeasured(Experiment experiment) const { return m_measured.contains(experiment); }

    /// `question` must hold an Ask.
    Result<Reading> measure(const Command& question) const;
    [[nodiscard]] const Receipts& receipts() const { return m_receipts; }
    [[nodiscard]] std::vector<std::string> topics() const;
    [[nodiscard]] std::vector<std::string> groupsOf(const std::string& topic) const;
    /// If the topic has no such group, but one with a similar name: ` Did you mean "billing"?`. Otherwise empty.
    [[nodiscard]] std::string guessGroup(const std::string& topic, const std::string& typed) const;

private:
    FactSources m_from;
    Receipts m_receipts;
    EventCounts m_counts;
    std::map<Experiment, std::int64_t> m_measured; ///< How often each experiment has run.
};

} // namespace minikafka
