#include "ui/panels/lesson/prose.h"

#include "ui/kit/layout.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextBlock>
#include <QTextCursor>

#include <cmath>

namespace minikafka::ui {
namespace {

void tidy(QTextDocument& document, double pixels)
{
    struct Piece {
        int position;
        int length;
        QTextCharFormat format;
        bool isCode;
    };
    std::vector<Piece> pieces;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool isCodeBlock
            = format.hasProperty(QTextFormat::BlockCodeFence) || format.hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(block == document.begin() || isCodeBlock ? 0 : pixels * (block.textList() ? 0.2 : 0.55));
        format.setBottomMargin(0);
        format.setNonBreakableLines(false);
        format.setLineHeight(110, QTextBlockFormat::ProportionalHeight);
        QTextCursor(block).setBlockFormat(format);
        for (auto it = block.begin(); !it.atEnd(); ++it) {
            const QTextFragment fragment = it.fragment();
            const QFont font = fragment.charFormat().font();
            pieces.push_back({fragment.position(), fragment.length(), fragment.charFormat(),
                              isCodeBlock || font.fixedPitch() || font.family() != document.defaultFont().family()});
        }
    }

    std::reverse(pieces.begin(), pieces.end()); // Removing a piece moves the later pieces.
    for (const Piece& piece : pieces) {
        QTextCursor cursor(&document);
        cursor.setPosition(piece.position);
        cursor.setPosition(piece.position + piece.length, QTextCursor::KeepAnchor);
        QFont font = piece.isCode ? Theme::monoFont(pixels - 1) : Theme::font(pixels);
        font.setWeight(piece.format.fontWeight() > QFont::Normal ? QFont::DemiBold : QFont::Normal);
        font.setItalic(piece.format.fontItalic() || (piece.format.fontUnderline() && !piece.format.isAnchor()));
        QTextCharFormat plain;
        plain.setFont(font);
        if (piece.format.isImageFormat())
            cursor.removeSelectedText();
        else
            cursor.setCharFormat(plain);
    }
}

} // namespace

Prose::Prose(const QString& markdown, double pixels, const QColor& colour) : m_colour(colour)
{
    constexpr qsizetype longestShown = 20'000;
    m_document.setUndoRedoEnabled(false);
    m_document.setDefaultFont(Theme::font(pixels));
    m_document.setDocumentMargin(0);
    m_document.setIndentWidth(pixels * 1.4);
    m_document.setMarkdown(markdown.left(longestShown),
                           {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    tidy(m_document, pixels); // This must come before the layout, when Qt would load pictures.

    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAccessibleName(m_document.toPlainText());
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

int Prose::heightForWidth(int width) const
{
    if (m_document.textWidth() != width)
        m_document.setTextWidth(width);
    return static_cast<int>(std::ceil(m_document.size().height()));
}

void Prose::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.translate(0, std::max(height() - heightForWidth(width()), 0) / 2.0);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, m_colour);
    m_document.documentLayout()->draw(&painter, context);
}

Tile::Tile(const Colours& colours, const QColor& fill, const QString& markdown, int pixels)
    : m_colours(colours)
    , m_fill(fill)
{
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    auto* prose = new Prose(markdown, pixels, colours.text);
    setAccessibleName(prose->accessibleName());
    layOut(this, makeColumn({prose}, 2), {11, 6, 9, 5});
}

void Tile::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isChecked() || hasFocus() ? m_colours.link : underMouse() ? m_colours.disabled : m_colours.outline);
    painter.setBrush(isChecked() ? m_colours.selection : m_fill);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
}

} // namespace minikafka::ui
