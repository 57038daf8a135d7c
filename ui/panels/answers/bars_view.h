// How a class has answered a question: a row for each answer, with a bar. Two rounds stand side by side.
#pragma once

#include "core/adapters/votes/results.h"
#include "ui/kit/canvas.h"

#include <QWidget>

namespace minikafka::ui {

class BarsView final : public QWidget {
public:
    BarsView(const Theme& theme, double pixels);

    void setBars(const AnswerBars& bars);
    void setPixels(double pixels);
    /// Puts the answers side by side, if their words fit. That leaves more height for the stage.
    void setLow(bool isLow);

    [[nodiscard]] QSize sizeHint() const override;
    /// Where room is short, the rows and their type shrink.
    [[nodiscard]] QSize minimumSizeHint() const override { return {120, sizeHint().height() * 2 / 5}; }

private:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { updateGeometry(); }
    void paintRows(const Canvas& canvas) const;
    void paintColumns(const Canvas& canvas, const std::vector<double>& widths) const;
    void paintLabel(const Canvas& canvas, std::size_t index, const QRectF& room, double pixels,
                    double labelPixels) const;
    /// Empty if the answers are in rows.
    [[nodiscard]] std::vector<double> columnWidths() const;
    [[nodiscard]] double rowCount() const;

    const Theme& m_theme;
    double m_pixels;
    bool m_isLow = false;
    AnswerBars m_bars;
};

} // namespace minikafka::ui
