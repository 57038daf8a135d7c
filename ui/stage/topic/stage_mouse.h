// The mouse on the stage: dragging flags, panning the strip and the overview, selecting, the wheel and tooltips.
#pragma once

#include "ui/stage/topic/stage_view.h"

class QMouseEvent;
class QWheelEvent;

namespace minikafka::ui {

class StageMouse final : public QObject {
    Q_OBJECT

public:
    StageMouse(StageView& stage, WindowModel& model);

Q_SIGNALS:
    /// On a flag of this kind, or elsewhere.
    void pressed(std::optional<minikafka::ui::FlagKind> kind);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Gesture { None, Flag, Strip, Overview };

    void press(QPointF at);
    void move(QPointF at);
    void release(QPointF at);
    void cancel();
    void dragFlag();
    void scrollAtEdge();
    void turnWheel(const QWheelEvent& wheel);
    [[nodiscard]] QString toolTipAt(QPointF at) const;

    StageView& m_stage;
    WindowModel& m_model;
    Gesture m_gesture = Gesture::None;
    bool m_hasMoved = false;
    QPointF m_pressedAt;
    QPointF m_pointer;
    double m_firstAtPress = 0;
    FlagId m_flag;
    std::optional<Offset> m_flagOffsetAtPress;
    double m_gripX = 0; ///< From the pole to where the banner was taken hold of.
    QTimer m_edgeTimer;
    int m_wheelRest = 0;
};

} // namespace minikafka::ui
