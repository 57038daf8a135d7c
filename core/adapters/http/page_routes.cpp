// Serves the student page, the docs page and the OpenAPI document. Each page is one response and needs no other server,
// because a classroom's network may have no internet access.
#include "core/adapters/http/openapi_document.h"
#include "core/adapters/http/route.h"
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
    static const Response page
        = pageOf(web::studentPage, concat(web::commonScript, web::stripScript, web::studentScript));
    exchange.respond(page);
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
        {"GET", {}, showStudentPage, Act::Public},
    };
}

} // namespace minikafka::http
