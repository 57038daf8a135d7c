#include "ui/panels/activity/activity_panel.h"

#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"
#include "ui/kit/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QScrollBar>

namespace minikafka::ui {

ActivityPanel::ActivityPanel(WindowModel& model)
    : m_model(model)
    , m_activity(new ActivityModel(this))
    , m_delegate(new ActivityDelegate(model, *m_activity, m_list))
{
    setUpBareList(m_list, "Activity", m_delegate);
    m_list->setModel(m_activity);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setWordWrap(true); // This makes the view ask for the heights again when its width changes.
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    addCommand(m_list, "Copy the command", QKeySequence::Copy, {}, [this] {
        copyCommand(m_list->currentIndex());
    })->setShortcutContext(Qt::WidgetShortcut);

    QLabel* nothingYet = paragraph("Whatever happens to the log is told here, whether a button or curl did it.",
                                   "muted", Theme::font(12));
    nothingYet->setMinimumHeight(1); // Under a long lesson there is little room.
    m_list->setMinimumHeight(1);

    layOut(this, makeColumn({nothingYet, {m_list, 1}, makeFooter()}));
    setShell(Shell::Bash);

    m_copiedTimer.setSingleShot(true);
    connect(&m_copiedTimer, &QTimer::timeout, this, [this] { m_delegate->setCopied(0); });
    connect(m_list, &QListView::clicked, this, &ActivityPanel::copyCommand);
    connect(m_list, &QListView::activated, this, &ActivityPanel::copyCommand);
    connect(&model, &WindowModel::folderChanged, m_activity, &ActivityModel::clear);
    connect(&model, &WindowModel::wentBack, m_activity, &ActivityModel::clear);
    connect(&model, &WindowModel::activityArrived, this, &ActivityPanel::take);
    connect(&model, &WindowModel::updated, this, [this, nothingYet] {
        m_activity->setSpelling(m_model.baseUrl(), shell());
        nothingYet->setVisible(m_activity->rowCount() == 0);
    });
}

QLayout* ActivityPanel::makeFooter()
{
    auto* menu = new QMenu(this);
    for (const auto& [name, shell] :
         {std::pair("bash", Shell::Bash), std::pair("cmd", Shell::Cmd), std::pair("PowerShell", Shell::PowerShell)})
        m_shells->addAction(
            menu->addAction(QString("curl for ") + name, this, [this, shell = shell] { setShell(shell); }));
    m_shells->addAction(menu->addAction("Console lines", this, [this] { setShowsConsole(true); }));
    for (QAction* action : m_shells->actions())
        action->setCheckable(true);
    m_spelling = menuButton(menu, "Show commands as", "quiet");
    m_spelling->setToolTip("How each action is spelled, for copying");

    m_save = addCommand(this, "Save what was done as a s&cript…", {"Ctrl+S"},
                        "Save what was done as console lines that replay it", [this] {
                            askWhereToSave(this, "Save as a script", "class.txt", [this](const QString& path) {
                                m_model.engine().inClassroom(
                                    [file = path.toStdString()](Classroom& room) { return room.saveScript(file); });
                            });
                        });
    return makeRow({m_spelling, stretcher(), buttonFor(m_save, "Save script", "quiet")}, 1);
}

void ActivityPanel::setShell(Shell shell)
{
    m_activity->setSpelling(m_model.baseUrl(), shell);
    setShowsConsole(false);
    Q_EMIT shellChanged(shell);
}

void ActivityPanel::setShowsConsole(bool shows)
{
    m_activity->setShowsConsole(shows);
    QAction* chosen = shows ? m_shells->actions().last() : m_shells->actions().at(static_cast<int>(shell()));
    chosen->setChecked(true);
    m_spelling->setText(chosen->text());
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
