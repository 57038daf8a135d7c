#include "core/session/workspace.h"

#include "core/http/router.h"

namespace minikafka {

Workspace::Workspace(WorkspaceOptions options, bool isWatched, EventSink listener)
    : m_options(std::move(options))
    , m_isWatched(isWatched)
    , m_listener(std::move(listener))
{
}

Workspace::~Workspace()
{
    m_session.reset(); // Before the port closes, so that waiting clients get their answers.
}

Result<void> Workspace::openFolder(const Path& folder)
{
    ++m_folderState.attempts;
    m_folderState.problem.clear();
    if (m_session) {
        const auto wanted = m_disk.state(folder / "@cluster" / "lock");
        const auto held = m_disk.state(m_session->broker().folder().path() / "@cluster" / "lock");
        if (wanted && held && *wanted == *held)
            return {}; // It is open already, perhaps by another path, and we would only collide with our own lock.
    }

    if (m_disk.state(folder / PlainTopic::logFileName) && !m_disk.state(folder / "@cluster")) {
        m_folderState.problem = folder.string() + " is one topic's folder. The data folder is the one that holds it.";
        return fail(ErrorCode::InvalidArgument, m_folderState.problem);
    }
    auto session
        = Session::open(m_disk, m_clock, {folder, m_options.durability, m_options.holder}, m_isWatched, m_listener);
    if (!session) {
        m_folderState.problem = session.error().message;
        return fail(session.error());
    }
    m_session = std::move(*session);
    m_folderState.path = folder.string();
    ++m_folderState.successes;
    return {};
}

Result<void> Workspace::startHttp(int port)
{
    if (m_server && m_server->port() == port)
        return {};
    http::ServerHandlers handlers;
    handlers.serve = [this](const http::Request& request, http::Respond respond) {
        if (m_session)
            http::route(m_session->broker(), request, std::move(respond));
        else
            respond(http::errorResponse(503, "No data folder is open. " + m_folderState.problem));
    };
    handlers.refused = [this](std::string request, std::string cause) {
        if (m_session)
            m_session->announce({Origin::Http, {}, {}, event::Refused{std::move(request), std::move(cause)}});
    };

    auto server = http::Server::listen(port, std::move(handlers), m_options.server);
    const int attempts = m_httpState.attempts + 1;
    if (!server) {
        m_httpState = {m_server != nullptr, m_server ? m_server->port() : port, server.error().message,
                       http::Server::freePortAfter(port), attempts};
        return fail(server.error());
    }
    m_server = std::move(*server);
    m_httpState = {true, m_server->port(), {}, 0, attempts};
    return {};
}

void Workspace::stopHttp()
{
    m_server.reset();
    m_httpState = {false, m_httpState.port, {}, 0, m_httpState.attempts + 1};
}

} // namespace minikafka
