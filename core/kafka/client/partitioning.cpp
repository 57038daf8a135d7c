#include "core/kafka/client/partitioning.h"

#include "core/base/text/encoding.h"
#include "core/kafka/record/partitioner.h"

namespace minikafka {

std::map<int, Share> shareOut(ProducerRecords& request, int partitionCount, int& sticky)
{
    std::map<int, Share> shares;
    std::int64_t stuckBytes = 0;
    for (std::size_t place = 0; place < request.batch.size(); ++place) {
        Payload& record = request.batch[place];
        int partition = place < request.partitions.size() ? request.partitions[place] : anyPartition;
        partition = partition == anyPartition ? request.where.partition : partition;
        Routing routing{std::nullopt, 0, partition != anyPartition, partitionCount};
        if (record.key) {
            routing.key = labelOfBytes(*record.key, 40);
            routing.hash = hashOfKey(*record.key);
        }
        if (partition == anyPartition && record.key) {
            partition = partitionOfKey(*record.key, partitionCount);
        } else if (partition == anyPartition) {
            // A record without a key can go anywhere. Filling one partition's batch first gives fewer, larger writes.
            if (stuckBytes > 0 && stuckBytes + contentBytesOf(record) > request.packing.batchBytes) {
                ++sticky;
                stuckBytes = 0;
            }
            stuckBytes += contentBytesOf(record);
            partition = sticky %= partitionCount;
        }
        Share& share = shares[partition];
        share.records.push_back(std::move(record));
        share.places.push_back(place);
        share.routing = routing;
    }
    sticky += stuckBytes > 0 ? 1 : 0;
    return shares;
}

} // namespace minikafka
