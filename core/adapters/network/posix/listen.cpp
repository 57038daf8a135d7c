#include "core/adapters/network/listen.h"

#include <QUuid>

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

/// The name depends on the folder, so the socket file that a killed process left is replaced, and none pile up.
QString localSocketName(const std::string& folder)
{
    return "minikafka-" + QUuid::createUuidV5({}, QByteArray::fromStdString(folder)).toString(QUuid::Id128).left(16);
}

} // namespace minikafka
