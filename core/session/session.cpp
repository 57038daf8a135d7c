#include "core/session/session.h"

#include "core/text/text.h"

namespace minikafka {

Session::Session(Clock& clock, bool isWatched, EventSink listener)
    : m_isWatched(isWatched)
    , m_listener(std::move(listener))
    , m_events([this](const Event& event) { announce(event); })
    , m_journal(clock)
    , m_history(clock)
{
}

Result<std::unique_ptr<Session>> Session::open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                               bool isWatched, EventSink listener)
{
    std::unique_ptr<Session> session(new Session(clock, isWatched, std::move(listener)));
    auto broker = Broker::open(disk, clock, options, session->m_events);
    if (!broker)
        return fail(broker.error());
    session->m_broker = std::move(*broker);
    session->m_clients = std::make_unique<TeachingClients>(*session->m_broker, clock, session->m_events);
    session->m_runner = std::make_unique<CommandRunner>(*session->m_broker, *session->m_clients, session->m_events);
    return session;
}

Session::~Session()
{
    if (m_broker)
        m_broker->finishWaitingRequests(); // While the clients that wait for them still exist.
}

void Session::run(const Command& command, Origin origin, Reply<void> done)
{
    m_runner->run(command, origin, std::move(done));
}

void Session::announce(const Event& event)
{
    if (m_clients)
        m_clients->observe(event);
    if (m_isWatched) {
        m_journal.observe(event);
        m_history.observe(event);
    }
    m_listener(event);
}

Snapshot Session::snapshot(const WindowView& window)
{
    const std::string& topic = window.view.topic;
    ClusterSnapshot cluster = m_broker->inspect(window.view);

    const std::uint64_t revision = m_history.revision(topic);
    if (!m_table || m_table->topic != topic || m_table->groups != window.chartedGroups || m_tableRevision != revision) {
        m_table = std::make_shared<const HistoryTable>(m_history.table(topic, window.chartedGroups));
        m_tableRevision = revision;
    }

    Snapshot snapshot;
    snapshot.topics = std::move(cluster.topics);
    snapshot.topic = std::move(cluster.inView);
    if (snapshot.topic)
        snapshot.lanes = lanes(*snapshot.topic);
    snapshot.producingPerSecond = m_clients->producingRate(topic);
    snapshot.history = m_table;
    snapshot.activity = m_journal.takeChanges();
    return snapshot;
}

std::vector<Lane> Session::lanes(const TopicSnapshot& topic) const
{
    std::vector<Lane> lanes;
    lanes.reserve(topic.groups.size());
    for (const GroupInfo& group : topic.groups)
        lanes.push_back({group.group, group.committed, group.lastFetch, {}});

    for (const auto& [group, consumer] : m_clients->consumersOf(topic.info.name)) {
        auto lane = std::lower_bound(lanes.begin(), lanes.end(), group, [](const Lane& known, const std::string& name) {
            return NaturalOrder()(known.group, name);
        });
        if (lane == lanes.end() || lane->group != group)
            lane = lanes.insert(lane, {group, {}, {}, {}});
        lane->consumer = consumer->state();
    }
    return lanes;
}

} // namespace minikafka
