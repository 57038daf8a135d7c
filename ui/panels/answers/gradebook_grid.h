// The grid of the gradebook. It has a row for each student, and a column for each lesson or for each step of one
// lesson.
#pragma once

#include "core/teaching/lessons/gradebook.h"
#include "ui/kit/theme.h"

#include <QAbstractTableModel>

namespace minikafka::ui {

class GradebookGrid final : public QAbstractTableModel {
public:
    /// After the receipt. The names are the headers of the rows, which do not scroll away.
    static constexpr int firstMarkColumn = 1;
    static constexpr int nameWidth = 136;

    GradebookGrid(const Theme& theme, QObject* parent) : QAbstractTableModel(parent), m_theme(theme) {}

    /// Without `lesson`, the columns are lessons. While the columns stay the same, a view keeps its place.
    void setBook(std::shared_ptr<const Gradebook> book, const LessonPtr& lesson);
    [[nodiscard]] const GradebookRow& rowAt(int row) const { return m_book->rows.at(static_cast<std::size_t>(row)); }
    /// The marks of a step are longer than those of a lesson.
    [[nodiscard]] int markWidth() const { return !m_columns.empty() && m_columns.front().step ? 184 : nameWidth; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Column {
        LessonPtr lesson;
        std::optional<std::size_t> step;

        bool operator==(const Column&) const = default;
    };

    struct Cell {
        QString text = {};
        QString toolTip = {};
        QColor ink = {};
        QColor fill = {};
    };

    [[nodiscard]] Cell cellAt(const GradebookRow& row, int column) const;
    [[nodiscard]] Cell lessonCell(const WorkMarks& marks, const LessonPtr& lesson) const;
    [[nodiscard]] Cell stepCell(const StepMark& mark) const;

    const Theme& m_theme;
    std::shared_ptr<const Gradebook> m_book = std::make_shared<Gradebook>();
    std::vector<Column> m_columns;
};

} // namespace minikafka::ui
