// The topic view: one partition's strip or its replicas, a lane for each group, and an overview of the whole log.
// This widget keeps the picture (scene.h) up to date with the model.
#pragma once

#include "ui/stage/replicas/broker_controls.h"
#include "ui/stage/strip/strip_view.h"
#include "ui/stage/topic/camera.h"
#include "ui/stage/topic/motion.h"
#include "ui/stage/topic/scene.h"

namespace minikafka::ui {

class StageView final : public StripView {
    Q_OBJECT

public:
    explicit StageView(WindowModel& model);

    /// The frame as it would be painted now. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] Scene scene() const;
    [[nodiscard]] bool hasPicture() const override { return m_model.isTopicUsable(); }
    [[nodiscard]] Picture stillPicture() const override { return pictureOf(scene()); }
    [[nodiscard]] bool isMoving() const override;
    void refresh(bool glides) override;

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    /// Lets `change` move the camera, and then updates the view.
    void steer(const std::function<void(Camera&)>& change);
    void reveal(OffsetRange offsets)
    {
        steer([&](Camera& camera) { camera.reveal(offsets, now()); });
    }
    void followEnd(bool follows)
    {
        steer([&](Camera& camera) { camera.setFollowsEnd(follows, now()); });
    }

    [[nodiscard]] int laneCapacity() const { return m_layout.laneCapacity(); }
    void setLaneFilter(const QString& filter);

Q_SIGNALS:
    /// The view has scrolled or zoomed, or has another number of lanes.
    void viewChanged();

private:
    enum class Area { Other, Cells, Overview };

    [[nodiscard]] std::vector<Strip> strips() const override { return scene().strips(); }
    void paint(const Canvas& canvas) const override { paintScene(canvas, scene()); }
    [[nodiscard]] QString toolTipAt(QPointF at) const override { return describePoint(scene(), at); }

    // These are in stage_input.cpp.
    void press(QPointF at, const StripHit& hit, bool isDoubleClick) override;
    void click(QPointF at, const std::optional<Flag>& flag) override;
    void drag(QPointF from, QPointF to) override;
    void scrollBy(double pixels) override;
    void turnWheel(const QWheelEvent& wheel) override;
    bool pressKey(int key) override;
    void chooseNextFlag(int direction);
    [[nodiscard]] std::optional<FlagId> chosenFlag() const;
    [[nodiscard]] std::optional<Offset> destination(int key, Offset from, Offset last) const;

    void scrollTo(double first)
    {
        steer([&](Camera& camera) { camera.scrollTo(first); });
    }
    void takeSnapshot();
    void takeActivity(const std::vector<ActivityEntry>& entries);
    void filterLanes();
    void followQueue(const SharePartitionInfo& queue);
    [[nodiscard]] TopicPartition where() const { return {m_model.topicName(), m_model.partition().partition}; }
    [[nodiscard]] Strip strip() const;
    /// Empty unless the view shows the replicas.
    [[nodiscard]] std::span<const ReplicaSnapshot> replicas() const
    {
        return m_model.showsReplicas() ? std::span(m_model.topic()->replicas) : std::span<const ReplicaSnapshot>();
    }
    [[nodiscard]] std::vector<Lane> lanesInView() const;
    /// `lane` as it is drawn while the user moves one of its flags.
    [[nodiscard]] Lane withMovedFlag(Lane lane) const;
    [[nodiscard]] QString laneHint() const;

    BrokerButtons m_brokerButtons{*this, m_model};
    StageLayout m_layout;
    Camera m_camera;
    StageMotion m_motion;
    ReplicaMotion m_replicaMotion;
    QString m_filter;
    std::vector<std::size_t> m_filtered; ///< The lanes that pass the filter, as indexes into the snapshot's lanes.
    double m_nameWidth = 0;
    std::optional<std::string> m_selectedGroup;
    std::optional<OffsetRange> m_toReveal;
    bool m_followsOnNextAppend = false; ///< The camera left the end to show a read, not because the user scrolled.
    std::int64_t m_wantedSpan = 0;      ///< How many offsets the new lesson step needs in view.
    Offset m_knownLogEnd = 0;
    bool m_isFresh = true;       ///< The next snapshot is the first of this partition, so nothing glides.
    bool m_followsQueue = false; ///< The camera stays with the selected share group, until the user moves it.
    Area m_pressedArea = Area::Other;
    double m_firstAtPress = 0;
    std::optional<FlagKind> m_chosenKind; ///< Which of the selected group's flags the keys move. Empty for the record.
};

} // namespace minikafka::ui
