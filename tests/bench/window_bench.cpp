// The benchmark's figures for the window. bench.py runs it on an X server of 1920 by 1080.
// usage: window_bench DATA_FOLDER WRK_PRODUCE_SCRIPT|GUESTS_SCRIPT|drag|frames. It prints one "name value" a line.
#include "core/runtime/desktop/desktop_platform.h"
#include "ui/panels/charts/charts_panel.h"
#include "ui/shell/main_window.h"
#include "ui/stage/cluster/map_view.h"
#include "ui/stage/partitions/board_view.h"
#include "ui/stage/pipeline/pipeline_view.h"
#include "ui/stage/topic/stage_view.h"

#include <QApplication>
#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>

#include <ctime>
#include <iostream>

using namespace minikafka;
using namespace minikafka::ui;

namespace {

constexpr QSize fullHd(1920, 1080);

void runEventsFor(int milliseconds)
{
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void settle(const Engine& engine, const WindowModel& model)
{
    while (!model.topic() || !engine.isCaughtUp())
        runEventsFor(50);
    runEventsFor(1000);
}

double millisecondsOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double medianPaintTime(QWidget& stage, const std::function<void()>& prepare = [] {})
{
    QImage frame(fullHd, QImage::Format_RGB32);
    std::vector<double> times(200);
    for (double& time : times) {
        QElapsedTimer timer;
        timer.start();
        prepare();
        stage.render(&frame);
        time = millisecondsOf(timer);
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

/// One view that fills the screen, on a data folder of its own.
template <class View>
struct Alone {
    Alone(Theme& theme, const Path& folder) : model(engine, theme)
    {
        engine.openFolder(folder);
        view.resize(fullHd);
        view.show();
    }
    void run(std::string_view lines)
    {
        const auto script = parseScript(lines);
        for (const ScriptLine& line : script.value())
            model.run(line.command);
    }
    double frameTime()
    {
        return medianPaintTime(view, [this] { view.refresh(true); });
    }

    Engine engine{desktopPlatform()};
    WindowModel model;
    View view{model};
};

/// Twelve full rows, and six members that wait.
double boardFrameTime(Theme& theme, const Path& folder)
{
    Alone<BoardView> alone(theme, folder);
    auto& [engine, model, board] = alone;
    alone.run("create board partitions=12\nproduce board count=2000 stream=customers\n"
              "configure-members board g processing=0s pace=0s\nadd-member board g 6");
    model.selectTopic("board");
    while (!model.group() || model.group()->lag.known > 0 || model.group()->lag.uncommittedPartitions > 0)
        runEventsFor(50);
    settle(engine, model);
    return alone.frameTime();
}

/// An exactly-once count with three instances, between two topics of six full partitions.
double pipelineFrameTime(Theme& theme, const Path& folder)
{
    Alone<PipelineWidget> alone(theme, folder);
    auto& [engine, model, pipeline] = alone;
    alone.run("create in partitions=6\ncreate out partitions=6\nproduce in count=600 stream=customers\n"
              "add-service in tally to=out do=count guarantee=exactly-once instances=3 max.poll.records=50\n"
              "add-member out reader\npause\nwait 2min");
    while (!model.isSettled())
        runEventsFor(50);
    model.setStageKind(StageKind::Pipeline);
    settle(engine, model);
    const auto& topics = model.snapshot().topics;
    const auto out = std::ranges::find(topics, "out", &TopicInfo::name);
    if (!pipeline.hasPicture() || out == topics.end() || out->total().highWatermark < 100)
        qFatal("The service has not run.");
    return alone.frameTime();
}

/// Five brokers, 50 topics, and 60 students who each write as a client of their own and read in a group of their own.
/// A frame is laid out and then painted, as after each snapshot.
double mapFrameTime(Theme& theme, const Path& folder)
{
    Alone<ClusterView> alone(theme, folder);
    auto& [engine, model, map] = alone;
    engine.startPort(PortKind::Http, 0);
    for (int topic = 0; topic < 50; ++topic)
        engine.enter(concat("create topic-", topic, " partitions=3 replicas=", topic == 0 ? 5 : 3));
    settle(engine, model);
    for (int student = 0; student < 60; ++student) {
        const std::string topic = concat("topic-", student % 50);
        const std::string url = concat(model.baseUrl(), "/topics/", topic, "/produce?acks=1&value=1&key=", student);
        QStringList arguments{"-s", "--noproxy", "*", "-X", "POST", "-A", QString("student-%1").arg(student)};
        QProcess curl;
        curl.start("curl", arguments << QStringList(12, QString::fromStdString(url)));
        curl.waitForFinished();
        engine.enter(concat("add-member ", topic, " group-", student));
    }
    engine.enter("produce topic-0 count=90 stream=customers");
    engine.enter("stop-broker 2");
    engine.enter("show cluster");
    runEventsFor(6000);
    settle(engine, model);
    if (!map.hasPicture() || map.frame().map->producers.size() < 60 || map.frame().map->groups.size() < 60)
        qFatal("The map lacks some of the students.");
    return alone.frameTime();
}

/// The stage alone, filling the screen: the median of 200 paints, at the slowest of several zooms.
double paintTime(Engine& engine, Theme& theme)
{
    WindowModel model(engine, theme);
    StageView stage(model);
    stage.resize(fullHd);
    stage.show();
    double slowest = 0;
    for (const double zoom : {1.0, 0.7, 0.4, 0.15, 0.07, 1e-9}) {
        settle(engine, model);
        stage.steer([&](Camera& camera) {
            camera.resetZoom();
            camera.zoomBy(zoom, 0);
        });
        settle(engine, model);
        slowest = std::max(slowest, medianPaintTime(stage));
    }
    return slowest;
}

/// The longest time for which the window's event loop did not get round to a 2 ms timer.
double longestPauseWhile(QProcess& load)
{
    QEventLoop loop;
    QObject::connect(&load, &QProcess::finished, &loop, &QEventLoop::quit);
    if (!load.waitForStarted())
        qFatal("%s did not start.", qPrintable(load.program()));

    double longest = 0;
    QElapsedTimer sinceLast;
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    QObject::connect(&pulse, &QTimer::timeout, &pulse, [&] {
        longest = std::max(longest, millisecondsOf(sinceLast));
        sinceLast.start();
    });
    sinceLast.start();
    pulse.start(2);
    loop.exec();
    return longest;
}

double longestPauseDuring(const QStringList& wrkArguments)
{
    QProcess wrk;
    wrk.start("wrk", QStringList{"-t1", "-c16", "-d8s"} + wrkArguments);
    const double longest = longestPauseWhile(wrk);
    if (const QByteArray report = wrk.readAll(); wrk.exitCode() != 0 || report.contains("Non-2xx"))
        qFatal("The flood failed: %s", report.constData());
    return longest;
}

/// The stage is in view, as in a class. Sharing stays on this computer.
int measureClass(Theme& theme, QSettings& settings, const Path& folder, const QString& script)
{
    Engine engine(desktopPlatform({.share = {"127.0.0.2"}}));
    MainWindow window(engine, theme, settings, {folder, folder, true, 0});
    window.resize(fullHd);
    window.show();
    window.model().run(Command{command::Share{}, {}});
    settle(engine, window.model());
    const ShareState& share = *window.model().snapshot().share;
    QProcess guests;
    guests.setProcessChannelMode(QProcess::ForwardedChannels);
    guests.start("python3",
                 {script, QString::fromStdString(share.addresses.at(0)), QString::fromStdString(share.code)});
    const double longest = longestPauseWhile(guests);
    std::cout << "pause_ms " << longest << '\n';
    return guests.exitCode();
}

/// What tests/browser/bench.py measures in a tab: the time to the first picture, and a drag over 100,000 records.
int measureDrag(Theme& theme, QSettings& settings, const Path& folder, const QElapsedTimer& sinceStart)
{
    Engine engine(desktopPlatform());
    MainWindow window(engine, theme, settings, {folder, folder, false});
    window.resize(1366, 768);
    window.show();
    WindowModel& model = window.model();
    while (!model.topic())
        runEventsFor(1);
    window.repaint();
    std::cout << "first_picture_ms " << millisecondsOf(sinceStart) << '\n';

    for (int batch = 0; batch < 10; ++batch)
        engine.enter("produce orders count=10000");
    engine.enter("commit orders analytics 50000");
    settle(engine, model);
    auto& stage = *window.findChild<StageView*>();
    stage.steer(&Camera::showWholeLog);
    runEventsFor(1000);

    struct PaintCounter final : QObject {
        int paints = 0;
        bool eventFilter(QObject* /*watched*/, QEvent* event) override
        {
            paints += event->type() == QEvent::Paint ? 1 : 0;
            return false;
        }
    } counter;
    stage.installEventFilter(&counter);
    const QPointF flag = stage.scene().lanes.at(0).committed.banner.center();
    const auto send = [&](QEvent::Type type, double distance) {
        const QPointF at = flag + QPointF(distance, 0);
        QMouseEvent mouse(type, at, stage.mapToGlobal(at), Qt::LeftButton, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(&stage, &mouse);
    };
    send(QEvent::MouseButtonPress, 0);
    QElapsedTimer held;
    held.start();
    QTimer hand; // Once in each frame of a 60 Hz screen.
    hand.setTimerType(Qt::PreciseTimer);
    QObject::connect(&hand, &QTimer::timeout,
                     [&] { send(QEvent::MouseMove, 300 * std::sin(millisecondsOf(held) / 500)); });
    hand.start(16);
    runEventsFor(3000);
    std::cout << "drag_fps " << counter.paints * 1000 / millisecondsOf(held) << '\n';
    return 0;
}

/// Of one core, for the whole process.
double idlePercent()
{
    QElapsedTimer wall;
    wall.start();
    const std::clock_t before = std::clock();
    runEventsFor(8000);
    return 100 * (static_cast<double>(std::clock() - before) * 1000 / CLOCKS_PER_SEC) / millisecondsOf(wall);
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a benchmark that cannot run may abort.
{
    QElapsedTimer sinceStart;
    sinceStart.start();
    const QApplication application(argc, argv);
    std::cout << std::unitbuf;
    if (argc != 3)
        return 2;
    const QStringList arguments = QApplication::arguments();
    const Path folder = arguments[1].toStdString();
    const QTemporaryDir scratch;
    QSettings settings(scratch.filePath("settings.ini"), QSettings::IniFormat);
    Theme theme;
    theme.setDark(false);
    if (arguments[2] == "drag")
        return measureDrag(theme, settings, folder, sinceStart);
    if (arguments[2].endsWith(".py"))
        return measureClass(theme, settings, folder, arguments[2]);
    std::cout << "map_ms " << mapFrameTime(theme, scratch.filePath("map").toStdString()) << '\n';
    std::cout << "board_ms " << boardFrameTime(theme, scratch.filePath("board").toStdString()) << '\n';
    std::cout << "pipeline_ms " << pipelineFrameTime(theme, scratch.filePath("pipeline").toStdString()) << '\n';
    if (arguments[2] == "frames")
        return 0;
    Engine engine(desktopPlatform());
    engine.openFolder(folder);
    std::cout << "paint_ms " << paintTime(engine, theme) << '\n';

    MainWindow window(engine, theme, settings, {folder, folder, true, 0});
    window.resize(fullHd);
    window.show();
    settle(engine, window.model());
    const WindowModel& model = window.model();
    const QString topic = QString::fromStdString(model.baseUrl() + "/topics/" + model.topicName());
    const QString lastHundred = QString("/consume?limit=100&offset=%1").arg(model.partition().highWatermark - 100);
    std::cout << "pause_consume_ms " << longestPauseDuring({topic + lastHundred}) << '\n';
    std::cout << "pause_produce_ms " << longestPauseDuring({"-s", arguments[2], topic + "/produce"}) << '\n';

    settle(engine, model);
    std::cout << "idle_percent " << idlePercent() << '\n';
    window.findChild<ChartsPanel*>()->setAxis(ChartAxis::ByTime);
    std::cout << "idle_by_time_percent " << idlePercent() << '\n';
    return 0;
}
