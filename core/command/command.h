// Every action in the window is one of these values. A button does nothing but make one, so whatever can be clicked
// can also be written down (command_text.h), run without a window (runner.h) and tested.
#pragma once

#include "core/client/record_source.h"

namespace minikafka {
namespace command {

struct CreateTopic {
    bool operator==(const CreateTopic&) const = default;
};
struct DeleteTopic {
    bool operator==(const DeleteTopic&) const = default;
};

struct Produce {
    RecordSource source;
    std::int64_t count = 1;

    bool operator==(const Produce&) const = default;
};
struct KeepProducing {
    RecordSource source;
    int perSecond = 0; ///< 0 stops it.

    bool operator==(const KeepProducing&) const = default;
};

/// Starts a consumer in the group. The broker hears of a group only when it commits.
struct CreateGroup {
    bool operator==(const CreateGroup&) const = default;
};
struct DeleteGroup {
    bool operator==(const DeleteGroup&) const = default;
};

struct Consume {
    std::int64_t maxRecords = 1;

    bool operator==(const Consume&) const = default;
};
struct KeepConsuming {
    int perSecond = 0; ///< 0 stops it.
    bool commits = true;

    bool operator==(const KeepConsuming&) const = default;
};

struct Commit {
    /// Without one, the consumer commits its position. With one, it is a reset, like a commit over HTTP.
    std::optional<Offset> offset;

    bool operator==(const Commit&) const = default;
};

/// A reset, as `kafka-consumer-groups --reset-offsets` does it.
struct Rewind {
    enum class To { Start, Offset, Back, Time };
    To to = To::Start;
    std::int64_t amount = 0; ///< An offset, a count of offsets back from the commit, or a timestamp.

    bool operator==(const Rewind&) const = default;
};

struct Seek {
    Offset offset = 0;

    bool operator==(const Seek&) const = default;
};
/// With no topic, it crashes the group's consumers on every topic.
struct Crash {
    bool operator==(const Crash&) const = default;
};

} // namespace command

struct Command {
    using Action = std::variant<command::CreateTopic, command::DeleteTopic, command::Produce, command::KeepProducing,
                                command::CreateGroup, command::DeleteGroup, command::Consume, command::KeepConsuming,
                                command::Commit, command::Rewind, command::Seek, command::Crash>;

    Action action;
    std::string topic;
    std::string group = {}; ///< For the actions from CreateGroup on.

    bool operator==(const Command&) const = default;
};

} // namespace minikafka
