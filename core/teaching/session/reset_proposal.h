// A reset of a group's offsets that waits for the user. The next snapshot carries the plan, and the window asks.
#pragma once

#include "core/teaching/commands/runner.h"
#include "core/teaching/inspect/reset_plan.h"

namespace minikafka {

class ResetProposal {
public:
    explicit ResetProposal(const EventSink& events) : m_events(events) {}

    /// Works out what `command` would do, and changes no offset. Fails as the reset would, or if `writable` is an
    /// error.
    void propose(const Command& command, Cluster& cluster, const Result<void>& writable, Reply<void> done);
    /// Does nothing unless `confirmed` is the latest plan. Another plan may have been made for another cluster.
    void confirm(const std::shared_ptr<const ResetPlan>& confirmed, const Cluster& cluster,
                 CommandRunner& runner) const;

    /// Null until a reset has been proposed.
    [[nodiscard]] const std::shared_ptr<const ResetPlan>& plan() const { return m_plan; }

private:
    const EventSink& m_events;
    std::shared_ptr<const ResetPlan> m_plan;
};

} // namespace minikafka
