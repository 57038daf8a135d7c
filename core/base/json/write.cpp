#include "core/base/json/write.h"

#include "core/base/json/json.h"
#include "core/base/text/text.h"

#include <QString>

#include <algorithm>

namespace minikafka::json {
namespace {

std::string escaped(unsigned unit)
{
    return "\\u" + hexadecimal(unit).substr(4);
}

/// The whole JSON string that starts at `at`, or else the one character there.
std::string_view pieceAt(std::string_view text, std::size_t at)
{
    return text.substr(at, text[at] == '"' ? stringLength(text.substr(at)) : 1);
}

} // namespace

void appendQuoted(std::string& out, std::string_view text)
{
    out += '"';
    for (const char c : text) {
        switch (c) {
        case '"': out += "\\\""; break;
        case '\\': out += "\\\\"; break;
        case '\n': out += "\\n"; break;
        case '\r': out += "\\r"; break;
        case '\t': out += "\\t"; break;
        default:
            if (static_cast<unsigned char>(c) < 0x20)
                out += escaped(static_cast<unsigned char>(c));
            else
                out += c;
        }
    }
    out += '"';
}

std::string quote(std::string_view text)
{
    std::string out;
    appendQuoted(out, text);
    return out;
}

bool isCompact(std::string_view validText)
{
    for (std::size_t at = 0; at < validText.size(); at += pieceAt(validText, at).size()) {
        if (isWhiteSpace(validText[at]))
            return false;
    }
    return true;
}

std::string compact(std::string_view validText)
{
    if (isCompact(validText))
        return std::string(validText);
    std::string out;
    for (std::size_t at = 0; at < validText.size();) {
        const auto piece = pieceAt(validText, at);
        if (!isWhiteSpace(piece[0]))
            out += piece;
        at += piece.size();
    }
    return out;
}

std::string pretty(std::string_view validText)
{
    constexpr std::size_t deepestIndent = 12; // Without a limit, a deeply nested value could grow a hundredfold.
    const std::string text = compact(validText);
    std::string out;
    std::size_t depth = 0;
    const auto newLine = [&] { out.append("\n").append(2 * std::min(depth, deepestIndent), ' '); };

    for (std::size_t at = 0; at < text.size();) {
        auto piece = pieceAt(text, at);
        const char c = piece[0];
        if (text.compare(at, 2, "{}") == 0 || text.compare(at, 2, "[]") == 0) {
            piece = std::string_view(text).substr(at, 2);
            out += piece;
        } else if (c == '{' || c == '[' || c == ',') {
            out += c;
            depth += c == ',' ? 0U : 1U;
            newLine();
        } else if (c == '}' || c == ']') {
            --depth;
            newLine();
            out += c;
        } else {
            out += c == ':' ? ": " : piece;
        }
        at += piece.size();
    }
    return out;
}

std::string asciiOnly(std::string_view validText)
{
    std::string out;
    for (const QChar unit : QString::fromUtf8(validText.data(), static_cast<qsizetype>(validText.size())))
        out += unit.unicode() < 0x7F ? std::string(1, unit.toLatin1()) : escaped(unit.unicode());
    return out;
}

} // namespace minikafka::json
