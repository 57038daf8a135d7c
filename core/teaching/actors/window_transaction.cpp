#include "core/teaching/actors/window_transaction.h"

#include "core/kafka/api/internal_records.h"

namespace minikafka {
namespace {

tl::unexpected<Error> noOpenTransaction()
{
    return fail(ErrorCode::Conflict, R"(The window's producer has no open transaction. "begin TOPIC" begins one.)");
}

} // namespace

Result<void> WindowTransaction::begin(Origin origin, const std::set<std::string>& topics, Milliseconds timeout)
{
    if (m_producer)
        return fail(ErrorCode::Conflict, "A transaction is open already. Commit it or abort it first.");
    if (m_committing)
        return fail(ErrorCode::Conflict, "The last transaction still waits for acknowledgements. Let time pass.");

    TransactionMetadata planned{.timeout = timeout};
    for (const std::string& name : topics) {
        const auto topic = answerOf<TopicInfo>([&](auto reply) { m_context.cluster.describeTopic(name, reply); });
        if (!topic)
            return fail(topic.error());
        if (topic->isInternal)
            return keptByBroker(name);
        if (!topic->isSegmented())
            return cannotHoldMarkers(name);
        planned.partitions.insert({name});
    }

    auto producer = std::make_shared<TransactionalProducer>(
        m_context, InitProducerRequest{{std::string(id)}, timeout, std::string(id)});
    if (auto started = producer->init(origin); !started)
        return started;
    planned.producer = producer->identity().producer;
    m_producer = std::move(producer);
    m_topics = topics;
    m_context.events({origin,
                      {*topics.begin()},
                      {},
                      event::TransactionChanged{event::TransactionChanged::Kind::Began, std::string(id), planned}});
    return {};
}

void WindowTransaction::commit(Origin origin, const Reply<void>& done)
{
    if (!m_producer)
        return done(noOpenTransaction());
    m_topics.clear();
    m_committing = std::exchange(m_producer, nullptr);

    // With replicas, the acknowledgements come later. Like a write, the command does not wait for them.
    const auto early = std::make_shared<Result<void>>(); // It lives only until this function returns.
    m_committing->commit(origin, [this, origin, caller = std::weak_ptr(early)](Result<void> committed) {
        const auto producer = std::exchange(m_committing, nullptr);
        if (committed)
            return;
        std::ignore = producer->abort(origin); // If this fails too, the coordinator has aborted it already.
        committed.error().message.insert(0, "Nothing was committed. ");
        if (const auto waiting = caller.lock())
            *waiting = committed;
        else
            m_context.events({Origin::Paced, {}, {}, event::Refused{"commit transaction", committed.error().message}});
    });
    done(*early);
}

Result<void> WindowTransaction::abort(Origin origin)
{
    const auto producer = m_producer ? std::exchange(m_producer, nullptr) : std::exchange(m_committing, nullptr);
    m_topics.clear();
    if (!producer) // The transaction may be left from before a restart.
        return isKnownToCoordinator()
                   ? m_context.cluster.transactionProtocol()->abortTransaction(origin, std::string(id))
                   : noOpenTransaction();
    const auto aborted = producer->abort(origin);
    return aborted || aborted.error().code == ErrorCode::ProducerFenced ? Result<void>{} : aborted;
}

bool WindowTransaction::isKnownToCoordinator() const
{
    return std::ranges::count(m_context.cluster.transactionProtocol()->unfinishedTransactions(), id,
                              &TransactionInfo::id)
           > 0;
}

} // namespace minikafka
