#include "core/teaching/inspect/reset_plan.h"

namespace minikafka {
namespace {

using To = command::Rewind::To;

command::Rewind rewindOf(const Command& command)
{
    const auto* rewind = command.as<command::Rewind>();
    return rewind ? *rewind : command::Rewind{To::Offset, command.as<command::Commit>()->offset.value_or(0)};
}

/// Builds the plan. For a reset to a time, planReset() looks up the target offsets afterwards.
Result<ResetPlan> planFrom(const GroupsResponse& listed, const GroupDescription& group, const Command& command)
{
    if (group.state != group::State::Empty)
        return fail(ErrorCode::Conflict, "Offsets can be reset only while a group is inactive, but ", group.group,
                    " is ", nameOf(group.state),
                    group.members.empty() ? "" : " and has the member " + group.members.front().clientId,
                    ". Stop its consumers first.");
    const auto [to, amount] = rewindOf(command);
    const int count = static_cast<int>(listed.partitions.size());
    if (to == To::Offset && command.partition == anyPartition && count > 1)
        return needsPartition(command.topic, count);
    if (command.partition >= count)
        return refuse(command.topic, " has no partition ", command.partition, ".");

    std::map<int, std::optional<Offset>> commits;
    for (const GroupInfo& it : listed.groups) {
        if (it.group == command.group)
            commits[it.partition] = it.committed;
    }
    ResetPlan plan{command.topic, command.group};
    for (const PartitionInfo& log : listed.partitions) {
        if (command.partition != anyPartition && command.partition != log.partition)
            continue;
        if (log.isOffline)
            return fail(ErrorCode::Unavailable, "Partition ", log.partition,
                        " is offline, so its offsets are not known.");
        if (to == To::Offset && !log.isInRange(amount))
            return fail(ErrorCode::OffsetOutOfRange, "The offset must be between ", log.logStartOffset, " and ",
                        log.highWatermark, ".");
        const Offset start = log.logStartOffset;
        const Offset from = std::clamp(commits[log.partition].value_or(start), start, log.highWatermark);
        const Offset target = to == To::Offset ? amount
                              : to == To::Back ? from - std::clamp<std::int64_t>(amount, 0, from - start)
                                               : start;
        plan.moves.push_back({log.partition, commits[log.partition], target, log.highWatermark});
    }
    return plan;
}

} // namespace

bool isReset(const Command& command)
{
    return command.as<command::Rewind>() || (command.as<command::Commit>() && command.as<command::Commit>()->offset);
}

void planReset(Cluster& cluster, const Command& command, Reply<ResetPlan> reply)
{
    cluster.listGroups(command.topic, [&cluster, command, reply](const Result<GroupsResponse>& listed) {
        auto planned = listed ? planFrom(*listed, cluster.describeGroup(command.group), command) : fail(listed.error());
        if (!planned || rewindOf(command).to != To::Time)
            return reply(std::move(planned));

        const auto plan = std::make_shared<ResetPlan>(std::move(*planned));
        const auto joint = std::make_shared<JointReply>([plan, reply](const Result<void>& found) {
            reply(found ? Result<ResetPlan>(*plan) : fail(found.error()));
        });
        for (ResetPlan::Move& move : plan->moves) {
            cluster.offsetForTime({command.topic, move.partition}, rewindOf(command).amount,
                                  [&move, part = joint->part()](const Result<Offset>& offset) {
                                      move.to = offset.value_or(0);
                                      part(offset ? Result<void>{} : fail(offset.error()));
                                  });
        }
    });
}

} // namespace minikafka
