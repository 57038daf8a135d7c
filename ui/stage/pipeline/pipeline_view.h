// The widget that shows a pipeline (pipeline_frame.h). It keeps the picture up to date with the model, and handles
// input.
#pragma once

#include "ui/stage/pipeline/pipeline_frame.h"
#include "ui/stage/strip/glide.h"
#include "ui/stage/strip/strip_view.h"

namespace minikafka::ui {

class PipelineWidget final : public StripView {
    Q_OBJECT

public:
    explicit PipelineWidget(WindowModel& model);

    /// The frame as it would be painted now. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] PipelineFrame frame() const;

    [[nodiscard]] bool hasPicture() const override { return m_model.pipeline() != nullptr; }
    [[nodiscard]] Picture stillPicture() const override;
    [[nodiscard]] bool isMoving() const override;
    void refresh(bool glides) override;

private:
    [[nodiscard]] PipelineFrame frameWith(std::function<double(const TopicPartition&, double)> glide) const;
    [[nodiscard]] std::function<void()> actionAt(QPointF at) const;

    [[nodiscard]] std::vector<Strip> strips() const override;
    void paint(const Canvas& canvas) const override { paintPipeline(canvas, frame()); }
    void press(QPointF /*at*/, const StripHit& /*hit*/, bool /*isDoubleClick*/) override {}
    void click(QPointF at, const std::optional<Flag>& flag) override;
    bool hover(std::optional<QPointF> at) override { return at && actionAt(*at); }
    void turnWheel(const QWheelEvent& wheel) override;
    bool pressKey(int key) override;
    [[nodiscard]] QString toolTipAt(QPointF at) const override { return toolTipOf(frame(), at); }

    int m_firstPartition = 0;
    std::map<TopicPartition, Glide> m_starts; ///< The first offset in view, of each strip.
};

} // namespace minikafka::ui
