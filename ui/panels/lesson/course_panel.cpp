#include "ui/panels/lesson/course_panel.h"

#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"
#include "ui/panels/consumer/groups.h"

#include <QRegularExpression>

namespace minikafka::ui {
namespace {

enum Role { StandingRole = Qt::UserRole, IsOpenRole };

class CourseDelegate final : public CanvasDelegate {
public:
    using CanvasDelegate::CanvasDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override
    {
        const QRect text
            = QFontMetrics(Theme::font(12)).boundingRect(0, 0, textWidth, 0, Qt::TextWordWrap, index.data().toString());
        return {60, text.height() + 11};
    }

    void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = canvas.colours;
        const bool isOpen = index.data(IsOpenRole).toBool();
        const bool hasKeys = option.state.testFlag(QStyle::State_HasFocus);
        if (isOpen || hasKeys || option.state.testFlag(QStyle::State_MouseOver))
            canvas.drawBox(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 7,
                           hasKeys ? QPen(colours.link) : Qt::NoPen, isOpen ? colours.selection : colours.border);
        const QRect mark(4, option.rect.top() + 5, 18, 16);
        const auto standing = static_cast<Standing>(index.data(StandingRole).toInt());

        if (standing >= Standing::Shown)
            canvas.drawTick(QRectF(mark).center(), standing == Standing::Solved ? 10 : 7,
                            standing == Standing::Solved ? colours.good : colours.disabled);
        else if (index.row() + 1 < index.model()->rowCount())
            canvas.write(mark, Qt::AlignCenter, QString::number(index.row() + 1), Theme::font(12),
                         standing == Standing::Begun ? colours.link : colours.muted);
        canvas.write(QRect(25, option.rect.top(), textWidth, option.rect.height()), Qt::AlignVCenter | Qt::TextWordWrap,
                     index.data().toString(), Theme::font(12), colours.text);
    }

private:
    static constexpr int textWidth = 122;
};

} // namespace

CoursePanel::CoursePanel(WindowModel& model, QSettings& settings) : m_model(model), m_settings(settings)
{
    auto* heading = new ElidedLabel("LESSONS", "muted", Theme::font(11, QFont::DemiBold));
    heading->setContentsMargins(8, 4, 0, 4);
    setUpBareList(m_list, "Lessons", new CourseDelegate(model.theme(), this));
    m_list->setFocusPolicy(Qt::TabFocus);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    addMenuActions();

    layOut(this, makeColumn({heading, m_list}, 2));

    const auto choose = [this](const QModelIndex& index) {
        if (!index.data(IsOpenRole).toBool())
            actions().at(index.row())->trigger();
    };
    connect(m_list, &QListView::clicked, this, choose);
    connect(m_list, &QListView::activated, this, choose);
    connect(&model, &WindowModel::updated, this, &CoursePanel::showSnapshot);
}

/// The first actions are the list's rows, in the same order.
void CoursePanel::addMenuActions()
{
    for (const LessonPtr& lesson : builtInLessons()) {
        const QString title = toQt(lesson->title) + (m_model.canPlay(*lesson) ? "" : " (needs the desktop app)");
        m_list->addItem(title);
        addCommand(this, QString("%1  %2").arg(m_list->count()).arg(title), {}, {},
                   [this, id = lesson->id] { openLesson(id); });
    }
    m_list->addItem("Free sandbox");
    addCommand(this, "Free &sandbox", {}, {}, [this] {
        const Script start{{1, {command::CreateTopic{}, "orders"}},
                           {2, {command::CreateGroup{}, "orders", std::string(firstGroupName)}}};
        m_model.engine().inClassroom([start](Classroom& room) { return room.openSandbox(start); });
    });
    addSeparator(this);
    addCommand(this, "&Open a lesson file…", {}, {}, [this] {
        m_model.host().askForFile(this, "Open a lesson", "Lessons (*.md *.markdown *.txt)",
                                  [this](const QString& path) { openLesson(path.toStdString()); });
    });
    addCommand(this, "Step through a s&cript…", {}, {}, [this] {
        m_model.host().askForFile(this, "Step through a script", "Scripts (*.txt)", [this](const QString& path) {
            m_model.engine().inClassroom(
                [file = path.toStdString()](Classroom& room) { return room.openScript(file); });
        });
    });
    m_leave = addCommand(this, "&Leave the sandbox", {"Ctrl+W"}, "Go back to your own topics",
                         [this] { m_model.inClassroom(&Classroom::leave); });
    addSeparator(this);
    addCommand(this, "&Export my work…", {}, {}, [this] { askToExport(); });
    addCommand(this, "&Forget my progress…", {}, {}, [this] {
        const Question question{"Forget your progress?",
                                "Every lesson on this computer will be as new, for the next student. Files that you "
                                "have exported stay as they are.",
                                "Forget"};
        askToDestroy(this, question, [this] {
            m_settings.remove("lessons/student");
            m_model.engine().inClassroom(&Classroom::forgetProgress);
        });
    });
}

