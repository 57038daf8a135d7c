// What the panels share, and the window's link to the engine: snapshots come in here, and commands go out. A panel
// reads the model when `updated` is emitted, and acts by sending a command through it.
#pragma once

#include "core/runtime/engine.h"
#include "ui/kit/theme.h"
#include "ui/model/host.h"
#include "ui/model/snapshot_model.h"

namespace minikafka::ui {

/// What fills the stage: the cluster map, the metrics, a service's pipeline or the selected topic.
using StageKind = command::Show::View;

class WindowModel final : public QObject, public SnapshotModel {
    Q_OBJECT

public:
    static constexpr std::size_t maxChartedGroups = 4;

    WindowModel(Engine& engine, Theme& theme, Host host = Host());

    [[nodiscard]] Engine& engine() const { return m_engine; }
    [[nodiscard]] Theme& theme() const { return m_theme; }
    [[nodiscard]] const Host& host() const { return m_host; }
    /// Groups get their colours in order of appearance, and keep them.
    [[nodiscard]] QColor colourOf(const std::string& group);

    /// Whether this platform has all that the lesson needs.
    [[nodiscard]] bool canPlay(const Lesson& lesson) const { return m_engine.features().lab || !needsLab(lesson); }
    /// A page can hand in only to the teacher who has served it. A teacher who shares has nobody to hand in to.
    [[nodiscard]] bool canHandIn() const
    {
        return m_host.page() ? m_host.isServedByTeacher() : !snapshot().share->isOn();
    }

    /// Presenter mode has larger type, and fewer controls.
    [[nodiscard]] bool isPresented() const { return m_isPresented; }
    void setPresented(bool isPresented) { m_isPresented = isPresented; }

    /// Makes a command for the topic on stage. It names the open partition, or the selected one if it needs one.
    [[nodiscard]] Command commandFor(Command::Action action, std::string group = {}) const;
    /// Sends the command that commandFor() makes.
    void run(Command::Action action, std::string group = {}) { run(commandFor(std::move(action), std::move(group))); }
    void run(Command command) { m_lastCommand = engine().run(std::move(command)); }
    /// Runs a job that cannot fail on the engine's thread. For a job that can fail, use Engine::inClassroom().
    void inClassroom(std::function<void(Classroom&)> job);
    /// Whether the snapshot shows the effect of every command that the window has sent.
    [[nodiscard]] bool isSettled() const { return snapshot().commandsDone >= m_lastCommand; }

    /// The topic on stage or, while a sandbox is open, the topic that was on stage before it.
    [[nodiscard]] std::string workspaceTopic() const { return m_isInSandbox ? m_workspaceTopic : topicName(); }
    /// The URL of the broker on stage: "http://127.0.0.1:8000", followed by "/lesson" for a sandbox.
    [[nodiscard]] std::string baseUrl() const;

    // The selection (selection.cpp).
    /// A topic is selected even if the stage shows something else. The buttons act on that topic.
    [[nodiscard]] StageKind stageKind() const { return m_stageKind; }
    [[nodiscard]] bool showsTopic() const { return m_stageKind == StageKind::Topic; }
    void setStageKind(StageKind kind);
    /// Leaves the map or the pipeline for a topic, or for one of its partitions.
    void openFromOverview(const TopicPartition& where, std::optional<Offset> offset = {});
    [[nodiscard]] std::optional<StageKind> cameFrom() const { return m_cameFrom; }

    [[nodiscard]] bool showsPipeline() const { return m_stageKind == StageKind::Pipeline; }

    /// The service on stage, or null.
    [[nodiscard]] const Pipeline* pipeline() const { return showsPipeline() ? snapshot().pipeline.get() : nullptr; }

    /// Puts the service's pipeline on stage. The controls act on `instance` or, without one, on all its instances.
    void showService(const std::string& name, const std::string& instance = {});

    /// Empty if the controls act on all instances.
    [[nodiscard]] std::string selectedInstance() const;

    /// Says which partitions the pipeline shows, and how many offsets of each.
    void setPipelineView(int firstPartition, std::int64_t span);
    [[nodiscard]] const std::string& selectedTopic() const { return m_view.view.topic; }
    void selectTopic(const std::string& name);

    [[nodiscard]] int selectedPartition() const;
    void selectPartition(int partition);
    /// Selects the partition, and shows its log in place of the board.
    void openPartition(int partition);
    void closePartition();
    /// Whether the topic is shown as the board of all its partitions, and not as one opened partition.
    [[nodiscard]] bool showsBoard() const { return hasBoard() && !m_isPartitionOpen; }
    /// Whether the members' controls take the place of the single consumer's.
    [[nodiscard]] bool showsMembers() const { return showsBoard() && features().hasMembers && !showsWorkers(); }
    /// Whether a share group is selected, so that the workers' controls take that place.
    [[nodiscard]] bool showsWorkers() const { return lane() && lane()->isQueue && !showsPipeline(); }
    /// Whether the stage shows every replica of the partition, and not the board or the leader's log alone.
    [[nodiscard]] bool showsReplicas() const;
    void setPrefersReplicas(bool prefers);

