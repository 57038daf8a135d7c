#include "ui/shell/main_window.h"

#include "ui/kit/text.h"
#include "ui/panels/activity/activity_panel.h"
#include "ui/panels/charts/charts_panel.h"
#include "ui/panels/cluster/cluster_switch.h"
#include "ui/panels/cluster/leaders_panel.h"
#include "ui/panels/console/console_panel.h"
#include "ui/panels/consumer/consumer_panel.h"
#include "ui/panels/data/file_drops.h"
#include "ui/panels/data/find_panel.h"
#include "ui/panels/data/transfer_bar.h"
#include "ui/panels/files/disk_panel.h"
#include "ui/panels/files/files_panel.h"
#include "ui/panels/lab/lab_panel.h"
#include "ui/panels/lesson/course_panel.h"
#include "ui/panels/lesson/lesson_panel.h"
#include "ui/panels/lesson/pointer.h"
#include "ui/panels/members/members_panel.h"
#include "ui/panels/producer/acks_menu.h"
#include "ui/panels/producer/producer_panel.h"
#include "ui/panels/protocol/connect_dialog.h"
#include "ui/panels/protocol/protocol_panel.h"
#include "ui/panels/record/record_panel.h"
#include "ui/panels/replication/replication_panel.h"
#include "ui/panels/share/share_button.h"
#include "ui/panels/time/timeline_bar.h"
#include "ui/panels/topics/topics_panel.h"
#include "ui/shell/folder_menu.h"
#include "ui/shell/http_switch.h"
#include "ui/shell/lower_panels.h"
#include "ui/shell/notices.h"
#include "ui/shell/port_switch.h"
#include "ui/shell/presenter_page.h"
#include "ui/stage/panel/stage_panel.h"

#include <QMenu>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace minikafka::ui {
namespace {

/// A full-HD screen at 200% is 960 by 540, less its task bar and our title bar.
constexpr QSize smallestWindow(940, 470);

/// They make do with the height that a lesson leaves. A layout would take a wrapped label's wish for a need.
class YieldingTabs final : public QTabWidget {
public:
    YieldingTabs()
    {
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        setMinimumHeight(104);
    }
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }
};

} // namespace

