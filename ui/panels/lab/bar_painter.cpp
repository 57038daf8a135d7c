// A row for each way of doing a job: its name, a bar, a thin line from the fastest trial to the slowest, and its
// figures. Bars start at zero and the scale is linear, so a thousand times slower is a thousand times longer.
#include "core/teaching/lab/figures.h"
#include "ui/kit/text.h"
#include "ui/panels/lab/lab_chart.h"

namespace minikafka::ui {
namespace {

class BarPainter {
public:
    BarPainter(QPainter& painter, const QRectF& area, const LabScene& scene)
        : m_canvas{painter, *scene.colours}
        , m_scene(scene)
        , m_area(area)
    {
        // Column widths depend only on the font and the labels, so that nothing moves as the figures come in.
        for (const lab::Measurement& it : m_all)
            m_trackLeft = std::max(
                m_trackLeft, area.left() + QFontMetricsF(bold()).horizontalAdvance(toQt(it.way.label)) + m_fontSize);
    }

    void paint()
    {
        const auto lengths = m_scene.lengths.empty() ? m_scene.finalLengths() : m_scene.lengths;
        double top = m_area.top();
        for (std::size_t index = 0; index < m_all.size(); ++index) {
            if (index == 0 || m_all[index].way.job != m_all[index - 1].way.job) {
                top += index == 0 ? 0 : m_heading / 4;
                paintHeading(top, m_all[index].way.job, index == 0 && !m_hasTwoLines);
                top += m_heading;
            }
            paintRow(top, index, lengths.at(index));
            top += m_row;
        }
    }

private:
    [[nodiscard]] QFont bold() const { return Theme::font(m_fontSize, QFont::DemiBold); }
    [[nodiscard]] QFont small() const { return Theme::font(std::max(m_fontSize * 0.86, 10.0)); }

    /// Writes a small, muted figure that ends at `right`.
    void write(double top, double right, const QString& text) { write(top, right, text, small(), m_colours.muted); }

    void write(double top, double right, const QString& text, const QFont& font, const QColor& colour)
    {
        const QRectF room(QPointF(m_area.left(), top), QPointF(right, top + m_line));
        m_canvas.write(room, Qt::AlignRight | Qt::AlignVCenter, text, font, colour);
    }

    void paintHeading(double top, const std::string& job, bool namesColumns)
    {
        const double rule = std::round(top + (m_heading / 2) + (0.7 * m_fontSize)) + 0.5;
        m_canvas.drawLine({QPointF(m_area.left(), rule), QPointF(m_area.right(), rule)}, m_colours.border);
        m_canvas.write({m_area.left(), top, m_area.width(), m_heading}, Qt::AlignVCenter, toQt(job), small(),
                       m_colours.muted);
        if (!namesColumns)
            return;
        top -= (m_line - m_heading) / 2;
        write(top, m_spreadRight, m_scene.metric == Metric::Time ? "fastest to slowest" : "time");
        write(top, m_callsRight, "system calls");
        write(top, m_area.right(), "bytes");
    }

    void paintRow(double top, std::size_t index, double length)
    {
        const lab::Measurement& it = m_all[index];
        const lab::Plan& plan = lab::planOf(m_scene.outcome->experiment);
        const bool isAsked = index == plan.rival.way || index == plan.kafka.way;
        const QFont font = isAsked ? bold() : Theme::font(m_fontSize);
        m_canvas.write({m_area.left(), top, m_trackLeft - m_area.left(), m_line}, Qt::AlignVCenter, toQt(it.way.label),
                       font, m_colours.text);

        const double thickness = std::round(m_line * (m_hasTwoLines ? 0.76 : 0.62));
        const QRectF track(m_trackLeft, std::round(top + ((m_line - thickness) / 2)), m_trackRight - m_trackLeft,
                           thickness);
        m_canvas.drawBox(track, 3, Qt::NoPen, mixed(m_colours.card, m_colours.track, 0.35));
        const auto value = m_scene.valueOf(it);
        if (!value)
            return write(top, m_valueRight, isAsked ? "?" : "", font, m_colours.disabled);
        constexpr double thinnest = 2; // Otherwise the fastest bar could be invisible.
        const double width = std::max(length * track.width(), thinnest);
        const QColor colour = m_scene.colourOf(it.way);
        m_canvas.drawBox({track.topLeft(), QSizeF(width, thickness)}, std::min(3.0, width / 4), Qt::NoPen, colour);
        paintWhisker(track, *value, length * track.width() / value->median);

        write(top, m_valueRight, m_scene.textOf(it), bold(), colour);
        paintCounts(top, it);
    }

