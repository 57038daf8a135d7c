#include "ui/stage/partitions/board_view.h"

#include "ui/kit/text.h"

#include <QPainter>

namespace minikafka::ui {
namespace {

constexpr Milliseconds journey{450};
constexpr int spareCells = 3; ///< That slide out at the left.

} // namespace

BoardView::BoardView(WindowModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    setAccessibleName("Partitions and members");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_scrollBar->setAccessibleName("Scroll the partitions");
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_scrollBar->hide();

    connect(m_scrollBar, &QScrollBar::valueChanged, this, [this] {
        const auto rows = board().rows; // The cards go along.
        if (!rows.empty() && rows.front().owner)
            m_firstCard = static_cast<int>(*rows.front().owner);
        refresh();
    });
    const auto forget = [this] {
        m_motion.clear();
        m_override.reset();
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
    if (m_override && (!m_model.group() || (!m_override->isHeld && m_model.isSettled())))
        m_override.reset();
    refresh();

    // One record at a time can be followed. Of a flood, the eye gets only the wire that lights up.
    const auto& routed = m_model.snapshot().lastRouted;
    const std::uint64_t number = routed ? routed->number : 0;
    if (const auto before = std::exchange(m_routedNumber, number); routed && before && before != number) {
        const bool isCalm = now() - std::exchange(m_lastRoutedAt, now()) > journey / 2;
        m_departure = isCalm ? std::optional(now()) : std::nullopt;
        if (isCalm && m_model.snapshot().producingPerSecond == 0 && !m_override)
            revealRow(routed->where.partition);
        refresh();
    }

    const MemberCard* member = m_model.member();
    const auto count = m_model.group() ? std::ssize(m_model.group()->members) : 0;
    const bool isCrowdNew = count - std::exchange(m_memberCount, count) > 1;
    if (member && std::exchange(m_selectedMember, member->name) != member->name && !isCrowdNew) {
        const auto index = static_cast<int>(member - m_model.group()->members.data());
        scrollCards(std::clamp(m_firstCard, index - m_layout.cardCapacity + 1, index) - m_firstCard);
    }
    if (m_model.showsBoard())
        describeForScreenReaders();
}

void BoardView::refresh()
{
    if (!m_model.showsBoard()) {
        m_motion.clear();
        return m_model.setTailView(0, 0, 0);
    }
    const auto& partitions = m_model.topic()->info.partitions;
    const int members = m_model.group() ? static_cast<int>(m_model.group()->members.size()) : 0;
    Offset longest = 0;
    for (const PartitionInfo& partition : partitions)
        longest = std::max(longest, partition.highWatermark);
    m_layout = BoardLayout::of(size(), {static_cast<int>(partitions.size()), members, longest, m_isPresented});
    m_firstCard = std::clamp(m_firstCard, 0, std::max(members - m_layout.cardCapacity, 0));

    const int hidden = std::max(static_cast<int>(partitions.size()) - m_layout.rowCapacity, 0);
    m_scrollBar->setRange(0, hidden);
    m_scrollBar->setPageStep(m_layout.rowCapacity);
    m_scrollBar->setGeometry(qRound(m_layout.wiresLeft) - 9, qRound(m_layout.rows.top()), 9,
                             qRound(m_layout.rows.height()));
    m_scrollBar->setVisible(hidden > 0);

    constexpr int spareRows = 3; // Ready for a turn of the wheel.
    m_model.setTailView(std::max(m_scrollBar->value() - spareRows, 0), m_layout.rowCapacity + (2 * spareRows),
                        m_layout.cellCapacity + spareCells);
    followRows();
    m_frames.repaint();
}

void BoardView::followRows()
{
    const OffsetRange inView = partitionsInView();
    std::erase_if(m_motion, [&](const auto& it) { return !inView.contains(it.first); });
    for (auto number = static_cast<int>(inView.first); number < inView.end; ++number) {
        const PartitionInfo& log = m_model.topic()->info.partitions.at(static_cast<std::size_t>(number));
        const auto [motion, isNew] = m_motion.try_emplace(number);
        const auto follow = [&, isNew = isNew](Glide& glide, Offset offset, int furthest) {
            const auto target = static_cast<double>(offset);
            if (isNew || std::abs(target - glide.at(now())) > furthest)
                glide.jumpTo(target);
            else
                glide.glideTo(target, now());
        };
        const bool slides = log.highWatermark - log.logStartOffset > m_layout.cellCapacity;
        follow(motion->second.end, log.highWatermark, slides ? spareCells : m_layout.cellCapacity);
        follow(motion->second.committed, std::clamp<Offset>(laneOf(number).committed.value_or(0), 0, log.highWatermark),
               m_layout.cellCapacity);
    }
}

OffsetRange BoardView::partitionsInView() const
{
    const Offset count = m_model.topic() ? std::ssize(m_model.topic()->info.partitions) : 0;
    return {m_scrollBar->value(), std::min<Offset>(m_scrollBar->value() + m_layout.rowCapacity, count)};
}

PartitionLane BoardView::laneOf(int partition) const
{
    PartitionLane lane
        = m_model.group() ? m_model.group()->lanes.at(static_cast<std::size_t>(partition)) : PartitionLane{};
    if (m_override && m_override->partition == partition)
        lane.committed = m_override->offset;
    return lane;
}

Board BoardView::board() const
{
    Board board;
    board.colours = &m_model.theme().colours();
    board.topic = m_model.topic();
    board.layout = m_layout;
    if (!m_model.showsBoard())
        return board;
    const auto& routed = m_model.snapshot().lastRouted;
    board.group = m_model.group();
    board.routed = routed ? &*routed : nullptr;
    if (m_departure)
        board.travelled = std::min(static_cast<double>((now() - *m_departure).count()) / journey.count(), 1.0);
    board.selectedOffset = m_model.selectedOffset();
    board.hasFocus = hasFocus();
    board.hidesLag = m_model.hides("lag");
    board.showsHints = !m_model.lessonStep() && !m_model.remote();
    addCards(board);
    for (int index = 0; index < partitionsInView().end - partitionsInView().first; ++index)
        board.rows.push_back(rowOf(board, index));
    return board;
}

void BoardView::addCards(Board& board) const
{
    const MemberCard* selected = m_model.member();
    int named = 0;
    for (int index = 0; board.group && index < std::ssize(board.group->members); ++index) {
        const MemberCard& member = board.group->members[static_cast<std::size_t>(index)];
        const int row = index - m_firstCard;
        // consumer-3 always has the third colour. Members with other names take theirs from the far end.
        const int number = member.name.starts_with("consumer-") ? toQt(member.name).section('-', 1).toUShort() : 0;
        const auto colours = static_cast<int>(board.colours->groups.size());
        BoardCard card{&member, m_layout.cardRect(row),
                       board.colours->group(number > 0 ? number - 1 : colours - 1 - (named++ % colours)),
                       row >= 0 && row < m_layout.cardCapacity, &member == selected};
        if (!card.isInView)
            card.rect = {m_layout.group.left(), row < 0 ? m_layout.cards.top() : m_layout.cards.bottom(), 1, 0};
        board.cards.push_back(card);
    }
}

BoardRow BoardView::rowOf(const Board& board, int index) const
{
    const int number = m_scrollBar->value() + index;
    BoardRow row;
    row.log = board.topic->info.partitions.at(static_cast<std::size_t>(number));
    row.lane = laneOf(number);
    for (const PartitionTail& tail : board.topic->tails)
        row.tail = tail.partition == number ? &tail : row.tail;
    row.rect = m_layout.rowRect(index);
    row.cells = m_layout.cellsRect(index);
    const double height = std::min(22 * m_layout.unit, row.rect.height() - 1);
    row.label = {row.rect.left(), row.cells.center().y() - (height / 2),
                 m_layout.plotLeft - row.rect.left() - (3 * m_layout.unit), height};

    const auto motion = m_motion.find(number);
    const bool glides = motion != m_motion.end();
    row.endAt = glides ? motion->second.end.at(now()) : static_cast<double>(row.log.highWatermark);
    row.committedAt = glides ? motion->second.committed.at(now()) : 0;
    row.first = std::max(static_cast<double>(row.log.logStartOffset), row.endAt - m_layout.cellCapacity);

    row.colour = board.colours->muted;
    const TopicPartition where{board.topic->info.name, number};
    for (std::size_t card = 0; card < board.cards.size(); ++card) {
        if (const MemberCard& member = *board.cards[card].member; member.isKnown && member.owned.contains(where)) {
            row.owner = card;
            row.colour = board.cards[card].colour;
        }
    }
    row.isSelected = number == m_model.selectedPartition();
    row.isHovered = number == m_hoveredLabel;
    row.isFlagActive = number == m_hoveredFlag;
    placeFlag(row, board);
    return row;
}

bool BoardView::isMoving() const
{
    return (m_departure && now() < *m_departure + journey)
           || std::any_of(m_motion.begin(), m_motion.end(), [&](const auto& it) {
                  return it.second.end.isMoving(now()) || it.second.committed.isMoving(now());
              });
}

void BoardView::setPresented(bool isPresented)
{
    m_isPresented = isPresented;
    refresh();
}

void BoardView::scrollCards(int by)
{
    m_firstCard += by;
    refresh();
}

void BoardView::revealRow(int partition)
{
    m_scrollBar->setValue(
        std::clamp(m_scrollBar->value(), partition - std::max(m_layout.rowCapacity, 1) + 1, partition));
}

void BoardView::setHovered(std::optional<int> label, std::optional<int> flag)
{
    if (std::tie(label, flag) != std::tie(m_hoveredLabel, m_hoveredFlag))
        update();
    m_hoveredLabel = label;
    m_hoveredFlag = flag;
}

void BoardView::holdFlag(int partition, Offset offset)
{
    m_override = {partition, offset, true};
    refresh();
}

void BoardView::releaseFlag(bool moves)
{
    const auto held = std::exchange(m_override, std::nullopt);
    if (held && moves && m_model.group() && laneOf(held->partition).committed != held->offset) {
        Command reset
            = m_model.commandFor(command::Rewind{command::Rewind::To::Offset, held->offset}, m_model.group()->group);
        reset.partition = m_model.partitionCount() > 1 ? held->partition : anyPartition;
        m_model.run(std::move(reset));
        m_override = {held->partition, held->offset, false};
    }
    refresh();
}

void BoardView::describeForScreenReaders()
{
    const QString text
        = QString("%1 partitions. Up and down choose one, left and right a record, and Enter opens it. %2")
              .arg(m_model.partitionCount())
              .arg(m_model.group() ? toQt(describe(*m_model.group(), m_model.topic()->info)) : "");
    if (text != accessibleDescription())
        setAccessibleDescription(text);
}

void BoardView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), m_model.theme().colours().card);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_model.showsBoard())
        paintBoard(painter, board());
}

void BoardView::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

} // namespace minikafka::ui
