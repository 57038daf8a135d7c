// How a cluster answers. A fetch may wait for a record, and an append may wait for a sync. So each request takes a
// function, and calls it exactly once with the answer: at once, or later. Requests and answers all happen on the one
// thread that owns the cluster, so nothing needs a lock.
#pragma once

#include "core/base/io/result.h"
#include "core/kafka/api/types.h"

#include <functional>

namespace minikafka {

template <class T>
using Reply = std::function<void(Result<T>)>;
/// For the group protocol, whose answers have an error code inside.
template <class T>
using Answer = std::function<void(T)>;

/// For a caller that wants to know only whether the request succeeded.
template <class T>
Reply<T> onlyOutcome(Reply<void> done)
{
    return [done = std::move(done)](const Result<T>& answer) { done(answer ? Result<void>{} : fail(answer.error())); };
}

/// Sends a request that our own broker answers at once, and returns the answer. Fails with Unavailable if none came.
template <class T>
Result<T> answerOf(const auto& send)
{
    const auto answer = std::make_shared<Result<T>>(fail(ErrorCode::Unavailable, "The broker is busy with that."));
    send(Reply<T>([answer](Result<T> given) { *answer = std::move(given); }));
    return std::move(*answer);
}

/// One reply for several requests. It is sent when every part() has been answered and the last owner has released it.
/// Must be owned by a shared_ptr. Each part() keeps the object alive until that part is answered.
class JointReply : public std::enable_shared_from_this<JointReply> {
public:
    /// `done` gets the first failure, if there is one.
    explicit JointReply(Reply<void> done) : m_done(std::move(done)) {}
    JointReply(const JointReply&) = delete;
    JointReply& operator=(const JointReply&) = delete;
    ~JointReply() { m_done(m_outcome); }

    [[nodiscard]] Reply<void> part()
    {
        return [held = std::make_shared<std::shared_ptr<JointReply>>(shared_from_this())](const Result<void>& outcome) {
            if (const auto whole = std::exchange(*held, nullptr); whole && !whole->hasFailed())
                whole->m_outcome = outcome;
        };
    }
    [[nodiscard]] bool hasFailed() const { return !m_outcome; }

private:
    Reply<void> m_done;
    Result<void> m_outcome;
};

/// Who sends a request.
struct Caller {
    Origin origin = Origin::Window;
    bool createsTopics = false; ///< Kafka's `allow.auto.create.topics`: using a topic creates it.
};

} // namespace minikafka
