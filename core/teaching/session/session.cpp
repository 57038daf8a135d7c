#include "core/teaching/session/session.h"

#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"

namespace minikafka {

Session::Session(Clock& clock, bool isWatched, EventSink listener)
    : m_isWatched(isWatched)
    , m_listener(std::move(listener))
    , m_events([this](const Event& event) { announce(event); })
    , m_journal(clock)
    , m_history(clock)
    , m_replicaHistory(clock)
{
}

Result<std::unique_ptr<Session>> Session::open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                               bool isWatched, EventSink listener)
{
    return open(disk, clock, clock, options, isWatched, std::move(listener));
}

Result<std::unique_ptr<Session>> Session::open(FileSystem& disk, Clock& clock, Clock& clientClock,
                                               const BrokerOptions& options, bool isWatched, EventSink listener)
{
    std::unique_ptr<Session> session(new Session(clock, isWatched, std::move(listener)));
    BrokerOptions withClock = options;
    withClock.groupClock = &clientClock;
    auto broker = Broker::open(disk, clock, withClock, session->m_events);
    if (!broker)
        return fail(broker.error());
    session->m_broker = broker->get();
    session->m_cluster = std::move(*broker);
    session->m_kafka = std::make_unique<wire::Service>(*session->m_broker, clock, session->m_events, isWatched);
    session->m_clients = std::make_unique<TeachingClients>(*session->m_broker, clientClock, session->m_events);
    session->m_hosted = std::make_unique<HostedMembers>(*session->m_broker, clock, clientClock, session->m_events);
    session->m_runner = std::make_unique<CommandRunner>(*session->m_broker, *session->m_clients, session->m_events);
    session->m_facts = std::make_unique<Facts>(*session->m_broker, *session->m_clients, session->m_hosted.get());
    session->m_facts->kafkaRequests = [&kafka = *session->m_kafka] { return kafka.requestCount; };
    return session;
}

Session::~Session()
{
    m_recorder = {};
    if (m_clients)
        m_clients->flushProducers();
    if (m_hosted)
        m_hosted->finishWaiting();
    if (m_cluster)
        m_cluster->finishWaitingRequests(); // While the clients that wait for them still exist.
}

void Session::run(const Command& command, Origin origin, Reply<void> done)
{
    if (const auto* outside = command.as<command::Request>())
        request(outside->call, false, [done = std::move(done)](const Result<std::string>& body) {
            done(body ? Result<void>{} : fail(body.error()));
        });
    else
        act(command, origin, false, [](const RecordSet&) {}, std::move(done));
}

void Session::act(const Command& command, Origin origin, bool isTyped, std::function<void(const RecordSet&)> show,
                  Reply<void> done)
{
    if (const auto offered = checkOffered(command); !offered) {
        if (!isTyped)
            announce({origin, {}, {}, event::Refused{shortened(toText(command), 60), offered.error().message}});
        return done(offered);
    }
    if (m_remote && m_isWatched && isReset(command))
        return proposeReset(command, std::move(done));
    if (const auto* measure = command.as<command::Measure>()) { // Whoever owns the lab has run it, or did once.
        m_facts->noteMeasured(*measure);
        record(command);
        return done({});
    }
    if (const auto* request = command.as<command::Replay>()) {
        const auto replayed = replay(*request);
        if (replayed)
            record(command);
        else if (!isTyped)
            announce({origin, {}, {}, event::Refused{"replay", replayed.error().message}});
        return done(replayed);
    }
    m_journal.expect(m_isWatched ? toText(command) : "", isTyped);
    m_runner->run(command, origin, std::move(show),
                  [this, command, done = std::move(done)](const Result<void>& outcome) {
                      m_journal.expect({}, false);
                      if (outcome)
                          record(command);
                      done(outcome);
                  });
}

Result<void> Session::replay(const command::Replay& request)
{
    const auto sent = m_replay.send(*m_kafka, request.count);
    if (const auto told = m_told.lock(); told && sent)
        *told += *sent;
    return sent ? Result<void>{} : fail(sent.error());
}

void Session::record(const Command& command)
{
    if (m_recorder && !m_recorder(command))
        m_recorder = {};
}

void Session::beginStory()
{
    m_journal.clear();
    m_facts->startCounting();
}

void Session::announce(const Event& event)
{
    const bool isOneOfSeveral
        = m_cluster && event.concernsOnePartition() && m_cluster->partitionCount(event.where.topic) > 1;
    if (!isOneOfSeveral && !m_remote)
        return distribute(event);
    Event marked = event;
    marked.isOneOfSeveral = isOneOfSeveral;
    marked.isRemote = m_remote != nullptr;
    distribute(marked);
}

