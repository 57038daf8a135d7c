// The three steps that an instance takes for each batch of records.
#include "core/teaching/actors/services/service_instance.h"
#include "core/teaching/actors/value_fields.h"

namespace minikafka {

void ServiceInstance::read()
{
    std::vector<Polled> polled = m_consumer.poll(Origin::Paced, m_settings.maxPollRecords);
    const bool hasRecords
        = std::ranges::any_of(polled, [](const Polled& it) { return it.fetched.records.count() > 0; });
    if (hasRecords) {
        m_lastRead.clear();
        m_lastWritten.clear();
    }
    for (const auto& [where, fetched] : polled) {
        Ledger& ledger = m_service.ledgerOf(where.partition);
        ledger.noteDelivery(fetched.startOffset);
        Offset expected = fetched.startOffset;
        for (const Record& record : fetched.records.records()) {
            ledger.noteGap({std::exchange(expected, record.offset + 1), record.offset});
            m_lastRead.try_emplace(where.partition, OffsetRange{record.offset}).first->second.end = expected;
        }
        ledger.noteGap({expected, fetched.nextOffset});
    }

    if (hasRecords) {
        m_consumer.stopWaiting();
        m_batch = {std::move(polled), m_consumer.uncommitted(), m_settings.guarantee};
        finishStep(ServiceStep::Read);
    } else if (const auto passed = m_consumer.uncommitted(); !passed.empty()) {
        // It has found its first position, or passed markers. Nothing is written, so this needs no transaction.
        m_consumer.commit(Origin::Paced, passed, awaitBroker([this] { nextRoundIn(Milliseconds(0)); }));
    } else {
        m_problem.clear();
        m_consumer.waitForRecords([this] { nextRoundIn(Milliseconds(0)); });
    }
}

void ServiceInstance::write()
{
    const auto isOursEnding
        = [this](const TransactionInfo& it) { return it.id == m_transactions->identity().id && it.isEnding(); };
    if (isTransactional()
        && std::ranges::any_of(m_service.cluster.transactionProtocol()->unfinishedTransactions(), isOursEnding))
        return tryAgainSoon(); // The markers of its last transaction are still on their way.

    // For the ledger, a write counts once it is acknowledged. In a transaction, it counts once that is committed.
    const Reply<void> done = awaitBroker([this] {
        if (!isTransactional())
            noteInLedger();
        finishStep(ServiceStep::Write);
    });
    Result<void> sent;
    for (const Polled& polled : m_batch->polled)
        sent = sent.then([&] { return processAndSend(polled); });
    if (sent && isTransactional())
        sent = m_transactions->sendOffsets(Origin::Paced, m_consumer, m_batch->nextOffsets);
    if (sent)
        (isTransactional() ? m_transactions->sender() : *m_sender).flush(done);
    else
        done(sent);
}

void ServiceInstance::commit()
{
    if (!isTransactional())
        return m_consumer.commit(Origin::Paced, m_batch->nextOffsets,
                                 awaitBroker([this] { finishStep(ServiceStep::Commit); }));

    m_transactions->commit(Origin::Paced, awaitBroker([this] {
                               for (const auto& [where, offset] : m_batch->nextOffsets)
                                   m_consumer.seekToCommitted(where, offset);
                               noteInLedger();
                               finishStep(ServiceStep::Commit);
                           }));
}

Result<void> ServiceInstance::processAndSend(const Polled& polled)
{
    const int partition = polled.where.partition;
    const std::vector<Record> records = polled.fetched.records.records();
    OperationOutput output;
    for (const Record& record : records) {
        if (auto applied = applyOperation(m_settings, record, m_tasks[partition].table, output); !applied)
            return applied;
    }
    m_service.dropped += output.dropped;
    m_service.late += output.late;
    if (output.late > 0)
        report(Origin::Paced, News::Late, {}, output.late);
    sendMails(partition, records);

    // A change goes to the partition with the input's number. An output record goes where its key says.
    return send({m_settings.stateTopic(), partition}, std::move(output.changes)).then([&] {
        return send({m_settings.to, anyPartition}, std::move(output.records));
    });
}

void ServiceInstance::sendMails(int partition, std::span<const Record> records)
{
    if (m_settings.mail == Mail::Off || records.empty())
        return;
    Ledger& known = m_service.mailKeys[partition];
    std::int64_t sent = 0;
    for (const Record& record : records) {
        sent += m_settings.mail == Mail::Once && known.hasHandled(record.offset) ? 0 : 1;
        if (m_settings.mail == Mail::Once)
            known.noteProcessed(record.offset, {});
    }
    m_service.mails += sent;
    report(Origin::Paced, News::Mailed, {}, sent);
}

Result<void> ServiceInstance::send(const TopicPartition& where, std::vector<Payload> records)
{
    if (records.empty())
        return {};
    ProducerRecords request{.where = where, .batch = std::move(records), .clientId = m_name};
    return isTransactional() ? m_transactions->send(Origin::Paced, std::move(request))
                             : m_sender->send(Origin::Paced, std::move(request), true);
}

void ServiceInstance::noteAppend(const TopicPartition& where, OffsetRange offsets)
{
    if (m_awaitsBroker && m_health == Health::Running && where.topic == m_settings.to)
        m_lastWritten.try_emplace(where.partition, offsets).first->second.end = offsets.end;
}

void ServiceInstance::noteInLedger()
{
    for (const auto& [where, fetched] : m_batch->polled) {
        for (const Record& record : fetched.records.records())
            m_service.ledgerOf(where.partition).noteProcessed(record.offset, numberIn(record.payload.value, "amount"));
    }
}

void ServiceInstance::finishStep(ServiceStep step)
{
    m_batch->done = step;
    if (step == (m_batch->guarantee == Guarantee::AtMostOnce ? ServiceStep::Write : ServiceStep::Commit)) {
        m_batch.reset();
        m_wasFenced = false;
        m_problem.clear();
    }
    const auto fault = m_service.plannedFault;
    if (!fault || fault->after != step || m_isStopping || m_health != Health::Running)
        return nextRoundIn(m_settings.pace);

    m_service.plannedFault.reset();
    if (fault->freezes)
        setFrozen(Origin::Paced, true);
    else
        crash(Origin::Paced);
}

Reply<void> ServiceInstance::awaitBroker(std::function<void()> next)
{
    m_awaitsBroker = true;
    return [this, self = weak_from_this(), next = std::move(next)](const Result<void>& answer) {
        const auto alive = self.lock();
        if (!alive || !isAlive())
            return;
        m_awaitsBroker = false;
        if (answer)
            next();
        else
            failWith(answer.error());
    };
}

std::string ServiceInstance::costOfCrash() const
{
    if (!m_batch)
        return m_settings.stateTopic().empty()
                   ? "It was between two batches, so nothing is lost or repeated."
                   : "Its table was in memory, and is gone. The log still has every change.";
    if (m_batch->done == ServiceStep::Read && !m_awaitsBroker)
        return "It had only read, so it will simply read the same records again.";
    switch (m_batch->guarantee) {
    case Guarantee::AtMostOnce: return "It had committed and not yet written, so those records are lost.";
    case Guarantee::AtLeastOnce: return "It had written and not yet committed, so it will write the same again.";
    case Guarantee::ExactlyOnce: break;
    }
    return "Its transaction stays open until a new instance or the timeout aborts it.";
}

} // namespace minikafka
