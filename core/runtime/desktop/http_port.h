// The HTTP port. It lets guests in, and hands each request to the workspace's session or, under /lesson, to the
// sandbox.
#pragma once

#include "core/adapters/http/topic_ids.h"
#include "core/runtime/desktop/class_share.h"

namespace minikafka {

class HttpPort {
public:
    HttpPort(Workspace& workspace, const http::ServerOptions& options, const ShareOptions& shareOptions);

    /// If the new port cannot be opened, the old port stays open.
    Result<void> start(int port);
    void stop();
    Result<std::string> share(const command::Share& request) { return m_share.perform(request); }

    void observe(const Event& event);
    /// Call it before `next` replaces the workspace's session.
    void prepareFor(const Session& next);

    [[nodiscard]] const PortState& state() const { return m_state; }
    [[nodiscard]] const std::shared_ptr<const ShareState>& shareState() const { return m_share.state(); }

private:
    void serve(const http::Request& request, http::Respond respond);
    void serveAdmitted(const http::Request& request, http::Respond respond);

    Workspace& m_workspace;
    http::ServerOptions m_options;
    PortState m_state;
    std::unique_ptr<http::Server> m_server;
    ClassShare m_share;
    http::TopicIds m_topicIds;
};

} // namespace minikafka
