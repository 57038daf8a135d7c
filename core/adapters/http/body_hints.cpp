#include "core/adapters/http/body_hints.h"

#include "core/base/json/json.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::http {

std::string likelyCause(std::string_view body, const json::SyntaxError& error)
{
    const auto contains = [&](std::string_view part) { return body.find(part) != std::string_view::npos; };
    const auto text = trimmed(body);
    const auto atError = body.substr(error.position - std::min<std::size_t>(error.position, 2), 5);
    const auto nearError = [&](std::string_view part) { return atError.find(part) != std::string_view::npos; };

    if (error.kind == json::SyntaxError::Kind::TooDeep || error.kind == json::SyntaxError::Kind::LoneSurrogate)
        return concat("The body is refused: ", json::describe(error, body), ".");
    if (!decodeText(body))
        return "The body is not UTF-8. It may be Windows-1252, which Windows shells and older editors use for accents "
               "and curly quotes, or UTF-16 with no byte order mark: save it as UTF-8, or write \\u00e9 for an "
               "accented e.";
    if (text.starts_with('\''))
        return "The body starts with a single quote. Windows cmd passes single quotes on and drops the double ones: "
               "there, put the body in double quotes and write \\\" inside it.";
    if (nearError("“") || nearError("”") || nearError("‘") || nearError("’") || (!contains("\"") && contains("”")))
        return "The body has curly quotes, as a word processor or a slide makes them. JSON needs straight ones.";
    if (text.starts_with('{') && contains("'") && !contains("\""))
        return "The body has single quotes around its names, as Python prints them. JSON needs double quotes.";
    if (text.starts_with("{\\"))
        return "The body has backslashes before its quotes. Only Windows cmd needs those; in bash and PowerShell 7, "
               "leave them out.";
    if (text.starts_with('{') && contains(":") && !contains("\""))
        return "The body has lost its double quotes. The shell removed them, as Windows PowerShell does, and bash too "
               "unless the whole body is inside single quotes.";
    if (!text.starts_with('{') && contains("="))
        return "The body looks like a form, such as key=k1&value=7. It must be JSON.";
    if (json::isPythonJson(body))
        return "The body has NaN or Infinity, which JSON cannot hold. Send null or a string instead.";
    return concat("The body is not valid JSON: ", json::describe(error, body), ".");
}

} // namespace minikafka::http
