// What differs when a session's cluster is a real Kafka.
#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/session/session.h"

namespace minikafka {
namespace {

/// It would need the broker's files or its faults, or a member of our own.
bool needsOwnBroker(const Command& it)
{
    using namespace command;
    // Kafka does not tell a client these.
    constexpr auto untold = std::to_array<std::string_view>({"records",
                                                             "present",
                                                             "segments",
                                                             "active",
                                                             "batches",
                                                             "bytes",
                                                             "found",
                                                             "tears",
                                                             "flips",
                                                             "deleted-indexes",
                                                             "generation",
                                                             "evictions",
                                                             "fenced",
                                                             "out-of-order",
                                                             "requests",
                                                             "epoch",
                                                             "log-end",
                                                             "unreadable",
                                                             "elections",
                                                             "unclean-elections",
                                                             "cut",
                                                             "acknowledged",
                                                             "acks-lost",
                                                             "acks-awaited",
                                                             "retries",
                                                             "waiting",
                                                             "woken",
                                                             "found-in-rebuilt",
                                                             "compressed",
                                                             "split-keys",
                                                             "owner-evictions",
                                                             "processing",
                                                             "deduplicated",
                                                             "produced-while-paused",
                                                             "first-started"});
    const auto* producer = it.as<ConfigureProducer>();
    return it.as<Maintain>() || it.as<Find>() || it.as<Corrupt>() || it.as<Fill>() || it.as<AddMembers>()
           || it.as<ActOnMember>() || it.as<ConfigureMembers>() || it.as<LoseAck>() || it.as<ActOnBroker>()
           || it.as<ElectPreferred>() || it.as<ConfigureBrokers>() || it.as<Replay>()
           || (producer && (producer->codec || producer->acks || producer->isIdempotent))
           || (it.as<Ask>() && std::ranges::count(untold, it.as<Ask>()->fact) > 0);
}

} // namespace

Result<std::unique_ptr<Session>> Session::connect(Clock& clock, Clock& clientClock,
                                                  const remote::RemoteOptions& options, bool isWatched,
                                                  EventSink listener)
{
    std::unique_ptr<Session> session(new Session(clock, isWatched, std::move(listener)));
    auto remote = remote::RemoteCluster::connect(clock, options, isWatched, session->m_events);
    if (!remote)
        return fail(remote.error());
    session->m_remote = remote->get();
    session->m_cluster = std::move(*remote);
    session->m_clients = std::make_unique<TeachingClients>(*session->m_cluster, clientClock, session->m_events);
    session->m_runner = std::make_unique<CommandRunner>(*session->m_cluster, *session->m_clients, session->m_events);
    session->m_facts = std::make_unique<Facts>(session->m_remote->mirror(), *session->m_clients);
    session->m_facts->remoteBrokers = [&cluster = *session->m_cluster] { return cluster.describeBrokers(); };
    return session;
}

Result<void> Session::checkOffered(const Command& command) const
{
    if (!m_remote || !needsOwnBroker(command))
        return {};
    return fail(ErrorCode::InvalidArgument, concat("\"", shortened(toText(command), 40),
                                                   "\" needs Mini Kafka's own broker, and this is a real cluster."));
}

void Session::proposeReset(const Command& command, Reply<void> done)
{
    const auto finish = [this, command, done = std::move(done)](Result<ResetPlan> plan) {
        if (!plan) {
            announce({Origin::Window,
                      {command.topic},
                      {},
                      event::Refused{shortened(toText(command), 60), plan.error().message}});
            return done(fail(plan.error()));
        }
        m_proposedReset = std::make_shared<const ResetPlan>(std::move(*plan));
        if (const auto told = m_told.lock())
            *told += "The window asks before it resets a real group";
        done({});
    };
    if (const auto allowed = m_remote->checkWritable(); !allowed)
        return finish(fail(allowed.error()));
    planReset(*m_cluster, command, finish);
}

void Session::confirmReset(const std::shared_ptr<const ResetPlan>& plan)
{
    if (plan != m_proposedReset) // It was made for another cluster.
        return;
    const bool hasSeveral = m_cluster->partitionCount(plan->topic) > 1;
    for (const ResetPlan::Move& move : plan->moves)
        m_runner->run({command::Commit{move.to}, plan->topic, plan->group, hasSeveral ? move.partition : anyPartition},
                      Origin::Window, [](const Result<void>&) {});
}

} // namespace minikafka
