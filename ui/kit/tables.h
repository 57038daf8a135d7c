// Tables, lists and scroll areas in the window's look.
#pragma once

#include <QListView>
#include <QScrollArea>
#include <QTableView>

namespace minikafka::ui {

/// A plain table of text, with no grid.
[[nodiscard]] QTableView* makeTable(const QString& name, QAbstractItemModel* model);
/// Removes the frame and the background of a list whose rows `delegate` paints.
void setUpBareList(QListView* list, const QString& name, QAbstractItemDelegate* delegate);
/// Removes the frame of a scroll area, and lets it scroll only up and down. `page` may be null.
QScrollArea* setUpScroller(QScrollArea* scroller, const QString& objectName, QWidget* page);

} // namespace minikafka::ui
