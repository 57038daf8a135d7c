#include "core/teaching/inspect/file_excerpts.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/partition/partition_folder.h"

namespace minikafka {
namespace {

FileExcerpt listSegmentFiles(FileSystem& disk, const SegmentedLog& log, bool hasReplicas)
{
    constexpr std::size_t mostNames = 60;
    // The folder of a long log is slow to list, and we know what its last files are.
    constexpr std::size_t mostSegmentsListed = 100;
    const SegmentList& segments = log.segments();
    std::vector<std::string> names;
    if (segments.size() <= mostSegmentsListed) {
        names = disk.list(log.folder()).value_or(names);
    } else {
        for (auto segment = segments.end() - mostNames; segment != segments.end(); ++segment) {
            for (const std::string_view extension : {".index", ".log", ".timeindex"})
                names.push_back(segmentFileName((*segment)->baseOffset(), extension));
        }
    }
    FileExcerpt listing{(hasReplicas ? log.folder().parent_path().filename().string() + "/" : "")
                            + log.folder().filename().string() + "/",
                        log.sizeBytes(),
                        {},
                        names.size() <= mostNames};
    for (const std::string& name : std::span(names).last(std::min(names.size(), mostNames))) {
        const std::string size = concat(disk.state(log.folder() / name).value_or(FileState{}).sizeBytes);
        append(listing.text, std::string(6 - std::min<std::size_t>(size.size(), 6), ' '), size, " ", asUtf8(name),
               "\n");
    }
    return listing;
}

FileExcerpt readTail(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t tailBytes = 4096;
    FileExcerpt excerpt;
    excerpt.name = path.filename().string();
    const auto file = disk.open(path, OpenMode::Existing);
    if (!file) {
        excerpt.text = file.error().message;
        return excerpt;
    }

    excerpt.sizeBytes = (*file)->state().value_or(FileState{}).sizeBytes;
    excerpt.isWhole = excerpt.sizeBytes <= tailBytes;
    const FilePosition start{std::max<std::int64_t>(excerpt.sizeBytes - tailBytes, 0)};
    const auto tail = readPart(**file, start, tailBytes);
    std::string_view text = tail ? *tail : tail.error().message;
    if (const auto lineEnd = text.find('\n'); !excerpt.isWhole && lineEnd + 1 < text.size())
        text.remove_prefix(lineEnd + 1); // Start with a whole line, if there is one. (npos + 1 is 0.)
    excerpt.text = asUtf8(text);
    return excerpt;
}

} // namespace

std::vector<FileExcerpt> excerptsOf(FileSystem& disk, const Topic& topic, const Partition& partition)
{
    if (!topic.info().isSegmented())
        return {readTail(disk, topic.folder() / plainLogFileName),
                readTail(disk, topic.folder() / plainOffsetsFileName)};
    std::vector<FileExcerpt> files;
    if (partition.checkOnline())
        files.push_back(listSegmentFiles(disk, *partition.segments(), partition.replication() != nullptr));
    if (!topic.isInternal())
        files.push_back(readTail(disk, topic.folder() / settingsFileName));
    return files;
}

} // namespace minikafka
