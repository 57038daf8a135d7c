// The pieces are a partition's files: two segments with their indexes, and the checkpoint. Those that differ from a
// sound log's are changed behind its back, so the checkpoint vouches for them and the indexes are believed.
#include "core/kafka/log/segments/retention.h"
#include "tests/fuzz/memory_session.h"
#include "tests/fuzz/target.h"
#include "tests/kafka/support/log_rig.h"

namespace minikafka::fuzz {
namespace {

using testing::LogRig;

std::vector<Path> partitionFiles()
{
    std::vector<Path> paths;
    for (const Offset base : {0, 6}) {
        for (const auto* extension : {".log", ".index", ".timeindex"})
            paths.push_back(LogRig::pathOf(base, extension));
    }
    paths.push_back(paths[0].parent_path() / Checkpoint::fileName);
    return paths;
}

void writeSoundLog(LogRig& rig)
{
    rig.config.indexIntervalBytes = 1;
    rig.open();
    rig.append("ab");
    rig.appendSingly("cA");
    rig.append("bd", Codec::Lz4);
    rig.roll();
    rig.appendSingly("abe");
    require(rig.log->close().has_value(), "a log closes");
    rig.log.reset();
}

bool openSegments(std::string_view input)
{
    LogRig rig({});
    writeSoundLog(rig);
    const auto paths = partitionFiles();
    const Inputs pieces = piecesOf(input);
    for (std::size_t i = 0; i < std::min(paths.size(), pieces.size()); ++i)
        rig.disk->bytesOf(paths[i]) = pieces.size() > paths.size() ? withChecksums(pieces[i]) : pieces[i];
    rig.open();
    readAll(*rig.log);
    std::ignore = rig.log->offsetForTime(1'000'025);

    const Payload payload{"new", "1"};
    const auto appended = testing::appendTo(*rig.log, {&payload, 1}, rig.now);
    if (appended && rig.log->roll(rig.log->logEndOffset()) && rig.log->close()) {
        Compaction compaction(*rig.log, rig.now, Compaction::usualMapBytes);
        while (!compaction.step().value_or(true)) {}
        const std::string problems = rig.problems;
        rig.open();
        const auto records = readAll(*rig.log);
        require(!records.empty() && records.back().offset == appended->offsets.first
                    && records.back().payload == payload,
                "a record that is appended after damage is there after a restart");
        return problems.empty();
    }
    return false;
}

Inputs segmentSeeds()
{
    LogRig rig({});
    writeSoundLog(rig);
    Inputs files;
    for (const Path& path : partitionFiles())
        files.push_back(rig.disk->bytesOf(path));
    Inputs seeds{joinedPieces(files)};
    files.emplace_back(); // One piece more asks for sound checksums.
    seeds.push_back(joinedPieces(files));
    return seeds;
}

} // namespace

const Target segments{"segments", openSegments, segmentSeeds};

} // namespace minikafka::fuzz
