#include "ui/panels/lesson/course_list.h"

#include "ui/kit/tables.h"
#include "ui/kit/text.h"

#include <QGuiApplication>

namespace minikafka::ui {
namespace {

/// A chapter's row has no LessonRole, and the row of the free sandbox has no ChapterRole either.
enum CourseRole { ChapterRole = Qt::UserRole, LessonRole, StandingRole, IsOpenRole, FinishedRole, LengthRole };

bool isChapterRow(const QModelIndex& index)
{
    return index.data(ChapterRole).isValid() && !index.data(LessonRole).isValid();
}

class CourseDelegate final : public CanvasDelegate {
public:
    using CanvasDelegate::CanvasDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override
    {
        const QRect text = QFontMetrics(fontOf(index))
                               .boundingRect(0, 0, textWidthOf(index), 0, Qt::TextWordWrap, index.data().toString());
        return {60, text.height() + 11};
    }

    void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = canvas.colours;
        const bool isChapter = isChapterRow(index);
        const bool isOpen = index.data(IsOpenRole).toBool();
        const bool hasKeys = option.state.testFlag(QStyle::State_HasFocus);
        if ((isOpen && !isChapter) || hasKeys || option.state.testFlag(QStyle::State_MouseOver))
            canvas.drawBox(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 7,
                           hasKeys ? QPen(colours.link) : Qt::NoPen,
                           isOpen && !isChapter ? colours.selection : colours.border);

        const QRectF mark(4, option.rect.top() + 5, 18, 16);
        const auto standing = static_cast<Standing>(index.data(StandingRole).toInt());
        if (isChapter)
            drawChapterSigns(canvas, option.rect, index);
        else if (standing >= Standing::Shown)
            canvas.drawTick(mark.center(), standing == Standing::Solved ? 10 : 7,
                            standing == Standing::Solved ? colours.good : colours.disabled);
        else if (const QVariant lesson = index.data(LessonRole); lesson.isValid())
            canvas.write(mark, Qt::AlignCenter, QString::number(lesson.toInt() + 1), Theme::font(12),
                         standing == Standing::Begun ? colours.link : colours.muted);
        canvas.write(QRect(isChapter ? 19 : 25, option.rect.top(), textWidthOf(index), option.rect.height()),
                     Qt::AlignVCenter | Qt::TextWordWrap, index.data().toString(), fontOf(index), colours.text);
    }

private:
    static QFont fontOf(const QModelIndex& index)
    {
        return Theme::font(12, isChapterRow(index) ? QFont::DemiBold : QFont::Normal);
    }
    static int textWidthOf(const QModelIndex& index) { return isChapterRow(index) ? 104 : 122; }

    static void drawChapterSigns(const Canvas& canvas, const QRectF& row, const QModelIndex& index)
    {
        const QPolygonF down({{-3, -1.5}, {0, 1.5}, {3, -1.5}});
        const QPolygonF right({{-1.5, -3}, {1.5, 0}, {-1.5, 3}});
        canvas.drawLine((index.data(IsOpenRole).toBool() ? down : right).translated(10, row.top() + 13),
                        QPen(canvas.colours.muted, 1.4));
        const int finished = index.data(FinishedRole).toInt();
        const int length = index.data(LengthRole).toInt();
        canvas.write(QRectF(0, row.top() + 5, row.right() - 3, 16), Qt::AlignRight | Qt::AlignVCenter,
                     QString("%1/%2").arg(finished).arg(length), Theme::font(11),
                     finished == length ? canvas.colours.good
                     : finished > 0     ? canvas.colours.link
                                        : canvas.colours.muted);
    }
};

} // namespace

QString listedTitle(const Lesson& lesson, const WindowModel& model)
{
    return oneLine(shortened(lesson.title, 80)) + (model.canPlay(lesson) ? "" : " (needs the desktop app)");
}

CourseList::CourseList(WindowModel& model) : m_model(model)
{
    setUpBareList(this, "Lessons", new CourseDelegate(model.theme(), this));
    setFocusPolicy(Qt::TabFocus);
    setSelectionMode(QAbstractItemView::NoSelection);
    setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    connect(this, &QListView::clicked, this, &CourseList::choose);
    connect(this, &QListView::activated, this, [this](const QModelIndex& index) {
        if (QGuiApplication::mouseButtons() == Qt::NoButton && hasFocus()) // A click has been handled already.
            choose(index);
    });
    connect(&model, &WindowModel::updated, this, &CourseList::showSnapshot);
}

