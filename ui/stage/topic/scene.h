// One frame of the stage, laid out and ready. The painters draw it and the mouse is tested against it, so what can be
// seen and what can be grabbed are always the same.
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/kit/theme.h"
#include "ui/stage/replicas/copy_motion.h"
#include "ui/stage/topic/geometry.h"

class QPainter;

namespace minikafka::ui {

enum class FlagKind { Committed, Position };

struct Flag {
    enum class Look {
        Solid,  ///< A commit.
        Hollow, ///< A position.
        Absent, ///< "no commit": it stands where the group would start.
    };
    Look look = Look::Solid;
    QString label;
    QRectF banner;
    double poleX = 0;
    bool isInView = true;  ///< If not, it is pinned to the nearer edge, with an arrow.
    bool isActive = false; ///< Under the mouse, held, or under the keyboard.
};

struct LaneScene {
    Lane lane; ///< With the offset of a flag that is being dragged.
    QRectF rect;
    QColor colour;
    bool isSelected = false;
    double committedAt = 0; ///< In offsets, part of the way there while it glides.
    std::optional<double> positionAt;
    Flag committed;
    std::optional<Flag> position;
    QString caption; ///< What lies between the two flags.
};

struct Glow {
    OffsetRange offsets;
    QColor colour;
    double progress = 1;
};

struct CopyScene {
    const ReplicaSnapshot* copy = nullptr;
    QRectF rect;
    CopyMotion::Frame motion;
};

struct Scene {
    const Colours* colours = nullptr;
    const TopicSnapshot* topic = nullptr;
    PartitionInfo partition;
    StageLayout layout;
    Viewport viewport;
    double highWatermarkAt = 0;
    std::vector<LaneScene> lanes;  ///< Only those in view.
    std::vector<CopyScene> copies; ///< If there are any, they take the strip's place.
    QString footnote;              ///< If there is one, it takes the overview's.
    QColor footnoteColour;
    QString laneHint;
    Glow appended;
    Glow read;
    std::optional<Offset> selectedOffset;
    bool stripHasFocus = false;
    bool invitesToProduce = true;
    std::int64_t lingering = 0; ///< Records that the producer holds back.
    bool hidesLag = false;
    bool hidesPosition = false;

    [[nodiscard]] QFont font(double pixels, QFont::Weight weight = QFont::Normal) const
    {
        return Theme::font(pixels * layout.unit, weight);
    }
    /// Whether the high watermark is out of view, to the right.
    [[nodiscard]] bool isEndBeyond() const { return viewport.xOf(highWatermarkAt) > layout.plotRight + 1; }
    /// The cells of `offsets`, cut off a little outside the stage.
    [[nodiscard]] QRectF cellsRect(OffsetRange offsets) const;
    [[nodiscard]] double overviewX(double offset) const;
    [[nodiscard]] double overviewOffsetAt(double x) const;
};

/// Fills in a lane's flags from its offsets.
void placeFlags(LaneScene& lane, const Scene& scene);

void paintStrip(QPainter& painter, const Scene& scene);
/// These three are parts of the strip.
void paintBrackets(QPainter& painter, const Scene& scene);
void paintBracketNames(QPainter& painter, const Scene& scene);
void paintSuperseding(QPainter& painter, const Scene& scene);
[[nodiscard]] bool showsAllArrows(const TopicSnapshot& topic);
void paintCopies(QPainter& painter, const Scene& scene);
void paintBrokerCards(QPainter& painter, const Scene& scene);
void paintFootnote(QPainter& painter, const Scene& scene);
void paintLanes(QPainter& painter, const Scene& scene);
void paintLedger(QPainter& painter, const Scene& scene);
/// The ledger's badge for one record, which has `room` to be wide in.
void paintFate(QPainter& painter, const Colours& colours, const LedgerRun& run, const QColor& tick, QPointF centre,
               double unit, double room);
void paintOverview(QPainter& painter, const Scene& scene);

/// A consumer's settings, where they are not the usual ones: "commits after processing · skips duplicates".
[[nodiscard]] QString behaviourText(const ConsumerSettings& settings);

/// A value as a cell shows it: `{"amount":42}` is `amount:42`.
[[nodiscard]] QString cellValue(const RecordPreview& record);

} // namespace minikafka::ui
