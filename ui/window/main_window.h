// Arranges the panels, gathers their actions into menus, and remembers how the user left them.
#pragma once

#include "ui/common/window_model.h"

#include <QMainWindow>

class QBoxLayout;
class QMenuBar;
class QSettings;
class QSplitter;
class QTabWidget;

namespace minikafka::ui {

class ActivityPanel;
class Banner;
class ChartsPanel;
class ConsumerPanel;
class ElidedLabel;
class FilesPanel;
class FolderMenu;
class HttpSwitch;
class ProducerPanel;
class RecordPanel;
class StagePanel;
class TopicsPanel;

struct WindowOptions {
    Path defaultFolder;
    std::optional<Path> folder = {}; ///< From the command line.
    bool http = true;
    int httpPort = 8000;
    std::string lesson = {}; ///< To open at once: a name, or a file.
};

class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Engine& engine, Theme& theme, QSettings& settings, const WindowOptions& options);
    ~MainWindow() override;

    [[nodiscard]] WindowModel& model() { return m_model; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeHeader();
    QWidget* makeBody();
    void fillMenus(QMenuBar* bar);
    void connectNotices();
    void adaptToSize();
    void restoreSettings();

    QSettings& m_settings;
    WindowModel m_model;
    Banner* m_banner;
    FolderMenu* m_folders;
    HttpSwitch* m_http;
    TopicsPanel* m_topics;
    StagePanel* m_stage;
    ProducerPanel* m_producer;
    ConsumerPanel* m_consumer;
    ChartsPanel* m_charts;
    ActivityPanel* m_activity;
    RecordPanel* m_record;
    FilesPanel* m_files;
    ElidedLabel* m_folderName;
    QTabWidget* m_tabs;
    QSplitter* m_splitter;
    QBoxLayout* m_centre = nullptr;
    QAction* m_chartsBelow = nullptr;
    std::string m_troubledTopic; ///< The one whose files the banner speaks of.
};

} // namespace minikafka::ui
