#include "ui/stage/topic/stage_view.h"

#include "core/kafka/record/commit_record.h"
#include "ui/kit/text.h"
#include "ui/stage/replicas/copy_words.h"
#include "ui/stage/replicas/receipts_view.h"

#include <QPainter>

namespace minikafka::ui {
namespace {

/// "with acks=1", so that an old loss is not put down to the setting that is now in force.
QString howLost(const std::vector<ReceiptLine>& receipts)
{
    QStringList settings;
    for (const ReceiptLine& it : receipts) {
        if (it.tone == ReceiptLine::Tone::Lost)
            settings << toQt(it.write).section(' ', -1);
    }
    settings.removeDuplicates();
    return settings.isEmpty() ? "earlier" : "with " + settings.join(" and ");
}

} // namespace

StageView::StageView(WindowModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    setAccessibleName("Log and consumer groups");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_scrollBar->setAccessibleName("Scroll the groups");
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_scrollBar->hide();

    connect(m_scrollBar, &QScrollBar::valueChanged, this, [this] {
        m_motion.followLanes(lanesInView(), now());
        update();
    });
    const auto startAfresh = [this] {
        m_camera = {};
        m_motion.reset();
        m_copyMotion = {};
        m_override.reset();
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
    connect(&model, &WindowModel::recordWanted, this, [this](Offset offset) {
        steer([&](Camera& camera, Milliseconds time) { camera.reveal({offset, offset + 1}, time); });
    });
    connect(&model, &WindowModel::activityArrived, this, &StageView::takeActivity);
    connect(&model, &WindowModel::updated, this, &StageView::takeSnapshot);
}

void StageView::takeActivity(const std::vector<ActivityEntry>& entries)
{
    for (const ActivityEntry& entry : entries) {
        if (!entry.focus || entry.topic != m_model.topicName() || entry.partition != m_model.partition().partition)
            continue;
        if (entry.isRead)
            m_motion.flashRead(*entry.focus, entry.group, now());
        if (entry.origin == Origin::Window)
            m_toReveal = entry.focus;
    }
}

void StageView::takeSnapshot()
{
    if (m_override && (!m_model.findLane(m_override->flag.group) || (!m_override->isHeld && m_model.isSettled())))
        m_override.reset();
    const PartitionInfo partition = m_model.partition();
    m_motion.followHighWatermark(partition.highWatermark, now());
    if (std::exchange(m_knownLogEnd, partition.logEndOffset) < partition.logEndOffset
        && std::exchange(m_followsOnNextAppend, false))
        m_camera.setFollowsEnd(true, now());

    if (m_model.hasCopies())
        m_copyMotion.follow(m_model.topic()->replicas, m_model.snapshot().time, now());

    filterLanes();
    refresh(!std::exchange(m_isFresh, false) && !m_motion.isFlooded());
    if (m_wantedSpan > 0 && m_model.lessonStep() && focusOf(*m_model.lessonStep()).topic == m_model.topicName())
        steer([span = std::exchange(m_wantedSpan, 0)](Camera& camera, Milliseconds) { camera.makeRoomFor(span); });

    // The class should see what a button has just done, even far from the end; unless the end is what is moving.
    if (const auto offsets = std::exchange(m_toReveal, {});
        offsets && m_model.snapshot().producingPerSecond == 0 && !isHeld()) {
        const bool followed = m_camera.followsEnd() || m_followsOnNextAppend;
        steer([&](Camera& camera, Milliseconds time) { camera.reveal(*offsets, time); });
        m_followsOnNextAppend = followed;
    }

    const Lane* selected = m_model.lane();
    if (selected && std::exchange(m_selectedGroup, selected->group) != selected->group) {
        const auto index = static_cast<std::size_t>(selected - m_model.snapshot().lanes.data());
        if (const auto found = std::find(m_filtered.begin(), m_filtered.end(), index); found != m_filtered.end()) {
            const int row = static_cast<int>(found - m_filtered.begin());
            m_scrollBar->setValue(std::clamp(m_scrollBar->value(), row - m_layout.laneCapacity() + 1, row));
        }
    }
    describeForScreenReaders();
}

void StageView::refresh(bool glides)
{
    PartitionInfo partition = m_model.partition();
    const int copies = m_model.showsCopies() ? static_cast<int>(m_model.topic()->replicas.size()) : 0;
    if (copies > 0)
        partition.highWatermark = furthestEnd(*m_model.topic()); // The picture goes on beyond the watermark.
    const int laneCount = static_cast<int>(m_filtered.size());
    m_layout
        = StageLayout::of(size(), {partition.highWatermark, m_nameWidth, laneCount, m_isPresented,
                                   m_model.hasSegments(), m_model.topic() && showsAllArrows(*m_model.topic()), copies});
    const int capacity = m_layout.laneCapacity();
    const int hidden = std::max(laneCount - capacity, 0);
    m_scrollBar->setRange(0, hidden);
    m_scrollBar->setPageStep(capacity);
    m_scrollBar->setGeometry(width() - 9, qRound(m_layout.lanes.top()), 9, qRound(capacity * m_layout.laneHeight));
    m_scrollBar->setVisible(hidden > 0);

    m_camera.frame(m_layout, partition, glides, isHeld(), now());
    m_motion.followLanes(lanesInView(), now());
    m_model.setStripView(m_camera.wantedView(isHeld()));
    m_frames.repaint();
    Q_EMIT viewChanged();
}

void StageView::setPresented(bool isPresented)
{
    m_isPresented = isPresented;
    refresh(false);
}

void StageView::steer(const std::function<void(Camera&, Milliseconds)>& move)
{
    m_followsOnNextAppend = false;
    move(m_camera, now());
    refresh(true);
}

bool StageView::isMoving() const
{
    return m_motion.isMoving(now()) || m_camera.isMoving(now())
           || (m_layout.copies > 0 && m_copyMotion.isMoving(now()));
}

bool StageView::hasMoreLanesThanFit() const
{
    return std::ssize(m_model.snapshot().lanes) > m_layout.laneCapacity();
}

void StageView::setLaneFilter(const QString& filter)
{
    m_filter = filter.trimmed();
    filterLanes();
    refresh(false);
}

void StageView::filterLanes()
{
    const auto& lanes = m_model.snapshot().lanes;
    m_filtered.clear();
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (m_filter.isEmpty() || toQt(lanes[i].group).contains(m_filter, Qt::CaseInsensitive))
            m_filtered.push_back(i);
    }
    const auto longest = std::max_element(lanes.begin(), lanes.end(),
                                          [](const Lane& a, const Lane& b) { return a.group.size() < b.group.size(); });
    const QFontMetricsF metrics(Theme::font(13, QFont::DemiBold));
    m_nameWidth = longest == lanes.end() ? 0 : metrics.horizontalAdvance(groupName(longest->group)) * 1.05;
}

std::vector<Lane> StageView::lanesInView() const
{
    std::vector<Lane> lanes;
    const auto& all = m_model.snapshot().lanes;
    for (auto row = static_cast<std::size_t>(m_scrollBar->value());
         row < m_filtered.size() && m_filtered[row] < all.size() && std::ssize(lanes) < m_layout.laneCapacity();
         ++row) {
        Lane& lane = lanes.emplace_back(all[m_filtered[row]]);
        if (!m_override || m_override->flag.group != lane.group)
            continue;
        const bool isPosition = m_override->flag.kind == FlagKind::Position;
        if (isPosition && m_override->offset > lane.consumer.position)
            lane.consumer.readFrom = m_override->offset; // What it is pulled over is not read.
        (isPosition ? lane.consumer.position : lane.committed) = m_override->offset;
    }
    return lanes;
}

void StageView::holdFlag(const FlagId& flag, Offset offset)
{
    m_override = {flag, offset, true};
    refresh(true);
}

void StageView::releaseFlag(bool moves)
{
    const auto held = std::exchange(m_override, std::nullopt);
    if (held && moves) {
        const auto& [group, kind] = held->flag;
        if (kind == FlagKind::Committed)
            m_model.run(command::Rewind{command::Rewind::To::Offset, held->offset}, group);
        else
            m_model.run(command::Seek{held->offset}, group);
        m_override = {held->flag, held->offset, false};
        m_hasMovedFlag = true;
    }
    refresh(true);
}

std::optional<Offset> StageView::offsetOf(const FlagId& flag) const
{
    if (m_override && m_override->flag == flag)
        return m_override->offset;
    const Lane* lane = m_model.findLane(flag.group);
    if (!lane)
        return std::nullopt;
    return flag.kind == FlagKind::Committed ? lane->committed : lane->consumer.position;
}

void StageView::setActiveFlag(std::optional<FlagId> flag)
{
    if (m_activeFlag != flag)
        update();
    m_activeFlag = std::move(flag);
}

Scene StageView::scene() const
{
    const Milliseconds time = now();
    Scene scene;
    scene.colours = &m_model.theme().colours();
    scene.topic = m_model.topic();
    scene.partition = m_model.partition();
    scene.layout = m_layout;
    scene.viewport = m_camera.viewport(time);
    scene.highWatermarkAt = m_motion.highWatermark(time);
    scene.selectedOffset = m_model.selectedOffset();
    scene.stripHasFocus = hasFocus() && !m_activeFlag;
    scene.laneHint = laneHint();
    scene.invitesToProduce = !m_model.lessonStep();
    scene.lingering = m_model.snapshot().producer.lingering;
    scene.hidesLag = m_model.hides("lag");
    scene.hidesPosition = m_model.hides("position");
    if (!m_motion.isFlooded())
        scene.appended = {m_motion.appended().offsets, {}, m_motion.appended().progress(time)};
    const Flash& read = m_motion.read();
    scene.read = {read.offsets, read.group ? m_model.colourOf(*read.group) : scene.colours->muted, read.progress(time)};

    for (Lane& lane : lanesInView()) {
        LaneScene shown;
        shown.rect = m_layout.laneRect(static_cast<int>(scene.lanes.size()));
        shown.colour = m_model.colourOf(lane.group);
        shown.isSelected = m_selectedGroup == lane.group;
        if (const auto* flags = m_motion.flags(lane.group)) {
            shown.committedAt = flags->committed ? flags->committed->at(time) : 0;
            shown.positionAt = flags->position ? std::optional(flags->position->at(time)) : std::nullopt;
        }
        shown.lane = std::move(lane);
        placeFlags(shown, scene);
        shown.committed.isActive = m_activeFlag == FlagId{shown.lane.group, FlagKind::Committed};
        if (shown.position)
            shown.position->isActive = m_activeFlag == FlagId{shown.lane.group, FlagKind::Position};
        // A commit that is being moved takes the position with it, so nothing will lie between them.
        if (!m_override || m_override->flag != FlagId{shown.lane.group, FlagKind::Committed}) {
            const Offset start = std::max(shown.lane.committed.value_or(0), scene.partition.logStartOffset);
            shown.caption
                = shown.lane.consumer.readFrom <= start ? "read, not committed" : "skipped ahead, not committed";
        }
        scene.lanes.push_back(std::move(shown));
    }
    if (m_model.showsCopies() && m_layout.copies > 0)
        addCopies(scene, time);
    return scene;
}

void StageView::addCopies(Scene& scene, Milliseconds time) const
{
    for (int row = 0; const ReplicaSnapshot& copy : scene.topic->replicas)
        scene.copies.push_back({&copy, m_layout.copyRect(row++), m_copyMotion.frameOf(copy.info.broker.id, time)});

    const auto& receipts = m_model.snapshot().receipts;
    if (!scene.topic->offlineReason.empty()) {
        const std::string_view reason = scene.topic->offlineReason;
        const auto cause = reason.find("only Broker");
        scene.footnote = cause == std::string_view::npos
                             ? oneLine(reason)
                             : "Offline: " + oneLine(reason.substr(cause)).section(". ", 0, 0);
        scene.footnoteColour = scene.colours->danger;
    } else if (const Snapshot& all = m_model.snapshot();
               all.time.isPaused && all.receiptTotals.waiting > 0 && !all.visitors.empty()) {
        scene.footnote
            = "Time is paused, so no follower fetches. A Kafka client that waits will time out, and send again.";
        scene.footnoteColour = scene.colours->warning;
    } else if (m_isPresented && !receipts.empty()) { // A presenter has no room for the whole list.
        const std::int64_t lost = m_model.snapshot().receiptTotals.lost;
        scene.footnote = toQt("Producer: " + receipts.front().write + ": " + receipts.front().verdict)
                         + (lost > 0 ? QString(" (%1 lost %2)").arg(number(lost), howLost(receipts)) : "");
        scene.footnoteColour = colourOf(receipts.front().tone, *scene.colours);
    }
}

QString StageView::laneHint() const
{
    if (isHeld())
        return m_override->flag.kind == FlagKind::Committed ? "Let go to reset the group's commit. Esc cancels."
                                                            : "Let go to seek. Esc cancels.";
    const bool isGuided = m_model.lessonStep() != nullptr; // The lesson says what to press.
    if (m_model.group() && !m_model.group()->members.empty())
        return {}; // They do the reading.
    if (m_model.snapshot().lanes.empty())
        return isGuided ? "" : "No group reads this topic yet. Press Consume to start one.";
    if (m_filtered.empty())
        return "No group's name contains that.";
    const Lane* lane = m_model.lane();
    if (lane && lane->isCommitLost)
        return lane->group == anyOtherGroup
                   ? "* stands for groups whose names are lost. Delete it to let new groups start."
                   : "Its commit is lost. Drag the flag to the next record that it should read.";
    if (isGuided || m_isPresented || m_hasMovedFlag || !lane || m_model.partition().highWatermark == 0)
        return {};
    if (lane->committed)
        return "Drag a flag to rewind or skip ahead.";
    return lane->consumer.position ? "Press Commit to store the position with the broker." : "Press Consume to read.";
}

void StageView::describeForScreenReaders()
{
    const PartitionInfo partition = m_model.partition();
    QString text = QString("High watermark %1.").arg(partition.highWatermark);
    if (const Lane* lane = m_model.lane()) {
        const auto offset = [](std::optional<Offset> value) { return value ? QString::number(*value) : "none"; };
        text += QString(" %1: committed %2, position %3.")
                    .arg(groupName(lane->group), offset(lane->committed), offset(lane->consumer.position));
        text += " " + toQt(ledgerSentence(lane->ledger));
    }
    for (std::size_t row = 0; m_model.showsCopies() && row < m_model.topic()->replicas.size(); ++row)
        text += " " + describeCopy(m_model.topic()->replicas[row].info, partition).section('\n', 0, 0);
    text += " Up and down choose a flag; left and right move it.";
    if (text != accessibleDescription())
        setAccessibleDescription(text);
}

void StageView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), m_model.theme().colours().card);
    if (!m_model.isTopicUsable())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const Scene frame = scene();
    paintStrip(painter, frame);
    paintLanes(painter, frame);
    if (frame.footnote.isEmpty())
        paintOverview(painter, frame);
    else
        paintFootnote(painter, frame);
}

void StageView::resizeEvent(QResizeEvent* /*event*/)
{
    refresh(false);
}

} // namespace minikafka::ui
