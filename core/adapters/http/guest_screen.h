// What a guest sees of a real cluster, where every request runs with the teacher's credentials.
//
// Topics: only those that the teacher has shared. Groups: only the guest's own. Ada's group "billing" is called
// "minikafka-guest/Ada/billing" on the cluster, so no name that she types can reach a real group or a classmate's.
//
// For the teacher, and on Mini Kafka's own broker, the screen hides and renames nothing.
#pragma once

#include "core/adapters/http/message.h"

#include <memory>
#include <optional>
#include <set>

namespace minikafka::http {

/// A value that an answer may keep while it waits, even after sharing has stopped.
class GuestScreen {
public:
    GuestScreen() = default;
    /// For the guest of this request.
    explicit GuestScreen(const Request& request);

    [[nodiscard]] bool isUp() const { return m_topics != nullptr; }
    [[nodiscard]] bool shows(const std::string& topic) const { return !isUp() || m_topics->contains(topic); }
    /// The cluster's name for a group that the request names.
    [[nodiscard]] std::string groupOnCluster(const std::string& group) const { return m_groupPrefix + group; }
    /// The reverse. Nothing, if that group is somebody else's.
    [[nodiscard]] std::optional<std::string> groupAsShown(const std::string& groupOnCluster) const;

    /// The same answer whether or not the topic exists.
    [[nodiscard]] static Response notShared();
    /// Checks each answer on its way out. Give `readTopic` if the answer may hold records.
    [[nodiscard]] Respond checking(Respond respond, std::optional<std::string> readTopic) const;

private:
    std::shared_ptr<const std::set<std::string>> m_topics;
    std::string m_groupPrefix;
};

} // namespace minikafka::http
