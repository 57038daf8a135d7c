// A plain table of text, with no grid.
#pragma once

#include <QTableView>

namespace minikafka::ui {

[[nodiscard]] QTableView* makeTable(const QString& name, QAbstractItemModel* model);

} // namespace minikafka::ui
