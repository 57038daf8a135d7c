#include "core/kafka/api/limits.h"

#include "core/base/text/encoding.h"
#include "core/kafka/api/internal_records.h"
#include "core/kafka/api/share_records.h"

namespace minikafka {

Result<void> checkTopicName(std::string_view name)
{
    const auto isAllowed = [](char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' || c == '_' || c == '-';
    };
    if (isInternalName(name))
        return refuse("Kafka keeps the name ", name, " for its own use.");
    if (!name.empty() && name.size() <= limits::maxTopicNameLength && name != "." && name != ".."
        && std::all_of(name.begin(), name.end(), isAllowed))
        return {};
    return refuse("\"", shortened(asUtf8(name), 40), "\" cannot be a topic name. Kafka's rule: 1 to ",
                  limits::maxTopicNameLength,
                  " ASCII letters, digits, dots, underscores and hyphens, but not just one or two dots.");
}

tl::unexpected<Error> keptByBroker(const std::string& topic)
{
    const char* way = topic == offsetsTopicName      ? "A commit"
                      : topic == shareStateTopicName ? "Working in a share group"
                                                     : "A transaction";
    return refuse("Kafka keeps ", topic, " for its own use. ", way, " is the way to add a record to it.");
}

tl::unexpected<Error> needsPartition(const std::string& topic, int partitionCount)
{
    return refuse(topic, " has ", counted(partitionCount, "partition"), ". Say which one you mean, as in partition=0.");
}

tl::unexpected<Error> isPlainTopic(const std::string& topic)
{
    return fail(ErrorCode::Conflict, topic
                                         + " is a plain topic: one text file, with no segments, settings, replicas or "
                                           "further partitions. Convert it to segments first.");
}

tl::unexpected<Error> cannotHoldMarkers(const std::string& topic)
{
    return fail(
        ErrorCode::Conflict, topic,
        " is a plain topic, and its text file cannot hold the markers of a transaction. Convert it first: convert ",
        topic);
}

tl::unexpected<Error> noSuchTopic(std::string_view topic)
{
    return fail(ErrorCode::NotFound, "There is no topic \"", shortened(asUtf8(topic), 260), "\".");
}

tl::unexpected<Error> notOwnBroker()
{
    return refuse("That needs Mini Kafka's own broker, with its files and its faults, and this is another cluster.");
}

tl::unexpected<Error> outOfRange(Offset start, OffsetRange log)
{
    return fail(ErrorCode::OffsetOutOfRange, "offset out of range: start=", start, ", high_watermark=", log.end,
                log.first > 0 ? concat(", log_start_offset=", log.first, ". What lay before the log start has expired.")
                              : "");
}

Result<void> checkMemberName(std::string_view name)
{
    constexpr std::size_t longest = 40;
    if (name.size() <= longest && checkTopicName(name) && !toInteger(name))
        return {};
    return refuse("A member's name has 1 to ", longest, " of a-z A-Z 0-9 . _ - and is not just a number.");
}

Result<void> checkGroupName(std::string_view name)
{
    if (name.size() > limits::maxGroupNameBytes)
        return refuse("A group name may have at most ", limits::maxGroupNameBytes, " bytes; this one has ",
                      withCommas(std::ssize(name)), ".");
    if (!isUtf8(name))
        return refuse("A group name must be UTF-8 text.");
    return {};
}

Result<void> checkReplicaCount(int replicas)
{
    if (replicas >= 1 && replicas <= maxBrokers)
        return {};
    return refuse("A partition has 1 to ", maxBrokers, " replicas, since that is the limit of brokers.");
}

tl::unexpected<Error> isShareGroupsName(const std::string& group)
{
    return fail(ErrorCode::Conflict, shortened(group, 60),
                " is a share group, which has workers and no commit. A consumer group needs another name.");
}

} // namespace minikafka
