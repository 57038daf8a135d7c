#include "core/kafka/broker/log_manager.h"

#include "core/base/text/encoding.h"
#include "core/kafka/topics/own_files.h"
#include "core/kafka/topics/plain_topic.h"
#include "core/kafka/topics/segmented_topic.h"
#include "core/kafka/topics/settings_file.h"
#include "core/kafka/topics/topic_files.h"

namespace minikafka {

using Cause = event::TopicLoaded::Cause;

void LogManager::load()
{
    if (const auto loaded = m_context.registry.load(); !loaded)
        m_context.reportProblem({}, loaded.error().message + " Every broker is taken to be running.");
    const auto writable = m_folder.checkWritable();
    if (!writable)
        m_context.reportProblem({}, writable.error().message);
    for (InternalLog* log : m_internalLogs)
        log->load(writable.has_value());

    const auto names = m_disk.list(m_folder.path());
    if (!names)
        return m_context.reportProblem({}, names.error().message);
    for (const std::string& name : writable ? *names : std::vector<std::string>{})
        std::ignore = finishDeletion(m_folder.path() / name);
    loadNewFolders(*names, Cause::FolderOpened);
    if (writable && !m_context.isSandbox)
        m_folder.refillReserve();
}

void LogManager::close()
{
    for (const auto& partition : allPartitions())
        partition->close();
    for (const auto& topic : internalTopics())
        topic->partition(0)->close();
}

Result<std::shared_ptr<Topic>> LogManager::find(const std::string& name, Caller caller, Needs needs, int number)
{
    if (const auto known = m_topics.find(name); known != m_topics.end()) {
        if (known->second->refresh(needs, number))
            return known->second;
        forget(name, Origin::Broker);
    }
    const auto hasAppeared = [&](int attempt) { return isTopicFolder(m_folder.path() / folderNameFor(name, attempt)); };
    // On Windows, a backslash or a colon too could lead to another folder, or to another computer.
    if (name.find_first_of("/\\:") == std::string::npos && (hasAppeared(0) || hasAppeared(1))) {
        rescan(); // Only names in the folder's listing can become topics, so ".." never does.
        if (const auto adopted = m_topics.find(name); adopted != m_topics.end())
            return adopted->second;
    }
    if (isInternalName(name)) {
        InternalLog& log = **std::ranges::find(m_internalLogs, name, &InternalLog::name);
        if (log.refresh(); log.topic())
            return log.topic();
    }
    if (caller.createsTopics)
        return create(name,
                      m_context.settings.numPartitions > 1
                          ? TopicOptions{TopicFormat::Segments, {}, m_context.settings.numPartitions}
                          : TopicOptions{},
                      caller.origin);
    return noSuchTopic(name);
}

Result<std::shared_ptr<Partition>> LogManager::findOnline(const TopicPartition& where, Caller caller, Needs needs)
{
    caller.createsTopics = caller.createsTopics && where.partition < m_context.settings.numPartitions;
    const auto topic = find(where.topic, caller, needs, where.partition);
    const int count = topic ? (*topic)->partitionCount() : m_context.settings.numPartitions;
    // If topic.json cannot be read, we do not know how many partitions there are. So that error comes first.
    if (auto online = topic && count == 1 ? (*topic)->partition(0)->checkOnline() : Result<void>{}; !online)
        return fail(online.error());
    if (where.partition >= count || where.partition < anyPartition)
        return refuse("There is no partition ", where.partition, ": ",
                      count == 1 ? "the topic has only partition 0."
                                 : concat(where.topic, " has 0 to ", count - 1, "."));
    if (!topic)
        return fail(topic.error());
    if (where.partition == anyPartition && count > 1)
        return needsPartition(where.topic, count);

    auto partition = (*topic)->partition(std::max(where.partition, 0));
    auto usable = partition->checkOnline();
    if (usable && needs == Needs::LogAndCommits)
        usable = partition->commits().storage().checkReadable();
    return usable ? Result<std::shared_ptr<Partition>>(std::move(partition)) : fail(usable.error());
}

Result<std::shared_ptr<Partition>> LogManager::findServed(const TopicPartition& where, Caller caller, Needs needs)
{
    auto partition = findOnline(where, caller, needs);
    const auto served = partition ? (*partition)->checkLeader() : Result<void>{};
    return served ? partition : fail(served.error());
}

Result<std::shared_ptr<Partition>> LogManager::findWritable(const TopicPartition& where, Caller caller, Needs needs)
{
    return m_folder.checkWritable().then([&] { return findOnline(where, caller, needs); });
}

Result<Partitions> LogManager::findPartitions(const std::string& name)
{
    const auto topic = find(name);
    if (!topic)
        return fail(topic.error());
    const Partitions& all = (*topic)->partitions();
    const bool isOnline = std::ranges::any_of(all, [](const auto& it) { return it->checkOnline().has_value(); });
    const auto usable = isOnline ? all.front()->commits().storage().checkReadable() : all.front()->checkOnline();
    return usable ? Result<Partitions>(all) : fail(usable.error());
}

std::shared_ptr<Topic> LogManager::known(const std::string& name) const
{
    if (const auto found = m_topics.find(name); found != m_topics.end())
        return found->second;
    return isInternalName(name) ? (*std::ranges::find(m_internalLogs, name, &InternalLog::name))->topic() : nullptr;
}

std::shared_ptr<Topic> LogManager::known(const TopicId& id) const
{
    if (const auto found = m_namesById.find(id); found != m_namesById.end())
        return known(found->second);
    const auto internal = internalTopics();
    const auto found = std::ranges::find(internal, id, &Topic::id);
    return found == internal.end() ? nullptr : *found;
}

std::vector<std::shared_ptr<Topic>> LogManager::internalTopics() const
{
    std::vector<std::shared_ptr<Topic>> topics;
    for (const InternalLog* log : m_internalLogs) {
        if (log->topic())
            topics.push_back(log->topic());
    }
    return topics;
}

std::vector<TopicInfo> LogManager::describeAll() const
{
    std::vector<TopicInfo> topics;
    topics.reserve(m_topics.size());
    for (const auto& [name, topic] : m_topics)
        topics.push_back(topic->info());
    std::ranges::sort(topics, NaturalOrder(), &TopicInfo::name);
    return topics;
}

Result<void> LogManager::checkRoomFor(int count, int existing) const
{
    if (count < 1 || count > limits::maxPartitionsInTopic)
        return refuse("A topic has 1 to ", counted(limits::maxPartitionsInTopic, "partition"), ".");
    auto total = static_cast<std::size_t>(count - existing);
    if (total + m_context.partitionsMade <= limits::maxPartitions)
        return {}; // To count them for each new topic would make many topics slow to create.
    for (const auto& [name, topic] : m_topics)
        total += static_cast<std::size_t>(topic->partitionCount());
    if (total > limits::maxPartitions)
        return fail(ErrorCode::LimitReached, "The limit is ", counted(limits::maxPartitions, "partition"),
                    " in all topics together.");
    return {};
}

Partitions LogManager::allPartitions() const
{
    Partitions all;
    for (const auto& [name, topic] : m_topics)
        all.insert(all.end(), topic->partitions().begin(), topic->partitions().end());
    return all;
}

Result<void> LogManager::remove(const std::string& name, Origin origin)
{
    const auto topic = find(name);
    const auto allowed = topic.then([this] { return m_folder.checkWritable(); });
    if (auto marked = allowed.then([&] { return (*topic)->markForDeletion(); }); !marked) // The moment of deletion.
        return marked;
    forget(name, origin);
    const auto synced = m_disk.syncFolder((*topic)->folder());
    std::ignore = finishDeletion((*topic)->folder()); // If it fails, the next start tries again.
    return m_context.durability == Durability::Synced ? synced : Result<void>{};
}

Result<void> LogManager::finishDeletion(const Path& folder)
{
    const std::string name = topicNameOf(folder);
    const bool wasSegmented = m_disk.state(folder / segmentedDeletionMark).has_value();
    const Path mark = folder / (wasSegmented ? segmentedDeletionMark : plainDeletionMark);
    if (!m_disk.state(mark))
        return {};
    if (isTopicFolder(folder)) // Somebody has put a new topic there since the deletion began.
        return m_disk.remove(mark);

    // The deletion mark is synced before any file is removed, and is itself removed last. So a crash leaves either the
    // whole topic with its commits, or a deletion that can be finished.
    const auto removeFiles = [&] {
        if (!wasSegmented)
            return removePlainFiles(m_disk, folder, holdsForeignLog(m_disk, folder));
        // On a full disk, removing the segments makes room for the write that removes the commits.
        // If a topic of this name lives in another folder now, the commits are that topic's.
        return removeSegmentedFiles(m_disk, folder).then([&] {
            return isInAnotherFolder(name, folder) ? Result<void>{} : m_commits.replace(name, {});
        });
    };
    auto done = m_disk.syncFolder(folder)
                    .then([&] { return removeSegments(m_disk, folder / conversionFolderName); })
                    .then(removeFiles)
                    .then([&] { return m_disk.syncFolder(folder); })
                    .then([&] { return m_disk.remove(mark); });
    if (done)
        std::ignore = m_disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    return done;
}

bool LogManager::isTopicFolder(const Path& folder) const
{
    if (m_disk.state(folder / plainDeletionMark) && !m_disk.state(folder / plainLogFileName))
        return false;
    return holdsSegments(folder) || holdsPlainTopic(m_disk, folder);
}

bool LogManager::isInAnotherFolder(const std::string& name, const Path& folder) const
{
    return std::ranges::any_of(
        m_disk.list(m_folder.path()).value_or(std::vector<std::string>{}), [&](const std::string& it) {
            return it != folder.filename().string() && topicNameOf(it) == name && isTopicFolder(m_folder.path() / it);
        });
}

Path LogManager::folderForNewTopic(const std::string& name) const
{
    for (int attempt = 0;; ++attempt) {
        const std::string wanted = folderNameFor(name, attempt);
        Path folder = m_folder.path() / wanted;
        // A path that exists, but is not listed, is something else in other letter case, on a system that ignores case.
        const bool isConfused
            = m_disk.state(folder)
              && !std::ranges::binary_search(m_disk.list(m_folder.path()).value_or(std::vector<std::string>{}), wanted);
        if (!isConfused && !m_folderNames.contains(lowerCased(wanted)))
            return folder;
    }
}

bool LogManager::holdsSegments(const Path& folder) const
{
    return holdsTopicSettings(m_disk, folder) || hasLostItsSettings(m_disk, folder);
}

std::vector<TopicPartition> LogManager::segmentedOnDisk() const
{
    std::vector<TopicPartition> found;
    for (const std::string& name : m_disk.list(m_folder.path()).value_or(std::vector<std::string>{})) {
        if (!isUtf8(name) || !holdsSegments(m_folder.path() / name))
            continue;
        const auto settings = loadSettingsFile(m_disk, m_folder.path() / name / settingsFileName);
        for (int number = 0; number < (settings ? std::ssize(settings->partitions) : 1); ++number)
            found.push_back({topicNameOf(name), number});
    }
    return found;
}

void LogManager::rescan()
{
    const auto listed = m_disk.list(m_folder.path());
    if (!listed && listed.error().code != ErrorCode::NotFound)
        return;
    const auto names = listed.value_or(std::vector<std::string>{});
    for (auto topic = m_topics.begin(); topic != m_topics.end();) {
        const auto& [name, known] = *topic++;
        if (!std::ranges::binary_search(names, known->folder().filename().string()))
            forget(name, Origin::Broker);
    }
    loadNewFolders(names, Cause::Appeared);
}

void LogManager::loadNewFolders(const std::vector<std::string>& names, Cause cause)
{
    for (const std::string& name : names) {
        if (!isUtf8(name))
            continue;
        const auto known = m_topics.find(topicNameOf(name));
        if (known != m_topics.end() && known->second->folder().filename() == Path(name))
            continue;
        const Path folder = m_folder.path() / name;
        if (!isTopicFolder(folder))
            continue;
        if (known != m_topics.end()) {
            if (cause == Cause::FolderOpened)
                m_context.reportProblem(
                    {known->first},
                    concat("The folder ", name, " is for a topic of this name too. To use it, rename it."));
            continue;
        }
        // Somebody may still be copying a folder that has just appeared, so its last line is not repaired.
        const auto topic = loadTopic(folder, cause == Cause::FolderOpened);
        for (const auto& partition : topic->partitions())
            partition->announceLoad(cause);
    }
}

Result<std::shared_ptr<Topic>> LogManager::create(const std::string& name, const TopicOptions& options, Origin origin)
{
    if (auto allowed = checkTopicName(name).then([this] { return m_folder.checkWritable(); }); !allowed)
        return fail(allowed.error());
    if (m_topics.size() >= limits::maxTopics)
        return fail(ErrorCode::LimitReached, "The limit is ", counted(limits::maxTopics, "topic"),
                    ". Delete one first.");

    const auto room = checkRoomFor(options.partitions.value_or(1), 0);
    if (auto valid = room.then([&] { return checkReplicaCount(options.replicas.value_or(1)); }); !valid)
        return fail(valid.error());

    const Path folder = folderForNewTopic(name);
    if (auto finished = finishDeletion(folder); !finished)
        return fail(finished.error());
    for (const std::string_view file : {plainLogFileName, plainOffsetsFileName, settingsFileName}) {
        if (m_disk.state(folder / file))
            return isInTheWay(folder / file);
    }

    const bool isSegmented = options.format == TopicFormat::Segments;
    const auto created
        = isSegmented ? createSegmented(folder, options) : createPlainFiles(m_disk, folder, m_context.durability);
    if (!created)
        return fail(created.error());
    auto topic = loadTopic(folder, isSegmented);
    m_context.announce(origin, {name}, event::TopicCreated{topic->info().options()});
    return topic;
}

Result<void> LogManager::createSegmented(const Path& folder, const TopicOptions& options)
{
    const std::string name = topicNameOf(folder);
    const auto settings = withChanges({}, options.settings);
    // A topic of this name may have been removed by hand. Its commits would point into the new log.
    if (auto ready = settings ? m_commits.replace(name, {}) : fail(settings.error()); !ready)
        return ready;
    std::vector<Assignment> others;
    for (const auto& partition : m_context.registry.count() > 1 ? allPartitions() : Partitions{}) {
        if (!partition->assignment().empty())
            others.push_back(partition->assignment());
    }
    const auto assignments = m_context.registry.place(options.assignments, options.partitions.value_or(1),
                                                      options.replicas.value_or(1), others);
    m_lastCreated = std::max(m_lastCreated + 1, m_context.clock.now()); // So that no two topics get the same id.
    return createSegmentedFiles(m_disk, folder, {*settings, placementsOf(assignments), m_lastCreated},
                                [&](std::string problem) { m_context.reportProblem({name}, std::move(problem)); });
}

std::shared_ptr<Topic> LogManager::loadTopic(const Path& folder, bool mayRepair)
{
    const std::string name = topicNameOf(folder);
    m_folderNames.insert(lowerCased(folder.filename().string()));
    mayRepair = mayRepair && m_folder.checkWritable();
    std::shared_ptr<Topic> topic;
    if (holdsSegments(folder))
        topic = std::make_shared<SegmentedTopic>(m_context, folder, mayRepair, m_commits);
    else
        topic = std::make_shared<PlainTopic>(m_context, folder, mayRepair);
    m_namesById[topic->id()] = name;
    ++m_revision;
    return m_topics[name] = topic;
}

void LogManager::forget(const std::string& name, Origin origin)
{
    const Event deleted{origin, {name}, {}, event::TopicDeleted{.byHand = origin == Origin::Broker}};
    m_topics.at(name)->retire();
    m_namesById.erase(m_topics.at(name)->id());
    ++m_revision;
    m_folderNames.extract(lowerCased(m_topics.at(name)->folder().filename().string()));
    m_topics.erase(deleted.where.topic); // `name` may be the very key that this erases.
    m_context.counters.byTopic.erase(deleted.where.topic);
    m_context.events(deleted);
}

} // namespace minikafka
