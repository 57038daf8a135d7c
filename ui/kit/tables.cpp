#include "ui/kit/tables.h"

#include <QHeaderView>

namespace minikafka::ui {

QTableView* makeTable(const QString& name, QAbstractItemModel* model)
{
    auto* table = new QTableView;
    table->setObjectName("rowTable");
    table->setAccessibleName(name);
    table->setModel(model);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(20);
    table->verticalHeader()->setDefaultSectionSize(24);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setHighlightSections(false);
    return table;
}

void setUpBareList(QListView* list, const QString& name, QAbstractItemDelegate* delegate)
{
    list->setObjectName("bareList");
    list->setAccessibleName(name);
    list->setItemDelegate(delegate);
    list->setMouseTracking(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QScrollArea* setUpScroller(QScrollArea* scroller, const QString& objectName, QWidget* page)
{
    scroller->setObjectName(objectName);
    if (page) {
        scroller->setWidget(page);
        page->setAutoFillBackground(false);
    }
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return scroller;
}

} // namespace minikafka::ui
