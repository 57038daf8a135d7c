// Each event in plain words: what happened, and one sentence on what that teaches.
#pragma once

#include "core/kafka/api/event.h"
#include "core/teaching/actors/consumer_settings.h"
#include "core/teaching/actors/ledger.h"
#include "core/teaching/actors/producer_settings.h"
#include "core/teaching/actors/queues/worker_settings.h"
#include "core/teaching/actors/services/service_settings.h"

namespace minikafka {

struct Narration {
    std::string headline;
    std::string sentence;

    bool operator==(const Narration&) const = default;
};

/// `event` may stand for several similar events, and `times` is their number.
[[nodiscard]] Narration narrate(const Event& event, std::int64_t times = 1);

/// "processed twice", "never processed".
[[nodiscard]] std::string fateLabel(const LedgerRun& run);
/// "4 processed once, 1 more than once, 0 never. Total 60."
[[nodiscard]] std::string ledgerSentence(const LedgerSummary& summary);

/// A group's name for showing to people: a name may be empty.
[[nodiscard]] std::string groupLabel(std::string_view group);
/// The label of the event's group, or "A client" if it has no group.
[[nodiscard]] std::string clientLabel(const Event& event);
/// "running", "stopped", "isolated" or "slow". The window says "isolated" for a paused broker, because its Pause
/// button is for time.
[[nodiscard]] std::string_view stateLabel(const BrokerInfo& broker);
/// "orders-1", as Kafka names a partition.
[[nodiscard]] std::string partitionName(const TopicPartition& where);
/// "2nd".
[[nodiscard]] std::string ordinal(int number);
/// "5", or "5–7".
[[nodiscard]] std::string offsetsLabel(OffsetRange offsets);
/// "offset 5", or "5–7".
[[nodiscard]] std::string recordsAt(OffsetRange offsets);
/// The hash of the key and its remainder, or why else the record went where it did.
[[nodiscard]] std::string routingText(const Routing& routing, int partition, bool isLastOfMany = false);

/// "…0012.log": enough of a segment's name to tell it from the others.
[[nodiscard]] std::string shortSegmentName(Offset baseOffset, std::string_view extension = ".log");
/// "Read 192 bytes. A scan from the start would read 864."
[[nodiscard]] std::string lookupVerdict(const Lookup& lookup);
/// "Compaction removed it: offset 4 is a later record with key a."
[[nodiscard]] std::string describeRemoval(const Removal& removal);

/// "orders, payments": the topics that a transaction writes to.
[[nodiscard]] std::string topicsText(const TransactionMetadata& transaction);

/// A transactional id, and who uses it: "payments-app (Ada)".
[[nodiscard]] std::string ownerText(const std::string& id, const TransactionMetadata& transaction);

// A change of a client's settings. Each function returns one event for each setting that differs.
using SettingEvents = std::vector<event::Configured>;
[[nodiscard]] SettingEvents describeChanges(const ProducerSettings& before, const ProducerSettings& after);
[[nodiscard]] SettingEvents describeChanges(const ConsumerSettings& before, const ConsumerSettings& after);
[[nodiscard]] SettingEvents describeChanges(const MemberSettings& before, const MemberSettings& after);
[[nodiscard]] SettingEvents describeChanges(const ServiceSettings& before, const ServiceSettings& after);
[[nodiscard]] SettingEvents describeChanges(const WorkerSettings& before, const WorkerSettings& after);

} // namespace minikafka
