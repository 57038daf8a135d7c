// Shows an import or export while it runs, whoever started it. Afterwards the banner shows the outcome. The actions
// that start them go in the File menu.
#pragma once

#include "ui/kit/banner.h"
#include "ui/panels/topics/topics_panel.h"

#include <QElapsedTimer>
#include <QProgressBar>

namespace minikafka::ui {

class TransferBar final : public QFrame {
public:
    TransferBar(WindowModel& model, Banner& banner);

    /// Imports a file that is dropped on `target`. Dropped on a topic in the list, it goes to that topic. Below the
    /// list, it goes to a new topic. Anywhere else, it goes to the topic on stage.
    void acceptDrops(QWidget* target, const TopicsPanel* topics);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;

    /// An empty `topic` means a new topic.
    void offerImport(const QString& file, const std::string& topic);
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
    const TopicsPanel* m_topics = nullptr;
    QLabel* m_hint = nullptr; ///< Says where a dragged file would go.
};

} // namespace minikafka::ui
