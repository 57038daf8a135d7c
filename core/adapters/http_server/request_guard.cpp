#include "core/adapters/http_server/request_guard.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

#include <algorithm>

namespace minikafka::http {
namespace {

bool isToken(std::string_view text)
{
    return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c < 0x7F; });
}

bool mentions(std::string_view value, std::string_view word)
{
    return lowerCased(value).find(word) != std::string::npos;
}

} // namespace

void RequestGuard::feed(std::string_view bytes)
{
    if (m_refusal)
        return;
    constexpr char tlsHandshake = 0x16;
    if (m_totalBytes == 0 && bytes.starts_with(tlsHandshake))
        return refuse(400, "This port speaks plain HTTP. Write http://, not https://.");
    if (m_totalBytes == 0 && bytes.starts_with('\0')) // The size of a Kafka request.
        return refuse(400, "That is a Kafka client, and this port speaks HTTP. Give it the Kafka port instead.");

    while (!bytes.empty() && !isComplete() && !m_refusal) {
        const bool inData = m_stage == Stage::Body || m_stage == Stage::ChunkData;
        const auto end = inData ? static_cast<std::size_t>(m_awaitedBytes) - 1 : bytes.find('\n');
        const bool reachesEnd = end < bytes.size();
        const auto piece = reachesEnd ? bytes.substr(0, end + 1) : bytes;
        bytes.remove_prefix(piece.size());
        m_totalBytes += std::ssize(piece);

        if (!hasHead() && m_totalBytes > std::int64_t(maxHeadBytes)) {
            refuse(431, concat("The request line and headers are over the limit of ", byteSize(maxHeadBytes), "."));
        } else if (m_totalBytes > m_maxBodyBytes * (maxChunkedBytes / maxBodyBytes)
                   || (!inData && m_line.size() + piece.size() > maxHeadBytes)) {
            refuseBody();
        } else if (inData) {
            m_awaitedBytes -= std::ssize(piece);
            if (reachesEnd)
                m_stage = m_stage == Stage::Body ? Stage::Complete : Stage::ChunkEnd;
        } else if (reachesEnd && m_line.empty()) {
            takeLine(piece);
        } else if (m_line += piece; reachesEnd) {
            takeLine(std::exchange(m_line, {}));
        }
    }
}

void RequestGuard::takeLine(std::string_view line)
{
    const bool endsInCrLf = line.ends_with("\r\n");
    line.remove_suffix(endsInCrLf ? 2 : 1);
    if (hasHead() && (!endsInCrLf || (m_stage == Stage::ChunkEnd && !line.empty())))
        return refuse(400, "The chunked body is malformed: a chunk does not end where its size says.");

    switch (m_stage) {
    case Stage::RequestLine: return trimmed(line).empty() ? void() : takeRequestLine(line);
    case Stage::Headers: return line.empty() ? finishHead() : takeHeader(line);
    case Stage::ChunkSize: return takeChunkSize(line);
    case Stage::ChunkEnd: m_stage = Stage::ChunkSize; break;
    default:
        m_head.closes = m_head.closes || !line.empty(); // Qt would take trailers for the start of the next request.
        m_stage = line.empty() ? Stage::Complete : Stage::Trailers;
    }
}

void RequestGuard::finishHead()
{
    if (m_chunked && m_contentLength)
        return refuse(400, "The request has both Content-Length and Transfer-Encoding.");
    if (!m_isHttp10 && m_head.provenance.host.empty())
        return refuse(400, "An HTTP/1.1 request needs a Host header, such as Host: 127.0.0.1:8000.");
    m_head.closes = m_head.closes || m_isHttp10;
    m_head.expectsContinue = m_head.expectsContinue && !m_isHttp10; // It would take a 100 for the final response.
    expectBody(m_contentLength.value_or(0));
    if (m_chunked)
        m_stage = Stage::ChunkSize;
    else
        m_stage = m_awaitedBytes > 0 ? Stage::Body : Stage::Complete;
}

void RequestGuard::takeRequestLine(std::string_view line)
{
    const auto method = line.substr(0, line.find(' '));
    const auto version = line.substr(line.rfind(' ') + 1);
    auto target = trimmed(line.substr(method.size(), line.size() - method.size() - version.size()));
    if (!isToken(method) || (version != "HTTP/1.1" && version != "HTTP/1.0") || target.empty())
        return refuse(400, "This is not an HTTP/1.1 request. Its first line should look like GET /topics HTTP/1.1.");
    if (target.find(' ') != std::string_view::npos)
        return refuse(400, "The URL has a space in it. Write a space as %20.");

    if (constexpr std::string_view scheme = "http://"; target.starts_with(scheme)) { // As sent to a proxy.
        target.remove_prefix(scheme.size());
        target.remove_prefix(std::min(target.find('/'), target.size()));
    }
    m_head.method = method;
    takeTarget(target);
    m_isHttp10 = version == "HTTP/1.0";
    m_stage = Stage::Headers;
}

