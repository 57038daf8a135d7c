#include "core/kafka/api/controller.h"

#include <algorithm>

namespace minikafka::controller {
namespace {

std::optional<int> firstOf(BrokerSet candidates, const Assignment& assignment)
{
    const auto found = std::ranges::find_if(assignment, [&](int broker) { return candidates.contains(broker); });
    return found == assignment.end() ? std::nullopt : std::optional(*found);
}

Leadership ledBy(Leadership state, std::optional<int> leader)
{
    state.epoch += state.leader == leader ? 0 : 1;
    state.leader = leader;
    return state;
}

} // namespace

Assignment widened(Assignment assignment, int replicas, int brokerCount)
{
    for (int next = assignment.back(); std::ssize(assignment) < replicas;) {
        next = (next % std::max(brokerCount, replicas)) + 1;
        if (!BrokerSet(assignment).contains(next))
            assignment.push_back(next);
    }
    return assignment;
}

Leadership withInSync(Leadership state, BrokerSet inSync, Rules rules)
{
    const bool watermarkMayMove = inSync.size() >= rules.minInSync;
    state.eligible = watermarkMayMove ? BrokerSet{} : (state.eligible | state.inSync) - inSync;
    state.inSync = inSync;
    return state;
}

Leadership withRunning(Leadership state, BrokerSet running, const Assignment& assignment, Rules rules)
{
    state = withInSync(state, state.inSync & running, rules);
    if (state.leader && state.inSync.contains(*state.leader))
        return state;
    if (const auto inSync = firstOf(state.inSync, assignment))
        return ledBy(state, inSync);
    if (const auto eligible = firstOf(state.eligible & running, assignment))
        return ledBy(withInSync(state, {*eligible}, rules), eligible);

    const auto anyone = rules.allowsUnclean ? firstOf(running, assignment) : std::nullopt;
    if (anyone) {
        state.inSync = {*anyone};
        state.eligible = {}; // The other replicas may differ from the new leader's log, so they are no longer safe.
    }
    return ledBy(state, anyone);
}

Leadership withPreferredLeader(Leadership state, const Assignment& assignment)
{
    return state.inSync.contains(assignment.front()) ? ledBy(state, assignment.front()) : state;
}

bool mayFinish(const ReplicaPlacement& placement, const Leadership& state, Rules rules)
{
    const BrokerSet target(placement.target);
    return state.leader && placement.isMoving() && (placement.adding() - state.inSync).isEmpty()
           && (state.inSync & target).size() >= std::min(rules.minInSync, target.size());
}

Leadership withOnly(Leadership state, const Assignment& assignment, Rules rules)
{
    const BrokerSet kept(assignment);
    state.inSync = state.inSync & kept;
    state.eligible = state.eligible & kept;
    rules = {std::min(rules.minInSync, kept.size()), false};
    return withRunning(state, state.inSync, assignment, rules);
}

} // namespace minikafka::controller
