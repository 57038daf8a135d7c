// Puts the cluster map or the metrics on the stage. Its actions are always in the View menu. Its buttons appear above
// the topics only when there is more to see than one log.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class ViewSwitch final : public QWidget {
public:
    explicit ViewSwitch(WindowModel& model);

    [[nodiscard]] QAction* mapAction() const { return m_map; }
    [[nodiscard]] QAction* metricsAction() const { return m_metrics; }
    [[nodiscard]] bool isOffered() const;

private:
    QAction* addView(const QString& text, const QKeySequence& keys, const QString& toolTip, StageKind kind);
    void showSnapshot();

    WindowModel& m_model;
    QAction* m_map
        = addView("Cluster &map", {"Ctrl+4"}, "Every producer, broker and group in one picture", StageKind::Cluster);
    QAction* m_metrics = addView("M&etrics", {"Ctrl+5"}, "The charts that an operator watches", StageKind::Metrics);
};

} // namespace minikafka::ui
