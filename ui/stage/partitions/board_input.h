// Turns the mouse and the keyboard into calls on the board.
#pragma once

#include "ui/stage/partitions/board_view.h"

namespace minikafka::ui {

class BoardInput final : public QObject {
    Q_OBJECT

public:
    BoardInput(BoardView& view, WindowModel& model);

    [[nodiscard]] QString toolTipAt(QPointF at) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Drag {
        int partition;
        double pressedX;
        double gripX; ///< How far from the pole the flag was taken.
        bool hasMoved = false;
    };

    void press(QPointF at, bool isDouble);
    void move(QPointF at);
    void endDrag(bool moves);
    void turnWheel(const QWheelEvent& wheel);
    bool pressKey(int key);

    BoardView& m_view;
    WindowModel& m_model;
    std::optional<Drag> m_drag;
    int m_wheelRest = 0;
};

} // namespace minikafka::ui
