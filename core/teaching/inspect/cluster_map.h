// What the cluster map draws: the producers, the brokers with their replicas, and the groups with their members.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/teaching/inspect/flows.h"
#include "core/teaching/narration/group_view.h"
#include "core/teaching/narration/receipts.h"

namespace minikafka {

/// The partitions that the map has room to draw as strips, and which offsets of each.
using MapView = std::vector<View>;

struct MapClient {
    std::string name; ///< The window's producer of a topic is named after that topic.
    Origin origin = Origin::Window;
    std::vector<Flow> flows = {}; ///< The partitions that it writes to or reads from.
    std::optional<MemberCard> member = {};
    // Only for one of the window's producers.
    Acks acks = Acks::All;
    int producingPerSecond = 0;

    std::string service = {}; ///< Set if this is the producer of a service's instance.

    [[nodiscard]] bool isWindowsOwn() const { return origin == Origin::Window && service.empty(); }
};

struct MapGroup {
    std::optional<std::string> name; ///< Without a name, it holds the consumers that are in no group.
    std::vector<std::string> topics = {};
    group::State state = group::State::Empty;
    TotalLag lag = {}; ///< On all its topics together.
    std::int64_t partitions = 0;
    std::vector<MapClient> consumers = {};
    bool hasUnknownMembers = false;
    bool isQueue = false;
};

struct ClusterMap {
    static constexpr std::size_t maxGroups = 500;

    ClusterOverview cluster;
    ClusterHealth health;
    std::vector<MapClient> producers; ///< The window's own come first.
    std::vector<MapGroup> groups;     ///< In natural order.
    std::int64_t groupsLeftOut = 0;   ///< Those past `maxGroups`.
    std::int64_t lostRecords = 0;     ///< Acknowledged records that elections have lost.
    /// For the partitions of the MapView. A real cluster's have offsets but no records, and only if they are in the
    /// ISR.
    std::map<TopicPartition, std::vector<ReplicaSnapshot>> replicas;
};

struct MapSources {
    const ClusterInfo& cluster;
    Inspect& inspector;
    const TeachingClients& clients;
    const HostedMembers* hosted; ///< The members that use HTTP. May be null.
    const Receipts& receipts;
};

/// `selectedTopic` is the topic that the window's buttons act on. Its producer is always on the map, if `mayProduce`.
[[nodiscard]] ClusterMap mapOf(const MapSources& from, const Flows& flows, const MapView& view,
                               const std::string& selectedTopic, bool mayProduce);

} // namespace minikafka
