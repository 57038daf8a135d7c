#include "core/teaching/inspect/snapshot_maker.h"

#include "core/teaching/actors/teaching_clients.h"

namespace minikafka {
namespace {

ClusterFeatures featuresOf(const remote::RemoteState* realCluster)
{
    if (!realCluster)
        return {.isOpen = true};
    return {.hasMembers = false,
            .hasFiles = false,
            .hasBrokerControls = false,
            .hasProducerSettings = false,
            .hasKafkaPort = false,
            .hasServices = false,
            .hasScript = false,
            .hasWriteSwitch = true,
            .maxReplicas = static_cast<int>(realCluster->brokers.size()),
            .isOpen = realCluster->lastHeard.has_value(),
            .isReadOnly = !realCluster->allowsWrites,
            .isStale = realCluster->isStale()};
}

void addLedger(Lane& lane, const Ledger& ledger, const TopicSnapshot& topic, bool withOrder)
{
    constexpr std::size_t mostRunsInView = 600;
    const auto passed = lane.isQueue ? std::nullopt : lane.committed; // A share group knows what it has given up.
    lane.ledger = ledger.summary(passed);
    lane.runs
        = ledger.runs({topic.strip.covered.first - expiredShown, topic.strip.covered.end}, passed, mostRunsInView);
    std::erase_if(lane.runs, [](const LedgerRun& run) { return run.fate == Fate::Pending; });
    if (withOrder)
        lane.order = ledger.order();
}

Lane& laneNamed(std::vector<Lane>& lanes, const std::string& group)
{
    const auto lane = std::ranges::lower_bound(lanes, group, NaturalOrder(), &Lane::group);
    return lane == lanes.end() || lane->group != group ? *lanes.insert(lane, Lane{group}) : *lane;
}

Lane queueLaneOf(const MapSources& from, const TopicSnapshot& topic, const std::string& group)
{
    Lane lane{.group = group, .isQueue = true};
    auto known = from.cluster.describeShareGroup(group, topic.info.name).value_or(ShareGroupInfo());
    for (SharePartitionInfo& it : known.partitions) {
        if (it.where.partition == topic.partition) {
            lane.committed = it.startOffset;
            lane.queue = std::move(it);
        }
    }
    if (const TeachingQueue* own = from.clients.findQueue(topic.info.name, group))
        addLedger(lane, own->ledger(topic.partition), topic, true);
    return lane;
}

/// A lane for each group that the broker knows on this topic, and for each group of the window's own consumers.
std::vector<Lane> lanesOf(const MapSources& from, const TopicSnapshot& topic)
{
    std::vector<Lane> lanes;
    lanes.reserve(topic.groups.size());
    bool isNameLost = false; // Damage destroyed a group's name, so any group without a commit may have lost one.
    for (const GroupInfo& group : topic.groups) {
        if (lanes.empty() || lanes.back().group != group.group)
            lanes.push_back({group.group});
        if (group.partition != topic.partition)
            continue;
        lanes.back() = {group.group, group.committed, group.lastFetch, group.isCommitLost};
        lanes.back().markersInLag = group.markersInLag;
        isNameLost = isNameLost || (group.isCommitLost && group.group == anyOtherGroup);
    }

    const std::set<std::string> queues = from.cluster.shareGroupsOn(topic.info.name);
    for (const std::string& group : from.clients.groupsOn(topic.info.name)) {
        Lane& lane = laneNamed(lanes, group);
        if (const TeachingConsumer* consumer = from.clients.findConsumer(topic.info.name, group, topic.partition)) {
            lane.consumer = consumer->state();
            addLedger(lane, consumer->ledger(), topic, !queues.empty());
        }
    }
    for (Lane& lane : lanes)
        lane.isCommitLost = !lane.committed && (lane.isCommitLost || isNameLost);
    for (const std::string& group : queues)
        laneNamed(lanes, group) = queueLaneOf(from, topic, group);
    return lanes;
}

/// The group's members and commits, with the ledger of each partition that is in view.
GroupView groupInView(const SnapshotMaker::Sources& from, const TopicSnapshot& topic, const std::string& group)
{
    GroupView view = viewGroup(from.cluster, from.clients, from.hosted, topic.info, topic.groups, group);
    for (const auto& [partition, strip, waiting] : topic.tails) {
        PartitionLane& lane = view.lanes.at(static_cast<std::size_t>(partition));
        if (const TeachingConsumer* consumer = from.clients.findConsumer(topic.info.name, group, partition))
            lane.runs = consumer->ledger().runs(strip.covered, lane.committed);
        if (const TeachingQueue* own = from.clients.findQueue(topic.info.name, group))
            lane.runs = own->ledger(partition).runs(strip.covered, {});
    }
    return view;
}

} // namespace

void SnapshotMaker::observe(const Event& event)
{
    if (const auto* appended = event.as<event::Appended>(); appended && appended->routing)
        m_lastRouted = {event.where, *appended->routing, m_lastRouted.number + 1};
    else if (event.as<event::TopicDeleted>() && event.where.topic == m_lastRouted.where.topic)
        m_lastRouted.where = {};
    m_history.observe(event);
    m_flows.observe(event);
}

Snapshot SnapshotMaker::make(const Sources& from, const std::vector<WindowView>& views)
{
    std::vector<View> wanted(views.size());
    std::ranges::transform(views, wanted.begin(), &WindowView::view);
    const auto asking = std::ranges::find_if(views, [](const WindowView& it) { return it.pipeline.has_value(); });
    const Service* service = nullptr;
    if (asking != views.end() && asking->pipeline) {
        service = serviceInView(from.clients.services(), *asking->pipeline, asking->view.topic);
        if (service)
            std::ranges::move(stripsOf(*service, *asking->pipeline), std::back_inserter(wanted));
    }
    ClusterSnapshot cluster = from.inspector.inspect(wanted);

    Snapshot snapshot;
    snapshot.topics = std::move(cluster.topics);
    snapshot.brokers = std::move(cluster.brokers);
    m_tables.resize(views.size());
    for (std::size_t index = 0; index < views.size(); ++index)
        snapshot.views.push_back(answer(from, views[index], std::move(cluster.views[index]), m_tables[index]));
    snapshot.features = featuresOf(from.connection);
    if (service)
        snapshot.pipeline = std::make_shared<const Pipeline>(
            pipelineOf(from, *service, std::span(cluster.views).subspan(views.size())));
    for (const auto& [name, it] : from.clients.services().all())
        snapshot.services.push_back(name);
    snapshot.transactionTopics = from.clients.transaction().topics();
    if (from.transactions)
        snapshot.transactions = from.transactions->unfinishedTransactions();
    std::ranges::stable_sort(snapshot.transactions, std::greater(), &TransactionInfo::openFor);
    for (const WindowView& window : views) {
        if (window.map)
            snapshot.map = std::make_shared<const ClusterMap>(
                mapOf(from, m_flows, *window.map, window.view.topic, !snapshot.features.isReadOnly));
        if (window.showsMetrics) {
            sampleMetrics(from.inspector);
            snapshot.metrics = std::make_shared<const MetricsTable>(m_metrics.table());
        }
    }
    if (from.connection)
        snapshot.remote = *from.connection;
    if (from.traffic)
        snapshot.traffic = from.traffic->lines();
    return snapshot;
}

ViewSnapshot SnapshotMaker::answer(const Sources& from, const WindowView& window, std::optional<TopicSnapshot> topic,
                                   HistoryTablePtr& table) const
{
    const std::string& name = window.view.topic;
    ViewSnapshot view;
    if (topic) {
        view.lanes = lanesOf(from, *topic);
        view.logEnds = m_history.logEndsOf({name, topic->partition});
        view.receipts = from.receipts.lines(topic->info, from.cluster);
        view.receiptTotals = from.receipts.totals(name);
        if (window.group && std::ranges::count(view.lanes, *window.group, &Lane::group) > 0)
            view.group = groupInView(from, *topic, *window.group);
        if (view.group && view.group->queue)
            view.queue = view.group;
        else if (const auto first = std::ranges::find(view.lanes, true, &Lane::isQueue); first != view.lanes.end())
            view.queue = groupInView(from, *topic, first->group);
    }
    view.topic = std::move(topic);
    if (m_lastRouted.where.topic == name)
        view.lastRouted = m_lastRouted;
    view.producingPerSecond = from.clients.producingRate(name);
    view.producer = from.clients.producerState(name);
    if (from.traffic)
        view.visitors = from.traffic->visitorsOf(name);

    table = m_history.table(name, window.chartedGroups, table);
    view.history = table;
    return view;
}

} // namespace minikafka
