#include "core/command/remote_narration.h"

#include "core/text/text.h"

namespace minikafka {

std::optional<Narration> narrateRemote(const Event& event, std::int64_t times)
{
    const std::string& topic = event.where.topic;
    const bool isOthers = event.origin == Origin::Kafka;
    if (const auto* appended = event.as<event::Appended>(); appended && isOthers)
        return Narration{"The log grew by " + counted(appended->offsets.end - appended->offsets.first, "offset"),
                         "Another client of the cluster is writing."};
    if (const auto* appended = event.as<event::Appended>();
        appended && !appended->routing && (times == 1 || !event.isOneOfSeveral))
        return Narration{concat(appended->offsets.end - appended->offsets.first == 1 ? "Appended offset " : "Appended ",
                                offsetsLabel(appended->offsets)),
                         "Kafka answered once every in-sync replica had it: acks=all."};
    if (event.as<event::TopicCreated>() && isOthers)
        return Narration{topic + " has appeared", "Another client of the cluster made it."};
    if (event.as<event::TopicDeleted>() && isOthers)
        return Narration{topic + " is gone", "Another client of the cluster deleted it."};
    return std::nullopt;
}

} // namespace minikafka
