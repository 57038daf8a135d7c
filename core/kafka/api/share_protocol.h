// A *share group* reads a topic as a queue (KIP-932). Its members, the workers, do not own partitions. They ask for
// records, and the broker lends each record to one worker for a while:
//
//     ShareGroupHeartbeat   join and stay. The answer says which partitions to ask, and several workers get the same.
//     ShareFetch            *acquire* records. Each is locked for its worker, and its delivery is counted.
//     ShareAcknowledge      accept, release or reject a record, or renew its lock
//
// So there can be more workers than partitions, and one bad record does not stop the others. The price is the order:
// records are finished in any order, and the broker must keep a state for each (record_state.h). The log itself does
// not change, and consumer groups can read it at the same time.
#pragma once

#include "core/kafka/api/consumer_heartbeat.h"
#include "core/kafka/api/limits.h"
#include "core/kafka/api/share_description.h"

namespace minikafka {

struct ShareHeartbeat {
    std::string group;
    ShareWorker worker;
    int epoch = group::joiningEpoch;
    std::optional<std::vector<std::string>> topics = {}; ///< If empty, the same as in the last heartbeat.
};

struct AcquireRequest {
    std::string group;
    ShareWorker worker;
    std::vector<TopicPartition> partitions;
    std::int64_t maxRecords = 1;
    std::int64_t maxBytes = limits::maxFetchBytes;

    enum class Mode {
        Records,        ///< Up to `maxRecords`, unpacked.
        RecordLimit,    ///< The same records, inside the batches as they are stored.
        BatchOptimized, ///< Like RecordLimit, but it goes on to the end of the last batch.
    };
    Mode mode = Mode::Records;
};

struct AcquiredRange {
    OffsetRange offsets;
    int deliveryCount = 0;
};

struct AcquiredRecord : Record {
    int deliveryCount = 0;
};

/// What a worker gets from one partition.
struct Acquired {
    TopicPartition where;
    std::vector<AcquiredRange> ranges = {};
    std::string batches = {};        ///< They may also hold records that are not in `ranges`.
    std::optional<Error> error = {}; ///< Set only if nothing was acquired here.

    [[nodiscard]] std::int64_t count() const;
    /// Only those in `ranges`.
    [[nodiscard]] std::vector<AcquiredRecord> records() const;
};

struct Acknowledgement {
    OffsetRange offsets;
    AcknowledgeType type = AcknowledgeType::Accept;
};

struct AcknowledgeRequest {
    std::string group;
    std::string memberId;
    TopicPartition where;
    std::vector<Acknowledgement> acknowledgements;
};

/// Each request is answered at once. To wait for records, use GroupProtocol::awaitRecords() with the group's name.
///
/// A consumer group and a share group cannot have the same name. Where a request would make one so, it fails with
/// Conflict. The first request that names a new share group creates it.
class ShareProtocol {
public:
    virtual ~ShareProtocol() = default;

    virtual group::ConsumerHeartbeatResponse heartbeat(Origin origin, const ShareHeartbeat& request) = 0;
    /// Has an entry for each partition that gave records or an error.
    virtual Result<std::vector<Acquired>> acquire(Origin origin, const AcquireRequest& request) = 0;
    /// All of them count, or none. Fails with Conflict if the member does not hold one of the records. When it
    /// succeeds, the new state is stored.
    virtual Result<void> acknowledge(Origin origin, const AcknowledgeRequest& request) = 0;
    /// Releases what the member holds in these partitions, as a worker does when it closes.
    virtual void releaseAll(Origin origin, const std::string& group, const std::string& memberId,
                            const group::Partitions& partitions)
        = 0;

    // For an operator.
    /// Makes the group begin to read the topic, unless it does so already. A group that this creates starts at the
    /// earliest record and reads only what is committed, like the app's consumers, unless it is set otherwise.
    virtual Result<void> open(Origin origin, const std::string& group, const std::string& topic) = 0;
    /// As in Kafka, the settings may be there before the group is.
    virtual Result<void> configure(Origin origin, const std::string& group, const SettingChanges& changes) = 0;
    /// Forgets the state of every record in the partition, and starts at `offset`.
    virtual Result<void> resetStartOffset(Origin origin, const std::string& group, const TopicPartition& where,
                                          Offset offset)
        = 0;

    [[nodiscard]] virtual bool isShareGroup(const std::string& name) const = 0;
    [[nodiscard]] virtual const ShareConfig& configOf(const std::string& group) const = 0;
    [[nodiscard]] virtual bool hasMember(const std::string& group, const std::string& memberId) const = 0;
    /// The group and the member id of each worker of a user who has logged in.
    [[nodiscard]] virtual std::vector<std::pair<std::string, std::string>> membersOf(int user) const = 0;
};

} // namespace minikafka
