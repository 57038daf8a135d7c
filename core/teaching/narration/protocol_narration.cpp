#include "core/teaching/narration/protocol_narration.h"

#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {
namespace {

/// A request that could not be decoded.
void narrate(Line& /*line*/, std::monostate /*request*/) {}

} // namespace

std::optional<TrafficLine> narrateRequest(const Observation& seen)
{
    const int key = seen.api.key;
    if (seen.isWaiting && key != Produce::api.key && key != JoinGroup::api.key && key != SyncGroup::api.key)
        return std::nullopt;
    Line line(seen);
    std::visit([&line](const auto& request) { narrate(line, request); }, seen.request);
    return line.finish();
}

} // namespace minikafka::wire
