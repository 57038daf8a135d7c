#include "ui/stage/topic/stage_view.h"

#include "core/kafka/record/commit_record.h"

namespace minikafka::ui {

StageView::StageView(WindowModel& model) : StripView(model)
{
    setAccessibleName("Log and consumer groups");
    m_scrollBar->setAccessibleName("Scroll the groups");

    connect(m_scrollBar, &QScrollBar::valueChanged, this, [this] {
        m_motion.followLanes(lanesInView(), now());
        update();
    });
    const auto startAfresh = [this] {
        m_camera = {};
        m_motion = {};
        m_replicaMotion = {};
        forgetFlags();
        m_toReveal.reset();
        m_selectedGroup.reset();
        m_isFresh = true;
    };
    connect(&model, &WindowModel::topicChanged, this, startAfresh);
    connect(&model, &WindowModel::partitionChanged, this, startAfresh);
    connect(&model, &WindowModel::stepOpened, this, [this](const StepFocus& focus) {
        constexpr std::int64_t tooManyToScroll = 1'000;
        m_wantedSpan = focus.mostRecords >= tooManyToScroll ? 3 * focus.mostRecords : 0;
    });
    connect(&model, &WindowModel::recordWanted, this, [this](Offset offset) { reveal({offset, offset + 1}); });
    connect(&model, &WindowModel::activityArrived, this, &StageView::takeActivity);
    connect(&model, &WindowModel::updated, this, &StageView::takeSnapshot);
}

void StageView::takeActivity(const std::vector<ActivityEntry>& entries)
{
    for (const ActivityEntry& entry : entries) {
        if (!entry.focus || TopicPartition{entry.topic, entry.partition} != where())
            continue;
        if (entry.isRead)
            m_motion.flashRead({*entry.focus, entry.group, now()});
        if (entry.origin == Origin::Window)
            m_toReveal = entry.focus;
    }
}

void StageView::takeSnapshot()
{
    settleMovedFlag(m_movedFlag && m_model.findLane(m_movedFlag->id.group));
    const PartitionInfo partition = m_model.partition();
    m_motion.followHighWatermark(partition.highWatermark, now());
    if (std::exchange(m_knownLogEnd, partition.logEndOffset) < partition.logEndOffset
        && std::exchange(m_followsOnNextAppend, false))
        m_camera.setFollowsEnd(true, now());

    if (m_model.hasReplicas())
        m_replicaMotion.follow(m_model.topic()->replicas, m_model.snapshot().time, now());

    filterLanes();
    refresh(!std::exchange(m_isFresh, false) && !m_motion.isFlooded());
    if (m_wantedSpan > 0 && m_model.lessonStep() && focusOf(*m_model.lessonStep()).topic == m_model.topicName())
        steer([span = std::exchange(m_wantedSpan, 0)](Camera& camera) { camera.makeRoomFor(span); });

    // Show what a button has just done, even if that is far from the end. Stay at the end while a producer is running.
    if (const auto offsets = std::exchange(m_toReveal, {});
        offsets && m_model.shown().producingPerSecond == 0 && !isFlagHeld() && !m_followsQueue) {
        const bool followed = m_camera.followsEnd() || m_followsOnNextAppend;
        reveal(*offsets);
        m_followsOnNextAppend = followed;
    }

    const Lane* selected = m_model.lane();
    if (selected && std::exchange(m_selectedGroup, selected->group) != selected->group) {
        m_followsQueue = selected->isQueue;
        const auto index = static_cast<std::size_t>(selected - m_model.shown().lanes.data());
        if (const auto found = std::ranges::find(m_filtered, index); found != m_filtered.end())
            revealRow(static_cast<int>(found - m_filtered.begin()));
    }
    if (selected && selected->queue && m_followsQueue && !isFlagHeld())
        followQueue(*selected->queue);
    describeForScreenReaders(describeView(partition, selected, replicas()));
}

/// Keeps the records in flight in view. Once the group is near the end of the log, the camera follows that end again.
void StageView::followQueue(const SharePartitionInfo& queue)
{
    const Offset end = m_model.partition().highWatermark;
    if (static_cast<double>(end - queue.startOffset) <= m_camera.destination().span())
        m_camera.setFollowsEnd(true, now());
    else
        m_camera.reveal({queue.startOffset, std::min(queue.endOffset() + 1, end)}, now());
    refresh(true);
}

void StageView::refresh(bool glides)
{
    PartitionInfo partition = m_model.partition();
    for (const ReplicaSnapshot& replica : replicas()) // The camera must also reach the records after the watermark.
        partition.highWatermark = std::max(partition.highWatermark, replica.info.offsets.end);
    const int laneCount = static_cast<int>(m_filtered.size());
    m_layout = StageLayout::of(size(), {partition.highWatermark, m_nameWidth, laneCount, m_model.isPresented(),
                                        m_model.hasSegments(), m_model.topic() && showsAllArrows(*m_model.topic()),
                                        static_cast<int>(replicas().size()), m_model.hasQueues()});
    placeScrollBar(laneCount, laneCapacity(), width(), m_layout.lanes.top(), laneCapacity() * m_layout.laneHeight);
    std::vector<BrokerButtonPlaces> buttons;
    for (const auto& [row, card, motion] : replicaRows(strip(), replicas(), m_replicaMotion, now()))
        buttons.push_back({row.replica->broker, row.unit, card.stop, card.isolate, card.more});
    m_brokerButtons.place(buttons);

    m_camera.frame(m_layout, partition, glides, isFlagHeld(), now());
    m_motion.followLanes(lanesInView(), now());
    m_model.setStripView(m_camera.wantedView(isFlagHeld()));
    showFrames();
    Q_EMIT viewChanged();
}

void StageView::steer(const std::function<void(Camera&)>& change)
{
    m_followsOnNextAppend = false;
    const double cellWidth = m_camera.destination().cellWidth;
    change(m_camera);
    m_followsQueue = m_followsQueue && m_camera.destination().cellWidth != cellWidth; // Zooming does not end it.
    refresh(true);
}

bool StageView::isMoving() const
{
    return m_motion.isMoving(now()) || m_camera.isMoving(now())
           || (m_layout.replicaCount > 0 && m_replicaMotion.isMoving(now()));
}

void StageView::setLaneFilter(const QString& filter)
{
    m_filter = filter.trimmed();
    filterLanes();
    refresh(false);
}

void StageView::filterLanes()
{
    const auto& lanes = m_model.shown().lanes;
    m_filtered.clear();
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (m_filter.isEmpty() || toQt(lanes[i].group).contains(m_filter, Qt::CaseInsensitive))
            m_filtered.push_back(i);
    }
    // A share group's workers are drawn under the lanes, so its own lane comes last.
    std::ranges::stable_partition(m_filtered, [&](std::size_t index) { return !lanes[index].isQueue; });
    const auto longest = std::ranges::max_element(lanes, {}, [](const Lane& lane) { return lane.group.size(); });
    m_nameWidth
        = longest == lanes.end() ? 0 : textWidth(groupName(longest->group), Theme::font(13, QFont::DemiBold)) * 1.05;
}

