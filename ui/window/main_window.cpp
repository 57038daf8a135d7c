#include "ui/window/main_window.h"

#include "ui/activity/activity_panel.h"
#include "ui/charts/charts_panel.h"
#include "ui/common/text.h"
#include "ui/consumer/consumer_panel.h"
#include "ui/files/files_panel.h"
#include "ui/producer/producer_panel.h"
#include "ui/record/record_panel.h"
#include "ui/stage/stage_panel.h"
#include "ui/topics/topics_panel.h"
#include "ui/window/folder_menu.h"
#include "ui/window/help.h"
#include "ui/window/http_switch.h"

#include <QMenuBar>
#include <QScreen>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace minikafka::ui {
namespace {

constexpr int gap = 8;
/// A full-HD screen at 200% is 960 by 540, less its task bar and our title bar.
constexpr QSize smallestWindow(940, 470);

} // namespace

MainWindow::MainWindow(Engine& engine, Theme& theme, QSettings& settings, const WindowOptions& options)
    : m_settings(settings)
    , m_model(engine, theme)
    , m_banner(new Banner)
    , m_folders(new FolderMenu(m_model, *m_banner, settings, options.defaultFolder, this))
    , m_http(new HttpSwitch(m_model, *m_banner, options.httpPort))
    , m_topics(new TopicsPanel(m_model))
    , m_stage(new StagePanel(m_model))
    , m_producer(new ProducerPanel(m_model))
    , m_consumer(new ConsumerPanel(m_model))
    , m_charts(new ChartsPanel(m_model))
    , m_activity(new ActivityPanel(m_model))
    , m_record(new RecordPanel(m_model))
    , m_files(new FilesPanel(m_model))
    , m_folderName(new ElidedLabel({}, "muted"))
    , m_tabs(new QTabWidget)
    , m_splitter(new QSplitter)
{
    setWindowTitle("Mini Kafka");
    setWindowIcon(Theme::appIcon());
    setMinimumSize(smallestWindow);
    setMenuWidget(makeHeader());
    setCentralWidget(makeBody());
    connectNotices();
    restoreSettings();
    setFocus();

    connect(&m_model, &WindowModel::recordChosen, this, [this] { m_tabs->setCurrentWidget(m_record); });
    if (options.http && http::Server::isAvailable())
        engine.startHttp(options.httpPort);
    m_folders->openAtStart(options.folder);
}

