#include "ui/stage/cluster/map_text.h"

#include "ui/kit/text.h"
#include "ui/stage/replicas/replica_text.h"

#include <ranges>

namespace minikafka::ui {
namespace {

constexpr std::size_t mostListed = 20;

QString rateOf(const MapBox& box)
{
    double perSecond = 0;
    for (const MapClient* client : box.clients) {
        for (const Flow& flow : client->flows)
            perSecond += flow.perSecond;
    }
    const int planned = box.clients.size() == 1 ? box.clients.front()->producingPerSecond : 0;
    return planned > 0 || perSecond >= 1 ? number(planned > 0 ? planned : std::llround(perSecond)) + "/s" : "";
}

QString wayOf(const MapClient& client)
{
    if (!client.service.empty())
        return "service";
    if (client.origin == Origin::Window)
        return "acks=" + toQt(nameOf(client.acks));
    return client.origin == Origin::Http ? "HTTP" : "Kafka client";
}

QString nameOf(const MapClient& client, bool isProducer)
{
    if (!client.name.empty())
        return oneLine(client.name);
    return client.origin == Origin::Window ? "consumer" : isProducer ? "other clients" : "no name";
}

QStringList partitionsOf(const MapClient& client)
{
    group::Partitions partitions;
    QStringList names;
    for (const Flow& flow : client.flows) {
        partitions.insert(flow.where);
        if (std::cmp_less(names.size(), mostListed))
            names << toQt(partitionName(flow.where));
    }
    return {names.join(", "), toQt(group::partitionsText(partitions, {})),
            toQt(counted(std::ssize(partitions), "partition"))};
}

QString describeBox(const MapBox& box, bool isProducer)
{
    if (box.clients.size() > 1) {
        QStringList names;
        for (const MapClient* client : std::views::take(box.clients, mostListed))
            names << nameOf(*client, isProducer);
        return names.join(", ") + (box.clients.size() > mostListed ? " and more." : ".");
    }
    const MapClient& client = *box.clients.front();
    const QString partitions = client.flows.empty() ? "nothing" : partitionsOf(client).at(1);
    if (!client.service.empty())
        return QString("The producer of the service %1. Its consumer is in the group %1. Click it to see the pipeline.")
            .arg(oneLine(client.service));
    if (isProducer && client.origin == Origin::Window)
        return "The window's producer of " + oneLine(client.name) + ". Click it, and Produce acts on that topic.";
    if (isProducer)
        return QString("%1 (%2) has written to %3.").arg(nameOf(client, true), wayOf(client), partitions);
    if (client.member && client.member->isWorker)
        return QString("%1 asks %2 for records, and %3.\n%4")
            .arg(nameOf(client, false), partitions, oneLine(client.member->ownsText),
                 oneLine(client.member->doingText));
    if (client.member)
        return QString("%1 owns %2.\n%3").arg(nameOf(client, false), partitions, oneLine(client.member->doingText));
    return QString("%1 has read %2. It is not a member, so it chooses its partitions itself.")
        .arg(nameOf(client, false), partitions);
}

QString describeGroupBox(const MapGroupBox& box, const MapFrame& frame)
{
    if (box.groups.size() > 1)
        return nameOf(box, *frame.map) + ". Click, or turn the wheel, to see them.";
    const MapGroup& group = *box.groups.front();
    if (!group.name)
        return "These consumers name no group, so they commit nothing.";
    const std::string lag
        = frame.options.hidesLag ? "" : ", " + group.lag.text(static_cast<std::size_t>(group.partitions));
    return groupName(*group.name)
           + oneLine(concat(": ", group.isQueue ? "a share group" : nameOf(group.state), lag, ". It reads ",
                            shortened(joined(group.topics, ", ", std::identity()), 120), ".",
                            group.hasUnknownMembers ? concat(" ", unknownMembersText) : ""));
}

QString describeColumn(const MapColumn& column)
{
    std::vector<int> ids;
    ids.reserve(column.brokers.size());
    for (const BrokerInfo& broker : column.brokers)
        ids.push_back(broker.id);
    const std::string leads = counted(column.leads, "partition");
    return toQt(ids.size() > 1 ? concat("Brokers ", idsText(ids), " lead ", leads, ".")
                               : concat("Broker ", ids.front(), " is ", stateLabel(column.brokers.front()),
                                        ", and leads ", leads, "."));
}

QString describeRow(const MapRow& row, const MapFrame& frame)
{
    const TopicOverview* topic = frame.map->cluster.find(row.where.topic);
    if (!topic)
        return row.name + ". Click, or turn the wheel, to see them.";
    if (row.isSummary())
        return toQt(concat(topic->info.name, ": ", counted(std::ssize(topic->info.partitions), "partition"),
                           ". Click to ", row.where.topic == frame.options.topic ? "open" : "unfold", " it."));
    const PartitionInfo& log = topic->info.partitions.at(static_cast<std::size_t>(row.where.partition));
    const PartitionAssignment assignment = assignmentOf(log);
    const std::string move = log.isBeingReassigned() ? concat(" · adding [", idsText(log.adding.list()),
                                                              "] · removing [", idsText(log.removing.list()), "]")
                                                     : "";
    return row.name + ": "
           + (assignment.replicas.empty() ? "a plain topic is one file, and belongs to no single broker"
                                          : toQt(assignment.text() + move))
           + ". Click to open it.";
}

QString describeTile(const MapTile& tile, const MapFrame& frame, QPointF at)
{
    QString row = describeRow(frame.rows[tile.row], frame);
    if (!tile.topic || !tile.replica || frame.stripOf(tile).log.replicas.size() <= 1)
        return row;
    const Strip strip = frame.stripOf(tile);
    const Offset offset = strip.viewport.cellAt(at.x());
    const bool isOnCell = strip.rect.contains(at) && strip.offsets().contains(offset);
    return row + "\n"
           + (isOnCell ? describeReplicaCell(strip, offset) : describeReplica(tile.replica->info, strip.log));
}

} // namespace

QString summaryOf(const ClusterMap& map)
{
    std::string text = concat(counted(std::ssize(map.cluster.brokers), "broker"), " · ",
                              counted(std::ssize(map.cluster.topics), "topic"));
    if (map.health.offline > 0)
        append(text, " · ", withCommas(map.health.offline), " offline");
    if (map.health.underReplicated > 0)
        append(text, " · ", withCommas(map.health.underReplicated), " under-replicated");
    if (const std::int64_t troubled = map.health.offline + map.health.underReplicated; troubled > 0)
        text += troubled == 1 ? " partition" : " partitions";
    if (map.health.reassigning > 0)
        append(text, " · reassigning ", counted(map.health.reassigning, "partition"));
    return toQt(text);
}

QString nameOf(const MapBox& box, bool isProducer)
{
    return box.clients.size() == 1 ? nameOf(*box.clients.front(), isProducer)
                                   : number(std::ssize(box.clients)) + " more";
}

QStringList detailsOf(const MapBox& box, bool isProducer)
{
    const MapClient& client = *box.clients.front();
    const QString rate = rateOf(box);
    if (isProducer || box.clients.size() > 1) {
        const QString way = box.clients.size() == 1 ? wayOf(client) : isProducer ? "producers" : "consumers";
        return rate.isEmpty() ? QStringList{way}
                              : QStringList{way + " · " + rate, way.section(' ', 0, 0) + " · " + rate, rate};
    }
    using Status = MemberCard::Status;
    if (const auto& member = client.member; member && (member->isInTrouble() || member->status == Status::Rebalancing))
        return {oneLine(member->doingText),
                member->isInTrouble() ? oneLine(member->doingText).section(';', 0, 0) : "rebalancing"};
    if (client.member && client.member->isWorker)
        return {oneLine(client.member->ownsText), client.member->held.empty() ? "waits" : "works"};
    return client.flows.empty() ? QStringList{"idle: no partition is left", "idle"} : partitionsOf(client);
}

QString nameOf(const MapGroupBox& box, const ClusterMap& map)
{
    if (box.groups.size() > 1)
        return toQt(counted(std::ssize(box.groups) + map.groupsLeftOut, "more group"));
    return box.groups.front()->name ? groupName(*box.groups.front()->name) : "no group";
}

QString lagOf(const MapGroupBox& box, bool isHidden)
{
    TotalLag lag;
    std::int64_t partitions = 0;
    for (const MapGroup* group : box.groups) {
        lag += group->lag;
        partitions += group->partitions;
    }
    if (partitions == 0)
        return {};
    if (lag.unknownPartitions() == partitions)
        return lag.uncommittedPartitions == partitions ? "no commit" : "lag ?";
    return isHidden ? "lag ?" : (lag.unknownPartitions() > 0 ? "lag ≥ " : "lag ") + number(lag.known);
}

QString membersOf(const MapGroupBox& box)
{
    std::int64_t consumers = 0;
    for (const MapGroup* group : box.groups)
        consumers += std::ssize(group->consumers);
    if (std::ranges::any_of(box.groups, &MapGroup::hasUnknownMembers))
        return "members not known";
    const bool areQueues = std::ranges::all_of(box.groups, &MapGroup::isQueue);
    return consumers == 0 ? (areQueues ? "no workers" : "no members")
                          : toQt(counted(consumers, areQueues ? "worker" : "consumer"));
}

QString toolTipOf(const MapFrame& frame, QPointF at)
{
    for (const MapBox& box : frame.producers) {
        if (box.rect.contains(at))
            return describeBox(box, true);
    }
    for (const MapGroupBox& group : frame.groups) {
        for (const MapBox& box : group.boxes) {
            if (box.rect.contains(at))
                return describeBox(box, false);
        }
        if (group.rect.contains(at))
            return !group.add.contains(at)         ? describeGroupBox(group, frame)
                   : group.groups.front()->isQueue ? "Add a worker"
                                                   : "Add a member";
    }
    for (const MapTile& tile : frame.tiles) {
        if (tile.rect.contains(at))
            return describeTile(tile, frame, at);
    }
    const auto column = std::ranges::find_if(frame.columns, [&](const MapColumn& it) { return it.rect.contains(at); });
    return column == frame.columns.end() ? "" : describeColumn(*column);
}

QString describeMap(const MapFrame& frame)
{
    QStringList lines{summaryOf(*frame.map) + ". Up and down choose a row, and Enter opens it."};
    for (const MapColumn& column : frame.columns)
        lines << describeColumn(column);
    for (const MapRow& row : frame.rows)
        lines << describeRow(row, frame).section(". Click", 0, 0) + ".";
    for (const MapBox& box : frame.producers)
        lines << describeBox(box, true).section(" Click", 0, 0);
    for (const MapGroupBox& group : frame.groups) {
        lines << describeGroupBox(group, frame);
        for (const MapBox& box : group.boxes)
            lines << describeBox(box, false).section('\n', 0, 0);
    }
    return lines.join('\n');
}

} // namespace minikafka::ui
