// Watches the bytes of one request arrive, and says when it is whole or must be refused.
//
// QHttpServer puts no limit on what it reads, hangs up on a bad request line without a word, and passes on a body that
// a bad chunk has cut short. So it is shown a request only after this guard has seen all of it (connection.h).
#pragma once

#include "core/adapters/http/access.h"

#include <cstdint>

namespace minikafka::http {

inline constexpr std::size_t maxHeadBytes = std::size_t(16) * 1024;
inline constexpr std::size_t maxHeaderCount = 100; ///< Qt drops all the headers of a request with more.
inline constexpr std::int64_t maxBodyBytes = std::int64_t(8) << 20;
/// Small enough that no guest's request holds up the others.
inline constexpr std::int64_t maxGuestBodyBytes = std::int64_t(256) << 10;
/// A chunked body with its chunk sizes, which may well outweigh it.
inline constexpr std::int64_t maxChunkedBytes = 2 * maxBodyBytes;

struct RequestHead {
    std::string method;
    std::string target; ///< Without its `code`, which is no business of the routes, of Activity or of a saved script.
    std::string credential;
    Provenance provenance;
    std::size_t headerCount = 0;
    bool expectsContinue = false;
    bool closes = false; ///< The connection must be closed after the response.
};

class RequestGuard {
public:
    RequestGuard() = default;
    explicit RequestGuard(bool isForGuest) : m_maxBodyBytes(isForGuest ? maxGuestBodyBytes : maxBodyBytes) {}

    /// Takes the next bytes. Any beyond the end of this request are ignored.
    void feed(std::string_view bytes);

    [[nodiscard]] bool hasStarted() const { return m_stage != Stage::RequestLine || !m_line.empty(); }
    [[nodiscard]] bool hasHead() const { return m_stage > Stage::Headers; }
    [[nodiscard]] bool isComplete() const { return m_stage == Stage::Complete; }
    [[nodiscard]] const std::optional<Response>& refusal() const { return m_refusal; }
    [[nodiscard]] RequestHead& head() { return m_head; }
    [[nodiscard]] std::int64_t bodyBytes() const { return m_bodyBytes; }

private:
    enum class Stage { RequestLine, Headers, Body, ChunkSize, ChunkData, ChunkEnd, Trailers, Complete };

    void takeLine(std::string_view line);
    void takeRequestLine(std::string_view line);
    void takeTarget(std::string_view target);
    void takeHeader(std::string_view line);
    void finishHead();
    void takeChunkSize(std::string_view line);
    void expectBody(std::int64_t bytes);
    void refuseBody();
    void refuse(int status, std::string_view why);

    std::int64_t m_maxBodyBytes = maxBodyBytes;
    Stage m_stage = Stage::RequestLine;
    std::string m_line;
    RequestHead m_head;
    std::optional<Response> m_refusal;
    std::optional<std::int64_t> m_contentLength;
    bool m_isHttp10 = false;
    bool m_hasHost = false;
    bool m_chunked = false;
    std::int64_t m_totalBytes = 0;
    std::int64_t m_bodyBytes = 0;
    std::int64_t m_awaitedBytes = 0;
};

} // namespace minikafka::http
