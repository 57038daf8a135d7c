// What the mouse and the keyboard do on the cluster map.
//
// A click on a replica opens its partition. A click on a producer, a group or a member selects it for the buttons
// below, and the sign on its box opens its menu. The wheel scrolls whatever is folded.
#include "ui/stage/cluster/map_view.h"

#include <QWheelEvent>

namespace minikafka::ui {

void ClusterView::click(QPointF at, const std::optional<Flag>& /*flag*/)
{
    if (const auto action = actionAt(at))
        action();
}

bool ClusterView::hover(std::optional<QPointF> at)
{
    return at && actionAt(*at);
}

/// An action makes a new frame, so it holds copies, and nothing that it would borrow from this frame.
std::function<void()> ClusterView::actionAt(QPointF at)
{
    for (const MapTile& tile : m_frame.tiles) {
        if (!tile.rect.contains(at))
            continue;
        std::optional<Offset> offset;
        if (const auto strip = tile.replica ? std::optional(m_frame.stripOf(tile)) : std::nullopt;
            strip && strip->rect.contains(at) && strip->offsets().contains(strip->viewport.cellAt(at.x())))
            offset = strip->viewport.cellAt(at.x());
        return [this, where = m_frame.rows[tile.row].where, offset] { openRow(where, offset); };
    }
    for (const MapBox& box : m_frame.producers) {
        if (box.rect.contains(at) && box.clients.size() > 1)
            return [this] { turnPage(&MapOptions::firstProducer, m_frame.producers.size()); };
        if (box.rect.contains(at) && !box.clients.front()->service.empty())
            return [this, service = box.clients.front()->service] { m_model.showService(service); };
        if (!box.rect.contains(at) || box.clients.front()->origin != Origin::Window)
            continue;
        return [this, topic = box.clients.front()->name, sign = box.menu, at] {
            m_model.selectTopic(topic);
            if (sign.contains(at))
                m_producerMenu->popup(mapToGlobal(sign.bottomLeft().toPoint()));
        };
    }
    const auto group
        = std::ranges::find_if(m_frame.groups, [&](const MapGroupBox& it) { return it.rect.contains(at); });
    return group == m_frame.groups.end() ? nullptr : actionOnGroup(*group, at);
}

std::function<void()> ClusterView::actionOnGroup(const MapGroupBox& box, QPointF at)
{
    const MapGroup& group = *box.groups.front();
    if (box.groups.size() > 1)
        return [this] { turnPage(&MapOptions::firstGroup, m_frame.groups.size()); };
    if (!group.name)
        return {};
    const bool readsSelected = std::ranges::count(group.topics, m_model.selectedTopic()) > 0;
    const Command blank{group.isQueue ? Command::Action(command::AddWorkers{}) : command::AddMembers{},
                        readsSelected ? m_model.selectedTopic() : group.topics.front(), *group.name};
    for (const MapBox& card : box.boxes) {
        const auto& member = card.clients.front()->member;
        if (card.rect.contains(at) && card.clients.size() == 1 && member) {
            return [this, blank, member = *member, sign = card.menu, at] {
                m_model.selectGroupOn(blank.topic, blank.group, member.isOwn ? member.name : "");
                if (sign.contains(at))
                    openMemberMenu(blank, member, sign.bottomLeft());
            };
        }
    }
    return [this, blank, adds = box.add.contains(at)] {
        m_model.selectGroupOn(blank.topic, blank.group, {});
        if (adds)
            m_model.run(blank);
    };
}

void ClusterView::openMemberMenu(const Command& blank, const MemberCard& member, QPointF at)
{
    using Act = command::ActOnMember::Act;
    const bool isFrozen = member.status == MemberCard::Status::Frozen;
    m_memberMenu->clear();
    for (const auto& [text, act] : {std::pair("&Stop", Act::Stop),
                                    {"&Restart", Act::Restart},
                                    {"&Crash", Act::Crash},
                                    {isFrozen ? "&Thaw" : "&Freeze", isFrozen ? Act::Thaw : Act::Freeze}}) {
        if (member.isWorker && act == Act::Restart)
            continue;
        const bool saysWorker = member.isWorker && (act == Act::Stop || act == Act::Crash);
        const Command command{command::ActOnMember{act, member.name, {}, saysWorker}, blank.topic, blank.group};
        m_memberMenu->addAction(text, this, [this, command] { m_model.run(command); });
    }
    m_memberMenu->popup(mapToGlobal(at.toPoint()));
}

void ClusterView::openRow(const TopicPartition& where, std::optional<Offset> offset)
{
    if (where.topic.empty()) {
        turnPage(&MapOptions::firstTopic,
                 static_cast<std::size_t>(std::ranges::count_if(m_frame.rows, [&](const MapRow& it) {
                     return it.where.topic != m_model.selectedTopic();
                 })) + 1);
    } else if (where.partition == anyPartition && where.topic != m_model.selectedTopic()) {
        m_model.selectTopic(where.topic); // This unfolds it.
    } else {
        m_model.openFromOverview(where, offset);
    }
}

void ClusterView::turnPage(int MapOptions::* first, std::size_t shown)
{
    // Two of the shown places do not scroll: the selected one, and the summary.
    const int before = m_scrolled.*first;
    m_scrolled.*first += std::max(static_cast<int>(shown) - 2, 1);
    refresh(false);
    if (m_scrolled.*first == before) {
        m_scrolled.*first = 0;
        refresh(false);
    }
}

void ClusterView::turnWheel(const QWheelEvent& wheel)
{
    const double x = wheel.position().x();
    int& first = x < m_frame.brokerArea.left()    ? m_scrolled.firstProducer
                 : x > m_frame.brokerArea.right() ? m_scrolled.firstGroup
                                                  : m_scrolled.firstTopic;
    first += rowsTurned(wheel, 120);
    refresh(false);
}

bool ClusterView::pressKey(int key)
{
    if (m_frame.rows.empty())
        return false;
    const std::size_t last = m_frame.rows.size() - 1;
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_focus = !m_focus              ? 0
                  : key == Qt::Key_Down ? std::min(*m_focus + 1, last)
                                        : std::clamp<std::size_t>(*m_focus, 1, last + 1) - 1;
        refresh(true);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_focus) {
        openRow(TopicPartition(m_frame.rows.at(std::min(*m_focus, last)).where), {});
    } else {
        return false;
    }
    return true;
}

} // namespace minikafka::ui
