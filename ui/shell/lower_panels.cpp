// Decides which panel gets the one place below the log: the charts, the segment files, the replicas' log ends or the
// protocol. The others become tabs. Two actions let the user choose, and the choice is remembered.
#include "ui/shell/panels_page.h"

#include <QTabBar>

namespace minikafka::ui {

/// The lower panel's share of the height. The stage has 17 or more.
constexpr int lowerShare = 10;

namespace {

bool needsFiles(const LessonStep& step)
{
    constexpr auto itsControls
        = std::to_array<std::string_view>({"find", "roll", "run-retention", "compact", "damage", "settings"});
    return std::ranges::any_of(step.goals, [&](const Goal& goal) {
        return std::ranges::find_first_of(goal.controls, itsControls) != goal.controls.end();
    });
}

} // namespace

QAction* PanelsPage::addChoice(const QString& text, const QString& setting)
{
    QAction* action = addToggle(this, text, {}, [this] { arrangeLower(); });
    action->setChecked(m_panels.settings.value(setting, true).toBool());
    connect(action, &QAction::triggered, this, [this, setting](bool on) { m_panels.settings.setValue(setting, on); });
    return action;
}

void PanelsPage::arrangeLower()
{
    const bool hasSegments = m_panels.model.hasSegments();
    // Segments make the stage taller. The cluster map, the metrics and a share group need all the height.
    const int voteHeight = VotePanel::isWanted(m_panels.model.snapshot()) && !m_presented ? 200 : 0;
    const bool hasRoom = m_panels.model.showsTopic() && !m_panels.model.hasQueues()
                         && m_panels.window->height() - voteHeight >= (hasSegments ? 660 : 620);
    QAction* protocolChoice = m_panels.protocol->belowAction();
    protocolChoice->setEnabled(hasRoom && m_panels.protocol->isWanted());
    const bool protocolBelow = protocolChoice->isEnabled() && protocolChoice->isChecked();
    const bool replicationBelow = hasRoom && !protocolBelow && m_panels.replication->isWanted();
    m_chartsBelow->setEnabled(hasRoom && !replicationBelow && !protocolBelow);
    m_filesBelow->setEnabled(m_chartsBelow->isEnabled() && hasSegments && !m_panels.model.showsBoard());
    const bool filesBelow = m_filesBelow->isEnabled() && m_filesBelow->isChecked();
    placeFiles(filesBelow);
    const bool chartsBelow = m_chartsBelow->isEnabled() && !filesBelow && m_chartsBelow->isChecked();
    if (place(*m_panels.charts, "Charts", true, chartsBelow))
        m_panels.charts->setStacked(!chartsBelow);
    if (place(*m_panels.replication, "Acks", m_panels.replication->isWanted(), replicationBelow))
        m_panels.replication->setStacked(!replicationBelow);
    if (place(*m_panels.protocol, "Protocol", m_panels.protocol->isWanted(), protocolBelow))
        m_panels.protocol->setWide(protocolBelow);
    m_tabs->setTabVisible(m_tabs->indexOf(m_panels.charts), m_tabs->count() <= 5); // A sixth tab would not fit.
    const QString tight = m_tabs->count() > 4 ? "QTabBar { font-size: 12px; } QTabBar::tab { margin-right: 6px; }" : "";
    if (m_tabs->tabBar()->styleSheet() != tight)
        m_tabs->tabBar()->setStyleSheet(tight);
}

void PanelsPage::placeFiles(bool isBelow)
{
    const WindowModel& model = m_panels.model;
    const int windowHeight = m_panels.window->height();
    const bool isPresented = m_presented && model.showsTopic() && model.hasSegments() && !m_panels.lab->isOpen()
                             && !model.showsBoard() && !model.hasQueues() && !m_panels.replication->isWanted()
                             && !m_panels.protocol->belowAction()->isChecked()
                             && (!model.lessonStep() || model.selectedOffset() || needsFiles(*model.lessonStep()));
    auto* home = qobject_cast<QBoxLayout*>(m_diskTab->widget()->layout());
    // The panel's font grows with the window, in steps, as the stage's does.
    if (isPresented) {
        home = m_presented;
        m_panels.disk->setLook(DiskPanel::Look::Presented, std::max(std::floor(windowHeight / 60.0) / 10, 1.0));
    } else if (isBelow) {
        home = m_centre;
        m_panels.disk->setLook(DiskPanel::Look::Wide, windowHeight >= 950 ? 1.25 : 1);
    } else {
        m_panels.disk->setLook(DiskPanel::Look::Stacked, 1);
    }
    if (home->indexOf(m_panels.disk) < 0) {
        home->addWidget(m_panels.disk, isPresented ? 0 : lowerShare);
        m_panels.disk->show();
    }
    QWidget* wanted = model.hasSegments() && !isBelow ? static_cast<QWidget*>(m_diskTab) : m_panels.files;
    if (const int tab = m_tabs->indexOf(wanted == m_diskTab ? static_cast<QWidget*>(m_panels.files) : m_diskTab);
        tab >= 0) {
        const int current = m_tabs->currentIndex();
        m_tabs->removeTab(tab);
        m_tabs->insertTab(tab, wanted, "Files");
        m_tabs->setCurrentIndex(current);
    }
}

bool PanelsPage::place(QWidget& panel, const QString& name, bool isWanted, bool isBelow)
{
    const bool isTab = isWanted && !isBelow;
    const int tab = m_tabs->indexOf(&panel);
    QBoxLayout* home = m_presented && &panel == m_panels.protocol && !m_panels.lab->isOpen() ? m_presented : m_centre;
    if (isBelow == (home->indexOf(&panel) >= 0) && isTab == (tab >= 0) && (isWanted || panel.isHidden()))
        return false;
    m_panels.takeFocusFrom(&panel);
    m_tabs->removeTab(tab);
    m_centre->removeWidget(&panel);
    home->removeWidget(&panel);
    if (isTab)
        m_tabs->addTab(&panel, name);
    else if (isBelow)
        home->addWidget(&panel, home == m_centre ? lowerShare : 1);
    if (!isTab)
        panel.setVisible(isBelow);
    return true;
}

} // namespace minikafka::ui
