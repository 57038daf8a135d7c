#include "tests/support/desk.h"

#include "ui/kit/banner.h"
#include "ui/kit/widgets.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QTabBar>
#include <QTest>

namespace minikafka::testing {

void Desk::open(int httpPort)
{
    close();
    settings = std::make_unique<QSettings>(qt(settingsFile), QSettings::IniFormat);
    const bool isFirstRun = settings->allKeys().isEmpty();
    theme.setDark(settings->value("window/dark").toBool());
    engine = std::make_unique<Engine>(platform);
    window = std::make_unique<ui::MainWindow>(
        *engine, theme, *settings,
        ui::WindowOptions{.defaultFolder = folder / "data", .httpPort = httpPort, .page = page});
    if (isFirstRun) {
        window->setWindowState(Qt::WindowNoState);
        window->resize(1280, 720);
    }
    window->show();
    QVERIFY(QTest::qWaitForWindowActive(window.get()));
    QVERIFY(eventually([&] { return snapshot().folder.attempts > 0; }));
    settle();
}

void Desk::close()
{
    window.reset();
    engine.reset();
    settings.reset();
}

void Desk::settle() const
{
    const auto isAtRest = [&] {
        const ui::Scene scene = stage().scene();
        const auto hasArrived = [&](const ui::LaneScene& it) {
            const auto isAt = [&](double drawn, std::optional<Offset> offset) {
                return !offset
                       || drawn == static_cast<double>(std::clamp<Offset>(*offset, 0, scene.strip.log.highWatermark));
            };
            return isAt(it.committedAt, it.lane.committed)
                   && isAt(it.positionAt.value_or(0), it.lane.consumer.position);
        };
        return scene.strip.viewport.first == stage().camera().destination().first
               && scene.strip.highWatermarkAt == static_cast<double>(scene.strip.log.highWatermark)
               && std::all_of(scene.lanes.begin(), scene.lanes.end(), hasArrived);
    };
    QVERIFY(eventually([&] {
        return engine->isCaughtUp() && window->model().isSettled() && (shown().producingPerSecond > 0 || isAtRest());
    }));
    QCoreApplication::processEvents(); // Layouts and paints.
}

QWidget* Desk::front() const
{
    QWidget* dialog = QApplication::activeModalWidget();
    return dialog ? dialog : window.get();
}

void Desk::click(const QString& name) const
{
    QWidget* widget = find(name);
    QTest::mouseClick(widget, Qt::LeftButton, {}, {10, widget->height() / 2});
    settle();
}

void Desk::type(const QString& name, const QString& text) const
{
    QWidget* field = find(name);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Backspace);
    QTest::keyClicks(field, text);
}

void Desk::answer(const QString& text) const
{
    auto* field = front()->findChild<QLineEdit*>();
    QVERIFY(front() != window.get() && field);
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    settle();
}

void Desk::choose(const QString& text) const
{
    for (QAction* action : window->findChildren<QAction*>()) {
        if (action->text().remove('&').startsWith(text) && action->isEnabled()) {
            action->trigger();
            return settle();
        }
    }
    QFAIL(qPrintable("No enabled menu item is called " + text));
}

void Desk::press(const QKeySequence& keys) const
{
    window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(window.get()));
    QTest::keySequence(window->windowHandle(), keys);
    settle();
}

void Desk::pickFile(const Path& path) const
{
    auto* dialog = qobject_cast<QFileDialog*>(front());
    QVERIFY(dialog);
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(qt(path));
    static_cast<QDialog*>(dialog)->accept();
    QCoreApplication::processEvents();
    settle();
}

QStringList Desk::clipped() const
{
    QCoreApplication::processEvents(); // What follows a layout.
    QStringList names;
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        const bool isSized = qobject_cast<const QAbstractButton*>(widget) || qobject_cast<const QTabBar*>(widget);
        const bool matters = isSized || qobject_cast<const ui::Card*>(widget) || !widget->accessibleName().isEmpty();
        if (!matters || !widget->isVisible())
            continue;
        QSize needed = isSized ? widget->sizeHint() : widget->minimumSize();
        if (isSized && widget->hasHeightForWidth())
            needed = {0, widget->heightForWidth(widget->width())};
        if (widget->width() < needed.width() || widget->height() < needed.height()
            || !widget->parentWidget()->rect().contains(widget->geometry()))
            names << widget->metaObject()->className() + widget->accessibleName();
    }
    return names;
}

ui::LaneScene Desk::lane(const std::string& group) const
{
    for (const ui::LaneScene& lane : stage().scene().lanes) {
        if (lane.lane.group == group)
            return lane;
    }
    return {};
}

QString Desk::banner() const
{
    const auto* banner = window->findChild<ui::Banner*>();
    return banner->isVisible() ? banner->accessibleDescription() : QString();
}

QString Desk::activity(int role) const
{
    for (const QListView* list : window->findChildren<QListView*>()) {
        if (list->accessibleName() == "Activity")
            return list->model()->index(0, 0).data(role).toString();
    }
    return {};
}

QString Desk::url(const QString& path) const
{
    return QString::fromStdString(window->model().baseUrl()) + path;
}

} // namespace minikafka::testing
