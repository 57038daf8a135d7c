// Two curves over the length of the log: Kafka's way, and the other way. Both axes are logarithmic. A cost that grows
// in proportion to the log is a straight slope, and a constant cost is flat.
#include "core/teaching/lab/figures.h"
#include "ui/kit/text.h"
#include "ui/panels/lab/lab_chart.h"

#include <cmath>

namespace minikafka::ui {
namespace {

class CurvePainter {
public:
    CurvePainter(QPainter& painter, const QRectF& area, const LabScene& scene)
        : m_canvas{painter, *scene.colours}
        , m_scene(scene)
        , m_all(scene.outcome->measurements)
        , m_fontSize(
              std::floor(std::clamp(std::min(area.height() / 18, area.width() / 56), 11.0, scene.largestFontSize)))
        , m_plot(area.adjusted(5 * m_fontSize, 2.2 * m_fontSize, -11 * m_fontSize, -3 * m_fontSize))
    {
        double lowest = 1e18;
        double highest = 0;
        for (const lab::Measurement& it : m_all) {
            if (const auto value = scene.valueOf(it)) {
                lowest = std::min(lowest, value->lowest);
                highest = std::max(highest, value->highest);
            }
        }
        m_isBlank = highest == 0;
        m_lowPower = m_isBlank ? 0 : static_cast<int>(std::floor(std::log10(lowest)));
        m_highPower = std::max(m_isBlank ? 4 : static_cast<int>(std::ceil(std::log10(highest))), m_lowPower + 1);
    }

    void paint()
    {
        paintAxes();
        paintCurve(false);
        paintCurve(true);
    }

private:
    [[nodiscard]] double xOf(std::int64_t records) const
    {
        const auto power = [](std::int64_t count) { return std::log10(static_cast<double>(count)); };
        const double first = power(m_all.front().way.logRecords);
        const double share = (power(records) - first) / (power(m_all.back().way.logRecords) - first);
        return m_plot.left() + (1.5 * m_fontSize) + (share * (m_plot.width() - (2.5 * m_fontSize)));
    }

    [[nodiscard]] double yOf(double value) const
    {
        return m_plot.bottom() - ((std::log10(value) - m_lowPower) / (m_highPower - m_lowPower) * m_plot.height());
    }

    [[nodiscard]] QString tickText(int power) const
    {
        const double value = std::pow(10.0, power);
        if (m_scene.metric == Metric::Time)
            return toQt(lab::secondsText(value));
        if (m_scene.metric == Metric::Calls)
            return number(std::llround(value));
        constexpr std::array units{" B", " kB", " MB", " GB", " TB"};
        return number(std::llround(std::pow(10.0, power % 3))) + units.at(static_cast<std::size_t>(power / 3));
    }

    void write(QPointF anchor, Qt::Alignment side, const QString& text)
    {
        write(anchor, side, text, Theme::font(std::max(m_fontSize * 0.86, 10.0)), m_canvas.colours.muted);
    }

    void write(QPointF anchor, Qt::Alignment side, const QString& text, const QFont& font, const QColor& colour)
    {
        m_canvas.write({anchor, QSizeF(0, 0)}, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip, text, font,
                       colour);
    }

    void paintAxes()
    {
        for (int power = m_lowPower; power <= m_highPower; ++power) {
            const double y = std::round(yOf(std::pow(10.0, power))) + 0.5;
            m_canvas.drawLine({QPointF(m_plot.left(), y), QPointF(m_plot.right(), y)}, m_canvas.colours.border);
            write({m_plot.left() - (m_fontSize / 2), y}, Qt::AlignRight, m_isBlank ? "" : tickText(power));
        }
        for (const lab::Measurement& it : m_all) {
            if (it.way.isKafka)
                write({xOf(it.way.logRecords), m_plot.bottom() + m_fontSize}, Qt::AlignHCenter,
                      number(it.way.logRecords));
        }
        write({m_plot.center().x(), m_plot.bottom() + (2.3 * m_fontSize)}, Qt::AlignHCenter, "records in the log");
        constexpr std::array subjects{"Time", "System calls", "Bytes read"};
        write({m_plot.left() - (5 * m_fontSize), m_plot.top() - (1.5 * m_fontSize)}, Qt::AlignLeft,
              QString("%1 to find %2 offsets. Each step of the scale is ten times the last.")
                  .arg(subjects.at(static_cast<std::size_t>(m_scene.metric)))
                  .arg(m_all.front().way.steps));
    }

    void paintCurve(bool isKafka)
    {
        QPolygonF medians;
        QPolygonF band;
        const lab::Measurement* last = nullptr;
        for (const lab::Measurement& it : m_all) {
            if (const auto value = m_scene.valueOf(it); value && it.way.isKafka == isKafka) {
                const double x = xOf(it.way.logRecords);
                medians << QPointF(x, yOf(value->median));
                band.append({x, yOf(value->highest)});
                band.prepend({x, yOf(value->lowest)});
                last = &it;
            }
        }
        if (!last)
            return;
        const QColor colour = m_scene.colourOf(last->way);
        m_canvas.fillPolygon(band, withAlpha(colour, 0.2));
        for (const QPointF& point : medians)
            m_canvas.drawCircle(point, m_fontSize / 3.4, Qt::NoPen, colour);
        m_canvas.drawLine(medians, QPen(colour, m_fontSize / 6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));

        const QPointF beside(medians.back().x() + (1.5 * m_fontSize),
                             std::min(medians.back().y() - (1.2 * m_fontSize), m_plot.bottom() - (3.8 * m_fontSize)));
        const QFont bold = Theme::font(m_fontSize, QFont::DemiBold);
        write(beside, Qt::AlignLeft, toQt(last->way.label), bold, colour);
        write(beside + QPointF(0, 1.25 * m_fontSize), Qt::AlignLeft, m_scene.textOf(*last), bold, colour);
        const DiskCalls& calls = last->counted().calls;
        write(beside + QPointF(0, 2.5 * m_fontSize), Qt::AlignLeft, toQt(lab::callsText(calls)));
        write(beside + QPointF(0, 3.6 * m_fontSize), Qt::AlignLeft, toQt(byteSize(calls.bytes())));
    }

    Canvas m_canvas;
    const LabScene& m_scene;
    const std::vector<lab::Measurement>& m_all;
    double m_fontSize;
    QRectF m_plot;
    bool m_isBlank = true;
    int m_lowPower = 0;
    int m_highPower = 1;
};

} // namespace

void paintCurves(QPainter& painter, const QRectF& area, const LabScene& scene)
{
    CurvePainter(painter, area, scene).paint();
}

} // namespace minikafka::ui
