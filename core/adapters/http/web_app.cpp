#include "core/adapters/http/web_app.h"

#include "core/base/io/files.h"

namespace minikafka::http {
namespace {

constexpr std::int64_t maxFileBytes = std::int64_t(32) << 20;

/// Nothing, unless `name` is a plain name of a kind of file that the build makes. So a request cannot leave the folder.
std::optional<std::string_view> typeOfFile(std::string_view name)
{
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789./";
    constexpr auto types
        = std::to_array<std::pair<std::string_view, std::string_view>>({{".html", "text/html; charset=utf-8"},
                                                                        {".js", "text/javascript; charset=utf-8"},
                                                                        {".css", "text/css; charset=utf-8"},
                                                                        {".txt", "text/plain; charset=utf-8"},
                                                                        {".svg", "image/svg+xml"},
                                                                        {".bin", "application/octet-stream"}});
    if (name.find_first_not_of(letters) != std::string_view::npos || name.starts_with('/') || name.starts_with('.')
        || name.find("/.") != std::string_view::npos)
        return std::nullopt;
    const auto* found = std::ranges::find_if(types, [&](const auto& type) { return name.ends_with(type.first); });
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Response WebApp::serve(std::string_view name)
{
    if (!isPresent())
        return errorResponse(
            404, "This copy of Mini Kafka has no browser build. In its source folder, ./run web makes one.");
    name = name.empty() ? "index.html" : name;
    const auto type = typeOfFile(name);
    const auto known = m_lasting.find(name);
    auto bytes = type && known == m_lasting.end() ? readWhole(m_disk, m_folder / name, maxFileBytes) : std::string();
    if (!type || !bytes)
        return errorResponse(404, "The browser build has no such file. If it has been built again, reload the page.");

    Response response{.contentType = *type, .headers = "X-Content-Type-Options: nosniff\r\n"};
    if (name.find('/') == std::string_view::npos) {
        response.body = std::move(*bytes);
        response.headers += "Cache-Control: no-cache\r\n";
    } else { // The subfolder is named after its content.
        response.lastingBody = m_lasting.try_emplace(std::string(name), std::move(*bytes)).first->second;
        response.headers += "Cache-Control: max-age=31536000, immutable\r\n";
    }
    return response;
}

} // namespace minikafka::http