std::vector<Lane> StageView::lanesInView() const
{
    std::vector<Lane> lanes;
    const auto& all = m_model.shown().lanes;
    for (auto row = static_cast<std::size_t>(m_scrollBar->value());
         row < m_filtered.size() && m_filtered[row] < all.size() && std::ssize(lanes) < laneCapacity(); ++row)
        lanes.push_back(withMovedFlag(all[m_filtered[row]]));
    return lanes;
}

Lane StageView::withMovedFlag(Lane lane) const
{
    if (!m_movedFlag || m_movedFlag->id.group != lane.group)
        return lane;
    const bool isPosition = m_movedFlag->id.kind == FlagKind::Position;
    if (isPosition && m_movedFlag->offset > lane.consumer.position)
        lane.consumer.readFrom = m_movedFlag->offset; // The records that the flag passes over are not read.
    (isPosition ? lane.consumer.position : lane.committed) = m_movedFlag->offset;
    return lane;
}

Strip StageView::strip() const
{
    const Milliseconds time = now();
    Strip strip;
    if (const TopicSnapshot* topic = m_model.topic()) {
        strip = Strip::of(topic->info, topic->partition);
        strip.contents = &topic->strip;
        strip.lastCompaction = topic->lastCompaction.get();
    }
    if (m_model.hides("stable-offset"))
        strip.log.firstUnstableOffset.reset();
    strip.hidesWhoMayLead = m_model.hides("may-lead");
    strip.rect = m_layout.strip;
    strip.viewport = m_camera.viewport(time);
    strip.unit = m_layout.unit;
    strip.isClipped = true;
    strip.highWatermarkAt = m_motion.highWatermark(time);
    if (!m_motion.isFlooded())
        strip.appended = {m_motion.appended().offsets, {}, m_motion.appended().progress(time)};
    const Flash& read = m_motion.read();
    strip.read = {read.offsets, read.group ? m_model.colourOf(*read.group) : colours().muted, read.progress(time)};
    strip.selectedOffset = m_model.selectedOffset();
    strip.hasFocus = hasFocus() && !m_activeFlag;
    strip.activeFlag = m_activeFlag;
    return strip;
}

