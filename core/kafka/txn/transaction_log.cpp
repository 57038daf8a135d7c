#include "core/kafka/txn/transaction_log.h"

namespace minikafka {

Result<TransactionsById> readTransactions(const InternalLog& log)
{
    TransactionsById found;
    const auto read = log.forEachRecord([&](const Payload& payload) {
        if (auto it = decodeTransaction(payload); it && it->metadata)
            found[it->id] = std::move(*it->metadata);
        else if (it)
            found.erase(it->id);
    });
    return read ? Result<TransactionsById>(std::move(found)) : fail(read.error());
}

Result<void> appendTransaction(InternalLog& log, const TransactionRecord& record, Durability durability)
{
    return log.appendRecords(std::array{encodeTransaction(record)}, durability);
}

} // namespace minikafka
