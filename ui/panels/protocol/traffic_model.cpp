#include "ui/panels/protocol/traffic_model.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

#include <QDateTime>
#include <ranges>

namespace minikafka::ui {
namespace {

QString wordsOf(const wire::TrafficLine& line)
{
    return oneLine(line.request + " from " + line.client) + "\n" + oneLine(line.asked) + "\n"
           + (line.answer.empty() ? "It is held." : oneLine(line.answer));
}

} // namespace

std::int64_t TrafficModel::show(const std::vector<wire::TrafficLine>& lines, const QString& filter, bool showsRoutine)
{
    const QStringList words = filter.simplified().split(' ', Qt::SkipEmptyParts);
    std::vector<wire::TrafficLine> wanted;
    std::int64_t folded = 0;
    for (const wire::TrafficLine& line : std::views::reverse(lines)) {
        if (!std::ranges::all_of(
                words, [&](const QString& word) { return wordsOf(line).contains(word, Qt::CaseInsensitive); }))
            continue;
        if (line.isRoutine && !showsRoutine)
            folded += line.times;
        else
            wanted.push_back(line);
    }

    // Both lists fall by id, so one walk along them finds what to remove, insert and change.
    for (std::size_t at = 0; at < std::max(wanted.size(), m_rows.size());) {
        const int row = static_cast<int>(at);
        if (at < m_rows.size() && (at == wanted.size() || m_rows[at].id > wanted[at].id)) {
            beginRemoveRows({}, row, row);
            m_rows.erase(m_rows.begin() + row);
            endRemoveRows();
        } else if (at == m_rows.size() || m_rows[at].id < wanted[at].id) {
            beginInsertRows({}, row, row);
            m_rows.insert(m_rows.begin() + row, wanted[at++]);
            endInsertRows();
        } else {
            if (std::exchange(m_rows[at], wanted[at]) != wanted[at])
                Q_EMIT dataChanged(index(row), index(row));
            ++at;
        }
    }
    return folded;
}

int TrafficModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant TrafficModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const wire::TrafficLine& line = lineAt(index.row());
    return role == Qt::DisplayRole
               ? wordsOf(line)
               : plainToolTip(QDateTime::fromMSecsSinceEpoch(line.time).toString("HH:mm:ss.zzz ") + wordsOf(line));
}

} // namespace minikafka::ui
