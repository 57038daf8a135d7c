#include "ui/kit/tables.h"

#include "ui/kit/widgets.h"

#include <QSyntaxHighlighter>

namespace minikafka::ui {
namespace {

class Highlighter final : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument* document, const Theme& theme, LineMarker marker)
        : QSyntaxHighlighter(document)
        , m_theme(theme)
        , m_marker(std::move(marker))
    {
        connect(&theme, &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

private:
    void highlightBlock(const QString& line) override
    {
        QTextCharFormat format;
        const qsizetype length = m_marker(line, m_theme.colours(), format);
        setFormat(0, static_cast<int>(length), format);
    }

    const Theme& m_theme;
    LineMarker m_marker;
};

} // namespace

void CanvasDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    draw({*painter, m_theme.colours()}, option, index);
    painter->restore();
}

QTableView* makeTable(const QString& name, QAbstractItemModel* model)
{
    auto* table = withName(new QTableView, name);
    table->setObjectName("rowTable");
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

QPlainTextEdit* makeTextPane(const QString& accessibleName, const Theme& theme, LineMarker marker)
{
    auto* pane = withName(new QPlainTextEdit, accessibleName);
    pane->setReadOnly(true);
    pane->setTabChangesFocus(true);
    pane->setFont(Theme::monoFont(11));
    pane->setWordWrapMode(QTextOption::WrapAnywhere);
    new Highlighter(pane->document(), theme, std::move(marker)); // The document owns it.
    return pane;
}

} // namespace minikafka::ui
