// The window in front of a real cluster, whose first topic is a long one. tests/interop/bench_cluster.py runs it.
// usage: cluster_bench SERVERS LAUNCH_TIME OFFSET…, the time in milliseconds since 1970. It prints "name value" lines.
#include "core/runtime/desktop/desktop_platform.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QDateTime>
#include <QDeadlineTimer>
#include <QFile>
#include <QSettings>
#include <QTemporaryDir>

#include <iostream>

using namespace minikafka;
using namespace minikafka::ui;

namespace {

/// Returns the time at which the window had been painted so.
qint64 paintOnce(MainWindow& window, const std::function<bool(const TopicSnapshot&)>& isSo)
{
    const QDeadlineTimer deadline(30'000);
    while (!window.model().topic() || !isSo(*window.model().topic())) {
        if (deadline.hasExpired())
            qFatal("The picture never came.");
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    window.repaint();
    return QDateTime::currentMSecsSinceEpoch();
}

bool hasCell(const TopicSnapshot& topic, Offset offset)
{
    return std::ranges::count(topic.strip.records, offset, &RecordPreview::offset) > 0;
}

double peakMegabytes()
{
    QFile status("/proc/self/status");
    const QByteArrayList words
        = status.open(QIODevice::ReadOnly) ? status.readAll().simplified().split(' ') : QByteArrayList();
    return words.value(words.indexOf("VmHWM:") + 1).toDouble() * 1024 / 1e6;
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a benchmark that cannot run may abort.
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() < 3)
        return 2;
    const QTemporaryDir scratch;
    QSettings settings(scratch.filePath("settings.ini"), QSettings::IniFormat);
    Theme theme;
    theme.setDark(false);
    Engine engine(desktopPlatform());
    const remote::RemoteOptions cluster{remote::settingsFrom(arguments[1].toStdString(), {}).value()};
    MainWindow window(engine, theme, settings, {.defaultFolder = {}, .httpPort = 0, .remote = cluster});
    window.resize(1920, 1080);
    window.show();

    const qint64 shown
        = paintOnce(window, [](const TopicSnapshot& it) { return hasCell(it, it.log().highWatermark - 1); });
    std::cout << "first_ms " << shown - arguments[2].toLongLong() << '\n';
    for (const QString& word : arguments.mid(3)) {
        const Offset offset = word.toLongLong();
        const qint64 began = QDateTime::currentMSecsSinceEpoch();
        window.model().revealRecord(offset);
        const qint64 arrived = paintOnce(window, [&](const TopicSnapshot& it) {
            return hasCell(it, offset) && it.selected && it.selected->offset == offset;
        });
        std::cout << "jump_ms " << arrived - began << '\n';
    }
    window.model().selectTopic("wide");
    paintOnce(window, [](const TopicSnapshot& it) {
        return it.tails.size() > 1
               && std::ranges::none_of(it.tails, [](const auto& row) { return row.strip.records.empty(); });
    });
    std::cout << "megabytes " << peakMegabytes() << '\n';
    return 0;
}
