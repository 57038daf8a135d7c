// DescribeLogDirs: the size of each replica on this broker. AlterReplicaLogDirs: moves a replica to another disk of the
// same broker. A broker has just one here, so that request succeeds only if it names that one.
#include "core/kafka/partition/replication.h"
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

/// A broker's files are in one folder inside each topic's folder. Only a user who may manage them learns where that is.
std::string logDirOf(const Exchange& exchange)
{
    const Path folder = exchange.user().mayManage() ? exchange.broker.folder().path() : Path("/data");
    return brokerFolderOf(folder / "*", exchange.peer->broker).string();
}

std::optional<DescribeLogDirs::Replica> replicaHere(const Exchange& exchange, const TopicPartition& where)
{
    const auto partition = exchange.broker.logs().knownPartition(where);
    const int broker = exchange.peer->broker;
    if (!partition
        || !(partition->assignment().empty() ? exchange.controllerBroker().broker == broker
                                             : BrokerSet(partition->assignment()).contains(broker)))
        return std::nullopt;
    const PartitionInfo info = partition->info();
    if (!partition->replication())
        return DescribeLogDirs::Replica{where.partition, info.sizeBytes};
    const Replica& replica = partition->replication()->replicas().on(broker);
    if (!replica.isUsable())
        return std::nullopt;
    return DescribeLogDirs::Replica{where.partition, replica.log()->sizeBytes(),
                                    std::max<Offset>(info.highWatermark - replica.end(), 0)};
}

} // namespace

void handle(const ExchangePtr& exchange, const DescribeLogDirs::Request& request)
{
    DescribeLogDirs::LogDir logDir{Code::None, logDirOf(*exchange)};
    for (const TopicPartition& where : exchange->partitionsOrAll(request.topics)) {
        if (const auto replica = replicaHere(*exchange, where))
            entriesFor(where.topic, logDir.topics).push_back(*replica);
    }
    exchange->respond(DescribeLogDirs::Response{.logDirs = {std::move(logDir)}});
}

void handle(const ExchangePtr& exchange, const AlterReplicaLogDirs::Request& request)
{
    AlterReplicaLogDirs::Response response;
    for (const auto& [path, topics] : request.logDirs) {
        for (const TopicPartition& where : partitionsIn(topics)) {
            Fault fault = exchange->checkManages(Code::ClusterAuthorizationFailed);
            if (!fault && path != logDirOf(*exchange))
                fault = {Code::LogDirNotFound, "A broker has only one log directory here."};
            else if (!fault && !replicaHere(*exchange, where))
                fault = {Code::ReplicaNotAvailable};
            entriesFor(where.topic, response.topics).push_back({where.partition, exchange->report(fault, where)});
        }
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
