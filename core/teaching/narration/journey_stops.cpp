// The words for each stop of a followed record, and whether that stop has happened.
#include "core/base/text/byte_formats.h"
#include "core/kafka/record/partitioner.h"
#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/narration/journey.h"

namespace minikafka {
namespace {

using Stop = Journey::Stop;

struct StopNarrator {
    const RecordFollower::Followed& followed;
    const TopicOverview& topic;
    std::span<const ReplicaInfo> replicas;
    const TeachingClients& clients;
    const PartitionInfo& log = topic.info.partitions.at(static_cast<std::size_t>(followed.where.partition));
    Offset offset = followed.record.offset;
    const NullableBytes& key = followed.record.payload.key;
    std::string name = partitionName(followed.where);

    [[nodiscard]] bool hasRecord(const ReplicaInfo& replica) const
    {
        return replica.offsets.end > offset
               && (offset < replica.offsets.first || replica.epochs.epochAt(offset) == followed.epoch);
    }

    [[nodiscard]] bool isLost() const
    {
        const auto leader = std::ranges::find(replicas, log.leader,
                                              [](const ReplicaInfo& it) { return std::optional(it.broker.id); });
        return leader != replicas.end() ? !hasRecord(*leader) : !log.isOffline && offset >= log.logEndOffset;
    }

    [[nodiscard]] Stop aboutKey() const
    {
        const std::string who = !followed.write || followed.write->client.clientId.empty()
                                    ? "The producer"
                                    : shortened(followed.write->client.clientId, 40);
        if (!key)
            return {true, {who + " has a record with no key", "Without a key, nothing ties it to one partition."}};
        return {true,
                {concat(who, " has a record with the key ", labelOfBytes(*key, 40)),
                 "The key says which records belong together, and so must stay in order."}};
    }

    [[nodiscard]] Stop aboutPartition() const
    {
        const std::string headline = "The producer chooses " + name;
        const int count = followed.write && followed.write->partitionCount > 0
                              ? followed.write->partitionCount
                              : static_cast<int>(topic.info.partitions.size());
        if (count == 1)
            return {true, {headline, "The topic has only this partition."}};
        if (followed.write && followed.write->wasPartitionNamed)
            return {true, {headline, "Its program named this partition, so the key played no part."}};
        if (!key)
            return {true, {headline, "With no key, any partition will do. No broker has a say in this."}};
        if (partitionOfKey(*key, count) != followed.where.partition)
            return {true,
                    {headline, "Java's rule would choose another now. This producer has its own rule, or there were "
                               "fewer partitions."}};
        return {true,
                {headline, concat("The key's hash is ", hashOfKey(*key), ", and that % ", count, " is ",
                                  followed.where.partition, ". No broker has a say in this.")}};
    }

    [[nodiscard]] Stop aboutLeader() const
    {
        // An old record may have been appended by an earlier leader.
        const bool isSameLeader = replicas.empty() || followed.epoch == log.leaderEpoch;
        const auto leader = followed.write && followed.write->leader ? followed.write->leader
                            : isSameLeader                           ? log.leader
                                                                     : std::nullopt;
        if (followed.wasSentAgain)
            return {true,
                    {concat("Its leader failed, so Broker ", leader.value_or(0), " appends it at offset ", offset),
                     "With acks=all the producer had no answer yet, so it sent the record again."}};
        if (log.replicas.empty())
            return {true,
                    {concat("The broker appends it at offset ", offset),
                     "This plain topic is one file, with no replicas."}};
        return {true,
                {concat(leader ? concat("Broker ", *leader) : "The leader", " appends it at offset ", offset),
                 concat("Every write to ", name, " goes to its leader, which gives out the offsets.")}};
    }

    [[nodiscard]] Stop aboutFollowers() const
    {
        if (replicas.empty())
            return {true, {"There is no follower", "The replication factor is 1, so the record is on one disk only."}};
        BrokerSet having;
        for (const ReplicaInfo& it : replicas) {
            if (hasRecord(it) && it.broker.id != log.leader)
                having.add(it.broker.id);
        }
        const BrokerSet awaited = log.inSync - having - BrokerSet{log.leader.value_or(0)};
        if (!awaited.isEmpty() && offset >= log.highWatermark)
            return {false,
                    {concat(brokersText(awaited), awaited.size() == 1 ? " has" : " have", " not fetched it yet"),
                     "The leader pushes nothing. Each follower asks for what comes next."}};
        if (having.isEmpty())
            return {true, {"No follower has it", "None is in the ISR, so the leader waits for none."}};
        return {true,
                {concat(brokersText(having), having.size() == 1 ? " has" : " have", " fetched it"),
                 "A follower fetches from the leader, much as a consumer does."}};
    }

