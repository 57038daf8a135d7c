#include "ui/panels/activity/activity_panel.h"

#include "ui/kit/choice_menu.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QTextLayout>

namespace minikafka::ui {
namespace {

constexpr int indent = 15;
constexpr int commandPitch = 14;
constexpr int gap = 13;

/// Wraps between words, or inside one that is too long, and draws the text if given a painter. Returns its height.
int wrap(const QString& text, const QFont& font, QRect room, QPainter* painter = nullptr)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(Qt::LeftToRight);
    QTextLayout layout(text, font);
    layout.setTextOption(option);
    const int pitch = font.pixelSize() + 4;
    int height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine(), height += pitch) {
        line.setLineWidth(room.width());
        line.setPosition(QPointF(0, height));
    }
    layout.endLayout();
    if (painter)
        layout.draw(painter, room.topLeft());
    return height;
}

int widthOfTag(const QString& tag)
{
    return tag.isEmpty() ? 0 : QFontMetrics(Theme::font(11)).horizontalAdvance(tag) + 6;
}

} // namespace

/// Paints one event: a headline, the sentence that explains it, and its curl command in a box.
class ActivityDelegate final : public CanvasDelegate {
public:
    ActivityDelegate(WindowModel& window, const ActivityModel& activity, QListView* list)
        : CanvasDelegate(window.theme(), list)
        , m_window(window)
        , m_activity(activity)
        , m_list(list)
    {
        connect(&activity, &ActivityModel::modelReset, this, [this] { m_heights.clear(); });
        connect(&activity, &ActivityModel::dataChanged, this,
                [this](const QModelIndex& index, const QModelIndex& last) {
                    if (index != last || sizeHint({}, index).height() != m_list->visualRect(index).height())
                        Q_EMIT sizeHintChanged(index);
                });
        connect(&window, &WindowModel::topicChanged, this, [this] { Q_EMIT sizeHintChanged({}); });
    }

    /// Empty if the row has no command.
    [[nodiscard]] QRect commandRect(const QModelIndex& index) const
    {
        if (!index.isValid() || !m_activity.hasCommand(m_activity.entryAt(index.row())))
            return {};
        const Heights heights = heightsOf(index);
        return {indent - 2, m_list->visualRect(index).top() + heights.headline + heights.sentence + 4, textWidth() + 2,
                heights.command};
    }

    /// The box of this entry shows "Copied". Use 0 for no entry.
    void setCopied(std::uint64_t entryId)
    {
        m_copied = entryId;
        m_list->viewport()->update();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override
    {
        const Heights heights = heightsOf(index);
        return {1, heights.headline + heights.sentence + (heights.command > 0 ? heights.command + 4 : 0) + gap};
    }

    void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto& [painter, colours] = canvas;
        const ActivityEntry& entry = m_activity.entryAt(index.row());
        const int top = option.rect.top();

        // A dot for an action, in its group's colour; a triangle for trouble.
        if (entry.tone == ActivityEntry::Tone::Normal)
            canvas.drawCircle({4.5, top + 8.5}, 4, Qt::NoPen,
                              entry.group ? m_window.colourOf(*entry.group) : colours.text);
        else
            canvas.fillPolygon({QPointF(5, top + 3), QPointF(0, top + 13), QPointF(10, top + 13)},
                               entry.tone == ActivityEntry::Tone::Problem ? colours.warning : colours.danger);

        const QString tag = tagOf(entry);
        painter.setPen(colours.text);
        wrap(index.data().toString(), m_headlineFont, {indent, top, textWidth() - widthOfTag(tag), 0}, &painter);
        painter.setPen(colours.muted);
        wrap(index.data(ActivityModel::SentenceRole).toString(), Theme::font(12),
             {indent, top + heightsOf(index).headline, textWidth(), 0}, &painter);
        canvas.write(QRect(indent, top, textWidth(), 17), Qt::AlignRight | Qt::AlignVCenter, tag, Theme::font(11),
                     colours.muted);

        if (m_activity.hasCommand(entry))
            paintCommand(canvas, index, option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus));
    }

