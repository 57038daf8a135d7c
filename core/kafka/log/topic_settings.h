// A topic's settings, under Kafka's names. Only those that somebody has set are stored; LogConfig fills in the rest.
#pragma once

#include "core/base/io/result.h"
#include "core/base/json/json.h"
#include "core/kafka/record/compression.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace minikafka {

enum class TopicFormat { Plain, Segments };

/// Names and values that checkSetting() has passed.
using TopicSettings = std::map<std::string, std::string>;
/// A setting with no value goes back to its default.
using SettingChanges = std::map<std::string, std::optional<std::string>>;

/// What a request to create or change a topic asks for.
struct TopicOptions {
    std::optional<TopicFormat> format = {};
    SettingChanges settings = {};
    std::optional<int> partitions = {};
    std::optional<int> replicas = {};

    bool operator==(const TopicOptions&) const = default;
};

struct SettingRule {
    enum class Kind { Bytes, Time, Count, Ratio, Choice };

    std::string_view name;
    Kind kind;
    std::string_view defaultValue;
    std::string_view summary;
    std::int64_t lowest = 0;
    std::int64_t highest = INT64_MAX;
    std::string_view choices = {}; ///< Separated by |.
};

[[nodiscard]] std::span<const SettingRule> settingRules();

/// The name as Kafka spells it, whatever its letter case, and with `_` or `-` taken for dots.
Result<std::string> checkSettingName(std::string_view name);
/// Adds a setting as somebody typed it. The value `default` or `null` stands for none. An error names the setting.
Result<void> addSetting(SettingChanges& changes, std::string_view name, std::string_view value);
/// The same for each member of an object. A value may be a number, a string, or a list of strings.
Result<SettingChanges> settingsFromJson(json::Value object);
/// Fails if a change is not valid, or if the settings contradict each other.
Result<TopicSettings> withChanges(TopicSettings settings, const SettingChanges& changes);
/// Every setting, with its default if it is not set.
[[nodiscard]] TopicSettings withDefaults(TopicSettings settings);
/// `{"cleanup.policy":"compact","segment.bytes":1024}`.
[[nodiscard]] std::string settingsJson(const SettingChanges& settings);
[[nodiscard]] inline SettingChanges asChanges(const TopicSettings& settings)
{
    return {settings.begin(), settings.end()};
}
/// `cleanup.policy=compact segment.bytes=1024`.
[[nodiscard]] std::string settingsText(const SettingChanges& settings);

/// The same settings in the form that the log works with.
struct LogConfig {
    explicit LogConfig(const TopicSettings& settings = {});

    bool deletes = true;
    bool compacts = false;
    bool allowsUncleanElection = false;
    std::optional<Codec> compression; ///< None leaves it to the producer.
    std::int64_t deleteRetentionMs = 0;
    std::int64_t flushMessages = 0;
    std::int64_t indexIntervalBytes = 0;
    std::int64_t maxCompactionLagMs = 0;
    std::int64_t maxMessageBytes = 0;
    double minCleanableDirtyRatio = 0;
    std::int64_t minCompactionLagMs = 0;
    std::int64_t minInSyncReplicas = 1;
    std::int64_t retentionBytes = 0; ///< These two are -1 for no limit.
    std::int64_t retentionMs = 0;
    std::int64_t segmentBytes = 0;
    std::int64_t segmentMs = 0;
};

} // namespace minikafka
