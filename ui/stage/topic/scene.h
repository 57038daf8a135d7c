// One frame of the topic view, laid out and ready. The painters draw it and the mouse is tested against it.
#pragma once

#include "ui/stage/replicas/replica_rows.h"
#include "ui/stage/replicas/replica_text.h"
#include "ui/stage/topic/geometry.h"

namespace minikafka::ui {

/// One group's row under the strip.
struct LaneScene {
    Lane lane; ///< If a flag is being dragged, this has its new offset.
    QRectF rect;
    QColor colour;
    bool isSelected = false;
    double committedAt = 0; ///< This offset and the next have a fraction while their flags glide.
    std::optional<double> positionAt;
    Flag committed;
    std::optional<Flag> position;
    QString caption; ///< Says what lies between the two flags.
    QRectF states;   ///< The row of a share group's record states.

    /// The height of the line that the flags stand on.
    [[nodiscard]] double trackY() const { return lane.isQueue ? states.center().y() : rect.center().y(); }
};

/// The card of one of a share group's workers.
struct WorkerBox {
    const MemberCard* worker = nullptr;
    QRectF rect;
    bool isSelected = false;
};

struct Scene {
    const TopicSnapshot* topic = nullptr;
    StageLayout layout;
    Strip strip;                      ///< It has the flags of all the lanes.
    std::vector<LaneScene> lanes;     ///< Only the lanes in view.
    std::vector<ReplicaRow> replicas; ///< If there are any, they are drawn in place of the strip's cells.
    Remark footnote;                  ///< If it has a text, it is drawn in place of the overview.
    QString laneHint;
    bool invitesToProduce = true;
    bool namesAllSegments = false;
    std::int64_t lingering = 0; ///< How many records the producer is holding back.
    bool hidesLag = false;
    bool hidesPosition = false;
    const GroupView* queue = nullptr; ///< The share group whose workers are shown.
    QColor queueColour;
    std::vector<WorkerBox> workers; ///< Only those that fit.

    /// Puts the lane under the others, and its flags on the strip.
    void addLane(LaneScene lane);
    [[nodiscard]] const LaneScene* laneAt(QPointF at) const
    {
        const auto found = std::ranges::find_if(lanes, [&](const LaneScene& lane) { return lane.rect.contains(at); });
        return found == lanes.end() ? nullptr : &*found;
    }
    /// Lays out the cards of the workers of `queue`. `selected` may be null.
    void addWorkers(const MemberCard* selected);

    [[nodiscard]] const MemberCard* workerAt(QPointF at) const
    {
        const auto found = std::ranges::find_if(workers, [&](const WorkerBox& box) { return box.rect.contains(at); });
        return found == workers.end() ? nullptr : found->worker;
    }

    /// The strip of each replica, and then the partition's own.
    [[nodiscard]] std::vector<Strip> strips() const;
};

void paintScene(const Canvas& canvas, const Scene& scene);
/// The scene for a slide: with the topic's name, and without hints or the overview.
[[nodiscard]] Picture pictureOf(Scene scene);

// The parts of the scene.
void paintLog(const Canvas& canvas, const Scene& scene);
void paintLanes(const Canvas& canvas, const Scene& scene);
void paintWorkers(const Canvas& canvas, const Scene& scene);
/// For each lane, the offsets in the order in which they were processed.
void paintOrder(const Canvas& canvas, const Scene& scene);

/// After a compaction all its arrows are shown, until the log grows. From then on only the selected record's are.
[[nodiscard]] bool showsAllArrows(const TopicSnapshot& topic);

// The tooltips, and the other words that describe the view (scene_text.cpp).
[[nodiscard]] QString describePoint(const Scene& scene, QPointF at);
/// The whole view, for a screen reader. `lane` is the selected group's, or null.
[[nodiscard]] QString describeView(const PartitionInfo& log, const Lane* lane,
                                   std::span<const ReplicaSnapshot> replicas);
/// The settings of a consumer that differ from the defaults: "commits after processing · skips duplicates".
[[nodiscard]] QString behaviourText(const ConsumerSettings& settings);

} // namespace minikafka::ui
