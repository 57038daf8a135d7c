// Reads one request as its bytes arrive, and says when the request is complete or must be refused.
// Boost.Beast does the parsing, and the guard adds our limits and our error messages.
#pragma once

#include "core/adapters/http/message.h"

#include <memory>

namespace minikafka::http {

inline constexpr std::size_t maxHeadBytes = std::size_t(16) * 1024;
inline constexpr std::size_t maxHeaderCount = 100;
inline constexpr std::int64_t maxBodyBytes = std::int64_t(8) << 20;
/// This is small, so that one guest's request cannot delay the other clients.
inline constexpr std::int64_t maxGuestBodyBytes = std::int64_t(256) << 10;
/// The limit for a chunked body together with its size lines, which can be longer than the data.
inline constexpr std::int64_t maxChunkedBytes = 2 * maxBodyBytes;

struct RequestHead {
    std::string method;
    std::string target;     ///< Without the `code` parameter, which must not reach Activity or a saved script.
    std::string credential; ///< The `code` parameter, or a bearer token.
    // Who asks, and on whose behalf. Each is empty if the request lacks that header.
    std::string host;
    std::string origin;
    std::string userAgent;
    std::string fetchSite;        ///< Sec-Fetch-Site. An <img> on a foreign page sends this, but no Origin.
    std::string fetchDestination; ///< Sec-Fetch-Dest.
    std::size_t headerCount = 0;
    bool expectsContinue = false;
    bool closes = false; ///< The connection must be closed after the response.
};

/// Listening only on 127.0.0.1 keeps other computers out, but not other *web pages*: any site that the teacher has open
/// can make their browser send requests here. A browser says on whose behalf it asks, so we check. The request must
/// also be addressed to this machine. A guest may know us by any name: without the join code, a request gets nowhere.
[[nodiscard]] Refusal refuseForeign(const RequestHead& request, std::string_view machineName, bool isGuest);

/// It is abstract only to keep Boost.Beast out of this header.
class RequestGuard {
public:
    [[nodiscard]] static std::unique_ptr<RequestGuard> create(bool isForGuest);
    virtual ~RequestGuard() = default;

    /// Takes the next bytes, up to the end of this request. Returns how many it took.
    virtual std::int64_t feed(std::string_view bytes) = 0;

    [[nodiscard]] virtual bool hasStarted() const = 0;
    [[nodiscard]] virtual bool hasHead() const = 0;
    [[nodiscard]] virtual bool isComplete() const = 0;

    RequestHead head;
    std::string body;
    Refusal refusal;
    std::int64_t bodyBytes = 0; ///< The size of the body, as far as the request has announced it.
};

} // namespace minikafka::http
