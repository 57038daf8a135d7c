// What all parts of one broker share.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/api/event.h"
#include "core/kafka/partition/broker_registry.h"

namespace minikafka {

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
    ReplicationSettings settings = {};
    /// Called when a partition has a new high watermark or a new leader, since a request may be waiting for that.
    /// It must not call the partition back.
    std::function<void(const TopicPartition&)> changed = [](const TopicPartition&) {};

    void reportProblem(const TopicPartition& where, std::string text) const
    {
        events({Origin::Broker, where, {}, event::Problem{std::move(text)}});
    }
};

} // namespace minikafka
