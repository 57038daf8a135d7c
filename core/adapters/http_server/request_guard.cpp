#include "core/adapters/http_server/request_guard.h"

#include "core/base/text/encoding.h"

#include <boost/beast/http/basic_parser.hpp>

#include <algorithm>

namespace minikafka::http {
namespace {

namespace beast = boost::beast::http;

constexpr std::size_t usualHeadBytes = 768;
constexpr std::string_view badHeader = "A header is malformed. Each is a name, a colon and a value, on one line.";
constexpr std::string_view badLength = "Content-Length must be one whole number.";
constexpr std::string_view badEncoding = "The only Transfer-Encoding that this server reads is chunked.";
constexpr std::string_view badChunkEnd = "The chunked body is malformed: a chunk does not end where its size says.";

bool mentions(std::string_view value, std::string_view word)
{
    return lowerCased(value).find(word) != std::string::npos;
}

void takeTarget(std::string_view target, RequestHead& head)
{
    if (constexpr std::string_view scheme = "http://"; target.starts_with(scheme)) // The form that is sent to a proxy.
        target.remove_prefix(std::min(target.find('/', scheme.size()), target.size()));
    const auto path = target.substr(0, target.find('?'));
    head.target = path;
    for (auto rest = target.substr(path.size()); !rest.empty();) {
        const auto field = rest.substr(1, rest.find('&', 1) - 1);
        if (equalsIgnoringCase(field.substr(0, 5), "code="))
            head.credential = percentDecoded(field.substr(5));
        else
            append(head.target, head.target.size() == path.size() ? "?" : "&", field);
        rest.remove_prefix(field.size() + 1);
    }
}

/// A foreign site can point its own name at 127.0.0.1 ("DNS rebinding"), but the Host header then gives it away.
bool isThisMachine(std::string_view hostAndPort, std::string_view machineName)
{
    const auto portStart = hostAndPort.find(':', hostAndPort.starts_with('[') ? hostAndPort.find(']') : 0);
    std::string host = lowerCased(hostAndPort.substr(0, portStart));
    if (host.ends_with('.'))
        host.pop_back();
    const bool isNumeric = std::all_of(host.begin(), host.end(), [](char c) { return isDigit(c) || c == '.'; });
    return (isNumeric && (host.starts_with("127.") || host == "0.0.0.0")) || host == "[::1]" || host == "localhost"
           || host.ends_with(".localhost") || equalsIgnoringCase(host, machineName);
}

/// Beast calls the on_… functions as it parses. It is given only whole lines, so that the result does not depend on how
/// the network has cut the request into packets.
class Parser final : public RequestGuard, public beast::basic_parser<true> {
public:
    explicit Parser(std::int64_t bodyLimit) : m_bodyLimit(bodyLimit)
    {
        header_limit(UINT32_MAX); // feed() checks the size of the head.
        body_limit(static_cast<std::uint64_t>(bodyLimit));
        m_lines.reserve(usualHeadBytes);
    }

    std::int64_t feed(std::string_view bytes) override
    {
        const std::int64_t before = m_totalBytes;
        constexpr char tlsHandshake = 0x16;
        if (m_totalBytes == 0 && bytes.starts_with(tlsHandshake))
            refuse(400, "This port speaks plain HTTP. Write http://, not https://.");
        if (m_totalBytes == 0 && bytes.starts_with('\0')) // A Kafka request starts with its size.
            refuse(400, "That is a Kafka client, and this port speaks HTTP. Give it the Kafka port instead.");

        while (!bytes.empty() && !is_done() && !refusal) {
            const bool inData = m_dataBytesLeft > 0;
            const auto piece = bytes.substr(0, inData ? m_dataBytesLeft : std::min(bytes.find('\n'), bytes.size()) + 1);
            bytes.remove_prefix(piece.size());
            m_totalBytes += std::ssize(piece);

            if (!is_header_done() && m_totalBytes > std::int64_t(maxHeadBytes))
                refuse(431, concat("The request line and headers are over the limit of ", byteSize(maxHeadBytes), "."));
            else if (m_totalBytes > m_bodyLimit * (maxChunkedBytes / maxBodyBytes)
                     || (is_header_done() && !inData && m_lines.size() + piece.size() > maxHeadBytes))
                refuseBody();
            else if (inData)
                parse(piece);
            else if (m_lines += piece; piece.ends_with('\n'))
                finishLine();
        }
        return m_totalBytes - before;
    }