MainWindow::~MainWindow()
{
    m_settings.setValue("window/geometry", saveGeometry());
    m_settings.setValue("window/splitter", m_splitter->saveState());
    if (m_model.topic())
        m_settings.setValue("window/topic", toQt(m_model.topicName()));
    m_settings.setValue("window/chartsBelow", m_chartsBelow->isChecked());
    m_settings.setValue("charts/byTime", m_charts->axis() == ChartAxis::ByTime);
    m_settings.setValue("activity/shell", static_cast<int>(m_activity->shell()));
    // The panels use the model, which as a member would be destroyed before them.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeHeader()
{
    auto* icon = new QLabel;
    icon->setPixmap(windowIcon().pixmap(QSize(24, 24), devicePixelRatio()));
    auto* name = new QLabel("Mini Kafka");
    name->setFont(Theme::font(16, QFont::Bold));
    auto* menus = new QMenuBar;
    menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    fillMenus(menus);

    m_folderName->setAccessibleName("Data folder");
    m_folderName->setFont(Theme::font(12));
    m_folderName->setMaximumWidth(260);
    connect(&m_model, &WindowModel::updated, this, [this] {
        const std::string leaf = Path(m_model.snapshot().folder.path).filename().string();
        m_folderName->setText(leaf.empty() ? QString() : "Folder: " + oneLine(leaf));
    });

    auto* header = new QFrame;
    header->setObjectName("headerBar");
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(14, 7, gap, 7);
    row->setSpacing(gap);
    row->addWidget(icon);
    row->addWidget(name);
    row->addSpacing(gap);
    row->addWidget(menus);
    row->addStretch();
    row->addWidget(m_folderName);
    row->addSpacing(2);
    row->addWidget(m_topics->picker());
    row->addWidget(m_http);
    m_http->setVisible(http::Server::isAvailable());
    return header;
}

QWidget* MainWindow::makeBody()
{
    auto* clients = new QHBoxLayout;
    clients->addWidget(m_producer, 9);
    clients->addWidget(m_consumer, 11);
    auto* centre = new QWidget;
    m_centre = new QVBoxLayout(centre);
    m_centre->setContentsMargins({});
    m_centre->setSpacing(gap);
    m_centre->addWidget(m_banner);
    m_centre->addWidget(m_stage, 17);
    m_centre->addLayout(clients);

    m_tabs->tabBar()->setAccessibleName("Details");
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(m_activity, "Activity");
    m_tabs->addTab(m_record, "Record");
    m_tabs->addTab(m_files, "Files");
    auto* side = new QFrame;
    side->setObjectName("card");
    side->setMinimumWidth(268);
    auto* sideLayout = new QVBoxLayout(side);
    sideLayout->setContentsMargins(12, 9, 9, 9);
    sideLayout->addWidget(m_tabs);

    m_splitter->setHandleWidth(gap);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(centre);
    m_splitter->addWidget(side);
    m_splitter->setSizes({820, 280});

    auto* body = new QWidget;
    auto* row = new QHBoxLayout(body);
    row->setContentsMargins(gap, gap, gap, gap);
    row->setSpacing(gap);
    row->addWidget(m_topics);
    row->addWidget(m_splitter, 1);
    return body;
}

void MainWindow::fillMenus(QMenuBar* bar)
{
    QMenu* file = bar->addMenu("&File");
    file->addActions(m_topics->actions() + m_files->actions());
    file->addSeparator();
    m_folders->addTo(file);
    file->addSeparator();
    file->addActions(m_charts->saveActions());
    file->addSeparator();
    file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    bar->addMenu("&Producer")->addActions(m_producer->actions());
    bar->addMenu("&Consumer")->addActions(m_consumer->actions());

    QMenu* view = bar->addMenu("&View");
    view->addActions(m_stage->actions());
    view->addSeparator();
    view->addActions(m_charts->axisActions());
    m_chartsBelow = view->addAction("Charts &below the log, if there is room", this, &MainWindow::adaptToSize);
    m_chartsBelow->setCheckable(true);
    view->addSeparator();
    for (int tab = 0; const char* name : {"Activity", "Record", "Files"}) {
        view->addAction(name, QKeySequence(QString("Ctrl+%1").arg(tab + 1)), this,
                        [this, tab] { m_tabs->setCurrentIndex(tab); });
        ++tab;
    }
    view->addSeparator();
    QAction* dark = view->addAction("&Dark", QKeySequence("Ctrl+T"), this, [this](bool isDark) {
        m_model.theme().setDark(isDark);
        m_settings.setValue("window/dark", isDark);
    });
    dark->setCheckable(true);
    dark->setChecked(m_model.theme().isDark());

    if (http::Server::isAvailable())
        bar->addMenu("H&TTP")->addActions(m_http->actions());
    fillHelpMenu(bar->addMenu("&Help"));
}

void MainWindow::connectNotices()
{
    const auto refuse = [this](const QString& why) { m_banner->post({Notice::Kind::Refusal, why}); };
    connect(m_producer, &ProducerPanel::inputRefused, this, refuse);
    connect(m_charts, &ChartsPanel::saveFailed, this, refuse);
    connect(m_files, &FilesPanel::openFailed, this, refuse);
    connect(&m_model, &WindowModel::folderChanged, this, [this] { m_banner->withdraw(Notice::Kind::Files); });

    connect(&m_model, &WindowModel::activityArrived, this, [this, refuse](const std::vector<ActivityEntry>& entries) {
        // Files that have been read again, with no complaint this time, are mended.
        const auto isOnDisk
            = [&](const ActivityEntry& it) { return it.origin == Origin::Broker && it.topic == m_troubledTopic; };
        if (std::any_of(entries.begin(), entries.end(), isOnDisk))
            m_banner->withdraw(Notice::Kind::Files);

        for (const ActivityEntry& entry : entries) {
            const QString sentence = oneLine(entry.narration.sentence);
            if (entry.tone == ActivityEntry::Tone::Problem) {
                m_troubledTopic = entry.topic;
                m_banner->post(
                    {Notice::Kind::Files, (entry.topic.empty() ? "" : oneLine(entry.topic) + ": ") + sentence});
            } else if (entry.tone == ActivityEntry::Tone::Refusal && entry.origin != Origin::Http) {
                refuse(sentence); // A refused request has its answer; it need not interrupt the class.
            } else if (entry.origin == Origin::Window) {
                m_banner->withdraw(Notice::Kind::Refusal);
            }
        }
    });
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    QMainWindow::resizeEvent(event);
    adaptToSize();
}

/// In a small window the topics become a drop-down and the charts a tab, so that nothing has to be squeezed.
void MainWindow::adaptToSize()
{
    const bool isNarrow = width() < 1130;
    m_topics->setVisible(!isNarrow);
    m_folderName->setVisible(!isNarrow);
    m_topics->picker()->setVisible(isNarrow);

    const bool isLow = height() < 620;
    m_chartsBelow->setEnabled(!isLow);
    const bool below = m_chartsBelow->isChecked() && !isLow;
    if (below && m_centre->indexOf(m_charts) < 0) {
        m_tabs->removeTab(m_tabs->indexOf(m_charts));
        m_centre->addWidget(m_charts, 10);
        m_charts->setStacked(false);
        m_charts->show();
    } else if (!below && m_tabs->indexOf(m_charts) < 0) {
        m_centre->removeWidget(m_charts);
        m_tabs->addTab(m_charts, "Charts");
        m_charts->setStacked(true);
    }
}

void MainWindow::restoreSettings()
{
    m_model.selectTopic(m_settings.value("window/topic").toString().toStdString());
    m_chartsBelow->setChecked(m_settings.value("window/chartsBelow", true).toBool());
    m_charts->setAxis(m_settings.value("charts/byTime").toBool() ? ChartAxis::ByTime : ChartAxis::ByAction);
    m_activity->setShell(static_cast<Shell>(std::clamp(m_settings.value("activity/shell").toInt(), 0, 2)));
    m_splitter->restoreState(m_settings.value("window/splitter").toByteArray());
    if (!restoreGeometry(m_settings.value("window/geometry").toByteArray())) {
        constexpr QSize wanted(1280, 720);
        constexpr QSize frame(16, 48); // A guess: its true size is known only once the window is shown.
        const QSize room = screen()->availableSize();
        resize(wanted.boundedTo(room));
        if ((wanted + frame).boundedTo(room) != wanted + frame)
            setWindowState(Qt::WindowMaximized);
    }
    adaptToSize();
}

} // namespace minikafka::ui
