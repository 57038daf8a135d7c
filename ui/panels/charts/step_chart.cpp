#include "ui/panels/charts/step_chart.h"

#include "ui/kit/canvas.h"
#include "ui/kit/layout.h"
#include "ui/kit/text.h"

#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace minikafka::ui {

/// Qt Charts draws only the lines. We draw the text, because Qt Charts would read a group's name as HTML. We also draw
/// the grid, because Qt Charts leaves its old grid on screen when the plot moves.
class StepChart::View final : public QChartView {
public:
    View(WindowModel& model, const ChartData& shown) : m_model(model), m_shown(shown)
    {
        setRenderHint(QPainter::Antialiasing);
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setViewportUpdateMode(FullViewportUpdate);
        setMouseTracking(true);
        chart()->legend()->hide();
        chart()->setBackgroundVisible(false);
        chart()->setMargins({});
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->addAxis(m_x, Qt::AlignBottom);
        chart()->addAxis(m_y, Qt::AlignLeft);
        m_x->setVisible(false);
        m_y->setVisible(false);
        connect(&model, &WindowModel::updated, this, [this] {
            if (std::exchange(m_isStale, m_model.features().isStale) != m_model.features().isStale)
                viewport()->update();
        });
    }

    void redraw()
    {
        if (m_shown.ticks.size() < 2)
            return;
        // The axis counts grid lines, not offsets, so huge offsets lose no precision. The margin keeps a line at the
        // very top or bottom from being cut in half.
        m_y->setRange(-margin(), gridLines() + margin());
        m_x->setRange(0, m_shown.xEnd);
        placePlot();

        while (m_series.size() < m_shown.lines.size()) {
            auto* series = m_series.emplace_back(new QLineSeries);
            chart()->addSeries(series);
            series->attachAxis(m_x);
            series->attachAxis(m_y);
        }
        for (std::size_t i = 0; i < m_series.size(); ++i) {
            m_series[i]->setVisible(i < m_shown.lines.size());
            if (i >= m_shown.lines.size())
                continue;
            // Where lines coincide, the thinner, later one lies inside the earlier, and both can be seen.
            const double widest = m_shown.lines.back().colour ? 4.4 : 3.2;
            const double width = (m_shown.lines.size() > 1 && i == 0 ? widest : 2) * std::sqrt(unit());
            m_series[i]->setPen(QPen(colourOf(m_shown.lines[i]), width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            m_series[i]->replace(stepsOf(m_shown.lines[i]));
        }
        viewport()->update();
    }

private:
    /// What the mouse points at, a line each; empty if it is elsewhere.
    [[nodiscard]] QStringList hoverText() const
    {
        if (!m_pointer || !plot().contains(*m_pointer) || m_shown.lines.empty())
            return {};
        const double x = (m_pointer->x() - plot().left()) / plot().width() * m_shown.xEnd;
        const auto after = std::ranges::upper_bound(m_shown.x, x) - m_shown.x.begin();
        if (after == 0)
            return {};
        const auto index = static_cast<std::size_t>(after - 1);
        const auto [step, time] = m_shown.steps.at(index);
        QStringList text{(m_shown.countsActions ? stepName(step) + ", " : "") + timeText(time, "HH:mm:ss")};
        for (const ChartLine& line : m_shown.lines)
            text << labelOf(line, index, width() / 2.0);
        return text;
    }

    void resizeEvent(QResizeEvent* event) override
    {
        QChartView::resizeEvent(event);
        redraw();
    }

    void mouseMoveEvent(QMouseEvent* event) override { pointAt(event->position()); }
    void leaveEvent(QEvent* /*event*/) override { pointAt(std::nullopt); }
    void pointAt(std::optional<QPointF> pointer)
    {
        m_pointer = pointer;
        setAccessibleDescription(hoverText().join('\n'));
        viewport()->update();
    }

    void drawBackground(QPainter* painter, const QRectF& exposed) override
    {
        painter->fillRect(exposed, colours().card);
        for (const std::int64_t tick : m_shown.ticks)
            painter->fillRect(QRectF(plot().left(), std::floor(yOf(tick)), plot().width(), 1), colours().border);
    }

    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override
    {
        if (m_shown.ticks.size() < 2)
            return;
        const Canvas canvas{*painter, colours()};
        const QFont font = Theme::font(11 * unit());
        for (const std::int64_t tick : m_shown.ticks)
            canvas.write({0, yOf(tick) - 10, plot().left() - 7, 20}, Qt::AlignRight | Qt::AlignVCenter, number(tick),
                         font, colours().muted);
        const QRectF below(plot().left(), plot().bottom() + 1, plot().width(), 18 * unit());
        canvas.write(below, Qt::AlignLeft, m_shown.startLabel, font, colours().muted);
        canvas.write(below, Qt::AlignRight, "now", font, colours().muted);

        if (m_shown.lines.empty()) {
            painter->setFont(Theme::font(12 * unit()));
            const QRectF room = plot().adjusted(10, 0, -10, 0);
            constexpr int centred = Qt::AlignCenter | Qt::TextWordWrap;
            painter->fillRect(painter->boundingRect(room, centred, m_shown.whenEmpty).adjusted(-8, -3, 8, 3),
                              colours().card);
            painter->drawText(room, centred, m_shown.whenEmpty);
        }
        drawEndLabels(canvas);
        if (m_isStale) // The effect that fades the other panels does not reach into a QGraphicsView.
            painter->fillRect(sceneRect(), withAlpha(colours().card, 0.55));
        drawHover(canvas);
    }

    [[nodiscard]] const Colours& colours() const { return m_model.theme().colours(); }
    [[nodiscard]] QRectF plot() const { return chart()->plotArea(); }
    [[nodiscard]] double unit() const
    {
        return m_model.isPresented() ? std::max(window()->height() / 520.0, 1.0)
                                     : std::clamp(std::min(width() / 420.0, height() / 190.0), 1.0, 1.35);
    }
    [[nodiscard]] QFont labelFont() const { return Theme::font(12 * unit(), QFont::DemiBold); }
    [[nodiscard]] double gridLines() const { return static_cast<double>(m_shown.ticks.size() - 1); }
    [[nodiscard]] double margin() const { return gridLines() * 0.03; }

    [[nodiscard]] double heightOf(std::int64_t value) const
    {
        const std::int64_t bottom = m_shown.ticks.front();
        return static_cast<double>(std::clamp(value, bottom, m_shown.ticks.back()) - bottom)
               / static_cast<double>(m_shown.ticks[1] - bottom);
    }

    [[nodiscard]] double yOf(std::int64_t value) const
    {
        return plot().bottom() - (plot().height() * (heightOf(value) + margin()) / (gridLines() + (2 * margin())));
    }

    [[nodiscard]] QColor colourOf(const ChartLine& line) const
    {
        if (line.group)
            return m_model.colourOf(*line.group);
        return line.colour ? colours().group(*line.colour) : colours().text;
    }

    [[nodiscard]] QString labelOf(const ChartLine& line, std::size_t index, double room) const
    {
        const QFontMetricsF metrics(labelFont());
        const auto value = line.values.at(index);
        const QString tail = ": " + (value ? number(*value) : line.group ? "no commit" : "no replica");
        const double nameRoom = std::max(room - metrics.horizontalAdvance(tail), 40.0);
        const QString name = line.group ? groupName(*line.group) : line.name;
        return metrics.elidedText(name, Qt::ElideMiddle, nameRoom) + tail;
    }

    [[nodiscard]] QString endLabelOf(const ChartLine& line) const
    {
        return labelOf(line, m_shown.x.size() - 1, width() * 0.42);
    }

    void placePlot()
    {
        const double left
            = QFontMetricsF(Theme::font(11 * unit())).horizontalAdvance(number(m_shown.ticks.back())) + 10;
        double right = std::min(96 * unit(), width() * 0.3); // So that the plot does not jump with each digit.
        for (const ChartLine& line : m_shown.lines)
            right = std::max(right, QFontMetricsF(labelFont()).horizontalAdvance(endLabelOf(line)) + 8);
        right = m_shown.lines.empty() ? 4 : right;
        chart()->setPlotArea({left, 6, std::max(width() - left - right, 20.0), height() - 6 - (17 * unit())});
    }

    [[nodiscard]] QList<QPointF> stepsOf(const ChartLine& line) const
    {
        QList<QPointF> points;
        for (std::size_t i = 0; i < m_shown.x.size(); ++i) {
            const auto value = line.values[i];
            if (!value)
                points.clear(); // A line across the gap would show a value that was not known.
            if (!value || (!points.isEmpty() && points.last().y() == heightOf(*value)))
                continue;
            if (!points.isEmpty())
                points << QPointF(m_shown.x[i], points.last().y());
            points << QPointF(m_shown.x[i], heightOf(*value));
        }
        return points << QPointF(m_shown.xEnd, points.last().y());
    }

    /// Each label sits level with its line, moved just enough to clear the others.
    void drawEndLabels(const Canvas& canvas) const
    {
        std::vector<std::pair<double, const ChartLine*>> labels;
        labels.reserve(m_shown.lines.size());
        for (const ChartLine& line : m_shown.lines)
            labels.emplace_back(yOf(line.values.back().value_or(0)), &line);
        std::sort(labels.begin(), labels.end());

        const double pitch = std::min(15 * unit(), (plot().bottom() + 5) / static_cast<double>(labels.size() + 1) + 2);
        double limit = pitch / 2;
        for (auto& [y, line] : labels)
            limit = (y = std::max(y, limit)) + pitch;
        limit = plot().bottom();
        std::reverse(labels.begin(), labels.end());
        for (auto& [y, line] : labels)
            limit = (y = std::min(y, limit)) - pitch;

        for (const auto& [y, line] : labels)
            canvas.write(QRectF(plot().right() + 6, y - pitch, width(), 2 * pitch), Qt::AlignVCenter, endLabelOf(*line),
                         labelFont(), colourOf(*line));
    }

    void drawHover(const Canvas& canvas) const
    {
        const QStringList text = hoverText();
        if (text.isEmpty() || !m_pointer)
            return;
        const double x = m_pointer->x();
        canvas.painter.setPen(QPen(colours().muted, 1, Qt::DashLine));
        canvas.painter.drawLine(QPointF(x, plot().top()), QPointF(x, plot().bottom()));

        const QFontMetricsF metrics(labelFont());
        const double pitch = metrics.height() + 1;
        QRectF box(0, 1, 0, (pitch * static_cast<double>(text.size())) + 8);
        for (const QString& line : text)
            box.setWidth(std::max(box.width(), metrics.horizontalAdvance(line) + 16));
        box.moveLeft(std::max(x + 8 + box.width() < width() ? x + 8 : x - 8 - box.width(), 1.0));
        canvas.drawBox(box, 6, colours().outline, colours().card);
        for (int i = 0; i < text.size(); ++i)
            canvas.write(box.adjusted(8, 4 + (i * pitch), 0, 0), Qt::AlignLeft, text[i], labelFont(),
                         i == 0 ? colours().muted : colourOf(m_shown.lines.at(static_cast<std::size_t>(i) - 1)));
    }

    WindowModel& m_model;
    const ChartData& m_shown;
    bool m_isStale = false;
    QValueAxis* m_x = new QValueAxis;
    QValueAxis* m_y = new QValueAxis;
    std::vector<QLineSeries*> m_series;
    std::optional<QPointF> m_pointer;
};

StepChart::StepChart(WindowModel& model) : m_view(new View(model, m_shown))
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    layOut(this, makeColumn({m_view}));
    setMinimumSize(StepChart::minimumSizeHint());
}

void StepChart::setData(ChartData shown)
{
    m_shown = std::move(shown);
    m_view->redraw();
}

} // namespace minikafka::ui
