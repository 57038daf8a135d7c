// The consumer's half of a group protocol. There is one subclass for each value of `group.protocol`:
// classic_membership.h and consumer_membership.h.
//
// A rebalance goes forward only when step() is called. Kafka's consumer does that only inside poll(), between two
// batches. So it never loses a partition in the middle of its work, unless it is so slow that the group removes it.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/client/consumer_config.h"

namespace minikafka {

/// Calls `action` on the next full second, so that the heartbeats of all members are one tick of the clock.
Timer atNextHeartbeat(Clock& clock, std::function<void()> action);

class Membership {
public:
    enum class Phase {
        Stable,
        MustJoin,
        Joining,  ///< Classic: waits for the answer to JoinGroup.
        MustSync, ///< Classic.
        Syncing,  ///< Classic: waits for the answer to SyncGroup.
        Assigned, ///< Has received its partitions, and takes them in the next step.
        Evicted,  ///< The group continues without this member.
        Refused,  ///< The coordinator does not let this member join.
    };

    struct Options {
        std::string clientId;
        std::vector<std::string> topics;
        bool isOutside = false; ///< It belongs to a client outside this program.
    };

    struct Step {
        std::optional<event::MemberNews::Kind> news = {};
        group::Partitions partitions = {}; ///< For Rejoined, those that the member keeps. Otherwise those it released.
    };

    struct Context {
        Cluster& cluster;
        std::string group;
        const ConsumerConfig& config; ///< It must outlive the membership.
        Options options;
        std::function<void()> onChange; ///< Called when an answer makes another step necessary.
    };

    /// Makes the kind that the configuration asks for.
    [[nodiscard]] static std::unique_ptr<Membership> make(Context context);

    Membership(const Membership&) = delete;
    Membership& operator=(const Membership&) = delete;
    virtual ~Membership() = default;

    [[nodiscard]] bool hasStep() const { return isBetweenRounds() || m_phase == Phase::Evicted || isOutdated(); }
    /// Takes the next step, which must exist. Calls `onStep` before it sends any request.
    void step(const std::function<void(const Step&)>& onStep);
    virtual void heartbeat() = 0;
    /// Afterwards the phase is Evicted: the member may still try to commit, and may join again. A static member keeps
    /// its place in the group, unless it leaves `forGood`.
    void leave(bool forGood = false);
    void noteEviction();
    /// Tells the group of changed settings or topics.
    virtual void rejoinSoon() = 0;
    void dropTopic(const std::string& topic);

    /// Whether the configuration has changed so much that only a new member can follow it.
    [[nodiscard]] bool isOutdated() const { return m_config.protocol != m_protocol || m_config.isStatic != isStatic(); }
    [[nodiscard]] const Context& context() const { return m_context; }

    [[nodiscard]] Phase phase() const { return m_phase; }
    [[nodiscard]] group::Type protocol() const { return m_protocol; }
    [[nodiscard]] bool isStatic() const { return !m_identity.instanceId.empty(); }
    [[nodiscard]] const group::MemberIdentity& identity() const { return m_identity; }
    [[nodiscard]] const group::Partitions& owned() const { return m_owned; }
    [[nodiscard]] const std::vector<std::string>& topics() const { return m_context.options.topics; }
    [[nodiscard]] bool hasTopic(const std::string& topic) const { return std::ranges::count(topics(), topic) > 0; }
    [[nodiscard]] const std::string& clientId() const { return m_context.options.clientId; }
    [[nodiscard]] const std::string& groupName() const { return m_context.group; }
    [[nodiscard]] group::GroupError error() const { return m_error; }

protected:
    explicit Membership(Context context) : m_context(std::move(context)) {}

    /// A step in any phase but Evicted.
    virtual void advance(const std::function<void(const Step&)>& onStep) = 0;
    virtual void sendGoodbye(bool keepsPlace) = 0;

    [[nodiscard]] bool isBetweenRounds() const
    {
        return m_phase == Phase::MustJoin || m_phase == Phase::MustSync || m_phase == Phase::Assigned;
    }
    [[nodiscard]] GroupProtocol& coordinator() const { return *m_context.cluster.groupProtocol(); }
    [[nodiscard]] group::ClientInfo clientInfo() const { return {clientId(), m_context.options.isOutside}; }
    /// Makes `m_given` the partitions that the member owns.
    Step takeGiven();
    void handle(group::GroupError error);
    void enter(Phase phase);

    /// Ignores an answer that arrives after this member has left or has been destroyed.
    auto whileConnected(auto take)
    {
        return [connection = std::weak_ptr(m_connection), take](const auto& response) {
            if (!connection.expired())
                take(response);
        };
    }

    Context m_context;
    const ConsumerConfig& m_config = m_context.config;
    Phase m_phase = Phase::MustJoin;
    group::MemberIdentity m_identity{{}, -1, m_config.isStatic ? clientId() : ""};
    group::Partitions m_owned;
    group::Partitions m_given;

private:
    group::Type m_protocol = m_config.protocol;
    group::GroupError m_error = group::GroupError::None;
    std::shared_ptr<void> m_connection = std::make_shared<char>();
};

} // namespace minikafka