    [[nodiscard]] bool hasStarted() const override { return got_some() || !m_lines.empty(); }
    [[nodiscard]] bool hasHead() const override { return is_header_done(); }
    [[nodiscard]] bool isComplete() const override { return is_done(); }

private:
    using Text = boost::beast::string_view;
    using Code = boost::beast::error_code;

    void finishLine()
    {
        if (!m_lines.ends_with("\r\n")) { // In the head, LF alone may end a line. Beast accepts only CR LF.
            if (is_header_done())
                return refuse(400, badChunkEnd);
            m_lines.insert(m_lines.size() - 1, 1, '\r');
        }
        if (!got_some() && trimmed(m_lines).empty()) // Empty lines may come before a request.
            return m_lines.clear();
        if (got_some() && !is_header_done()) {
            const auto line = std::string_view(m_lines).substr(std::exchange(m_lineStart, m_lines.size()));
            if (line.front() == ' ' || line.front() == '\t')
                return refuse(400, badHeader); // Beast would join this line to the header before it.
            if (line != "\r\n")
                return; // The headers are parsed together, after the empty line that ends them.
        }
        m_lines.erase(0, parse(m_lines));
    }

    /// Returns how many bytes Beast has used.
    std::size_t parse(std::string_view bytes)
    {
        Code code;
        const std::size_t used = put(boost::asio::const_buffer(bytes.data(), bytes.size()), code);
        if (head.method.empty())
            refuseRequestLine(trimmed(bytes));
        else if (code && code != beast::error::need_more)
            refuseFor(code, bytes.substr(used));
        return used;
    }

    void refuseRequestLine(std::string_view line)
    {
        if (std::ranges::count(line, ' ') > 2 && (line.ends_with(" HTTP/1.1") || line.ends_with(" HTTP/1.0")))
            refuse(400, "The URL has a space in it. Write a space as %20.");
        else
            refuse(400, "This is not an HTTP/1.1 request. Its first line should look like GET /topics HTTP/1.1.");
    }

    /// `rest` starts with the header or the chunk that has the error.
    void refuseFor(const Code& code, std::string_view rest)
    {
        const bool isLength = code == beast::error::bad_content_length;
        const bool isEncoding = code == beast::error::bad_transfer_encoding;
        const auto line = rest.substr(0, rest.find('\n'));
        if ((isLength && chunked()) || (isEncoding && !chunked()))
            refuse(400, "The request has both Content-Length and Transfer-Encoding.");
        else if (code == beast::error::body_limit || (isLength && areDigits(trimmed(line.substr(line.find(':') + 1)))))
            refuseBody(); // A length that does not fit in 64 bits is too large, not malformed.
        else if (isLength || code == beast::error::multiple_content_length)
            refuse(400, badLength);
        else if (code != beast::error::bad_chunk && code != beast::error::bad_chunk_extension)
            refuse(400, isEncoding ? badEncoding : badHeader);
        else if (bodyBytes > 0 && !rest.starts_with("\r\n"))
            refuse(400, badChunkEnd);
        else
            refuse(400, "The chunked body is malformed: a chunk's size is not a hexadecimal number.");
    }

    void refuseBody()
    {
        refuse(413, concat("The body is over the limit of ", byteSize(m_bodyLimit),
                           m_bodyLimit == maxBodyBytes ? "." : " for a guest."));
    }

    /// Keeps the first refusal.
    void refuse(int status, std::string_view why)
    {
        if (!refusal)
            refusal = errorResponse(status, why);
    }

    void on_request_impl(beast::verb, Text method, Text target, int version, Code&) override
    {
        head.method = std::string_view(method);
        takeTarget(target, head);
        m_isHttp10 = version == 10;
    }