void CourseList::choose(const QModelIndex& index)
{
    const bool isOpen = index.data(IsOpenRole).toBool();
    if (isChapterRow(index)) {
        m_hasChosenChapter = true;
        showChapter(isOpen ? std::nullopt : std::optional<std::size_t>(index.data(ChapterRole).toUInt()));
    } else if (const QVariant lesson = index.data(LessonRole); !isOpen && lesson.isValid()) {
        Q_EMIT lessonChosen(*m_shown.course->lessons.at(lesson.toUInt()));
    } else if (!isOpen) {
        Q_EMIT sandboxChosen();
    }
}

void CourseList::addRows(const Course& course)
{
    clear();
    for (int number = 0; const Chapter& chapter : course.chapters) {
        auto* heading = new QListWidgetItem(oneLine(shortened(chapter.title, 60)), this);
        heading->setData(ChapterRole, number);
        heading->setData(LengthRole, static_cast<int>(chapter.end - chapter.first));
        for (std::size_t index = chapter.first; index < chapter.end; ++index) {
            auto* row = new QListWidgetItem(listedTitle(*course.lessons[index], m_model), this);
            row->setData(ChapterRole, number);
            row->setData(LessonRole, static_cast<int>(index));
        }
        ++number;
    }
    addItem("Free sandbox");
}

void CourseList::showSnapshot()
{
    const Snapshot& snapshot = m_model.snapshot();
    const CoursePtr& course = snapshot.course.course;
    if (!course)
        return;
    const auto open = snapshot.lesson ? course->indexOf(*snapshot.lesson->lesson) : std::nullopt;
    const bool isOtherLesson = std::exchange(m_openLesson, open) != open;
    const CourseState before = std::exchange(m_shown, snapshot.course);
    if (before.course != course) {
        m_hasChosenChapter = m_hasChosenChapter && before.course && before.course->folder == course->folder;
        addRows(*course);
    }
    item(count() - 1)->setData(IsOpenRole, snapshot.sandbox && !snapshot.lesson);
    if (before == m_shown && !isOtherLesson)
        return;

    showProgress();
    const auto unfinished = std::ranges::find_if(m_shown.standings, [](Standing it) { return it < Standing::Shown; });
    const std::size_t current = open.value_or(static_cast<std::size_t>(unfinished - m_shown.standings.begin()));
    const auto chaptersBefore = static_cast<std::size_t>(
        std::ranges::count_if(course->chapters, [&](const Chapter& it) { return it.end <= current; }));
    m_hasChosenChapter = m_hasChosenChapter && !(open && isOtherLesson);
    showChapter(m_hasChosenChapter ? m_openChapter : chaptersBefore);
    if (open && isOtherLesson)
        scrollToItem(item(static_cast<int>(current + chaptersBefore + 1)));
}

void CourseList::showProgress()
{
    constexpr std::array words{"", "Begun", "Finished, with a solution shown", "Solved"};
    const auto describe = [](QListWidgetItem* row, const QString& text) {
        row->setData(Qt::AccessibleDescriptionRole, text);
        row->setToolTip(text);
    };
    for (int row = 0; const Chapter& chapter : m_shown.course->chapters) {
        QListWidgetItem* heading = item(row++);
        int finished = 0;
        for (std::size_t index = chapter.first; index < chapter.end; ++index, ++row) {
            const Standing standing = m_shown.standings.at(index);
            finished += standing >= Standing::Shown ? 1 : 0;
            item(row)->setData(StandingRole, static_cast<int>(standing));
            item(row)->setData(IsOpenRole, m_openLesson == index);
            describe(item(row), words.at(static_cast<std::size_t>(standing)));
        }
        heading->setData(FinishedRole, finished);
        describe(heading, QString("%1 of %2 finished").arg(finished).arg(chapter.end - chapter.first));
    }
}

void CourseList::showChapter(std::optional<std::size_t> chapter)
{
    m_openChapter = chapter;
    for (int row = 0; row + 1 < count(); ++row) {
        const bool isOpen = chapter == item(row)->data(ChapterRole).toUInt();
        if (item(row)->data(LessonRole).isValid())
            setRowHidden(row, !isOpen);
        else
            item(row)->setData(IsOpenRole, isOpen);
    }
    updateGeometry();
}

} // namespace minikafka::ui
