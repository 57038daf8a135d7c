// Tables, lists, panes of text and scroll areas in the window's look.
#pragma once

#include "ui/kit/canvas.h"

#include <QHeaderView>
#include <QListView>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QStyledItemDelegate>
#include <QTableView>

namespace minikafka::ui {

/// Paints the rows of a list, or the cells of a table, with smooth edges.
class CanvasDelegate : public QStyledItemDelegate {
public:
    CanvasDelegate(const Theme& theme, QWidget* view) : QStyledItemDelegate(view), m_theme(theme), m_view(view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const final;
    [[nodiscard]] int viewWidth() const { return m_view->width(); }

private:
    virtual void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const = 0;

    const Theme& m_theme;
    QWidget* m_view;
};

/// A plain table of text, with no grid.
[[nodiscard]] QTableView* makeTable(const QString& name, QAbstractItemModel* model);
/// Removes the frame and the background of a list whose rows `delegate` paints.
void setUpBareList(QListView* list, const QString& name, QAbstractItemDelegate* delegate);
/// Removes the frame of a scroll area, and lets it scroll only up and down. `page` may be null.
QScrollArea* setUpScroller(QScrollArea* scroller, const QString& objectName, QWidget* page);

/// Sets `format`, and returns how many of the line's characters get it.
using LineMarker = std::function<qsizetype(const QString& line, const Colours& colours, QTextCharFormat& format)>;

/// Read-only text in a fixed-width font. `marker` highlights the start of a line.
[[nodiscard]] QPlainTextEdit* makeTextPane(const QString& accessibleName, const Theme& theme, LineMarker marker);

} // namespace minikafka::ui
