#include "core/teaching/inspect/dump.h"
#include "app/subcommands.h"

namespace minikafka {

bool dumpFiles(const Options& options)
{
    DiskFileSystem disk;
    bool isFine = true;
    for (Path path : options.dumped) {
        // A bare name that does not exist in the current folder means a topic in the data folder.
        const Path data = options.folder();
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
        complain(faults ? concat("Found ", counted(*faults, "fault"), ".") : faults.error().message);
        isFine = false;
    }
    return isFine;
}

} // namespace minikafka
