#include "core/kafka/broker/topics.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/broker/own_files.h"
#include "core/kafka/broker/placement.h"
#include "core/kafka/broker/settings_file.h"
#include "core/kafka/record/commit_record.h"

#include <tuple>

namespace minikafka {

using Cause = event::TopicLoaded::Cause;

Topics::Topics(FileSystem& disk, Clock& clock, DataFolder folder, Durability durability, const EventSink& events,
               Clock* pacedClock, ReplicationSettings replication)
    : m_disk(disk)
    , m_folder(std::move(folder))
    , m_durability(durability)
    , m_events(events)
    , m_commits(disk, clock, m_folder.path() / "@cluster", events, durability, [this] { return segmentedOnDisk(); })
    , m_replication{disk,       clock,  pacedClock ? *pacedClock : clock,
                    durability, events, BrokerRegistry(disk, m_folder.path() / "@cluster" / "brokers.json"),
                    replication}
{
    if (const auto loaded = m_replication.registry.load(); !loaded)
        m_events(
            {Origin::Broker, {}, {}, event::Problem{loaded.error().message + " Every broker is taken to be running."}});
    if (const auto writable = m_folder.checkWritable(); !writable)
        m_events({Origin::Broker, {}, {}, event::Problem{writable.error().message}});
    m_commits.load(m_folder.checkWritable().has_value());
    const auto names = m_disk.list(m_folder.path());
    if (!names) {
        m_events({Origin::Broker, {}, {}, event::Problem{names.error().message}});
        return;
    }
    for (const std::string& name : m_folder.checkWritable() ? *names : std::vector<std::string>{})
        std::ignore = finishDeletion(name);
    adoptNewFolders(*names, Cause::FolderOpened);
}

Result<std::shared_ptr<Topic>> Topics::find(const std::string& name, Caller caller, Needs needs)
{
    if (const auto known = m_topics.find(name); known != m_topics.end()) {
        if (known->second->refresh(needs))
            return known->second;
        forget(name, Origin::Broker);
    }
    if (name.find('/') == std::string::npos && isTopicFolder(name)) {
        rescan(); // Only a name that the folder itself lists becomes a topic this way, so ".." never does.
        if (const auto adopted = m_topics.find(name); adopted != m_topics.end())
            return adopted->second;
    }
    if (name == offsetsTopicName) {
        m_commits.refresh();
        if (m_commits.topic())
            return m_commits.topic();
    }
    if (caller.createsTopics)
        return create(name, {}, caller.origin);
    return fail(ErrorCode::NotFound, concat("There is no topic \"", shortened(asUtf8(name), 260), "\"."));
}

Result<std::shared_ptr<Topic>> Topics::findOnline(const TopicPartition& where, Caller caller, Needs needs)
{
    caller.createsTopics = caller.createsTopics && where.partition <= 0;
    auto topic = find(where.topic, caller, needs);
    const int count = topic ? (*topic)->partitionCount() : 1;
    const bool isUnknown = topic && count == 1 && !(*topic)->checkOnline(); // Its topic.json may be unreadable.
    if (!isUnknown && (where.partition >= count || where.partition < anyPartition))
        return fail(ErrorCode::InvalidArgument, concat("There is no partition ", where.partition, ": ",
                                                       count == 1 ? "the topic has only partition 0."
                                                                  : concat(where.topic, " has 0 to ", count - 1, ".")));
    if (!topic)
        return topic;
    if (where.partition == anyPartition && count > 1)
        return needsPartition(where.topic, count);
    if (where.partition > 0 && !isUnknown) {
        topic = std::shared_ptr((*topic)->otherPartitions()[static_cast<std::size_t>(where.partition) - 1]);
        std::ignore = (*topic)->refresh(Needs::Log);
    }
    if (auto online = (*topic)->checkOnline(); !online)
        return fail(online.error());
    const bool needsStore = needs == Needs::LogAndCommits && dynamic_cast<const SegmentedTopic*>(topic->get());
    if (auto known = needsStore ? m_commits.checkKnown() : Result<void>{}; !known)
        return fail(known.error());
    return topic;
}

Result<std::shared_ptr<Topic>> Topics::findServed(const TopicPartition& where, Caller caller, Needs needs)
{
    auto topic = findOnline(where, caller, needs);
    const auto served = topic ? (*topic)->checkLeader() : Result<void>{};
    return served ? topic : fail(served.error());
}

Result<Partitions> Topics::findPartitions(const std::string& name)
{
    const auto first = find(name);
    if (!first)
        return fail(first.error());
    Partitions all = partitionsOf(*first);
    if (std::none_of(all.begin(), all.end(), [](const auto& it) { return it->checkOnline().has_value(); }))
        return fail((*first)->checkOnline().error());
    if (auto known = dynamic_cast<const SegmentedTopic*>(first->get()) ? m_commits.checkKnown() : Result<void>{};
        !known)
        return fail(known.error());
    return all;
}

Result<void> Topics::checkRoomFor(int count, int existing) const
{
    if (count < 1 || count > limits::maxPartitionsInTopic)
        return fail(ErrorCode::InvalidArgument,
                    concat("A topic has 1 to ", counted(limits::maxPartitionsInTopic, "partition"), "."));
    auto total = static_cast<std::size_t>(count - existing);
    for (const auto& [name, topic] : m_topics)
        total += static_cast<std::size_t>(topic->partitionCount());
    if (total > limits::maxPartitions)
        return fail(ErrorCode::LimitReached,
                    concat("The limit is ", counted(limits::maxPartitions, "partition"), " in all topics together."));
    return {};
}

Partitions Topics::allPartitions() const
{
    Partitions all;
    for (const auto& [name, topic] : m_topics) {
        all.push_back(topic);
        all.insert(all.end(), topic->otherPartitions().begin(), topic->otherPartitions().end());
    }
    return all;
}

Result<void> Topics::remove(const std::string& name, Origin origin)
{
    const auto topic = find(name);
    if (!topic)
        return fail(topic.error());
    if (auto writable = m_folder.checkWritable(); !writable)
        return writable;
    if (*topic == m_commits.topic())
        return keptByBroker(name);
    if (auto marked = (*topic)->markForDeletion(); !marked) // The moment of deletion.
        return marked;
    forget(name, origin);
    const auto synced = m_disk.syncFolder(m_folder.path() / name);
    std::ignore = finishDeletion(name); // If it fails, the next start tries again.
    return m_durability == Durability::Synced ? synced : Result<void>{};
}

Result<void> Topics::finishDeletion(const std::string& name)
{
    const Path folder = m_folder.path() / name;
    const bool wasSegmented = m_disk.state(folder / SegmentedTopic::deletionMark).has_value();
    const Path mark = folder / (wasSegmented ? SegmentedTopic::deletionMark : PlainTopic::deletionMark);
    if (!m_disk.state(mark))
        return {};
    if (isTopicFolder(name)) // Somebody has put a new topic there since.
        return m_disk.remove(mark);

    // The mark must be on the device before any file goes, and it goes last. So a crash leaves the whole topic, with
    // its commits, or a deletion that can be finished.
    auto done = m_disk.syncFolder(folder);
    if (done)
        done = SegmentedTopic::removeSegments(m_disk, folder / SegmentedTopic::draftFolderName);
    if (done)
        done = wasSegmented ? SegmentedTopic::removeFilesIn(m_disk, folder)
                            : PlainTopic::removeFilesIn(m_disk, folder, holdsForeignLog(m_disk, folder));
    if (done && wasSegmented) // Only now: on a full disk, the segments have made room for this.
        done = m_commits.replace(name, {});
    if (done)
        done = m_disk.syncFolder(folder);
    if (done)
        done = m_disk.remove(mark);
    if (done)
        std::ignore = m_disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    return done;
}

bool Topics::isTopicFolder(const std::string& name) const
{
    const Path folder = m_folder.path() / name;
    if (m_disk.state(folder / PlainTopic::deletionMark) && !m_disk.state(folder / PlainTopic::logFileName))
        return false;
    return holdsSegments(name) || holdsPlainTopic(m_disk, folder);
}

bool Topics::holdsSegments(const std::string& name) const
{
    const Path folder = m_folder.path() / name;
    return holdsTopicSettings(m_disk, folder) || SegmentedTopic::hasLostItsSettings(m_disk, folder);
}

std::vector<TopicPartition> Topics::segmentedOnDisk() const
{
    std::vector<TopicPartition> found;
    for (const std::string& name : m_disk.list(m_folder.path()).value_or(std::vector<std::string>{})) {
        if (!isUtf8(name) || !holdsSegments(name))
            continue;
        const auto settings = loadSettingsFile(m_disk, m_folder.path() / name / Topic::settingsFileName);
        for (int number = 0; number < (settings ? settings->partitions : 1); ++number)
            found.push_back({name, number});
    }
    return found;
}

void Topics::rescan()
{
    const auto listed = m_disk.list(m_folder.path());
    if (!listed && listed.error().code != ErrorCode::NotFound)
        return;
    const auto names = listed.value_or(std::vector<std::string>{});
    for (auto topic = m_topics.begin(); topic != m_topics.end();) {
        const std::string& name = (topic++)->first;
        if (!std::binary_search(names.begin(), names.end(), name))
            forget(name, Origin::Broker);
    }
    adoptNewFolders(names, Cause::Appeared);
}

void Topics::adoptNewFolders(const std::vector<std::string>& names, Cause cause)
{
    for (const std::string& name : names) {
        if (m_topics.contains(name) || !isUtf8(name) || !isTopicFolder(name))
            continue;
        // A folder that has just appeared may still be being copied, so its last line is left as it is.
        for (const auto& partition : partitionsOf(load(name, cause == Cause::FolderOpened)))
            partition->announce(cause);
    }
}

Result<std::shared_ptr<Topic>> Topics::create(const std::string& name, const TopicOptions& options, Origin origin)
{
    if (auto valid = checkTopicName(name); !valid)
        return fail(valid.error());
    if (auto writable = m_folder.checkWritable(); !writable)
        return fail(writable.error());
    if (m_topics.size() >= limits::maxTopics)
        return fail(ErrorCode::LimitReached,
                    concat("The limit is ", counted(limits::maxTopics, "topic"), ". Delete one first."));

    if (auto room = checkRoomFor(options.partitions.value_or(1), 0); !room)
        return fail(room.error());
    if (auto valid = checkReplicaCount(options.replicas.value_or(1)); !valid)
        return fail(valid.error());

    // If the name leads somewhere and yet the folder does not list it, this file system takes it for another name:
    // "Orders" for "orders" on macOS, or "CON" for the console on Windows.
    const Path folder = m_folder.path() / name;
    if (m_disk.state(folder)) {
        const auto names = m_disk.list(m_folder.path()).value_or(std::vector<std::string>{});
        if (!std::binary_search(names.begin(), names.end(), name))
            return fail(ErrorCode::InvalidArgument,
                        concat("This computer's file system would confuse \"", name,
                               "\" with another name, such as one that differs only in letter case."));
    }

    if (auto finished = finishDeletion(name); !finished)
        return fail(finished.error());
    for (const std::string_view file :
         {PlainTopic::logFileName, PlainTopic::offsetsFileName, Topic::settingsFileName}) {
        if (m_disk.state(folder / file))
            return isInTheWay(folder / file);
    }

    const bool isSegmented = options.format == TopicFormat::Segments;
    const auto created
        = isSegmented ? createSegmented(folder, options) : PlainTopic::createFiles(m_disk, folder, m_durability);
    if (!created)
        return fail(created.error());
    auto topic = load(name, isSegmented);
    m_events({origin, {name}, {}, event::TopicCreated{topic->info().options()}});
    return topic;
}

Result<void> Topics::createSegmented(const Path& folder, const TopicOptions& options)
{
    const std::string name = folder.filename().string();
    const auto settings = withChanges({}, options.settings);
    // A topic of this name may have been removed by hand. Its commits would point into the new log.
    if (auto ready = settings ? m_commits.replace(name, {}) : fail(settings.error()); !ready)
        return ready;
    std::vector<Assignment> others;
    for (const auto& partition : m_replication.registry.count() > 1 ? segmented() : decltype(segmented()){}) {
        if (!partition->isInternal())
            others.push_back(partition->assignment());
    }
    return SegmentedTopic::createFiles(
        m_disk, folder, *settings,
        [&](std::string problem) { m_events({Origin::Broker, {name}, {}, event::Problem{std::move(problem)}}); },
        placePartitions(m_replication.registry, {}, options.partitions.value_or(1), options.replicas.value_or(1),
                        others));
}

std::shared_ptr<Topic> Topics::load(const std::string& name, bool mayRepair)
{
    const Path folder = m_folder.path() / name;
    std::shared_ptr<Topic> topic;
    if (holdsSegments(name))
        topic = std::make_shared<SegmentedTopic>(m_disk, folder, m_commits, m_events, &m_replication);
    else
        topic = std::make_shared<PlainTopic>(m_disk, folder, m_events);
    topic->load(mayRepair && m_folder.checkWritable());
    m_topics[name] = topic;
    return topic;
}

std::shared_ptr<SegmentedTopic> Topics::adoptConverted(const std::string& name)
{
    auto topic = std::make_shared<SegmentedTopic>(m_disk, m_folder.path() / name, m_commits, m_events, &m_replication);
    topic->load(true);
    m_topics[name] = topic;
    return topic;
}

std::vector<std::shared_ptr<SegmentedTopic>> Topics::segmented() const
{
    std::vector<std::shared_ptr<SegmentedTopic>> found;
    for (const auto& partition : allPartitions())
        found.push_back(std::dynamic_pointer_cast<SegmentedTopic>(partition));
    found.push_back(m_commits.topic());
    std::erase(found, nullptr);
    return found;
}

std::shared_ptr<Topic> Topics::known(const std::string& name) const
{
    if (const auto found = m_topics.find(name); found != m_topics.end())
        return found->second;
    return name == offsetsTopicName ? m_commits.topic() : nullptr;
}

std::shared_ptr<Topic> Topics::knownPartition(const TopicPartition& where) const
{
    auto first = known(where.topic);
    if (!first || where.partition <= 0)
        return first;
    const auto index = static_cast<std::size_t>(where.partition) - 1;
    return index < first->otherPartitions().size() ? first->otherPartitions()[index] : nullptr;
}

void Topics::forget(const std::string& name, Origin origin)
{
    const Event deleted{origin, {name}, {}, event::TopicDeleted{.byHand = origin == Origin::Broker}};
    if (const auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(known(name)))
        segmented->retire();
    m_topics.erase(deleted.where.topic); // `name` may be the very key that this erases.
    m_events(deleted);
}

} // namespace minikafka
