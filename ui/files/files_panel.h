// The topic's two files as they are on disk at this moment.
#pragma once

#include "ui/common/widgets.h"
#include "ui/common/window_model.h"

#include <QPlainTextEdit>
#include <QTimer>

namespace minikafka::ui {

class FilesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit FilesPanel(WindowModel& model, QWidget* parent = nullptr);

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
    QAction* m_open;
    QTimer m_rest; ///< Nobody can read sixty pages a second.
};

} // namespace minikafka::ui
