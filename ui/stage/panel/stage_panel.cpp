#include "ui/stage/panel/stage_panel.h"

#include "ui/kit/dialogs.h"
#include "ui/stage/cluster/map_text.h"

#include <QScreen>

namespace minikafka::ui {
namespace {

std::string summaryOf(const TopicInfo& topic, const PartitionInfo& partition)
{
    std::string text = counted(partition.recordCount, topic.unit());
    for (const char* name : {"cleanup.policy", "compression.type"}) {
        if (topic.settings.contains(name))
            append(text, " · ", topic.settings.at(name));
    }
    if (topic.countsOffsets)
        return partition.assignment ? concat(text, " · ", partition.assignment->text()) : text;
    return concat(text, " · ", topic.isSegmented() ? counted(partition.segmentCount, "segment") : "log.jsonl", " · ",
                  byteSize(partition.sizeBytes));
}

/// While any partition's files cannot be read, the totals are left out, because they would be too low.
std::string summaryOfAll(const TopicInfo& topic)
{
    const auto unknown = std::ranges::count(topic.partitions, false, &PartitionInfo::hasKnownEnds);
    return concat(counted(std::ssize(topic.partitions), "partition"), " · ",
                  unknown > 0 ? concat(unknown, " offline") : summaryOf(topic, topic.total()));
}

} // namespace

StagePanel::StagePanel(WindowModel& model) : Card("Stage"), m_model(model)
{
    setFonts();
    title()->setMinimumSize(48, 30);
    m_subtitle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    titleRow()->insertWidget(1, m_subtitle, 1);
    titleRow()->addWidget(m_controls);
    addControls();
    titleRow()->insertWidget(0, m_back);
    titleRow()->insertWidget(0, m_backToOverview);
    titleRow()->addWidget(m_presenterControls);
    m_presenterControls->hide();
    m_caption->setPixelSizes(14, 15);
    connect(m_backToOverview, &QPushButton::clicked, this,
            [this] { m_model.setStageKind(m_model.cameFrom().value_or(StageKind::Cluster)); });

    m_message->setAlignment(Qt::AlignCenter);
    m_message->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    body()->setSpacing(2);
    extend(body(),
           {m_visitors, {m_stage, 1}, {m_board, 1}, {m_map, 1}, {m_pipeline, 1}, {m_metrics, 1}, {m_message, 1}});
    body()->addWidget(m_start, 1, Qt::AlignHCenter | Qt::AlignTop);
    extend(body(), {m_transactions, m_journey, m_caption, m_footer});
    setRole(m_start, "primary");
    connect(m_start, &QPushButton::clicked, this, [this] {
        if (const auto broker = stoppedHolder())
            m_model.run(Command{command::ActOnBroker{BrokerAct::Start, *broker}, {}});
    });

    connect(&model, &WindowModel::updated, this, &StagePanel::showSnapshot);
    connect(&model.theme(), &Theme::changed, this, &StagePanel::setFonts); // A new style sheet resets the fonts.
    connect(&model, &WindowModel::topicChanged, m_filter, &QLineEdit::clear);
    connect(m_stage, &StageView::viewChanged, this, &StagePanel::showView);
    connect(m_filter, &QLineEdit::textChanged, m_stage, &StageView::setLaneFilter);
    showSnapshot();
}

StripView& StagePanel::currentView() const
{
    if (m_model.stageKind() == StageKind::Cluster)
        return map();
    if (m_model.showsPipeline())
        return pipeline();
    return m_model.showsBoard() ? board() : static_cast<StripView&>(view());
}

void StagePanel::setMetricsView(QWidget* metrics)
{
    m_metrics->layout()->addWidget(metrics);
}

void StagePanel::setPresenterControls(QWidget* controls)
{
    m_presenterControls->layout()->addWidget(controls);
}

void StagePanel::addControls()
{
    const auto steer
        = [this](const std::function<void(Camera&)>& change) { return [this, change] { m_stage->steer(change); }; };
    const auto zoom = [&](double factor) {
        return steer([factor](Camera& camera) {
            const Viewport view = camera.destination();
            // Once cells have become bands the steps are bigger, or ten million records would take too many.
            camera.zoomBy(view.bandSize() > 1 ? factor * factor * factor : factor,
                          (view.plotLeft + view.plotRight) / 2);
        });
    };

    QAction* goTo
        = addCommand(this, "&Go to offset…", {"Ctrl+G"}, "Show and select a record", [this] { askForOffset(); });
    addSeparator(this);
    QAction* zoomIn = addCommand(this, "Zoom &in", {}, "Wider cells", zoom(1.5));
    zoomIn->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    QAction* zoomOut = addCommand(this, "Zoom &out", {"Ctrl+-"}, "Narrower cells, and then bands", zoom(1 / 1.5));
    QAction* normal = addCommand(this, "&Normal size", {"Ctrl+0"}, {}, steer(&Camera::resetZoom));
    addCommand(this, "&Whole log", {"Ctrl+9"}, {}, steer(&Camera::showWholeLog));
    if (!m_model.host().page()) // In a browser they never need Ctrl.
        m_plainKeys = {{zoomIn, {{"+"}, {"="}}}, {zoomOut, {{"-"}}}, {normal, {{"0"}}}};
    addSeparator(this);
    addActions({m_boardToggle, m_replicasToggle}); // This moves them to the end of the menu.

    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(136);
    m_filter->hide();
    m_goToButton = buttonFor(goTo, "Go to…", "quiet");
    QBoxLayout* row
        = makeRow({m_filter, spacer(6), checkBoxFor(m_follow, "Follow the end"), spacer(4), m_goToButton}, 4);
    layOut(m_logControls, row);
    for (const auto& [action, sign] : {std::pair(zoomOut, "−"), std::pair(zoomIn, "+")}) {
        QPushButton* button = withName(buttonFor(action, sign, "quiet"), action->iconText());
        button->setStyleSheet("font-size: 16px");
        row->addWidget(button);
    }
    row->addWidget(m_replicasButton);
}

void StagePanel::setFonts()
{
    const double scale
        = m_model.isPresented() ? std::min(screen()->size().height() / 380.0, screen()->size().width() / 660.0) : 1;
    title()->setFont(Theme::font(18 * scale, QFont::Bold));
    title()->setMaximumWidth(qRound(260 * scale));
    m_subtitle->setFont(Theme::font(12 * scale));
    m_subtitle->setContentsMargins(qRound(5 * scale), qRound(4 * scale), 0, 0);
    m_visitors->setScale(scale);
    m_journey->setScale(std::max(scale * 0.8, 1.0));
    m_transactions->setScale(std::max(scale * 0.85, 1.0));
    for (QPushButton* button : {m_back, m_backToOverview})
        button->setStyleSheet(
            scale > 1 ? QString("font-size: %1px; min-height: %2px").arg(qRound(11 * scale)).arg(qRound(19 * scale))
                      : "");
    m_message->setFont(Theme::font(15 * scale));
}

void StagePanel::adaptToPresenting()
{
    const bool isPresented = m_model.isPresented();
    m_controls->setHidden(isPresented);
    setFonts();
    m_footer->setHidden(isPresented);
    m_stage->refresh(false);
    m_board->refresh(false);
    m_map->refresh(false);
    m_pipeline->refresh(false);
    m_presenterControls->setVisible(isPresented);
    showSnapshot();
    for (const auto& [action, keys] : m_plainKeys) {
        auto shortcuts = action->shortcuts();
        shortcuts.removeIf([&plain = keys](const QKeySequence& it) { return plain.contains(it); });
        action->setShortcuts(isPresented ? shortcuts + keys : shortcuts);
    }
}

void StagePanel::askForOffset()
{
    const PartitionInfo partition = m_model.partition();
    const NumberRange range{partition.logStartOffset, partition.highWatermark, partition.logStartOffset};
    const Question question{"Go to offset", "This only moves the picture. No group's offset changes.", "Go"};
    askNumber(this, question, range, [this](Offset offset) {
        if (m_stage->camera().destination().bandSize() > 1)
            m_stage->steer(&Camera::resetZoom);
        m_stage->reveal({offset, offset + 1});
        if (offset < m_model.partition().highWatermark)
            m_model.selectRecord(offset);
    });
}

void StagePanel::showSnapshot()
{
    const StageKind kind = m_model.stageKind();
    const bool isOneOfSeveral = !m_model.showsBoard() && m_model.partitionCount() > 1;
    title()->setText(!m_model.showsTopic() ? kind == StageKind::Cluster    ? "Cluster"
                                             : kind == StageKind::Pipeline ? "Pipeline"
                                                                           : "Metrics"
                     : !m_model.topic()    ? "No topic"
                     : isOneOfSeveral ? oneLine(concat("P", m_model.selectedPartition(), " of ", m_model.topicName()))
                                      : oneLine(m_model.topicName()));
    m_subtitle->setText(subtitle());
    if (const bool isSandbox = m_model.snapshot().sandbox.has_value(); property("sandbox").toBool() != isSandbox) {
        setProperty("sandbox", isSandbox);
        restyle(this);
    }

    const bool hadFocus = m_stage->hasFocus() || m_board->hasFocus() || m_map->hasFocus() || m_pipeline->hasFocus();
    const QWidget* focused = window()->focusWidget();
    if ((hadFocus && (!currentView().hasFocus() || kind == StageKind::Metrics))
        || (kind != StageKind::Cluster && m_map->isAncestorOf(focused)))
        window()->setFocus(); // Otherwise hiding the view would pass the focus to some button.
    m_map->setVisible(kind == StageKind::Cluster);
    m_mapControls->setVisible(kind == StageKind::Cluster && m_model.features().hasBrokerControls);
    m_pipeline->setVisible(m_pipeline->hasPicture());
    m_caption->setVisible((kind == StageKind::Cluster || m_pipeline->hasPicture()) && !m_model.isPresented());
    m_metrics->setVisible(kind == StageKind::Metrics);
    showTopic();
    if (hadFocus && currentView().isVisible())
        currentView().setFocus();
}

void StagePanel::showTopic()
{
    const bool isOnStage = m_model.showsTopic();
    const bool showsBoard = isOnStage && m_model.showsBoard();
    const bool showsLog = isOnStage && m_model.isTopicUsable() && !showsBoard
                          && (!m_model.partition().isOffline || m_model.hasReplicas());
    const bool lacksPicture = isOnStage && !showsLog && !showsBoard;
    const bool lacksService = m_model.showsPipeline() && m_model.snapshot().services.empty();
    m_message->setText(lacksPicture    ? m_model.whyNoPicture()
                       : !lacksService ? QString()
                       : m_model.features().hasServices
                           ? "A service reads one topic and writes another. Press Add service to make one."
                           : "Services run only on Mini Kafka's own broker.");
    m_message->setVisible(lacksPicture || lacksService);
    const auto holder = lacksPicture ? stoppedHolder() : std::nullopt;
    m_start->setText(QString("Start Broker %1").arg(holder.value_or(0)));
    m_start->setVisible(holder.has_value());
    m_stage->setVisible(showsLog);
    m_board->setVisible(showsBoard);
    m_logControls->setVisible(isOnStage && !showsBoard);
    m_boardControls->setVisible(showsBoard);
    m_backToOverview->setVisible(m_model.cameFrom().has_value());
    const QString overview = m_model.cameFrom() == StageKind::Pipeline ? "Pipeline" : "Cluster";
    m_backToOverview->setText("← " + overview);
    m_backToOverview->setAccessibleName("Back to the " + overview.toLower());
    m_back->setVisible(isOnStage && m_model.hasBoard() && !showsBoard && !m_model.cameFrom().has_value());
    const bool hasReplicaChoice = m_model.hasReplicas() && !m_model.partition().isOffline;
    for (QAction* action : actions()) {
        const bool suitsLog = showsLog && (action != m_replicasToggle || hasReplicaChoice);
        action->setEnabled(action == m_boardToggle ? isOnStage && m_model.hasBoard() : suitsLog);
    }
    m_replicasButton->setText(m_model.showsReplicas() ? "Leader only" : "All replicas");
    m_replicasButton->setVisible(m_model.hasReplicas());
    m_goToButton->setHidden(m_model.hasReplicas());
}

QString StagePanel::subtitle() const
{
    QStringList parts;
    if (m_model.snapshot().sandbox)
        parts << "sandbox";
    if (const ShareState& share = *m_model.snapshot().share; m_model.isPresented() && !share.addresses.empty())
        parts << toQt(concat(share.addresses.front(), " · code ", share.code, share.isFrozen ? " · frozen" : ""));
    if (m_model.features().isStale)
        parts << "stale";
    if (const auto& map = m_model.snapshot().map)
        parts << summaryOf(*map);
    if (const Pipeline* shown = m_model.pipeline())
        parts << summaryOf(*shown);
    if (m_model.stageKind() == StageKind::Metrics)
        parts << "the last minute";
    if (const PartitionInfo& it = m_model.partition(); m_model.showsTopic() && m_model.hasReplicas())
        parts << QString("replication factor %1").arg((BrokerSet(it.replicas) - it.removing).size());
    if (m_model.showsTopic() && m_model.isTopicUsable()) {
        const TopicInfo& topic = m_model.topic()->info;
        const QString summary
            = toQt(m_model.showsBoard() ? summaryOfAll(topic) : summaryOf(topic, m_model.partition()));
        parts << (m_model.showsReplicas() ? summary.section(" · ", 0, 0) : summary);
    }
    return parts.join(" · ");
}

std::optional<int> StagePanel::stoppedHolder() const
{
    const Assignment replicas = m_model.partition().replicas;
    for (const BrokerInfo& broker : m_model.snapshot().brokers.brokers) {
        if (broker.isStopped && BrokerSet(replicas).contains(broker.id))
            return broker.id;
    }
    return std::nullopt;
}

void StagePanel::showView()
{
    m_follow->setChecked(m_stage->camera().followsEnd());
    const std::int64_t laneCount = std::ssize(m_model.shown().lanes);
    m_filter->setVisible(laneCount > m_stage->laneCapacity() || !m_filter->text().isEmpty());
    m_filter->setPlaceholderText("Filter " + toQt(counted(laneCount, "group")));
}

} // namespace minikafka::ui