    void on_field_impl(beast::field field, Text name, Text text, Code&) override
    {
        const std::string_view value = text;
        if (is_header_done()) {
            head.closes = true; // This is a trailer. It is ignored, and ends the connection.
        } else if (++head.headerCount > maxHeaderCount) {
            refuse(431, concat("The limit is ", maxHeaderCount, " headers."));
        } else if (field == beast::field::content_length && !areDigits(value)) { // Beast would accept "2, 2".
            refuse(400, badLength);
        } else if (field == beast::field::transfer_encoding && !equalsIgnoringCase(value, "chunked")) {
            refuse(400, badEncoding);
        } else if (field == beast::field::content_encoding && !equalsIgnoringCase(value, "identity")) {
            refuse(400, "This server does not read a Content-Encoding. Send the body uncompressed.");
        } else if (field == beast::field::upgrade && mentions(value, "websocket")) {
            refuse(400, "This server does not speak WebSocket. To wait for records, consume with wait_ms.");
        } else if (field == beast::field::expect) { // An HTTP/1.0 client would take a 100 for the final response.
            head.expectsContinue = !m_isHttp10 && mentions(value, "100-continue");
        } else if (field == beast::field::authorization && equalsIgnoringCase(value.substr(0, 7), "bearer ")) {
            head.credential = value.substr(7);
        } else if (field == beast::field::host) {
            if (std::exchange(m_hasHost, true) || value.find_first_of(" \t,/@") != std::string_view::npos)
                refuse(400, "A request has one Host header, with one name and perhaps a port.");
            head.host = value;
        } else if (field == beast::field::origin) {
            head.origin = value;
        } else if (field == beast::field::user_agent) {
            head.userAgent = value;
        } else if (equalsIgnoringCase(name, "sec-fetch-site")) {
            head.fetchSite = value;
        } else if (equalsIgnoringCase(name, "sec-fetch-dest")) {
            head.fetchDestination = value;
        }
    }

#if BOOST_VERSION >= 109000
    void on_trailer_field_impl(beast::field, Text, Text, Code&) override { head.closes = true; }
#endif

    void on_header_impl(Code&) override
    {
        if (!m_isHttp10 && head.host.empty())
            refuse(400, "An HTTP/1.1 request needs a Host header, such as Host: 127.0.0.1:8000.");
        head.closes = m_isHttp10 || !keep_alive();
        expectData(content_length().value_or(0));
    }

    void on_chunk_header_impl(std::uint64_t size, Text, Code&) override { expectData(size); }
    std::size_t on_body_impl(Text data, Code&) override { return takeData(data); }
    std::size_t on_chunk_body_impl(std::uint64_t, Text data, Code&) override { return takeData(data); }
    void on_response_impl(int, Text, int, Code&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, Code&) override {}
    void on_finish_impl(Code&) override {}

    void expectData(std::uint64_t size)
    {
        m_dataBytesLeft = size;
        bodyBytes += static_cast<std::int64_t>(size);
    }

    std::size_t takeData(Text data)
    {
        body += std::string_view(data);
        m_dataBytesLeft -= data.size();
        return data.size();
    }

    std::int64_t m_bodyLimit;
    std::string m_lines;         ///< The lines that Beast has not used yet.
    std::size_t m_lineStart = 0; ///< Where the current header starts in `m_lines`.
    std::int64_t m_totalBytes = 0;
    std::size_t m_dataBytesLeft = 0; ///< Of the body, or of the current chunk.
    bool m_isHttp10 = false;
    bool m_hasHost = false;
};

} // namespace

std::unique_ptr<RequestGuard> RequestGuard::create(bool isForGuest)
{
    return std::make_unique<Parser>(isForGuest ? maxGuestBodyBytes : maxBodyBytes);
}

Refusal refuseForeign(const RequestHead& request, std::string_view machineName, bool isGuest)
{
    if (!isGuest && !request.host.empty() && !isThisMachine(request.host, machineName))
        return errorResponse(403, concat("The Host \"", shortened(request.host, 100),
                                         "\" is not this machine. Address the broker as 127.0.0.1 or localhost."));
    const bool foreignOrigin = !request.origin.empty() && !equalsIgnoringCase(request.origin, "http://" + request.host);
    const bool foreignSite = request.fetchSite == "cross-site" || request.fetchSite == "same-site";
    const bool followsLink = request.fetchDestination == "document";
    if (foreignOrigin || (foreignSite && !followsLink))
        return errorResponse(403, "This request has a foreign Origin. A web page elsewhere may not drive this broker.");
    return std::nullopt;
}

} // namespace minikafka::http