MainWindow::MainWindow(Engine& engine, Theme& theme, QSettings& settings, const WindowOptions& options)
    : m_settings(settings)
    , m_model(engine, theme)
    , m_banner(new Banner)
    , m_notices(new Notices(m_model, *m_banner))
    , m_folders(new FolderMenu(m_model, *m_banner, settings, options.defaultFolder, this))
    , m_http(new HttpSwitch(m_model, *m_banner, options.httpPort))
    , m_kafka(new PortSwitch(PortSwitch::Kind::Kafka, m_model, *m_banner, options.kafkaPort.value_or(usualKafkaPort)))
    , m_cluster(new ClusterSwitch(m_model, *m_banner, settings))
    , m_leaders(new LeadersPanel(m_model, this))
    , m_share(new ShareButton(m_model))
    , m_transfers(new TransferBar(m_model, *m_banner))
    , m_find(new FindPanel(m_model))
    , m_topics(new TopicsPanel(m_model))
    , m_stage(new StagePanel(m_model))
    , m_producer(new ProducerPanel(m_model))
    , m_consumer(new ConsumerPanel(m_model))
    , m_members(new MembersPanel(m_model, {m_consumer->newGroupAction(), m_consumer->rewindMenu()}))
    , m_charts(new ChartsPanel(m_model))
    , m_activity(new ActivityPanel(m_model))
    , m_record(new RecordPanel(m_model))
    , m_files(new FilesPanel(m_model))
    , m_disk(new DiskPanel(m_model, this))
    , m_replication(new ReplicationPanel(m_model, this))
    , m_protocol(new ProtocolPanel(m_model, m_kafka->switchAction(), this))
    , m_lower(new LowerPanels(*m_charts, *m_files, *m_disk, *m_replication, *m_protocol, settings, this))
    , m_lab(new LabPanel(m_model))
    , m_time(new TimeControls(m_model))
    , m_course(new CoursePanel(m_model, settings))
    , m_lesson(new LessonPanel(m_model))
    , m_console(new ConsolePanel(m_model, this))
    , m_present(addCommand(this, "&Present", {"F11"}, "Fill the screen with the stage, in large type",
                           [this] { setPresenting(m_pages->currentWidget() != m_presenter); }))
    , m_pages(new QStackedWidget)
    , m_folderName(new ElidedLabel({}, "muted"))
    , m_tabs(new YieldingTabs)
    , m_splitter(new QSplitter)
{
    setWindowTitle("Mini Kafka");
    setWindowIcon(Theme::appIcon());
    setMinimumSize(smallestWindow);
    setMenuWidget(makeHeader());
    m_pages->addWidget(makeBody());
    m_pages->addWidget(makePresenterPage());
    setCentralWidget(m_pages);
    new Pointer(m_model, this);
    new FileDrops(m_model, *m_topics, *m_transfers, this);

    connect(m_share, &ShareButton::wanted, this, [this] { m_share->share(m_http->port()); });
    connect(m_cluster, &ClusterSwitch::left, m_folders, &FolderMenu::reopen);
    connect(m_find->openAction(), &QAction::triggered, this, [this] { // A presenter has no place for it.
        if (m_pages->currentWidget() == m_presenter) {
            setPresenting(false);
            m_find->openAction()->trigger();
        }
    });
    connect(m_producer, &ProducerPanel::inputRefused, m_notices, &Notices::refuse);
    connect(m_charts, &ChartsPanel::saveFailed, m_notices, &Notices::refuse);
    connect(m_lab, &LabPanel::saveFailed, m_notices, &Notices::refuse);
    connect(m_lab, &LabPanel::openChanged, this, &MainWindow::placeLab);
    connect(m_topics, &TopicsPanel::chosen, this, [this] { m_lab->openAction()->setChecked(false); });
    connect(m_disk, &DiskPanel::inputRefused, m_notices, &Notices::refuse);
    connect(m_files, &FilesPanel::openFailed, m_notices, &Notices::refuse);
    connect(m_activity, &ActivityPanel::shellChanged, m_lesson, &LessonPanel::setShell);
    connect(&m_model, &WindowModel::recordChosen, this, [this] {
        if (!m_tabs->currentWidget()->isAncestorOf(m_disk))
            m_tabs->setCurrentWidget(m_record);
    });
    connect(&m_model, &WindowModel::stepOpened, this, [this] {
        if (m_tabs->currentWidget() == m_record)
            m_tabs->setCurrentWidget(m_activity);
    });
    connect(&m_model, &WindowModel::folderChanged, this, [this] {
        if (m_disk->isAncestorOf(focusWidget()))
            setFocus(); // Or hiding it would pass the focus to the console, which then opens.
    });
    m_files->addSettingsButton(m_disk->settingsAction());
    connect(&m_model, &WindowModel::updated, this, &MainWindow::adaptToSize);
    connect(m_replication, &ReplicationPanel::wantedChanged, this, &MainWindow::adaptToSize);
    connect(m_protocol->belowAction(), &QAction::triggered, this, &MainWindow::adaptToSize);
    connect(m_kafka, &PortSwitch::toggled, this, [this](bool isOn) {
        adaptToSize();
        if (isOn && m_tabs->indexOf(m_protocol) >= 0)
            m_tabs->setCurrentWidget(m_protocol);
    });
    restoreSettings();
    placeLab();
    setFocus();

    if (options.http && m_model.engine().features().httpPort)
        engine.startHttp(options.httpPort);
    if (options.remote)
        engine.connectTo(*options.remote);
    else
        m_folders->openAtStart(options.folder);
    if (options.shares)
        m_share->share(options.httpPort);
    if (options.kafkaHost) {
        m_kafka->setNetworkHost(*options.kafkaHost);
        engine.setKafkaHost(*options.kafkaHost);
    }
    if (options.kafkaPort)
        engine.startKafka(*options.kafkaPort);
    engine.inClassroom([file = options.defaultFolder.parent_path() / "progress.json"](Classroom& room) {
        return room.keepProgressIn(file);
    });
    if (!options.lesson.empty())
        m_course->openLesson(options.lesson);
}

