// Item models over a vector of values, for lists and tables that a snapshot fills.
#pragma once

#include <QAbstractItemModel>

#include <functional>

namespace minikafka::ui {

/// A list model whose rows are sorted. It never resets, so a view keeps its selection and its scroll position.
template <class Row>
class SortedList : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    [[nodiscard]] const Row& rowAt(int row) const { return m_rows.at(static_cast<std::size_t>(row)); }
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }

protected:
    /// `wanted` is sorted by `less`, as the old rows are. So one pass finds the rows to remove, insert and change.
    template <class Less>
    void setRows(const std::vector<Row>& wanted, Less less)
    {
        // Counts the rows of `list`, from `at`, that come before the row that `other` has there.
        const auto countBefore = [&](const std::vector<Row>& list, const std::vector<Row>& other, std::size_t at) {
            std::size_t end = at;
            while (end < list.size() && (at == other.size() || less(list[end], other[at])))
                ++end;
            return static_cast<int>(end - at);
        };
        for (std::size_t at = 0; at < std::max(wanted.size(), m_rows.size());) {
            const int row = static_cast<int>(at);
            if (const int gone = countBefore(m_rows, wanted, at); gone > 0) {
                beginRemoveRows({}, row, row + gone - 1);
                m_rows.erase(m_rows.begin() + row, m_rows.begin() + row + gone);
                endRemoveRows();
            } else if (const int added = countBefore(wanted, m_rows, at); added > 0) {
                beginInsertRows({}, row, row + added - 1);
                m_rows.insert(m_rows.begin() + row, wanted.begin() + row, wanted.begin() + row + added);
                endInsertRows();
            } else {
                if (m_rows[at] != wanted[at]) {
                    m_rows[at] = wanted[at];
                    Q_EMIT dataChanged(index(row), index(row));
                }
                ++at;
            }
        }
    }

private:
    std::vector<Row> m_rows;
};

/// A table model over a list of values. `cell` gives the data of one cell, when a view asks for it.
template <class Row>
class RowTable : public QAbstractTableModel {
public:
    using Cell = std::function<QVariant(const Row& row, int column, int role)>;

    RowTable(QStringList titles, Cell cell, QObject* parent)
        : QAbstractTableModel(parent)
        , m_titles(std::move(titles))
        , m_cell(std::move(cell))
    {
    }

    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    [[nodiscard]] const Row& rowAt(int row) const { return m_rows.at(static_cast<std::size_t>(row)); }

    /// Rows are added or removed only at the end, so a view keeps its selection and its scroll position.
    void setRows(std::vector<Row> wanted)
    {
        if (wanted == m_rows)
            return;
        const int before = rowCount();
        const int after = static_cast<int>(wanted.size());
        if (after > before)
            beginInsertRows({}, before, after - 1);
        else if (after < before)
            beginRemoveRows({}, after, before - 1);
        m_rows = std::move(wanted);
        if (after > before)
            endInsertRows();
        else if (after < before)
            endRemoveRows();
        if (after > 0)
            Q_EMIT dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
    }

    void setTitles(const QStringList& titles)
    {
        if (titles == m_titles)
            return;
        beginResetModel();
        m_titles = titles;
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_titles.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& at, int role) const override
    {
        return at.isValid() ? m_cell(rowAt(at.row()), at.column(), role) : QVariant();
    }
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_titles.value(section) : QVariant();
    }

private:
    QStringList m_titles;
    Cell m_cell;
    std::vector<Row> m_rows;
};

} // namespace minikafka::ui
