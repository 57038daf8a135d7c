// Listening only on 127.0.0.1 keeps other computers out, but not other *web pages*: any site that the teacher has open
// can make their browser send requests here. A browser says on whose behalf it asks, so we check.
#pragma once

#include "core/adapters/http/message.h"

#include <optional>

namespace minikafka::http {

/// Each is empty if the request lacks that header.
struct Provenance {
    std::string host;
    std::string origin;
    std::string fetchSite;        ///< Sec-Fetch-Site. An <img> on a foreign page sends this, but no Origin.
    std::string fetchDestination; ///< Sec-Fetch-Dest.
};

/// A 403, if the request comes from a foreign page. That is enough for a guest, who may know us by any name: without
/// the join code a request gets nowhere.
[[nodiscard]] std::optional<Response> refuseForeignPage(const Provenance& request);
/// A 403, if the request comes from a foreign page or is addressed to a foreign name.
[[nodiscard]] std::optional<Response> refuseForeign(const Provenance& request, std::string_view machineName);

} // namespace minikafka::http
