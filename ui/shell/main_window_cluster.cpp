// What the window leaves out, adds and dims in front of a real cluster, and what it asks before it closes.
#include "core/base/text/text.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/text.h"
#include "ui/panels/cluster/cluster_switch.h"
#include "ui/panels/cluster/leaders_panel.h"
#include "ui/panels/files/files_panel.h"
#include "ui/panels/topics/topics_panel.h"
#include "ui/shell/main_window.h"
#include "ui/stage/panel/stage_panel.h"

#include <QCloseEvent>
#include <QGraphicsOpacityEffect>
#include <QTabWidget>

namespace minikafka::ui {

void MainWindow::adaptToCluster()
{
    const remote::RemoteState* remote = m_model.remote();
    m_cluster->setVisible(remote != nullptr);
    if ((remote != nullptr) != (m_tabs->indexOf(m_leaders) >= 0)) {
        if (remote)
            m_tabs->addTab(m_leaders, "Leaders");
        else
            m_tabs->removeTab(m_tabs->indexOf(m_leaders));
        m_tabs->setTabVisible(m_tabs->indexOf(m_files), !remote);
        for (QAction* action : m_ownBrokerActions)
            action->setVisible(!remote);
    }
    m_leaders->setVisible(m_tabs->currentWidget() == m_leaders);

    const bool isStale = remote && remote->isStale();
    for (QWidget* figures : std::initializer_list<QWidget*>{&m_stage->view(), &m_stage->board(), m_topics, m_leaders}) {
        if (isStale == (figures->graphicsEffect() != nullptr))
            continue;
        auto* faded = isStale ? new QGraphicsOpacityEffect(figures) : nullptr;
        if (faded)
            faded->setOpacity(0.45);
        figures->setGraphicsEffect(faded);
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const transfer::JobState& job = m_model.snapshot().transfers.file;
    if (!job.isRunning || !job.progress.hasAppended || std::exchange(m_isQuitting, false))
        return;
    event->ignore();
    askToDestroy(this,
                 {"Quit during an import?",
                  "The records that have been appended to " + oneLine(shortened(job.topic, 60))
                      + " stay, and the rest never come.",
                  "Quit"},
                 [this] {
                     m_isQuitting = true;
                     QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
                 });
}

} // namespace minikafka::ui
