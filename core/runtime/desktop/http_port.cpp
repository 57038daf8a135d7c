#include "core/runtime/desktop/http_port.h"

#include "core/adapters/http/router.h"
#include "core/base/text/text.h"

namespace minikafka {
namespace {

constexpr std::string_view sandboxPrefix = "/lesson";

bool isForSandbox(std::string_view target)
{
    return equalsIgnoringCase(target.substr(0, target.find_first_of("/? ", 1)), sandboxPrefix);
}

} // namespace

HttpPort::HttpPort(Workspace& workspace, const http::ServerOptions& options, const ShareOptions& shareOptions)
    : m_workspace(workspace)
    , m_options(options)
    , m_share(workspace, shareOptions, [this] { return m_server.get(); })
    , m_topicIds(workspace.clock().now())
{
}

void HttpPort::observe(const Event& event)
{
    m_topicIds.observe(event);
    if (http::Guests* guests = m_share.guests(); guests && m_workspace.session())
        guests->observe(event, m_workspace.session()->cluster().replicaCount(event.where.topic));
}

void HttpPort::prepareFor(const Session& next)
{
    m_topicIds.clear();
    // Guests who were invited to chosen topics were not invited to anything else, and the reverse is true too.
    const Session* current = m_workspace.session();
    if (next.sharesTopicsOneByOne() || (current && current->sharesTopicsOneByOne()))
        m_share.stop();
    if (m_share.guests())
        m_share.guests()->forgetUsage();
}

void HttpPort::serve(const http::Request& request, http::Respond respond)
{
    const bool isFromNetwork = !request.guestAddress.empty();
    if (!m_share.guests() && isFromNetwork)
        return respond(http::errorResponse(403, "Sharing is off."));
    if (!m_share.guests() || (isFromNetwork && http::isForAnybody(request)))
        return serveAdmitted(request, std::move(respond));

    http::Request shared = request;
    shared.guests = m_share.guests();
    if (!isFromNetwork)
        return serveAdmitted(shared, std::move(respond));
    shared.guests->receive(shared, std::move(respond), [this](const http::Request& admitted, http::Respond answer) {
        serveAdmitted(admitted, std::move(answer));
    });
}

void HttpPort::serveAdmitted(const http::Request& request, http::Respond respond)
{
    if (isForSandbox(request.target)) {
        if (!request.guestAddress.empty())
            return respond(http::errorResponse(
                403, "The lesson sandbox stays with the teacher's machine. Leave /lesson out of the path."));
        if (!m_workspace.hooks().serveSandbox)
            return respond(
                http::errorResponse(404, "Paths under /lesson lead to a sandbox, and only the window has one."));
        const std::string host = concat(request.host, sandboxPrefix);
        http::Request inner = request;
        inner.target.remove_prefix(sandboxPrefix.size());
        inner.host = host;
        inner.topicIds = nullptr; // Those are the ids of the workspace's topics.
        return m_workspace.hooks().serveSandbox(inner, std::move(respond));
    }
    if (!http::onlyLooks(request))
        m_workspace.hooks().requestArrived();
    if (Session* session = m_workspace.session())
        session->serve(request, std::move(respond));
    else
        respond(http::errorResponse(503, "No data folder is open. " + m_workspace.folderState().problem));
}

Result<void> HttpPort::start(int port)
{
    if (m_server && m_server->port() == port)
        return {};
    http::ServerHandlers handlers;
    handlers.serve = [this](http::Request request, http::Respond respond) {
        request.topicIds = &m_topicIds;
        serve(request, std::move(respond));
    };
    handlers.refused = [this](const std::string& request, std::string cause) {
        const Event refusal{Origin::Http, {}, {}, event::Refused{request, std::move(cause)}};
        if (m_workspace.hooks().sandboxRefused && isForSandbox(std::string_view(request).substr(request.find(' ') + 1)))
            m_workspace.hooks().sandboxRefused(refusal);
        else if (Session* session = m_workspace.session())
            session->announce(refusal);
    };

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

void HttpPort::stop()
{
    m_share.stop();
    m_server.reset();
    m_state = {false, m_state.port, {}, 0, m_state.attempts + 1};
}

} // namespace minikafka
