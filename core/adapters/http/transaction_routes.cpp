// The /transactions routes: see whose transaction is open, and abort it.
#include "core/adapters/http/route.h"

namespace minikafka::http {
namespace {

std::string transactionJson(const TransactionInfo& it)
{
    return concat(R"({"transactional_id":)", json::quote(it.id), R"(,"client":)", json::quote(asUtf8(it.client)),
                  R"(,"state":")", nameOf(it.state), R"(","producer_id":)", it.producer.id, R"(,"producer_epoch":)",
                  it.producer.epoch, R"(,"open_ms":)", it.openFor.count(), R"(,"timeout_ms":)", it.timeout.count(),
                  R"(,"partitions":)", partitionsJson(it.partitions), "}");
}

void listTransactions(Exchange& exchange)
{
    const TransactionProtocol* coordinator = exchange.cluster.transactionProtocol();
    if (!exchange.refuseUnless(coordinator))
        exchange.respond({200, concat(R"({"transactions":)",
                                      listJson(coordinator->unfinishedTransactions(), transactionJson), "}")});
}

void abortTransaction(Exchange& exchange)
{
    TransactionProtocol* coordinator = exchange.cluster.transactionProtocol();
    if (exchange.refuseUnless(coordinator))
        return;
    const std::string& id = exchange.topic;
    exchange.replyWithText(concat(R"({"transactional_id":)", json::quote(asUtf8(id)), R"(,"status":"aborted"})"))(
        coordinator->abortTransaction(Origin::Http, id));
}

} // namespace

std::vector<Route> transactionRoutes()
{
    return {
        {"GET", {"transactions"}, listTransactions},
        {"POST", {"transactions", "{id}", "abort"}, abortTransaction},
    };
}

} // namespace minikafka::http
