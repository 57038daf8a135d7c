// A finished experiment in words and as a picture for a slide.
#include "core/teaching/lab/report.h"
#include "ui/kit/text.h"
#include "ui/panels/lab/lab_chart.h"

#include <QAbstractTextDocumentLayout>
#include <QTextDocument>

namespace minikafka::ui {
namespace {

QString escaped(std::string_view text)
{
    return toQt(text).toHtmlEscaped();
}

std::unique_ptr<QTextDocument> textBlock(const QString& html, double pixels, double width)
{
    auto block = std::make_unique<QTextDocument>();
    block->setDocumentMargin(0);
    block->setDefaultFont(Theme::font(pixels));
    block->setHtml(html);
    block->setTextWidth(width);
    return block;
}

} // namespace

QString findingsHtml(const lab::Outcome& outcome, const Colours& colours, double pixels)
{
    QString html = QString("<div style='font-size: %1px; font-weight: 600'>%2</div><table cellspacing=0>")
                       .arg(qRound(pixels * 1.15))
                       .arg(escaped(lab::headlineOf(outcome)));
    for (const lab::Remark& remark : lab::remarksOn(outcome)) {
        html += QString("<tr><td width=%1 style='padding-top: 3px; font-weight: 700; color: %2'>%3</td>"
                        "<td style='padding-top: 3px'>%4</td></tr>")
                    .arg(qRound(pixels))
                    .arg((remark.isWarning ? colours.warning : colours.muted).name(), remark.isWarning ? "!" : "·",
                         escaped(remark.text));
    }
    return html + "</table>";
}

QString legendHtml(const LabScene& scene)
{
    const auto swatch = [&](bool isKafka) {
        return QString("<span style='color: %1'>■</span>").arg(scene.colourOf({{}, {}, isKafka}).name());
    };
    const lab::Outcome& outcome = *scene.outcome;
    const bool hasScales = !lab::planOf(outcome.experiment).isCurves()
                           && outcome.measurements.front().way.job != outcome.measurements.back().way.job;
    const bool isFinished = outcome.progress >= 1;
    return swatch(true) + " Kafka's way &nbsp; " + swatch(false) + " The other way"
           + (isFinished ? " &nbsp; " + escaped(lab::roundsText(outcome)) + "; " + escaped(outcome.disk.description())
                               + (hasScales ? "; a scale for each group" : "")
                         : "");
}

QImage labImage(LabScene scene)
{
    constexpr double width = 1'000;
    constexpr double margin = 28;
    constexpr double inside = width - (2 * margin);
    constexpr double type = 15;
    constexpr int sharpness = 2;
    scene.lengths.clear();
    scene.largestFontSize = type;
    const Colours& colours = *scene.colours;
    const lab::Plan& plan = lab::planOf(scene.outcome->experiment);
    const auto claim = textBlock("<b>" + escaped(plan.claim) + "</b>", 24, inside);
    const auto method = textBlock(escaped(plan.method), 14, inside);
    const auto legend = textBlock(legendHtml(scene), 13, inside);
    const auto findings = textBlock(findingsHtml(*scene.outcome, colours, type), type, inside);
    const double chartHeight = std::clamp(scene.naturalHeight() * 38, 0.0, 430.0);
    constexpr double gap = 14;
    const double height = claim->size().height() + method->size().height() + chartHeight + legend->size().height()
                          + findings->size().height() + (4 * gap) + (2 * margin);

    QImage image(QSizeF(width, height).toSize() * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    image.fill(colours.card);
    QPainter painter(&image);
    double top = margin;
    const auto put = [&](const QTextDocument& block, const QColor& colour) {
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, colour);
        painter.translate(margin, top);
        block.documentLayout()->draw(&painter, context);
        painter.translate(-margin, -top);
        top += block.size().height() + gap;
    };
    put(*claim, colours.text);
    put(*method, colours.muted);
    paintLabChart(painter, {margin, top, inside, chartHeight}, scene);
    top += chartHeight + gap;
    put(*legend, colours.muted);
    put(*findings, colours.text);
    painter.end();
    image.setDevicePixelRatio(1);
    return image;
}

} // namespace minikafka::ui
