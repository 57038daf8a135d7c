// Shows the caption (core/teaching/inspect/caption.h), or else the current stop of the record that is being followed.
#pragma once

#include "core/teaching/inspect/caption.h"
#include "ui/model/window_model.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QTimer>

namespace minikafka::ui {

class CaptionLine final : public QLabel {
public:
    explicit CaptionLine(WindowModel& model);

    /// The text gets the largest size in this range at which it fits on one line. Otherwise it takes two lines.
    void setPixelSizes(double smallest, double largest);
    void say(Narration narration, Caption::Weight weight = Caption::Weight::Notable);
    [[nodiscard]] bool isEmpty() const { return m_shown == Narration{}; }

private:
    void resizeEvent(QResizeEvent* /*event*/) override { fitText(); }
    void take(std::span<const ActivityEntry> entries);
    [[nodiscard]] CaptionScope scope() const;
    void reportLosses();
    void showCaption();
    void fitText();
    [[nodiscard]] Milliseconds now() const { return Milliseconds(m_clock.elapsed()); }

    WindowModel& m_model;
    Caption m_caption;
    Narration m_shown;
    QElapsedTimer m_clock;
    QTimer m_holdTimer;
    bool m_hasGoneBack = false;
    double m_smallest = 13;
    double m_largest = 15;
    /// How many acknowledged records had been lost on stage at the last snapshot, and on which topic. Empty for the
    /// map.
    std::optional<std::pair<std::string, std::int64_t>> m_lost;
};

} // namespace minikafka::ui
