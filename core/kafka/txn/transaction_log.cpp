#include "core/kafka/txn/transaction_log.h"

namespace minikafka {

Result<TransactionsById> readTransactions(const InternalLog& log)
{
    TransactionsById found;
    const auto note = [&](const RecordView& record) {
        if (auto it = decodeTransaction(record.payload()); it && it->metadata)
            found[it->id] = std::move(*it->metadata);
        else if (it)
            found.erase(it->id);
        return true;
    };
    const auto read = log.checkOnline().then([&] {
        return !log.topic() ? Result<void>{} : log.topic()->partition(0)->segments()->walk(0, [&](StoredBatch batch) {
            std::ignore = batch.unpack(note);
            return true;
        });
    });
    return read ? Result<TransactionsById>(std::move(found)) : fail(read.error());
}

Result<void> appendTransaction(InternalLog& log, const TransactionRecord& record, TimestampMs now,
                               Durability durability)
{
    log.refresh();
    auto packed = packBatches(std::array{encodeTransaction(record)}, now, {});
    return packed ? log.append(std::move(*packed), durability) : fail(packed.error());
}

} // namespace minikafka
