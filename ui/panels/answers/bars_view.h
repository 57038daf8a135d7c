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

    [[nodiscard]] QSize sizeHint() const override;
    /// Where room is short, the rows and their type shrink.
    [[nodiscard]] QSize minimumSizeHint() const override { return {120, sizeHint().height() * 2 / 5}; }

private:
    void paintEvent(QPaintEvent* event) override;
    [[nodiscard]] double rowCount() const;

    const Theme& m_theme;
    double m_pixels;
    AnswerBars m_bars;
};

} // namespace minikafka::ui
