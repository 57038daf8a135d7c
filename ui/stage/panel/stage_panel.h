// The stage: it shows the topic view or the board, with a title and controls. Its actions make up the View menu.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/stage/partitions/board_view.h"
#include "ui/stage/topic/stage_view.h"

class QLineEdit;

namespace minikafka::ui {

class VisitorsRow;

class StagePanel final : public Card {
    Q_OBJECT

public:
    explicit StagePanel(WindowModel& model, QWidget* parent = nullptr);

    /// Puts the controls of time in the title row, and the timeline under the picture.
    void addTimeControls(QWidget* controls, QWidget* timeline);
    /// In presenter mode it shows only the picture and its title, in large type. Zooming then needs no Ctrl key.
    void setPresented(bool isPresented);
    [[nodiscard]] StageView& view() const { return *m_stage; }
    [[nodiscard]] BoardView& board() const { return *m_board; }
    [[nodiscard]] StripView& currentView() const;
    /// Adds a button that is visible only with the board.
    void addBoardButton(QPushButton* button);

private:
    void addControls();
    void addViewSwitches();
    void setFonts();
    void askForOffset();
    void showSnapshot();
    void showView();
    [[nodiscard]] QString subtitle() const;
    [[nodiscard]] QString whyNoPicture() const;
    /// A stopped broker that has a replica of the selected partition.
    [[nodiscard]] std::optional<int> stoppedHolder() const;

    WindowModel& m_model;
    StageView* m_stage;
    BoardView* m_board;
    ElidedLabel* m_subtitle;
    QLabel* m_message;
    QLineEdit* m_filter;
    QWidget* m_controls;
    QHBoxLayout* m_controlsRow;
    QWidget* m_logControls;
    QWidget* m_boardControls;
    QWidget* m_footer;
    VisitorsRow* m_visitors;
    bool m_isPresented = false;
    QAction* m_follow = nullptr;
    QAction* m_boardToggle = nullptr; ///< Switches between the board and one partition.
    QPushButton* m_back = nullptr;
    QAction* m_replicasToggle = nullptr; ///< Switches between all replicas and the leader's log.
    QPushButton* m_replicasButton = nullptr;
    QPushButton* m_goToButton = nullptr;
    QPushButton* m_start;                                              ///< Starts the broker that has the only replica.
    std::vector<std::pair<QAction*, QList<QKeySequence>>> m_plainKeys; ///< Extra shortcuts for presenter mode.
};

} // namespace minikafka::ui
