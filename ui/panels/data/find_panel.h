// Searches the topic on stage by key or by text. Choosing a match brings it on stage.
#pragma once

#include "ui/kit/tables.h"
#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QProgressBar>
#include <QStandardItemModel>

namespace minikafka::ui {

class FindPanel final : public Card {
public:
    explicit FindPanel(WindowModel& model);

    [[nodiscard]] QAction* openAction() const { return m_open; }

private:
    void open();
    void dismiss();
    void search();
    void jumpTo(int row);
    void showSnapshot();
    void showHits(const std::shared_ptr<const std::vector<transfer::Hit>>& hits);

    WindowModel& m_model;
    QAction* m_open = addCommand(this, "Find records…", QKeySequence::Find, {}, [this] { open(); });
    QLineEdit* m_field = withName(new QLineEdit, "Text to find");
    QCheckBox* m_byKey = withName(new QCheckBox("Exact key"), "Exact key");
    QStandardItemModel* m_rows = new QStandardItemModel(0, 2, this);
    QTableView* m_table = makeTable("Matches", m_rows);
    QLabel* m_status = withName(paragraph({}, "muted"), "Found");
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_go = withName(new QPushButton, "Find or stop");
    std::shared_ptr<const std::vector<transfer::Hit>> m_hits;
    int m_search = 0;                      ///< The number of the search whose matches are listed.
    int m_outdated = 0;                    ///< The number of the last search on a broker that has left the stage.
    std::optional<transfer::Hit> m_wanted; ///< A match to reveal as soon as its partition is on stage.
};

} // namespace minikafka::ui
