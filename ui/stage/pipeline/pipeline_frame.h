// One frame of the pipeline view, laid out and ready. The painters draw it, and the mouse is tested against it.
//
//   orders     [ 0 ][ 1 ][ 2 ][ 3 ]|                       input
//                  [committed 2|
//   counts        +--------------+------------+            a box for each instance, with its table,
//   by key        |  counter-1   | user-1   2 |--> [0][1]  and the changelog
//                 +--------------+------------+
//   counts     [ 0 ][ 1 ][ 2 ]|                            output
//   ledger     ---------[position 3|                       readers
#pragma once

#include "core/teaching/inspect/pipeline.h"
#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

/// One partition of the input, of the table's topic or of the output.
struct PipelineRow {
    Strip strip;
    const TopicSnapshot* topic = nullptr;
};

struct InstanceBox {
    QRectF rect;
    const InstanceCard* card = nullptr;
    bool isSelected = false;
};

struct ReaderLane {
    QRectF rect;
    const OutputReader* reader = nullptr;
    QColor colour;
};

/// A name in the row that shows the whole chain of services.
struct ChainLink {
    QRectF rect;
    std::string name;
    bool isService = false;
};

struct PipelineFrame {
    struct Options {
        QSizeF size;
        bool isPresented = false;
        std::string selectedInstance = {};
        std::function<QColor(const std::string& group)> colourOf = {};

        /// Where the view wants a strip to start, or a flag to stand, given where the snapshot has it.
        std::function<double(const TopicPartition&, double first)> glide = {};
        std::function<std::optional<Offset>(const FlagId&, std::optional<Offset> committed)> commitOf = {};
    };

    /// The frame borrows from `pipeline`.
    [[nodiscard]] static PipelineFrame of(const Pipeline& pipeline, const Options& options);

    const Pipeline* pipeline = nullptr;
    QSizeF size;
    double unit = 1;
    double plotLeft = 0;
    std::int64_t span = 0; ///< How many cells fit in a row of the input or the output.
    QColor colour;         ///< The service's.
    bool hidesLag = false;

    std::vector<ChainLink> chain;
    std::vector<PipelineRow> input;
    std::vector<PipelineRow> state;
    std::vector<PipelineRow> output;
    QRectF band; ///< The whole width between the input and the output.
    std::vector<InstanceBox> boxes;
    QRectF brackets; ///< Over an output that has one partition.
    std::vector<ReaderLane> readers;
    QRectF labels; ///< Under an output that has one partition.

    [[nodiscard]] QFont font(double pixels, QFont::Weight weight = QFont::Normal) const
    {
        return Theme::font(pixels * unit, weight);
    }

    /// The input, the table's topic, and then the output.
    [[nodiscard]] std::vector<const PipelineRow*> rows() const;
};

void paintPipeline(const Canvas& canvas, const PipelineFrame& frame);

// The parts of the picture that show the instances (instance_painter.cpp).
void paintInstanceWires(const Canvas& canvas, const PipelineFrame& frame);
void paintInstances(const Canvas& canvas, const PipelineFrame& frame);

// The words (pipeline_text.cpp).

/// "orders → charge → payments".
[[nodiscard]] QString summaryOf(const Pipeline& pipeline);
[[nodiscard]] QString toolTipOf(const PipelineFrame& frame, QPointF at);
[[nodiscard]] QString describePipeline(const Pipeline& pipeline);

} // namespace minikafka::ui
