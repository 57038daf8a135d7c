// The stage, which shows one log or the board of a whole topic, with its title and its controls. Its actions are the
// View menu's.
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
    /// Only the picture and its title, in large type, with plain keys for zooming.
    void setPresented(bool isPresented);
    [[nodiscard]] StageView& view() const { return *m_stage; }
    [[nodiscard]] BoardView& board() const { return *m_board; }
    /// A button that stands beside the board only.
    void addBoardButton(QPushButton* button);

private:
    void addControls();
    void addWayBetween();
    void setFonts();
    void askForOffset();
    void showSnapshot();
    void showView();
    [[nodiscard]] QString whyNoPicture() const;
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
    QAction* m_toggle = nullptr; ///< Between the board and one partition.
    QPushButton* m_back = nullptr;
    QAction* m_copies = nullptr; ///< Between all copies and the leader's log.
    QPushButton* m_copiesButton = nullptr;
    QPushButton* m_goToButton = nullptr;
    QPushButton* m_start;                                              ///< For the broker that holds the only copy.
    std::vector<std::pair<QAction*, QList<QKeySequence>>> m_plainKeys; ///< Those that a presenter gets as well.
};

} // namespace minikafka::ui
