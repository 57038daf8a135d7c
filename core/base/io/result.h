// A full disk, a damaged file and a malformed request are ordinary events for a broker, so they are values here,
// not exceptions. A function that can fail returns a Result: its answer, or an Error that a student can act on.
#pragma once

#include "core/base/text/text.h"

#include <tl/expected.hpp>

#include <utility>

namespace minikafka {

/// What kind of thing went wrong. Callers branch on this; people read the message.
enum class ErrorCode {
    InvalidArgument,       ///< The request can never succeed as written.
    NotFound,              ///< No such topic, group or file.
    OffsetOutOfRange,      ///< Before the log start or after the high watermark.
    TooLarge,              ///< One record or request is past a size limit.
    LimitReached,          ///< There are already as many topics or groups as we allow.
    DiskFull,              ///< Nothing was stored; the same request works once there is room.
    ReadOnly,              ///< We are not allowed to write there.
    Locked,                ///< Another process holds the data folder or the port.
    Unavailable,           ///< The topic is offline, or the broker is closing.
    Io,                    ///< Any other failure of the operating system.
    Corrupt,               ///< Stored bytes are not what was written.
    Conflict,              ///< The topic exists, but not as the request needs it.
    NotEnoughReplicas,     ///< Too few replicas are in sync for acks=all. Nothing was stored.
    NotLeader,             ///< The leader changed while a write waited. It may or may not be stored.
    TimedOut,              ///< The followers did not fetch a write in time. It may still become visible.
    OutOfOrderSequence,    ///< An idempotent producer's earlier records are missing.
    StaleProducerEpoch,    ///< The producer has restarted its sequence numbers since it made this batch.
    ProducerFenced,        ///< The producer's transaction has timed out, or a newer producer has its transactional id.
    UnknownProducer,       ///< The producer id does not belong to the transactional id.
    TransactionEnding,     ///< The markers of the last transaction are still being written. Try again.
    WrongTransactionState, ///< The request does not fit the transaction, such as a commit with none open.
};

struct Error {
    ErrorCode code;
    std::string message;
};

template <class T>
class [[nodiscard]] Result : public tl::expected<T, Error> {
public:
    using tl::expected<T, Error>::expected;

    /// Runs `step` only after a success, and returns its Result. So a chain of steps stops at the first error.
    template <class Step>
    auto then(Step step) const -> decltype(step())
    {
        return this->has_value() ? step() : tl::unexpected<Error>(this->error());
    }
};

/// `return fail(…)` works in any function that returns a Result. Inlined, it draws a false warning from GCC 12.
[[gnu::noinline]] inline tl::unexpected<Error> fail(ErrorCode code, std::string message)
{
    return tl::unexpected<Error>(Error{code, std::move(message)});
}

/// The message may come in pieces, as for concat().
template <class... Pieces>
tl::unexpected<Error> fail(ErrorCode code, const Pieces&... message)
    requires(sizeof...(Pieces) > 1)
{
    return fail(code, concat(message...));
}

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

/// The most common failure: the request can never succeed as written.
template <class... Pieces>
[[nodiscard]] tl::unexpected<Error> refuse(const Pieces&... why)
{
    return fail(ErrorCode::InvalidArgument, concat(why...));
}

/// Moves the answer into `target`. After an error, `target` stays as it was.
template <class Target, class T>
Result<void> assignOrFail(Target& target, Result<T> answer)
{
    if (!answer)
        return fail(answer.error());
    target = std::move(*answer);
    return {};
}

} // namespace minikafka
