#include "core/kafka/broker/log_cleaner.h"

#include "core/kafka/broker/cleaning.h"
#include "core/kafka/partition/replication.h"

namespace minikafka {

LogCleaner::LogCleaner(BrokerContext& context, LogManager& logs, BackgroundTasks& tasks)
    : m_context(context)
    , m_logs(logs)
    , m_tasks(tasks)
{
}

void LogCleaner::observe(const Event& event)
{
    const auto* loaded = event.as<event::TopicLoaded>();
    const auto* created = event.as<event::TopicCreated>();
    const bool hasSegments
        = event.as<event::Converted>() || (loaded && loaded->options.format) || (created && created->options.format);
    if (hasSegments && !m_context.isSandbox && !m_timer.isPending())
        m_timer = m_context.clock.after(limits::cleaningInterval, [this] { cleanWhatIsDue(); });
}

void LogCleaner::clean(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin,
                       Reply<MaintenanceResponse> reply)
{
    if (maintenance != Maintenance::Expire) // Followers have no retention. They drop what the leader has dropped.
        cleanFollowers(partition, maintenance, origin);
    addTask(partition, maintenance, origin, {}, std::move(reply));
}

void LogCleaner::cleanWhatIsDue()
{
    m_timer = m_context.clock.after(limits::cleaningInterval, [this] { cleanWhatIsDue(); });
    if (!m_tasks.isIdle() || !m_logs.folder().checkWritable())
        return;
    m_logs.reserve().refill();

    Partitions partitions = m_logs.allPartitions();
    if (const auto& offsetsTopic = m_logs.commits().topic())
        partitions.push_back(offsetsTopic->partition(0));
    for (const auto& partition : partitions) {
        cleanFollowers(partition, Maintenance::Clean, Origin::Broker);
        if (!Cleaning::isDue(*partition, m_context.clock.now()))
            continue;
        addTask(partition, Maintenance::Clean, Origin::Broker, {}, [this, partition](const auto& done) {
            const bool isNews
                = !done && done.error().code != ErrorCode::Unavailable && done.error().code != ErrorCode::NotFound;
            const std::string problem = isNews ? "It could not be cleaned. " + done.error().message : "";
            if (std::exchange(partition->cleaningProblem, problem) != problem && isNews)
                m_context.reportProblem(partition->where(), problem);
        });
    }
}

void LogCleaner::cleanFollowers(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin)
{
    for (const int follower : partition->replication() ? partition->replication()->followers().list() : Assignment{}) {
        if (origin != Origin::Broker || Cleaning::isDue(*partition, m_context.clock.now(), follower))
            addTask(partition, maintenance, origin, follower, [](const auto&) {}); // If it fails, the next round tries.
    }
}

void LogCleaner::addTask(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin,
                         std::optional<int> follower, Reply<MaintenanceResponse> reply)
{
    const auto outcome = std::make_shared<MaintenanceResponse>();
    auto task = std::make_shared<Cleaning>(m_context, m_logs, partition, maintenance, origin, outcome, follower);
    m_tasks.add([task = std::move(task)] { return task->step(); },
                [outcome, reply = std::move(reply)](const Result<void>& done) {
                    reply(done ? Result<MaintenanceResponse>(*outcome) : fail(done.error()));
                });
}

} // namespace minikafka
