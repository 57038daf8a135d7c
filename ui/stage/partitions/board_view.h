// The picture of a whole topic (board.h). This class keeps it up to date and paints it; board_input.h works it.
#pragma once

#include "ui/kit/frames.h"
#include "ui/model/window_model.h"
#include "ui/stage/partitions/board.h"
#include "ui/stage/topic/motion.h"

#include <QScrollBar>
#include <QWidget>

namespace minikafka::ui {

class BoardView final : public QWidget {
    Q_OBJECT

public:
    explicit BoardView(WindowModel& model, QWidget* parent = nullptr);

    /// The frame as it would be painted now. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] Board board() const;
    [[nodiscard]] bool isMoving() const;
    void setPresented(bool isPresented);

    [[nodiscard]] QScrollBar* scrollBar() const { return m_scrollBar; }
    void scrollCards(int by);
    void revealRow(int partition);
    /// The partitions whose label and whose flag are under the mouse.
    void setHovered(std::optional<int> label, std::optional<int> flag);
    /// Shows a partition's commit at `offset` while it is held, without telling the broker.
    void holdFlag(int partition, Offset offset);
    /// Lets go. If `moves`, resets the group, and keeps the flag there until the snapshot shows the outcome.
    void releaseFlag(bool moves);

    [[nodiscard]] QSize sizeHint() const override { return {780, 290}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {420, 172}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Override {
        int partition;
        Offset offset;
        bool isHeld;
    };
    struct RowMotion {
        Glide end;
        Glide committed;
    };

    void takeSnapshot();
    void refresh();
    void followRows();
    void describeForScreenReaders();
    void addCards(Board& board) const;
    [[nodiscard]] BoardRow rowOf(const Board& board, int index) const;
    [[nodiscard]] PartitionLane laneOf(int partition) const;
    [[nodiscard]] OffsetRange partitionsInView() const;
    [[nodiscard]] Milliseconds now() const { return m_frames.now(); }

    WindowModel& m_model;
    QScrollBar* m_scrollBar;
    Frames m_frames{*this, [this] { return isMoving(); }};
    BoardLayout m_layout;
    std::map<int, RowMotion> m_motion;
    std::optional<Override> m_override;
    std::optional<int> m_hoveredLabel;
    std::optional<int> m_hoveredFlag;
    std::optional<std::uint64_t> m_routedNumber; ///< None until the topic's first picture.
    std::optional<Milliseconds> m_departure;     ///< Of the record that is on its way.
    Milliseconds m_lastRoutedAt{0};
    std::string m_selectedMember;
    std::int64_t m_memberCount = 0;
    int m_firstCard = 0;
    bool m_isPresented = false;
};

} // namespace minikafka::ui
