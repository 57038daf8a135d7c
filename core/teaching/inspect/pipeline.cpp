#include "core/teaching/inspect/pipeline.h"

#include "core/base/text/byte_formats.h"
#include "core/teaching/actors/teaching_clients.h"
#include <ranges>

namespace minikafka {
namespace {

std::vector<ServiceSettings> chainThrough(const Services& services, const ServiceSettings& middle)
{
    std::vector<ServiceSettings> chain{middle};
    const auto neighbour = [&](std::string ServiceSettings::* side, const std::string& topic) {
        return std::ranges::find_if(services.all(),
                                    [&](const auto& it) { return it.second.settings().*side == topic; });
    };
    for (auto it = neighbour(&ServiceSettings::to, middle.from); it != services.all().end();
         it = neighbour(&ServiceSettings::to, chain.front().from))
        chain.insert(chain.begin(), it->second.settings());
    for (auto it = neighbour(&ServiceSettings::from, middle.to); it != services.all().end();
         it = neighbour(&ServiceSettings::from, chain.back().to))
        chain.push_back(it->second.settings());
    return chain;
}

void addTable(InstanceCard& card, int partition, const Task& task)
{
    constexpr std::size_t longest = 40;
    if (!task.isRestored() && task.position() > 0)
        card.restoredTo[partition] = task.position();
    card.rowCount += std::ssize(task.table.rows());
    for (const std::string& key : task.table.recentKeys())
        card.rows.push_back({labelOfBytes(key, longest), labelOfBytes(task.table.rows().at(key), longest), partition,
                             &key == &task.table.recentKeys().front()});
}

InstanceCard cardOf(const Service& service, const ServiceInstance& instance, std::span<const TransactionInfo> open)
{
    InstanceCard card{instance.name(),     instance.health(),   service.isReplaced(instance),
                      instance.hasBatch(), instance.activity(), instance.producer()};
    for (const TransactionInfo& it : open) {
        if (it.id == card.name && it.producer == card.producer && it.state == TransactionState::Ongoing)
            card.transactionOpenFor = it.openFor;
    }
    for (const TopicPartition& where : instance.consumer().assignment())
        card.partitions.push_back(where.partition);
    card.read = instance.lastRead();
    card.written = instance.lastWritten();
    for (const auto& [partition, task] : instance.tasks())
        addTable(card, partition, task);
    std::ranges::stable_sort(card.rows, NaturalOrder(), &StateRow::key);
    return card;
}

/// The offset that must be in view: where the service works in that partition of its input, or of its table's topic.
std::optional<Offset> focusIn(const Service& service, const TopicPartition& where, std::optional<Offset> committed)
{
    const bool isInput = where.topic == service.settings().from;
    for (const auto& instance : service.instances() | std::views::reverse) {
        const auto task = instance->tasks().find(where.partition);
        if (!isInput && task != instance->tasks().end() && !task->second.isRestored())
            return task->second.position();
        if (const auto position = isInput ? instance->consumer().position(where) : std::nullopt)
            return position;
    }
    return isInput ? committed : std::nullopt;
}

std::vector<OutputReader> readersOf(const MapSources& from, const TopicSnapshot& output)
{
    constexpr std::size_t mostReaders = 8;
    const std::set<std::string> own = from.clients.groupsOn(output.info.name);
    std::set<std::string, NaturalOrder> names(own.begin(), own.end());
    for (const GroupInfo& it : output.groups)
        names.insert(it.group);

    std::vector<OutputReader> readers;
    for (const std::string& name : std::views::take(names, mostReaders)) {
        OutputReader& reader = readers.emplace_back(
            OutputReader{viewGroup(from.cluster, from.clients, from.hosted, output.info, output.groups, name), {}});
        const TeachingGroup* members = from.clients.findGroup(name);
        if (members && members->concerns(output.info.name))
            reader.isolation = members->settings().isolation;
        else if (const TeachingConsumer* consumer = from.clients.findConsumer(output.info.name, name, output.partition))
            reader.isolation = consumer->state().settings.isolation;
    }
    std::ranges::stable_sort(readers, std::greater(), &OutputReader::isolation);
    return readers;
}

} // namespace

const Service* serviceInView(const Services& services, const PipelineView& view, const std::string& selectedTopic)
{
    if (const Service* named = services.named(view.service))
        return named;
    const auto& all = services.all();
    auto found = std::ranges::find_if(all, [&](const auto& it) { return it.second.settings().from == selectedTopic; });
    if (found == all.end())
        found = std::ranges::find_if(all, [&](const auto& it) { return it.second.uses(selectedTopic); });
    return found != all.end() ? &found->second : all.empty() ? nullptr : &all.begin()->second;
}

std::vector<View> stripsOf(const Service& service, const PipelineView& view)
{
    Cluster& cluster = service.context().cluster;
    const ServiceSettings& settings = service.settings();
    std::vector<View> strips;
    for (const std::string& topic : {settings.from, settings.stateTopic(), settings.to}) {
        const int count = cluster.partitionCount(topic);
        const int first = std::clamp(view.firstPartition, 0, std::max(count - PipelineView::mostPartitions, 0));
        for (int number = first; number < std::min(count, first + PipelineView::mostPartitions); ++number) {
            View& strip
                = strips.emplace_back(View{.topic = topic, .span = view.span, .followsEnd = true, .partition = number});
            const auto known = answerOf<CommittedResponse>(
                [&](auto reply) { cluster.committed({}, {topic, number}, settings.name, reply); });
            const auto focus
                = known && topic != settings.to ? focusIn(service, {topic, number}, known->committed) : std::nullopt;
            if (focus && *focus < known->partition.highWatermark - (view.span / 3)) {
                strip.firstOffset = std::max(*focus - (view.span * 2 / 3), known->partition.logStartOffset);
                strip.followsEnd = strip.firstOffset + view.span >= known->partition.highWatermark;
            }
        }
    }
    return strips;
}

Pipeline pipelineOf(const MapSources& from, const Service& service, std::span<std::optional<TopicSnapshot>> strips)
{
    const ServiceContext& context = service.context();
    Pipeline pipeline;
    pipeline.chain = chainThrough(from.clients.services(), service.settings());
    pipeline.settings = service.settings();
    pipeline.plannedFault = context.plannedFault;
    pipeline.mails = context.mails;
    pipeline.late = context.late;
    pipeline.dropped = context.dropped;

    const auto open = context.cluster.transactionProtocol()->unfinishedTransactions();
    for (const auto& instance : service.instances())
        pipeline.instances.push_back(cardOf(service, *instance, open));

    const ServiceSettings& settings = pipeline.settings;
    for (std::optional<TopicSnapshot>& strip : strips) {
        if (!strip)
            continue;
        const std::string& topic = strip->info.name;
        (topic == settings.from ? pipeline.input
         : topic == settings.to ? pipeline.output
                                : pipeline.state)
            .push_back(std::move(*strip));
    }
    if (!pipeline.input.empty()) {
        const TopicSnapshot& input = pipeline.input.front();
        pipeline.group = viewGroup(from.cluster, from.clients, from.hosted, input.info, input.groups, settings.name);
    }
    for (const TopicSnapshot& input : pipeline.input) {
        PartitionLane& lane = pipeline.group.lanes.at(static_cast<std::size_t>(input.partition));
        if (const TeachingConsumer* own = from.clients.findConsumer(settings.from, settings.name, input.partition))
            lane.runs = own->ledger().runs(input.strip.covered, lane.committed);
    }
    if (!pipeline.output.empty())
        pipeline.readers = readersOf(from, pipeline.output.front());

    // After a count or a sum, each record is a total so far. Adding those up would mean nothing.
    const auto last = std::ranges::find(pipeline.chain, settings.name, &ServiceSettings::name);
    if (std::any_of(pipeline.chain.begin(), last + 1, std::mem_fn(&ServiceSettings::aggregates))) {
        for (OutputReader& reader : pipeline.readers)
            reader.group.ledger.total.reset();
    }
    return pipeline;
}

} // namespace minikafka
