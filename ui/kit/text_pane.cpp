#include "ui/kit/text_pane.h"

#include <QSyntaxHighlighter>

namespace minikafka::ui {
namespace {

class Highlighter final : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument* document, const Theme& theme, LineMarker marker)
        : QSyntaxHighlighter(document)
        , m_theme(theme)
        , m_marker(std::move(marker))
    {
        connect(&theme, &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

private:
    void highlightBlock(const QString& line) override
    {
        QTextCharFormat format;
        const qsizetype length = m_marker(line, m_theme.colours(), format);
        setFormat(0, static_cast<int>(length), format);
    }

    const Theme& m_theme;
    LineMarker m_marker;
};

} // namespace

QPlainTextEdit* makeTextPane(const QString& accessibleName, const Theme& theme, LineMarker marker)
{
    auto* pane = new QPlainTextEdit;
    pane->setAccessibleName(accessibleName);
    pane->setReadOnly(true);
    pane->setTabChangesFocus(true);
    pane->setFont(Theme::monoFont(11));
    pane->setWordWrapMode(QTextOption::WrapAnywhere);
    new Highlighter(pane->document(), theme, std::move(marker)); // The document owns it.
    return pane;
}

} // namespace minikafka::ui
