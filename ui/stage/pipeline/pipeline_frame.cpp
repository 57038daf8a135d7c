#include "ui/stage/pipeline/pipeline_frame.h"

#include "ui/kit/text.h"
#include "ui/stage/strip/flags.h"

namespace minikafka::ui {
namespace {

// Lengths at a unit of 1.
constexpr double chainHeight = 28;
constexpr double flagsHeight = 25;
constexpr double bracketsHeight = 18;
constexpr double readerHeight = 34;
constexpr double labelsHeight = 19;
constexpr double wireRoom = 12;
constexpr double stateWidth = 208;

class FrameLayout {
public:
    FrameLayout(const Pipeline& pipeline, const PipelineFrame::Options& options)
        : m_pipeline(pipeline)
        , m_options(options)
    {
    }

    PipelineFrame make()
    {
        const Pipeline& it = m_pipeline;
        const bool hasOneOutput = it.output.size() == 1;
        const QSizeF size = m_options.size;
        m_hasLowRows = size.height() < 0.82 * wantedHeight();
        const double wanted = wantedHeight();
        m_unit
            = std::clamp(std::min(size.width() / 740, size.height() / wanted), 0.72, m_options.isPresented ? 6 : 1.6);

        m_frame.pipeline = &it;
        m_frame.size = size;
        m_frame.unit = m_unit;
        m_frame.plotLeft = std::round(118 * m_unit);
        m_frame.colour = m_options.colourOf(it.settings.name);
        const double plotWidth = size.width() - m_frame.plotLeft - (62 * m_unit);
        m_frame.span = std::max<std::int64_t>(floorToOffset(plotWidth / (62 * m_unit)), 3);

        // Spare height goes to the wires.
        const double wires
            = (wireRoom * m_unit) + std::clamp((size.height() - (wanted * m_unit)) / 3, 0.0, 22 * m_unit);
        if (it.chain.size() > 1)
            placeChain();
        m_y = (it.chain.size() > 1 ? chainHeight : 4) * m_unit;
        m_frame.input = placeRows(it.input, m_frame.plotLeft, plotWidth, m_frame.span);
        placeInputFlags();
        m_frame.band = {0, std::round(m_y + wires), size.width(), std::round(bandHeight() * m_unit)};
        placeBand();

        m_y = m_frame.band.bottom() + wires;
        m_frame.brackets = takeRow(hasOneOutput ? bracketsHeight : 0).adjusted(0, 0, 0, -2 * m_unit);
        m_frame.output = placeRows(it.output, m_frame.plotLeft, plotWidth, m_frame.span);
        m_y += 4 * m_unit;
        placeReaders(size.height() - (hasOneOutput ? labelsHeight * m_unit : 0));
        m_frame.labels = takeRow(hasOneOutput ? labelsHeight : 0);
        return std::move(m_frame);
    }

private:
    [[nodiscard]] double pitchOf(std::size_t rows) const { return rows <= 1 ? 55 : rows > 2 && m_hasLowRows ? 34 : 47; }
    [[nodiscard]] double heightOf(std::span<const TopicSnapshot> rows) const
    {
        return pitchOf(rows.size()) * static_cast<double>(rows.size());
    }
    [[nodiscard]] double bandHeight() const
    {
        return m_pipeline.state.empty()
                   ? 70
                   : std::max(m_pipeline.instances.size() > 1 ? 112.0 : 96.0, 17 + heightOf(m_pipeline.state));
    }

    /// At a unit of 1, with room for two readers.
    [[nodiscard]] double wantedHeight() const
    {
        const Pipeline& it = m_pipeline;
        return (it.chain.size() > 1 ? chainHeight : 4) + heightOf(it.input) + (it.input.size() == 1 ? flagsHeight : 0)
               + (2 * wireRoom) + bandHeight() + heightOf(it.output)
               + (it.output.size() == 1 ? bracketsHeight + labelsHeight : 0) + 4
               + (readerHeight * static_cast<double>(std::min<std::size_t>(it.readers.size(), 2)));
    }

    QRectF takeRow(double height)
    {
        const double top = std::exchange(m_y, m_y + (height * m_unit));
        return {m_frame.plotLeft, top, m_options.size.width() - m_frame.plotLeft, height * m_unit};
    }

    void placeChain()
    {
        std::vector<ChainLink>& links = m_frame.chain;
        links.push_back({{}, m_pipeline.chain.front().from});
        for (const ServiceSettings& it : m_pipeline.chain)
            links.insert(links.end(), {{{}, it.name, true}, {{}, it.to}});
        const double arrow = 22 * m_unit;
        const double widest = (m_options.size.width() / static_cast<double>(links.size())) - arrow;
        for (double x = 0; ChainLink & link : links) {
            const double width = textWidth(oneLine(link.name), m_frame.font(12, QFont::DemiBold)) + (16 * m_unit);
            link.rect = {x + 1, 1, std::max(std::min(width, widest), 4.0), 20 * m_unit};
            x = link.rect.right() + arrow;
        }
    }

    std::vector<PipelineRow> placeRows(std::span<const TopicSnapshot> topics, double left, double width,
                                       std::int64_t span)
    {
        std::vector<PipelineRow> rows;
        const double pitch = pitchOf(topics.size()) * m_unit;
        for (const TopicSnapshot& topic : topics) {
            Strip strip = Strip::of(topic.info, topic.partition);
            strip.contents = &topic.strip;
            strip.unit = m_unit;
            strip.showsValues = true;
            strip.rect = {left, std::round(m_y), width, std::ceil(pitch - ((topics.size() > 1 ? 6 : 1) * m_unit))};
            const Offset first = std::max(endInView(topic, span) - span, topic.strip.covered.first);
            strip.viewport = {m_options.glide(strip.where, static_cast<double>(first)),
                              width / static_cast<double>(span), left, left + width};
            rows.push_back({std::move(strip), &topic});
            m_y += pitch;
        }
        return rows;
    }

