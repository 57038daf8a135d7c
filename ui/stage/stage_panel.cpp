#include "ui/stage/stage_panel.h"

#include "core/text/text.h"
#include "ui/common/dialogs.h"
#include "ui/common/text.h"
#include "ui/stage/stage_keys.h"
#include "ui/stage/stage_mouse.h"

#include <QLineEdit>

namespace minikafka::ui {

StagePanel::StagePanel(WindowModel& model, QWidget* parent)
    : Card("Stage", parent)
    , m_model(model)
    , m_stage(new StageView(model))
    , m_subtitle(new ElidedLabel({}, "muted"))
    , m_message(paragraph({}, "muted"))
    , m_filter(new QLineEdit)
{
    // The filter installed last sees an event first, and during a drag the mouse must get Esc.
    auto* keys = new StageKeys(*m_stage, model);
    connect(new StageMouse(*m_stage, model), &StageMouse::pressed, keys, &StageKeys::aimAt);

    title()->setFont(Theme::font(18, QFont::Bold));
    title()->setMinimumHeight(30);
    title()->setMaximumWidth(260);
    m_subtitle->setFont(Theme::font(12));
    m_subtitle->setContentsMargins(5, 4, 0, 0);
    m_subtitle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    titleRow()->insertWidget(1, m_subtitle, 1);
    addControls();

    m_message->setAlignment(Qt::AlignCenter);
    m_message->setFont(Theme::font(15));
    m_message->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    body()->setSpacing(2);
    body()->addWidget(m_stage, 1);
    body()->addWidget(m_message, 1);

    connect(&model, &WindowModel::updated, this, &StagePanel::showSnapshot);
    connect(&model, &WindowModel::topicChanged, m_filter, &QLineEdit::clear);
    connect(m_stage, &StageView::viewChanged, this, &StagePanel::showView);
    connect(m_filter, &QLineEdit::textChanged, m_stage, &StageView::setLaneFilter);
    showSnapshot();
}

void StagePanel::addControls()
{
    const auto steer = [this](const std::function<void(Camera&)>& move) {
        return [this, move] { m_stage->steer([&](Camera& camera, Milliseconds) { move(camera); }); };
    };
    const auto zoom = [&](double factor) {
        return steer([factor](Camera& camera) {
            const Viewport view = camera.destination();
            // Far out, a step is bigger: ten million records are a long way down.
            camera.zoomBy(view.bandSize() > 1 ? factor * factor * factor : factor,
                          (view.plotLeft + view.plotRight) / 2);
        });
    };

    m_follow = addCommand(this, "&Follow the end", {"Ctrl+L"}, "Keep the newest record in view", [this] {
        m_stage->steer([&](Camera& camera, Milliseconds now) { camera.setFollowsEnd(m_follow->isChecked(), now); });
    });
    QAction* goTo
        = addCommand(this, "&Go to offset…", {"Ctrl+G"}, "Show and select a record", [this] { askForOffset(); });
    addSeparator(this);
    QAction* zoomIn = addCommand(this, "Zoom &in", {}, "Wider cells", zoom(1.5));
    zoomIn->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    QAction* zoomOut = addCommand(this, "Zoom &out", {"Ctrl+-"}, "Narrower cells, and then bands", zoom(1 / 1.5));
    addCommand(this, "&Normal size", {"Ctrl+0"}, {}, steer(&Camera::resetZoom));
    addCommand(this, "&Whole log", {"Ctrl+9"}, {}, steer(&Camera::showWholeLog));

    m_filter->setProperty("role", "quiet");
    m_filter->setAccessibleName("Filter the groups");
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(136);
    m_filter->hide();
    titleRow()->addWidget(m_filter);
    titleRow()->addSpacing(6);
    titleRow()->addWidget(checkBoxFor(m_follow, "Follow the end"));
    titleRow()->addSpacing(4);
    titleRow()->addWidget(buttonFor(goTo, "Go to…", "quiet"));
    for (const auto& [action, sign] : {std::pair(zoomOut, "−"), std::pair(zoomIn, "+")}) {
        QPushButton* button = buttonFor(action, sign, "quiet");
        button->setAccessibleName(action->iconText());
        button->setStyleSheet("font-size: 16px");
        titleRow()->addWidget(button);
    }
}

void StagePanel::askForOffset()
{
    const PartitionInfo partition = m_model.partition();
    const NumberRange range{partition.logStartOffset, partition.highWatermark, partition.logStartOffset};
    askNumber(this, {"Go to offset", "This only moves the picture. No group's offset changes.", "Go"}, range,
              [this](Offset offset) {
                  m_stage->steer([&](Camera& camera, Milliseconds now) {
                      if (camera.destination().bandSize() > 1)
                          camera.resetZoom();
                      camera.reveal({offset, offset + 1}, now);
                  });
                  if (offset < m_model.partition().highWatermark)
                      m_model.selectRecord(offset);
              });
}

void StagePanel::showSnapshot()
{
    const bool isUsable = m_model.isTopicUsable();
    const PartitionInfo partition = m_model.partition();
    title()->setText(m_model.topic() ? oneLine(m_model.topicName()) : "No topic");
    m_subtitle->setText(!isUsable ? QString()
                                  : toQt(concat(counted(partition.recordCount, "record"), " · log.jsonl · ",
                                                byteSize(partition.sizeBytes))));
    m_message->setText(isUsable ? QString() : whyNoPicture());
    m_message->setVisible(!isUsable);
    m_stage->setVisible(isUsable);
    for (QAction* action : actions())
        action->setEnabled(isUsable);
}

void StagePanel::showView()
{
    m_follow->setChecked(m_stage->camera().followsEnd());
    m_filter->setVisible(m_stage->hasMoreLanesThanFit() || !m_filter->text().isEmpty());
    m_filter->setPlaceholderText("Filter " + toQt(counted(std::ssize(m_model.snapshot().lanes), "group")));
}

QString StagePanel::whyNoPicture() const
{
    const FolderState& folder = m_model.snapshot().folder;
    if (const TopicSnapshot* topic = m_model.topic())
        return toQt(topic->info.offlineReason.value_or(""));
    if (!folder.path.empty())
        return "This data folder has no topics.\nChoose File > New topic, or make one with curl.";
    return folder.problem.empty() ? "Opening the data folder…" : "No data folder is open.";
}

} // namespace minikafka::ui
