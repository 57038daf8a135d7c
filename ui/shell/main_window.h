// The window. It puts the header above one of two pages, opens what the command line asks for, and remembers how the
// user left things.
#pragma once

#include "ui/kit/layout.h"
#include "ui/model/window_model.h"

#include <QMainWindow>
#include <QSettings>
#include <QStackedWidget>

namespace minikafka::ui {

class HeaderBar;
struct Panels;
class PanelsPage;

/// How the window starts. The command line gives most of these.
struct WindowOptions {
    Path defaultFolder;
    std::optional<Path> folder = {};
    bool http = true;
    int httpPort = 8000;
    std::string lesson = {}; ///< The name or the file of a lesson to open at once.
    std::optional<int> kafkaPort = {};
    // These two open a port to the network, so the window never remembers them from an earlier run.
    bool shares = false;
    std::optional<remote::RemoteOptions> remote = {}; ///< A real cluster to show in place of the folder.
    BrowserPage* page = nullptr;                      ///< Only in a browser.
    Shell shell = Shell::Bash; ///< Commands are spelled for this shell until the user chooses another.
};

class MainWindow final : public QMainWindow {
public:
    MainWindow(Engine& engine, Theme& theme, QSettings& settings, const WindowOptions& options);
    ~MainWindow() override;

    [[nodiscard]] WindowModel& model() { return m_model; }
    /// Stores the settings that have changed. The destructor calls it too.
    void saveSettings();

private:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { adapt(); }

    void start(const WindowOptions& options);
    void setPresenting(bool presents);
    void fitFontsToScreen();
    void adapt();
    void restoreSettings();
    void restoreSize();

    QSettings& m_settings;
    WindowModel m_model;
    std::unique_ptr<Panels> m_panels;
    PanelsPage* m_page;
    HeaderBar* m_header;
    QStackedWidget* m_pages = new QStackedWidget;
    QBoxLayout* m_presenterArea = makeColumn(); ///< Where the banner and the stage go while the window presents.
    Qt::WindowStates m_stateBeforePresenting;
    QVariantHash m_saved;
    bool m_isQuitting = false;
};

} // namespace minikafka::ui
