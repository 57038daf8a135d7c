// Choosing the data folder: opening another, starting a fresh one, and going back to a recent one.
// Nothing here ever deletes or empties a folder.
#pragma once

#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

#include <QMenu>
#include <QSettings>

namespace minikafka::ui {

class FolderMenu final : public QObject {
    Q_OBJECT

public:
    /// Fresh folders are made beside `defaultFolder`.
    FolderMenu(WindowModel& model, Banner& banner, QSettings& settings, Path defaultFolder, QWidget* window);

    /// `given` is the command line's. Without one, it opens the folder that was last chosen in the window.
    void openAtStart(const std::optional<Path>& given);
    /// The folder that was open last, or else as at the start.
    void reopen();
    void addTo(QMenu* menu);

private:
    void open(const Path& folder, bool isChosen);
    void askForFolder();
    void openPicked(const QString& path);
    void startFresh();
    void fillRecent(QMenu* menu);
    void showSnapshot();

    WindowModel& m_model;
    Banner& m_banner;
    QSettings& m_settings;
    Path m_defaultFolder;
    std::optional<Path> m_lastOpen;
    QWidget* m_window;
    FolderState m_shown;
    bool m_isChosen = false; ///< Whether the folder being opened should be the one to start with next time.
};

} // namespace minikafka::ui
