#include "ui/shell/panels_page.h"

#include "ui/kit/tables.h"

#include <QGraphicsOpacityEffect>
#include <QTabBar>

namespace minikafka::ui {
namespace {

/// Tabs that accept whatever height the lesson above them leaves. Ordinary tabs would insist on the full height of each
/// wrapped label in them.
class ShrinkingTabs final : public QTabWidget {
public:
    ShrinkingTabs()
    {
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        setMinimumHeight(104);
    }
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }
};

} // namespace

PanelsPage::PanelsPage(const Panels& panels) : m_panels(panels), m_tabs(new ShrinkingTabs)
{
    setUpScroller(m_diskTab, "filesScroller", layOut(new QWidget, makeColumn({panels.disk})))->hide();
    m_left->setFixedWidth(panels.topics->maximumWidth());
    layOut(m_left, makeColumn({panels.views, {panels.topics, 1}, panels.course}));
    extend(m_clients,
           {panels.producer, {panels.consumer, 22}, {panels.members, 22}, {panels.workers, 26}, {panels.service, 22}});
    QWidget* centre = layOut(new QWidget, extend(m_centre, {{panels.stage, 17}, m_clients}));
    extend(m_middle, {panels.banner, panels.transfers, panels.vote, {panels.lab, 1}, {centre, 1}});

    m_tabs->tabBar()->setAccessibleName("Details");
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(panels.activity, "Activity");
    m_tabs->addTab(panels.record, "Record");
    m_tabs->addTab(panels.files, "Files");
    QWidget* details = layOut(new QFrame, makeColumn({{m_tabs, 1}, panels.console->restingPlace()}), {12, 9, 9, 9});
    details->setObjectName("card");
    layOut(m_side, makeColumn({panels.course->offer(), panels.lesson, {panels.find, 1}, {details, 1}}, panelGap));

    m_splitter->setHandleWidth(panelGap);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(layOut(new QWidget, m_middle));
    m_splitter->addWidget(m_side);
    m_splitter->setSizes({820, 280});
    layOut(this, makeRow({m_left, {m_splitter, 1}}, panelGap), {panelGap, panelGap, panelGap, panelGap});

    connect(&panels.model, &WindowModel::recordChosen, this, [this] {
        if (!m_tabs->currentWidget()->isAncestorOf(m_panels.disk))
            m_tabs->setCurrentWidget(m_panels.record);
    });
    connect(&panels.model, &WindowModel::stepOpened, this, [this] {
        if (m_tabs->currentWidget() == m_panels.record)
            m_tabs->setCurrentWidget(m_panels.activity);
    });
    connect(&panels.model, &WindowModel::folderChanged, this, [this] { m_panels.takeFocusFrom(m_panels.disk); });
    connect(panels.lab, &LabPanel::openChanged, this, &PanelsPage::placeLab);
    connect(panels.replication, &ReplicationPanel::wantedChanged, this, &PanelsPage::adapt);
    connect(panels.protocol->belowAction(), &QAction::triggered, this, &PanelsPage::adapt);
    connect(panels.kafka, &PortSwitch::toggled, this, [this](bool isOn) {
        adapt();
        if (isOn && m_tabs->indexOf(m_panels.protocol) >= 0)
            m_tabs->setCurrentWidget(m_panels.protocol);
    });
}

void PanelsPage::lendStage(QBoxLayout* area)
{
    (area ? area : m_centre)->insertWidget(0, m_panels.stage, 1);
    QBoxLayout* above = area ? area : m_middle;
    above->insertWidget(above->indexOf(m_panels.vote) + 1, m_panels.lab, 1);
    above->insertWidget(0, m_panels.transfers);
    above->insertWidget(0, m_panels.banner);
    m_presented = area;
}

void PanelsPage::placeLab()
{
    const bool isOpen = m_panels.lab->isOpen();
    m_panels.takeFocusFrom(isOpen ? m_centre->parentWidget() : m_panels.lab);
    m_centre->parentWidget()->setHidden(isOpen);
    m_panels.stage->setHidden(isOpen);
    arrangeLower();
    m_panels.lab->setHidden(!isOpen);
}

void PanelsPage::adapt()
{
    const WindowModel& model = m_panels.model;
    const QSize room = m_panels.window->size();
    m_left->setVisible(room.width() >= narrowWidth);
    const int timelineShare = model.snapshot().sandbox ? 4 : 0;
    if (const int stage = m_centre->indexOf(m_panels.stage); stage >= 0)
        m_centre->setStretch(stage, (model.showsBoard() || model.hasReplicas() ? 20 : 17) + timelineShare);
    Card* clients = model.showsPipeline()  ? m_panels.service
                    : model.showsWorkers() ? m_panels.workers
                    : model.showsMembers() ? static_cast<Card*>(m_panels.members)
                                           : m_panels.consumer;
    for (Card* panel :
         std::initializer_list<Card*>{m_panels.consumer, m_panels.members, m_panels.workers, m_panels.service}) {
        if (panel != clients) {
            m_panels.takeFocusFrom(panel);
            panel->hide();
        }
    }
    clients->show();
    m_panels.course->setMaximumHeight(room.height() * 3 / 5); // The rest is for the topics.
    m_clients->setStretch(0, model.hasSegments() ? 21 : 18);
    m_panels.producer->setNarrow(room.width() < 1270);
    arrangeLower();
    m_side->setMinimumWidth(model.snapshot().lesson && room.width() >= 1240 ? 330 : 268);
    adaptToFeatures();
}

void PanelsPage::adaptToFeatures()
{
    // For a cluster whose files cannot be seen, the Leaders tab replaces the Files tab.
    const ClusterFeatures& features = m_panels.model.features();
    if (const int leadersTab = m_tabs->indexOf(m_panels.leaders); features.hasFiles == (leadersTab >= 0)) {
        if (features.hasFiles)
            m_tabs->removeTab(leadersTab);
        else
            m_tabs->addTab(m_panels.leaders, "Leaders");
        m_tabs->setTabVisible(m_tabs->indexOf(m_panels.files), features.hasFiles);
    }
    m_panels.leaders->setVisible(m_tabs->currentWidget() == m_panels.leaders);

    const QList<QWidget*> withFigures{&m_panels.stage->view(), &m_panels.stage->board(), &m_panels.stage->map(),
                                      m_panels.topics, m_panels.leaders};
    for (QWidget* panel : withFigures) {
        if (features.isStale == (panel->graphicsEffect() != nullptr))
            continue;
        auto* faded = features.isStale ? new QGraphicsOpacityEffect(panel) : nullptr;
        if (faded)
            faded->setOpacity(0.45);
        panel->setGraphicsEffect(faded);
    }
}

} // namespace minikafka::ui
