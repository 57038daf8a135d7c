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

Payload sampleReading(std::int64_t number)
{
    constexpr std::uint64_t scrambler = 0x9E3779B97F4A7C15;
    std::uint64_t noise = (static_cast<std::uint64_t>(number) + 1) * scrambler;
    noise = ((noise ^ (noise >> 32U)) * scrambler) >> 32U;
    return {concat("sensor-", (number % 4) + 1),
            concat(R"({"temp":)", 15 + (noise % 12), ".", noise / 12 % 10, R"(,"rh":)", 30 + (noise / 120 % 40), "}")};
}

std::vector<Payload> take(RecordSource& source, std::int64_t count)
{
    std::vector<Payload> batch;
    batch.reserve(static_cast<std::size_t>(count));
    auto* sample = std::get_if<Samples>(&source);
    const auto make = sample && sample->stream == SampleStream::Sensors ? sampleReading : sampleOrder;
    for (std::int64_t i = 0; i < count; ++i)
        batch.push_back(sample ? make(sample->first++) : std::get<Payload>(source));
    return batch;
}

} // namespace minikafka
