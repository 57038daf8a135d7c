#include "core/kafka/log/topic_settings.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

#include <algorithm>

namespace minikafka {
namespace {

using Kind = SettingRule::Kind;
constexpr std::string_view never = "9223372036854775807";

// The defaults are Kafka's, with two exceptions. Records are kept for ever, not for a week, since a class may meet only
// once a week. And index.interval.bytes is smaller for a tiny segment, so that its index has entries to look at.
// clang-format off
constexpr auto rules = std::to_array<SettingRule>({
    {"cleanup.policy", Kind::Choice, "delete",
     "Whether old segments are deleted, compacted, or both. Compaction drops records with no key.", 0, 0,
     "delete|compact|compact,delete"},
    {"segment.bytes", Kind::Bytes, "1073741824", "A segment rolls before it grows past this.", 1, INT32_MAX},
    {"segment.ms", Kind::Time, "604800000", "A segment rolls when a batch is this much newer than its first.", 1},
    {"retention.ms", Kind::Time, "-1",
     "A segment expires once its newest record is older. -1 is never; Kafka's default is 7 days.", -1},
    {"retention.bytes", Kind::Bytes, "-1", "Old segments expire while the rest hold this much. -1: never.", -1},
    {"compression.type", Kind::Choice, "producer", "The codec for new batches, whatever the producer chose.", 0, 0,
     "producer|uncompressed|gzip|snappy|lz4|zstd"},
    {"delete.retention.ms", Kind::Time, "86400000", "How long a tombstone stays after its first compaction."},
    {"index.interval.bytes", Kind::Bytes, "4096", "The index gets an entry after more than this many bytes.", 0, INT32_MAX},
    {"min.cleanable.dirty.ratio", Kind::Ratio, "0.5", "Compaction starts by itself when more than this share is new."},
    {"min.compaction.lag.ms", Kind::Time, "0", "A record is not compacted until it is this old."},
    {"max.compaction.lag.ms", Kind::Time, never, "Compaction starts by itself when a record has waited this long.", 1},
    {"max.message.bytes", Kind::Bytes, "1048588", "The largest batch, after compression.", 0, INT32_MAX},
    {"message.timestamp.type", Kind::Choice, "CreateTime",
     "Whether a record keeps its producer's timestamp, or gets the broker's time when it is appended.", 0, 0,
     "CreateTime|LogAppendTime"},
    {"flush.messages", Kind::Count, never, "The log is synced after this many records.", 1},
    {"min.insync.replicas", Kind::Count, "1",
     "With fewer in sync, acks=all is refused and the high watermark stands still.", 1, INT32_MAX},
    {"unclean.leader.election.enable", Kind::Choice, "false",
     "Whether a replica that may lack records can lead when no other can.", 0, 0, "false|true"},
});
// clang-format on

/// A setting of Kafka that cannot be changed here.
struct FixedSetting {
    std::string_view name;
    std::optional<std::string_view> value = {}; ///< The value that says what Mini Kafka does, if there is one.
};

constexpr auto fixedSettings = std::to_array<FixedSetting>({
    {"compression.gzip.level"},
    {"compression.lz4.level"},
    {"compression.zstd.level"},
    {"errors.deadletterqueue.group.enable", "false"},
    {"file.delete.delay.ms", "0"},
    {"flush.ms", never},
    {"follower.replication.throttled.replicas", ""},
    {"leader.replication.throttled.replicas", ""},
    {"local.retention.bytes", "-2"},
    {"local.retention.ms", "-2"},
    {"max.decompressed.message.bytes"},
    {"message.timestamp.after.max.ms", "3600000"},
    {"message.timestamp.before.max.ms", never},
    {"preallocate", "false"},
    {"remote.copy.lag.bytes"},
    {"remote.copy.lag.ms"},
    {"remote.log.copy.disable"},
    {"remote.log.delete.on.disable"},
    {"remote.storage.enable", "false"},
    {"segment.index.bytes"},
    {"segment.jitter.ms", "0"},
});

std::string plainSettingName(std::string_view typed)
{
    return replaced(replaced(lowerCased(trimmed(typed)), "_", "."), "-", ".");
}

const FixedSetting* findFixed(std::string_view name)
{
    const auto* found = std::ranges::find(fixedSettings, name, &FixedSetting::name);
    return found == fixedSettings.end() ? nullptr : found;
}

const SettingRule* findRule(std::string_view name)
{
    const auto* found = std::find_if(rules.begin(), rules.end(), [&](const auto& it) { return it.name == name; });
    return found == rules.end() ? nullptr : found;
}

std::string shown(std::string_view text)
{
    return concat("\"", shortened(asUtf8(text), 40), "\"");
}

/// Checks a typed value, and returns it in the form that is stored.
Result<std::string> checkValue(const SettingRule& rule, std::string_view typed)
{
    const auto mustBe = [&](const std::string& expected) {
        return refuse(rule.name, " must be ", expected, ", not ", shown(typed), ".");
    };
    if (rule.kind == Kind::Choice) {
        auto parts = splitAt(replaced(replaced(lowerCased(typed), " ", ""), ";", ","), ',');
        std::sort(parts.begin(), parts.end());
        std::string value = parts.size() == 2 ? concat(parts[0], ",", parts[1]) : lowerCased(typed);
        const auto choices = splitAt(rule.choices, '|');
        if (value == "none" && rule.name == "compression.type")
            return "uncompressed"; // A producer's setting calls this "none", and a topic's setting "uncompressed".
        const auto chosen = std::ranges::find(choices, value, lowerCased);
        return chosen == choices.end() ? mustBe(alternatives(choices)) : Result<std::string>(*chosen);
    }
    if (rule.kind == Kind::Ratio) {
        const auto ratio = toReal(replaced(typed, ",", "."));
        if (!ratio || *ratio < 0 || *ratio > 1)
            return mustBe("a number from 0 to 1");
        return decimal(*ratio);
    }
    const auto number = json::typedWholeNumber(typed);
    if (number && *number >= rule.lowest && *number <= rule.highest)
        return concat(*number);
    return mustBe(concat("a whole number",
                         rule.kind == Kind::Time    ? " of milliseconds"
                         : rule.kind == Kind::Bytes ? " of bytes"
                                                    : "",
                         rule.highest == INT64_MAX ? concat(", ", rule.lowest, " or more")
                                                   : concat(" from ", rule.lowest, " to ", withCommas(rule.highest))));
}

} // namespace

std::span<const SettingRule> settingRules()
{
    return rules;
}

Result<std::string> checkSettingName(std::string_view name)
{
    std::string plain = plainSettingName(name);
    if (findRule(plain))
        return plain;
    if (const FixedSetting* fixed = findFixed(plain))
        return refuse("Kafka has the setting ", plain, ", but Mini Kafka does not.",
                      fixed->value > "" ? concat(" It always works as with ", *fixed->value, ".") : "");
    std::vector<std::string> names;
    names.reserve(rules.size());
    for (const SettingRule& rule : rules)
        names.emplace_back(rule.name);
    const std::string guess = plain.starts_with("log.") && findRule(plain.substr(4)) // A broker setting's name.
                                  ? concat(" Did you mean \"", plain.substr(4), "\"?")
                                  : didYouMean(plain, names);
    return refuse("There is no topic setting ", shown(name), ".",
                  guess.empty() ? concat(" Try ", alternatives(names), ".") : guess);
}

Result<void> addSetting(SettingChanges& changes, std::string_view name, std::string_view value)
{
    value = trimmed(value);
    const bool resets = equalsIgnoringCase(value, "default") || equalsIgnoringCase(value, "null");
    if (const FixedSetting* fixed = findFixed(plainSettingName(name));
        fixed && (resets || fixed->value == lowerCased(value)))
        return {}; // It asks for what Mini Kafka does anyway.

    const auto known = checkSettingName(name);
    if (!known)
        return fail(known.error());
    std::optional<std::string> stored;
    if (!resets) {
        if (auto checked = assignOrFail(stored, checkValue(*findRule(*known), value)); !checked)
            return checked;
    }
    if (changes.try_emplace(*known, stored).first->second != stored)
        return refuse(*known + " is given twice, with different values.");
    return {};
}

Result<SettingChanges> settingsFromJson(json::Value object, decltype(addSetting)* add)
{
    if (object.type() != json::Type::Object)
        return refuse(R"(config must be an object, such as {"segment.bytes": 1024}.)");
    const auto plain = [](json::Value value) {
        const auto real = toReal(value.text());
        return value.type() == json::Type::String                    ? value.string()
               : real && value.text().find('.') != std::string::npos ? decimal(*real)
                                                                     : std::string(value.text());
    };
    SettingChanges changes;
    for (json::Members members(object); const auto member = members.next();) {
        std::string value = plain(member->value);
        if (member->value.type() == json::Type::Array) {
            value.clear();
            for (json::Members parts(member->value); const auto part = parts.next();)
                append(value, value.empty() ? "" : ",", plain(part->value));
        }
        if (auto added = add(changes, member->name.string(), value); !added)
            return fail(added.error());
    }
    return changes;
}

Result<TopicSettings> withChanges(TopicSettings settings, const SettingChanges& changes)
{
    SettingChanges checked;
    for (const auto& [name, value] : changes) {
        if (auto added = addSetting(checked, name, value.value_or("default")); !added)
            return fail(added.error());
    }
    for (const auto& [name, value] : checked) {
        if (value)
            settings[name] = *value;
        else
            settings.erase(name);
    }
    if (const LogConfig config(settings); config.minCompactionLagMs > config.maxCompactionLagMs)
        return refuse("min.compaction.lag.ms cannot be more than max.compaction.lag.ms.");
    return settings;
}

TopicSettings withDefaults(TopicSettings settings)
{
    constexpr std::int64_t entriesInTinySegment = 4;
    const bool hasInterval = settings.contains("index.interval.bytes");
    for (const SettingRule& rule : rules)
        settings.try_emplace(std::string(rule.name), rule.defaultValue);
    std::string& interval = settings["index.interval.bytes"];
    const std::int64_t shrunk = toInteger(settings["segment.bytes"]).value_or(0) / entriesInTinySegment;
    if (!hasInterval && shrunk < toInteger(interval))
        interval = concat(shrunk);
    return settings;
}

std::string settingsJson(const SettingChanges& settings)
{
    std::string out = "{";
    for (const auto& [name, value] : settings) {
        append(out, out.size() == 1 ? "" : ",", json::quote(name), ":",
               !value           ? "null"
               : toReal(*value) ? *value
                                : json::quote(*value));
    }
    return out + "}";
}

std::string settingsText(const SettingChanges& settings)
{
    return joined(settings, " ", [](const auto& it) { return concat(it.first, "=", it.second.value_or("default")); });
}

LogConfig::LogConfig(const TopicSettings& settings)
{
    const TopicSettings all = withDefaults(settings);
    const auto number = [&](const char* name) { return toInteger(all.at(name)).value_or(0); };
    deletes = all.at("cleanup.policy").ends_with("delete");
    compacts = all.at("cleanup.policy").starts_with("compact");
    if (const std::string& type = all.at("compression.type"); type != "producer") {
        const auto* named = std::find(codecNames.begin(), codecNames.end(), type);
        compression = named == codecNames.end() ? Codec::None : static_cast<Codec>(named - codecNames.begin());
    }
    deleteRetentionMs = number("delete.retention.ms");
    flushMessages = number("flush.messages");
    indexIntervalBytes = number("index.interval.bytes");
    maxCompactionLagMs = number("max.compaction.lag.ms");
    maxMessageBytes = number("max.message.bytes");
    minCleanableDirtyRatio = toReal(all.at("min.cleanable.dirty.ratio")).value_or(0);
    minCompactionLagMs = number("min.compaction.lag.ms");
    minInSyncReplicas = number("min.insync.replicas");
    allowsUncleanElection = all.at("unclean.leader.election.enable") == "true";
    usesAppendTime = all.at("message.timestamp.type") == "LogAppendTime";
    retentionBytes = number("retention.bytes");
    retentionMs = number("retention.ms");
    segmentBytes = number("segment.bytes");
    segmentMs = number("segment.ms");
}

} // namespace minikafka
