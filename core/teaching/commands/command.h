// Every action in the window is a Command. A button only makes one, so whatever can be clicked can also be written
// down and read back (command_text.h), run without a window (runner.h), replayed and tested.
#pragma once

#include "core/teaching/commands/families/brokers.h"
#include "core/teaching/commands/families/consumer.h"
#include "core/teaching/commands/families/lab.h"
#include "core/teaching/commands/families/members.h"
#include "core/teaching/commands/families/other.h"
#include "core/teaching/commands/families/producer.h"
#include "core/teaching/commands/families/sharing.h"
#include "core/teaching/commands/families/storage.h"
#include "core/teaching/commands/families/time.h"
#include "core/teaching/commands/families/topics.h"
#include "core/teaching/commands/families/transfers.h"

namespace minikafka {
namespace command {

/// Joins several variants into one variant that has the alternatives of them all.
template <class Whole, class... Rest>
struct Joined {
    using Type = Whole;
};
template <class... First, class... Second, class... Rest>
struct Joined<std::variant<First...>, std::variant<Second...>, Rest...>
    : Joined<std::variant<First..., Second...>, Rest...> {};

using Action = Joined<TopicActions, ProducerActions, ConsumerActions, MemberActions, BrokerActions, StorageActions,
                      LabActions, TransferActions, SharingActions, TimeActions, OtherActions>::Type;

} // namespace command

/// Which part of the program carries a command out.
enum class Target {
    Session, ///< The session on stage: its cluster and its teaching clients.
    Time,    ///< The clock of the workspace or of the sandbox.
    Lab,     ///< This and the next two belong to the workspace, even while a sandbox is on stage.
    Transfers,
    Sharing,
};

struct Command {
    using Action = command::Action;

    Action action;
    std::string topic;
    std::string group = {}; ///< For the actions that concern a consumer.
    int partition = anyPartition;

    bool operator==(const Command&) const = default;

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
    [[nodiscard]] bool reachesOutside() const { return target() == Target::Transfers || target() == Target::Sharing; }
};

} // namespace minikafka
