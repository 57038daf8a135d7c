// The traits that the table entry of a command or a fact can have. Combine several with |.
#pragma once

namespace minikafka {

using Traits = unsigned;

enum Trait : Traits {
    NoTraits = 0,
    TakesPartition = 1U << 0, ///< `partition=N` may say which of the topic's partitions is meant.
    NotRecorded = 1U << 1,    ///< It changes no log and no client, or it cannot be replayed.

    // It is offered only by a cluster that has this interface. A real cluster has none of the three.
    NeedsGroupProtocol = 1U << 2,
    NeedsPartitionAdmin = 1U << 3,
    NeedsFaults = 1U << 4,

    // Only for facts.
    OnePartition = 1U << 5,    ///< It has no total, so on a topic with several partitions the question must name one.
    FromLog = 1U << 6,         ///< It is read from the log, so the answer says if a partition is offline.
    OnlyText = 1U << 7,        ///< Its answer is no number, so a lesson's goal cannot use it.
    TakesExperiment = 1U << 8, ///< The name of an experiment may follow.
};

} // namespace minikafka
