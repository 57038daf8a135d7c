// The two sides of the map: a box for each producer, and for each group with its consumers.
#include "ui/stage/cluster/map.h"

namespace minikafka::ui {
namespace {

constexpr double headerHeight = 25;
constexpr double foldedHeight = 41;
constexpr double groupGap = 8;
constexpr double lowestCard = 21;

/// Divides `items` among at most `capacity` places. The last place gets all that have none of their own. `first` is how
/// far the list is scrolled, and is corrected if need be. An item that `isPinned` always has its own place.
template <class Item>
std::vector<std::vector<const Item*>> fold(const std::vector<Item>& items, int capacity, int& first,
                                           const auto& isPinned)
{
    const int count = static_cast<int>(items.size());
    const int pinned = static_cast<int>(std::ranges::count_if(items, isPinned));
    int room = count <= capacity ? count : std::max(std::min(capacity, mostFoldedPlaces) - 1 - pinned, 0);
    int toSkip = first = std::clamp(first, 0, std::max(count - pinned - room, 0));
    std::vector<std::vector<const Item*>> places;
    std::vector<const Item*> rest;
    for (const Item& item : items) {
        if (isPinned(item) || (toSkip-- <= 0 && room-- > 0))
            places.push_back({&item});
        else
            rest.push_back(&item);
    }
    if (!rest.empty())
        places.push_back(std::move(rest));
    return places;
}

QRectF menuSignOf(const QRectF& box, double unit)
{
    const double size = std::min(18 * unit, box.height());
    return {box.right() - size - unit, box.top() + (box.height() > 30 * unit ? 2 * unit : (box.height() - size) / 2),
            size, size};
}

double heightOf(std::size_t cards, double cardHeight)
{
    return cards == 0 ? foldedHeight : headerHeight + (static_cast<double>(cards) * cardHeight) + 2;
}

void placeCards(MapFrame& frame, MapGroupBox& box, int capacity, double cardHeight)
{
    const double unit = frame.unit;
    const auto isSelected
        = [&](const MapClient& it) { return box.isSelected && it.member && it.name == frame.options.member; };
    int first = 0;
    double top = box.header.bottom();
    for (auto& clients : fold(box.groups.front()->consumers, capacity, first, isSelected)) {
        const double gap = cardHeight > lowestCard ? 5 : 3;
        MapBox card{{box.rect.left() + (6 * unit), std::round(top), box.rect.width() - (12 * unit),
                     std::round((cardHeight - gap) * unit)},
                    std::move(clients)};
        const MapClient* single = card.clients.size() == 1 ? card.clients.front() : nullptr;
        card.isSelected = single && isSelected(*single);
        if (single && single->member && single->member->isOwn)
            card.menu = menuSignOf(card.rect, unit);
        box.boxes.push_back(std::move(card));
        top += cardHeight * unit;
    }
}

} // namespace

void placeProducers(MapFrame& frame)
{
    const double unit = frame.unit;
    const QRectF area = frame.producerArea;
    const auto isSelected = [&](const MapClient& it) { return it.isWindowsOwn() && it.name == frame.options.topic; };
    auto places = fold(frame.map->producers, std::max(static_cast<int>(area.height() / (46 * unit)), 2),
                       frame.options.firstProducer, isSelected);
    // In the order of their rows, fewer lines cross.
    std::ranges::stable_sort(places, {}, [&](const std::vector<const MapClient*>& clients) {
        const auto& flows = clients.front()->flows;
        return clients.size() > 1 || flows.empty() ? frame.rows.size() : frame.rowOf(flows.front().where).value_or(0);
    });
    const auto count = static_cast<double>(places.size());
    const bool hasRoom
        = !frame.rows.empty() && frame.rows.back().rect.bottom() - frame.rows.front().writeY >= count * 72 * unit;
    const double top = hasRoom ? frame.rows.front().writeY : area.top();
    const double pitch
        = ((hasRoom ? frame.rows.back().rect.bottom() : std::min(area.bottom(), top + (count * 90 * unit))) - top)
          / count;
    const double height = std::round(std::min(pitch - (6 * unit), 60 * unit));
    for (double middle = top + (pitch / 2); auto& clients : places) {
        MapBox box{{area.left(), std::round(middle - (height / 2)), area.width(), height}, std::move(clients)};
        if (box.clients.size() == 1 && box.clients.front()->isWindowsOwn()) {
            box.isSelected = isSelected(*box.clients.front());
            box.menu = menuSignOf(box.rect, unit);
        }
        frame.producers.push_back(std::move(box));
        middle += pitch;
    }
}

void placeGroups(MapFrame& frame, const Colours& colours, const GroupColours& colourOf)
{
    const double unit = frame.unit;
    const double room = (frame.groupArea.height() / unit) + groupGap;
    const std::vector<MapGroup>& groups = frame.map->groups;
    const auto isSelected = [&](const MapGroup& it) { return it.name && it.name == frame.options.group; };

    // First the cards get lower. If that is not enough, only the selected group keeps its cards.
    const auto neededWith = [&](double cardHeight) {
        double needed = 0;
        for (const MapGroup& group : groups)
            needed += heightOf(group.consumers.size(), cardHeight) + groupGap;
        return needed;
    };
    double cardHeight = 48;
    while (cardHeight > lowestCard && neededWith(cardHeight) > room)
        cardHeight = cardHeight > 38 ? cardHeight - 5 : lowestCard;
    const bool allFit = neededWith(cardHeight) <= room;
    const auto selected = std::ranges::find_if(groups, isSelected);
    const double forOthers = std::min(static_cast<double>(groups.size() - 1) * (foldedHeight + groupGap), room / 2);
    const auto cardRoom
        = static_cast<std::size_t>(std::max((room - forOthers - headerHeight - groupGap) / lowestCard, 2.0));
    const std::size_t wantedCards = selected == groups.end() ? 0 : selected->consumers.size();
    const std::size_t keptCards
        = wantedCards <= cardRoom ? wantedCards : std::min<std::size_t>(cardRoom, mostFoldedPlaces);
    const auto cardsOf = [&](const std::vector<const MapGroup*>& place) -> std::size_t {
        return place.size() > 1             ? 0
               : allFit                     ? place.front()->consumers.size()
               : isSelected(*place.front()) ? keptCards
                                            : 0;
    };
    const double forFolded = room - (heightOf(keptCards, cardHeight) - foldedHeight);
    const int capacity = allFit ? static_cast<int>(groups.size())
                                : std::max(static_cast<int>(forFolded / (foldedHeight + groupGap)), 2);
    auto places = fold(groups, capacity, frame.options.firstGroup, isSelected);

    double spare = room;
    for (const auto& place : places)
        spare -= heightOf(cardsOf(place), cardHeight) + groupGap;
    const double spread = std::clamp(spare / static_cast<double>(places.size() + 1), 0.0, 50.0);
    for (double top = frame.groupArea.top() + (spread * unit); auto& place : places) {
        const std::size_t cards = cardsOf(place);
        MapGroupBox box{{frame.groupArea.left(), std::round(top), frame.groupArea.width(),
                         std::round(heightOf(cards, cardHeight) * unit)},
                        std::move(place)};
        const auto& name = box.groups.front()->name;
        const bool isNamed = box.groups.size() == 1 && name;
        box.header = {box.rect.topLeft(), QSizeF(box.rect.width(), headerHeight * unit)};
        box.colour = isNamed ? colourOf(*name) : colours.muted;
        box.isSelected = isNamed && name == frame.options.group;
        if (isNamed && frame.options.hasControls)
            box.add = {box.header.right() - (20 * unit), box.header.top() + (4 * unit), 17 * unit, 17 * unit};
        if (cards > 0)
            placeCards(frame, box, static_cast<int>(cards), cardHeight);
        top += box.rect.height() + ((groupGap + spread) * unit);
        frame.groups.push_back(std::move(box));
    }
}

} // namespace minikafka::ui
