#include "core/kafka/api/topic_id.h"

#include "core/base/text/encoding.h"

namespace minikafka {

TopicId TopicId::of(std::string_view name, TimestampMs created)
{
    TopicId id;
    sha256Of(concat(name, " ", created)).copy(id.bytes.data(), id.bytes.size());
    id.bytes[0] = static_cast<char>(id.bytes[0] & 0x7F); // Or its text could start with "-", like a tool's option.
    return id;
}

std::string TopicId::text() const
{
    return replaced(replaced(replaced(toBase64({bytes.data(), bytes.size()}), "+", "-"), "/", "_"), "=", "");
}

} // namespace minikafka
