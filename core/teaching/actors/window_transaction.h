// The transaction that a user begins and ends by hand. While it is open, what the window's producer sends to its topics
// belongs to it.
#pragma once

#include "core/kafka/client/transactional_producer.h"

namespace minikafka {

class WindowTransaction {
public:
    static constexpr std::string_view id = "window";

    explicit WindowTransaction(ClientContext context) : m_context(context) {}

    /// As in Kafka, the coordinator hears of the transaction only with its first write.
    Result<void> begin(Origin origin, const std::set<std::string>& topics, Milliseconds timeout);

    /// If the commit fails, the transaction is aborted.
    void commit(Origin origin, const Reply<void>& done);
    Result<void> abort(Origin origin);

    /// Empty while no transaction is open.
    [[nodiscard]] const std::set<std::string>& topics() const { return m_topics; }

    /// The producer that must write to this topic. Null if the topic is not part of an open transaction.
    [[nodiscard]] std::shared_ptr<TransactionalProducer> producerFor(const std::string& topic) const
    {
        return m_topics.contains(topic) ? m_producer : nullptr;
    }

private:
    [[nodiscard]] bool isKnownToCoordinator() const;

    ClientContext m_context;
    std::set<std::string> m_topics;
    std::shared_ptr<TransactionalProducer> m_producer;
    std::shared_ptr<TransactionalProducer> m_committing; ///< It waits for its last acknowledgements.
};

} // namespace minikafka
