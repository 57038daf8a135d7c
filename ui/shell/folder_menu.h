// Choosing the data folder: opening another, starting a fresh one, and going back to a recent one.
// Nothing here ever deletes or empties a folder.
#pragma once

#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

#include <QSettings>

namespace minikafka::ui {

class FolderMenu final : public QObject {
public:
    /// Fresh folders are made beside `defaultFolder`.
    FolderMenu(WindowModel& model, Banner& banner, QSettings& settings, Path defaultFolder);

    /// Opens `given`, which comes from the command line. Without it, opens the folder that the user chose last.
    void openAtStart(const std::optional<Path>& given);
    /// Opens the folder that was open last. If there was none, it acts like openAtStart().
    void reopen() { openAtStart(m_lastOpen); }
    void addTo(QMenu* menu);

private:
    void open(const Path& folder, bool isChosen);
    void askForFolder();
    void openPicked(const QString& path);
    void download();
    void startFresh();
    void showSnapshot();

    WindowModel& m_model;
    Banner& m_banner;
    QSettings& m_settings;
    Path m_defaultFolder;
    std::optional<Path> m_lastOpen;
    FolderState m_shown;
    bool m_isChosen = false; ///< Whether the next run should start with the folder that is being opened.
};

} // namespace minikafka::ui
