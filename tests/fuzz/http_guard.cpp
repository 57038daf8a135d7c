// The input is what arrives on a socket. How it is cut into packets must make no difference.
#include "core/adapters/http_server/request_guard.h"
#include "core/base/json/json.h"
#include "core/base/text/text.h"
#include "tests/fuzz/target.h"

namespace minikafka::fuzz {
namespace {

std::string verdictOn(std::string_view input, std::size_t packetBytes)
{
    const auto guard = http::RequestGuard::create(false);
    for (std::size_t at = 0; at < input.size(); at += packetBytes)
        guard->feed(input.substr(at, packetBytes));
    const http::RequestHead& head = guard->head;
    const auto refusal = guard->refusal ? guard->refusal : refuseForeign(head, "teacher", false);
    if (refusal) {
        require(!json::findError(refusal->body), "a refusal is JSON");
        return concat(refusal->status, refusal->body);
    }
    require(guard->bodyBytes >= 0 && guard->bodyBytes <= http::maxBodyBytes, "a body is within the limit");
    return concat(guard->isComplete() ? "whole " : "part ", head.method, head.target, head.credential, guard->bodyBytes,
                  " ", guard->isComplete() ? guard->body : "");
}

bool guardRequest(std::string_view input)
{
    const std::string verdict = verdictOn(input, input.size());
    require(verdictOn(input, 1) == verdict && verdictOn(input, 7) == verdict, "packets make no difference");
    return verdict.starts_with("whole");
}

Inputs guardSeeds()
{
    return {
        "GET /topics?a=1&code=ABC-123 HTTP/1.1\r\nHost: localhost:8000\r\nOrigin: http://localhost:8000\r\n\r\n",
        "POST http://127.0.0.1/t HTTP/1.0\r\nContent-Length: 2\r\nExpect: 100-continue\r\nConnection: close\r\n\r\n{}",
        "POST /t HTTP/1.1\r\nHost: [::1]\r\nTransfer-Encoding: chunked\r\n\r\n2;a=b\r\n{}\r\n0\r\nA: b\r\n\r\n",
        "GET / HTTP/1.0\r\nAuthorization: Bearer x\r\nSec-Fetch-Site: none\r\nSec-Fetch-Dest: document\r\n\r\n"};
}

} // namespace

const Target httpGuard{"http-guard", guardRequest, guardSeeds};

} // namespace minikafka::fuzz
