// Two questions that the tests ask from JavaScript. A test sees only a canvas, and needs to know where to click.
// Neither changes anything.
#include "app/browser/program.h"
#include "core/teaching/lessons/check.h"
#include "ui/stage/topic/stage_view.h"

#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMenuBar>
#include <QPlainTextEdit>

#include <emscripten/bind.h>

namespace minikafka {
namespace {

QJsonObject describeControl(const QWidget& widget, QRectF area, const QString& name, const QString& text)
{
    const QPointF centre = widget.mapToGlobal(area.center());
    return {{"name", name}, {"text", text}, {"x", centre.x()}, {"y", centre.y()}};
}

/// The controls that can be used now: those of the open menu, or else of the open dialog, or else of the window.
QJsonArray describeControls()
{
    QWidget* front = QApplication::activePopupWidget();
    front = front ? front : QApplication::activeModalWidget();
    front = front ? front : &mainWindow();
    QJsonArray controls;
    for (const QWidget* widget : front->findChildren<QWidget*>() + QList{front}) {
        if (!widget->isVisible() || !widget->isEnabled() || widget->visibleRegion().isEmpty())
            continue;
        const auto* bar = qobject_cast<const QMenuBar*>(widget);
        const auto* menu = qobject_cast<const QMenu*>(widget);
        for (QAction* action : bar || menu ? widget->actions() : QList<QAction*>()) {
            if (action->isVisible() && !action->isSeparator())
                controls << describeControl(*widget, bar ? bar->actionGeometry(action) : menu->actionGeometry(action),
                                            action->text().remove('&'), action->shortcut().toString());
        }
        const QString text = widget->property("text").toString() + widget->property("plainText").toString();
        if (!widget->accessibleName().isEmpty() || !text.isEmpty())
            controls << describeControl(*widget, widget->visibleRegion().boundingRect(), widget->accessibleName(),
                                        text);
    }
    return controls;
}

std::string describeWindow()
{
    const ui::WindowModel& model = mainWindow().model();
    const Snapshot& snapshot = model.snapshot();
    const auto& stage = *mainWindow().findChild<ui::StageView*>();
    const ui::Scene scene = stage.scene();
    QJsonArray flags;
    for (const ui::Strip& strip : scene.strips()) {
        for (const ui::Flag& flag : strip.flags)
            flags << describeControl(stage, flag.banner, ui::toQt(flag.id.group), flag.label);
    }
    QJsonArray course;
    for (const Standing standing : snapshot.course.standings)
        course << static_cast<int>(standing);
    const QJsonObject window{{"controls", describeControls()},
                             {"flags", flags},
                             {"cellWidth", scene.strip.viewport.cellWidth},
                             {"topic", ui::toQt(model.topicName())},
                             {"highWatermark", qint64(model.partition().highWatermark)},
                             {"isSandbox", snapshot.sandbox.has_value()},
                             {"lesson", snapshot.lesson ? ui::toQt(snapshot.lesson->lesson->title) : ""},
                             {"course", course},
                             {"isDark", model.theme().isDark()},
                             {"isAtRest", model.engine().isCaughtUp() && !stage.isMoving()}};
    return QJsonDocument(window).toJson(QJsonDocument::Compact).toStdString();
}

/// What `minikafka check` does: the faults of each built-in lesson, by its title.
std::string checkLessons()
{
    QJsonObject faults;
    for (const LessonPtr& lesson : builtInLessons()) {
        QJsonArray found;
        for (const std::string& fault : findFaults(*lesson, memoryPlatform().makeScratchDisk))
            found << ui::toQt(fault);
        faults[ui::toQt(lesson->title)] = found;
    }
    return QJsonDocument(faults).toJson(QJsonDocument::Compact).toStdString();
}

EMSCRIPTEN_BINDINGS(probe)
{
    emscripten::function("describeWindow", &describeWindow);
    emscripten::function("checkLessons", &checkLessons);
}

} // namespace
} // namespace minikafka
