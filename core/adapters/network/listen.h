// Opens a port that no other program can take over. posix/ and windows/ each implement this.
#pragma once

#include "core/base/io/result.h"

#include <QTcpServer>

namespace minikafka {

/// Fails with Locked if another program has the port, and with NotFound if `address` is not one of this computer's.
/// Port 0 picks a free port.
Result<void> listenAlone(QTcpServer& server, const QHostAddress& address, int port);

/// A name for the local socket of the process that holds `folder`.
[[nodiscard]] QString localSocketName(const std::string& folder);

} // namespace minikafka
