// The first piece is the name of a small file in a data folder, such as topic.json. The second is its content.
#include "tests/fuzz/memory_session.h"
#include "tests/fuzz/target.h"

namespace minikafka::fuzz {
namespace {

const std::vector<std::string>& smallFiles()
{
    static const std::vector<std::string> names{"@cluster/format.json",
                                                "@cluster/brokers.json",
                                                "prices/topic.json",
                                                "copies/topic.json",
                                                "copies/controller/partition-0.json",
                                                "copies/controller/log-start-0.json",
                                                "copies/broker-1/copies-0/leader-epoch-checkpoint",
                                                "copies/broker-2/copies-0/leader-epoch-checkpoint"};
    return names;
}

bool openFolder(std::string_view input)
{
    auto disk = MemorySession::furnishedDisk();
    const Inputs pieces = piecesOf(input);
    for (std::size_t i = 1; i < pieces.size(); i += 2) {
        if (std::ranges::find(smallFiles(), pieces[i - 1]) != smallFiles().end())
            writeFile(*disk, Path(MemorySession::folder) / pieces[i - 1], pieces[i]);
    }
    MemorySession it(std::move(disk));
    if (!it.session)
        return false;
    for (const std::string topic : {"prices", "copies"})
        it.session->run({command::Produce{{}, 3}, topic}, Origin::Window, [](const Result<void>&) {});
    it.clock.advance(4'000);
    it.look();
    it.checkRestart();
    return true;
}

Inputs folderSeeds()
{
    const auto disk = MemorySession::furnishedDisk();
    Inputs seeds;
    for (const std::string& name : smallFiles()) {
        if (const auto content = readWhole(*disk, Path(MemorySession::folder) / name, INT32_MAX))
            seeds.push_back(joinedPieces({name, *content}));
    }
    seeds.push_back(
        joinedPieces({smallFiles()[1], testing::readFile(testing::fixture("replicas-1/@cluster/brokers.json"))}));
    seeds.push_back(joinedPieces({smallFiles()[5], "{\"version\":1,\"log_start_offset\":1}"}));
    return seeds;
}

} // namespace

const Target dataFolder{"data-folder", openFolder, folderSeeds};

} // namespace minikafka::fuzz
