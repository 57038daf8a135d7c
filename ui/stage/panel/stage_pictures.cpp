// The stage as a picture for slides, without hints or controls.
#include "ui/kit/dialogs.h"
#include "ui/stage/panel/stage_panel.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QSvgGenerator>

namespace minikafka::ui {
namespace {

constexpr int margin = 12;

QSize sizeOf(const Picture& picture)
{
    return picture.size.toSize() + QSize(2 * margin, 2 * margin);
}

void paintPicture(QPaintDevice& device, const Picture& picture, const Colours& colours)
{
    QPainter painter(&device);
    painter.fillRect(QRect({}, sizeOf(picture)), colours.card);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(margin, margin);
    picture.paint({painter, colours});
}

} // namespace

QImage stageImage(const StripView& view)
{
    constexpr double leastWidth = 2'000;
    const Picture picture = view.stillPicture();
    const double sharpness = std::ceil(leastWidth / sizeOf(picture).width());
    QImage image(sizeOf(picture) * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    paintPicture(image, picture, view.colours());
    image.setDevicePixelRatio(1);
    return image;
}

QByteArray stageSvg(const StripView& view)
{
    const Picture picture = view.stillPicture();
    QByteArray bytes;
    QBuffer buffer(&bytes);
    QSvgGenerator drawing;
    drawing.setOutputDevice(&buffer);
    drawing.setResolution(96);
    drawing.setSize(sizeOf(picture));
    drawing.setViewBox(QRect({}, sizeOf(picture)));
    drawing.setTitle("A log and its consumer groups");
    drawing.setDescription("Drawn by Mini Kafka");
    paintPicture(drawing, picture, view.colours());
    // Three repairs. Qt names only one font, and a computer without it would choose a font with serifs. Qt keeps lines
    // thin when the picture is enlarged. And XML forbids two characters that a record may contain.
    return bytes
        .replace(R"(font-family="Inter")", R"(font-family="Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif")")
        .replace(R"(vector-effect="non-scaling-stroke")", "")
        .replace("\xEF\xBF\xBE", "?")
        .replace("\xEF\xBF\xBF", "?");
}

QList<QAction*> pictureActions(StagePanel& stage, WindowModel& model)
{
    const auto copy = [&stage, &model](bool isSvg) {
        if (isSvg) {
            auto* data = new QMimeData;
            const QByteArray svg = stageSvg(stage.currentView());
            if (!model.host().page()) // A browser would refuse the whole copy because of this type.
                data->setData("image/svg+xml", svg);
            data->setText(QString::fromUtf8(svg));
            QGuiApplication::clipboard()->setMimeData(data);
        } else {
            QGuiApplication::clipboard()->setImage(stageImage(stage.currentView()));
        }
        Q_EMIT model.saved("The picture is on the clipboard.");
    };
    // The picture is taken when it is asked for, and not when the dialog closes: the log may have moved on by then.
    const auto save = [&stage, &model](bool isSvg) {
        const QByteArray bytes = isSvg ? stageSvg(stage.currentView()) : pngOf(stageImage(stage.currentView()));
        const QString name = (model.showsTopic()      ? toQt(model.topicName())
                              : model.showsPipeline() ? "pipeline"
                                                      : "cluster")
                             + (isSvg ? ".svg" : ".png");
        model.host().askWhereToSave(&stage, "Save the stage", name, [&model, bytes](const QString& path) {
            if (const auto saved = saveFile(path, bytes); !saved)
                Q_EMIT model.failed(toQt(saved.error().message));
        });
    };
    const QList<QAction*> actions{
        addCommand(&stage.view(), "Copy the stage as PNG", {"Ctrl+Shift+C"}, {}, [copy] { copy(false); }),
        addCommand(&stage.view(), "Copy the stage as SVG", {}, {}, [copy] { copy(true); }),
        addCommand(&stage.view(), "Save the stage as PNG…", {"Ctrl+Shift+S"}, {}, [save] { save(false); }),
        addCommand(&stage.view(), "Save the stage as SVG…", {}, {}, [save] { save(true); })};
    stage.board().addActions(actions);
    stage.map().addActions(actions);
    stage.pipeline().addActions(actions);
    const auto enable = [actions, &model] {
        for (QAction* action : actions)
            action->setEnabled(model.showsTopic() ? model.isTopicUsable() : model.snapshot().map || model.pipeline());
    };
    enable();
    QObject::connect(&model, &WindowModel::updated, &stage, enable);
    QObject::connect(&model, &WindowModel::folderChanged, &stage, enable);
    return actions;
}

} // namespace minikafka::ui
