// The platform of the desktop program: the real disk, a thread for the broker, ports, real clusters and the speed lab.
#pragma once

#include "core/adapters/tcp/server.h"
#include "core/runtime/desktop/class_share.h"

namespace minikafka {

struct PortOptions {
    http::ServerOptions http = {};
    wire::ServerOptions kafka = {};
    ShareOptions share = {};
    Path webApp = {}; ///< The folder of the browser build. It need not exist.
};

[[nodiscard]] Platform desktopPlatform(const PortOptions& ports = {});

// Its parts. Each has its own file.
[[nodiscard]] std::unique_ptr<HttpPort> makeHttpPort(Workspace& workspace, const PortOptions& options);
[[nodiscard]] std::unique_ptr<KafkaPort> makeKafkaPort(Workspace& workspace, const PortOptions& options);
/// Null if the workspace has no writable data folder, or the socket cannot be made. The broker works without it.
[[nodiscard]] std::shared_ptr<void> openScriptPort(Workspace& workspace);
/// `real` must outlive the disks.
[[nodiscard]] MakeScratchDisk temporaryDisksOn(FileSystem& real);
[[nodiscard]] std::unique_ptr<Lab> makeThreadedLab(std::function<void()> changed);

[[nodiscard]] std::shared_ptr<void> sendHttpPost(const HttpPost& post, Reply<HttpAnswer> reply);

using Print = std::function<void(const std::string&)>;

/// Runs a script in the process that holds `folder`, and blocks until it ends. Fails with Locked if nobody answers.
Result<void> sendScript(FileSystem& disk, const Path& folder, std::string_view script, const Print& print,
                        const std::function<bool()>& isInterrupted);

} // namespace minikafka
