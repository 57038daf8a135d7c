#include "core/teaching/actors/services/state_table.h"

#include "core/base/text/text.h"

#include <algorithm>

namespace minikafka {
namespace {

constexpr std::string_view streamTimeHeader = "stream-time";

} // namespace

Payload StateTable::changeOf(std::string key, NullableBytes value, std::optional<TimestampMs> streamTime)
{
    Payload change{std::move(key), std::move(value)};
    if (streamTime)
        change.headers.push_back({std::string(streamTimeHeader), concat(*streamTime)});
    return change;
}

void StateTable::apply(const Payload& change)
{
    if (!change.key)
        return;
    std::erase(m_recentKeys, *change.key);
    if (change.value) {
        m_rows[*change.key] = *change.value;
        m_recentKeys.push_front(*change.key);
        m_recentKeys.resize(std::min(m_recentKeys.size(), mostRecentKeys));
    } else {
        m_rows.erase(*change.key);
    }
    for (const auto& [name, value] : change.headers) {
        if (name == streamTimeHeader)
            m_streamTime = std::max(m_streamTime, toInteger(value.value_or("")));
    }
}

NullableBytes StateTable::find(const std::string& key) const
{
    const auto found = m_rows.find(key);
    return found == m_rows.end() ? NullableBytes() : found->second;
}

} // namespace minikafka
