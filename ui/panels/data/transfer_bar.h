// Shows an import or export while it runs, whoever started it. Afterwards the banner shows the outcome. The actions
// that start them go in the File menu.
#pragma once

#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

#include <QElapsedTimer>
#include <QProgressBar>

namespace minikafka::ui {

class TransferBar final : public QFrame {
public:
    TransferBar(WindowModel& model, Banner& banner);

    /// An empty `topic` means a new topic.
    void offerImport(const QString& file, const std::string& topic);

private:
    void askToImport();
    void askToExport(const char* suffix, transfer::Format format);
    void showSnapshot();

    WindowModel& m_model;
    Banner& m_banner;
    ElidedLabel* m_doing = new ElidedLabel;
    QProgressBar* m_progress = withName(new QProgressBar, "Progress");
    QAction* m_import = addCommand(this, "&Import records…", {"Ctrl+I"}, {}, [this] { askToImport(); });
    QList<QAction*> m_exports{
        addCommand(this, "Export as &JSON Lines…", {}, {}, [this] { askToExport("jsonl", transfer::Format::Json); }),
        addCommand(this, "E&xport as CSV…", {}, {}, [this] { askToExport("csv", transfer::Format::Csv); })};
    int m_reported = 0; ///< The number of the last job whose outcome the banner has shown.
    int m_followed = 0; ///< The number of the last job whose topic has been put on stage.
    QElapsedTimer m_running;
};

} // namespace minikafka::ui