void RequestGuard::takeTarget(std::string_view target)
{
    const auto path = target.substr(0, target.find('?'));
    m_head.target = path;
    for (auto rest = target.substr(path.size()); !rest.empty();) {
        const auto field = rest.substr(1, rest.find('&', 1) - 1);
        if (equalsIgnoringCase(field.substr(0, 5), "code="))
            m_head.credential = percentDecoded(field.substr(5));
        else
            append(m_head.target, m_head.target.size() == path.size() ? "?" : "&", field);
        rest.remove_prefix(field.size() + 1);
    }
}

void RequestGuard::takeHeader(std::string_view line)
{
    const auto name = line.substr(0, line.find(':'));
    if (!isToken(name) || name.size() == line.size())
        return refuse(400, "A header is malformed. Each is a name, a colon and a value, on one line.");
    if (++m_head.headerCount > maxHeaderCount)
        return refuse(431, concat("The limit is ", maxHeaderCount, " headers."));

    const auto value = trimmed(line.substr(name.size() + 1));
    const auto is = [&](std::string_view known) { return equalsIgnoringCase(name, known); };
    if (is("content-length")) {
        const bool isNumber = !value.empty() && std::all_of(value.begin(), value.end(), isDigit);
        const auto length = toInteger(value).value_or(INT64_MAX);
        if (!isNumber || m_contentLength.value_or(length) != length)
            refuse(400, "Content-Length must be one whole number.");
        m_contentLength = length;
    } else if (is("transfer-encoding")) {
        if (m_chunked = equalsIgnoringCase(value, "chunked"); !m_chunked)
            refuse(400, "The only Transfer-Encoding that this server reads is chunked.");
    } else if (is("content-encoding") && !equalsIgnoringCase(value, "identity")) {
        refuse(400, "This server does not read a Content-Encoding. Send the body uncompressed.");
    } else if (is("upgrade") && mentions(value, "websocket")) {
        refuse(400, "This server does not speak WebSocket. To wait for records, consume with wait_ms.");
    } else if (is("connection")) {
        m_head.closes = m_head.closes || mentions(value, "close");
    } else if (is("expect")) {
        m_head.expectsContinue = mentions(value, "100-continue");
    } else if (is("authorization") && equalsIgnoringCase(value.substr(0, 7), "bearer ")) {
        m_head.credential = value.substr(7);
    } else if (is("host")) {
        if (std::exchange(m_hasHost, true) || value.find_first_of(" \t,/@") != std::string_view::npos)
            refuse(400, "A request has one Host header, with one name and perhaps a port.");
        m_head.provenance.host = value;
    } else if (is("origin")) {
        m_head.provenance.origin = value;
    } else if (is("sec-fetch-site")) {
        m_head.provenance.fetchSite = value;
    } else if (is("sec-fetch-dest")) {
        m_head.provenance.fetchDestination = value;
    }
}

void RequestGuard::takeChunkSize(std::string_view line)
{
    const auto digits = trimmed(line.substr(0, line.find(';')));
    std::uint32_t size = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size, 16);
    if (error == std::errc::invalid_argument || end != digits.data() + digits.size())
        return refuse(400, "The chunked body is malformed: a chunk's size is not a hexadecimal number.");
    expectBody(error == std::errc() ? size : INT64_MAX);
    m_stage = size == 0 ? Stage::Trailers : Stage::ChunkData;
}

void RequestGuard::expectBody(std::int64_t bytes)
{
    m_awaitedBytes = bytes;
    if (bytes > m_maxBodyBytes - m_bodyBytes)
        return refuseBody();
    m_bodyBytes += bytes;
}

void RequestGuard::refuseBody()
{
    refuse(413, concat("The body is over the limit of ", byteSize(m_maxBodyBytes),
                       m_maxBodyBytes == maxBodyBytes ? "." : " for a guest."));
}

void RequestGuard::refuse(int status, std::string_view why)
{
    m_refusal = errorResponse(status, why);
}

} // namespace minikafka::http
