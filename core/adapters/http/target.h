// What the routes act on.
#pragma once

#include "core/kafka/api/cluster.h"

namespace minikafka {
class HostedMembers;
}

namespace minikafka::http {

struct Target {
    Cluster& cluster;
    HostedMembers* members = nullptr;  ///< Null if the cluster cannot host members.
    bool sharesTopicsOneByOne = false; ///< Guests can use only the topics that the teacher has shared.
};

} // namespace minikafka::http
