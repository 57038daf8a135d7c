#include "core/teaching/narration/remote_narration.h"

#include "core/base/text/text.h"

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
    if (const auto* fetched = event.as<event::Fetched>(); fetched && fetched->isHeldBack)
        return Narration{concat("Offset ", fetched->offsets.first, " is held back by an open transaction"),
                         "With read_committed, reading stops where that transaction began, until it ends."};
    if (const auto* fetched = event.as<event::Fetched>();
        fetched && times == 1 && fetched->count < fetched->offsets.end - fetched->offsets.first)
        return Narration{concat(event.group ? shortened(groupLabel(*event.group), 40) : "A client", " read ",
                                counted(fetched->count, "record"), " in ", offsetsLabel(fetched->offsets)),
                         "It passed the other offsets: gaps, transaction markers or aborted records."};
    if (event.as<event::TopicCreated>() && isOthers)
        return Narration{topic + " has appeared", "Another client of the cluster made it."};
    if (event.as<event::TopicDeleted>() && isOthers)
        return Narration{topic + " is gone", "Another client of the cluster deleted it."};
    return std::nullopt;
}

} // namespace minikafka
