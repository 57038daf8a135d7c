#include "ui/stage/topic/stage_pictures.h"

#include "ui/kit/dialogs.h"
#include "ui/kit/text.h"
#include "ui/kit/widgets.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QSvgGenerator>

#include <cmath>

namespace minikafka::ui {
namespace {

constexpr int margin = 12;

Scene stillScene(const StageView& stage)
{
    Scene scene = stage.scene();
    scene.laneHint.clear();
    scene.invitesToProduce = scene.stripHasFocus = false;
    scene.read = scene.appended = {};
    for (LaneScene& lane : scene.lanes) {
        lane.committed.isActive = false;
        if (lane.position)
            lane.position->isActive = false;
    }
    return scene;
}

QSize sizeOf(const Scene& scene)
{
    const double bottom = scene.lanes.empty() ? scene.layout.lanes.top() : scene.lanes.back().rect.bottom();
    const auto hasWords = [](const LaneScene& it) { return !behaviourText(it.lane.consumer.settings).isEmpty(); };
    const double needed = scene.viewport.xOf(scene.highWatermarkAt) + (190 * scene.layout.unit); // For the widest flag.
    const double right = std::any_of(scene.lanes.begin(), scene.lanes.end(), hasWords) || !scene.copies.empty()
                             ? scene.layout.strip.right()
                             : std::min(needed, scene.layout.strip.right());
    return {qRound(right) + (2 * margin), qRound(bottom) + (2 * margin)};
}

void paintContents(QPainter& painter, const Scene& scene)
{
    paintStrip(painter, scene);
    paintLanes(painter, scene);
    if (!scene.copies.empty())
        return;

    const double unit = scene.layout.unit;
    const QRectF room(6 * unit, scene.layout.strip.top(), scene.layout.plotLeft - (11 * unit),
                      scene.layout.strip.height());
    painter.setFont(scene.font(14, QFont::Bold));
    painter.setPen(scene.colours->text);
    painter.drawText(
        room, Qt::AlignVCenter,
        QFontMetricsF(painter.font()).elidedText(oneLine(scene.topic->info.name), Qt::ElideMiddle, room.width()));
}

Board stillScene(const BoardView& view)
{
    Board board = view.board();
    board.travelled = 1;
    board.hasFocus = board.showsHints = false;
    for (BoardRow& row : board.rows)
        row.isHovered = row.isFlagActive = false;
    for (BoardCard& card : board.cards)
        card.isSelected = false;
    return board;
}

QSize sizeOf(const Board& board)
{
    return {qRound(board.layout.group.right()) + (2 * margin), qRound(board.layout.group.bottom()) + (2 * margin)};
}

void paintContents(QPainter& painter, const Board& board)
{
    paintBoard(painter, board);
}

template <class Frame>
void paintPicture(QPaintDevice& device, const Frame& scene)
{
    QPainter painter(&device);
    painter.fillRect(QRect({}, sizeOf(scene)), scene.colours->card);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(margin, margin);
    paintContents(painter, scene);
}

template <class Frame>
QImage imageOf(const Frame& scene)
{
    constexpr double leastWidth = 2'000;
    const double sharpness = std::ceil(leastWidth / sizeOf(scene).width());
    QImage image(sizeOf(scene) * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    paintPicture(image, scene);
    image.setDevicePixelRatio(1);
    return image;
}

template <class Frame>
QByteArray svgOf(const Frame& scene)
{
    QByteArray bytes;
    QBuffer buffer(&bytes);
    QSvgGenerator drawing;
    drawing.setOutputDevice(&buffer);
    drawing.setResolution(96);
    drawing.setSize(sizeOf(scene));
    drawing.setViewBox(QRect({}, sizeOf(scene)));
    drawing.setTitle("A log and its consumer groups");
    drawing.setDescription("Drawn by Mini Kafka");
    paintPicture(drawing, scene);
    // Qt names one font only, and a computer without it would fall back on one with serifs. It also keeps lines thin
    // when the picture is enlarged, and XML forbids two characters that a record may hold.
    return bytes
        .replace(R"(font-family="Inter")", R"(font-family="Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif")")
        .replace(R"(vector-effect="non-scaling-stroke")", "")
        .replace("\xEF\xBF\xBE", "?")
        .replace("\xEF\xBF\xBF", "?");
}

} // namespace

QImage stageImage(const StageView& stage)
{
    return imageOf(stillScene(stage));
}

QByteArray stageSvg(const StageView& stage)
{
    return svgOf(stillScene(stage));
}

QImage stageImage(const BoardView& board)
{
    return imageOf(stillScene(board));
}

QByteArray stageSvg(const BoardView& board)
{
    return svgOf(stillScene(board));
}

QList<QAction*> pictureActions(StageView& stage, WindowModel& model, const std::function<void(const QString&)>& failed,
                               BoardView* board)
{
    const auto image
        = [&stage, &model, board] { return board && model.showsBoard() ? stageImage(*board) : stageImage(stage); };
    const auto drawing
        = [&stage, &model, board] { return board && model.showsBoard() ? stageSvg(*board) : stageSvg(stage); };
    // The picture is taken when it is asked for, and not when the dialog closes: the log may have moved on by then.
    const auto save = [&stage, &model, failed](const char* suffix, const QByteArray& bytes) {
        askWhereToSave(&stage, "Save the stage", toQt(model.topicName()) + suffix,
                       [failed, bytes](const QString& path) {
                           if (const auto saved = saveFile(path, bytes); !saved)
                               failed(toQt(saved.error().message));
                       });
    };
    const auto copied = [&model] { Q_EMIT model.saved("The picture is on the clipboard."); };
    const QList<QAction*> actions{
        addCommand(&stage, "Copy the stage as PNG", {"Ctrl+Shift+C"}, {},
                   [image, copied] {
                       QGuiApplication::clipboard()->setImage(image());
                       copied();
                   }),
        addCommand(&stage, "Copy the stage as SVG", {}, {},
                   [drawing, copied] {
                       auto* data = new QMimeData;
                       const QByteArray svg = drawing();
                       data->setData("image/svg+xml", svg);
                       data->setText(QString::fromUtf8(svg));
                       QGuiApplication::clipboard()->setMimeData(data);
                       copied();
                   }),
        addCommand(&stage, "Save the stage as PNG…", {"Ctrl+Shift+S"}, {},
                   [image, save] { save(".png", pngOf(image())); }),
        addCommand(&stage, "Save the stage as SVG…", {}, {}, [drawing, save] { save(".svg", drawing()); })};
    stage.setContextMenuPolicy(Qt::ActionsContextMenu);
    if (board) {
        board->addActions(actions);
        board->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
    const auto enable = [actions, &model] {
        for (QAction* action : actions)
            action->setEnabled(model.isTopicUsable());
    };
    enable();
    QObject::connect(&model, &WindowModel::updated, &stage, enable);
    QObject::connect(&model, &WindowModel::folderChanged, &stage, enable);
    return actions;
}

} // namespace minikafka::ui
