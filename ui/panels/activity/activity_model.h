// The recent events, newest first.
#pragma once

#include "core/teaching/inspect/journal.h"

#include <QAbstractListModel>

namespace minikafka::ui {

[[nodiscard]] inline QString shellName(Shell shell)
{
    return std::array{"bash", "cmd", "PowerShell"}.at(static_cast<std::size_t>(shell));
}

class ActivityModel final : public QAbstractListModel {
public:
    enum Role { SentenceRole = Qt::UserRole, CommandRole };

    using QAbstractListModel::QAbstractListModel;

    /// New entries go on top. An entry with a known id replaces its older version.
    void merge(const std::vector<ActivityEntry>& entries);
    void clear();
    /// With `showsConsole`, console lines take the place of curl commands.
    void setSpelling(const std::string& baseUrl, Shell shell, bool showsConsole);
    [[nodiscard]] bool showsConsole() const { return m_showsConsole; }
    [[nodiscard]] bool hasCommand(const ActivityEntry& entry) const
    {
        return m_showsConsole ? !entry.line.empty() : entry.call.has_value();
    }

    [[nodiscard]] const ActivityEntry& entryAt(int row) const { return m_entries.at(static_cast<std::size_t>(row)); }
    [[nodiscard]] const std::string& baseUrl() const { return m_baseUrl; }
    [[nodiscard]] Shell shell() const { return m_shell; }
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::deque<ActivityEntry> m_entries;
    std::string m_baseUrl;
    Shell m_shell = Shell::Bash;
    bool m_showsConsole = false;
};

} // namespace minikafka::ui
