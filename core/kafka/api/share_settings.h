// A share group's settings, with Kafka's names. They belong to the group and not to a client, so that all of its
// members follow the same rules.
#pragma once

#include "core/base/io/clock.h"
#include "core/kafka/log/topic_settings.h"
#include "core/kafka/log/transaction_index.h"

namespace minikafka {

/// The settings that somebody has set, already checked.
using ShareSettings = std::map<std::string, std::string>;

[[nodiscard]] std::span<const SettingRule> shareSettingRules();

/// Checks a typed setting and adds it to `changes`. The name may have any letter case, and `_` or `-` for a dot. The
/// value `default` resets the setting.
Result<void> addShareSetting(SettingChanges& changes, std::string_view name, std::string_view value);

/// The same settings as numbers and flags, with the defaults added.
struct ShareConfig {
    explicit ShareConfig(const ShareSettings& settings = {});

    ShareSettings all; ///< As text, with the defaults added.

    Milliseconds lockDuration{0};
    int deliveryLimit = 0;
    std::int64_t maxInFlight = 0;
    Isolation isolation = Isolation::ReadUncommitted;
    bool allowsRenewal = true;
    Milliseconds sessionTimeout{0};
    Milliseconds heartbeatInterval{0};

    // `share.auto.offset.reset`. With neither of these, a new group starts at the end of the log.
    bool startsAtEarliest = false;
    std::optional<Milliseconds> startsAgo;
};

} // namespace minikafka
