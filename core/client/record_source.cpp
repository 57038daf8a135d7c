#include "core/client/record_source.h"

#include "core/text/text.h"

namespace minikafka {

Payload sampleOrder(std::int64_t number)
{
    // Some users come back sooner than others, as real keys do.
    constexpr std::array users{1, 2, 1, 3, 2, 1, 4, 3, 2, 1, 4};
    const int user = users.at(static_cast<std::size_t>(number) % users.size());
    const std::int64_t amount = 5 + (37 * ((number % 95) + 1) % 95);
    return {concat("user-", user), concat(R"({"amount":)", amount, "}")};
}

std::vector<Payload> take(RecordSource& source, std::int64_t count)
{
    std::vector<Payload> batch;
    batch.reserve(static_cast<std::size_t>(count));
    auto* sample = std::get_if<SampleOrders>(&source);
    for (std::int64_t i = 0; i < count; ++i)
        batch.push_back(sample ? sampleOrder(sample->first++) : std::get<Payload>(source));
    return batch;
}

} // namespace minikafka
