// "Share with class": the ports on the network, for as long as the teacher wants them there.
#pragma once

#include "core/adapters/http/guests.h"
#include "core/adapters/http_server/server.h"
#include "core/adapters/network/network.h"
#include "core/runtime/workspace.h"

namespace minikafka {

struct ShareOptions {
    std::string host = everyAddress; ///< Unless the command names another.
    http::GuestLimits limits = {};
};

class ClassShare {
public:
    /// `server` is the HTTP port's own pointer, which is null while HTTP is off.
    ClassShare(Workspace& workspace, ShareOptions options, const std::unique_ptr<http::Server>& server)
        : m_workspace(workspace)
        , m_options(std::move(options))
        , m_server(server)
    {
    }

    Result<std::string> perform(const command::Share& request);
    /// Closes the guests' connections, and takes their members out of their groups.
    void stop();
    /// Call it when the server has been replaced.
    void followServer();

    /// Null while sharing is off.
    [[nodiscard]] http::Guests* guests() const { return m_guests.get(); }
    [[nodiscard]] const std::shared_ptr<const ShareState>& state() const { return m_state; }

private:
    /// Makes a new join code, unless sharing is on already.
    Result<void> start(const std::string& host);
    Result<void> listen();
    void removeMember(const std::string& member, const std::string& topic) const;
    void tick();
    void publish();

    Workspace& m_workspace;
    ShareOptions m_options;
    const std::unique_ptr<http::Server>& m_server;
    std::string m_host;
    std::vector<std::string> m_addresses;
    std::shared_ptr<http::Guests> m_guests;
    std::shared_ptr<const ShareState> m_state = std::make_shared<ShareState>();
    int m_ticks = 0;
    Timer m_tickTimer;
};

/// The address and the code, as `serve` and the console print them.
[[nodiscard]] std::string invitationOf(const ShareState& state);

} // namespace minikafka