MainWindow::~MainWindow()
{
    if (m_pages->currentWidget() != m_presenter) // Or the next run would open full screen, with no way out in sight.
        m_settings.setValue("window/geometry", saveGeometry());
    m_settings.setValue("window/splitter", m_splitter->saveState());
    if (!m_model.workspaceTopic().empty())
        m_settings.setValue("window/topic", toQt(m_model.workspaceTopic()));
    m_settings.setValue("charts/byTime", m_charts->axis() == ChartAxis::ByTime);
    m_settings.setValue("activity/shell", static_cast<int>(m_activity->shell()));
    m_settings.setValue("activity/console", m_activity->showsConsole());
    m_settings.setValue("console/history", m_console->history());
    // The panels use the model, which as a member would be destroyed before them. The console watches the others.
    delete m_console;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeBody()
{
    m_clients = new QHBoxLayout;
    m_clients->addWidget(m_producer);
    m_clients->addWidget(m_consumer, 22);
    m_clients->addWidget(m_members, 22);
    auto* centre = new QWidget;
    m_centre = new QVBoxLayout(centre);
    m_centre->setContentsMargins({});
    m_centre->setSpacing(gap);
    m_centre->addWidget(m_stage, 17);
    m_centre->addLayout(m_clients);
    m_lower->attach(*m_centre, *m_tabs);

    auto* middle = new QWidget;
    m_middle = new QVBoxLayout(middle);
    m_middle->setContentsMargins({});
    m_middle->setSpacing(gap);
    m_middle->addWidget(m_banner);
    m_middle->addWidget(m_transfers);
    m_middle->addWidget(m_lab, 1);
    m_middle->addWidget(centre, 1);

    m_stage->addTimeControls(m_time, new TimelineBar(m_model, *m_time, m_course->leaveAction()));
    m_stage->addBoardButton(buttonFor(m_topics->growAction(), "Add partition", "quiet"));

    m_left = new QWidget;
    m_left->setFixedWidth(m_topics->maximumWidth());
    auto* lists = new QVBoxLayout(m_left);
    lists->setContentsMargins({});
    lists->addWidget(m_topics, 1);
    lists->addWidget(m_course);

    m_splitter->setHandleWidth(gap);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(middle);
    m_splitter->addWidget(makeSide());
    m_splitter->setSizes({820, 280});

    auto* body = new QWidget;
    auto* row = new QHBoxLayout(body);
    row->setContentsMargins(gap, gap, gap, gap);
    row->setSpacing(gap);
    row->addWidget(m_left);
    row->addWidget(m_splitter, 1);
    return body;
}

QWidget* MainWindow::makeSide()
{
    m_tabs->tabBar()->setAccessibleName("Details");
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(m_activity, "Activity");
    m_tabs->addTab(m_record, "Record");
    m_tabs->addTab(m_files, "Files");
    auto* details = new QFrame;
    details->setObjectName("card");
    auto* inside = new QVBoxLayout(details);
    inside->setContentsMargins(12, 9, 9, 9);
    inside->addWidget(m_tabs, 1);
    inside->addWidget(m_console->berth());

    m_side = new QWidget;
    auto* column = new QVBoxLayout(m_side);
    column->setContentsMargins({});
    column->setSpacing(gap);
    column->addWidget(m_course->offer());
    column->addWidget(m_lesson);
    column->addWidget(m_find, 1);
    column->addWidget(details, 1);
    return m_side;
}

QWidget* MainWindow::makePresenterPage()
{
    // A shortcut works only while a widget that has its action is visible, and a presenter has no menus.
    QList<QAction*> shortcuts = findChildren<QAction*>();
    shortcuts += m_pages->findChildren<QAction*>();
    shortcuts.removeIf(
        [](const QAction* it) { return it->shortcut().isEmpty() || it->shortcutContext() != Qt::WindowShortcut; });
    addActions(shortcuts);

    const auto more = QList{m_producer->keepAction(),
                            m_consumer->keepAction(),
                            m_consumer->behaviourMenu()->menuAction(),
                            m_members->settingsMenu()->menuAction(),
                            m_consumer->newGroupAction(),
                            m_topics->growAction(),
                            m_disk->settingsAction(),
                            m_time->speedMenu()->menuAction()}
                      + m_topics->turnActions();
    m_presenter
        = new PresenterPage(m_model, {m_producer->produceAction(), m_consumer->consumeAction(),
                                      m_consumer->commitAction(), m_consumer->rewindMenu(), m_consumer->crashAction(),
                                      m_time->stepAction(), m_time->backAction(), m_present, more});
    m_presenter->setLab(m_lab);
    const auto timeButtons = [this] {
        QPushButton* pause = buttonFor(m_time->pauseAction(), "Pause");
        connect(&m_model, &WindowModel::updated, pause,
                [this, pause] { pause->setText(m_model.snapshot().time.isPaused ? "Play" : "Pause"); });
        return QList{pause, buttonFor(m_time->stepAction(), "Step")};
    };
    m_presenter->addMemberButtons(m_members->makeButtons() + timeButtons());
    m_presenter->addCopyButtons(QList{m_producer->acksMenu().makeButton("")} + timeButtons());
    m_lab->moreMenu()->addAction(m_present); // The presenter's Exit button goes with the stage.
    return m_presenter;
}

void MainWindow::setPresenting(bool presents)
{
    if (presents) {
        m_settings.setValue("window/geometry", saveGeometry());
        m_stateBeforePresenting = windowState();
    }
    QBoxLayout* home = presents ? m_presenter->stageArea() : m_centre;
    home->insertWidget(0, m_stage, 1);
    (presents ? home : m_middle)->insertWidget(0, m_lab, 1);
    (presents ? home : m_middle)->insertWidget(0, m_transfers);
    (presents ? home : m_middle)->insertWidget(0, m_banner);
    m_lab->setPresented(presents);
    m_notices->setPresented(presents);
    const QString large = presents ? QString("* { font-size: %1px; }").arg(screen()->size().height() / 36) : "";
    m_banner->setStyleSheet(large);
    for (QMenu* menu : findChildren<QMenu*>())
        menu->setStyleSheet(large);
    m_stage->setPresented(presents);
    m_lower->presentIn(presents ? home : nullptr);
    menuWidget()->setHidden(presents);
    m_pages->setCurrentIndex(presents ? 1 : 0);
    setWindowState(presents ? Qt::WindowFullScreen : m_stateBeforePresenting);
    setFocus();
    placeLab();
    adaptToSize();
}

void MainWindow::placeLab()
{
    const bool isOpen = m_lab->isOpen();
    if ((isOpen ? m_centre->parentWidget() : m_lab)->isAncestorOf(focusWidget()))
        setFocus(); // Or hiding it would pass the focus to some button.
    m_centre->parentWidget()->setHidden(isOpen);
    m_stage->setHidden(isOpen);
    m_lower->setCovered(isOpen);
    m_presenter->setShowsLab(isOpen);
    m_lab->setHidden(!isOpen);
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
    for (QWidget* extra : std::initializer_list<QWidget*>{m_left, m_appName, m_presentButton})
        extra->setVisible(!isNarrow);
    m_topics->picker()->setVisible(isNarrow);
    const bool isShared = m_model.snapshot().share->isOn();
    m_kafka->setVisible(m_model.engine().features().kafkaPort && width() >= 1240 && !m_model.remote());
    m_http->setVisible(m_model.engine().features().httpPort
                       && (width() >= 1270 || (!isShared && !m_model.remote())
                           || (!isNarrow && width() < 1240 && !(isShared && m_model.remote()))));
    m_share->setVisible(m_model.engine().features().httpPort && (isShared || !isNarrow));
    m_folderName->setVisible(width() >= (isShared ? 1400 : 1270));
    if (const int stage = m_centre->indexOf(m_stage); stage >= 0)
        m_centre->setStretch(stage, (m_model.showsBoard() || m_model.hasCopies() ? 20 : 17)
                                        + (m_model.snapshot().sandbox ? 4 : 0)); // A timeline takes a row.
    const bool showsBoard = m_model.showsBoard();
    const bool showsMembers = showsBoard && !m_model.remote();
    if (QWidget* going = showsMembers ? static_cast<QWidget*>(m_consumer) : m_members;
        going->isAncestorOf(focusWidget()))
        setFocus();
    m_consumer->setHidden(showsMembers);
    m_members->setVisible(showsMembers);

    m_course->setMaximumHeight(height() * 3 / 5); // The rest is for the topics.
    m_clients->setStretch(0, m_model.hasSegments() ? 21 : 18);
    m_producer->setNarrow(width() < 1270);
    m_lower->arrange(height(), m_model.hasSegments(), showsBoard);
    m_side->setMinimumWidth(m_model.snapshot().lesson && width() >= 1240 ? 330 : 268);
    adaptToCluster();
}

void MainWindow::restoreSettings()
{
    m_model.selectTopic(m_settings.value("window/topic").toString().toStdString());
    m_charts->setAxis(m_settings.value("charts/byTime").toBool() ? ChartAxis::ByTime : ChartAxis::ByAction);
    m_activity->setShell(static_cast<Shell>(std::clamp(m_settings.value("activity/shell").toInt(), 0, 2)));
    m_activity->setShowsConsole(m_settings.value("activity/console").toBool());
    m_console->setHistory(m_settings.value("console/history").toStringList());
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
