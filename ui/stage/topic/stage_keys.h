// The keyboard on the stage. Up and Down walk from the strip through every flag; Left, Right, Page Up, Page Down,
// Home and End move the selected record or that flag.
#pragma once

#include "ui/stage/topic/stage_view.h"

namespace minikafka::ui {

class StageKeys final : public QObject {
    Q_OBJECT

public:
    StageKeys(StageView& stage, WindowModel& model);

    /// From now on the keys move the selected group's flag of this kind or, with none, the selected record.
    void aimAt(std::optional<FlagKind> kind) { m_kind = kind; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool pressKey(int key);
    void step(int direction);
    /// Where `key` leads from `from`, if it is one of the keys that move.
    [[nodiscard]] std::optional<Offset> destination(int key, Offset from, Offset last) const;
    [[nodiscard]] std::optional<FlagId> chosenFlag() const;

    StageView& m_stage;
    WindowModel& m_model;
    std::optional<FlagKind> m_kind;
};

} // namespace minikafka::ui
