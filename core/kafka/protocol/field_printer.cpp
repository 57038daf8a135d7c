#include "core/kafka/protocol/field_printer.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

namespace minikafka::wire {

std::string_view FieldPrinter::takeName(std::string_view& names)
{
    // An argument is either "offset", or a call such as "since(5, offset)".
    const std::size_t comma = names.find(',');
    const bool isCall = names.find('(') < comma;
    const std::size_t end = std::min(isCall ? names.find(')') : comma, names.size());
    const std::string_view argument = names.substr(0, end);
    names.remove_prefix(std::min(end + (isCall ? 2 : 1), names.size()));
    return argument.substr(argument.rfind(' ') + 1);
}

void FieldPrinter::startLine(std::string_view name)
{
    m_text += m_text.empty() ? "" : "\n";
    m_text.append(m_indent, ' ');
    if (std::exchange(m_startsElement, false))
        m_text[m_text.size() - 2] = '-';
    append(m_text, name, ":");
}

void FieldPrinter::value(const Text& text)
{
    constexpr std::size_t longest = 120;
    append(m_text, " ", json::quote(shortened(asUtf8(std::string_view(text).substr(0, 2 * longest)), longest)));
}

void FieldPrinter::endList(bool takesLines, std::size_t leftOut)
{
    if (leftOut > 0)
        append(m_text, takesLines ? "\n" + std::string(m_indent + 2, ' ') : ", ", "and ", leftOut, " more");
    m_text += takesLines ? "" : m_text.ends_with('[') ? "]" : " ]";
}

} // namespace minikafka::wire
