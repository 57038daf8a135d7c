#include "core/kafka/broker/marker_writer.h"

namespace minikafka {

Result<void> MarkerWriter::checkTakesPart(const TopicPartition& where)
{
    if (where == offsetsPartition()) // Its log is made by the first commit.
        return {};
    const auto topic = m_logs.find(where.topic, {}, Needs::Settings);
    if (!topic)
        return fail(topic.error());
    if ((*topic)->isInternal())
        return keptByBroker(where.topic);
    if (!(*topic)->partition(where.partition))
        return fail(ErrorCode::NotFound, where.topic, " has no partition ", where.partition, ".");
    return (*topic)->isSegmented() ? Result<void>{} : cannotHoldMarkers(where.topic);
}

void MarkerWriter::writeMarker(const MarkerRequest& request, Reply<void> reply)
{
    const auto& [where, marker, isOnlyIfOpen, origin] = request;
    const auto fits = checkTakesPart(where);
    if (!fits) // The topic was deleted, and perhaps made again in another form.
        return reply({});

    const auto isNeeded = [&, producer = marker.producer.id] {
        return !request.isOnlyIfOpen
               || std::ranges::count(openProducersOn(request.where), producer, &ProducerIdAndEpoch::id) > 0;
    };
    if (where == offsetsPartition()) {
        m_logs.commits().refreshCommits();
        const auto ready = m_logs.folder().checkWritable().then([&] { return m_logs.commits().log().checkOnline(); });
        return reply(ready && isNeeded() ? m_offsets.endTransaction(origin, marker) : ready);
    }

    const auto partition = m_logs.findWritable(where);
    if (!partition)
        return reply(fail(partition.error()));
    m_replicas.writeMarker(*partition, origin, isNeeded() ? std::optional(marker) : std::nullopt, std::move(reply));
}

std::vector<ProducerIdAndEpoch> MarkerWriter::openProducersOn(const TopicPartition& where) const
{
    const auto partition = m_logs.knownPartition(where);
    const auto log = partition ? partition->segments() : nullptr;
    std::vector<ProducerIdAndEpoch> producers;
    if (log) {
        for (const auto& [id, open] : log->transactions().open())
            producers.push_back({id, open.epoch});
    }
    return producers;
}

} // namespace minikafka
