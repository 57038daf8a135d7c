// The stage: the topic view, the board, the cluster map, a pipeline or the metrics, with a title and controls. Its
// actions make up the View menu.
#pragma once

#include "ui/stage/cluster/journey_bar.h"
#include "ui/stage/cluster/map_view.h"
#include "ui/stage/panel/caption_line.h"
#include "ui/stage/panel/transaction_bar.h"
#include "ui/stage/panel/visitors_row.h"
#include "ui/stage/partitions/board_view.h"
#include "ui/stage/pipeline/pipeline_view.h"
#include "ui/stage/topic/stage_view.h"

namespace minikafka::ui {

class StagePanel final : public Card {
public:
    explicit StagePanel(WindowModel& model);

    /// Puts the controls of time in the title row, and the timeline under the picture.
    void addTimeControls(QWidget* controls, QWidget* timeline)
    {
        m_controlsRow->insertWidget(0, controls);
        m_footer->layout()->addWidget(timeline);
    }
    /// In presenter mode it shows only the picture and its title, in large type. Zooming then needs no Ctrl key.
    void adaptToPresenting();
    [[nodiscard]] StageView& view() const { return *m_stage; }
    [[nodiscard]] BoardView& board() const { return *m_board; }
    [[nodiscard]] ClusterView& map() const { return *m_map; }
    [[nodiscard]] PipelineWidget& pipeline() const { return *m_pipeline; }
    [[nodiscard]] TransactionBar& transactionBar() const { return *m_transactions; }
    [[nodiscard]] JourneyBar& journeyBar() const { return *m_journey; }
    /// While the metrics are on stage, this is the topic's view.
    [[nodiscard]] StripView& currentView() const;
    void setMetricsView(QWidget* metrics);
    /// Puts controls in the title row that are visible only in presenter mode.
    void setPresenterControls(QWidget* controls);
    /// Adds a button that is visible only with the board.
    void addBoardButton(QPushButton* button) { m_boardControls->layout()->addWidget(button); }

private:
    void addControls();
    void setFonts();
    void askForOffset();
    void showSnapshot();
    void showTopic();
    void showView();
    [[nodiscard]] QString subtitle() const;
    /// A stopped broker that has a replica of the selected partition.
    [[nodiscard]] std::optional<int> stoppedHolder() const;

    WindowModel& m_model;
    StageView* m_stage = new StageView(m_model);
    BoardView* m_board = new BoardView(m_model);
    ClusterView* m_map = new ClusterView(m_model);
    PipelineWidget* m_pipeline = new PipelineWidget(m_model);
    TransactionBar* m_transactions = new TransactionBar(m_model);
    JourneyBar* m_journey = new JourneyBar(m_model);
    CaptionLine* m_caption = new CaptionLine(m_model);
    QWidget* m_metrics = layOut(new QWidget, makeColumn());
    QWidget* m_presenterControls = layOut(new QWidget, makeRow());
    ElidedLabel* m_subtitle = new ElidedLabel({}, "muted");
    QLabel* m_message = paragraph({}, "muted");
    QLineEdit* m_filter = makeField("Filter the groups", {}, "quiet");
    QWidget* m_logControls = new QWidget;
    QWidget* m_boardControls = layOut(new QWidget, makeRow({}, 4));
    QWidget* m_mapControls
        = layOut(new QWidget, makeRow({buttonFor(m_journey->followAction(), "Follow a record", "small")}));
    QBoxLayout* m_controlsRow = makeRow({m_logControls, m_boardControls, m_mapControls}, 4);
    QWidget* m_controls = layOut(new QWidget, m_controlsRow);
    QWidget* m_footer = layOut(new QWidget, makeColumn());
    VisitorsRow* m_visitors = new VisitorsRow(m_model);
    QAction* m_follow = addCommand(this, "&Follow the end", {"Ctrl+L"}, "Keep the newest record in view",
                                   [this] { m_stage->followEnd(m_follow->isChecked()); });
    QAction* m_boardToggle
        = addCommand(this, "&All partitions, or one", {"Ctrl+U"}, "Back to all partitions and the members", [this] {
              if (m_model.showsBoard())
                  m_model.openPartition(m_model.selectedPartition());
              else
                  m_model.closePartition();
          });
    QPushButton* m_back = withName(buttonFor(m_boardToggle, "← All", "small"), "All partitions");
    QPushButton* m_backToOverview = withName(makeButton("← Cluster", "small"), "Back to the cluster");
    QAction* m_replicasToggle = addCommand(this, "All repli&cas, or the leader's log", {"Ctrl+K"},
                                           "Every replica, or the leader's alone with its segments",
                                           [this] { m_model.setPrefersReplicas(!m_model.showsReplicas()); });
    QPushButton* m_replicasButton = buttonFor(m_replicasToggle, "Replicas", "quiet");
    QPushButton* m_goToButton = nullptr;
    QPushButton* m_start = withName(new QPushButton, "Start the broker"); ///< The one that has the only replica.
    std::vector<std::pair<QAction*, QList<QKeySequence>>> m_plainKeys;    ///< Extra shortcuts for presenter mode.
};

// These are in stage_pictures.cpp.
/// The image is at least 2,000 pixels wide.
[[nodiscard]] QImage stageImage(const StripView& view);
[[nodiscard]] QByteArray stageSvg(const StripView& view);

/// Actions that copy and save the view on stage, as PNG and as SVG.
[[nodiscard]] QList<QAction*> pictureActions(StagePanel& stage, WindowModel& model);

} // namespace minikafka::ui
