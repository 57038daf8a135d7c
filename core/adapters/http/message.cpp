#include "core/adapters/http/message.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

namespace minikafka::http {
namespace {

int statusFor(ErrorCode code)
{
    switch (code) {
    case ErrorCode::InvalidArgument:
    case ErrorCode::OffsetOutOfRange:
    case ErrorCode::LimitReached: return 400;
    case ErrorCode::ReadOnly: return 403;
    case ErrorCode::NotFound: return 404;
    case ErrorCode::OutOfOrderSequence:
    case ErrorCode::StaleProducerEpoch:
    case ErrorCode::ProducerFenced:
    case ErrorCode::UnknownProducer:
    case ErrorCode::TransactionEnding:
    case ErrorCode::WrongTransactionState:
    case ErrorCode::Conflict: return 409;
    case ErrorCode::TooLarge: return 413;
    case ErrorCode::Locked:
    case ErrorCode::NotEnoughReplicas:
    case ErrorCode::NotLeader:
    case ErrorCode::Unavailable: return 503;
    case ErrorCode::TimedOut: return 504;
    case ErrorCode::DiskFull: return 507;
    case ErrorCode::Corrupt:
    case ErrorCode::Io: break;
    }
    return 500;
}

std::string_view reasonFor(int status)
{
    switch (status) {
    case 200: return "OK";
    case 308: return "Permanent Redirect";
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 408: return "Request Timeout";
    case 409: return "Conflict";
    case 413: return "Content Too Large";
    case 422: return "Unprocessable Content";
    case 429: return "Too Many Requests";
    case 431: return "Request Header Fields Too Large";
    case 503: return "Service Unavailable";
    case 504: return "Gateway Timeout";
    case 507: return "Insufficient Storage";
    default: return "Internal Server Error";
    }
}

} // namespace

Response errorResponse(int status, std::string_view detail)
{
    std::string text = asUtf8(detail);
    return {status, concat(R"({"detail":)", json::quote(text), "}"), std::move(text)};
}

Response errorResponse(const Error& error)
{
    return errorResponse(statusFor(error.code), error.message);
}

std::string responseHead(const Response& response, bool closes, std::string_view date)
{
    std::string head;
    head.reserve(200);
    append(head, "HTTP/1.1 ", response.status, " ", reasonFor(response.status), "\r\nDate: ", date,
           "\r\nContent-Type: ", response.contentType,
           "\r\nContent-Length: ", response.body.size() + response.lastingBody.size(), "\r\n", response.headers);
    if (response.status == 401 || response.status == 429)
        head += response.status == 401 ? "WWW-Authenticate: Bearer\r\n" : "Retry-After: 1\r\n";
    head += closes ? "Connection: close\r\n\r\n" : "\r\n";
    return head;
}

} // namespace minikafka::http
