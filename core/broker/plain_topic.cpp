#include "core/broker/plain_topic.h"

#include "core/cluster/limits.h"
#include "core/text/text.h"

#include <tuple>

namespace minikafka {
namespace {

/// Marks a topic in another format than plain.
constexpr std::string_view settingsFileName = "topic.json";

} // namespace

bool PlainTopic::isTopicFolder(FileSystem& disk, const Path& folder)
{
    return disk.state(folder / logFileName) || disk.state(folder / offsetsFileName)
           || disk.state(folder / settingsFileName);
}

Result<void> PlainTopic::createFiles(FileSystem& disk, const Path& folder, Durability durability)
{
    auto done = disk.makeFolder(folder);
    if (done)
        done = replaceFile(disk, folder / offsetsFileName, "{}\n", durability);
    if (done) {
        if (const auto log = disk.open(folder / logFileName, OpenMode::CreateIfMissing); !log)
            done = fail(log.error());
    }
    if (done && durability == Durability::Synced)
        done = disk.syncFolder(folder);
    if (done && durability == Durability::Synced)
        done = disk.syncFolder(folder.parent_path());

    if (!done) {
        for (const Path& made : {folder / logFileName, folder / offsetsFileName})
            std::ignore = disk.remove(made);
        if (disk.list(folder))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

PlainTopic::PlainTopic(FileSystem& disk, Path folder, const EventSink& events)
    : m_disk(disk)
    , m_folder(std::move(folder))
    , m_name(m_folder.filename().string())
    , m_events(events)
    , m_offsets(disk, m_folder / offsetsFileName, [this](std::string problem) { report(std::move(problem)); })
{
}

void PlainTopic::load(bool mayRepair)
{
    const auto loaded = loadFiles();
    if (loaded) {
        m_loadError.reset();
        if (mayRepair)
            std::ignore = m_log->cutTornTail(); // If the disk is full, the next append tries again.
        return;
    }
    m_log.reset();
    if (!m_loadError || m_loadError->message != loaded.error().message)
        report("This topic is offline. " + loaded.error().message);
    m_loadError = loaded.error();
}

Result<void> PlainTopic::loadFiles()
{
    if (!m_log || m_log->isStale()) {
        if (m_disk.state(m_folder / settingsFileName))
            return fail(ErrorCode::Unavailable, "Its topic.json describes a format that needs a newer Mini Kafka.");
        m_log.reset(); // First, so that two indexes are never in memory together.
        auto log = PlainLog::open(m_disk, m_folder / logFileName,
                                  [this](std::string problem) { report(std::move(problem)); });
        if (!log)
            return fail(log.error());
        m_log = std::move(*log);
        ++m_loadCount;
    }
    return m_offsets.isStale() ? m_offsets.load() : Result<void>{};
}

void PlainTopic::announce(event::TopicLoaded::Cause cause)
{
    m_events({Origin::Broker, {m_name}, {}, event::TopicLoaded{cause, partition().highWatermark, committed()}});
}

bool PlainTopic::refresh(Needs needs)
{
    if (m_log && m_log->offlineReason())
        return true; // After a failed sync, reading the file again would only show us the page cache.
    const bool logChanged = !m_log || m_log->isStale();
    if (!logChanged && (needs == Needs::Log || !m_offsets.isStale()))
        return true;
    if (!isTopicFolder(m_disk, m_folder))
        return false;

    const bool offsetsChanged = m_offsets.isStale();
    const CommittedOffsets before = committed();
    load(false); // No repair yet: an unfinished last line may be an editor in the middle of saving.
    if (m_log && logChanged)
        announce(event::TopicLoaded::Cause::LogEdited);
    if (m_log && offsetsChanged && (!m_offsets.isDamaged() || committed() != before))
        announce(event::TopicLoaded::Cause::OffsetsEdited);
    return true;
}

Result<void> PlainTopic::removeFiles()
{
    if (m_disk.state(m_folder / settingsFileName))
        return checkOnline();
    const auto names = m_disk.list(m_folder);
    if (!names)
        return fail(names.error());

    const auto isOurs = [](std::string_view name, std::string_view file) {
        const auto rest = name.starts_with(file) ? name.substr(file.size()) : "?";
        return rest.empty() || rest == ".tmp" || rest.starts_with(".torn-") || rest.starts_with(".damaged-")
               || rest.starts_with(".utf16-");
    };
    // The commits go first. Were they left behind by a crash, they would point into the next log of this name.
    for (const std::string_view file : {offsetsFileName, logFileName}) {
        for (const std::string& name : *names) {
            if (auto removed = isOurs(name, file) ? m_disk.remove(m_folder / name) : Result<void>{}; !removed)
                return removed;
        }
    }
    std::ignore = m_disk.remove(m_folder);
    return {};
}

Result<void> PlainTopic::checkOnline() const
{
    const auto& reason = m_log ? m_log->offlineReason() : m_loadError;
    if (reason)
        return fail(ErrorCode::Unavailable, concat("Topic ", m_name, " is offline. ", reason->message));
    return {};
}

std::optional<Offset> PlainTopic::committed(std::string_view group) const
{
    const auto found = committed().find(group);
    return found == committed().end() ? std::nullopt : std::optional(found->second);
}

Result<void> PlainTopic::storeCommitted(CommittedOffsets offsets, Durability durability)
{
    return m_offsets.store(std::move(offsets), durability);
}

void PlainTopic::noteFetch(const std::string& group, OffsetRange offsets)
{
    if (m_lastFetches.size() < limits::maxGroups || m_lastFetches.contains(group))
        m_lastFetches[group] = offsets;
}

bool PlainTopic::forgetFetch(const std::string& group)
{
    return m_lastFetches.erase(group) > 0;
}

PartitionInfo PlainTopic::partition() const
{
    if (!m_log)
        return {};
    const Offset end = m_log->logEndOffset();
    return {0, m_log->logStartOffset(), end, end, m_log->recordCount(), m_log->sizeBytes()};
}

TopicInfo PlainTopic::info() const
{
    const auto online = checkOnline();
    return {m_name, "plain", {partition()}, online ? std::nullopt : std::optional(online.error().message)};
}

std::vector<GroupInfo> PlainTopic::groups() const
{
    std::vector<GroupInfo> groups;
    for (const auto& [group, offset] : committed()) {
        const auto fetch = m_lastFetches.find(group);
        groups.push_back(
            {group, 0, offset, fetch == m_lastFetches.end() ? std::nullopt : std::optional(fetch->second)});
    }
    for (const auto& [group, offsets] : m_lastFetches) {
        if (!committed().contains(group))
            groups.push_back({group, 0, std::nullopt, offsets});
    }
    std::sort(groups.begin(), groups.end(),
              [](const GroupInfo& a, const GroupInfo& b) { return NaturalOrder()(a.group, b.group); });
    return groups;
}

void PlainTopic::report(std::string problem)
{
    m_events({Origin::Broker, {m_name}, {}, event::Problem{std::move(problem)}});
}

} // namespace minikafka