    void selectGroup(const std::string& name);
    /// Selects the topic, and then the group and its member. `member` may be empty.
    void selectGroupOn(const std::string& topic, const std::string& group, const std::string& member);
    /// The lane of the selected group, or null.
    [[nodiscard]] const Lane* lane() const { return m_view.group ? findLane(*m_view.group) : nullptr; }
    /// The selected group's members and commits, or null.
    [[nodiscard]] const GroupView* group() const;
    /// The member that the controls act on, or null. Until the user selects one, it is the window's last member.
    [[nodiscard]] const MemberCard* member() const;
    void selectMember(const std::string& name);

    [[nodiscard]] std::optional<Offset> selectedOffset() const { return m_view.view.selectedOffset; }
    void selectRecord(std::optional<Offset> offset);
    /// Selects the record, and scrolls the stage to it.
    void revealRecord(Offset offset);

    /// Says which offsets are in view. The other fields of `strip` are ignored.
    void setStripView(const View& strip);
    /// Says which partitions the board shows, and how many of the last offsets of each.
    void setTailView(int firstPartition, int partitions, std::int64_t offsets, std::map<int, Offset> starts = {});
    /// Says which strips the cluster map shows.
    void setMapView(MapView strips);
    /// How the selected topic's keys and values are shown. Each topic keeps its own choice.
    [[nodiscard]] ByteFormats formats() const { return m_view.view.formats; }
    void setFormats(ByteFormats formats);
    /// Says whether snapshots should hold a costly part, such as `&View::showsFiles`.
    void setShows(bool View::* part, bool shows);

Q_SIGNALS:
    /// The snapshot, the selection or the theme has changed.
    void updated();
    /// Another data folder, cluster or sandbox is on stage. Panels should forget what they showed.
    void folderChanged();
    /// The sandbox has gone back in time. All of its Activity will arrive again.
    void wentBack();
    void stepOpened(const minikafka::StepFocus& focus);
    /// Another topic, or none, is on stage. `updated` follows.
    void topicChanged();
    /// The snapshot shows another partition of the same topic. `updated` follows.
    void partitionChanged();
    void activityArrived(const std::vector<minikafka::ActivityEntry>& entries);
    void replied(const minikafka::ConsoleReply& reply);
    /// The user has clicked a record.
    void recordChosen();
    /// The stage should scroll to this record.
    void recordWanted(minikafka::Offset offset);

    // Panels emit these three too.
    /// What the user asked for could not be done. The banner shows why.
    void failed(const QString& why);
    void saved(const QString& confirmation);
    /// The user should be asked whether to allow writes to a real cluster.
    void writesWanted();

private:
    void receive(const SnapshotPtr& latest);
    void enterStage(const Snapshot& latest);
    void followActions(const Snapshot& latest);
    void followRequests(const Snapshot& latest);
    void adopt(const SnapshotPtr& latest);
    void sendView() { m_engine.setViews({m_view}); }
    void followPipeline();
    void reviseGroups();
    void promoteGroup(const std::string& name);

    Engine& m_engine;
    Theme& m_theme;
    Host m_host;
    std::map<std::string, int> m_colours;
    std::set<std::string> m_kafkaGroups;   ///< The groups in which a Kafka client has read.
    std::pair<int, std::uint64_t> m_stage; ///< Identifies the data folder, and the broker that is on stage.
    std::optional<Offset> m_foundOffset;   ///< A record to reveal as soon as its partition is on stage.
    std::uint64_t m_replay = 0;
    bool m_hasNewStage = false;
    bool m_isInSandbox = false;
    bool m_isPresented = false;
    std::string m_workspaceTopic;
    std::uint64_t m_lastCommand = 0;

    WindowView m_view;
    StageKind m_stageKind = StageKind::Topic;
    StageKind m_workspaceKind = StageKind::Topic;
    std::optional<StageKind> m_cameFrom;
    std::string m_service;
    std::string m_instance;
    std::uint64_t m_showRequests = 0;
    std::map<std::string, ByteFormats> m_formats; ///< By topic.
    std::string m_member;
    bool m_isPartitionOpen = false;
    bool m_prefersReplicas = true;
    std::vector<std::string> m_recentGroups;  ///< The most recently selected group comes first.
    std::optional<std::string> m_wantedGroup; ///< It is selected as soon as a snapshot shows the selected topic.
    std::string m_wantedMember;               ///< Of that group.
    std::optional<Offset> m_wantedOffset;     ///< The same for a record.
};

} // namespace minikafka::ui
