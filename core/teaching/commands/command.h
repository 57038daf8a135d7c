// Every action in the window is a Command. A button only makes one, so whatever can be clicked can also be written
// down and read back (command_text.h), run without a window (runner.h), replayed and tested.
#pragma once

#include "core/teaching/commands/families/actions.h"

namespace minikafka {

/// The traits that the table entry of a command or a fact can have. Combine several with |.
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

/// Which part of the program carries a command out.
enum class Target {
    Session, ///< The session on stage: its cluster and its teaching clients.
    Time,    ///< The clock of the workspace or of the sandbox.
    Lab,     ///< This and the next three belong to the workspace, even while a sandbox is on stage.
    Transfers,
    Sharing,
    Answers, ///< The votes of the class, and the work that it has handed in.
};

struct Command {
    using Action = command::Action;

    Action action;
    std::string topic;
    std::string group = {}; ///< For the actions that concern a consumer.
    int partition = anyPartition;

    template <class Kind>
    [[nodiscard]] const Kind* as() const
    {
        return std::get_if<Kind>(&action);
    }

    // These come from the command's table entry.
    [[nodiscard]] Target target() const;
    [[nodiscard]] bool has(Traits trait) const;
    /// Whether it belongs in a recording.
    [[nodiscard]] bool isAction() const { return !has(NotRecorded); }
    /// Whether it works on files or the network, which a sandbox could not replay.
    [[nodiscard]] bool reachesOutside() const { return target() == Target::Transfers || isAboutClass(); }
    [[nodiscard]] bool isAboutClass() const { return target() == Target::Sharing || target() == Target::Answers; }
};

} // namespace minikafka
