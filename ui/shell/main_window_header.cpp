// The bar along the top of the window, and the menus in it.
#include "ui/kit/text.h"
#include "ui/panels/activity/activity_panel.h"
#include "ui/panels/charts/charts_panel.h"
#include "ui/panels/cluster/cluster_switch.h"
#include "ui/panels/console/console_panel.h"
#include "ui/panels/consumer/consumer_panel.h"
#include "ui/panels/data/find_panel.h"
#include "ui/panels/data/transfer_bar.h"
#include "ui/panels/files/disk_panel.h"
#include "ui/panels/files/files_panel.h"
#include "ui/panels/lab/lab_panel.h"
#include "ui/panels/lesson/course_panel.h"
#include "ui/panels/members/members_panel.h"
#include "ui/panels/producer/producer_panel.h"
#include "ui/panels/protocol/protocol_panel.h"
#include "ui/panels/replication/replication_panel.h"
#include "ui/panels/share/share_button.h"
#include "ui/panels/time/time_controls.h"
#include "ui/panels/topics/topics_panel.h"
#include "ui/shell/folder_menu.h"
#include "ui/shell/help.h"
#include "ui/shell/lower_panels.h"
#include "ui/shell/main_window.h"
#include "ui/shell/notices.h"
#include "ui/shell/port_switch.h"
#include "ui/stage/panel/stage_panel.h"
#include "ui/stage/panel/stage_pictures.h"
#include "ui/stage/replicas/brokers_menu.h"

#include <QMenuBar>
#include <QTabWidget>

namespace minikafka::ui {

QWidget* MainWindow::makeHeader()
{
    auto* icon = new QLabel;
    icon->setPixmap(windowIcon().pixmap(QSize(24, 24), devicePixelRatio()));
    m_appName = new QLabel("Mini Kafka");
    m_appName->setFont(Theme::font(16, QFont::Bold));
    auto* menus = new QMenuBar;
    menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    fillMenus(menus);

    m_folderName->setAccessibleName("Data folder");
    m_folderName->setFont(Theme::font(12));
    m_folderName->setMaximumWidth(260);
    connect(&m_model, &WindowModel::updated, this, [this] {
        const std::string leaf = Path(m_model.snapshot().folder.path).filename().string();
        const bool isTight = width() < 1400 && m_model.snapshot().brokers.brokers.size() > 1; // They have a menu.
        m_folderName->setText(m_model.snapshot().sandbox ? "Sandbox"
                              : m_model.remote()         ? oneLine(m_model.remote()->servers).section(',', 0, 0)
                              : leaf.empty()             ? QString()
                                                         : (isTight ? "" : "Folder: ") + oneLine(leaf));
    });

    auto* header = new QFrame;
    header->setObjectName("headerBar");
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(14, 7, gap, 7);
    row->setSpacing(gap);
    row->addWidget(icon);
    row->addWidget(m_appName);
    row->addSpacing(gap);
    row->addWidget(menus);
    row->addStretch();
    row->addWidget(m_folderName);
    row->addSpacing(2);
    row->addWidget(m_topics->picker());
    row->addWidget(m_cluster);
    row->addWidget(m_http);
    row->addWidget(m_kafka);
    row->addWidget(m_share);
    m_presentButton = buttonFor(m_present, "Present");
    row->addWidget(m_presentButton);
    return header;
}

void MainWindow::fillMenus(QMenuBar* bar)
{
    QMenu* file = bar->addMenu("&File");
    file->addActions(m_topics->actions() + m_files->actions());
    QMenu* disk = file->addMenu("On dis&k");
    disk->addActions(m_disk->actions());
    file->addSeparator();
    file->addActions(m_transfers->actions());
    file->addSeparator();
    m_folders->addTo(file);
    file->addActions(m_cluster->actions());
    file->addSeparator();
    file->addAction(m_activity->saveAction());
    file->addActions(pictureActions(*m_stage, m_model, [this](const QString& why) { m_notices->refuse(why); }));
    file->addActions(m_charts->saveActions());
    file->addSeparator();
    file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    bar->addMenu("&Producer")->addActions(m_producer->actions());
    QMenu* consumer = bar->addMenu("&Consumer");
    consumer->addActions(m_consumer->actions());
    consumer->addSeparator();
    QMenu* members = consumer->addMenu("M&embers of the group");
    members->addActions(m_members->actions());

    bar->addMenu(new BrokersMenu(m_model, {m_replication->overviewAction()}, bar));
    bar->addMenu("T&ime")->addActions(m_time->actions());
    m_course->fillMenu(bar->addMenu("&Lessons"), m_lab->openAction());

    QMenu* view = bar->addMenu("&View");
    view->addAction(m_present);
    view->addAction(m_lab->openAction());
    view->addSeparator();
    view->addActions(m_topics->turnActions());
    view->addAction(m_find->openAction());
    view->addActions(m_stage->actions());
    view->addSeparator();
    QMenu* below = view->addMenu("&Below the log");
    below->addActions(m_charts->axisActions());
    below->addActions(m_lower->actions());
    below->addAction(m_protocol->belowAction());
    view->addSeparator();
    for (int tab = 0; const char* name : {"Activity", "Record", "Files"}) {
        QAction* showTab = view->addAction(name, QKeySequence(QString("Ctrl+%1").arg(tab + 1)), this, [this, tab] {
            m_tabs->setCurrentIndex(m_tabs->isTabVisible(tab) ? tab : m_tabs->count() - 1);
        });
        if (++tab == 3)
            m_ownBrokerActions << showTab;
    }
    view->addAction("C&onsole", QKeySequence("Ctrl+J"), m_console, &ConsolePanel::open);
    view->addSeparator();
    QAction* dark = view->addAction("&Dark", QKeySequence("Ctrl+T"), this, [this](bool isDark) {
        m_model.theme().setDark(isDark);
        m_settings.setValue("window/dark", isDark);
    });
    dark->setCheckable(true);
    dark->setChecked(m_model.theme().isDark());

    QMenu* ports = bar->addMenu("Por&ts");
    if (m_model.engine().features().httpPort) {
        ports->addActions(m_share->actions());
        ports->addSeparator();
        ports->addActions(m_http->actions());
    }
    ports->addSeparator();
    ports->addActions(m_kafka->actions());
    ports->addAction(m_protocol->connectAction());
    ports->menuAction()->setVisible(m_model.engine().features().kafkaPort);
    m_lab->openAction()->setVisible(m_model.engine().features().lab);
    m_ownBrokerActions += m_files->actions() + m_kafka->actions() + m_lower->actions().mid(1)
                          + QList{disk->menuAction(),        members->menuAction(), m_protocol->connectAction(),
                                  m_protocol->belowAction(), m_lab->openAction(),   m_activity->saveAction()};
    fillHelpMenu(bar->addMenu("&Help"));
}

} // namespace minikafka::ui
