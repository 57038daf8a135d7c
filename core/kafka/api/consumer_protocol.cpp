#include "core/kafka/api/consumer_protocol.h"

#include "core/kafka/record/bytes.h"

namespace minikafka::group {
namespace {

constexpr std::int16_t version = 2;
constexpr std::int32_t nullBytes = -1;

std::map<std::string_view, std::vector<int>> byTopic(const Partitions& partitions)
{
    std::map<std::string_view, std::vector<int>> topics;
    for (const TopicPartition& it : partitions)
        topics[it.topic].push_back(it.partition);
    return topics;
}

void putCount(std::string& out, std::size_t count)
{
    putInt(out, static_cast<std::int32_t>(count));
}

void putPartitions(std::string& out, const Partitions& partitions)
{
    const auto topics = byTopic(partitions);
    putCount(out, topics.size());
    for (const auto& [topic, numbers] : topics) {
        putString(out, topic);
        putCount(out, numbers.size());
        for (const std::int32_t number : numbers)
            putInt(out, number);
    }
}

/// Calls `readOne` for each element of a list. It stops at the end of the bytes, even if the list's count is larger.
template <class ReadOne>
void readList(ByteReader& in, const ReadOne& readOne)
{
    for (auto left = in.fixed<std::int32_t>(); left > 0 && !in.hasFailed(); --left)
        readOne();
}

Partitions readPartitions(ByteReader& in)
{
    Partitions partitions;
    readList(in, [&] {
        const std::string topic(in.string());
        readList(in, [&] { partitions.insert({topic, in.fixed<std::int32_t>()}); });
    });
    return partitions;
}

} // namespace

std::string encodeSubscription(const Subscription& subscription, bool repeatsGeneration)
{
    std::string out;
    putInt(out, version);
    putCount(out, subscription.topics.size());
    for (const std::string& topic : subscription.topics)
        putString(out, topic);
    putInt<std::int32_t>(out, repeatsGeneration ? 4 : nullBytes);
    if (repeatsGeneration)
        putInt<std::int32_t>(out, subscription.generation);
    putPartitions(out, subscription.owned);
    putInt<std::int32_t>(out, subscription.generation);
    return out;
}

std::optional<Subscription> decodeSubscription(std::string_view bytes)
{
    ByteReader in(bytes);
    Subscription subscription;
    const auto itsVersion = in.fixed<std::int16_t>();
    readList(in, [&] { subscription.topics.emplace_back(in.string()); });
    const auto userData = in.take(std::max(in.fixed<std::int32_t>(), 0));
    if (itsVersion >= 1)
        subscription.owned = readPartitions(in);
    if (itsVersion >= 2)
        subscription.generation = in.fixed<std::int32_t>();
    else if (userData.size() == 4)
        subscription.generation = intAt<std::int32_t>(userData, 0);
    return in.hasFailed() || itsVersion < 0 ? std::nullopt : std::optional(std::move(subscription));
}

std::string encodeAssignment(const Partitions& partitions)
{
    std::string out;
    putInt(out, version);
    putPartitions(out, partitions);
    putInt(out, nullBytes);
    return out;
}

std::optional<Partitions> decodeAssignment(std::string_view bytes)
{
    ByteReader in(bytes);
    in.fixed<std::int16_t>();
    Partitions partitions = readPartitions(in);
    return in.hasFailed() && !bytes.empty() ? std::nullopt : std::optional(std::move(partitions));
}

std::string partitionsText(const Partitions& partitions, std::string_view usualTopic)
{
    const auto topics = byTopic(partitions);
    std::string text;
    for (const auto& [topic, numbers] : topics) {
        append(text, text.empty() ? "" : "; ", topics.size() == 1 && topic == usualTopic ? "" : concat(topic, " "));
        for (std::size_t first = 0; first < numbers.size();) {
            std::size_t last = first;
            while (last + 1 < numbers.size() && numbers[last + 1] - 1 == numbers[last])
                ++last;
            last = last == first + 1 ? first : last;
            append(text, first == 0 ? "P" : ", P", numbers[first], last > first ? concat("–P", numbers[last]) : "");
            first = last + 1;
        }
    }
    return text;
}

} // namespace minikafka::group
