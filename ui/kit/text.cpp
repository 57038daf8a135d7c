#include "ui/kit/text.h"

#include "core/teaching/narration/narration.h"

#include <QClipboard>
#include <QDateTime>
#include <QGuiApplication>

namespace minikafka::ui {

QString toQt(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

QString oneLine(std::string_view utf8)
{
    QString text = toQt(utf8);
    for (QChar& character : text) {
        const auto code = character.unicode();
        const bool turnsTextAround = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (code == '\n' || code == 0x2028 || code == 0x2029)
            character = u'↵';
        else if (character.category() == QChar::Other_Control || turnsTextAround)
            character = u'·';
    }
    return text;
}

QString groupName(std::string_view group)
{
    return oneLine(groupLabel(group));
}

QString number(std::int64_t value)
{
    return toQt(withCommas(value));
}

QString timeText(TimestampMs time, const char* format)
{
    return QDateTime::fromMSecsSinceEpoch(time).toString(format);
}

void copyToClipboard(const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
}

QString plainToolTip(const QString& text)
{
    constexpr int longestUnwrapped = 70;
    if (text.isEmpty())
        return {};
    return QString("<div style='white-space:%1'>%2</div>")
        .arg(text.size() > longestUnwrapped ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

} // namespace minikafka::ui
