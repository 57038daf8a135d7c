// What the back row must be able to read or scan. Both grow with the room that they get.
#pragma once

#include <QImage>
#include <QLabel>

namespace minikafka::ui {

/// One pixel for each module, with the margin that a scanner needs. Null in a build without libqrencode.
[[nodiscard]] QImage qrCodeOf(const QString& text);

class QrSign final : public QWidget {
    Q_OBJECT

public:
    explicit QrSign(QWidget* parent = nullptr);
    void setText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage m_modules;
};

/// One line, as large as fits.
class TextSign final : public QLabel {
    Q_OBJECT

public:
    TextSign(const QString& name, const char* role, QWidget* parent = nullptr);
    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override { return {120, 34}; }

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace minikafka::ui
