// A member that speaks the newer protocol (api/consumer_heartbeat.h). It has little to do: it sends heartbeats, and
// when an answer names other partitions, it takes them in its next step and says so at once.
#pragma once

#include "core/kafka/client/membership.h"

namespace minikafka {

class ConsumerMembership final : public Membership {
public:
    explicit ConsumerMembership(Context context) : Membership(std::move(context)) {}

    void heartbeat() override
    {
        if (m_phase == Phase::Stable || m_phase == Phase::Assigned)
            send(m_identity.generation);
    }
    void rejoinSoon() override {} // Each heartbeat carries the topics and the settings.

private:
    void advance(const std::function<void(const Step&)>& onStep) override;
    void sendGoodbye(bool keepsPlace) override;
    void send(int epoch);
};

} // namespace minikafka
