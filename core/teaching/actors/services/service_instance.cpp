#include "core/teaching/actors/services/service_instance.h"

namespace minikafka {

ServiceInstance::ServiceInstance(ServiceContext& service, std::string name)
    : m_service(service)
    , m_name(std::move(name))
    , m_consumer(service.cluster, service.events, service.settings.name,
                 {.assignor = group::Assignor::CooperativeSticky, .isStatic = true})
{
    m_consumer.subscribe({m_name, {m_settings.from}}, [this] {
        if (!m_batch) // A rebalance waits until the batch is finished.
            nextRoundIn(Milliseconds(0));
    });
}

void ServiceInstance::start()
{
    m_heartbeatTimer = atNextHeartbeat(m_service.clock, [this] { heartbeat(); });
    nextRoundIn(Milliseconds(0));
}

void ServiceInstance::runRound()
{
    const auto alive = shared_from_this();
    if (m_health != Health::Running || m_awaitsBroker)
        return;
    if (m_failure)
        return recover();
    if (std::exchange(m_mustStartOver, false))
        forgetWork();
    if (m_batch)
        return m_batch->next() == ServiceStep::Write ? write() : commit();
    if (m_isStopping)
        return close();
    if (!prepareProducer())
        return;

    const Membership& membership = m_consumer.membership();
    if (membership.phase() == Membership::Phase::Refused) {
        if (!m_wasFenced)
            report(Origin::Paced, News::Fenced, concat("Its group has refused it: ", nameOf(membership.error()), "."));
        return end(Health::Fenced);
    }
    if (membership.hasStep()) {
        nextRoundIn(Milliseconds(0));
        m_consumer.rebalanceStep();
        std::erase_if(m_tasks, [this](const auto& it) { return !m_consumer.isAssigned({m_settings.from, it.first}); });
    } else if (membership.phase() == Membership::Phase::Stable && prepareTables()) {
        read();
    }
}

void ServiceInstance::nextRoundIn(Milliseconds delay)
{
    if (m_health == Health::Running)
        m_roundTimer = m_service.clock.after(m_isStopping ? Milliseconds(0) : delay, [this] { runRound(); });
}

void ServiceInstance::tryAgainSoon()
{
    m_roundTimer = m_service.clock.routinely(Milliseconds(100), [this] { runRound(); });
}

void ServiceInstance::heartbeat()
{
    const auto alive = shared_from_this();
    m_heartbeatTimer = atNextHeartbeat(m_service.clock, [this] { heartbeat(); });
    m_consumer.membership().heartbeat();
    if (!m_roundTimer.isPending()) // Nothing else wakes it after a failure, or when the table of a join has changed.
        runRound();
}

/// Returns whether the instance can go on.
bool ServiceInstance::prepareProducer()
{
    if (!m_transactions && m_settings.guarantee == Guarantee::ExactlyOnce) {
        const std::string id
            = m_service.keepsTransactionalIds ? m_name : concat(m_name, "-", m_service.cluster.newProducerId());
        m_transactions = std::make_shared<TransactionalProducer>(
            m_service, InitProducerRequest{{id}, m_settings.transactionTimeout, m_name});
        m_needsInit = true;
    }
    if (!m_transactions || !m_needsInit)
        return true;

    const auto started = m_transactions->init(Origin::Paced);
    if (started) {
        m_producer = m_transactions->identity().producer;
        m_needsInit = false;
    } else if (started.error().code == ErrorCode::TransactionEnding) {
        tryAgainSoon();
    } else if (started.error().code == ErrorCode::ProducerFenced) {
        if (!m_wasFenced)
            report(Origin::Paced, News::Fenced, started.error().message);
        end(Health::Fenced);
    } else {
        failWith(started.error());
    }
    return started.has_value();
}

/// Returns whether each partition has its table.
bool ServiceInstance::prepareTables()
{
    bool isReady = true;
    bool hasRead = false;
    std::int64_t restored = 0;
    for (const TopicPartition& where : m_consumer.assignment()) {
        Task& task = m_tasks[where.partition];
        const auto progress = task.catchUp(m_service.cluster, m_settings, where.partition);
        if (!progress) {
            failWith(progress.error());
            return false;
        }
        isReady = isReady && *progress == Task::Progress::Ready;
        hasRead = hasRead || *progress == Task::Progress::Reading;
        restored += std::ssize(task.table.rows());
        if (*progress == Task::Progress::Reading && !task.isRestored() && !std::exchange(m_isRestoring, true))
            report(Origin::Paced, News::Restoring, m_settings.stateTopic());
    }

    if (isReady && std::exchange(m_isRestoring, false))
        report(Origin::Paced, News::Restored, m_settings.stateTopic(), restored);
    if (hasRead)
        nextRoundIn(m_isRestoring ? m_settings.pace : Milliseconds(1));
    else if (!isReady)
        tryAgainSoon();
    return isReady;
}

void ServiceInstance::failWith(Error error)
{
    m_failure = std::move(error);
    nextRoundIn(Milliseconds(0));
}

/// After a failure, the instance cannot know how much of its batch was written. So it drops all that it has in memory,
/// and starts again from the commit and the changelog.
void ServiceInstance::recover()
{
    const Error error = *std::exchange(m_failure, std::nullopt);
    forgetWork();
    m_consumer.membership().heartbeat(); // The answer says whether it is still in the group.

    using enum ErrorCode;
    if (error.code == ProducerFenced || error.code == StaleProducerEpoch || error.code == Conflict) {
        if (!std::exchange(m_wasFenced, true))
            report(Origin::Paced, News::Fenced, error.message);
        m_roundTimer = m_service.clock.after(Milliseconds(100), [this] { runRound(); });
        return;
    }
    const bool isFinal = error.code == InvalidArgument || error.code == TooLarge || error.code == LimitReached;
    if (std::exchange(m_problem, error.message) != error.message || isFinal)
        report(Origin::Paced, News::Failed, error.message + (isFinal ? " It has stopped." : " It tries again."));
    if (isFinal || m_isStopping)
        close();
}

void ServiceInstance::forgetWork()
{
    m_batch.reset();
    m_tasks.clear();
    m_isRestoring = false;
    m_needsInit = true; // That aborts its transaction.
    m_sender = std::make_shared<Sender>(m_service);
    m_consumer.assign({});
    m_consumer.assign(m_consumer.membership().owned());
}

void ServiceInstance::startOver()
{
    m_mustStartOver = true;
    nextRoundIn(Milliseconds(0));
}

void ServiceInstance::stop()
{
    const auto alive = shared_from_this();
    m_isStopping = true;
    m_health = Health::Running;
    start();
    for (int step = 0; step < 3; ++step) // The write, the commit, and leaving.
        runRound();
}

void ServiceInstance::close()
{
    if (m_transactions)
        std::ignore = m_transactions->abort(Origin::Paced); // If that fails, the transaction will time out.
    end(Health::Stopped);
    m_consumer.membership().leave(true);
}

void ServiceInstance::crash(Origin origin)
{
    report(origin, News::Crashed, costOfCrash());
    end(Health::Crashed);
}

void ServiceInstance::end(Health health)
{
    m_health = health;
    m_roundTimer = {};
    m_heartbeatTimer = {};
    forgetWork();
    m_consumer.assign({});
    m_transactions.reset();
}

void ServiceInstance::setFrozen(Origin origin, bool isFrozen)
{
    m_health = isFrozen ? Health::Frozen : Health::Running;
    m_roundTimer = {};
    m_heartbeatTimer = {};
    report(origin, isFrozen ? News::Froze : News::Thawed);
    if (!isFrozen)
        start();
}

void ServiceInstance::report(Origin origin, News kind, std::string detail, std::int64_t count) const
{
    m_service.events(
        {origin, {m_settings.from}, m_settings.name, event::ServiceNews{kind, m_name, std::move(detail), count}});
}

std::string ServiceInstance::activity() const
{
    switch (m_health) {
    case Health::Crashed: return "crashed";
    case Health::Fenced: return "fenced: it has ended";
    case Health::Stopped: return m_problem.empty() ? "stopped" : "stopped by an error";
    case Health::Frozen:
        return !m_batch                                ? "frozen"
               : m_batch->next() == ServiceStep::Write ? "frozen before its write"
                                                       : "frozen before its commit";
    case Health::Running: break;
    }
    if (m_awaitsBroker && m_batch)
        return "waits for acks";
    if (m_batch) {
        constexpr std::array done{"has read", "has written", "has committed"};
        return concat(done.at(static_cast<std::size_t>(m_batch->done)), "; ",
                      m_batch->next() == ServiceStep::Write ? "writes" : "commits", " next");
    }
    if (!m_problem.empty())
        return "failed; tries again";
    if (m_consumer.membership().phase() != Membership::Phase::Stable)
        return "joins its group";
    if (m_isRestoring)
        return "rebuilds its table";
    const auto partitions = m_consumer.assignment();
    if (std::ranges::any_of(partitions, [this](const TopicPartition& it) { return !m_consumer.position(it); }))
        return "waits to learn where it starts";
    return partitions.empty() ? "idle: it has no partition" : "waits for records";
}

} // namespace minikafka
