// The part of a consumer that its author writes: what to do with the records of one read. Ours adds up their amounts.
// It touches nothing but the ledger, and leaves it to the consumer to act on the outcome.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/client/consumer_settings.h"
#include "core/teaching/actors/ledger.h"

namespace minikafka {

struct ProcessingOutcome {
    event::Processed processed;
    std::vector<Record> deadLetters;     ///< Not in the ledger yet: they are safe only once the broker has them.
    std::optional<event::Mishap> mishap; ///< It died here, and did not reach the records that follow.
};

[[nodiscard]] ProcessingOutcome process(const std::string& topic, const FetchResponse& fetched,
                                        const ConsumerSettings& settings, Ledger& ledger);

/// A value that is a JSON number, or an object whose "amount" is one.
[[nodiscard]] std::optional<double> amountOf(const NullableBytes& value);

/// A dead-letter topic is an ordinary topic. Kafka's broker has no such notion: it is the consumer's idea.
[[nodiscard]] std::string deadLetterTopicOf(const std::string& topic);

} // namespace minikafka
