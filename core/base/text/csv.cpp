#include "core/base/text/csv.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

#include <algorithm>

namespace minikafka {

std::string csvCell(std::string_view text)
{
    std::string cell = asUtf8(text);
    std::replace_if(cell.begin(), cell.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    // Some spreadsheets split at semicolons, so a formula could also start after a semicolon.
    std::string guarded;
    bool isAtStart = true;
    for (const char c : cell) {
        if (isAtStart && std::string_view("=+-@").find(c) != std::string_view::npos)
            guarded += '\'';
        isAtStart = c == ';' || (isAtStart && (c == ' ' || c == '"'));
        guarded += c;
    }
    return guarded.find_first_of(",;\"") == std::string::npos ? guarded
                                                              : concat("\"", replaced(guarded, "\"", "\"\""), "\"");
}

} // namespace minikafka
