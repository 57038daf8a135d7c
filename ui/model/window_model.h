// What the panels share: the latest snapshot, and what the user has selected. Panels never talk to each other. Each
// reads this when it says `updated`, and acts by sending a command through it.
#pragma once

#include "core/runtime/engine.h"
#include "ui/kit/theme.h"

namespace minikafka::ui {

class WindowModel final : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t maxChartedGroups = 4;

    WindowModel(Engine& engine, Theme& theme, QObject* parent = nullptr);

    [[nodiscard]] Engine& engine() const { return m_engine; }
    [[nodiscard]] Theme& theme() const { return m_theme; }
    [[nodiscard]] const Snapshot& snapshot() const { return *m_snapshot; }

    /// Null unless a real cluster is on stage.
    [[nodiscard]] const remote::RemoteState* remote() const
    {
        return m_snapshot->remote ? &*m_snapshot->remote : nullptr;
    }
    /// What a sandbox keeps off the stage.
    [[nodiscard]] QString behindSandbox() const
    {
        return m_snapshot->sandbox && m_snapshot->sandbox->coversCluster ? "the real cluster" : "your data folder";
    }
    /// Whether there is anything that could have topics: a data folder, a sandbox or a real cluster that has answered.
    [[nodiscard]] bool hasCluster() const
    {
        return !m_snapshot->folder.path.empty() || m_snapshot->sandbox || (remote() && remote()->lastHeard);
    }

    /// The topic on stage, or null.
    [[nodiscard]] const TopicSnapshot* topic() const { return m_snapshot->topic ? &*m_snapshot->topic : nullptr; }
    [[nodiscard]] std::string topicName() const { return topic() ? topic()->info.name : std::string(); }
    /// The selected one, as far as the snapshot knows.
    [[nodiscard]] PartitionInfo partition() const { return topic() ? topic()->log() : PartitionInfo{}; }
    /// Copies are worth seeing, and a write is worth trying, even while they have no leader.
    [[nodiscard]] bool isTopicUsable() const { return topic() && (!topic()->info.offlineReason || hasCopies()); }
    [[nodiscard]] bool hasSegments() const { return topic() && topic()->info.isSegmented(); }
    void selectTopic(const std::string& name);

    [[nodiscard]] int partitionCount() const { return topic() ? static_cast<int>(topic()->info.partitions.size()) : 0; }
    /// Whether there is more to see than one log: several partitions, or a group that is for members.
    [[nodiscard]] bool hasBoard() const;
    /// Whether the stage shows that, and not the one partition that has been opened.
    [[nodiscard]] bool showsBoard() const { return hasBoard() && !m_isPartitionOpen; }
    [[nodiscard]] int selectedPartition() const;
    void selectPartition(int partition);
    void openPartition(int partition);
    void closePartition();

    [[nodiscard]] bool hasCopies() const { return topic() && !topic()->replicas.empty(); }
    /// Whether the stage shows all the copies of the partition, and not the board or the leader's log alone.
    [[nodiscard]] bool showsCopies() const;
    void setPrefersCopies(bool prefers);

    /// The selected group's members and commits, or null.
    [[nodiscard]] const GroupView* group() const;
    /// The one of the window's own members that the controls act on, or null. Until one is chosen, it is the last.
    [[nodiscard]] const MemberCard* member() const;
    void selectMember(const std::string& name);

    /// The lane of the selected group, or null.
    [[nodiscard]] const Lane* lane() const { return m_group ? findLane(*m_group) : nullptr; }
    [[nodiscard]] const Lane* findLane(const std::string& group) const;
    void selectGroup(const std::string& group);
    /// Groups get their colours in order of appearance, and keep them.
    [[nodiscard]] QColor colourOf(const std::string& group);

    [[nodiscard]] std::optional<Offset> selectedOffset() const { return m_view.view.selectedOffset; }
    void selectRecord(std::optional<Offset> offset);
    /// The same, and brings it on stage.
    void revealRecord(Offset offset);
    /// Only the fields that say which offsets are in view are used.
    void setStripView(const View& strip);
    /// Which partitions the board shows, and how many of the last offsets of each.
    void setTailView(int firstPartition, int partitions, std::int64_t offsets);
    void setShowsFiles(bool shows);
    void setShowsLookup(bool shows);

    /// An action on the topic on stage, and on the partition that is open or, if it needs one, selected.
    [[nodiscard]] Command commandFor(Command::Action action, std::string group = {}) const;
    /// Runs that.
    void run(Command::Action action, std::string group = {});
    void run(Command command);
    /// For what cannot fail. Engine::inClassroom() is for the rest.
    void inClassroom(std::function<void(Classroom&)> job);
    /// Whether the snapshot shows the effect of every command so far.
    [[nodiscard]] bool isSettled() const { return m_snapshot->commandsDone >= m_lastCommand; }

    /// The step of the open lesson, or null.
    [[nodiscard]] const LessonStep* lessonStep() const;
    /// Whether a number, such as "lag", must be covered because it is the answer to the lesson's question.
    [[nodiscard]] bool hides(std::string_view number) const;
    /// The topic that was on stage when the workspace last was.
    [[nodiscard]] std::string workspaceTopic() const { return m_isInSandbox ? m_workspaceTopic : topicName(); }

    /// Of the broker on stage: "http://127.0.0.1:8000", and then "/lesson" for a sandbox.
    [[nodiscard]] std::string baseUrl() const;

Q_SIGNALS:
    /// Another folder or sandbox is on stage: forget the last one's story.
    void folderChanged();
    /// The sandbox has gone back in time. All of its Activity follows afresh.
    void wentBack();
    /// A lesson's step has opened.
    void stepOpened(const minikafka::StepFocus& focus);
    void replied(const minikafka::ConsoleReply& reply);
    /// A file could not be opened or saved.
    void failed(const QString& why);
    void saved(const QString& confirmation);
    /// Another topic, or none, is on stage. `updated` follows.
    void topicChanged();
    /// The snapshot's strip is of another partition of that topic. `updated` follows.
    void partitionChanged();
    void updated();
    void activityArrived(const std::vector<minikafka::ActivityEntry>& entries);
    /// A button needs writes to a real cluster, and the user is to be asked.
    void writesWanted();
    void recordChosen();
    void recordWanted(minikafka::Offset offset);

private:
    void receive(const SnapshotPtr& snapshot);
    void enterStage(const Snapshot& snapshot);
    void followActions(const Snapshot& snapshot);
    void reviseGroups();
    void promoteGroup(const std::string& group);

    Engine& m_engine;
    Theme& m_theme;
    SnapshotPtr m_snapshot;
    WindowView m_view;
    std::optional<std::string> m_group;
    std::string m_member;
    bool m_isPartitionOpen = false;
    bool m_prefersCopies = true;
    std::set<std::string> m_kafkaGroups;     ///< Those that have been seen to have a Kafka client.
    std::vector<std::string> m_recentGroups; ///< The most recently selected first.
    std::map<std::string, int> m_colours;
    std::optional<std::string> m_wantedGroup; ///< To select once its topic is on stage.
    std::pair<int, std::uint64_t> m_stage;    ///< Which folder, and which broker in front of it.
    std::optional<Offset> m_foundOffset;      ///< To reveal, likewise.
    std::uint64_t m_replay = 0;
    bool m_hasNewStage = false;
    bool m_isInSandbox = false;
    std::string m_workspaceTopic;
    std::uint64_t m_lastCommand = 0;
};

} // namespace minikafka::ui
