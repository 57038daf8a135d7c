// The user's data folder on the real disk and the wall clock, with the HTTP port in front of it. `minikafka serve` is
// this and an event loop. All of it lives on the thread that made it.
#pragma once

#include "core/http/server.h"
#include "core/io/posix_file_system.h"
#include "core/io/system_clock.h"
#include "core/session/session.h"

namespace minikafka {

struct WorkspaceOptions {
    Durability durability = Durability::Written;
    std::string holder = "another Mini Kafka";
    http::ServerOptions server = {};
};

class Workspace {
public:
    Workspace(WorkspaceOptions options, bool isWatched, EventSink listener);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    /// If this fails, the folder that was open stays open.
    Result<void> openFolder(const Path& folder);
    Result<void> startHttp(int port);
    void stopHttp();

    /// Null until a folder has opened.
    [[nodiscard]] Session* session() { return m_session.get(); }
    [[nodiscard]] Clock& clock() { return m_clock; }
    [[nodiscard]] const FolderState& folderState() const { return m_folderState; }
    [[nodiscard]] const HttpState& httpState() const { return m_httpState; }

private:
    WorkspaceOptions m_options;
    bool m_isWatched;
    EventSink m_listener;
    PosixFileSystem m_disk;
    SystemClock m_clock;
    FolderState m_folderState;
    HttpState m_httpState;
    std::unique_ptr<http::Server> m_server;
    std::unique_ptr<Session> m_session;
};

} // namespace minikafka
