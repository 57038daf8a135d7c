// What our consumer application does with records: it adds up their amounts. This changes only the ledger. The
// consumer then acts on the outcome.
#pragma once

#include "core/kafka/api/event.h"
#include "core/teaching/actors/consumer_settings.h"
#include "core/teaching/actors/ledger.h"

namespace minikafka {

struct ProcessingOutcome {
    event::Processed processed;          ///< Without the total, which the ledger has.
    std::vector<Record> deadLetters;     ///< Not in the ledger yet: they are safe only once the broker has them.
    std::optional<event::Mishap> mishap; ///< The consumer crashed here, and did not process the later records.
};

/// `records` are all the records at `offsets`. The other offsets in that range are gaps.
[[nodiscard]] ProcessingOutcome process(const std::string& topic, std::span<const Record> records, OffsetRange offsets,
                                        const ConsumerSettings& settings, Ledger& ledger);

/// A dead-letter topic is an ordinary topic. Only the consumer gives it a special meaning.
[[nodiscard]] std::string deadLetterTopicOf(const std::string& topic);

} // namespace minikafka