    void paintWhisker(const QRectF& track, const lab::Spread& value, double pixelsPerUnit)
    {
        const double left = track.left() + (value.lowest * pixelsPerUnit);
        const double right = std::min(track.left() + (value.highest * pixelsPerUnit), track.right() - 1);
        if (!(right - left >= 3))
            return;
        const double middle = track.center().y();
        const double reach = track.height() / 4;
        m_canvas.painter.setPen(QPen(m_colours.text, std::max(m_fontSize / 11, 1.0)));
        m_canvas.painter.drawLines({QLineF(left, middle, right, middle),
                                    QLineF(left, middle - reach, left, middle + reach),
                                    QLineF(right, middle - reach, right, middle + reach)});
    }

    void paintCounts(double top, const lab::Measurement& it)
    {
        const DiskCalls& calls = it.counted().calls;
        const std::string time
            = m_scene.metric == Metric::Time ? lab::rangeText(it.seconds()) : lab::secondsText(it.seconds().median);
        if (m_hasTwoLines) {
            return m_canvas.write(
                QRectF(m_trackLeft, top + (0.88 * m_line), m_area.right() - m_trackLeft, 1.2 * m_fontSize),
                Qt::AlignVCenter | Qt::TextDontClip,
                toQt(concat(time, "  ·  ", lab::callsText(calls), "  ·  ", byteSize(calls.bytes()))), small(),
                m_colours.muted);
        }
        write(top, m_spreadRight, toQt(time));
        const std::string chief = calls.syncs > 0    ? counted(calls.syncs, "sync")
                                  : calls.writes > 0 ? counted(calls.writes, "write")
                                                     : counted(calls.reads, "read");
        const bool isAll = std::max({calls.syncs, calls.writes, calls.reads}) == calls.total();
        write(top, m_callsRight, toQt(isAll ? chief : concat(withCommas(calls.total()), " (", chief, ")")));
        write(top, m_area.right(), toQt(byteSize(calls.bytes())));
    }

    Canvas m_canvas;
    const LabScene& m_scene;
    const Colours& m_colours = m_canvas.colours;
    QRectF m_area;
    const std::vector<lab::Measurement>& m_all = m_scene.outcome->measurements;
    double m_rowCount = static_cast<double>(m_all.size());
    double m_evenShare = m_area.height() / m_scene.naturalHeight(); ///< The height of a row, if headings were as tall.
    double m_fontSize
        = std::floor(std::clamp(std::min(m_evenShare / 1.55, m_area.width() / 54), 11.0, m_scene.largestFontSize));
    double m_heading = std::min(m_evenShare, 1.8 * m_fontSize);
    double m_row = std::min((m_area.height() - ((m_scene.naturalHeight() - m_rowCount) * m_heading)) / m_rowCount,
                            5.2 * m_fontSize);
    /// The figures stand under a longer bar, and not beside it.
    bool m_hasTwoLines = m_row >= (m_area.width() > 62 * m_fontSize ? 2.8 : 2.3) * m_fontSize;
    double m_line = m_hasTwoLines ? m_row - (1.15 * m_fontSize) : m_row; ///< The part of a row that holds its bar.
    double m_callsRight = m_area.right() - (5.4 * m_fontSize);
    double m_spreadRight = m_callsRight - (11.6 * m_fontSize);
    double m_valueRight = m_hasTwoLines ? m_area.right() : m_spreadRight - (8.4 * m_fontSize);
    double m_trackRight = m_valueRight - (6.4 * m_fontSize);
    double m_trackLeft = 0;
};

} // namespace

void paintBars(QPainter& painter, const QRectF& area, const LabScene& scene)
{
    BarPainter(painter, area, scene).paint();
}

} // namespace minikafka::ui
