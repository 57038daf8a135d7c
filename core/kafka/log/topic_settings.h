// A topic's settings, with Kafka's names. Only settings that somebody has set are stored. LogConfig adds the defaults.
#pragma once

#include "core/base/io/result.h"
#include "core/base/json/json.h"
#include "core/kafka/record/compression.h"

#include <map>
#include <span>

namespace minikafka {

enum class TopicFormat { Plain, Segments };

/// Setting names and their values, already checked.
using TopicSettings = std::map<std::string, std::string>;
/// A setting with no value goes back to its default.
using SettingChanges = std::map<std::string, std::optional<std::string>>;

/// What a request to create or change a topic asks for.
struct TopicOptions {
    std::optional<TopicFormat> format = {};
    SettingChanges settings = {};
    std::optional<int> partitions = {};
    std::optional<int> replicas = {};
    /// The brokers of each new partition. If it is empty, the controller chooses them.
    std::vector<std::vector<int>> assignments = {};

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

/// Returns the name as Kafka spells it, or fails if it is unknown. Accepts any letter case, and `_` or `-` for a dot.
Result<std::string> checkSettingName(std::string_view name);
/// Checks a typed setting and adds it to `changes`. The value `default` or `null` resets it. Errors name the setting.
Result<void> addSetting(SettingChanges& changes, std::string_view name, std::string_view value);
/// Calls `add` for each member of a JSON object. A value may be a number, a string, or a list of strings.
Result<SettingChanges> settingsFromJson(json::Value object, decltype(addSetting)* add = addSetting);
/// Returns `settings` with `changes` applied. Fails if a change is not valid, or if two settings contradict each other.
Result<TopicSettings> withChanges(TopicSettings settings, const SettingChanges& changes);
/// Returns `settings`, with the default added for each setting that is not set.
[[nodiscard]] TopicSettings withDefaults(TopicSettings settings);
/// `{"cleanup.policy":"compact","segment.bytes":1024}`.
[[nodiscard]] std::string settingsJson(const SettingChanges& settings);
[[nodiscard]] inline SettingChanges asChanges(const TopicSettings& settings)
{
    return {settings.begin(), settings.end()};
}
/// `cleanup.policy=compact segment.bytes=1024`.
[[nodiscard]] std::string settingsText(const SettingChanges& settings);

/// A topic's settings as numbers and flags, which is the form that the log uses.
struct LogConfig {
    explicit LogConfig(const TopicSettings& settings = {});

    bool deletes = true;
    bool compacts = false;
    bool allowsUncleanElection = false;
    bool usesAppendTime = false;      ///< `message.timestamp.type=LogAppendTime`.
    std::optional<Codec> compression; ///< Empty means: keep the producer's codec.
    std::int64_t deleteRetentionMs = 0;
    std::int64_t flushMessages = 0;
    std::int64_t indexIntervalBytes = 0;
    std::int64_t maxCompactionLagMs = 0;
    std::int64_t maxMessageBytes = 0;
    double minCleanableDirtyRatio = 0;
    std::int64_t minCompactionLagMs = 0;
    std::int64_t minInSyncReplicas = 1;
    std::int64_t retentionBytes = 0; ///< Here and in `retentionMs`, -1 means no limit.
    std::int64_t retentionMs = 0;
    std::int64_t segmentBytes = 0;
    std::int64_t segmentMs = 0;
};

} // namespace minikafka
