// The stage with its title and its controls. Its actions are the View menu's.
#pragma once

#include "ui/common/widgets.h"
#include "ui/stage/stage_view.h"

class QLineEdit;

namespace minikafka::ui {

class StagePanel final : public Card {
    Q_OBJECT

public:
    explicit StagePanel(WindowModel& model, QWidget* parent = nullptr);

private:
    void addControls();
    void askForOffset();
    void showSnapshot();
    void showView();
    [[nodiscard]] QString whyNoPicture() const;

    WindowModel& m_model;
    StageView* m_stage;
    ElidedLabel* m_subtitle;
    QLabel* m_message;
    QLineEdit* m_filter;
    QAction* m_follow = nullptr;
};

} // namespace minikafka::ui
