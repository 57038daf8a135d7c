// Paints one event: a headline, the sentence that explains it, and its curl command in a box.
#pragma once

#include "ui/model/window_model.h"
#include "ui/panels/activity/activity_model.h"

#include <QListView>
#include <QStyledItemDelegate>

namespace minikafka::ui {

class ActivityDelegate final : public QStyledItemDelegate {
    Q_OBJECT

public:
    ActivityDelegate(WindowModel& window, const ActivityModel& activity, QListView* list);

    /// Empty if the row has no command.
    [[nodiscard]] QRect commandRect(const QModelIndex& index) const;
    /// The box of this entry shows "Copied". Use 0 for no entry.
    void setCopied(std::uint64_t entryId);

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    struct Heights {
        int headline = 0;
        int sentence = 0;
        int command = 0;
    };

    [[nodiscard]] Heights heightsOf(const QModelIndex& index) const;
    [[nodiscard]] QString tagOf(const ActivityEntry& entry) const;
    [[nodiscard]] QStringList commandLines(const QModelIndex& index) const;
    [[nodiscard]] int textWidth() const;
    void paintCommand(QPainter& painter, const QModelIndex& index, bool isActive) const;

    WindowModel& m_window;
    const ActivityModel& m_activity;
    QListView* m_list;
    std::uint64_t m_copied = 0;
    /// A cache by entry id. The list asks for every row's height whenever a row is added, and wrapping text is slow.
    mutable std::map<std::uint64_t, std::pair<std::size_t, Heights>> m_heights;
};

} // namespace minikafka::ui
