// Hands the learner's work in to a teacher's Mini Kafka, with POST /work.
#pragma once

#include "core/runtime/platform.h"
#include "core/teaching/lessons/work.h"

namespace minikafka {

struct HandInRequest {
    std::string student;
    std::string host;
    int port = 0;
    std::string credential; ///< The join code, or a token.
    std::string key;        ///< A secret of this computer's, with which the student can hand in again.
};

class WorkSender {
public:
    WorkSender(const Platform& platform, std::function<void()> changed)
        : m_platform(platform)
        , m_changed(std::move(changed))
    {
    }

    /// The outcome appears in state(). While one attempt is under way, another is ignored.
    void send(const Work& work, const HandInRequest& request);
    void finish(const Result<std::string>& receipt);
    [[nodiscard]] const HandInState& state() const { return m_state; }

private:
    const Platform& m_platform;
    std::function<void()> m_changed;
    HandInState m_state;
    std::shared_ptr<void> m_post;
};

} // namespace minikafka
