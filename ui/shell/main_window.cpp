#include "ui/shell/main_window.h"

#include "ui/kit/dialogs.h"
#include "ui/panels/lesson/pointer.h"
#include "ui/panels/time/timeline_bar.h"
#include "ui/shell/header_bar.h"

#include <QCloseEvent>
#include <QScreen>

namespace minikafka::ui {
namespace {

/// Creates the panels, and connects the few that must know of each other.
Panels* makePanels(MainWindow& owner, QSettings& settings, const WindowOptions& options)
{
    auto* all = new Panels{&owner, owner.model(), settings, options};
    all->stage->addTimeControls(all->time, new TimelineBar(owner.model(), *all->time, all->course->leaveAction()));
    all->stage->addBoardButton(buttonFor(all->topics->growAction(), "Add partition", "quiet"));
    all->stage->setMetricsView(all->metrics);
    all->stage->map().setProducerActions({all->producer->produceAction(), all->producer->keepAction()});
    all->stage->journeyBar().setProduceAction(all->producer->produceAction());
    all->files->addSettingsButton(all->disk->settingsAction());
    QObject::connect(all->share, &ShareButton::wanted, all->share, [all] { all->share->share(all->http->port()); });
    QObject::connect(all->cluster, &ClusterSwitch::left, all->folders, &FolderMenu::reopen);
    const auto closeLab = [all] { all->lab->openAction()->setChecked(false); };
    QObject::connect(all->topics, &TopicsPanel::chosen, all->lab, closeLab);
    for (const QAction* view : all->views->actions())
        QObject::connect(view, &QAction::triggered, all->lab, closeLab);
    QObject::connect(all->activity, &ActivityPanel::shellChanged, all->lesson, &LessonPanel::setShell);
    return all;
}

} // namespace

MainWindow::MainWindow(Engine& engine, Theme& theme, QSettings& settings, const WindowOptions& options)
    : m_settings(settings)
    , m_model(engine, theme, Host(options.page))
    , m_panels(makePanels(*this, settings, options))
    , m_page(new PanelsPage(*m_panels))
    , m_header(new HeaderBar(*m_panels, *m_page))
{
    setWindowTitle("Mini Kafka");
    setWindowIcon(Theme::appIcon());
    setMinimumSize(940, 470); // A full-HD screen at 200% is 960 by 540, and its task bar and our title bar need room.
    setMenuWidget(m_header);
    setCentralWidget(m_pages);
    m_pages->addWidget(m_page);

    // A shortcut works only while a visible widget has its action. The menus are hidden while presenting, so the window
    // itself takes every action that has a shortcut.
    QList<QAction*> shortcuts = findChildren<QAction*>();
    shortcuts.removeIf(
        [](const QAction* it) { return it->shortcut().isEmpty() || it->shortcutContext() != Qt::WindowShortcut; });
    addActions(shortcuts);
    for (QAction* action : shortcuts) {
        QList<QKeySequence> keys = action->shortcuts();
        for (QKeySequence& key : keys)
            key = m_model.host().keysFor(key);
        action->setShortcuts(keys);
    }

    m_pages->addWidget(makePresenterPage(*m_panels, m_presenterArea));
    pointAtNeededControls(m_model, this);
    takeDroppedFiles(*m_panels);

    connect(m_panels->present, &QAction::triggered, this, [this] { setPresenting(!m_model.isPresented()); });
    connect(m_panels->find->openAction(), &QAction::triggered, this, [this] {
        if (m_model.isPresented()) { // The presenter's page has no place for the Find panel.
            setPresenting(false);
            m_panels->find->openAction()->trigger();
        }
    });
    connect(&m_model, &WindowModel::updated, this, &MainWindow::adapt);
    connect(screen(), &QScreen::geometryChanged, this, &MainWindow::fitFontsToScreen); // A tab is its own screen.
    restoreSettings();
    restoreSize();
    adapt();
    m_page->placeLab();
    setFocus();
    start(options);
}

MainWindow::~MainWindow()
{
    saveSettings();
    // The panels use the model, so they must be destroyed before it. The console goes first: it watches the others.
    delete m_panels->console;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::start(const WindowOptions& options)
{
    Engine& engine = m_model.engine();
    if (options.http && engine.features().httpPort)
        engine.startPort(PortKind::Http, options.httpPort);
    if (options.remote)
        engine.connectTo(*options.remote);
    else
        m_panels->folders->openAtStart(options.folder);
    if (options.shares)
        m_panels->share->share(options.httpPort);

    if (options.kafkaPort)
        engine.startPort(PortKind::Kafka, *options.kafkaPort);
    engine.inClassroom([file = options.defaultFolder.parent_path() / "progress.json"](Classroom& room) {
        return room.keepProgressIn(file);
    });
    m_panels->course->reopenCourse();
    if (!options.lesson.empty())
        m_panels->course->openLesson(options.lesson);
    if (m_panels->address)
        m_panels->address->open();
}

void MainWindow::setPresenting(bool presents)
{
    if (presents) {
        m_settings.setValue("window/geometry", saveGeometry());
        m_stateBeforePresenting = windowState();
    }
    m_model.setPresented(presents);
    m_page->lendStage(presents ? m_presenterArea : nullptr);
    fitFontsToScreen();
    m_header->setHidden(presents);
    m_pages->setCurrentIndex(presents ? 1 : 0);
    setWindowState(presents ? Qt::WindowFullScreen : m_stateBeforePresenting);
    setFocus();
    m_page->placeLab();
    adapt();
}

void MainWindow::fitFontsToScreen()
{
    m_panels->lab->fitFonts();
    setDialogScale(this, m_model.isPresented() ? screen()->size().height() / 440.0 : 1);
    m_panels->protocol->setScale(m_model.isPresented() ? screen()->size().height() / 480.0 : 1);
    const QString large
        = m_model.isPresented() ? QString("* { font-size: %1px; }").arg(screen()->size().height() / 36) : "";
    m_panels->banner->setStyleSheet(large);
    for (QMenu* menu : findChildren<QMenu*>())
        menu->setStyleSheet(large);
    m_panels->stage->adaptToPresenting();
}

void MainWindow::adapt()
{
    m_header->adapt();
    m_page->adapt();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const transfer::JobState& job = m_model.snapshot().transfers.file;
    if (!job.isRunning || !job.progress.hasAppended || std::exchange(m_isQuitting, false))
        return;
    event->ignore();
    const Question question{"Quit during an import?",
                            "The records that have been appended to " + oneLine(shortened(job.topic, 60))
                                + " stay, and the rest never come.",
                            "Quit"};
    askToDestroy(this, question, [this] {
        m_isQuitting = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

void MainWindow::restoreSettings()
{
    m_model.selectTopic(m_settings.value("window/topic").toString().toStdString());
    m_panels->charts->setAxis(m_settings.value("charts/byTime").toBool() ? ChartAxis::ByTime : ChartAxis::ByAction);
    const int shell = m_settings.value("activity/shell", static_cast<int>(m_panels->options.shell)).toInt();
    m_panels->activity->setSpelling(static_cast<Shell>(std::clamp(shell, 0, 2)),
                                    m_settings.value("activity/console").toBool());
    m_panels->console->setHistory(m_settings.value("console/history").toStringList());
    m_page->splitter().restoreState(m_settings.value("window/splitter").toByteArray());
}

void MainWindow::restoreSize()
{
    if (m_model.host().page()) {
        setWindowFlag(Qt::FramelessWindowHint);
        setWindowState(Qt::WindowFullScreen);
    } else if (!restoreGeometry(m_settings.value("window/geometry").toByteArray())) {
        constexpr QSize wanted(1280, 720);
        constexpr QSize frame(16, 48); // A guess: the frame's true size is known only once the window is shown.
        const QSize room = screen()->availableSize();
        resize(wanted.boundedTo(room));
        if ((wanted + frame).boundedTo(room) != wanted + frame)
            setWindowState(Qt::WindowMaximized);
    }
}

void MainWindow::saveSettings()
{
    const auto save = [this](const char* key, const QVariant& value) {
        // Compared with what this window saved, because another window may share the settings.
        if (std::exchange(m_saved[key], value) != value)
            m_settings.setValue(key, value);
    };
    if (!m_model.isPresented()) // Otherwise the next run would open in full screen, with no visible way to leave it.
        save("window/geometry", saveGeometry());
    save("window/splitter", m_page->splitter().saveState());
    if (!m_model.workspaceTopic().empty())
        save("window/topic", toQt(m_model.workspaceTopic()));
    save("charts/byTime", m_panels->charts->axis() == ChartAxis::ByTime);
    save("activity/shell", static_cast<int>(m_panels->activity->shell()));
    save("activity/console", m_panels->activity->showsConsole());
    save("console/history", m_panels->console->history());
}

} // namespace minikafka::ui
