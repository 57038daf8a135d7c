// What the pipeline view draws: one service, the topics around it, and the groups that read its output.
#pragma once

#include "core/teaching/actors/services/services.h"
#include "core/teaching/inspect/cluster_map.h"

namespace minikafka {

struct PipelineView {
    static constexpr int mostPartitions = 3;

    std::string service = {}; ///< If there is no such service, the first one that reads the selected topic.
    int firstPartition = 0;
    std::int64_t span = 10; ///< How many offsets of each partition fit.

    bool operator==(const PipelineView&) const = default;
};

struct StateRow {
    std::string key;
    std::string value;
    int partition = 0;
    bool isNewest = false;
};

struct InstanceCard {
    std::string name;
    ServiceInstance::Health health = ServiceInstance::Health::Running;
    bool isReplaced = false; ///< A newer instance has the same name.
    bool hasBatch = false;
    std::string activity = {};
    std::optional<ProducerIdAndEpoch> producer = {};
    std::optional<Milliseconds> transactionOpenFor = {};
    std::vector<int> partitions = {};

    // By partition.
    std::map<int, OffsetRange> read = {};
    std::map<int, OffsetRange> written = {};
    std::map<int, Offset> restoredTo = {}; ///< Only while it builds that partition's table.

    std::vector<StateRow> rows = {}; ///< Those that have changed last, in the order of their keys.
    std::int64_t rowCount = 0;
};

struct OutputReader {
    GroupView group;
    std::optional<Isolation> isolation; ///< Not known for an outside client.
};

struct Pipeline {
    std::vector<ServiceSettings> chain; ///< The services before and after this one, in the order of the records' way.
    ServiceSettings settings;
    std::optional<PlannedFault> plannedFault;
    std::int64_t mails = 0;
    std::int64_t late = 0;
    std::int64_t dropped = 0;
    std::vector<InstanceCard> instances;

    // One for each partition in view.
    std::vector<TopicSnapshot> input;
    std::vector<TopicSnapshot> state;
    std::vector<TopicSnapshot> output;

    GroupView group; ///< The service's own, on its input.
    std::vector<OutputReader> readers;
};

/// Null if there is no service.
[[nodiscard]] const Service* serviceInView(const Services& services, const PipelineView& view,
                                           const std::string& selectedTopic);

/// The strips that the picture of this service needs.
[[nodiscard]] std::vector<View> stripsOf(const Service& service, const PipelineView& view);

/// `strips` are the answers to stripsOf().
[[nodiscard]] Pipeline pipelineOf(const MapSources& from, const Service& service,
                                  std::span<std::optional<TopicSnapshot>> strips);

} // namespace minikafka
