// The HTTP port. It lets guests in, and hands each request to the workspace's session or, under /lesson, to the
// sandbox.
#include "core/adapters/http/router.h"
#include "core/adapters/http/topic_ids.h"
#include "core/adapters/http/web_app.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"

namespace minikafka {
namespace {

constexpr std::string_view sandboxPrefix = "/lesson";

bool isForSandbox(std::string_view target)
{
    return equalsIgnoringCase(target.substr(0, target.find_first_of("/? ", 1)), sandboxPrefix);
}

class DesktopHttpPort final : public HttpPort {
public:
    DesktopHttpPort(Workspace& workspace, const PortOptions& options)
        : m_workspace(workspace)
        , m_options(options.http)
        , m_webApp(workspace.disk(), options.webApp)
        , m_share(workspace, options.share, m_server)
    {
    }

    Result<void> start(int port) override
    {
        if (m_server && m_server->port() == port)
            return {};
        http::ServerHandlers handlers;
        handlers.serve = std::bind_front(&DesktopHttpPort::serve, this);
        handlers.refused = [this](const std::string& request, std::string cause) {
            const bool inSandbox = sandbox() && isForSandbox(std::string_view(request).substr(request.find(' ') + 1));
            if (Session* session = inSandbox ? sandbox()->session() : m_workspace.session())
                session->announce({Origin::Http, {}, {}, event::Refused{request, std::move(cause)}});
        };

        handlers.mustWait = std::bind_front(&DesktopHttpPort::awaitsLog, this);
        auto server = http::Server::listen(port, std::move(handlers), m_options);
        const int attempts = m_state.attempts + 1;
        if (!server) {
            m_state = {m_server != nullptr, m_server ? m_server->port() : port, server.error().message,
                       http::Server::freePortAfter(port), attempts};
            return fail(server.error());
        }
        m_server = std::move(*server);
        m_state = {true, m_server->port(), {}, 0, attempts};
        m_share.followServer();
        return {};
    }

    void stop() override
    {
        m_share.stop();
        m_server.reset();
        m_state = {false, m_state.port, {}, 0, m_state.attempts + 1};
    }

    Result<std::string> share(const command::Share& request) override { return m_share.perform(request); }
    [[nodiscard]] const std::shared_ptr<const ShareState>& shareState() const override { return m_share.state(); }

    void observe(const Event& event) override
    {
        m_topicIds.observe(event);
        if (http::Guests* guests = m_share.guests(); guests && m_workspace.session())
            guests->observe(event, m_workspace.session()->cluster().replicaCount(event.where.topic));
    }

    void sessionWillClose(const Session* next) override
    {
        if (!next)
            return;
        m_topicIds.clear();
        // Guests who were invited to chosen topics were not invited to anything else, and the reverse is true too.
        const Session* current = m_workspace.session();
        if (next->sharesTopicsOneByOne() || (current && current->sharesTopicsOneByOne()))
            m_share.stop();
        if (m_share.guests())
            m_share.guests()->forgetUsage();
    }

private:
    [[nodiscard]] Sandbox* sandbox() { return m_workspace.hooks().sandbox ? m_workspace.hooks().sandbox() : nullptr; }

    /// Whether the request is about a topic whose log is still being read, or about all topics while any is.
    [[nodiscard]] bool awaitsLog(std::string_view target) const
    {
        if (!m_workspace.isReading({}))
            return false;
        const auto parts = splitAt(target.substr(0, target.find('?')), '/');
        const std::string root = parts.size() > 1 ? lowerCased(parts[1]) : "";
        return root == "metrics"
               || (root == "topics" && m_workspace.isReading(parts.size() > 2 ? percentDecoded(parts[2]) : ""));
    }

    void serve(http::Request request, http::Respond respond)
    {
        request.topicIds = &m_topicIds;
        request.webApp = &m_webApp;
        request.votes = &m_workspace.votes();
        request.inbox = &m_workspace.classWork();
        request.topicOnStage = &m_workspace.topicOnStage();
        const bool isFromNetwork = !request.guestAddress.empty();
        if (const PortState& kafka = m_workspace.ports()->kafka->state();
            kafka.isOn && (!isFromNetwork || !kafka.networkAddress.empty()))
            request.kafkaPort = kafka.port;
        if (!m_share.guests() && isFromNetwork)
            return respond(http::errorResponse(403, "Sharing is off."));
        if (isFromNetwork && http::isForAnybody(request))
            return serveAdmitted(request, std::move(respond));

        request.guests = m_share.guests();
        if (!isFromNetwork)
            return serveAdmitted(request, std::move(respond));
        request.guests->receive(request, std::move(respond), std::bind_front(&DesktopHttpPort::serveAdmitted, this));
    }

    void serveAdmitted(const http::Request& request, http::Respond respond)
    {
        if (isForSandbox(request.target)) {
            if (!request.guestAddress.empty())
                return respond(http::errorResponse(
                    403, "The lesson sandbox stays with the teacher's machine. Leave /lesson out of the path."));
            if (!m_workspace.hooks().sandbox)
                return respond(
                    http::errorResponse(404, "Paths under /lesson lead to a sandbox, and only the window has one."));
            if (!sandbox())
                return respond(http::errorResponse(
                    404, "No lesson or sandbox is open. Open one in the window, or leave /lesson out of the path."));
            const std::string host = concat(request.host, sandboxPrefix);
            http::Request inner = request;
            inner.target.remove_prefix(sandboxPrefix.size());
            inner.host = host;
            inner.topicIds = nullptr; // Those are the ids of the workspace's topics.
            inner.webApp = nullptr;
            inner.votes = nullptr;
            inner.inbox = nullptr;
            inner.topicOnStage = nullptr;
            return sandbox()->serve(inner, std::move(respond));
        }
        if (request.guestAddress.empty() && !http::onlyLooks(request))
            m_workspace.hooks().requestArrived();
        if (Session* session = m_workspace.session())
            session->serve(request, std::move(respond));
        else
            respond(http::errorResponse(503, "No data folder is open. " + m_workspace.folderState().problem));
    }

    Workspace& m_workspace;
    http::ServerOptions m_options;
    http::WebApp m_webApp; ///< Before the server, whose connections borrow from it.
    std::unique_ptr<http::Server> m_server;
    ClassShare m_share;
    http::TopicIds m_topicIds{m_workspace.clock().now()};
};

} // namespace

std::unique_ptr<HttpPort> makeHttpPort(Workspace& workspace, const PortOptions& options)
{
    return std::make_unique<DesktopHttpPort>(workspace, options);
}

} // namespace minikafka
