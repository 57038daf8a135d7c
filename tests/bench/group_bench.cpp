// The benchmark's figure for a large rebalance. It prints one "name value" a line.
#include "core/base/io/disk_file_system.h"
#include "core/base/io/virtual_clock.h"
#include "core/base/text/text.h"
#include "core/teaching/session/session.h"

#include <QtGlobal>

#include <ctime>
#include <iostream>

using namespace minikafka;

namespace {

/// From starting the members until each has its partition, has committed where it starts, and waits for records.
double cpuMsToSettle(const Path& folder, group::Assignor assignor, int size)
{
    DiskFileSystem disk;
    VirtualClock clock;
    const auto session = Session::open({clock, true}, dataFolderBackend(disk, {folder})).value();
    const auto run = [&](Command::Action action) {
        session->run({std::move(action), "bench", "g"}, Origin::Window, [](const Result<void>& done) {
            if (!done)
                qFatal("%s", done.error().message.c_str());
        });
    };
    run(command::CreateTopic{{{}, {}, size}});
    run(command::ConfigureMembers{.assignor = assignor, .pace = Milliseconds(0)});
    const auto isSettled = [&] {
        for (int partition = 0; partition < size; ++partition) {
            if (session->inspector().waitingFetchesOn({"bench", partition}) != 1)
                return false;
        }
        const auto members = session->broker()->describeGroup("g").members;
        return std::count_if(members.begin(), members.end(), [](const auto& it) { return it.assigned.size() == 1; })
               == size;
    };

    const std::clock_t start = std::clock();
    run(command::AddMembers{size});
    while (!isSettled()) {
        if (clock.uptime() > std::chrono::minutes(1))
            qFatal("The group did not settle.");
        clock.advance(std::chrono::seconds(1));
    }
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace

int main(int count, char** arguments) // NOLINT(bugprone-exception-escape): a benchmark that cannot run may abort.
{
    if (count != 2)
        qFatal("usage: group_bench SCRATCH_FOLDER");
    for (const auto assignor :
         {group::Assignor::Range, group::Assignor::RoundRobin, group::Assignor::CooperativeSticky}) {
        for (const int size : {20, 200}) {
            std::array<double, 5> times{};
            for (std::size_t trial = 0; trial < times.size(); ++trial)
                times.at(trial)
                    = cpuMsToSettle(Path(arguments[1]) / concat(nameOf(assignor), size, "-", trial), assignor, size);
            std::sort(times.begin(), times.end());
            std::cout << nameOf(assignor) << '_' << size << ' ' << times[times.size() / 2] << '\n';
        }
    }
    return 0;
}
