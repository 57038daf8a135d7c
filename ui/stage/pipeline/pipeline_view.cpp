#include "ui/stage/pipeline/pipeline_view.h"

#include <QWheelEvent>

namespace minikafka::ui {
namespace {

/// The name `step` places after `current`, going round at the ends.
std::string neighbourOf(const std::vector<std::string>& names, const std::string& current, int step)
{
    const auto place = std::ranges::find(names, current) - names.begin();
    return names.at(static_cast<std::size_t>((place + step + std::ssize(names)) % std::ssize(names)));
}

} // namespace

PipelineWidget::PipelineWidget(WindowModel& model) : StripView(model)
{
    setAccessibleName("The pipeline");
    connect(&model, &WindowModel::updated, this, [this] {
        settleMovedFlag(hasPicture());
        refresh(true);
    });
    connect(&model, &WindowModel::folderChanged, this, [this] { forgetFlags(); });
}

PipelineFrame PipelineWidget::frameWith(std::function<double(const TopicPartition&, double)> glide) const
{
    const auto commitOf = [this](const FlagId& flag, std::optional<Offset> committed) {
        return m_movedFlag && m_movedFlag->id == flag ? std::optional(m_movedFlag->offset) : committed;
    };
    PipelineFrame made
        = PipelineFrame::of(*m_model.pipeline(), {size(), m_model.isPresented(), m_model.selectedInstance(),
                                                  [this](const std::string& group) { return m_model.colourOf(group); },
                                                  std::move(glide), commitOf});
    made.hidesLag = m_model.hides("lag");
    return made;
}

PipelineFrame PipelineWidget::frame() const
{
    PipelineFrame made = frameWith([this](const TopicPartition& where, double first) {
        return m_starts.contains(where) ? m_starts.at(where).at(now()) : first;
    });
    for (auto* rows : {&made.input, &made.output}) {
        for (PipelineRow& row : *rows)
            row.strip.activeFlag = m_activeFlag;
    }
    return made;
}

void PipelineWidget::refresh(bool glides)
{
    if (!hasPicture())
        return m_starts.clear();
    const auto before = std::exchange(m_starts, {});
    const PipelineFrame laidOut = frameWith([&](const TopicPartition& where, double first) {
        constexpr double furthestGlide = 4;
        Glide& start = m_starts[where];
        if (glides && before.contains(where))
            start = before.at(where);
        else
            start.jumpTo(first);
        start.moveTo(first, now(), furthestGlide);
        return first;
    });
    m_model.setPipelineView(m_firstPartition, laidOut.span);
    describeForScreenReaders(describePipeline(*m_model.pipeline()));
    showFrames();
}

bool PipelineWidget::isMoving() const
{
    return std::ranges::any_of(m_starts, [this](const auto& it) { return it.second.isMoving(now()); });
}

Picture PipelineWidget::stillPicture() const
{
    PipelineFrame still = frameWith([](const TopicPartition&, double first) { return first; });
    for (InstanceBox& box : still.boxes)
        box.isSelected = false;
    return {{still.size.width(), still.labels.bottom()},
            [still](const Canvas& canvas) { paintPipeline(canvas, still); }};
}

/// Only a commit can be dragged. A position belongs to a running client.
std::vector<Strip> PipelineWidget::strips() const
{
    const PipelineFrame shown = frame();
    std::vector<Strip> all;
    for (const PipelineRow* row : shown.rows())
        std::erase_if(all.emplace_back(row->strip).flags,
                      [](const Flag& it) { return it.id.kind != FlagKind::Committed; });
    return all;
}

std::function<void()> PipelineWidget::actionAt(QPointF at) const
{
    const PipelineFrame shown = frame();
    WindowModel& model = m_model;
    for (const ChainLink& link : shown.chain) {
        if (link.rect.contains(at) && link.isService)
            return [&model, name = link.name] { model.showService(name); };
        if (link.rect.contains(at))
            return [&model, name = link.name] { model.openFromOverview({name, anyPartition}); };
    }
    for (const InstanceBox& box : shown.boxes) {
        if (box.rect.contains(at))
            return [&model, service = shown.pipeline->settings.name, instance = box.isSelected ? "" : box.card->name] {
                model.showService(service, instance);
            };
    }
    for (const PipelineRow* row : shown.rows()) {
        const Offset offset = row->strip.viewport.cellAt(at.x());
        if (row->strip.rect.contains(at) && row->strip.offsets().contains(offset))
            return [&model, where = row->strip.where, offset] { model.openFromOverview(where, offset); };
    }
    return {};
}

void PipelineWidget::click(QPointF at, const std::optional<Flag>& flag)
{
    if (const auto action = flag ? nullptr : actionAt(at))
        action();
}

void PipelineWidget::turnWheel(const QWheelEvent& wheel)
{
    constexpr int anglePerRow = 120;
    const PipelineFrame shown = frame();
    int last = 0;
    for (const PipelineRow* row : shown.rows())
        last = std::max(last, static_cast<int>(row->topic->info.partitions.size()) - PipelineView::mostPartitions);
    m_firstPartition = std::clamp(m_firstPartition + rowsTurned(wheel, anglePerRow), 0, last);
    refresh(false);
}

bool PipelineWidget::pressKey(int key)
{
    const std::string service = m_model.pipeline()->settings.name;
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_model.showService(neighbourOf(m_model.snapshot().services, service, key == Qt::Key_Up ? -1 : 1));
        return true;
    }
    if (key != Qt::Key_Left && key != Qt::Key_Right)
        return false;
    std::vector<std::string> names{""};
    for (const InstanceCard& card : m_model.pipeline()->instances) {
        if (!card.isReplaced)
            names.push_back(card.name);
    }
    m_model.showService(service, neighbourOf(names, m_model.selectedInstance(), key == Qt::Key_Left ? -1 : 1));
    return true;
}

} // namespace minikafka::ui
