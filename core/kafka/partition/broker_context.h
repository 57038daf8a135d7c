// What all parts of one broker share.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/api/counters.h"
#include "core/kafka/api/event.h"
#include "core/kafka/partition/broker_registry.h"
#include <set>

namespace minikafka {

class Partition;

struct BrokerContext {
    FileSystem& disk;
    Clock& clock;
    /// The followers' fetches and the groups' sessions use this clock. The window can pause it and step it.
    Clock& pacedClock;
    Durability durability;
    /// In a sandbox nothing runs in the background, so that a replay gives the same bytes.
    bool isSandbox;
    EventSink events;
    BrokerRegistry registry;
    BrokerSettings settings = {};
    /// Called when a partition has a new high watermark or a new leader, since a request may be waiting for that.
    /// It must not call the partition back.
    std::function<void(const TopicPartition&)> changed = [](const TopicPartition&) {};
    /// Called when a partition that is being reassigned may be ready to finish. It must not call the partition back.
    std::function<void(const TopicPartition&)> reassignmentAdvanced = [](const TopicPartition&) {};
    /// Called when a log that has open transactions starts to be served. It must not call the partition back.
    std::function<void(const TopicPartition&)> foundOpenTransactions = [](const TopicPartition&) {};

    /// Called before each append to a partition. If it fails, so does the append.
    std::function<Result<void>(Partition&)> beforeAppend = [](Partition&) { return Result<void>{}; };
    /// A consumer group cannot have the name of a share group.
    std::function<bool(const std::string&)> isShareGroup = [](const std::string&) { return false; };
    BrokerCounters counters = {};
    /// Whether a large plain log is read between other requests. Its topic is offline until that is done.
    bool readsInSlices = false;
    std::set<std::string, std::less<>> topicsBeingRead = {};
    std::size_t partitionsMade = 0; ///< It never falls, so there cannot be more partitions than this.

    /// Emits an event that concerns no group.
    void announce(Origin origin, const TopicPartition& where, Event::What what) const
    {
        events({origin, where, {}, std::move(what)});
    }
    void reportProblem(const TopicPartition& where, std::string text) const
    {
        announce(Origin::Broker, where, event::Problem{std::move(text)});
    }
    /// Reports a problem once, however often it is met. `last` remembers it. An empty text says that it is over.
    void reportOnce(const TopicPartition& where, const std::string& text, std::string& last) const
    {
        if (std::exchange(last, text) != text && !text.empty())
            reportProblem(where, text);
    }
};

} // namespace minikafka
