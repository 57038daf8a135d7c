// What all the replicated partitions of one data folder share.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/api/event.h"
#include "core/kafka/partition/broker_registry.h"

namespace minikafka {

struct ReplicationContext {
    FileSystem& disk;
    Clock& clock;
    /// Fetches travel on this one, and followers fall behind by it. The window can stop it and step it.
    Clock& pacedClock;
    Durability durability;
    const EventSink& events;
    BrokerRegistry registry;
    ReplicationSettings settings = {};
    /// A partition has another watermark or another leader, so somebody's wait may be over. It must not call back.
    std::function<void(const TopicPartition&)> changed = [](const TopicPartition&) {};
};

} // namespace minikafka
