// One reply for several requests. It is sent when every part() has been answered and the last owner has released it.
#pragma once

#include "core/base/io/result.h"

#include <functional>
#include <memory>

namespace minikafka {

/// Must be owned by a shared_ptr. Each part() keeps the object alive until that part is answered.
class JointReply : public std::enable_shared_from_this<JointReply> {
public:
    /// `done` gets the first failure, if there is one.
    explicit JointReply(std::function<void(Result<void>)> done) : m_done(std::move(done)) {}
    JointReply(const JointReply&) = delete;
    JointReply& operator=(const JointReply&) = delete;
    ~JointReply() { m_done(m_outcome); }

    [[nodiscard]] std::function<void(Result<void>)> part()
    {
        return [held = std::make_shared<std::shared_ptr<JointReply>>(shared_from_this())](const Result<void>& outcome) {
            if (const auto whole = std::exchange(*held, nullptr); whole && !whole->hasFailed())
                whole->m_outcome = outcome;
        };
    }
    [[nodiscard]] bool hasFailed() const { return !m_outcome; }

private:
    std::function<void(Result<void>)> m_done;
    Result<void> m_outcome;
};

} // namespace minikafka
