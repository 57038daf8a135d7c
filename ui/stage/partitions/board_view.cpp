#include "ui/stage/partitions/board_view.h"

#include "ui/kit/text.h"
#include "ui/stage/strip/flags.h"

namespace minikafka::ui {

constexpr Milliseconds journey{450}; ///< How long a record takes from the producer to its cell.
constexpr int spareCells = 3;        ///< Cells that are still needed while they slide out at the left.

BoardView::BoardView(WindowModel& model) : StripView(model)
{
    setAccessibleName("Partitions and members");
    m_scrollBar->setAccessibleName("Scroll the partitions");

    connect(m_scrollBar, &QScrollBar::valueChanged, this, [this] {
        const auto rows = board().rows; // The members' cards scroll with their partitions.
        if (!rows.empty() && rows.front().owner)
            m_firstCard = static_cast<int>(*rows.front().owner);
        refresh(true);
    });
    const auto forget = [this] {
        m_motion.clear();
        forgetFlags();
        m_routedNumber.reset();
        m_departure.reset();
    };
    connect(&model, &WindowModel::wentBack, this, forget);
    connect(&model, &WindowModel::topicChanged, this, [this, forget] {
        forget();
        m_memberCount = m_firstCard = 0;
        m_scrollBar->setValue(0);
    });
    connect(&model, &WindowModel::updated, this, &BoardView::takeSnapshot);
}

void BoardView::takeSnapshot()
{
    settleMovedFlag(m_model.group() != nullptr);
    refresh(true);

    // The eye can follow only one record at a time. When many come, only the wire lights up.
    const auto& routed = m_model.shown().lastRouted;
    const std::uint64_t number = routed ? routed->number : 0;
    if (const auto before = std::exchange(m_routedNumber, number); routed && before && before != number) {
        const bool isCalm = now() - std::exchange(m_lastRoutedAt, now()) > journey / 2;
        m_departure = isCalm ? std::optional(now()) : std::nullopt;
        if (isCalm && m_model.shown().producingPerSecond == 0 && !m_movedFlag)
            revealRow(routed->where.partition);
        refresh(true);
    }

    const MemberCard* member = m_model.member();
    const auto count = m_model.group() ? std::ssize(m_model.group()->members) : 0;
    const bool haveManyJoined = count - std::exchange(m_memberCount, count) > 1;
    if (member && std::exchange(m_selectedMember, member->name) != member->name && !haveManyJoined) {
        const auto index = static_cast<int>(member - m_model.group()->members.data());
        m_firstCard = std::clamp(m_firstCard, index - m_layout.cardCapacity + 1, index);
        refresh(true);
    }
    if (hasPicture())
        describeForScreenReaders(
            QString("%1 partitions. Up and down choose one, left and right a record, and Enter opens it. %2")
                .arg(m_model.partitionCount())
                .arg(m_model.group() ? toQt(describe(*m_model.group(), m_model.topic()->info)) : ""));
}

void BoardView::refresh(bool /*glides*/)
{
    if (!hasPicture()) {
        m_motion.clear();
        return m_model.setTailView(0, 0, 0);
    }
    const int count = m_model.partitionCount();
    const int members = m_model.group() ? static_cast<int>(m_model.group()->members.size()) : 0;
    Offset longest = 0;
    for (const PartitionInfo& partition : m_model.topic()->info.partitions)
        longest = std::max(longest, partition.highWatermark);
    m_layout = BoardLayout::of(size(), count, members, longest, m_model.isPresented());
    m_firstCard = std::clamp(m_firstCard, 0, std::max(members - m_layout.cardCapacity, 0));

    placeScrollBar(count, m_layout.rowCapacity, m_layout.wiresLeft, m_layout.rows.top(), m_layout.rows.height());

    constexpr int spareRows = 3; // These are ready before the wheel turns.
    std::map<int, Offset> starts;
    for (int number = m_scrollBar->value(); number < endRow(); ++number) {
        if (const auto start = queueStartOf(number))
            starts[number] = *start;
    }
    m_model.setTailView(std::max(m_scrollBar->value() - spareRows, 0), m_layout.rowCapacity + (2 * spareRows),
                        m_layout.cellCapacity + spareCells, std::move(starts));
    followRows();
    showFrames();
}

void BoardView::followRows()
{
    std::erase_if(m_motion, [&](const auto& it) { return it.first < m_scrollBar->value() || it.first >= endRow(); });
    for (int number = m_scrollBar->value(); number < endRow(); ++number) {
        const PartitionInfo& log = m_model.topic()->info.partitions.at(static_cast<std::size_t>(number));
        const auto [motion, isNew] = m_motion.try_emplace(number);
        const int furthest = isNew ? 0 : m_layout.cellCapacity;
        const bool slides = log.highWatermark - log.logStartOffset > m_layout.cellCapacity;
        motion->second.end.moveTo(log.highWatermark, now(), slides && !isNew ? spareCells : furthest);
        const Offset committed = std::clamp<Offset>(laneOf(number).committed.value_or(0), 0, log.highWatermark);
        motion->second.committed.moveTo(committed, now(), furthest);
    }
}

PartitionLane BoardView::laneOf(int partition) const
{
    const GroupView* group = m_model.group();
    PartitionLane lane = group ? group->lanes.at(static_cast<std::size_t>(partition)) : PartitionLane{};
    if (m_movedFlag && m_movedFlag->id.where.partition == partition)
        lane.committed = m_movedFlag->offset;
    return lane;
}

std::optional<Offset> BoardView::queueStartOf(int partition) const
{
    const auto index = static_cast<std::size_t>(partition);
    const GroupView* group = m_model.group();
    if (!group || !group->queue)
        return std::nullopt;
    const auto& queue = group->lanes.at(index).queue;
    if (!queue)
        return std::nullopt;
    const Offset first = std::max(queue->startOffset, queue->endOffset() + 1 - m_layout.cellCapacity);
    return first < m_model.topic()->info.partitions.at(index).highWatermark - m_layout.cellCapacity
               ? std::optional(first)
               : std::nullopt;
}

Board BoardView::board() const
{
    Board board;
    board.layout = m_layout;
    if (!hasPicture())
        return board;
    board.topic = &m_model.topic()->info;
    const auto& routed = m_model.shown().lastRouted;
    board.group = m_model.group();
    board.routed = routed ? &*routed : nullptr;
    if (m_departure)
        board.travelled = progressOf(now() - *m_departure, journey);
    board.hidesLag = m_model.hides("lag");
    board.showsHints = !m_model.lessonStep() && m_model.features().hasMembers;
    addCards(board);
    for (int index = 0; m_scrollBar->value() + index < endRow(); ++index)
        board.rows.push_back(rowOf(board, index));
    return board;
}

int BoardView::colourSlotOf(const std::string& member) const
{
    if (const auto known = m_colourSlots.find(member); known != m_colourSlots.end())
        return known->second;
    int free = 0;
    while (std::ranges::any_of(m_colourSlots, [free](const auto& it) { return it.second == free; }))
        ++free;
    return m_colourSlots[member] = free;
}

void BoardView::addCards(Board& board) const
{
    const MemberCard* selected = m_model.member();
    std::erase_if(m_colourSlots, [&](const auto& it) {
        return !board.group || std::ranges::count(board.group->members, it.first, &MemberCard::name) == 0;
    });
    for (int index = 0; board.group && index < std::ssize(board.group->members); ++index) {
        const MemberCard& member = board.group->members[static_cast<std::size_t>(index)];
        const int row = index - m_firstCard;
        // consumer-3 always has the third colour. Members with other names take colours from the last one backwards.
        const int number = member.name.starts_with(member.isWorker ? "worker-" : "consumer-")
                               ? toQt(member.name).section('-', 1).toUShort()
                               : 0;
        const auto count = static_cast<int>(colours().groups.size());
        BoardCard card{&member, m_layout.cardRect(row),
                       colours().group(number > 0 ? number - 1 : count - 1 - (colourSlotOf(member.name) % count)),
                       row >= 0 && row < m_layout.cardCapacity, &member == selected};
        if (!card.isInView)
            card.rect = {m_layout.group.left(), row < 0 ? m_layout.cards.top() : m_layout.cards.bottom(), 1, 0};
        board.cards.push_back(card);
    }
}

BoardRow BoardView::rowOf(const Board& board, int index) const
{
    const int number = m_scrollBar->value() + index;
    const double unit = m_layout.unit;
    BoardRow row;
    row.strip = Strip::of(*board.topic, number);
    Strip& strip = row.strip;
    const auto& tails = m_model.topic()->tails; // For a frame after a scroll, the new rows are missing.
    if (const auto tail = std::ranges::find(tails, number, &PartitionTail::partition); tail != tails.end()) {
        strip.contents = &tail->strip;
        row.longPolls = tail->longPolls;
    }

    const auto motion = m_motion.find(number);
    const bool glides = motion != m_motion.end();
    if (glides)
        strip.highWatermarkAt = motion->second.end.at(now());
    const auto queueStart = queueStartOf(number);
    const double first
        = std::max(static_cast<double>(strip.log.logStartOffset),
                   queueStart ? static_cast<double>(*queueStart) : strip.highWatermarkAt - m_layout.cellCapacity);
    strip.viewport = {first, m_layout.cellWidth, m_layout.plotLeft, m_layout.plotRight};
    strip.rect = m_layout.cellsRect(index);
    strip.unit = unit;
    strip.hasFocus = hasFocus();
    strip.activeFlag = m_activeFlag;
    if (board.travelled < 1 && board.routed && board.routed->where.partition == number)
        strip.arrivingOffset = strip.log.highWatermark - 1;
    const bool isSelected = number == m_model.selectedPartition();
    if (isSelected)
        strip.selectedOffset = m_model.selectedOffset();

    const QRectF whole = m_layout.rowRect(index);
    const double height = std::min(22 * unit, whole.height() - 1);
    row.label
        = {whole.left(), strip.rect.center().y() - (height / 2), m_layout.plotLeft - whole.left() - (3 * unit), height};
    row.isHighlighted = number == m_hoveredLabel || strip.selectedOffset || (isSelected && hasFocus());
    row.lane = laneOf(number);
    const bool isQueue = board.group && board.group->queue; // A share group's partitions have no owners.
    row.colour = isQueue ? m_model.colourOf(board.group->group) : colours().muted;
    for (std::size_t card = 0; !isQueue && card < board.cards.size(); ++card) {
        if (const MemberCard& member = *board.cards[card].member;
            member.isKnown && member.owned.contains(strip.where)) {
            row.owner = card;
            row.colour = board.cards[card].colour;
        }
    }
    if (!board.group)
        return row;
    Flag flag = isQueue ? startFlag(strip, board.group->group, row.lane.committed, row.colour)
                        : commitFlag(strip, board.group->group, row.lane.committed, row.lane.isCommitLost, row.colour);
    const double at = glides && flag.offset ? motion->second.committed.at(now()) : first;
    if (m_layout.isCompact())
        placePin(flag, strip, at, whole);
    else
        placeFlag(flag, strip, at, m_layout.bannerRect(index));
    strip.flags = {flag};
    return row;
}

Picture BoardView::stillPicture() const
{
    Board still = board();
    still.travelled = 1;
    still.showsHints = false;
    for (BoardRow& row : still.rows) {
        row.isHighlighted = row.strip.selectedOffset.has_value();
        row.strip.makeStill();
    }
    for (BoardCard& card : still.cards)
        card.isSelected = false;
    return {{m_layout.group.right(), m_layout.group.bottom()},
            [still](const Canvas& canvas) { paintBoard(canvas, still); }};
}

bool BoardView::isMoving() const
{
    const auto glides
        = [&](const auto& it) { return it.second.end.isMoving(now()) || it.second.committed.isMoving(now()); };
    return (m_departure && now() < *m_departure + journey) || std::ranges::any_of(m_motion, glides);
}

void BoardView::press(QPointF at, const StripHit& hit, bool isDoubleClick)
{
    if (hit.flag)
        return;
    const Board shown = board();
    if (const MemberCard* member = shown.memberAt(at)) {
        m_model.selectMember(std::string(member->name));
    } else if (const PartitionInfo* named = shown.labelAt(at)) {
        m_model.openPartition(named->partition);
    } else if (hit.strip) {
        const PartitionInfo& log = shown.rows.at(*hit.strip).strip.log;
        if (isDoubleClick)
            return m_model.openPartition(log.partition);
        m_model.selectPartition(log.partition);
        m_model.selectRecord(hit.offset < log.highWatermark ? std::optional(hit.offset) : std::nullopt);
    }
}

bool BoardView::hover(std::optional<QPointF> at)
{
    const Board shown = at ? board() : Board();
    const PartitionInfo* named = at ? shown.labelAt(*at) : nullptr;
    const auto partition = named ? std::optional(named->partition) : std::nullopt;
    if (std::exchange(m_hoveredLabel, partition) != partition)
        update();
    return named || (at && shown.memberAt(*at));
}

void BoardView::turnWheel(const QWheelEvent& wheel)
{
    const int rows = rowsTurned(wheel, 40);
    if (m_layout.group.contains(wheel.position())) {
        m_firstCard += rows;
        refresh(true);
    } else if (!isPressed()) {
        m_scrollBar->setValue(m_scrollBar->value() + rows);
    }
}

bool BoardView::pressKey(int key)
{
    const int step = key == Qt::Key_Up || key == Qt::Key_Left ? -1 : 1;
    const PartitionInfo log = m_model.partition();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_model.selectPartition(std::clamp(m_model.selectedPartition() + step, 0, m_model.partitionCount() - 1));
        revealRow(m_model.selectedPartition());
    } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && log.highWatermark > log.logStartOffset) {
        const Offset first = std::max(log.logStartOffset, log.highWatermark - m_layout.cellCapacity);
        const Offset from = m_model.selectedOffset().value_or(log.highWatermark);
        m_model.selectRecord(std::clamp(from + step, first, log.highWatermark - 1));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        m_model.openPartition(m_model.selectedPartition());
    } else {
        return false;
    }
    return true;
}

} // namespace minikafka::ui
