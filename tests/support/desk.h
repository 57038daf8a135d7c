// The real window on a scratch folder, and a user's hands.
#pragma once

#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/scratch.h"
#include "tests/support/raw_client.h"
#include "ui/shell/main_window.h"
#include "ui/stage/topic/stage_view.h"

#include <QSettings>

namespace minikafka::testing {

class Desk {
public:
    Scratch folder; ///< The data folder is "data" in it.
    Platform platform = desktopPlatform({.share = {guestHost}});
    Path settingsFile = folder / "settings.ini";
    ui::BrowserPage* page = nullptr;
    ui::Theme theme;
    std::unique_ptr<QSettings> settings;
    std::unique_ptr<Engine> engine;
    std::unique_ptr<ui::MainWindow> window;

    /// Closes the window, if it is open, and opens it as a new run of the program would.
    void open(int httpPort = 0);
    void close();
    /// Waits until every command has had its effect and nothing moves.
    void settle() const;

    /// The visible widget of this accessible name, in the open dialog if there is one.
    template <class Widget = QWidget>
    [[nodiscard]] Widget* find(const QString& name) const
    {
        for (Widget* widget : front()->findChildren<Widget*>()) {
            if (widget->accessibleName() == name && widget->isVisible())
                return widget;
        }
        qFatal("Nothing visible is called \"%s\".", qPrintable(name));
    }
    [[nodiscard]] QWidget* front() const;

    void click(const QString& name) const;
    void type(const QString& name, const QString& text) const;
    /// Types into the open dialog and presses Enter.
    void answer(const QString& text) const;
    /// Triggers the menu item whose text, without its "&", starts so.
    void choose(const QString& text) const;
    void press(const QKeySequence& keys) const;
    /// Answers the open file dialog.
    void pickFile(const Path& path) const;

    [[nodiscard]] ui::StageView& stage() const { return *window->findChild<ui::StageView*>(); }
    [[nodiscard]] const Snapshot& snapshot() const { return window->model().snapshot(); }
    [[nodiscard]] const ViewSnapshot& shown() const { return window->model().shown(); }
    /// As drawn.
    [[nodiscard]] ui::LaneScene lane(const std::string& group) const;
    [[nodiscard]] QString banner() const;
    /// The controls that are smaller than their content, or reach outside their parent.
    [[nodiscard]] QStringList clipped() const;
    /// Of the newest entry in Activity.
    [[nodiscard]] QString activity(int role = Qt::DisplayRole) const;
    [[nodiscard]] QString url(const QString& path) const;
};

} // namespace minikafka::testing
