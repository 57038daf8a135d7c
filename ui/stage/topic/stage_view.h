// The topic view: one partition's strip or its replicas, a lane for each group, and an overview of the whole log.
// This widget keeps the picture (scene.h) up to date with the model.
#pragma once

#include "ui/model/window_model.h"
#include "ui/stage/replicas/broker_buttons.h"
#include "ui/stage/strip/strip_view.h"
#include "ui/stage/topic/camera.h"
#include "ui/stage/topic/motion.h"
#include "ui/stage/topic/scene.h"

namespace minikafka::ui {

class StageView final : public StripView {
    Q_OBJECT

public:
    explicit StageView(WindowModel& model, QWidget* parent = nullptr);

    /// The frame as it would be painted now. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] Scene scene() const;
    [[nodiscard]] bool hasPicture() const override { return m_model.isTopicUsable(); }
    [[nodiscard]] std::vector<Strip> strips() const override { return scene().strips(); }
    [[nodiscard]] Picture stillPicture() const override { return pictureOf(scene()); }
    [[nodiscard]] bool isMoving() const override;
    [[nodiscard]] TopicPartition where() const { return {m_model.topicName(), m_model.partition().partition}; }

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    /// Lets `move` change the camera, and then updates the view.
    void steer(const std::function<void(Camera&, Milliseconds now)>& move);
    void reveal(OffsetRange offsets);

    /// The lanes that pass the filter, as indexes into the snapshot's lanes.
    [[nodiscard]] const std::vector<std::size_t>& filteredLanes() const { return m_filtered; }
    [[nodiscard]] int laneCapacity() const { return m_layout.laneCapacity(); }
    void setLaneFilter(const QString& filter);
    /// `lane` as it is drawn while the user moves one of its flags.
    [[nodiscard]] Lane withMovedFlag(Lane lane) const;

Q_SIGNALS:
    /// The view has scrolled or zoomed, or has another number of lanes.
    void viewChanged();

private:
    void refresh(bool glides) override;
    void paint(const Canvas& canvas) const override { paintScene(canvas, scene()); }
    void sendFlagMove(const FlagId& flag, Offset offset) override;

    void takeSnapshot();
    void takeActivity(const std::vector<ActivityEntry>& entries);
    void filterLanes();
    [[nodiscard]] Strip strip() const;
    /// Empty unless the view shows the replicas.
    [[nodiscard]] std::span<const ReplicaSnapshot> replicas() const;
    [[nodiscard]] std::vector<Lane> lanesInView() const;
    [[nodiscard]] QString laneHint() const;

    WindowModel& m_model;
    BrokerButtons m_brokerButtons;
    StageLayout m_layout;
    Camera m_camera;
    StageMotion m_motion;
    ReplicaMotion m_replicaMotion;
    QString m_filter;
    std::vector<std::size_t> m_filtered;
    double m_nameWidth = 0;
    std::optional<std::string> m_selectedGroup;
    std::optional<OffsetRange> m_toReveal;
    bool m_followsOnNextAppend = false; ///< The camera left the end to show a read, not because the user scrolled.
    std::int64_t m_wantedSpan = 0;      ///< How many offsets the new lesson step needs in view.
    Offset m_knownLogEnd = 0;
    bool m_isFresh = true; ///< The next snapshot is the first of this partition, so nothing glides.
    bool m_hasMovedFlag = false;
};

/// The mouse and keyboard handler of this view (stage_input.cpp).
[[nodiscard]] std::unique_ptr<StripInput> makeStageInput(StageView& view, WindowModel& model);

} // namespace minikafka::ui
