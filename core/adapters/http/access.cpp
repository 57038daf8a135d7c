#include "core/adapters/http/access.h"

#include "core/base/text/text.h"

#include <algorithm>

namespace minikafka::http {
namespace {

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

} // namespace

std::optional<Response> refuseForeign(const Provenance& request, std::string_view machineName)
{
    if (!request.host.empty() && !isThisMachine(request.host, machineName))
        return errorResponse(403, concat("The Host \"", shortened(request.host, 100),
                                         "\" is not this machine. Address the broker as 127.0.0.1 or localhost."));
    return refuseForeignPage(request);
}

std::optional<Response> refuseForeignPage(const Provenance& request)
{
    const bool foreignOrigin = !request.origin.empty() && !equalsIgnoringCase(request.origin, "http://" + request.host);
    const bool foreignSite = request.fetchSite == "cross-site" || request.fetchSite == "same-site";
    const bool followsLink = request.fetchDestination == "document";
    if (foreignOrigin || (foreignSite && !followsLink))
        return errorResponse(403, "This request has a foreign Origin. A web page elsewhere may not drive this broker.");
    return std::nullopt;
}

} // namespace minikafka::http
