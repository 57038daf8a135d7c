// The benchmark's figures for going back in a sandbox, from the command until a snapshot is ready for the window.
// It prints one "name value" a line.
#include "core/base/io/disk_file_system.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/sandbox/sandbox.h"

#include <QElapsedTimer>

#include <iostream>

using namespace minikafka;

namespace {

constexpr std::size_t stepsBack = 200;

/// A class at work. One step in five is a commit, which is the slowest to replay.
Script timelineOf(std::size_t length)
{
    const Script round = *parseScript("produce orders count=3\nconsume orders analytics 3\ncommit orders "
                                      "analytics\nconsume orders billing 2\ncrash billing");
    Script script;
    while (script.size() < length)
        script.push_back(round[script.size() % round.size()]);
    return script;
}

double millisecondsOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Its peer is the same steps done for the first time, in an ordinary data folder.
void measure(const char* name, std::size_t length)
{
    DiskFileSystem disk;
    VirtualClock wall;
    const Script start = *parseScript("create orders");
    const Script timeline = timelineOf(length);
    WindowView window;
    window.view.topic = "orders";
    window.view.span = 30;
    window.view.followsEnd = true;

    Sandbox sandbox(temporaryDisksOn(disk)(), wall, true);
    const auto folder = temporaryDisksOn(disk)();
    if (!sandbox.begin(start) || !sandbox.play(timeline) || sandbox.point() != length)
        qFatal("The timeline could not be made.");
    std::array<double, 9> backs{};
    std::array<double, 9> ratios{};
    for (std::size_t trial = 0; trial < backs.size(); ++trial) {
        QElapsedTimer timer;
        timer.start();
        if (!sandbox.goTo(length - stepsBack) || !sandbox.session()->snapshot({window}).views.at(0).topic)
            qFatal("It did not go back.");
        backs.at(trial) = millisecondsOf(timer);
        if (!sandbox.goTo(length))
            qFatal("It did not go forward.");

        const auto session = Session::open({wall, true}, dataFolderBackend(disk, {folder->clear().value()})).value();
        session->run(start.front().command, Origin::Window, [](const Result<void>&) {});
        timer.start();
        for (const ScriptLine& line : std::span(timeline).first(length - stepsBack))
            session->run(line.command, Origin::Window, [](const Result<void>&) {});
        ratios.at(trial) = backs.at(trial) / millisecondsOf(timer);
    }
    std::sort(backs.begin(), backs.end());
    std::sort(ratios.begin(), ratios.end());
    std::cout << name << "_ms " << backs[backs.size() / 2] << '\n'
              << name << "_ratio " << ratios[ratios.size() / 2] << '\n';
}

} // namespace

int main() // NOLINT(bugprone-exception-escape): a benchmark that cannot run may as well abort.
{
    measure("short", 2 * stepsBack);
    measure("full", Sandbox::maxSteps);
    return 0;
}
