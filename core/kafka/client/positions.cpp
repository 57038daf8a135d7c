#include "core/kafka/client/positions.h"

#include "core/base/text/text.h"

namespace minikafka {
namespace {

template <class T>
Result<T> answerTo(const std::function<void(Reply<T>)>& ask)
{
    const auto answer
        = std::make_shared<Result<T>>(fail(ErrorCode::Unavailable, "The cluster did not answer at once."));
    ask([answer](Result<T> given) { *answer = std::move(given); });
    return std::move(*answer);
}

} // namespace

Positions::Positions(Cluster& cluster, const EventSink& events, std::string group, Origin origin)
    : m_cluster(cluster)
    , m_events(events)
    , m_group(std::move(group))
    , m_origin(origin)
{
}

void Positions::keepOnly(const group::Partitions& owned)
{
    stopWaiting();
    std::erase_if(*m_places, [&](const auto& it) { return !owned.contains(it.first); });
    for (const TopicPartition& where : owned)
        m_places->try_emplace(where);
}

std::vector<Polled> Positions::poll(std::int64_t maxRecords, OffsetReset reset)
{
    // A list of names, since asking the broker may reveal that a topic has gone, and with it some of our places.
    std::vector<TopicPartition> order;
    order.reserve(m_places->size());
    for (const auto& [where, place] : *m_places)
        order.push_back(where);
    std::rotate(order.begin(), std::upper_bound(order.begin(), order.end(), m_lastRead), order.end());

    std::vector<Polled> polled;
    std::int64_t maxBytes = limits::maxFetchBytes / 2;
    TopicInfo topic;
    for (const TopicPartition& where : order) {
        if (topic.name != where.topic)
            topic = answerTo<TopicInfo>([&](auto reply) {
                        m_cluster.describeTopic(where.topic, reply);
                    }).value_or(TopicInfo{});
        const auto index = static_cast<std::size_t>(where.partition);
        if (!m_places->contains(where) || index >= topic.partitions.size() || topic.partitions[index].isOffline)
            continue;
        const PartitionInfo& log = topic.partitions[index];
        Place place = m_places->at(where);
        auto fine = findStart(where, place, log, reset);
        if (fine && place.next != log.highWatermark && maxRecords > 0 && maxBytes > 0) {
            FetchRequest request{where, m_group, place.next, maxRecords, maxBytes};
            request.isByMember = true;
            auto fetched = answerTo<FetchResponse>([&](auto reply) { m_cluster.fetch({m_origin}, request, reply); });
            if (fetched) {
                place.next = fetched->nextOffset;
                maxRecords -= fetched->records.count();
                maxBytes -= fetched->records.sizeBytes();
                polled.push_back({m_lastRead = where, std::move(*fetched)});
            } else {
                fine = fail(fetched.error());
            }
        }
        if (!std::exchange(place.isStuck, !fine) && !fine)
            m_events({m_origin, where, m_group, event::Refused{"poll", fine.error().message}});
        if (m_places->contains(where))
            m_places->at(where) = place;
    }
    return polled;
}

Result<void> Positions::findStart(const TopicPartition& where, Place& place, const PartitionInfo& log,
                                  OffsetReset reset)
{
    if (!place.next) {
        const auto broker
            = answerTo<CommittedResponse>([&](auto reply) { m_cluster.committed({}, where, m_group, reply); });
        if (!broker)
            return fail(broker.error());
        place.next = place.committed = broker->committed;
    }
    if (place.next && log.isInRange(*place.next))
        return {};
    const auto wanted = std::exchange(place.next, std::nullopt);
    if (reset == OffsetReset::None)
        return fail(ErrorCode::OffsetOutOfRange, concat(m_group, " has no commit inside partition ", where.partition,
                                                        ", and auto.offset.reset is none."));
    const bool toLatest = reset == OffsetReset::Latest;
    place.next = toLatest ? log.highWatermark : log.logStartOffset;
    if (wanted || (toLatest && log.recordCount > 0))
        m_events({m_origin, where, m_group, event::Sought{wanted, *place.next, wanted.has_value(), toLatest}});
    return {};
}

void Positions::wait(std::function<void()> woken)
{
    stopWaiting();
    WaitRequest request;
    for (const auto& [where, place] : *m_places)
        request.partitions.push_back(where);
    if (request.partitions.empty())
        return;
    const auto id = m_cluster.awaitRecords(std::move(request), [this, woken = std::move(woken)] {
        m_wait.reset();
        woken();
    });
    m_wait = id ? std::optional(*id) : std::nullopt;
}

void Positions::stopWaiting()
{
    if (const auto id = std::exchange(m_wait, std::nullopt))
        m_cluster.stopWaiting(*id);
}

void Positions::moveTo(const TopicPartition& where, Offset next)
{
    if (const auto place = m_places->find(where); place != m_places->end())
        place->second.next = next;
}

void Positions::restartFrom(const TopicPartition& where, Offset committed)
{
    if (const auto place = m_places->find(where); place != m_places->end())
        place->second = {committed, committed};
}

bool Positions::hasUncommitted() const
{
    return std::any_of(m_places->begin(), m_places->end(),
                       [](const auto& it) { return it.second.next && it.second.next != it.second.committed; });
}

void Positions::commit(const group::MemberIdentity& identity, Reply<void> done)
{
    const auto joint = std::make_shared<JointReply>(std::move(done));
    for (const auto& [where, place] : Places(*m_places)) {
        if (place.next && place.next != place.committed && !joint->hasFailed())
            commit(identity, where, *place.next, joint->part());
    }
}

void Positions::commit(const group::MemberIdentity& identity, const TopicPartition& where, Offset next,
                       Reply<void> done)
{
    m_cluster.commit({m_origin}, {where, m_group, next, false, identity},
                     [places = m_places, where, next, done = std::move(done)](const Result<void>& stored) {
                         if (const auto place = places->find(where); stored && place != places->end())
                             place->second.committed = next;
                         done(stored);
                     });
}

} // namespace minikafka
