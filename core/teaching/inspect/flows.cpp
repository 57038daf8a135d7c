#include "core/teaching/inspect/flows.h"

#include "core/base/text/byte_formats.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {

void Flows::Meter::turnTo(std::int64_t now)
{
    for (std::int64_t turns = std::min<std::int64_t>(now - second, std::ssize(bySecond)); turns > 0; --turns)
        bySecond = {0, bySecond[0], bySecond[1]};
    second = now;
}

void Flows::observe(const Event& event)
{
    const Origin origin = isOutside(event.origin) ? event.origin : Origin::Window;
    if (const auto* appended = event.as<event::Appended>(); appended && !event.isBookkeeping()) {
        const bool isNamed = isOutside(origin) || !appended->clientId.empty();
        const Client producer{isNamed && origin == Origin::Window ? Role::ServiceOutput : Role::Producer,
                              {},
                              origin,
                              isNamed ? appended->clientId : event.where.topic};
        Meter& meter = count(producer, event.where, appended->offsets, appended->offsets.size());
        meter.lastKey = appended->payloads.size() == 1 ? appended->payloads.front().key : std::nullopt;
    } else if (const auto* fetched = event.as<event::Fetched>()) {
        const Role role = fetched->isByMember && event.group ? Role::Member : Role::Consumer;
        if (origin != Origin::Http || !fetched->clientId.empty()) // A muted guest has no name, and is not shown.
            count({role, event.group, origin, fetched->clientId}, event.where, fetched->offsets, fetched->count);
    } else if (const auto* delivery = event.as<event::Delivery>();
               delivery && delivery->kind == event::Delivery::Kind::Acquired) {
        count({Role::Member, event.group, origin, delivery->worker}, event.where, delivery->offsets,
              delivery->offsets.size());
    } else if (event.as<event::TopicDeleted>() || event.as<event::GroupDeleted>()) {
        for (auto& [client, meters] : m_clients) {
            if (event.as<event::TopicDeleted>() || client.group == event.group)
                std::erase_if(meters.byPartition, [&](const auto& it) { return it.first.topic == event.where.topic; });
        }
        std::erase_if(m_clients, [](const auto& it) { return it.second.byPartition.empty(); });
    }
}

Flows::Meter& Flows::count(const Client& client, const TopicPartition& where, OffsetRange offsets, std::int64_t records)
{
    if (m_clients.size() >= maxClients && !m_clients.contains(client))
        m_clients.erase(std::ranges::min_element(m_clients, {}, [](const auto& it) { return it.second.lastSeen; }));
    Meters& meters = m_clients[client];
    meters.lastSeen = m_clock.uptime();
    Meter& meter = meters.byPartition[where];
    meter.turnTo(meters.lastSeen / std::chrono::seconds(1));
    meter.records += records;
    meter.bySecond[0] += records;
    meter.lastOffsets = records > 0 ? offsets : meter.lastOffsets;
    return meter;
}

std::map<Flows::Client, std::vector<Flow>> Flows::recent() const
{
    constexpr std::size_t longestKey = 24;
    const Milliseconds now = m_clock.uptime();
    std::map<Client, std::vector<Flow>> all;
    for (const auto& [client, meters] : m_clients) {
        if (now - meters.lastSeen > lifetime)
            continue;
        std::vector<Flow>& flows = all[client];
        for (auto [where, meter] : meters.byPartition) {
            meter.turnTo(now / std::chrono::seconds(1));
            flows.push_back(
                {where, meter.records, static_cast<double>(meter.bySecond[1] + meter.bySecond[2]) / 2,
                 meter.lastKey ? labelOfBytes(*meter.lastKey, longestKey) : offsetsLabel(meter.lastOffsets)});
        }
    }
    return all;
}

} // namespace minikafka
