// The signs that the back of the room must be able to read or scan. Both grow to fill their space.
#pragma once

#include <QImage>
#include <QLabel>

namespace minikafka::ui {

/// One pixel for each square of the code, with the margin that a scanner needs. Null in a build without libqrencode.
[[nodiscard]] QImage qrCodeOf(const QString& text);

class QrSign final : public QWidget {
public:
    QrSign();
    void setText(const QString& text);

private:
    void paintEvent(QPaintEvent* event) override;

    QImage m_modules;
};

/// One line of text, in the largest font that fits.
class TextSign final : public QLabel {
public:
    TextSign(const QString& name, const char* role);
    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override { return {120, 34}; }

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace minikafka::ui
