#include "ui/stage/cluster/map_view.h"

#include "ui/stage/cluster/map_text.h"

namespace minikafka::ui {

ClusterView::ClusterView(WindowModel& model) : StripView(model)
{
    setAccessibleName("Map of the cluster");
    m_addBroker->setToolTip("Add a broker");
    m_addBroker->setCursor(Qt::ArrowCursor);
    m_addBroker->setFocusPolicy(Qt::TabFocus);
    m_addBroker->hide();
    connect(m_addBroker, &QPushButton::clicked, this, [this] {
        const int count = static_cast<int>(m_model.snapshot().brokers.brokers.size());
        m_model.run(Command{command::ActOnBroker{BrokerAct::Start, count + 1}, {}});
    });
    connect(&model, &WindowModel::folderChanged, this, [this] {
        m_motion = {};
        m_scrolled = {};
        m_focus.reset();
    });
    connect(&model, &WindowModel::updated, this, [this] { refresh(true); });
}

MapOptions ClusterView::options() const
{
    MapOptions options = m_scrolled;
    options.size = size();
    options.isPresented = m_model.isPresented();
    options.hasControls = m_model.features().hasBrokerControls;
    options.topic = m_model.selectedTopic();
    options.group = m_model.lane() ? std::optional(m_model.lane()->group) : std::nullopt;
    options.member = m_model.member() ? m_model.member()->name : "";
    options.hidesLag = m_model.hides("lag");
    options.journey = m_model.snapshot().journey;
    return options;
}

void ClusterView::refresh(bool glides)
{
    const auto& map = m_model.snapshot().map;
    if (!map || m_model.stageKind() != StageKind::Cluster) {
        m_frame = {};
        m_motion = {};
        return placeButtons();
    }
    m_frame = layOutMap(map, options(), colours(), std::bind_front(&WindowModel::colourOf, &m_model));
    m_frame.focus = hasFocus() ? m_focus : std::nullopt;
    m_scrolled = m_frame.options;
    m_motion.follow(m_frame, m_model.snapshot().time, glides, now());
    m_model.setMapView(m_frame.wantedView());
    placeButtons();
    describeForScreenReaders(describeMap(m_frame));
    showFrames();
}

void ClusterView::placeButtons()
{
    std::vector<BrokerButtonPlaces> places;
    places.reserve(m_frame.columns.size());
    for (const MapColumn& column : m_frame.columns)
        places.push_back({column.brokers.front(), m_frame.unit, column.stop, {}, column.more});
    m_brokerButtons.place(places);
    placeOnPicture(m_addBroker, m_frame.addBroker, m_frame.unit);
}

QString ClusterView::toolTipAt(QPointF at) const
{
    return toolTipOf(m_frame, at);
}

Picture ClusterView::stillPicture() const
{
    if (!hasPicture())
        return {size(), [](const Canvas&) {}};
    MapFrame still = m_frame;
    still.focus.reset();
    still.journeyAt = still.options.journey ? std::max(still.options.journey->stopsPassed() - 1, 0) : 0;
    const auto removeControls = [](MapBox& box) {
        box.isSelected = false;
        box.menu = {};
    };
    std::ranges::for_each(still.producers, removeControls);
    for (MapGroupBox& group : still.groups) {
        group.isSelected = false;
        group.add = {};
        std::ranges::for_each(group.boxes, removeControls);
    }
    return {size(), [still](const Canvas& canvas) { paintMap(canvas, still); }};
}

} // namespace minikafka::ui
