// What all the replicated partitions of one data folder share.
#pragma once

#include "core/cluster/event.h"
#include "core/io/files.h"
#include "core/replicas/roster.h"

namespace minikafka {

struct ReplicationContext {
    FileSystem& disk;
    Clock& clock;
    /// Fetches travel on this one, and followers fall behind by it. The window can stop it and step it.
    Clock& pacedClock;
    Durability durability;
    const EventSink& events;
    Roster roster;
    ReplicationSettings settings = {};
    /// A partition has another watermark or another leader, so somebody's wait may be over. It must not call back.
    std::function<void(const TopicPartition&)> changed = [](const TopicPartition&) {};
};

} // namespace minikafka
