#include "ui/panels/activity/activity_model.h"

#include "ui/kit/text.h"

namespace minikafka::ui {

void ActivityModel::merge(const std::vector<ActivityEntry>& entries)
{
    const std::uint64_t newest = m_entries.empty() ? 0 : m_entries.front().id;
    const auto firstNew
        = std::ranges::partition_point(entries, [&](const ActivityEntry& entry) { return entry.id <= newest; });
    for (auto grown = entries.begin(); grown != firstNew; ++grown) {
        const auto known = std::ranges::find(m_entries, grown->id, &ActivityEntry::id);
        if (known == m_entries.end())
            continue;
        *known = *grown;
        const QModelIndex row = index(static_cast<int>(known - m_entries.begin()));
        Q_EMIT dataChanged(row, row);
    }
    if (firstNew != entries.end()) {
        beginInsertRows({}, 0, static_cast<int>(entries.end() - firstNew) - 1);
        std::copy(firstNew, entries.end(), std::front_inserter(m_entries));
        endInsertRows();
    }
    if (m_entries.size() > Journal::maxEntries) {
        beginRemoveRows({}, static_cast<int>(Journal::maxEntries), rowCount() - 1);
        m_entries.resize(Journal::maxEntries);
        endRemoveRows();
    }
}

void ActivityModel::clear()
{
    beginResetModel();
    m_entries.clear();
    endResetModel();
}

void ActivityModel::setSpelling(const std::string& baseUrl, Shell shell, bool showsConsole)
{
    if (m_baseUrl == baseUrl && m_shell == shell && m_showsConsole == showsConsole)
        return;
    m_baseUrl = baseUrl;
    m_shell = shell;
    m_showsConsole = showsConsole;
    if (!m_entries.empty())
        Q_EMIT dataChanged(index(0), index(rowCount() - 1));
}

QVariant ActivityModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const ActivityEntry& entry = entryAt(index.row());
    const auto command = [&] {
        return m_showsConsole ? entry.line : entry.call ? spellAsCurl(*entry.call, m_baseUrl, m_shell) : std::string();
    };
    switch (role) {
    case Qt::DisplayRole: return oneLine(entry.narration.headline);
    case SentenceRole: return oneLine(entry.narration.sentence);
    case CommandRole: return toQt(command());
    case Qt::AccessibleTextRole: return oneLine(concat(entry.narration.headline, ". ", entry.narration.sentence));
    case Qt::ToolTipRole:
        return plainToolTip(
            timeText(entry.time, "HH:mm:ss  ") + oneLine(entry.narration.headline)
            + (hasCommand(entry) ? "\n" + oneLine(shortened(command(), 400)) + "\nClick to copy the command." : ""));
    default: return {};
    }
}

} // namespace minikafka::ui
