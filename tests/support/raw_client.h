// An HTTP client that sends exactly the bytes that it is given. While it waits, the event loop runs, so the server may
// live on the same thread.
#pragma once

#include <QTcpSocket>

namespace minikafka::testing {

/// Where tests share a broker. It never leaves this computer, but whoever comes in there is a guest.
inline constexpr const char* guestHost = "127.0.0.2";

struct RawResponse {
    int status = 0; ///< 0 if none came.
    std::string head;
    std::string body;
};

class RawClient {
public:
    explicit RawClient(int port, const char* host = "127.0.0.1");

    void send(std::string_view bytes);
    RawResponse receive(bool hasBody = true);
    RawResponse request(std::string_view method, std::string_view target, std::string_view body = {},
                        std::string_view headers = {});
    [[nodiscard]] bool waitUntilClosed();

    /// `headers` are whole lines.
    static std::string requestText(std::string_view method, std::string_view target, std::string_view body = {},
                                   std::string_view headers = {});

    QTcpSocket socket;

private:
    std::string m_received;
};

/// Runs the event loop until `condition` holds. Returns false if it never does.
[[nodiscard]] bool eventually(const std::function<bool()>& condition,
                              std::chrono::seconds longest = std::chrono::seconds(30));

} // namespace minikafka::testing
