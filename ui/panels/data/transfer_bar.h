// Shows an import or export while it runs, whoever started it, and then hands its outcome to the banner. Its actions,
// which start them, go in the File menu.
#pragma once

#include "ui/kit/banner.h"
#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QElapsedTimer>

class QProgressBar;

namespace minikafka::ui {

class TransferBar final : public QFrame {
    Q_OBJECT

public:
    TransferBar(WindowModel& model, Banner& banner, QWidget* parent = nullptr);

    /// With no `topic`, into a new one.
    void offerImport(const QString& file, const std::string& topic);

private:
    void askToExport(const char* suffix, transfer::Format format);
    void showSnapshot();

    WindowModel& m_model;
    Banner& m_banner;
    ElidedLabel* m_doing;
    QProgressBar* m_progress;
    QAction* m_import;
    QList<QAction*> m_exports;
    int m_told = 0;     ///< The number of the last job whose outcome has been.
    int m_followed = 0; ///< Of the last whose topic has been put on stage.
    QElapsedTimer m_running;
};

} // namespace minikafka::ui
