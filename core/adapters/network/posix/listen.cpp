#include "core/adapters/network/listen.h"

namespace minikafka {

Result<void> listenAlone(QTcpServer& server, const QHostAddress& address, int port)
{
    if (server.listen(address, static_cast<quint16>(port)))
        return {};
    const QAbstractSocket::SocketError error = server.serverError();
    return fail(error == QAbstractSocket::AddressInUseError                ? ErrorCode::Locked
                : error == QAbstractSocket::SocketAddressNotAvailableError ? ErrorCode::NotFound
                                                                           : ErrorCode::Io,
                server.errorString().toStdString());
}

} // namespace minikafka
