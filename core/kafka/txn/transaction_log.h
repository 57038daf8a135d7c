// The coordinator's memory on disk: one record in __transaction_state for each change of a transaction's state.
#pragma once

#include "core/kafka/api/internal_records.h"
#include "core/kafka/partition/internal_log.h"

namespace minikafka {

using TransactionsById = std::map<std::string, TransactionMetadata>;

/// The last record of each id. A damaged batch is skipped, and its id keeps the state from before it.
Result<TransactionsById> readTransactions(const InternalLog& log);

Result<void> appendTransaction(InternalLog& log, const TransactionRecord& record, Durability durability);

} // namespace minikafka
