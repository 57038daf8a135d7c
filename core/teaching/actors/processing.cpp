#include "core/teaching/actors/processing.h"

#include "core/kafka/api/limits.h"
#include "core/teaching/actors/value_fields.h"

namespace minikafka {
namespace {

/// The record unchanged, with headers that say where it came from, so that somebody can repair it later.
Record deadLetterFor(const std::string& topic, Record record)
{
    Payload& letter = record.payload;
    letter.headers.push_back({"error.topic", topic});
    letter.headers.push_back({"error.offset", concat(record.offset)});
    letter.headers.push_back({"error.reason", "no numeric amount"});
    return record;
}

} // namespace

ProcessingOutcome process(const std::string& topic, std::span<const Record> records, OffsetRange offsets,
                          const ConsumerSettings& settings, Ledger& ledger)
{
    using Cause = event::Mishap::Cause;
    ProcessingOutcome outcome;
    event::Processed& tally = outcome.processed;
    const auto crashed = [&](Cause cause, Offset at) {
        return ProcessingOutcome{tally, outcome.deadLetters, event::Mishap{cause, at}};
    };
    ledger.noteDelivery(offsets.first);

    Offset expected = offsets.first;
    for (const Record& record : records) {
        ledger.noteGap({std::exchange(expected, record.offset + 1), record.offset});
        if (settings.crash == CrashPoint{CrashPoint::When::Before, record.offset})
            return crashed(Cause::BeforeProcessing, record.offset);

        const auto amount = numberIn(record.payload.value, "amount");
        const bool isDuplicate = ledger.hasHandled(record.offset);
        if (isDuplicate && settings.skipsDuplicates) {
            // This works only because the result and the note that it was done are stored together, in the ledger.
            ledger.noteSkipped();
            ++tally.skipped;
        } else if (amount || settings.poison == PoisonPolicy::Accept) {
            ledger.noteProcessed(record.offset, amount);
            tally.repeated += isDuplicate ? 1 : 0;
        } else if (settings.poison == PoisonPolicy::DeadLetter) {
            outcome.deadLetters.push_back(deadLetterFor(topic, record));
            ++tally.deadLetters;
        } else {
            return crashed(Cause::Poison, record.offset);
        }

        if (settings.crash == CrashPoint{CrashPoint::When::After, record.offset})
            return crashed(Cause::AfterProcessing, record.offset);
    }
    ledger.noteGap({expected, offsets.end});
    return outcome;
}

std::string deadLetterTopicOf(const std::string& topic)
{
    constexpr std::string_view suffix = "-dlq";
    return concat(topic.substr(0, limits::maxTopicNameLength - suffix.size()), suffix);
}

} // namespace minikafka
