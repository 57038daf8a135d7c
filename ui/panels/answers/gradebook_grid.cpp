#include "ui/panels/answers/gradebook_grid.h"

#include "core/teaching/lessons/question.h"
#include "ui/kit/text.h"

#include <QFontMetrics>

namespace minikafka::ui {

void GradebookGrid::setBook(std::shared_ptr<const Gradebook> book, const LessonPtr& lesson)
{
    std::vector<Column> columns;
    for (const LessonPtr& each : lesson ? std::vector<LessonPtr>() : book->lessons)
        columns.push_back({each, {}});
    for (std::size_t step = 0; lesson && step < lesson->steps.size(); ++step) {
        if (!lesson->steps[step].isReading())
            columns.push_back({lesson, step});
    }
    const int before = rowCount();
    const auto after = static_cast<int>(book->rows.size());
    if (columns != m_columns || after < before) {
        beginResetModel();
        m_book = std::move(book);
        m_columns = std::move(columns);
        return endResetModel();
    }
    if (after > before)
        beginInsertRows({}, before, after - 1);
    m_book = std::move(book);
    if (after > before)
        endInsertRows();
    if (after > 0) {
        Q_EMIT dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
        Q_EMIT headerDataChanged(Qt::Vertical, 0, after - 1);
    }
}

int GradebookGrid::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_book->rows.size());
}

int GradebookGrid::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : firstMarkColumn + static_cast<int>(m_columns.size());
}

GradebookGrid::Cell GradebookGrid::cellAt(const GradebookRow& row, int column) const
{
    const Colours& colours = m_theme.colours();
    if (column == 0 && row.marks && !row.marks->problem.empty() && !row.isBeingMarked)
        return {"! " + toQt(row.source), oneLine(row.marks->problem), colours.warning};
    if (column == 0)
        return {row.isBeingMarked ? "marking…" : toQt(row.source),
                "Handed in " + timeText(row.receivedAt, "yyyy-MM-dd HH:mm"), colours.muted};
    const auto& [lesson, step] = m_columns.at(static_cast<std::size_t>(column - firstMarkColumn));
    if (!row.marks || !row.marks->lessons.contains(lesson))
        return {};
    return step ? stepCell(row.marks->markOf(lesson, *step)) : lessonCell(*row.marks, lesson);
}

GradebookGrid::Cell GradebookGrid::lessonCell(const WorkMarks& marks, const LessonPtr& lesson) const
{
    const Colours& colours = m_theme.colours();
    const auto met = std::ranges::count_if(marks.lessons.at(lesson), &StepMark::isMet);
    const auto all = std::ssize(lesson->steps) - std::ranges::count_if(lesson->steps, &LessonStep::isReading);
    return {QString("%1 of %2").arg(met).arg(all), "Steps that are met", met == all ? colours.good : colours.warning,
            met == all ? colours.goodFill : colours.warningFill};
}

GradebookGrid::Cell GradebookGrid::stepCell(const StepMark& mark) const
{
    const Colours& colours = m_theme.colours();
    if (mark.outcome == StepMark::Outcome::NotBegun)
        return {};
    const char* sign = !mark.prediction ? "" : mark.isPredictionRight ? " · answer ✓" : " · answer ✗";
    const std::string answer
        = mark.prediction ? ". First answer: " + withoutMarkup(shortened(predictionText(*mark.prediction), 200)) : "";
    return {toQt(mark.text()) + sign, oneLine(concat(mark.text(), answer)),
            mark.isMet() ? colours.good : colours.warning, mark.isMet() ? colours.goodFill : colours.warningFill};
}

QVariant GradebookGrid::data(const QModelIndex& index, int role) const
{
    const Cell cell = index.isValid() ? cellAt(rowAt(index.row()), index.column()) : Cell{};
    if (role == Qt::DisplayRole)
        return cell.text;
    if (role == Qt::ToolTipRole && !cell.toolTip.isEmpty())
        return plainToolTip(cell.toolTip);
    const QColor colour = role == Qt::ForegroundRole ? cell.ink : role == Qt::BackgroundRole ? cell.fill : QColor();
    return colour.isValid() ? colour : QVariant();
}

QVariant GradebookGrid::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isName = orientation == Qt::Vertical;
    if ((role != Qt::DisplayRole && role != Qt::ToolTipRole) || section < 0
        || section >= (isName ? rowCount() : columnCount()))
        return {};
    QString title = isName ? oneLine(rowAt(section).student) : "Receipt";
    if (!isName && section >= firstMarkColumn) {
        const auto& [lesson, step] = m_columns.at(static_cast<std::size_t>(section - firstMarkColumn));
        title = oneLine(step ? lesson->steps.at(*step).title : lesson->title);
    }
    // A header that has a style sheet does not shorten its text by itself.
    const int room = (isName ? nameWidth : markWidth()) - 10;
    return role == Qt::ToolTipRole ? plainToolTip(title)
                                   : QFontMetrics(Theme::font(13)).elidedText(title, Qt::ElideRight, room);
}

} // namespace minikafka::ui
