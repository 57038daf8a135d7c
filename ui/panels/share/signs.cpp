#include "ui/panels/share/signs.h"

#include "ui/kit/theme.h"

#include <QPainter>

#ifdef MINIKAFKA_QRENCODE
#include <qrencode.h>
#endif

namespace minikafka::ui {

QImage qrCodeOf([[maybe_unused]] const QString& text)
{
#ifdef MINIKAFKA_QRENCODE
    constexpr int margin = 4;
    const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(
        QRcode_encodeString8bit(text.toUtf8().constData(), 0, QR_ECLEVEL_M), QRcode_free);
    if (!code)
        return {};
    // Dark on light in both themes, because some phones cannot read an inverted code.
    QImage image(code->width + (2 * margin), code->width + (2 * margin), QImage::Format_RGB32);
    image.fill(Qt::white);
    for (int at = 0; at < code->width * code->width; ++at) {
        if ((code->data[at] & 1U) != 0)
            image.setPixelColor(margin + (at % code->width), margin + (at / code->width), Qt::black);
    }
    return image;
#else
    return {};
#endif
}

QrSign::QrSign()
{
    setAccessibleName("QR code");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void QrSign::setText(const QString& text)
{
    if (text == accessibleDescription())
        return;
    setAccessibleDescription(text);
    m_modules = text.isEmpty() ? QImage() : qrCodeOf(text);
    update();
}

void QrSign::paintEvent(QPaintEvent* /*event*/)
{
    if (m_modules.isNull())
        return;
    const int side = std::min(width(), height()) / m_modules.width() * m_modules.width(); // Whole pixels stay sharp.
    QPainter(this).drawImage(QRect((width() - side) / 2, (height() - side) / 2, side, side), m_modules);
}

TextSign::TextSign(const QString& name, const char* role)
{
    setAccessibleName(name);
    setProperty("role", role);
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
}

void TextSign::paintEvent(QPaintEvent* /*event*/)
{
    const double tallest = height() * 0.86;
    const double wanted = QFontMetricsF(Theme::font(tallest, QFont::Bold)).horizontalAdvance(text());
    QPainter painter(this);
    painter.setFont(Theme::font(tallest * std::min(1.0, 0.97 * width() / std::max(wanted, 1.0)), QFont::Bold));
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(rect(), Qt::AlignVCenter | Qt::TextDontClip, text());
}

} // namespace minikafka::ui