private:
    struct Heights {
        int headline = 0;
        int sentence = 0;
        int command = 0;
    };

    [[nodiscard]] Heights heightsOf(const QModelIndex& index) const
    {
        const ActivityEntry& entry = m_activity.entryAt(index.row());
        const QString tag = tagOf(entry);
        const std::size_t inputs
            = qHashMulti(0, textWidth(), tag, std::hash<std::string>()(entry.narration.headline),
                         std::hash<std::string>()(entry.narration.sentence), static_cast<int>(m_activity.shell()),
                         m_activity.baseUrl().size(), m_activity.showsConsole());
        if (m_heights.size() > 2 * Journal::maxEntries)
            m_heights.erase(m_heights.begin());
        auto& [known, heights] = m_heights[entry.id];
        if (std::exchange(known, inputs) != inputs) {
            heights.headline
                = wrap(index.data().toString(), m_headlineFont, {0, 0, textWidth() - widthOfTag(tag), 0}) + 2;
            heights.sentence
                = wrap(index.data(ActivityModel::SentenceRole).toString(), Theme::font(12), {0, 0, textWidth(), 0});
            heights.command
                = m_activity.hasCommand(entry) ? (commandPitch * static_cast<int>(commandLines(index).size())) + 9 : 0;
        }
        return heights;
    }

    /// Names the event's origin, and its topic if that topic is not on stage.
    [[nodiscard]] QString tagOf(const ActivityEntry& entry) const
    {
        QStringList parts;
        if (!entry.topic.empty() && entry.topic != m_window.topicName()
            && entry.narration.headline.find(entry.topic) == std::string::npos)
            parts << oneLine(shortened(entry.topic, 10));
        if (isOutside(entry.origin))
            parts << (entry.origin == Origin::Http ? "HTTP" : "Kafka");
        return parts.join(" · ");
    }

    /// Breaks the command into at most three lines. The start of the URL is shown as "…", but is copied in full.
    [[nodiscard]] QStringList commandLines(const QModelIndex& index) const
    {
        QString command = oneLine(index.data(ActivityModel::CommandRole).toString().left(300).toStdString());
        command.replace(toQt(m_activity.baseUrl() + "/topics"), "…");
        const QFontMetrics metrics(m_commandFont);
        const int room = textWidth() - 11;
        static const QRegularExpression breakPoint("(?<=[?&,| ])");
        QStringList lines;
        while (lines.size() < 2 && metrics.horizontalAdvance(command) > room) {
            const qsizetype fitting = metrics.elidedText(command, Qt::ElideRight, room).size();
            const qsizetype beforeBody = command.indexOf(" -d ");
            const qsizetype natural
                = beforeBody > 0 && beforeBody <= fitting ? beforeBody : command.lastIndexOf(breakPoint, fitting);
            const qsizetype cut = natural > fitting / 3 ? natural : fitting;
            lines << command.left(cut);
            command = command.mid(cut);
        }
        return lines << metrics.elidedText(command, Qt::ElideRight, room);
    }

    [[nodiscard]] int textWidth() const { return m_list->viewport()->width() - indent - 3; }

    void paintCommand(const Canvas& canvas, const QModelIndex& index, bool isActive) const
    {
        const auto& [painter, colours] = canvas;
        QRect box = commandRect(index);
        canvas.drawBox(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, isActive ? QPen(colours.outline) : Qt::NoPen,
                       colours.field);
        box.adjust(7, 0, -6, 0);

        for (QRect row(box.left(), box.top() + 4, box.width() + 6, commandPitch);
             const QString& line : commandLines(index)) {
            canvas.write(row, Qt::AlignVCenter, line, m_commandFont, colours.text);
            row.translate(0, commandPitch);
        }

        const bool isCopied = m_copied == m_activity.entryAt(index.row()).id;
        if (isActive || isCopied) {
            painter.setFont(Theme::font(11, QFont::DemiBold));
            const QString word = isCopied ? " Copied" : " Copy";
            const QRect place = painter.boundingRect(box.adjusted(0, 4, 0, 0), Qt::AlignRight, word);
            painter.fillRect(place, colours.field);
            painter.setPen(isCopied ? colours.good : colours.link);
            painter.drawText(place, Qt::AlignRight, word);
        }
    }

    WindowModel& m_window;
    const ActivityModel& m_activity;
    QListView* m_list;
    QFont m_headlineFont = Theme::font(13, QFont::DemiBold);
    QFont m_commandFont = Theme::monoFont(11);
    std::uint64_t m_copied = 0;
    /// A cache by entry id. The list asks for every row's height whenever a row is added, and wrapping text is slow.
    mutable std::map<std::uint64_t, std::pair<std::size_t, Heights>> m_heights;
};

