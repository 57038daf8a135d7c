// What a cluster answers about storage and members, unless it knows better.
#include "core/kafka/api/cluster.h"

namespace minikafka {
namespace {

tl::unexpected<Error> notOffered()
{
    return fail(ErrorCode::InvalidArgument,
                "That needs Mini Kafka's own broker, with its files and its faults, and this is another cluster.");
}

} // namespace

void Cluster::createTopicWith(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    if (options == TopicOptions{})
        createTopic(caller, topic, std::move(reply));
    else
        reply(notOffered());
}

void Cluster::peek(const FetchRequest&, Reply<FetchResponse> reply)
{
    reply(notOffered());
}

void Cluster::groupOffsets(const std::string& topic, const std::optional<std::string>&, Reply<GroupsResponse> reply)
{
    listGroups(topic, std::move(reply));
}

void Cluster::producePacked(Caller, const TopicPartition&, std::string&, Acks, Reply<ProduceResponse> reply,
                            Milliseconds)
{
    reply(notOffered());
}

Result<std::int64_t> Cluster::countRecords(const std::string&, OffsetRange, int)
{
    return notOffered();
}

void Cluster::alterTopic(Caller, const std::string&, const TopicOptions&, Reply<void> reply)
{
    reply(notOffered());
}

void Cluster::doChore(Caller, const std::string&, Maintenance, Reply<MaintenanceResponse> reply)
{
    reply(notOffered());
}

void Cluster::maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                       Reply<MaintenanceResponse> reply)
{
    doChore(caller, where.topic, maintenance, std::move(reply));
}

void Cluster::joinGroup(const std::string&, group::JoinRequest, Answer<group::JoinResponse> answer)
{
    answer({group::GroupError::InvalidGroupId});
}

void Cluster::syncGroup(const std::string&, const group::SyncRequest&, Answer<group::SyncResponse> answer)
{
    answer({group::GroupError::UnknownMemberId});
}

void Cluster::heartbeat(const std::string&, const group::MemberIdentity&, Answer<group::GroupError> answer)
{
    answer(group::GroupError::UnknownMemberId);
}

void Cluster::leaveGroup(const std::string&, const std::string&, Answer<group::GroupError> answer)
{
    answer(group::GroupError::UnknownMemberId);
}

Result<WaitId> Cluster::awaitRecords(WaitRequest, std::function<void()>)
{
    return fail(ErrorCode::InvalidArgument, "This cluster cannot wait on several partitions.");
}

void Cluster::lookUp(Caller, const TopicPartition&, Offset, Reply<Lookup> reply)
{
    reply(notOffered());
}

void Cluster::fill(Caller, const TopicPartition&, const std::vector<Payload>&, std::int64_t, Reply<void> reply)
{
    reply(notOffered());
}

void Cluster::corrupt(Caller, const TopicPartition&, Corruption, std::optional<Offset>, Reply<void> reply)
{
    reply(fail(ErrorCode::InvalidArgument,
               "Files are damaged on purpose only in a sandbox. Open a lesson or the free sandbox in the window."));
}

void Cluster::actOnBroker(Caller, int, BrokerAct, Milliseconds, Reply<BrokerInfo> reply)
{
    reply(notOffered());
}

void Cluster::electPreferredLeaders(Caller, const std::string&, Reply<std::int64_t> reply)
{
    reply(notOffered());
}

void Cluster::configureBrokers(Caller, const ReplicationSettings&, Reply<void> reply)
{
    reply(notOffered());
}

} // namespace minikafka
