#include "core/kafka/record/batch_rules.h"

#include <algorithm>

namespace minikafka {

Result<void> checkRecordCount(std::int64_t count)
{
    if (count <= limits::maxBatchRecords)
        return {};
    return fail(ErrorCode::TooLarge, "The limit is ", counted(limits::maxBatchRecords, "record"), " in one request.");
}

Result<void> checkSizes(std::span<const Payload> records, std::int64_t maxMessageBytes)
{
    if (auto allowed = checkRecordCount(std::ssize(records)); !allowed)
        return allowed;
    for (const Payload& payload : records) {
        if (const auto bytes = batchBytesAlone(payload); bytes > maxMessageBytes)
            return fail(ErrorCode::TooLarge, "A record of ", withCommas(bytes),
                        " bytes is over max.message.bytes, which is ", withCommas(maxMessageBytes),
                        ". Nothing was stored.");
    }
    return {};
}

Result<void> checkRecords(const std::string& topic, std::span<const Payload> records, const BatchRules& rules)
{
    if (rules.needsKeys && std::ranges::any_of(records, [](const Payload& it) { return !it.key; }))
        return refuse(topic + " is compacted (cleanup.policy), so every record needs a key. Nothing was stored.");
    return checkSizes(records, rules.maxBytes);
}

} // namespace minikafka
