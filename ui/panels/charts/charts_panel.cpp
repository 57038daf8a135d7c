#include "ui/panels/charts/charts_panel.h"

#include "ui/kit/dialogs.h"

#include <QActionGroup>
#include <QDateTime>

namespace minikafka::ui {

ChartsPanel::ChartsPanel(WindowModel& model) : m_model(model)
{
    auto* axes = new QActionGroup(this);
    axes->addAction(m_byAction);
    axes->addAction(m_byTime);
    m_byAction->setChecked(true);
    auto* saveMenu = new QMenu(this);
    saveMenu->addActions(m_saveActions);

    layOut(m_controls, makeRow({buttonFor(m_byAction, "By action", "quiet"), buttonFor(m_byTime, "By time", "quiet"),
                                menuButton(saveMenu, "Save", "quiet")},
                               2));
    m_controls->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_lagCard->titleRow()->addWidget(m_controls);

    QSizePolicy keepsRoom = m_lag->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_lag->setSizePolicy(keepsRoom);
    m_offsetsCard->body()->addWidget(m_offsets, 1);
    m_lagCard->body()->addWidget(m_lag, 1);
    layOut(this, extend(m_layout, {{m_offsetsCard, 1}, {m_lagCard, 1}}));
    setStacked(false);

    m_ticks.callOnTimeout(this, [this] {
        if (isVisible())
            redraw();
    });
    connect(&model, &WindowModel::updated, this, [this] { m_throttle.request(); });
    connect(&model.theme(), &Theme::changed, this, &ChartsPanel::redraw);
    connect(&model, &WindowModel::topicChanged, this, [this] { m_throttle.endPause(); });
}

void ChartsPanel::setStacked(bool stacked)
{
    m_layout->setDirection(stacked ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    for (Card* card : {m_offsetsCard, m_lagCard})
        card->setStacked(stacked);
    redraw();
}

void ChartsPanel::setAxis(ChartAxis axis)
{
    (axis == ChartAxis::ByAction ? m_byAction : m_byTime)->setChecked(true);
    if (axis == ChartAxis::ByTime)
        m_ticks.start(1000);
    else
        m_ticks.stop();
    redraw();
}

void ChartsPanel::redrawIfChanged()
{
    const bool hasChanged = m_drawn != m_model.shown().history || m_lag->isHidden() != m_model.hides("lag");
    if (hasChanged && isVisible())
        redraw();
}

void ChartsPanel::redraw()
{
    m_drawn = m_model.shown().history;
    const HistoryTable none;
    const HistoryTable& table = m_drawn ? *m_drawn : none;
    const auto& sandbox = m_model.snapshot().sandbox;
    const TimestampMs now = sandbox ? sandbox->now : QDateTime::currentMSecsSinceEpoch();
    m_offsets->setData(chartData(table, ChartKind::Offsets, axis(), now));
    ChartData lag = chartData(table, ChartKind::Lag, axis(), now);
    lag.whenEmpty = m_model.partitionCount() > 1 ? "Lag appears with a commit on each partition."
                                                 : "Lag appears with a group's first commit.";
    m_lag->setData(std::move(lag));

    const bool isStacked = m_layout->direction() == QBoxLayout::TopToBottom;
    const bool showsSome = m_model.shown().lanes.size() > WindowModel::maxChartedGroups && !isStacked;
    m_offsetsCard->title()->setText(isStacked ? "Watermark and commits" : "High watermark and committed offsets");
    if (m_model.partitionCount() > 1)
        m_offsetsCard->title()->setText(isStacked ? "Sums of offsets" : "Watermarks and commits, summed");
    m_lagCard->title()->setText(showsSome ? QString("Lag of the last %1 chosen").arg(table.groups.size())
                                : m_model.partitionCount() > 1 ? "Total lag"
                                                               : "Lag");
    m_lag->setHidden(m_model.hides("lag"));
    if (m_lag->isHidden())
        m_lagCard->title()->setText("Lag: predict first");
    m_throttle.beginPause();
}

void ChartsPanel::askToSave(const QString& suffix)
{
    m_model.host().askWhereToSave(
        this, "Save the charts", toQt(m_model.topicName()) + "-charts." + suffix, [=, this](const QString& path) {
            redraw();
            const QByteArray bytes
                = suffix == "csv" ? historyCsv(m_drawn ? *m_drawn : HistoryTable{}) : pngOf(picture());
            if (const auto saved = saveFile(path, bytes); !saved)
                Q_EMIT m_model.failed(toQt(saved.error().message));
        });
}

QImage ChartsPanel::picture()
{
    constexpr int sharpness = 2; // For slides.
    QImage image(size() * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    image.fill(m_model.theme().colours().card);
    m_controls->hide();
    render(&image, {}, {}, QWidget::DrawChildren);
    m_controls->show();
    return image;
}

} // namespace minikafka::ui
