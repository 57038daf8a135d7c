// The two pages, and the description of the API. A page is one response that needs no other host, since a classroom's
// network may lead nowhere.
#include "core/adapters/http/exchange.h"
#include "core/adapters/http/openapi_document.h"
#include "core/adapters/http/web_files.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::http {
namespace {

/// The browser is told to run this one script and no other, so that not even a slip of ours could run a record.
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

} // namespace

void describeApi(Exchange& exchange)
{
    exchange.respond({200, std::string(openApiDocument)});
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

} // namespace minikafka::http
