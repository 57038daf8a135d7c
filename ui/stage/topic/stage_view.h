// The picture: one topic's strip, a lane for each group, and the overview. This class keeps the picture up to date
// and paints it; stage_input.h turns the mouse and the keyboard into calls on it.
#pragma once

#include "ui/kit/frames.h"
#include "ui/model/window_model.h"
#include "ui/stage/topic/camera.h"
#include "ui/stage/topic/scene.h"

#include <QScrollBar>
#include <QWidget>

namespace minikafka::ui {

struct FlagId {
    std::string group;
    FlagKind kind = FlagKind::Committed;

    bool operator==(const FlagId&) const = default;
};

class StageView final : public QWidget {
    Q_OBJECT

public:
    explicit StageView(WindowModel& model, QWidget* parent = nullptr);

    /// The frame as it would be painted now. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] Scene scene() const;
    [[nodiscard]] bool isMoving() const;
    [[nodiscard]] const Camera& camera() const { return m_camera; }
    [[nodiscard]] const StageLayout& stageLayout() const { return m_layout; }
    void setPresented(bool isPresented);
    /// Lets `move` work the camera, and then catches up with it.
    void steer(const std::function<void(Camera&, Milliseconds now)>& move);

    /// The lanes that pass the filter, as indexes into the snapshot's.
    [[nodiscard]] const std::vector<std::size_t>& filteredLanes() const { return m_filtered; }
    [[nodiscard]] bool hasMoreLanesThanFit() const;
    void setLaneFilter(const QString& filter);
    [[nodiscard]] QScrollBar* laneScrollBar() const { return m_scrollBar; }

    /// Shows a flag at `offset` while it is held, without telling the broker.
    void holdFlag(const FlagId& flag, Offset offset);
    /// Lets go. If `moves`, sends the command, and keeps the flag there until the snapshot shows the outcome.
    void releaseFlag(bool moves);
    /// Where a flag is shown.
    [[nodiscard]] std::optional<Offset> offsetOf(const FlagId& flag) const;
    void setActiveFlag(std::optional<FlagId> flag);

    [[nodiscard]] QSize sizeHint() const override { return {780, 290}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {420, 172}; }

Q_SIGNALS:
    /// It scrolled, zoomed, or has another number of lanes.
    void viewChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Override {
        FlagId flag;
        Offset offset;
        bool isHeld;
    };

    void takeSnapshot();
    void takeActivity(const std::vector<ActivityEntry>& entries);
    void refresh(bool glides);
    void filterLanes();
    void addCopies(Scene& scene, Milliseconds time) const;
    void describeForScreenReaders();
    [[nodiscard]] std::vector<Lane> lanesInView() const;
    [[nodiscard]] QString laneHint() const;
    [[nodiscard]] bool isHeld() const { return m_override && m_override->isHeld; }
    [[nodiscard]] Milliseconds now() const { return m_frames.now(); }

    WindowModel& m_model;
    QScrollBar* m_scrollBar;
    Frames m_frames{*this, [this] { return isMoving(); }};
    StageLayout m_layout;
    Camera m_camera;
    StageMotion m_motion;
    CopyMotion m_copyMotion;
    QString m_filter;
    std::vector<std::size_t> m_filtered;
    double m_nameWidth = 0;
    std::optional<std::string> m_selectedGroup;
    std::optional<Override> m_override;
    std::optional<FlagId> m_activeFlag;
    std::optional<OffsetRange> m_toReveal;
    bool m_followsOnNextAppend = false; ///< We left the end to show a read, not because the user scrolled.
    std::int64_t m_wantedSpan = 0;      ///< For the lesson's step that is opening.
    Offset m_knownLogEnd = 0;
    bool m_isFresh = true;
    bool m_isPresented = false;
    bool m_hasMovedFlag = false;
};

} // namespace minikafka::ui