/// The whole course in one menu would be taller than a projector's screen.
void CoursePanel::fillMenu(QMenu* menu, QAction* lab) const
{
    constexpr auto parts = std::to_array<std::pair<const char*, qsizetype>>({{"The lo&g", 8},
                                                                             {"On &disk", 13},
                                                                             {"Why it is f&ast", 15},
                                                                             {"Sharing the &work", 21},
                                                                             {"&Replication", 25},
                                                                             {"Real cl&ients", 26},
                                                                             {"The cl&uster", 29},
                                                                             {"Today's &groups", 32},
                                                                             {"&Services and transactions", 40}});
    qsizetype done = 0;
    for (const auto& [title, lastLesson] : parts) {
        menu->addMenu(title)->addActions(actions().mid(done, lastLesson - done));
        done = lastLesson;
    }
    menu->addSeparator();
    menu->addAction(lab);
    menu->addActions(actions().mid(done));
}

QWidget* CoursePanel::makeOffer()
{
    auto* card = new Card("New to Kafka?");
    card->setObjectName("offer");
    card->body()->addWidget(paragraph("The first lesson takes a few minutes, in a sandbox where nothing can go wrong.",
                                      "", Theme::font(12)));
    QAction* start = addCommand(card, "Start lesson 1", {}, "A log, not a queue",
                                [this] { openLesson(builtInLessons().front()->id); });
    QAction* later
        = addCommand(card, "Not now", {}, "The lessons stay in the Lessons menu", [this] { withdrawOffer(); });
    card->addRow({{buttonFor(start, start->text(), "primary"), 1}, buttonFor(later, later->text())});
    if (m_settings.value("lessons/offered").toBool())
        card->hide();
    return card;
}

void CoursePanel::withdrawOffer()
{
    m_offer->hide();
    m_settings.setValue("lessons/offered", true);
}

void CoursePanel::openLesson(const std::string& name)
{
    m_model.engine().inClassroom([name](Classroom& room) { return room.openLesson(name); });
}

void CoursePanel::askToExport()
{
    const Question question{"Export my work",
                            "One file holds your predictions and your solutions to every lesson, for your teacher to "
                            "replay. What is your name?",
                            m_model.host().page() ? "Download" : "Choose a file…"};
    askText(this, question, m_settings.value("lessons/student").toString(),
            [this](const std::string& name) -> Result<void> {
                constexpr std::size_t longestName = 200;
                if (name.empty() || name.size() > longestName)
                    return refuse("Type your name, in at most 200 bytes.");
                m_settings.setValue("lessons/student", toQt(name));
                static const QRegularExpression unsafe("[^\\p{L}\\p{N}]+");
                const QString file
                    = toQt(name).replace(unsafe, " ").append(" kafka work").trimmed().replace(unsafe, "-") + ".json";
                const auto save = [this, name](const QString& path) {
                    m_model.engine().inClassroom(
                        [name, target = path.toStdString()](Classroom& room) { return room.exportWork(target, name); });
                };
                QMetaObject::invokeMethod(
                    this, [this, file, save] { m_model.host().askWhereToSave(this, "Export my work", file, save); },
                    Qt::QueuedConnection);
                return {};
            });
}

void CoursePanel::showSnapshot()
{
    const Snapshot& snapshot = m_model.snapshot();
    m_leave->setEnabled(snapshot.sandbox.has_value());
    if (snapshot.lesson && !m_offer->isHidden())
        withdrawOffer();

    constexpr std::array words{"", "Begun", "Finished, with a solution shown", "Solved"};
    for (std::size_t row = 0; row < snapshot.course.size(); ++row) {
        QListWidgetItem* item = m_list->item(static_cast<int>(row));
        const auto standing = static_cast<std::size_t>(snapshot.course[row]);
        const bool wasOpen = item->data(IsOpenRole).toBool();
        item->setData(StandingRole, static_cast<int>(standing));
        item->setData(IsOpenRole, snapshot.lesson && snapshot.lesson->lesson == builtInLessons().at(row));
        item->setData(Qt::AccessibleDescriptionRole, words.at(standing));
        item->setToolTip(words.at(standing));
        if (item->data(IsOpenRole).toBool() && !wasOpen)
            m_list->scrollToItem(item);
    }
    m_list->item(m_list->count() - 1)->setData(IsOpenRole, snapshot.sandbox && !snapshot.lesson);
}

} // namespace minikafka::ui