    [[nodiscard]] Stop aboutWatermark() const
    {
        if (offset < log.highWatermark)
            return {true,
                    {concat("The high watermark, ", log.highWatermark, ", has passed it"),
                     replicas.empty() ? "With one replica that happens at once. Consumers may read it."
                                      : "The whole ISR has it, so consumers may read it."}};
        const bool isStuck = !log.leader || !log.eligible.isEmpty();
        return {false,
                {concat("The high watermark is still ", log.highWatermark),
                 isStuck ? "It stands still while the ISR is too small. Start the missing brokers."
                         : "The leader learns that a follower has it only from that follower's next fetch."}};
    }

    [[nodiscard]] Stop aboutAcknowledgement() const
    {
        if (!followed.write)
            return {true, {"Its acknowledgement is not on record", "The log does not say what the producer was told."}};
        if (!followed.write->failure.empty())
            return {true, {"The producer got an error instead", followed.write->failure}};
        if (followed.write->acks == Acks::None)
            return {true, {"The producer is told nothing", "With acks=0 it does not wait for an answer."}};
        if (followed.write->acks == Acks::Leader)
            return {
                true,
                {"The producer was told long before", "With acks=1 the leader answers as soon as it has appended."}};
        if (offset < log.highWatermark)
            return {true,
                    {concat("The producer is told: offset ", offset),
                     "With acks=all the answer waits for the high watermark."}};
        return {false, {"The producer still waits", "With acks=all the answer waits for the high watermark."}};
    }

    /// The first group whose commit has passed the record. `preferred` comes before the others.
    [[nodiscard]] const GroupInfo* commitPast(const std::optional<std::string>& preferred) const
    {
        const GroupInfo* found = nullptr;
        for (const GroupInfo& it : topic.groups) {
            if (it.partition == followed.where.partition && it.committed > offset && (!found || it.group == preferred))
                found = &it;
        }
        return found;
    }

    /// The fetch may be too old to be remembered. Then a commit or a position shows that a group is past the record.
    [[nodiscard]] std::optional<JourneyClient> consumer() const
    {
        if (followed.read)
            return followed.read->client;
        if (const GroupInfo* commit = commitPast({}))
            return JourneyClient{.group = commit->group};
        for (const auto& [group, own] : clients.consumersOf(followed.where.topic, followed.where.partition)) {
            if (own->ledger().hasHandled(offset))
                return JourneyClient{.group = group};
        }
        return std::nullopt;
    }

    [[nodiscard]] Stop aboutConsumer(const std::optional<JourneyClient>& reader) const
    {
        if (!reader)
            return {false,
                    {"No consumer has fetched it yet",
                     "It stays in the log until one asks. Start a consumer, and it goes on."}};
        const std::string group = reader->group ? shortened(groupLabel(*reader->group), 40) : "";
        if (!followed.read)
            return {true,
                    {concat("The group ", group, " is past it"),
                     "Reading removes nothing, so any other group can still get it."}};
        const std::string who = reader->clientId.empty()
                                    ? reader->group ? group : "A client"
                                    : shortened(reader->clientId, 40) + (reader->group ? " of " + group : "");
        return {
            true,
            {who + " fetches it from the leader", "The record stays in the log, so any other group can get it too."}};
    }

    [[nodiscard]] Stop aboutCommit(const std::optional<JourneyClient>& reader) const
    {
        const GroupInfo* commit = commitPast(reader ? reader->group : std::nullopt);
        if (!commit || (reader && reader->group && reader->group != commit->group))
            return {false,
                    {"It is not committed yet", "If its consumer crashed now, the group would get this record again."}};
        return {true,
                {concat(shortened(groupLabel(commit->group), 40), " has committed ", commit->committed.value_or(0)),
                 "That is the next offset to read. After a crash, the group will not get this record again."}};
    }
};

} // namespace

Journey describeJourney(const RecordFollower::Followed& followed, const TopicOverview& topic,
                        std::span<const ReplicaInfo> replicas, const TeachingClients& clients)
{
    const StopNarrator it{followed, topic, replicas, clients};
    const auto reader = it.consumer();
    Journey journey{.where = followed.where,
                    .offset = it.offset,
                    .label = it.key ? labelOfBytes(*it.key, 24) : concat(it.offset),
                    .producer = followed.write ? std::optional(followed.write->client) : std::nullopt,
                    .consumer = reader,
                    .stops
                    = {it.aboutKey(), it.aboutPartition(), it.aboutLeader(), it.aboutFollowers(), it.aboutWatermark(),
                       it.aboutAcknowledgement(), it.aboutConsumer(reader), it.aboutCommit(reader)},
                    .current = followed.current,
                    .isLost = it.isLost()};
    if (journey.isLost) {
        const bool wasTold = followed.write && followed.write->acks != Acks::All;
        const Stop lost{false,
                        {"This record is lost",
                         wasTold ? "The new leader never got it. Without acks=all, the producer does not send it again."
                                 : "The new leader's log does not have it. Its offset is given out again."}};
        std::fill(journey.stops.begin() + static_cast<int>(JourneyStop::Followers), journey.stops.end(), lost);
        journey.current = JourneyStop::Followers;
        journey.consumer.reset();
    }
    return journey;
}

} // namespace minikafka
