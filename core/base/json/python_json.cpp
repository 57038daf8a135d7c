#include "core/base/json/python_json.h"

#include "core/base/json/json.h"

#include <string>

namespace minikafka::json {

bool isPythonJson(std::string_view text)
{
    // In a copy of the text, replace each of the three things with valid JSON. Then validate the copy.
    std::string copy(text);
    bool inString = false;
    for (std::size_t at = 0; at < copy.size(); ++at) {
        const auto rest = text.substr(at);
        if (rest[0] == '"') {
            inString = !inString;
        } else if (inString && rest[0] == '\\') {
            if (rest.starts_with("\\ud") || rest.starts_with("\\uD"))
                copy[at + 2] = '0';
            ++at;
        } else if (!inString) {
            for (const std::string_view word : {"NaN", "Infinity"}) {
                if (rest.starts_with(word))
                    copy.replace(at, word.size(), word.size(), '1');
            }
        }
    }
    constexpr std::size_t pythonRecursionLimit = 1000;
    return !findError(copy, {.depth = pythonRecursionLimit});
}

} // namespace minikafka::json
