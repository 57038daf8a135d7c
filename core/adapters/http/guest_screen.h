// Hides most of a real cluster from guests. This is needed because every request runs with the teacher's credentials.
//
// A guest sees only the topics that the teacher has shared, and only the guest's own groups. Ada's group "billing" is
// called "minikafka-guest/Ada/billing" on the cluster, so she cannot name a real group or a classmate's group.
//
// For the teacher, and on Mini Kafka's own broker, the screen hides and renames nothing.
#pragma once

#include "core/adapters/http/message.h"

#include <memory>
#include <set>

namespace minikafka::http {

/// A small value. A waiting request may keep a copy, which stays valid even after sharing has stopped.
class GuestScreen {
public:
    GuestScreen() = default;
    /// Creates the screen for the guest that sent `request`.
    explicit GuestScreen(const Request& request);

    [[nodiscard]] bool isUp() const { return m_topics != nullptr; }
    [[nodiscard]] bool shows(const std::string& topic) const { return !isUp() || m_topics->contains(topic); }
    /// Returns the name on the cluster for a group that the guest has named.
    [[nodiscard]] std::string groupOnCluster(const std::string& group) const { return m_groupPrefix + group; }
    /// The reverse of groupOnCluster(). Returns nothing if the group belongs to somebody else.
    [[nodiscard]] std::optional<std::string> groupAsShown(const std::string& groupOnCluster) const;

    /// The refusal for a topic that is not shared. It does not reveal whether the topic exists.
    [[nodiscard]] static Response notShared();
    /// Wraps `respond`, so that every response is checked. Pass `readTopic` if the response may contain records.
    [[nodiscard]] Respond checking(Respond respond, std::optional<std::string> readTopic) const;

private:
    std::shared_ptr<const std::set<std::string>> m_topics;
    std::string m_groupPrefix;
};

} // namespace minikafka::http
