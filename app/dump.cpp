#include "core/teaching/inspect/dump.h"
#include "app/subcommands.h"
#include "core/base/io/posix_file_system.h"
#include "core/base/text/text.h"

#include <iostream>

namespace minikafka {

int dumpFiles(const Options& options)
{
    PosixFileSystem disk;
    int status = ExitStatus::Done;
    for (Path path : options.dumped) {
        // A bare name that does not exist in the current folder means a topic in the data folder.
        const Path data = options.dataFolder.value_or(defaultDataFolder());
        for (const Path& candidate : {data / path, data / "@cluster" / (path.string() + "-0")}) {
            if (!disk.state(path) && disk.state(candidate))
                path = candidate;
        }
        std::error_code ignored;
        path = std::filesystem::absolute(path, ignored).lexically_normal();
        const auto faults = dump(disk, path.has_filename() ? path : path.parent_path(),
                                 [](const std::string& line) { return (std::cout << line << '\n').good(); });
        if (faults == 0)
            continue;
        std::cerr << "minikafka: "
                  << (faults ? concat("Found ", counted(*faults, "fault"), ".") : faults.error().message) << '\n';
        status = ExitStatus::Failed;
    }
    return status;
}

} // namespace minikafka
