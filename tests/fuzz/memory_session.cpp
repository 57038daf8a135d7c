#include "tests/fuzz/memory_session.h"

#include "core/base/text/text.h"
#include "tests/fuzz/target.h"
#include "tests/support/typist.h"

namespace minikafka::fuzz {

using testing::MemoryDisk;

std::unique_ptr<MemoryDisk> MemorySession::furnishedDisk()
{
    static const auto furnished = [] {
        MemorySession it(std::make_unique<MemoryDisk>());
        const std::string outcome = testing::typeInto(
            [&](const Command& command, Reply<std::string> reply) {
                it.session->perform(command, true, std::move(reply));
                it.clock.advance(2'000);
            },
            "create orders; create prices cleanup.policy=compact segment.bytes=200; "
            "create copies partitions=2 replicas=3; produce orders count=3; produce prices count=4; produce prices "
            "count=4; "
            "produce copies count=3; commit orders analytics 1; commit prices analytics 2");
        require(!outcome.starts_with("error"), outcome);
        it.session.reset();
        return std::move(it.disk);
    }();
    return furnished->after(MemoryDisk::Loss::Nothing);
}

MemorySession::MemorySession(std::unique_ptr<MemoryDisk> files, bool isSandbox)
    : disk(std::move(files))
    , m_isSandbox(isSandbox)
{
    open();
}

void MemorySession::open()
{
    session.reset();
    auto opened = Session::open({clock, true}, dataFolderBackend(*disk, {.folder = folder, .isSandbox = m_isSandbox}));
    if (opened)
        session = std::move(*opened);
}

std::vector<TopicInfo> MemorySession::topics() const
{
    std::vector<TopicInfo> all;
    session->cluster().listTopics([&](const auto& listed) { all = listed.value_or(all); });
    return all;
}

void MemorySession::look()
{
    auto all = topics();
    all.resize(std::min<std::size_t>(all.size(), 5));
    for (const TopicInfo& topic : all) {
        const View view{topic.name, 0, 12, true, 1, 1, true, true, 0, 0, 3, 4};
        const Snapshot snapshot = session->snapshot({{view, {"analytics"}, "analytics"}});
        require(snapshot.topics.size() >= all.size(), "the window lists every topic");
    }
}

void MemorySession::checkRestart()
{
    const auto before = topics();
    open();
    require(session != nullptr, "a folder that we have written opens");
    const auto after = topics();
    for (const TopicInfo& topic : before) {
        const auto again = std::ranges::find(after, topic.name, &TopicInfo::name);
        require(again != after.end(), "a topic outlasts a restart");
        if (topic.offlineReason)
            continue;
        require(!again->offlineReason, again->offlineReason.value_or(""));
        require(again->partitions.size() == topic.partitions.size(), "so do its partitions");
        for (std::size_t i = 0; i < topic.partitions.size(); ++i) {
            const PartitionInfo& was = topic.partitions[i];
            const PartitionInfo& is = again->partitions[i];
            require(was.isOffline || is.isOffline || is.logEndOffset >= was.highWatermark, "and their records");
        }
    }
}

void writeFile(FileSystem& disk, const Path& path, std::string_view content)
{
    Path parent;
    for (const auto& part : path.parent_path())
        std::ignore = disk.makeFolder(parent /= part);
    std::ignore = replaceFile(disk, path, content, Durability::Written);
}

std::vector<Record> readAll(Log& log)
{
    std::vector<Record> found;
    for (Offset from = log.logStartOffset(); from < log.logEndOffset();) {
        const auto read = log.read(from, {.maxRecords = 3});
        const std::string message = read ? "" : read.error().message;
        const auto resume
            = read ? read->nextOffset : toInteger(replaced(message.substr(message.rfind(' ') + 1), ".", ""));
        require(resume > from, concat("a reader gets past offset ", from, ". ", message));
        for (Record& record : read ? read->records.records() : std::vector<Record>{}) {
            require(record.offset >= from && record.offset < log.logEndOffset(), "a record lies within its log");
            require(found.empty() || record.offset > found.back().offset, "offsets rise");
            found.push_back(std::move(record));
        }
        from = resume.value_or(from);
    }
    return found;
}

} // namespace minikafka::fuzz
