#include "core/kafka/api/share_settings.h"

namespace minikafka {
namespace {

using RuleKind = SettingRule::Kind;

constexpr std::string_view resetSetting = "share.auto.offset.reset";
constexpr std::string_view byDuration = "by_duration:";

// The defaults and the ranges are Kafka's, except that its shortest lock is 15 s. A class should not wait that long.
// clang-format off
constexpr auto shareRules = std::to_array<SettingRule>({
    {resetSetting, RuleKind::Choice, "latest",
     "Where the group starts in a partition that it has not read yet.", 0, 0, "earliest|latest"},
    {"share.delivery.count.limit", RuleKind::Count, "5",
     "A record that has failed this often is archived.", 2, 10},
    {"share.heartbeat.interval.ms", RuleKind::Time, "5000", "How often a Kafka client sends a heartbeat.", 5'000, 15'000},
    {"share.isolation.level", RuleKind::Choice, "read_uncommitted",
     "Whether the group gets the records of open and aborted transactions.", 0, 0, isolationNames},
    {"share.partition.max.record.locks", RuleKind::Count, "2000",
     "The most offsets of one partition that may be in flight.", 100, 4'000},
    {"share.record.lock.duration.ms", RuleKind::Time, "30000", "How long a worker may hold a record.", 1'000, 60'000},
    {"share.renew.acknowledge.enable", RuleKind::Choice, "true", "Whether a worker may renew a lock.", 0, 0, "true|false"},
    {"share.session.timeout.ms", RuleKind::Time, "45000", "A member that is silent for this long is removed.",
     45'000, 60'000},
});
// clang-format on

/// Reads a duration of ISO 8601 in lower case, such as "p1dt12h" or "pt0.5s".
std::optional<Milliseconds> isoDuration(std::string_view text)
{
    constexpr double longest = 1e15;
    const std::size_t time = std::min(text.find('t'), text.size());
    double total = 0;
    const auto take = [&](std::string_view& rest, char unit, double milliseconds) {
        const std::size_t end = rest.find(unit);
        if (const auto count = end == std::string_view::npos ? std::nullopt : toReal(rest.substr(0, end));
            count && *count >= 0) {
            total += *count * milliseconds;
            rest.remove_prefix(end + 1);
        }
    };
    if (!text.starts_with('p') || text.size() == 1 || text.ends_with('t'))
        return std::nullopt;
    std::string_view date = text.substr(1, time - 1);
    std::string_view clock = text.substr(std::min(time + 1, text.size()));
    take(date, 'd', 86'400'000);
    take(clock, 'h', 3'600'000);
    take(clock, 'm', 60'000);
    take(clock, 's', 1'000);
    return date.empty() && clock.empty() && total < longest
               ? std::optional(Milliseconds(static_cast<std::int64_t>(total)))
               : std::nullopt;
}

std::optional<Milliseconds> agoIn(std::string_view value)
{
    const std::string lower = lowerCased(value);
    return lower.starts_with(byDuration) ? isoDuration(std::string_view(lower).substr(byDuration.size()))
                                         : std::nullopt;
}

Result<std::string> checkShareValue(const SettingRule& rule, std::string_view value)
{
    if (rule.name == resetSetting && agoIn(value))
        return std::string(value);
    if (rule.kind == RuleKind::Choice) {
        std::vector<std::string> choices = splitAt(rule.choices, '|');
        if (std::string choice = replaced(lowerCased(value), "-", "_"); std::ranges::count(choices, choice) > 0)
            return choice;
        if (rule.name == resetSetting)
            choices.push_back(concat("a time before now, such as ", byDuration, "PT1H"));
        return refuse(rule.name, " is ", alternatives(choices), ".");
    }
    if (const auto number = toInteger(value); number && *number >= rule.lowest && *number <= rule.highest)
        return concat(*number);
    return refuse(rule.name, " is a whole number from ", rule.lowest, " to ", rule.highest, ".");
}

} // namespace

std::span<const SettingRule> shareSettingRules()
{
    return shareRules;
}

Result<void> addShareSetting(SettingChanges& changes, std::string_view name, std::string_view value)
{
    const std::string dotted = replaced(replaced(lowerCased(trimmed(name)), "_", "."), "-", ".");
    const auto* rule = std::ranges::find(shareRules, dotted, &SettingRule::name);
    if (rule == shareRules.end()) {
        std::vector<std::string> names;
        names.reserve(shareRules.size());
        for (const SettingRule& it : shareRules)
            names.emplace_back(it.name);
        const std::string whole = dotted.starts_with("share.") ? dotted : "share." + dotted;
        const std::string guess = std::ranges::count(names, whole) > 0 ? concat(" Did you mean \"", whole, "\"?")
                                                                       : didYouMean(whole, names);
        return refuse("A share group has no setting \"", shortened(name, 60), "\".",
                      guess.empty() ? concat(" Choose from ", alternatives(names), ".") : guess);
    }
    if (equalsIgnoringCase(trimmed(value), "default") || equalsIgnoringCase(trimmed(value), "null")) {
        changes[dotted] = std::nullopt;
        return {};
    }
    const auto checked = checkShareValue(*rule, trimmed(value));
    if (!checked)
        return fail(checked.error());
    changes[dotted] = *checked;
    return {};
}

ShareConfig::ShareConfig(const ShareSettings& settings) : all(settings)
{
    for (const SettingRule& rule : shareRules)
        all.try_emplace(std::string(rule.name), rule.defaultValue);
    const auto number = [this](const char* name) { return toInteger(all.at(name)).value_or(0); };
    lockDuration = Milliseconds(number("share.record.lock.duration.ms"));
    deliveryLimit = static_cast<int>(number("share.delivery.count.limit"));
    maxInFlight = number("share.partition.max.record.locks");
    isolation
        = all.at("share.isolation.level") == "read_committed" ? Isolation::ReadCommitted : Isolation::ReadUncommitted;
    allowsRenewal = all.at("share.renew.acknowledge.enable") == "true";
    sessionTimeout = Milliseconds(number("share.session.timeout.ms"));
    heartbeatInterval = Milliseconds(number("share.heartbeat.interval.ms"));
    startsAtEarliest = all.at(std::string(resetSetting)) == "earliest";
    startsAgo = agoIn(all.at(std::string(resetSetting)));
}

} // namespace minikafka