Scene StageView::scene() const
{
    Scene scene;
    scene.topic = m_model.topic();
    scene.layout = m_layout;
    scene.strip = strip();
    scene.laneHint = laneHint();
    scene.invitesToProduce = !m_model.lessonStep();
    scene.namesAllSegments = m_model.lessonStep() && !m_model.hasBoard(); // A lesson on segments asks about names.
    scene.lingering = m_model.shown().producer.lingering;
    scene.hidesLag = m_model.hides("lag");
    scene.hidesPosition = m_model.hides("position");
    scene.replicas = replicaRows(scene.strip, replicas(), m_replicaMotion, now());
    if (!scene.replicas.empty() && !scene.strip.hidesWhoMayLead)
        scene.footnote
            = footnoteOf(m_model.shown(), m_model.snapshot().time.isPaused, m_model.isPresented(), colours());

    for (Lane& lane : lanesInView()) {
        LaneScene shown;
        shown.colour = m_model.colourOf(lane.group);
        shown.isSelected = m_selectedGroup == lane.group;
        const auto [committed, position] = m_motion.flags(lane.group);
        shown.committedAt = committed ? committed->at(now()) : 0;
        shown.positionAt = position ? std::optional(position->at(now())) : std::nullopt;
        // A commit that is being moved takes the position with it, so nothing will lie between them.
        if (!m_movedFlag || m_movedFlag->id != FlagId{scene.strip.where, lane.group, FlagKind::Committed}) {
            const Offset start = std::max(lane.committed.value_or(0), scene.strip.log.logStartOffset);
            shown.caption = lane.consumer.readFrom <= start ? "read, not committed" : "skipped ahead, not committed";
        }
        shown.lane = std::move(lane);
        scene.addLane(std::move(shown));
    }
    if (const auto& queue = m_model.shown().queue) {
        scene.queue = &*queue;
        scene.queueColour = m_model.colourOf(queue->group);
        scene.addWorkers(m_model.showsWorkers() ? m_model.member() : nullptr);
    }
    return scene;
}

QString StageView::laneHint() const
{
    if (isFlagHeld())
        return m_movedFlag->id.kind == FlagKind::Committed ? "Let go to reset the group's commit. Esc cancels."
                                                           : "Let go to seek. Esc cancels.";
    if (m_model.hasQueues() && !m_filtered.empty())
        return {};
    const bool isGuided = m_model.lessonStep() != nullptr; // The lesson says what to press.
    if (m_model.group() && !m_model.group()->members.empty())
        return {}; // The members read by themselves, so there is nothing to press.
    if (m_model.shown().lanes.empty())
        return isGuided ? "" : "No group reads this topic yet. Press Consume to start one.";
    if (m_filtered.empty())
        return "No group's name contains that.";
    const Lane* lane = m_model.lane();
    if (lane && lane->isCommitLost)
        return lane->group == anyOtherGroup
                   ? "* stands for groups whose names are lost. Delete it to let new groups start."
                   : "Its commit is lost. Drag the flag to the next record that it should read.";
    if (isGuided || m_model.isPresented() || m_hasMovedFlag || !lane || m_model.partition().highWatermark == 0)
        return {};
    if (lane->committed)
        return "Drag a flag to rewind or skip ahead.";
    return lane->consumer.position ? "Press Commit to store the position with the broker." : "Press Consume to read.";
}

} // namespace minikafka::ui
