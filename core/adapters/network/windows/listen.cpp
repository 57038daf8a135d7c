// On Windows, another program can bind to a port that is in use, and take its clients. SO_EXCLUSIVEADDRUSE forbids
// that. It must be set before the socket is bound, and QTcpServer has no way to do so.
#include "core/adapters/network/listen.h"

#include <QRegularExpression>
#include <QUuid>

#include <winsock2.h>
#include <ws2tcpip.h>

namespace minikafka {

Result<void> listenAlone(QTcpServer& server, const QHostAddress& address, int port)
{
    WSADATA ignored{};
    [[maybe_unused]] static const int started = WSAStartup(MAKEWORD(2, 2), &ignored);

    const bool isIpv6 = address.protocol() == QAbstractSocket::IPv6Protocol;
    sockaddr_storage place{};
    int size = sizeof(place);
    std::wstring text = address.toString().toStdWString(); // Without the port, since Windows would refuse port 0.
    const int family = isIpv6 ? AF_INET6 : AF_INET;
    const SOCKET socket
        = WSASocketW(family, SOCK_STREAM, IPPROTO_TCP, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    const BOOL yes = TRUE;
    auto* general = reinterpret_cast<sockaddr*>(&place);
    const bool isAddress = WSAStringToAddressW(text.data(), family, nullptr, general, &size) == 0;
    SS_PORT(&place) = htons(static_cast<u_short>(port));
    if (socket != INVALID_SOCKET && isAddress
        && setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof(yes)) == 0
        && bind(socket, general, size) == 0 && listen(socket, SOMAXCONN) == 0
        && server.setSocketDescriptor(static_cast<qintptr>(socket)))
        return {};

    const int error = WSAGetLastError();
    closesocket(socket);
    // Access is denied to a port that another program holds alone, or that Hyper-V has reserved.
    return fail(error == WSAEADDRINUSE || error == WSAEACCES ? ErrorCode::Locked
                : error == WSAEADDRNOTAVAIL                  ? ErrorCode::NotFound
                                                             : ErrorCode::Io,
                qt_error_string(error).trimmed().remove(QRegularExpression("\\.$")).toStdString());
}

/// The name is random, because another user who could guess the name of a pipe could open it before we do.
QString localSocketName(const std::string& /*folder*/)
{
    return "minikafka-" + QUuid::createUuid().toString(QUuid::Id128).left(16);
}

} // namespace minikafka
