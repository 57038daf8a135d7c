// The menu bar. Each panel owns its actions, and this only decides where they go.
#include "ui/shell/header_bar.h"
#include "ui/stage/replicas/broker_controls.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace minikafka::ui {
namespace {

/// Hides `actions` while the cluster on stage lacks `feature`.
void showOnlyWith(const Panels& panels, bool ClusterFeatures::* feature, const QList<QAction*>& actions)
{
    QObject::connect(&panels.model, &WindowModel::updated, panels.window, [&model = panels.model, feature, actions] {
        for (QAction* action : actions)
            action->setVisible(model.features().*feature);
    });
}

void fillFileMenu(QMenu* file, const Panels& panels)
{
    file->addActions(panels.topics->actions() + panels.files->actions());
    QMenu* disk = file->addMenu("On dis&k");
    disk->addActions(panels.disk->actions());
    file->addSeparator();
    file->addActions(panels.transfers->actions());
    file->addSeparator();
    panels.folders->addTo(file);
    file->addActions(panels.cluster->actions());
    file->addSeparator();
    if (panels.address)
        file->addAction("Copy &link", panels.address, &PageAddress::copyLink);
    file->addAction(panels.activity->saveAction());
    file->addActions(pictureActions(*panels.stage, panels.model));
    file->addActions(panels.charts->saveActions());
    file->addSeparator();
    if (panels.model.host().page())
        file->addAction("For ports and real clusters, get the desktop app…", file,
                        [file] { showWhereDesktopAppIs(file); });
    else
        file->addAction("&Quit", QKeySequence("Ctrl+Q"), panels.window, &QWidget::close);
    showOnlyWith(panels, &ClusterFeatures::hasFiles, panels.files->actions() << disk->menuAction());
    showOnlyWith(panels, &ClusterFeatures::hasScript, {panels.activity->saveAction()});
}

void fillViewMenu(QMenu* view, const Panels& panels, const PanelsPage& page)
{
    view->addActions({panels.present, panels.views->mapAction(), panels.views->metricsAction(),
                      panels.views->pipelineAction(), panels.lab->openAction()});
    view->addSeparator();
    view->addActions(panels.topics->turnActions());
    view->addAction(panels.find->openAction());
    view->addActions(panels.stage->actions());
    view->addSeparator();
    view->addMenu("Below t&he log")
        ->addActions(panels.charts->axisActions() + page.belowActions() + QList{panels.protocol->belowAction()});
    view->addSeparator();
    for (int tab = 0; const char* name : {"Activity", "Record", "Files"}) {
        view->addAction(name, QKeySequence(QString("Ctrl+%1").arg(tab + 1)), view, [&page, tab] { page.showTab(tab); });
        ++tab;
    }
    showOnlyWith(panels, &ClusterFeatures::hasFiles, {view->actions().last(), page.belowActions().last()});
    if (panels.model.engine().features().lab)
        showOnlyWith(panels, &ClusterFeatures::hasFiles, {panels.lab->openAction()});
    else
        panels.lab->openAction()->setVisible(false);
    view->addAction("Console", QKeySequence("Ctrl+J"), panels.console, &ConsolePanel::open);
    view->addSeparator();
    QAction* dark = view->addAction("&Dark", QKeySequence("Ctrl+T"), view, [&panels](bool isDark) {
        panels.model.theme().setDark(isDark);
        panels.settings.setValue("window/dark", isDark);
    });
    dark->setCheckable(true);
    dark->setChecked(panels.model.theme().isDark());
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, dark, [&panels, dark] {
        if (!panels.settings.contains("window/dark")) { // The window follows the system until the user chooses.
            panels.model.theme().setDark(Theme::desktopIsDark());
            dark->setChecked(panels.model.theme().isDark());
        }
    });
#endif
}

void fillLessonsMenu(QMenu* lessons, const Panels& panels)
{
    panels.course->fillMenu(lessons, panels.lab->openAction());
    lessons->addSeparator();
    lessons->addActions(panels.work->actions());
    lessons->addSeparator();
    for (QAction* action : {panels.ask, panels.gradebook}) {
        lessons->addAction(action);
        action->setVisible(panels.model.engine().features().httpPort);
    }
}

void fillPortsMenu(QMenu* ports, const Panels& panels)
{
    ports->menuAction()->setVisible(panels.model.engine().features().kafkaPort);
    if (panels.model.engine().features().httpPort) {
        ports->addActions(panels.share->actions());
        ports->addSeparator();
        ports->addActions(panels.http->actions());
    }
    ports->addSeparator();
    const QList<QAction*> ofKafka = panels.kafka->actions() << panels.protocol->connectAction();
    ports->addActions(ofKafka);
    showOnlyWith(panels, &ClusterFeatures::hasKafkaPort, ofKafka + QList{panels.protocol->belowAction()});
}

} // namespace

QMenuBar* makeMenuBar(const Panels& panels, const PanelsPage& page)
{
    auto* bar = new QMenuBar;
    bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    fillFileMenu(bar->addMenu("&File"), panels);
    QMenu* producer = bar->addMenu("&Producer");
    producer->addActions(panels.producer->actions() << panels.stage->journeyBar().followAction());
    producer->addSeparator();
    producer->addActions(panels.stage->transactionBar().actions());

    QMenu* consumer = bar->addMenu("&Consumer");
    consumer->addActions(panels.consumer->actions());
    consumer->addSeparator();
    QMenu* members = consumer->addMenu("M&embers of the group");
    members->addActions(panels.members->actions());
    showOnlyWith(panels, &ClusterFeatures::hasMembers, {members->menuAction()});
    consumer->addAction(panels.workers->newShareGroupAction());
    QMenu* workers = consumer->addMenu("&Workers of the share group");
    workers->addActions(panels.workers->actions());
    QObject::connect(&panels.model, &WindowModel::updated, workers,
                     [&panels, workers] { workers->menuAction()->setVisible(panels.model.showsWorkers()); });
    showOnlyWith(panels, &ClusterFeatures::hasMembers, {panels.workers->newShareGroupAction()});
    QMenu* services = consumer->addMenu("Ser&vices");
    services->addActions(panels.service->actions());
    showOnlyWith(panels, &ClusterFeatures::hasServices, {services->menuAction()});

    bar->addMenu("T&ime")->addActions(panels.time->actions());
    fillLessonsMenu(bar->addMenu("&Lessons"), panels);
    fillViewMenu(bar->addMenu("&View"), panels, page);
    fillPortsMenu(bar->addMenu("Por&ts"), panels);
    fillHelpMenu(bar->addMenu("&Help"));
    // This menu comes and goes. At the end, it moves no other.
    bar->addMenu(makeBrokersMenu(panels.model, panels.replication->overviewAction(), bar));
    return bar;
}

} // namespace minikafka::ui