    /// While an instance builds its table, that strip follows the reading.
    [[nodiscard]] Offset endInView(const TopicSnapshot& topic, std::int64_t span) const
    {
        for (const InstanceCard& card : m_pipeline.instances) {
            if (topic.info.name == m_pipeline.settings.stateTopic() && card.restoredTo.contains(topic.partition))
                return std::min(card.restoredTo.at(topic.partition) + (span / 2), topic.strip.covered.end);
        }
        return topic.strip.covered.end;
    }

    Flag commitFlagOn(const Strip& strip, const GroupView& group, const QColor& colour) const
    {
        const PartitionLane& lane = group.lanes.at(static_cast<std::size_t>(strip.where.partition));
        const auto committed = m_options.commitOf({strip.where, group.group}, lane.committed);
        return commitFlag(strip, group.group, committed, lane.isCommitLost, colour);
    }

    static double placeOf(const Flag& flag, const Strip& strip)
    {
        return static_cast<double>(flag.offset.value_or(strip.log.logStartOffset));
    }

    void placeInputFlags()
    {
        for (auto& [strip, topic] : m_frame.input) {
            Flag committed = commitFlagOn(strip, m_pipeline.group, m_frame.colour);
            if (m_frame.input.size() > 1) {
                placePin(committed, strip, placeOf(committed, strip), strip.rect);
                strip.flags = {committed};
                continue;
            }
            const QRectF room(0, std::round(m_y + (7 * m_unit)), m_options.size.width(), std::round(18 * m_unit));
            m_y += flagsHeight * m_unit;
            placeFlag(committed, strip, placeOf(committed, strip), room);
            strip.flags = {committed};

            const PartitionLane& lane = m_pipeline.group.lanes.front();
            const auto ahead = lane.pending ? lane.pending : lane.position;
            if (!ahead || ahead == committed.offset)
                continue;
            Flag position = positionFlag(strip, m_pipeline.settings.name, *ahead, m_frame.colour);
            if (lane.pending)
                position.label = "in the transaction: " + number(*ahead);
            placeFlag(position, strip, placeOf(position, strip), room);
            if (position.banner.intersects(committed.banner)) // The banner had to turn left, at the edge of the view.
                position.banner.translate(0, room.height() + (2 * m_unit));
            strip.flags.push_back(position);
        }
    }

    void placeBand()
    {
        const QRectF band = m_frame.band;
        const bool hasState = !m_pipeline.state.empty();
        const double right = band.right() - ((hasState ? stateWidth + 26 : 62) * m_unit);
        if (hasState) {
            m_y = band.center().y() + ((17 - heightOf(m_pipeline.state)) * m_unit / 2);
            const int span = m_pipeline.settings.window > Milliseconds(0) ? 3 : 4; // A window makes a key longer.
            m_frame.state
                = placeRows(m_pipeline.state, band.right() - ((stateWidth + 2) * m_unit), stateWidth * m_unit, span);
        }

        const auto count = static_cast<double>(std::max<std::size_t>(m_pipeline.instances.size(), 1));
        const double gap = 10 * m_unit;
        const double pitch = std::min((right - m_frame.plotLeft + gap) / count, (hasState ? 420 : 220) * m_unit);
        double x = hasState ? right + gap - (pitch * count) : (m_frame.plotLeft + right + gap - (pitch * count)) / 2;
        for (const InstanceCard& card : m_pipeline.instances) {
            m_frame.boxes.push_back({{std::round(x), band.top(), std::round(pitch - gap), band.height()},
                                     &card,
                                     card.name == m_options.selectedInstance});
            x += pitch;
        }
    }

    void placeReaders(double bottom)
    {
        for (const OutputReader& reader : m_pipeline.readers) {
            if (m_y + (readerHeight * m_unit) > bottom + 1 || m_frame.output.empty())
                break;
            const QColor colour = m_options.colourOf(reader.group.group);
            const QRectF row = takeRow(readerHeight);
            m_frame.readers.push_back({{QPointF(0, row.top()), row.bottomRight()}, &reader, colour});
            if (m_frame.output.size() > 1)
                continue;

            Strip& strip = m_frame.output.front().strip;
            const PartitionLane& lane = reader.group.lanes.front();
            Flag flag = lane.position && lane.position != lane.committed
                            ? positionFlag(strip, reader.group.group, *lane.position, colour)
                            : commitFlagOn(strip, reader.group, colour);
            const double height = std::round(18 * m_unit);
            placeFlag(flag, strip, placeOf(flag, strip),
                      {row.left(), std::round(row.center().y() - (height / 2)), row.width(), height});
            strip.flags.push_back(flag);
        }
    }

    const Pipeline& m_pipeline;
    const PipelineFrame::Options& m_options;
    PipelineFrame m_frame;
    bool m_hasLowRows = false; ///< The cells give up their values, so that all rows fit.
    double m_unit = 1;
    double m_y = 0; ///< The top of the next row.
};

} // namespace

PipelineFrame PipelineFrame::of(const Pipeline& pipeline, const Options& options)
{
    return FrameLayout(pipeline, options).make();
}

std::vector<const PipelineRow*> PipelineFrame::rows() const
{
    std::vector<const PipelineRow*> all;
    for (const auto* part : {&input, &state, &output}) {
        for (const PipelineRow& row : *part)
            all.push_back(&row);
    }
    return all;
}

} // namespace minikafka::ui
