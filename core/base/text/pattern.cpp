#include "core/base/text/pattern.h"

#include <QRegularExpression>

namespace minikafka {

Result<Pattern> compilePattern(const std::string& expression)
{
    constexpr std::size_t longest = 4'096;
    if (expression.size() > longest)
        return refuse("A regular expression may have up to ", withCommas(longest), " bytes.");
    const QRegularExpression alone(QString::fromStdString(expression));
    if (!alone.isValid())
        return refuse("That is not a regular expression: ", alone.errorString().toStdString(), ".");

    const QRegularExpression whole("(*LIMIT_MATCH=5000)" + QRegularExpression::anchoredPattern(alone.pattern()));
    return Pattern([whole](const std::string& text) { return whole.match(QString::fromStdString(text)).hasMatch(); });
}

} // namespace minikafka
