// One frame of the cluster map. The painters draw it and the mouse is tested against it. The layout is plain
// arithmetic, and needs no window.
//
//                    column        column
//                  +---------+   +---------+
//   +--------+  .--|-,       |   |         |    +- group ---+
//   |  box   |-'   | [ tile ]|   | [ tile ]|    |  +-----+  |     row
//   +--------+     |      '--|---|---------|----|--| box |  |
//                  +---------+   +---------+    +-----------+
//
// A row is one partition, and a tile is one of its replicas. Lines run between the rows, so they never cover a cell.
// When room is short, a row stands for several partitions, a column for several brokers and a box for several clients.
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

/// A list that must be folded anyway gets at most this many places. More would only add lines to the picture.
inline constexpr int mostFoldedPlaces = 8;

/// What the user has selected, and how far each part is scrolled.
struct MapOptions {
    QSizeF size;
    bool isPresented = false;
    bool hasControls = true; ///< Brokers and members can be stopped and started.
    std::string topic = {};  ///< It is unfolded before any other.
    std::optional<std::string> group = {};
    std::string member = {};
    int firstTopic = 0;
    int firstProducer = 0;
    int firstGroup = 0;
    bool hidesLag = false;
    std::optional<Journey> journey = {};
};

struct MapColumn {
    QRectF rect;
    std::vector<BrokerInfo> brokers;
    std::int64_t leads = 0;
    QRectF title = {}, status = {};
    QRectF stop = {}, more = {}; ///< For the buttons.
};

struct MapRow {
    /// With anyPartition, the row is a summary. If the topic is empty too, it is a summary of several topics.
    TopicPartition where;
    QString name;
    QRectF rect = {};
    double writeY = 0; ///< The lines from producers run here, above the tiles.
    double readY = 0;
    double firstOffset = 0; ///< At the left edge of each strip. It has a fraction while the cells slide.
    int cellCount = 0;

    [[nodiscard]] bool isSummary() const { return where.partition == anyPartition; }
};

struct MapTile {
    std::size_t row = 0;
    std::size_t column = 0;
    QRectF rect = {};
    // How many replicas it stands for.
    int leads = 0;
    int follows = 0;
    int outOfSync = 0;
    int offline = 0;
    int plain = 0; ///< Plain topics belong to no broker.
    // Only if it stands for one.
    const TopicInfo* topic = nullptr;
    const ReplicaSnapshot* replica = nullptr; ///< Null until its records have arrived, or if they are not known.
    double fetched = 1; ///< How far the leader's answer to this follower has travelled, from 0 to 1.

    [[nodiscard]] int count() const { return leads + follows + outOfSync + offline + plain; }
};

/// A producer, a member or another consumer.
struct MapBox {
    QRectF rect;
    std::vector<const MapClient*> clients;
    bool isSelected = false;
    QRectF menu = {}; ///< The sign that opens its menu, if it has one.
};

struct MapGroupBox {
    QRectF rect;
    std::vector<const MapGroup*> groups;
    std::vector<MapBox> boxes = {}; ///< Empty if the group is folded.
    QRectF header = {};
    QRectF add = {}; ///< The sign that adds a member, if it has one.
    QColor colour = {};
    bool isSelected = false;
};

/// A line from a producer to a leader, or from a leader to a consumer.
struct MapWire {
    std::string id; ///< It stays the same when an election or a rebalance moves the line.
    bool isWrite = true;
    std::size_t row = 0;
    QRectF box;      ///< Of the client.
    double boxY = 0; ///< This and `leaderX` glide when the line moves.
    double leaderX = 0;
    double laneY = 0;
    bool hasLeader = true;
    bool isBroken = false; ///< Its member has crashed or is frozen.
    bool isFollowed = false;
    QColor colour = {};
    std::int64_t records = 0;
    double perSecond = 0;
    QString label = {};
};

/// Records on their way along a wire.
struct MapTraveller {
    std::size_t wire = 0;
    double travelled = 0;
    QString label;
};

struct MapFrame {
    std::shared_ptr<const ClusterMap> map; ///< The pointers below borrow from it.
    MapOptions options;
    double unit = 1;
    QRectF producerArea, brokerArea, groupArea;
    QRectF addBroker; ///< For the button.
    std::vector<MapColumn> columns;
    std::vector<MapRow> rows;
    std::vector<MapTile> tiles;
    std::vector<MapBox> producers;
    std::vector<MapGroupBox> groups;
    std::vector<MapWire> wires;
    std::vector<MapTraveller> travellers;
    double journeyAt = 0;             ///< The followed record's stop. It has a fraction between two stops.
    std::optional<std::size_t> focus; ///< The row that the keys act on.

    [[nodiscard]] QFont font(double pixels) const { return Theme::font(pixels * unit); }
    [[nodiscard]] QFont boldFont(double pixels) const { return Theme::font(pixels * unit, QFont::DemiBold); }

    /// The row that holds this partition, perhaps among others.
    [[nodiscard]] std::optional<std::size_t> rowOf(const TopicPartition& where) const;
    /// Null if the row has no replica in the column of this broker. With no broker, the tile of a plain topic.
    [[nodiscard]] const MapTile* tileOf(std::size_t row, std::optional<int> broker) const;
    /// Only for a tile that stands for one replica. It has no contents if those are not known.
    [[nodiscard]] Strip stripOf(const MapTile& tile) const;
    /// The wire without its last short turn into the leader. It runs in the direction of the records.
    [[nodiscard]] QPainterPath pathOf(const MapWire& wire) const;
    [[nodiscard]] QRectF chipOf(const MapTraveller& traveller) const;
    /// The strips that the frame has room for.
    [[nodiscard]] MapView wantedView() const;
};

using GroupColours = std::function<QColor(const std::string& group)>;

[[nodiscard]] MapFrame layOutMap(std::shared_ptr<const ClusterMap> map, MapOptions options, const Colours& colours,
                                 const GroupColours& colourOf);
void paintMap(const Canvas& canvas, const MapFrame& frame);

// The steps of those two, in order.
void placeBrokers(MapFrame& frame);
void placeProducers(MapFrame& frame);
void placeGroups(MapFrame& frame, const Colours& colours, const GroupColours& colourOf);
void connectWires(MapFrame& frame, const Colours& colours);

void paintColumns(const Canvas& canvas, const MapFrame& frame);
void paintGroupFrames(const Canvas& canvas, const MapFrame& frame);
void paintWires(const Canvas& canvas, const MapFrame& frame);
void paintTiles(const Canvas& canvas, const MapFrame& frame);
void paintTravellers(const Canvas& canvas, const MapFrame& frame);
void paintClients(const Canvas& canvas, const MapFrame& frame);
void paintJourney(const Canvas& canvas, const MapFrame& frame);

/// Whether a member has crashed, is frozen or is out of its group.
[[nodiscard]] bool isInTrouble(const MapClient& client);

} // namespace minikafka::ui
