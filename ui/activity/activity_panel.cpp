#include "ui/activity/activity_panel.h"

#include "ui/common/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollBar>

namespace minikafka::ui {

ActivityPanel::ActivityPanel(WindowModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_activity(new ActivityModel(this))
    , m_list(new QListView)
    , m_delegate(new ActivityDelegate(model, *m_activity, m_list))
    , m_shells(new QActionGroup(this))
{
    m_list->setObjectName("bareList");
    m_list->setAccessibleName("Activity");
    m_list->setModel(m_activity);
    m_list->setItemDelegate(m_delegate);
    m_list->setMouseTracking(true);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setWordWrap(true); // Which makes the view ask for heights again when its width changes.
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    addCommand(m_list, "Copy the command", QKeySequence::Copy, {}, [this] {
        copyCommand(m_list->currentIndex());
    })->setShortcutContext(Qt::WidgetShortcut);

    QLabel* nothingYet
        = paragraph("Whatever happens to the log is told here, whether a button or curl did it.", "muted");
    nothingYet->setFont(Theme::font(12));
    auto* caption = new ElidedLabel("Copy for", "muted");
    caption->setFont(Theme::font(12));
    auto* footer = new QHBoxLayout;
    footer->setSpacing(1);
    footer->addWidget(caption, 1);
    for (const auto& [name, shell] :
         {std::pair("bash", Shell::Bash), std::pair("cmd", Shell::Cmd), std::pair("PowerShell", Shell::PowerShell)}) {
        QAction* action = addCommand(this, name, {}, QString("Spell the commands for ") + name,
                                     [this, shell = shell] { setShell(shell); });
        action->setCheckable(true);
        m_shells->addAction(action);
        footer->addWidget(buttonFor(action, name, "quiet"));
    }
    setShell(Shell::Bash);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(nothingYet);
    layout->addWidget(m_list, 1);
    layout->addLayout(footer);

    m_copiedTimer.setSingleShot(true);
    connect(&m_copiedTimer, &QTimer::timeout, this, [this] { m_delegate->setCopied(0); });
    connect(m_list, &QListView::clicked, this, &ActivityPanel::copyCommand);
    connect(m_list, &QListView::activated, this, &ActivityPanel::copyCommand);
    connect(&model, &WindowModel::folderChanged, m_activity, &ActivityModel::clear);
    connect(&model, &WindowModel::activityArrived, this, &ActivityPanel::take);
    connect(&model, &WindowModel::updated, this, [this, nothingYet] {
        m_activity->setSpelling(m_model.baseUrl(), shell());
        nothingYet->setVisible(m_activity->rowCount() == 0);
    });
}

void ActivityPanel::setShell(Shell shell)
{
    m_shells->actions().at(static_cast<int>(shell))->setChecked(true);
    m_activity->setSpelling(m_model.baseUrl(), shell);
}

void ActivityPanel::take(const std::vector<ActivityEntry>& entries)
{
    // Somebody who has scrolled down to read keeps their place.
    QScrollBar* bar = m_list->verticalScrollBar();
    const QPersistentModelIndex anchor = bar->value() > 0 && !entries.empty() ? m_list->indexAt({0, 0}) : QModelIndex();
    const int anchorTop = anchor.isValid() ? m_list->visualRect(anchor).top() : 0;
    m_activity->merge(entries);
    if (anchor.isValid()) {
        const int shift = m_list->visualRect(anchor).top() - anchorTop;
        bar->setValue(bar->value() + shift);
    }
}

void ActivityPanel::copyCommand(const QModelIndex& index)
{
    const QString command = index.data(ActivityModel::CommandRole).toString();
    if (command.isEmpty())
        return;
    QGuiApplication::clipboard()->setText(command);
    m_delegate->setCopied(m_activity->entryAt(index.row()).id);
    m_copiedTimer.start(1500);
}

} // namespace minikafka::ui
