#include "core/kafka/broker/topic_admin.h"

#include "core/kafka/broker/conversion.h"

namespace minikafka {
namespace {

/// Compares an existing topic with what a request to create it asks for. What the request leaves out does not count.
Result<void> checkAgrees(const TopicInfo& topic, TopicFormat format, const TopicOptions& options)
{
    const SettingChanges& wanted = options.settings;
    if (topic.isSegmented() != (format == TopicFormat::Segments))
        return fail(ErrorCode::Conflict, topic.name, " exists already, in the format ", topic.format, ".");
    if (options.partitions && options.partitions != std::ssize(topic.partitions))
        return fail(ErrorCode::Conflict, topic.name, " exists already, with ",
                    counted(std::ssize(topic.partitions), "partition"), ".");
    if (options.replicas && options.replicas != topic.replicaCount())
        return fail(ErrorCode::Conflict, topic.name, " exists already, with ", counted(topic.replicaCount(), "replica"),
                    ".");
    const auto changed = withChanges(topic.settings, wanted);
    if (!changed)
        return fail(changed.error());
    const TopicSettings would = withDefaults(*changed);
    for (const auto& [name, value] : withDefaults(topic.settings)) {
        if (wanted.contains(name) && would.at(name) != value)
            return fail(ErrorCode::Conflict, topic.name, " exists already, with ", name, "=", value, ".");
    }
    return {};
}

Result<void> checkSuitsPlain(const TopicOptions& options)
{
    if (!options.settings.empty())
        return refuse("A plain topic has no settings, such as ", options.settings.begin()->first,
                      ". Use the format segments.");
    if (options.partitions > 1)
        return refuse("A plain topic has one partition. Use the format segments.");
    if (options.replicas > 1)
        return refuse("A plain topic has one replica. Use the format segments.");
    return {};
}

} // namespace

std::vector<TopicInfo> TopicAdmin::list()
{
    m_logs.rescan();
    for (const auto& [name, topic] : LogManager::ByName(m_logs.all())) // A copy, since find() may forget a topic.
        std::ignore = m_logs.find(name);
    return m_logs.describeAll();
}

Result<TopicInfo> TopicAdmin::describe(const std::string& name)
{
    const auto topic = m_logs.find(name);
    return topic ? Result<TopicInfo>((*topic)->info()) : fail(topic.error());
}

Result<TopicMetadata> TopicAdmin::prepareToWrite(Caller caller, const TopicPartition& where,
                                                 std::span<const Payload> records)
{
    auto topic = m_logs.find(where.topic, {}, Needs::Settings).value_or(nullptr);
    if (!topic) {
        const auto fits = checkSizes(records, limits::maxMessageBytes);
        const TopicPartition wanted{where.topic, std::max(where.partition, 0)};
        if (const auto created = fits ? m_logs.findWritable(wanted, caller) : fail(fits.error()); !created)
            return fail(created.error());
        topic = m_logs.known(where.topic);
    }
    if (topic->isInternal())
        return keptByBroker(where.topic);
    return TopicMetadata{topic->partitionCount(), topic->batchRules(), m_context.clock.now(), topic->stickyPartition};
}

Result<void> TopicAdmin::create(Caller caller, const std::string& name, const TopicOptions& options)
{
    const bool hasOptions = options != TopicOptions{};
    const TopicFormat format = options.format.value_or(hasOptions ? TopicFormat::Segments : TopicFormat::Plain);
    if (auto valid = format == TopicFormat::Plain ? checkSuitsPlain(options) : Result<void>{}; !valid)
        return valid;
    if (const auto existing = m_logs.find(name))
        return hasOptions ? checkAgrees((*existing)->info(), format, options) : Result<void>{};
    if (auto valid = checkMinInSync(name, options, options.replicas.value_or(1)); !valid)
        return valid;
    const auto created = m_logs.create(
        name, {format, options.settings, options.partitions, options.replicas, options.assignments}, caller.origin);
    return created ? Result<void>{} : fail(created.error());
}

void TopicAdmin::alter(Caller caller, const std::string& name, const TopicOptions& options, const Reply<void>& reply)
{
    if (const auto first = m_logs.findWritable({name}, {caller.origin}, Needs::LogAndCommits); !first)
        return reply(fail(first.error()));
    const auto topic = m_logs.known(name);
    const bool isSegmented = topic->info().isSegmented();
    const int partitions = options.partitions.value_or(topic->partitionCount());
    const int replicas = options.replicas.value_or(topic->replicaCount());
    const bool wantsSegments = options.format == TopicFormat::Segments;
    if (auto valid = isSegmented || wantsSegments ? checkMinInSync(name, options, replicas) : Result<void>{}; !valid)
        return reply(valid);
    if (!isSegmented && wantsSegments)
        return convert(caller, name, options, reply);
    if (isSegmented && options.format == TopicFormat::Plain)
        return reply(fail(ErrorCode::Conflict, "A topic of segments cannot be turned back into a plain one."));
    if (options.settings.empty() && partitions == topic->partitionCount() && replicas == topic->replicaCount())
        return reply({});

    const bool grows = isSegmented && partitions > topic->partitionCount();
    auto done = grows ? m_logs.checkRoomFor(partitions, topic->partitionCount()) : Result<void>{};
    m_replicas.flush(); // A change can cause an election.
    // Lowering the retention is a way out of a full disk, so a change of settings alone may use the reserve.
    const auto change = [&] { return topic->alter(options, caller.origin); };
    if (done)
        done = grows || replicas != topic->replicaCount() ? change() : m_logs.folder().runWithRoom(change);
    m_replicas.answerWaiting();
    reply(done);
}

void TopicAdmin::convert(Caller caller, const std::string& name, const TopicOptions& options, const Reply<void>& reply)
{
    const auto conversion = std::make_shared<Conversion>(m_logs, name, options.settings, caller.origin);
    m_tasks.add(
        [this, conversion] {
            m_replicas.flush(); // Otherwise a waiting commit could reach offsets.json after we have copied that file.
            return conversion->step();
        },
        [=, this](const Result<void>& converted) {
            if (converted && (options.partitions || options.replicas))
                alter(caller, name, {.partitions = options.partitions, .replicas = options.replicas}, reply);
            else
                reply(converted);
        });
}

Result<void> TopicAdmin::remove(Caller caller, const std::string& name)
{
    m_replicas.flush(); // Otherwise a waiting commit would write offsets.json back.
    auto removed = m_logs.folder().runWithRoom([&] { return m_logs.remove(name, caller.origin); });
    if (removed) // Now, before anybody creates a new topic of the same name.
        m_replicas.answerWaitingOn(name);
    return removed;
}

/// Kafka accepts a minimum that is above the number of replicas, and silently uses that number instead. A user would
/// then believe that a write is on more brokers than it is, so we refuse. A sandbox does as Kafka does, and says so.
Result<void> TopicAdmin::checkMinInSync(const std::string& name, const TopicOptions& options, int replicas)
{
    const auto settings = withChanges({}, options.settings);
    const std::int64_t wanted = settings ? LogConfig(*settings).minInSyncReplicas : 1;
    if (wanted <= replicas || replicas < 1)
        return {};
    const std::string problem = concat("min.insync.replicas cannot be ", wanted, ", since ", name, " has only ",
                                       counted(replicas, "replica"), ".");
    if (!m_context.isSandbox)
        return refuse(problem + " Ask for more replicas too, or for a lower minimum.");
    m_context.reportProblem({name}, concat(problem, " As in Kafka, it counts as ", replicas, "."));
    return {};
}

} // namespace minikafka
