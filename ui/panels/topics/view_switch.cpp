#include "ui/panels/topics/view_switch.h"

namespace minikafka::ui {

ViewSwitch::ViewSwitch(WindowModel& model) : m_model(model)
{
    layOut(this, makeColumn({buttonFor(m_map, "Cluster map", "side"), buttonFor(m_metrics, "Metrics", "side"),
                             m_pipelineButton},
                            2));
    connect(&model, &WindowModel::updated, this, &ViewSwitch::showSnapshot);
    hide();
}

QAction* ViewSwitch::addView(const QString& text, const QKeySequence& keys, const QString& toolTip, StageKind kind)
{
    QAction* action = addToggle(this, text, toolTip, [this, kind] {
        m_model.setStageKind(m_model.stageKind() == kind ? StageKind::Topic : kind);
    });
    action->setShortcut(keys);
    return action;
}

bool ViewSwitch::isOffered() const
{
    const Snapshot& snapshot = m_model.snapshot();
    return !m_model.showsTopic() || m_model.hasBoard() || snapshot.brokers.brokers.size() > 1
           || std::ranges::count(snapshot.topics, false, &TopicInfo::isInternal) > 1;
}

void ViewSwitch::showSnapshot()
{
    m_map->setChecked(m_model.stageKind() == StageKind::Cluster);
    m_metrics->setChecked(m_model.stageKind() == StageKind::Metrics);
    m_pipeline->setChecked(m_model.showsPipeline());
    m_pipeline->setVisible(m_model.features().hasServices || m_model.showsPipeline());
    m_pipelineButton->setVisible(offersPipeline());
    setVisible(isOffered());
}

} // namespace minikafka::ui
