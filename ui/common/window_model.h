// What the panels share: the latest snapshot, and what the user has selected. Panels never talk to each other. Each
// reads this when it says `updated`, and acts by sending a command through it.
#pragma once

#include "core/session/engine.h"
#include "ui/theme/theme.h"

namespace minikafka::ui {

class WindowModel final : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t maxChartedGroups = 4;

    WindowModel(Engine& engine, Theme& theme, QObject* parent = nullptr);

    [[nodiscard]] Engine& engine() const { return m_engine; }
    [[nodiscard]] Theme& theme() const { return m_theme; }
    [[nodiscard]] const Snapshot& snapshot() const { return *m_snapshot; }

    /// The topic on stage, or null.
    [[nodiscard]] const TopicSnapshot* topic() const { return m_snapshot->topic ? &*m_snapshot->topic : nullptr; }
    [[nodiscard]] std::string topicName() const { return topic() ? topic()->info.name : std::string(); }
    [[nodiscard]] PartitionInfo partition() const { return topic() ? topic()->info.partitions.at(0) : PartitionInfo{}; }
    [[nodiscard]] bool isTopicUsable() const { return topic() && !topic()->info.offlineReason; }
    void selectTopic(const std::string& name);

    /// The lane of the selected group, or null.
    [[nodiscard]] const Lane* lane() const { return m_group ? findLane(*m_group) : nullptr; }
    [[nodiscard]] const Lane* findLane(const std::string& group) const;
    void selectGroup(const std::string& group);
    /// Groups get their colours in order of appearance, and keep them.
    [[nodiscard]] QColor colourOf(const std::string& group);

    [[nodiscard]] std::optional<Offset> selectedOffset() const { return m_view.view.selectedOffset; }
    void selectRecord(std::optional<Offset> offset);
    /// Only the fields that say which offsets are in view are used.
    void setStripView(const View& strip);
    void setShowsFiles(bool shows);

    /// Runs an action on the topic on stage.
    void run(Command::Action action, std::string group = {});
    void run(Command command);
    /// Whether the snapshot shows the effect of every command so far.
    [[nodiscard]] bool isSettled() const { return m_snapshot->commandsDone >= m_lastCommand; }

    /// Such as "http://127.0.0.1:8000".
    [[nodiscard]] std::string baseUrl() const;

Q_SIGNALS:
    /// Another folder is open: forget the last one's story.
    void folderChanged();
    /// Another topic, or none, is on stage. `updated` follows.
    void topicChanged();
    void updated();
    void activityArrived(const std::vector<minikafka::ActivityEntry>& entries);
    void recordChosen();

private:
    void receive(const SnapshotPtr& snapshot);
    void reviseGroups();

    Engine& m_engine;
    Theme& m_theme;
    SnapshotPtr m_snapshot;
    WindowView m_view;
    std::optional<std::string> m_group;
    std::vector<std::string> m_recentGroups; ///< The most recently selected first.
    std::map<std::string, int> m_colours;
    int m_foldersOpened = 0;
    std::uint64_t m_lastCommand = 0;
};

} // namespace minikafka::ui
