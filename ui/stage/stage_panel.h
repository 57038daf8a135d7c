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

    /// Puts the controls of time in the title row, and the timeline under the picture.
    void addTimeControls(QWidget* controls, QWidget* timeline);
    /// Only the picture and its title, in large type, with plain keys for zooming.
    void setPresented(bool isPresented);
    [[nodiscard]] StageView& view() const { return *m_stage; }

private:
    void addControls();
    void setFonts();
    void askForOffset();
    void showSnapshot();
    void showView();
    [[nodiscard]] QString whyNoPicture() const;

    WindowModel& m_model;
    StageView* m_stage;
    ElidedLabel* m_subtitle;
    QLabel* m_message;
    QLineEdit* m_filter;
    QWidget* m_controls;
    QHBoxLayout* m_controlsRow;
    QWidget* m_footer;
    bool m_isPresented = false;
    QAction* m_follow = nullptr;
    std::vector<std::pair<QAction*, QList<QKeySequence>>> m_plainKeys; ///< Those that a presenter gets as well.
};

} // namespace minikafka::ui
