#include "ui/shell/lower_panels.h"

#include "ui/panels/charts/charts_panel.h"
#include "ui/panels/files/disk_panel.h"
#include "ui/panels/protocol/protocol_panel.h"
#include "ui/panels/replication/replication_panel.h"

#include <QScrollArea>
#include <QSettings>
#include <QTabWidget>

#include <QTabBar>
#include <cmath>

namespace minikafka::ui {
namespace {

constexpr int share = 10; ///< Of the height, against the stage's.

} // namespace

LowerPanels::LowerPanels(ChartsPanel& charts, QWidget& fileTexts, DiskPanel& disk, ReplicationPanel& replication,
                         ProtocolPanel& protocol, QSettings& settings, QWidget* window)
    : QObject(window)
    , m_charts(charts)
    , m_fileTexts(fileTexts)
    , m_disk(disk)
    , m_replication(replication)
    , m_protocol(protocol)
    , m_diskTab(new QScrollArea(window))
    , m_chartsBelow(addChoice("Charts &below the log, if there is room", "window/chartsBelow", settings))
    , m_filesBelow(addChoice("Segment files below the log, in their place", "window/filesBelow", settings))
{
    auto* page = new QWidget;
    (new QVBoxLayout(page))->setContentsMargins({});
    page->layout()->addWidget(&disk);
    m_diskTab->setObjectName("filesScroller");
    m_diskTab->setWidget(page);
    page->setAutoFillBackground(false);
    m_diskTab->setWidgetResizable(true);
    m_diskTab->setFocusPolicy(Qt::NoFocus);
    m_diskTab->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_diskTab->hide();
}

QAction* LowerPanels::addChoice(const QString& text, const QString& setting, QSettings& settings)
{
    auto* action = new QAction(text, this);
    action->setCheckable(true);
    action->setChecked(settings.value(setting, true).toBool());
    connect(action, &QAction::triggered, this, [this, setting, &settings](bool isOn) {
        settings.setValue(setting, isOn);
        arrange(m_windowHeight, m_hasSegments, m_showsBoard);
    });
    return action;
}

void LowerPanels::attach(QBoxLayout& below, QTabWidget& tabs)
{
    m_below = &below;
    m_tabs = &tabs;
}

void LowerPanels::setCovered(bool isCovered)
{
    m_isCovered = isCovered;
    arrange(m_windowHeight, m_hasSegments, m_showsBoard);
}

void LowerPanels::arrange(int windowHeight, bool hasSegments, bool showsBoard)
{
    m_showsBoard = showsBoard;
    m_windowHeight = windowHeight;
    m_hasSegments = hasSegments;
    const bool hasRoom = windowHeight >= (hasSegments ? 660 : 620); // The brackets make the stage taller.
    m_protocol.belowAction()->setEnabled(hasRoom && m_protocol.isWanted());
    const bool protocolBelow = m_protocol.belowAction()->isEnabled() && m_protocol.belowAction()->isChecked();
    const bool replicationBelow = hasRoom && !protocolBelow && m_replication.isWanted();
    m_chartsBelow->setEnabled(hasRoom && !replicationBelow && !protocolBelow);
    m_filesBelow->setEnabled(m_chartsBelow->isEnabled() && hasSegments && !showsBoard);
    const bool filesBelow = m_filesBelow->isEnabled() && m_filesBelow->isChecked();
    placeFiles(filesBelow);
    placeCharts(m_chartsBelow->isEnabled() && !filesBelow && m_chartsBelow->isChecked());
    if (place(m_replication, "Acks", m_replication.isWanted(), replicationBelow))
        m_replication.setStacked(!replicationBelow);
    if (place(m_protocol, "Protocol", m_protocol.isWanted(), protocolBelow))
        m_protocol.setWide(protocolBelow);
    m_tabs->setTabVisible(m_tabs->indexOf(&m_charts), m_tabs->count() <= 5); // A sixth would not fit.
    const QString tight = m_tabs->count() > 4 ? "QTabBar { font-size: 12px; } QTabBar::tab { margin-right: 6px; }" : "";
    if (m_tabs->tabBar()->styleSheet() != tight)
        m_tabs->tabBar()->setStyleSheet(tight);
}

void LowerPanels::placeFiles(bool isBelow)
{
    const bool isPresented = m_presented && m_hasSegments && !m_isCovered && !m_showsBoard && !m_replication.isWanted()
                             && !m_protocol.belowAction()->isChecked();
    QBoxLayout* home = isPresented ? m_presented
                       : isBelow   ? m_below
                                   : qobject_cast<QBoxLayout*>(m_diskTab->widget()->layout());
    // Its type grows with the window, in steps, as the stage does.
    const double scale = std::max(isPresented                        ? std::floor(m_windowHeight / 60.0) / 10
                                  : isBelow && m_windowHeight >= 950 ? 1.25
                                                                     : 1,
                                  1.0);
    m_disk.setLook(isPresented ? DiskPanel::Look::Presented
                   : isBelow   ? DiskPanel::Look::Wide
                               : DiskPanel::Look::Stacked,
                   scale);
    if (home->indexOf(&m_disk) < 0) {
        home->addWidget(&m_disk, isPresented ? 0 : share);
        m_disk.show();
    }
    QWidget* wanted = m_hasSegments && !isBelow ? m_diskTab : &m_fileTexts;
    if (const int tab = m_tabs->indexOf(wanted == m_diskTab ? &m_fileTexts : m_diskTab); tab >= 0) {
        const int current = m_tabs->currentIndex();
        m_tabs->removeTab(tab);
        m_tabs->insertTab(tab, wanted, "Files");
        m_tabs->setCurrentIndex(current);
    }
}

bool LowerPanels::place(QWidget& panel, const QString& name, bool isWanted, bool isBelow)
{
    const bool isTab = isWanted && !isBelow;
    const int tab = m_tabs->indexOf(&panel);
    QBoxLayout* home = m_presented && &panel == &m_protocol && !m_isCovered ? m_presented : m_below;
    if (isBelow == (home->indexOf(&panel) >= 0) && isTab == (tab >= 0) && (isWanted || panel.isHidden()))
        return false;
    if (panel.isAncestorOf(panel.window()->focusWidget()))
        panel.window()->setFocus(); // Or it would pass to the console, which opens.
    m_tabs->removeTab(tab);
    m_below->removeWidget(&panel);
    home->removeWidget(&panel);
    if (isTab)
        m_tabs->addTab(&panel, name);
    else if (isBelow)
        home->addWidget(&panel, home == m_below ? share : 1);
    if (!isTab)
        panel.setVisible(isBelow);
    return true;
}

void LowerPanels::placeCharts(bool isBelow)
{
    if (isBelow && m_below->indexOf(&m_charts) < 0) {
        m_tabs->removeTab(m_tabs->indexOf(&m_charts));
        m_below->addWidget(&m_charts, share);
        m_charts.setStacked(false);
        m_charts.show();
    } else if (!isBelow && m_tabs->indexOf(&m_charts) < 0) {
        m_below->removeWidget(&m_charts);
        m_tabs->addTab(&m_charts, "Charts");
        m_charts.setStacked(true);
    }
}

} // namespace minikafka::ui
