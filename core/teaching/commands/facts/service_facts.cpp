// Facts about transactions and services.
#include "core/base/text/byte_formats.h"
#include "core/teaching/actors/value_fields.h"
#include "core/teaching/commands/facts/fact.h"
#include <ranges>

namespace minikafka {
namespace {

constexpr std::int64_t mostLinesListed = 100;
constexpr std::size_t longestCell = 200;

Result<Reading> stableOffsetReading(const Subject& it)
{
    Offset sum = 0;
    for (const PartitionInfo& log : it.partitions)
        sum += log.lastStableOffset();
    return sum;
}

Reading transactionsReading(const Subject& it)
{
    const auto open = it.transactions->unfinishedTransactions();
    Reading reading = open.size();
    for (const TransactionInfo& one : std::views::take(open, mostLinesListed))
        append(reading.text, "\n  ", ownerText(one.id, one), ": ", nameOf(one.state), " for ",
               durationText(one.openFor.count()), " of ", durationText(one.timeout.count()), ", epoch ",
               one.producer.epoch, ", on ", topicsText(one));
    return reading;
}

Reading servicesReading(const Subject& it)
{
    Reading reading = it.clients.services().all().size();
    for (const auto& [name, service] : it.clients.services().all()) {
        const ServiceSettings& settings = service.settings();
        append(reading.text, "\n  ", name, ": ", settings.from, " → ", settings.to, "; ", describeOperation(settings),
               ", ", labelOf(settings.guarantee));
        for (const auto& instance : service.instances())
            append(reading.text, "\n    ", instance->name(), service.isReplaced(*instance) ? " (zombie)" : "", ": ",
                   instance->activity());
    }
    return reading;
}

/// The tables that the service's instances have in memory, by partition. A zombie's table does not count.
std::map<int, const StateTable*> tablesOf(const Service& service)
{
    std::map<int, const StateTable*> tables;
    for (const auto& instance : service.instances()) {
        for (const auto& [partition, task] : instance->tasks()) {
            const bool isLive = instance->health() == ServiceInstance::Health::Running;
            if (!service.isReplaced(*instance) && (isLive || !tables.contains(partition)))
                tables[partition] = &task.table;
        }
    }
    return tables;
}

Reading wholeTableReading(const std::map<int, const StateTable*>& tables)
{
    std::int64_t count = 0;
    std::string lines;
    for (const auto& [partition, table] : tables) {
        for (const auto& [key, value] :
             std::views::take(table->rows(), mostLinesListed - std::min(count, mostLinesListed)))
            append(lines, "\n  ", tables.size() > 1 ? concat("P", partition, "  ") : "", labelOfBytes(key, longestCell),
                   "  ", labelOfBytes(value, longestCell));
        count += std::ssize(table->rows());
    }
    Reading reading = count;
    reading.text += lines;
    return reading;
}

/// If the input is not partitioned by the table's key, several partitions may each have a row for it.
Result<Reading> stateReading(const Subject& it)
{
    const ServiceSettings& settings = it.service->settings();
    if (settings.stateTopic().empty())
        return refuse(settings.name, " ", describeOperation(settings), ", so it has no table.");
    const auto tables = tablesOf(*it.service);
    if (!it.ask.key)
        return wholeTableReading(tables);

    Reading reading({}, {}, "none");
    std::vector<std::string> parts;
    for (const auto& [partition, table] : tables) {
        const NullableBytes value = table->find(*it.ask.key);
        if (!value)
            continue;
        reading.text = labelOfBytes(*value, longestCell);
        parts.push_back(concat(reading.text, " in P", partition));
        if (const auto number = numberIn(value, settings.field)) {
            reading.lowest = std::min(*number, reading.lowest.value_or(*number));
            reading.highest = std::max(*number, reading.highest.value_or(*number));
        }
    }
    if (parts.size() > 1)
        reading.text = joined(parts, ", ", std::identity());
    return reading;
}

Reading newsCount(const Subject& it, event::ServiceNews::Kind kind)
{
    return valueOrEmpty(it.allCounts.ofGroup(it.ask.service).serviceNews, kind);
}

Reading runningCount(const Subject& it)
{
    return std::ranges::count(it.service->instances(), ServiceInstance::Health::Running, &ServiceInstance::health);
}

} // namespace

std::vector<Fact> serviceFacts()
{
    using It = const Subject&;
    using News = event::ServiceNews::Kind;
    // clang-format off
    return {
        {"stable-offset", "TOPIC", "The last stable offset: where a read_committed consumer stops.",
         Scope::Log, TakesPartition | FromLog | NeedsPartitionAdmin, stableOffsetReading},
        {"markers", "TOPIC", "How many offsets hold a COMMIT or ABORT marker.",
         Scope::Log, TakesPartition | FromLog | NeedsPartitionAdmin, [](It it) { return it.log.markerCount; }},
        {"transactions", "", "How many transactions are open, and whose they are.",
         Scope::Cluster, NeedsGroupProtocol, transactionsReading},
        {"committed-transactions", "TOPIC", "How many transactions on the topic were committed.",
         Scope::Topic, NeedsGroupProtocol, [](It it) { return it.counts.committedTransactions; }},
        {"aborted-transactions", "TOPIC", "How many were aborted.",
         Scope::Topic, NeedsGroupProtocol, [](It it) { return it.counts.abortedTransactions; }},
        {"services", "", "How many services there are, and what each does.",
         Scope::Cluster, NeedsGroupProtocol, servicesReading},
        {"state", "NAME [KEY]", "The service's value for that key. Without a key, its whole table.",
         Scope::Service, NeedsGroupProtocol, stateReading},
        {"instances", "NAME", "How many instances of the service run.", Scope::Service, NeedsGroupProtocol, runningCount},
        {"service-crashes", "NAME", "How often an instance has crashed.",
         Scope::Service, NeedsGroupProtocol, [](It it) { return newsCount(it, News::Crashed); }},
        {"service-fenced", "NAME", "How often an instance was fenced.",
         Scope::Service, NeedsGroupProtocol, [](It it) { return newsCount(it, News::Fenced); }},
        {"restores", "NAME", "How often an instance has built its table from a topic.",
         Scope::Service, NeedsGroupProtocol, [](It it) { return newsCount(it, News::Restored); }},
        {"late", "NAME", "How many records came after their window had closed.",
         Scope::Service, NeedsGroupProtocol, [](It it) { return it.service->context().late; }},
        {"mails", "NAME", "How many mails the service has sent.",
         Scope::Service, NeedsGroupProtocol, [](It it) { return it.service->context().mails; }},
    };
    // clang-format on
}

} // namespace minikafka
