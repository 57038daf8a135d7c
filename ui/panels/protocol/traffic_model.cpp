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
    setRows(wanted, [](const wire::TrafficLine& a, const wire::TrafficLine& b) { return a.id > b.id; });
    return folded;
}

QVariant TrafficModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const wire::TrafficLine& line = rowAt(index.row());
    return role == Qt::DisplayRole
               ? wordsOf(line)
               : plainToolTip(QDateTime::fromMSecsSinceEpoch(line.time).toString("HH:mm:ss.zzz ") + wordsOf(line));
}

} // namespace minikafka::ui
