// The topic's files as they are on disk now. For a plain topic, these are its log and its offsets. For a segmented
// topic, they are the list of the partition's files, and topic.json.
#pragma once

#include "ui/kit/throttle.h"
#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QPlainTextEdit>

namespace minikafka::ui {

class FilesPanel final : public QWidget {
public:
    explicit FilesPanel(WindowModel& model);

    /// The button that converts the topic, or opens its settings.
    void addSettingsButton(QAction* action);

private:
    // The engine reads the files only while this panel is visible.
    void showEvent(QShowEvent*) override { m_model.setShows(&View::showsFiles, true); }
    void hideEvent(QHideEvent*) override { m_model.setShows(&View::showsFiles, false); }

    struct Pane {
        ElidedLabel* name = nullptr;
        ElidedLabel* size = nullptr;
        QPlainTextEdit* text = nullptr;
        FileExcerpt shown;
    };

    void showSnapshot();
    void showFiles();
    void openFolder();

    WindowModel& m_model;
    std::array<Pane, 2> m_panes;
    QAction* m_open = addCommand(this, "Show the topic's &files", {}, {}, [this] { openFolder(); });
    QBoxLayout* m_buttons = makeRow({});
    Throttle m_throttle{150, [this] { showFiles(); }};
};

} // namespace minikafka::ui
