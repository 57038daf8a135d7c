// The widget that shows the cluster map (map.h). It keeps the picture up to date with the model, and handles input.
#pragma once

#include "ui/stage/cluster/map_motion.h"
#include "ui/stage/replicas/broker_controls.h"
#include "ui/stage/strip/strip_view.h"

namespace minikafka::ui {

class ClusterView final : public StripView {
    Q_OBJECT

public:
    explicit ClusterView(WindowModel& model);

    /// The frame as it would be painted now. Only if hasPicture().
    [[nodiscard]] MapFrame frame() const { return m_motion.applyTo(m_frame, now()); }
    [[nodiscard]] bool hasPicture() const override { return m_frame.map != nullptr; }
    [[nodiscard]] Picture stillPicture() const override;
    [[nodiscard]] bool isMoving() const override { return m_motion.isMoving(now()); }
    void refresh(bool glides) override;

    /// What the menu on the box of one of the window's producers offers.
    void setProducerActions(const QList<QAction*>& actions) { m_producerMenu->addActions(actions); }

private:
    [[nodiscard]] std::vector<Strip> strips() const override { return {}; } // The map has no flags to drag.
    void paint(const Canvas& canvas) const override { paintMap(canvas, frame()); }
    [[nodiscard]] QString toolTipAt(QPointF at) const override;
    [[nodiscard]] MapOptions options() const;
    void placeButtons();

    // These are in map_input.cpp.
    void press(QPointF /*at*/, const StripHit& /*hit*/, bool /*isDoubleClick*/) override {}
    void click(QPointF at, const std::optional<Flag>& flag) override;
    bool hover(std::optional<QPointF> at) override;
    void turnWheel(const QWheelEvent& wheel) override;
    bool pressKey(int key) override;
    /// What a click at this point would do. Empty if nothing.
    [[nodiscard]] std::function<void()> actionAt(QPointF at);
    [[nodiscard]] std::function<void()> actionOnGroup(const MapGroupBox& box, QPointF at);
    void openRow(const TopicPartition& where, std::optional<Offset> offset);
    void openMemberMenu(const Command& blank, const MemberCard& member, QPointF at);
    /// Scrolls a folded list by a page. From its end, it goes back to its start.
    void turnPage(int MapOptions::* first, std::size_t shown);

    MapFrame m_frame;
    MapMotion m_motion;
    MapOptions m_scrolled; ///< Only its three `first…` fields are used.
    std::optional<std::size_t> m_focus;
    BrokerButtons m_brokerButtons{*this, m_model};
    QPushButton* m_addBroker = withName(new QPushButton("+", this), "Add a broker");
    QMenu* m_producerMenu = new QMenu(this);
    QMenu* m_memberMenu = new QMenu(this);
};

} // namespace minikafka::ui
