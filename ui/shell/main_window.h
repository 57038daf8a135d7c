// Arranges the panels, gathers their actions into menus, and remembers how the user left them.
#pragma once

#include "ui/model/window_model.h"

#include <QMainWindow>

class QBoxLayout;
class QMenuBar;
class QSettings;
class QLabel;
class QPushButton;
class QSplitter;
class QStackedWidget;
class QTabWidget;

namespace minikafka::ui {

class ActivityPanel;
class Banner;
class ChartsPanel;
class ClusterSwitch;
class ConsolePanel;
class ConsumerPanel;
class CoursePanel;
class DiskPanel;
class ElidedLabel;
class FilesPanel;
class FindPanel;
class FolderMenu;
class PortSwitch;
class LabPanel;
class LeadersPanel;
class LessonPanel;
class LowerPanels;
class MembersPanel;
class Notices;
class PresenterPage;
class ProducerPanel;
class ProtocolPanel;
class RecordPanel;
class ReplicationPanel;
class ShareButton;
class StagePanel;
class TimeControls;
class TopicsPanel;
class TransferBar;

struct WindowOptions {
    Path defaultFolder;
    std::optional<Path> folder = {}; ///< From the command line.
    bool http = true;
    int httpPort = 8000;
    std::string lesson = {}; ///< To open at once: a name, or a file.
    std::optional<int> kafkaPort = {};
    bool shares = false; ///< These two are never remembered: only the command line can ask for them at the start.
    std::optional<std::string> kafkaHost = {};
    std::optional<remote::RemoteOptions> remote = {}; ///< In place of the folder.
};

class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Engine& engine, Theme& theme, QSettings& settings, const WindowOptions& options);
    ~MainWindow() override;

    [[nodiscard]] WindowModel& model() { return m_model; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    static constexpr int gap = 8;

    QWidget* makeHeader();
    QWidget* makeBody();
    void fillMenus(QMenuBar* bar);
    QWidget* makeSide();
    QWidget* makePresenterPage();
    void setPresenting(bool presents);
    void placeLab();
    void adaptToSize();
    void adaptToCluster();
    void restoreSettings();

    QSettings& m_settings;
    WindowModel m_model;
    Banner* m_banner;
    Notices* m_notices;
    FolderMenu* m_folders;
    PortSwitch* m_http;
    PortSwitch* m_kafka;
    ClusterSwitch* m_cluster;
    LeadersPanel* m_leaders;
    ShareButton* m_share;
    TransferBar* m_transfers;
    FindPanel* m_find;
    TopicsPanel* m_topics;
    StagePanel* m_stage;
    ProducerPanel* m_producer;
    ConsumerPanel* m_consumer;
    MembersPanel* m_members;
    ChartsPanel* m_charts;
    ActivityPanel* m_activity;
    RecordPanel* m_record;
    FilesPanel* m_files;
    DiskPanel* m_disk;
    ReplicationPanel* m_replication;
    ProtocolPanel* m_protocol;
    LowerPanels* m_lower;
    LabPanel* m_lab;
    TimeControls* m_time;
    CoursePanel* m_course;
    LessonPanel* m_lesson;
    ConsolePanel* m_console;
    QAction* m_present;
    QStackedWidget* m_pages;
    ElidedLabel* m_folderName;
    QTabWidget* m_tabs;
    QSplitter* m_splitter;
    QBoxLayout* m_centre = nullptr;
    QBoxLayout* m_clients = nullptr;
    QBoxLayout* m_middle = nullptr; ///< The banner, and then the lab or `m_centre`.
    QWidget* m_left = nullptr;
    QWidget* m_side = nullptr;
    QList<QAction*> m_ownBrokerActions; ///< For what a real cluster does not offer.
    bool m_isQuitting = false;
    QLabel* m_appName = nullptr;
    QPushButton* m_presentButton = nullptr;
    PresenterPage* m_presenter = nullptr;
    Qt::WindowStates m_stateBeforePresenting;
};

} // namespace minikafka::ui
