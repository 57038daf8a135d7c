#include "core/teaching/actors/teaching_group.h"

namespace minikafka {

using Health = TeachingConsumer::Health;

TeachingGroup::TeachingGroup(MemberContext context) : m_context(std::move(context))
{
    m_context.onProcessed = std::bind_front(&TeachingGroup::checkKeyOrder, this);
}

Result<std::shared_ptr<TeachingConsumer>> TeachingGroup::add(std::string name, const std::vector<std::string>& topics)
{
    // A crashed member keeps its name until the coordinator removes it from the group.
    std::set<std::string> taken;
    for (const MemberDescription& member : m_context.cluster.describeGroup(m_context.group).members)
        taken.insert(member.clientId);
    std::erase_if(m_members, [&](const auto& it) {
        return it->health() == Health::Stopped || (it->health() == Health::Crashed && !taken.contains(it->name()));
    });
    for (const auto& member : m_members)
        taken.insert(member->name());

    if (std::ssize(m_members) >= maxMembers)
        return fail(ErrorCode::LimitReached, "The limit is ", maxMembers, " of the window's own members in a group.");
    if (taken.contains(name))
        return fail(ErrorCode::Conflict, m_context.group, " already has a member called ", name, ".");
    for (int number = 1; name.empty(); ++number)
        name = taken.contains(concat("consumer-", number)) ? "" : concat("consumer-", number);
    if (auto valid = checkMemberName(name); !valid)
        return fail(valid.error());
    return m_members.emplace_back(std::make_shared<TeachingConsumer>(m_context, std::move(name), topics));
}

Result<std::shared_ptr<TeachingConsumer>> TeachingGroup::find(const std::string& name) const
{
    std::vector<std::string> names;
    for (const auto& member : m_members) {
        if (!member->isAlive())
            continue;
        if (member->name() == name || member->name() == "consumer-" + name)
            return member;
        names.push_back(member->name());
    }
    return fail(ErrorCode::NotFound, "The window runs no member \"", shortened(name, 40), "\" in ", m_context.group,
                ".", didYouMean(name, names));
}

void TeachingGroup::configure(const MemberSettings& settings)
{
    const MemberSettings before = std::exchange(m_context.settings, settings);
    const bool needsRejoin = before.assignor != settings.assignor || before.sessionTimeout != settings.sessionTimeout
                             || before.maxPollInterval != settings.maxPollInterval;
    for (const auto& member : m_members)
        member->settingsChanged(needsRejoin);
}

void TeachingGroup::checkKeyOrder(const TopicPartition& where, const Record& record, bool isRepeat)
{
    constexpr std::size_t mostKeys = 10'000;
    constexpr std::size_t longestKey = 256;
    KeyOrder& order = m_keyOrders[where.topic];
    const auto& key = record.payload.key;
    if (isRepeat || !key || key->size() > longestKey
        || (order.newestByKey.size() >= mostKeys && !order.newestByKey.contains(*key)))
        return;
    auto& newest = order.newestByKey[*key];
    if (record.timestamp < newest.first && where.partition != newest.second) {
        ++order.outOfOrder;
        m_context.events({Origin::Paced, where, m_context.group,
                          event::MemberNews{event::MemberNews::Kind::OutOfOrder, {}, shortened(*key, 40)}});
    }
    newest = std::max(newest, std::pair(record.timestamp, where.partition));
}

void TeachingGroup::dropTopic(const std::string& topic)
{
    m_keyOrders.erase(topic);
    for (const auto& member : m_members)
        member->loop().dropTopic(topic);
}

} // namespace minikafka