void Session::distribute(const Event& event)
{
    if (const auto* appended = event.as<event::Appended>(); appended && appended->routing)
        m_lastRouted = {event.where, *appended->routing, m_lastRouted.number + 1};
    else if (event.as<event::TopicDeleted>() && event.where.topic == m_lastRouted.where.topic)
        m_lastRouted.where = {};
    if (m_kafka && event.as<event::TopicDeleted>())
        m_kafka->traffic.forgetTopic(event.where.topic);
    if (m_hosted)
        m_hosted->observe(event);
    if (m_clients)
        m_clients->observe(event);
    if (m_facts)
        m_facts->observe(event);
    if (event.origin != Origin::Broker && !event.as<event::Refused>() && !event.as<event::Spoke>())
        ++m_effects;
    if (const auto* told = event.as<event::ProduceOutcome>();
        told && told->kind == event::ProduceOutcome::Kind::Waiting)
        ++m_waitingWrites;
    if (event.origin == Origin::Http && event.as<event::TopicCreated>())
        m_lastCreated = event.where.topic;
    if (const auto told = m_told.lock())
        *told += consoleText(event);
    if (m_isWatched) {
        m_journal.observe(event);
        m_history.observe(event);
        m_replicaHistory.observe(event);
    }
    m_listener(event);
}

Snapshot Session::snapshot(const WindowView& window)
{
    const std::string& topic = window.view.topic;
    ClusterSnapshot cluster = m_cluster->inspect(window.view);

    const std::uint64_t revision = m_history.revision(topic);
    if (!m_table || m_table->topic != topic || m_table->groups != window.chartedGroups || m_tableRevision != revision) {
        m_table = std::make_shared<const HistoryTable>(m_history.table(topic, window.chartedGroups));
        m_tableRevision = revision;
    }

    Snapshot snapshot;
    snapshot.topics = std::move(cluster.topics);
    snapshot.topic = std::move(cluster.inView);
    snapshot.brokers = std::move(cluster.brokers);
    if (snapshot.topic) {
        snapshot.lanes = lanes(*snapshot.topic);
        snapshot.logEnds = m_replicaHistory.stepsOf({topic, snapshot.topic->partition});
        snapshot.receipts = m_facts->receipts().lines(snapshot.topic->info, *m_cluster);
        snapshot.receiptTotals = m_facts->receipts().totals(topic);
    }
    if (snapshot.topic && window.group)
        fillGroup(snapshot, *window.group);
    if (m_lastRouted.where.topic == topic)
        snapshot.lastRouted = m_lastRouted;
    snapshot.producingPerSecond = m_clients->producingRate(topic);
    snapshot.producer = m_clients->producerState(topic);
    snapshot.history = m_table;
    if (m_remote) {
        snapshot.remote = m_remote->state();
        snapshot.proposedReset = m_proposedReset;
    } else {
        snapshot.traffic = m_kafka->traffic.lines();
        snapshot.visitors = m_kafka->traffic.visitorsOf(topic);
    }
    snapshot.activity = m_journal.takeChanges();
    return snapshot;
}

void Session::fillGroup(Snapshot& snapshot, const std::string& group) const
{
    const TopicSnapshot& topic = *snapshot.topic;
    if (std::none_of(snapshot.lanes.begin(), snapshot.lanes.end(), [&](const Lane& it) { return it.group == group; }))
        return;
    GroupView& view
        = snapshot.group.emplace(viewGroup(*m_cluster, *m_clients, m_hosted.get(), topic.info, topic.groups, group));
    for (const auto& [partition, strip, waiting] : topic.tails) {
        PartitionLane& lane = view.lanes.at(static_cast<std::size_t>(partition));
        if (const TeachingConsumer* consumer = m_clients->findConsumer(topic.info.name, group, partition))
            lane.runs = consumer->ledger().runs(strip.covered, lane.committed);
    }
}

std::vector<Lane> Session::lanes(const TopicSnapshot& topic) const
{
    std::vector<Lane> lanes;
    lanes.reserve(topic.groups.size());
    for (const GroupInfo& group : topic.groups) {
        if (lanes.empty() || lanes.back().group != group.group)
            lanes.push_back({group.group, {}, {}, {}});
        if (group.partition == topic.partition)
            lanes.back() = {group.group, group.committed, group.lastFetch, {}};
    }

    for (const std::string& group : m_clients->groupsOn(topic.info.name)) {
        auto lane = std::lower_bound(lanes.begin(), lanes.end(), group, [](const Lane& known, const std::string& name) {
            return NaturalOrder()(known.group, name);
        });
        if (lane == lanes.end() || lane->group != group)
            lane = lanes.insert(lane, {group, {}, {}, {}});
        const TeachingConsumer* consumer = m_clients->findConsumer(topic.info.name, group, topic.partition);
        if (!consumer)
            continue;
        constexpr std::size_t mostRunsInView = 600;
        lane->consumer = consumer->state();
        lane->ledger = consumer->ledger().summary(lane->committed);
        lane->runs = consumer->ledger().runs({topic.strip.covered.first - expiredShown, topic.strip.covered.end},
                                             lane->committed, mostRunsInView);
        std::erase_if(lane->runs, [](const LedgerRun& run) { return run.fate == Fate::Pending; });
    }
    std::set<std::string_view> lost;
    for (const GroupInfo& it : topic.groups) {
        if (it.isCommitLost && it.partition == topic.partition)
            lost.insert(it.group);
    }
    for (Lane& lane : lanes)
        lane.isCommitLost = !lane.committed && (lost.contains(lane.group) || lost.contains(anyOtherGroup));
    return lanes;
}

} // namespace minikafka
