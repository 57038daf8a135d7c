// The topic's files as they are on disk at this moment: a plain topic's two, or the list of a partition's and
// topic.json.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QPlainTextEdit>
#include <QTimer>

namespace minikafka::ui {

class FilesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit FilesPanel(WindowModel& model, QWidget* parent = nullptr);

    /// The button that converts the topic, or opens its settings.
    void addSettingsButton(QAction* action);

Q_SIGNALS:
    void openFailed(const QString& why);

protected:
    // The engine reads the files only while somebody looks.
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Pane {
        ElidedLabel* name = nullptr;
        ElidedLabel* size = nullptr;
        QPlainTextEdit* text = nullptr;
        FileExcerpt shown;
    };

    void showSnapshot();
    void openFolder();

    WindowModel& m_model;
    std::array<Pane, 2> m_panes;
    QHBoxLayout* m_buttons;
    QAction* m_open;
    QTimer m_rest; ///< Nobody can read sixty pages a second.
};

} // namespace minikafka::ui
