// Puts the cluster map, the metrics or the pipeline on the stage. Its actions are always in the View menu. Its buttons
// appear above the topics only when there is more to see than one log.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class ViewSwitch final : public QWidget {
public:
    explicit ViewSwitch(WindowModel& model);

    [[nodiscard]] QAction* mapAction() const { return m_map; }
    [[nodiscard]] QAction* metricsAction() const { return m_metrics; }
    [[nodiscard]] QAction* pipelineAction() const { return m_pipeline; }
    [[nodiscard]] bool offersPipeline() const
    {
        return m_model.showsPipeline() || !m_model.snapshot().services.empty();
    }
    [[nodiscard]] bool isOffered() const;

private:
    QAction* addView(const QString& text, const QKeySequence& keys, const QString& toolTip, StageKind kind);
    void showSnapshot();

    WindowModel& m_model;
    QAction* m_map
        = addView("Cluster &map", {"Ctrl+4"}, "Every producer, broker and group in one picture", StageKind::Cluster);
    QAction* m_metrics = addView("M&etrics", {"Ctrl+5"}, "The charts that an operator watches", StageKind::Metrics);
    QAction* m_pipeline = addView("Pipe&line", {"Ctrl+6"}, "A service between its topics", StageKind::Pipeline);
    QPushButton* m_pipelineButton = buttonFor(m_pipeline, "Pipeline", "side");
};

} // namespace minikafka::ui
