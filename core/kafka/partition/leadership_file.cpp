#include "core/kafka/partition/leadership_file.h"

#include "core/kafka/partition/state_file.h"

#include <boost/json/value_from.hpp>

namespace minikafka {
namespace {

BrokerSet brokersIn(const json::Tree& file, std::string_view name)
{
    BrokerSet found;
    for (const json::Tree& element : json::elementsOf(json::memberOf(file, name))) {
        if (const auto id = json::integerOf(element); id >= 1 && id <= maxBrokers)
            found.add(static_cast<int>(*id));
    }
    return found;
}

} // namespace

Result<LeadershipFile::Content> LeadershipFile::load()
{
    const auto file = loadStateFile(m_context.disk, m_path);
    if (!file && file.error().code != ErrorCode::NotFound && file.error().code != ErrorCode::Corrupt)
        return fail(file.error());

    constexpr std::int64_t lastEpoch = INT32_MAX / 2;
    const BrokerSet assigned(m_replicas.assignment());
    int newestEpoch = -1;
    for (const Replica& replica : m_replicas.all())
        newestEpoch = std::max(newestEpoch, replica.log() ? replica.lastEpoch() : -1);
    const auto epoch = file ? numberIn(*file, "leader_epoch", std::max(newestEpoch, 0), lastEpoch) : std::nullopt;
    const auto watermark = file ? numberIn(*file, "high_watermark", 0) : std::nullopt;
    if (epoch && watermark) {
        Leadership state{
            {}, static_cast<int>(*epoch), brokersIn(*file, "isr") & assigned, brokersIn(*file, "eligible") & assigned};
        if (const auto id = static_cast<int>(numberIn(*file, "leader", 1, maxBrokers).value_or(0));
            state.inSync.contains(id))
            state.leader = id;
        return m_stored.emplace(Content{state, *watermark});
    }

    // A partition with one replica needs no file until it is reassigned. That replica goes on leading.
    if (const ReplicaPlacement& placement = m_replicas.partition().placement();
        !file && file.error().code == ErrorCode::NotFound && placement.isMoving() && placement.current.size() == 1) {
        if (const Replica& only = m_replicas.on(placement.current.front());
            only.isUsable() && only.lastEpoch() == newestEpoch)
            return Content{{only.broker(), std::max(newestEpoch, 0), {only.broker()}}, only.end()};
    }

    const Replica& best = *m_replicas.mostComplete();
    if (best.end() == 0)
        return Content{{m_replicas.assignment().front(), 0, assigned}}; // A new partition.

    // Nobody knows who was in sync, so we trust the most complete replica.
    if (file || file.error().code == ErrorCode::Corrupt)
        m_context.reportProblem(m_where,
                                concat(file ? "The controller's file does not fit the logs." : file.error().message,
                                       " The most complete replica will lead."));
    return Content{{{}, static_cast<int>(std::min<std::int64_t>(newestEpoch, lastEpoch)), {}, {best.broker()}},
                   best.end()};
}

Result<void> LeadershipFile::store(const Content& content, Durability durability)
{
    if (m_stored == content && (m_isSynced || durability != Durability::Synced))
        return {};
    FileSystem& disk = m_context.disk;
    Result<void> done
        = m_replicas.isTopicThere() ? Result<void>{} : fail(ErrorCode::NotFound, "Its topic.json is gone.");
    if (done && !disk.state(m_path.parent_path()))
        done = disk.makeFolder(m_path.parent_path()).then([&] { return disk.syncFolder(m_topicFolder); });
    const auto& [state, highWatermark] = content;
    if (done)
        done = storeStateFile(disk, m_path,
                              {{"leader", state.leader ? json::Tree(*state.leader) : json::Tree()},
                               {"leader_epoch", state.epoch},
                               {"isr", boost::json::value_from(state.inSync.list())},
                               {"eligible", boost::json::value_from(state.eligible.list())},
                               {"high_watermark", highWatermark}},
                              durability);
    m_stored = done ? std::optional(content) : std::nullopt;
    m_isSynced = durability == Durability::Synced;

    m_context.reportOnce(m_where, done ? "" : "The controller cannot store who leads. " + done.error().message,
                         m_problem);
    return done;
}

} // namespace minikafka
