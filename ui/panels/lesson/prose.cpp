#include "ui/panels/lesson/prose.h"

#include "ui/kit/layout.h"
#include "ui/kit/text.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QMouseEvent>
#include <QPainter>
#include <QTextBlock>
#include <QTextCursor>

#include <cmath>

namespace minikafka::ui {
namespace {

bool isWebPage(const QString& link)
{
    const QUrl url(link, QUrl::StrictMode);
    return url.isValid() && !url.host().isEmpty() && (url.scheme() == "https" || url.scheme() == "http");
}

/// On white, because most diagrams are dark lines on nothing. Null if the lesson has no such picture.
QImage pictureNamed(const QString& name, const Lesson* lesson)
{
    const auto index = name.startsWith("picture:") ? toInteger(name.section(':', 1).toStdString()) : std::nullopt;
    if (!lesson || !index || *index < 0 || *index >= std::ssize(lesson->pictures))
        return {};
    const auto& png = lesson->pictures[static_cast<std::size_t>(*index)].png;
    const QImage image = png ? QImage::fromData(QByteArray::fromStdString(*png), "PNG") : QImage();
    if (image.isNull())
        return {};
    QImage opaque(image.size(), QImage::Format_RGB32);
    opaque.fill(Qt::white);
    QPainter(&opaque).drawImage(0, 0, image);
    return opaque;
}

} // namespace

Prose::Prose(const QString& markdown, double pixels, const QColor& colour, const ProseMedia& media)
    : m_colour(colour)
    , m_maxPictureHeight(media.maxPictureHeight)
{
    constexpr qsizetype longestShown = 20'000;
    m_document.setUndoRedoEnabled(false);
    m_document.setDefaultFont(Theme::font(pixels));
    m_document.setDocumentMargin(0);
    m_document.setIndentWidth(pixels * 1.4);
    m_document.setMarkdown(markdown.left(longestShown),
                           {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    setAttribute(Qt::WA_TransparentForMouseEvents);
    tidy(pixels, media); // This must come before the layout, when Qt would load pictures from anywhere.
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAccessibleName(m_document.toPlainText());
}

void Prose::tidy(double pixels, const ProseMedia& media)
{
    constexpr std::size_t mostPictures = 4;
    QTextDocument& document = m_document;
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

    int shift = 0; // The words that replace a picture move the later pieces.
    for (const Piece& piece : pieces) {
        QTextCursor cursor(&document);
        cursor.setPosition(piece.position + shift);
        cursor.setPosition(piece.position + shift + piece.length, QTextCursor::KeepAnchor);
        QFont font = piece.isCode ? Theme::monoFont(pixels - 1) : Theme::font(pixels);
        font.setWeight(piece.format.fontWeight() > QFont::Normal ? QFont::DemiBold : QFont::Normal);
        font.setItalic(piece.format.fontItalic() || (piece.format.fontUnderline() && !piece.format.isAnchor()));
        QTextCharFormat plain;
        plain.setFont(font);
        if (media.lesson && isWebPage(piece.format.anchorHref())) {
            plain.setAnchor(true);
            plain.setAnchorHref(piece.format.anchorHref());
            plain.setForeground(media.linkColour);
            plain.setFontUnderline(true);
            setAttribute(Qt::WA_TransparentForMouseEvents, false);
            setMouseTracking(true);
        }
        if (!piece.format.isImageFormat()) {
            cursor.setCharFormat(plain);
            continue;
        }
        const QImage image = m_pictures.size() < mostPictures
                                 ? pictureNamed(piece.format.toImageFormat().name(), media.lesson.get())
                                 : QImage();
        const QString words = image.isNull() ? "[" + piece.format.stringProperty(QTextFormat::ImageAltText) + "]" : " ";
        if (!image.isNull())
            m_pictures.push_back({piece.position + shift, image}); // fitPictures() puts it in place of the space.
        cursor.insertText(words, plain);
        shift += static_cast<int>(words.size()) - piece.length;
    }
}

void Prose::fitPictures(int width) const
{
    for (const auto& [position, image] : m_pictures) {
        const QSize room = image.size().boundedTo({std::max(width, 1), m_maxPictureHeight});
        const QSize size = image.size().scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
        QTextImageFormat format;
        format.setName(QString("fitted:%1").arg(position));
        format.setWidth(size.width());
        format.setHeight(size.height());
        m_document.addResource(
            QTextDocument::ImageResource, QUrl(format.name()),
            image.scaled(size * devicePixelRatio(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        QTextCursor cursor(&m_document);
        cursor.setPosition(position);
        cursor.deleteChar();
        cursor.insertImage(format);
    }
}

int Prose::heightForWidth(int width) const
{
    if (m_document.textWidth() != width) {
        fitPictures(width);
        m_document.setTextWidth(width);
    }
    return static_cast<int>(std::ceil(m_document.size().height()));
}

int Prose::topOfText() const
{
    return std::max(height() - heightForWidth(width()), 0) / 2;
}

QString Prose::linkAt(QPointF point) const
{
    const QPointF inText = point - QPointF(0, topOfText());
    return m_document.documentLayout()->anchorAt(inText);
}

bool Prose::event(QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseMove || type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease) {
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        const QString link = linkAt(mouse.position());
        setCursor(link.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
        setToolTip(link.isEmpty() ? QString() : plainToolTip(link)); // The words of a link may name another address.
        if (type == QEvent::MouseButtonRelease && mouse.button() == Qt::LeftButton && !link.isEmpty())
            QDesktopServices::openUrl(QUrl(link));
        if (!link.isEmpty())
            return true;
    }
    return QWidget::event(event);
}

void Prose::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.translate(0, topOfText());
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
