// Searches the topic on stage by key or by text. Choosing a match brings it on stage.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

class QLineEdit;
class QProgressBar;
class QStandardItemModel;
class QTableView;

namespace minikafka::ui {

class FindPanel final : public Card {
    Q_OBJECT

public:
    explicit FindPanel(WindowModel& model, QWidget* parent = nullptr);

    [[nodiscard]] QAction* openAction() const { return m_open; }

private:
    void open();
    void dismiss();
    void search();
    void jumpTo(int row);
    void showSnapshot();
    void showHits(const std::shared_ptr<const std::vector<transfer::Hit>>& hits);

    WindowModel& m_model;
    QAction* m_open;
    QLineEdit* m_field;
    QCheckBox* m_byKey;
    QStandardItemModel* m_rows;
    QTableView* m_table;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_go;
    std::shared_ptr<const std::vector<transfer::Hit>> m_hits;
    int m_search = 0;                      ///< The number of the one that is listed.
    int m_outdated = 0;                    ///< Of the last one on a broker that has left the stage.
    std::optional<transfer::Hit> m_wanted; ///< To reveal once its partition is on stage.
};

} // namespace minikafka::ui
