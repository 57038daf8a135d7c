// The widget that shows the board (board.h). It keeps the picture up to date with the model, and handles input.
#pragma once

#include "ui/stage/partitions/board.h"
#include "ui/stage/strip/glide.h"
#include "ui/stage/strip/strip_view.h"

namespace minikafka::ui {

class BoardView final : public StripView {
    Q_OBJECT

public:
    explicit BoardView(WindowModel& model);

    /// The frame as it would be painted now. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] Board board() const;
    [[nodiscard]] bool hasPicture() const override { return m_model.showsTopic() && m_model.showsBoard(); }
    [[nodiscard]] Picture stillPicture() const override;
    [[nodiscard]] bool isMoving() const override;
    void refresh(bool glides) override;

private:
    struct RowMotion {
        Glide end;
        Glide committed;
    };

    [[nodiscard]] std::vector<Strip> strips() const override { return board().strips(); }
    void paint(const Canvas& canvas) const override { paintBoard(canvas, board()); }

    void press(QPointF at, const StripHit& hit, bool isDoubleClick) override;
    bool hover(std::optional<QPointF> at) override;
    void turnWheel(const QWheelEvent& wheel) override;
    bool pressKey(int key) override;
    [[nodiscard]] QString toolTipAt(QPointF at) const override { return board().toolTipAt(at); }

    void takeSnapshot();
    void followRows();
    [[nodiscard]] int colourSlotOf(const std::string& member) const;
    void addCards(Board& board) const;
    [[nodiscard]] BoardRow rowOf(const Board& board, int index) const;
    [[nodiscard]] PartitionLane laneOf(int partition) const;
    /// The first offset of a row that stays with a share group's records in flight. Nothing, if it shows the log's end.
    [[nodiscard]] std::optional<Offset> queueStartOf(int partition) const;
    /// The partition after the last one in view.
    [[nodiscard]] int endRow() const
    {
        return std::min(m_scrollBar->value() + m_layout.rowCapacity, m_model.partitionCount());
    }

    BoardLayout m_layout;
    std::map<int, RowMotion> m_motion;
    std::optional<int> m_hoveredLabel;
    std::optional<std::uint64_t> m_routedNumber; ///< Empty until the topic's first snapshot.
    std::optional<Milliseconds> m_departure;     ///< When the record that is on its way left the producer.
    Milliseconds m_lastRoutedAt{0};
    std::string m_selectedMember;
    std::int64_t m_memberCount = 0;
    int m_firstCard = 0;
    mutable std::map<std::string, int> m_colourSlots; ///< A member keeps its colour when others come and go.
};

} // namespace minikafka::ui
