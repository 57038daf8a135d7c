// What a client may do. A client that has not had to log in is an instance of this class, and may do anything. Whoever
// checks the logins derives from it. Each error's message is for the client.
#pragma once

#include "core/kafka/api/limits.h"

namespace minikafka::wire {

class User {
public:
    virtual ~User() = default;

    /// 0 for a client that has not logged in.
    [[nodiscard]] virtual int id() const { return 0; }
    /// It is shown in place of the client id.
    [[nodiscard]] virtual std::string name() const { return {}; }
    /// Whether the user's requests are to be shown at all.
    [[nodiscard]] virtual bool isShown() const { return true; }
    [[nodiscard]] virtual std::int64_t maxFetchBytes() const { return limits::maxFetchBytes; }
    /// For all the batches of one request together. A few kilobytes can decompress to gigabytes.
    [[nodiscard]] virtual std::int64_t maxUnpackedBytes() const { return std::int64_t(128) << 20; }

    /// Deleting topics, records and groups, changing settings, and moving leaders and replicas.
    virtual Result<void> mayManage() const { return {}; }
    virtual Result<void> mayProduce() const { return {}; }
    virtual Result<void> mayProduceTo(const std::string& /*topic*/) const { return mayProduce(); }
    virtual Result<void> mayCreateTopic(const TopicOptions& /*options*/) const { return {}; }
    virtual Result<void> mayCommit(const std::string& /*group*/) { return {}; }
    /// For a new member. The user has `members` of them already.
    virtual Result<void> mayJoin(const std::string& /*group*/, std::int64_t /*members*/) { return {}; }
};

} // namespace minikafka::wire
