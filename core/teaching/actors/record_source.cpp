#include "core/teaching/actors/record_source.h"

#include "core/base/text/text.h"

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

Payload sampleClick(std::int64_t number)
{
    // Twelve clicks of three visitors, whose visits overlap. The pattern then repeats with the next three visitors.
    constexpr std::array visitors{1, 2, 1, 3, 1, 2, 3, 1, 3, 2, 3, 1};
    constexpr std::array pages{"", "", "search", "", "item", "item", "search", "cart", "item", "cart", "search", "pay"};
    const auto click = static_cast<std::size_t>(number) % pages.size();
    return {concat("visit-", (number / std::ssize(pages) * 3) + visitors.at(click)),
            concat(R"({"page":"/)", pages.at(click), R"(","ms":)", 120 + (number % 97 * 53 % 97 * 9), "}")};
}

Payload sampleOf(const Samples& which)
{
    if (which.key)
        return {which.key, sampleOf({which.first, which.stream}).value};
    if (which.stream == SampleStream::Clicks)
        return sampleClick(which.first);
    if (which.stream == SampleStream::Sensors)
        return sampleReading(which.first);
    Payload order = sampleOrder(which.first);
    if (which.stream != SampleStream::Customers)
        return order;
    // Every fifth order is user-1's, so that one key can be followed. The first other users cover three partitions.
    constexpr std::array firstUsers{4, 8, 5, 2, 3, 6, 7};
    const auto turn = static_cast<std::size_t>(which.first - (which.first / 5) - 1) % 39;
    const auto other = turn < firstUsers.size() ? firstUsers.at(turn) : static_cast<int>(turn) + 2;
    order.key = concat("user-", which.first % 5 == 0 ? 1 : other);
    return order;
}

std::vector<Payload> take(RecordSource& source, std::int64_t count)
{
    std::vector<Payload> batch;
    batch.reserve(static_cast<std::size_t>(count));
    auto* sample = std::get_if<Samples>(&source);

    for (std::int64_t i = 0; i < count; ++i) {
        batch.push_back(sample ? sampleOf(*sample) : std::get<Payload>(source));
        if (sample)
            ++sample->first;
    }
    return batch;
}

} // namespace minikafka