ActivityPanel::ActivityPanel(WindowModel& model)
    : m_model(model)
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

    QLabel* nothingYet
        = paragraph("Whatever happens to the log is told here, whoever did it.", "muted", Theme::font(12));
    nothingYet->setMinimumHeight(1); // Under a long lesson there is little room.
    m_list->setMinimumHeight(1);

    layOut(this, makeColumn({nothingYet, {m_list, 1}, makeFooter()}));
    setSpelling(Shell::Bash, false);

    m_copiedTimer.setSingleShot(true);
    connect(&m_copiedTimer, &QTimer::timeout, this, [this] { m_delegate->setCopied(0); });
    connect(m_list, &QListView::clicked, this, &ActivityPanel::copyCommand);
    connect(m_list, &QListView::activated, this, &ActivityPanel::copyCommand);
    connect(&model, &WindowModel::folderChanged, m_activity, &ActivityModel::clear);
    connect(&model, &WindowModel::wentBack, m_activity, &ActivityModel::clear);
    connect(&model, &WindowModel::activityArrived, this, &ActivityPanel::take);
    connect(&model, &WindowModel::updated, this, [this, nothingYet] {
        m_activity->setSpelling(m_model.baseUrl(), shell(), showsConsole());
        nothingYet->setVisible(m_activity->rowCount() == 0);
    });
}

QLayout* ActivityPanel::makeFooter()
{
    auto* menu = new ChoiceMenu({}, this);
    for (const Shell choice : {Shell::Bash, Shell::Cmd, Shell::PowerShell})
        menu->addChoice(
            "curl for " + shellName(choice), [this, choice] { setSpelling(choice, false); },
            [this, choice] { return !showsConsole() && shell() == choice; });
    menu->addChoice("Console lines", [this] { setSpelling(shell(), true); }, [this] { return showsConsole(); });
    m_spelling = menuButton(menu, "Show commands as", "quiet");
    m_spelling->setToolTip("How each action is spelled, for copying");
    if (m_model.host().page())
        m_spelling->hide();

    m_save = addCommand(this, "Save what was done as a scrip&t…", {"Ctrl+S"},
                        "Save what was done as console lines that replay it", [this] {
                            m_model.host().askWhereToSave(
                                this, "Save as a script", "class.txt", [this](const QString& path) {
                                    m_model.engine().inClassroom(
                                        [file = path.toStdString()](Classroom& room) { return room.saveScript(file); });
                                });
                        });
    return makeRow({m_spelling, stretcher(), buttonFor(m_save, "Save script", "quiet")}, 1);
}

void ActivityPanel::setSpelling(Shell shell, bool showsConsole)
{
    showsConsole = showsConsole || m_model.host().page(); // curl cannot reach a tab.
    m_activity->setSpelling(m_model.baseUrl(), shell, showsConsole);
    m_spelling->setText(showsConsole ? "Console lines" : "curl for " + shellName(shell));
    Q_EMIT shellChanged(shell);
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
    copyToClipboard(command);
    m_delegate->setCopied(m_activity->entryAt(index.row()).id);
    m_copiedTimer.start(1500);
}

} // namespace minikafka::ui
