// Serves the student page, the docs page, the OpenAPI document and the browser build. None of them needs another
// server, because a classroom's network may have no internet access.
#include "core/adapters/http/openapi_document.h"
#include "core/adapters/http/route.h"
#include "core/adapters/http/web_app.h"
#include "core/adapters/http/web_files.h"

namespace minikafka::http {
namespace {

/// Builds a page. Its policy lets the browser run only `script`, so a record can never run as code, even after a bug.
Response pageOf(std::string_view html, const std::string& script)
{
    Response page{200, replaced(replaced(html, "<style></style>", concat("<style>", web::style, "</style>")),
                                "<script></script>", concat("<script>", script, "</script>"))};
    page.contentType = "text/html; charset=utf-8";
    page.headers
        = concat("Content-Security-Policy: default-src 'none'; connect-src 'self'; img-src data:; "
                 "style-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'; script-src 'sha256-",
                 toBase64(sha256Of(script)), "'\r\nReferrer-Policy: no-referrer\r\nCache-Control: no-cache\r\n");
    return page;
}

void showStudentPage(Exchange& exchange)
{
    static const Response page = pageOf(web::studentPage, concat(web::commonScript, web::stripScript, web::kafkaScript,
                                                                 web::studentScript, web::jobsScript, web::voteScript));
    Response shown = page;
    if (exchange.request.webApp && exchange.request.webApp->isPresent())
        shown.body = replaced(page.body, R"(href="/app/" hidden)", R"(href="/app/")");
    exchange.respond(shown);
}

void showWebApp(Exchange& exchange)
{
    const std::string_view target = exchange.request.target;
    const std::string_view path = target.substr(0, target.find('?'));
    constexpr std::string_view folder = "/app/";
    if (!exchange.request.webApp)
        return exchange.respond(errorResponse(404, "Open /app/ in a browser."));
    // The page finds its files beside itself, so its address must end with a slash.
    if (!path.starts_with(folder))
        return exchange.respond(
            {.status = 308, .headers = concat("Location: ", folder, target.substr(path.size()), "\r\n")});
    exchange.respond(exchange.request.webApp->serve(path.substr(folder.size())));
}

void showDocsPage(Exchange& exchange)
{
    static const Response page = pageOf(web::docsPage, concat(web::commonScript, web::docsScript));
    exchange.respond(page);
}

} // namespace

std::vector<Route> pageRoutes()
{
    return {
        {"GET", {"openapi.json"}, [](Exchange& it) { it.respond({200, std::string(openApiDocument)}); }, Act::Public},
        {"GET", {"docs"}, showDocsPage, Act::Public},
        {"GET", {"app"}, showWebApp, Act::Public},
        {"GET", {"app", "{file}"}, showWebApp, Act::Public},
        {"GET", {"app", "{version}", "{file}"}, showWebApp, Act::Public},
        {"GET", {}, showStudentPage, Act::Public},
    };
}

} // namespace minikafka::http
