// Checks the bytes of one request as they arrive, and says when the request is complete or must be refused.
//
// QHttpServer has no limit on what it reads. It closes the connection without an answer if the request line is bad,
// and it accepts a body that a bad chunk has cut short. So it gets a request only after this guard has checked all of
// it (connection.h). Boost.Beast does the parsing, and the guard adds our limits and our error messages.
#pragma once

#include "core/adapters/http/access.h"

#include <cstdint>
#include <memory>

namespace minikafka::http {

inline constexpr std::size_t maxHeadBytes = std::size_t(16) * 1024;
inline constexpr std::size_t maxHeaderCount = 100; ///< Qt drops all the headers of a request with more.
inline constexpr std::int64_t maxBodyBytes = std::int64_t(8) << 20;
/// This is small, so that one guest's request cannot delay the other clients.
inline constexpr std::int64_t maxGuestBodyBytes = std::int64_t(256) << 10;
/// The limit for a chunked body together with its size lines, which can be longer than the data.
inline constexpr std::int64_t maxChunkedBytes = 2 * maxBodyBytes;

struct RequestHead {
    std::string method;
    std::string target;     ///< Without the `code` parameter, which must not reach Activity or a saved script.
    std::string credential; ///< The `code` parameter, or a bearer token.
    Provenance provenance;
    std::size_t headerCount = 0;
    bool expectsContinue = false;
    bool closes = false; ///< The connection must be closed after the response.
};

class RequestGuard {
public:
    explicit RequestGuard(bool isForGuest = false);
    RequestGuard& operator=(RequestGuard&& other) noexcept;
    ~RequestGuard();

    /// Takes the next bytes. Bytes after the end of this request are ignored.
    void feed(std::string_view bytes);

    [[nodiscard]] bool hasStarted() const;
    [[nodiscard]] bool hasHead() const;
    [[nodiscard]] bool isComplete() const;
    [[nodiscard]] const std::optional<Response>& refusal() const;
    [[nodiscard]] const RequestHead& head() const;
    /// The size of the body, as far as the request has announced it.
    [[nodiscard]] std::int64_t bodyBytes() const;

private:
    class Parser; // Keeps Boost.Beast out of this header.
    std::unique_ptr<Parser> m_parser;
};

} // namespace minikafka::http
