// Adds what the user has selected to the last snapshot: a topic, a partition, a group, a member and a record. Each
// change is sent to the engine as a view, so the next snapshot shows what was selected.
#pragma once

#include "core/runtime/engine.h"
#include "ui/model/snapshot_model.h"

namespace minikafka::ui {

class SelectionModel : public SnapshotModel {
    Q_OBJECT

public:
    static constexpr std::size_t maxChartedGroups = 4;

    explicit SelectionModel(Engine& engine) : m_engine(engine) {}

    [[nodiscard]] Engine& engine() const { return m_engine; }
    /// Whether the snapshot shows the effect of every command that the window has sent.
    [[nodiscard]] virtual bool isSettled() const = 0;

    [[nodiscard]] const std::string& selectedTopic() const { return m_view.view.topic; }
    void selectTopic(const std::string& name);

    [[nodiscard]] int selectedPartition() const;
    void selectPartition(int partition);
    /// Selects the partition, and shows its log in place of the board.
    void openPartition(int partition);
    void closePartition();
    /// Whether the stage shows the board of all partitions, and not one opened partition.
    [[nodiscard]] bool showsBoard() const { return hasBoard() && !m_isPartitionOpen; }
    /// Whether the members' controls take the place of the single consumer's.
    [[nodiscard]] bool showsMembers() const { return showsBoard() && features().hasMembers; }
    /// Whether the stage shows every replica of the partition, and not the board or the leader's log alone.
    [[nodiscard]] bool showsReplicas() const;
    void setPrefersReplicas(bool prefers);

    void selectGroup(const std::string& name);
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
    void setTailView(int firstPartition, int partitions, std::int64_t offsets);
    /// Says whether snapshots should hold a costly part, such as `&View::showsFiles`.
    void setShows(bool View::* part, bool shows);

Q_SIGNALS:
    /// The user has clicked a record.
    void recordChosen();
    /// The stage should scroll to this record.
    void recordWanted(minikafka::Offset offset);

protected:
    /// Another broker is on stage, so the choice of partition and of picture starts again.
    void resetPartition();
    /// Another topic is on stage, so its record and member are no longer selected.
    void resetRecordAndMember();
    /// Selects the group as soon as a snapshot shows the selected topic.
    void selectGroupLater(std::optional<std::string> name) { m_wantedGroup = std::move(name); }
    /// Selects the partition without emitting a signal.
    void moveToPartition(int partition);
    /// Makes the selection agree with a new snapshot.
    void reviseSelection();

private:
    void sendView() { m_engine.setViews({m_view}); }
    void reviseGroups();
    void promoteGroup(const std::string& name);

    Engine& m_engine;
    WindowView m_view;
    std::string m_member;
    bool m_isPartitionOpen = false;
    bool m_prefersReplicas = true;
    std::vector<std::string> m_recentGroups; ///< The most recently selected group comes first.
    std::optional<std::string> m_wantedGroup;
};

} // namespace minikafka::ui
