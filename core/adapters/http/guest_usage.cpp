// What guests have used, and whether they may use more.
#include "core/adapters/http/guests.h"

namespace minikafka::http {
namespace {

/// Removes the entry for `topic`, and returns its number of bytes.
std::int64_t takeOut(std::map<std::string, std::int64_t>& bytesByTopic, const std::string& topic)
{
    const auto entry = bytesByTopic.extract(topic);
    return entry ? entry.mapped() : 0;
}

} // namespace

Refusal Guests::mayAnswer(const Guest& guest)
{
    if (guest.info.isMuted)
        return errorResponse(
            403, concat("The teacher has muted ",
                        guest.mutedWith.contains(guest.info.id) ? guest.info.label() : "a guest at your address",
                        ". Reading still works."));
    return std::nullopt;
}

Refusal Guests::mayWrite(const Guest& guest) const
{
    if (Refusal muted = mayAnswer(guest))
        return muted;
    if (m_isFrozen)
        return errorResponse(403, "The teacher has frozen all writes. Reading still works.");
    return std::nullopt;
}

Refusal Guests::mayStore(const Guest& guest) const
{
    constexpr std::string_view remedy = ". The teacher can make room by deleting a topic.";
    if (guest.info.bytes >= guest.share.bytes)
        return errorResponse(507, concat(guest.info.label(), " has used up one guest's part of the disk, which is ",
                                         byteSize(guest.share.bytes), remedy));
    if (m_usedBytes >= m_limits.totalBytes)
        return errorResponse(
            507, concat("The guests have used up their disk quota of ", byteSize(m_limits.totalBytes), remedy));
    return std::nullopt;
}

Refusal Guests::mayCreateTopic(const Guest& guest) const
{
    constexpr std::string_view remedy = ", which is the limit. Use one that exists: GET /topics lists them.";
    if (std::ssize(guest.topics) >= guest.share.topics)
        return errorResponse(507,
                             concat(guest.info.label(), " has created ", counted(guest.share.topics, "topic"), remedy));
    if (std::ssize(m_topics) >= m_limits.totalTopics)
        return errorResponse(507, concat("The guests have created ", counted(m_limits.totalTopics, "topic"), remedy));
    if (mayWrite(guest)) // The guest may not write, so this read must not create the topic.
        return errorResponse(404, "There is no such topic, and guests cannot create one at the moment.");
    return std::nullopt;
}

Refusal Guests::mayChoose(const TopicOptions& options) const
{
    if (options.settings.empty() && options.assignments.empty() && options.replicas.value_or(1) == 1
        && options.partitions.value_or(1) <= m_limits.partitions)
        return std::nullopt;
    return errorResponse(403, concat("A guest's topic can have up to ", counted(m_limits.partitions, "partition"),
                                     ". Settings and replicas stay with the teacher's machine."));
}

Refusal Guests::useGroup(Guest& guest, const std::string& group, bool changes) const
{
    const auto owner = m_names.find(lowerCased(group));
    if (changes && owner != m_names.end() && owner->second == group && group != guest.info.name)
        return errorResponse(403, concat("The group ", group,
                                         " belongs to the guest of that name. If that is you, send "
                                         "your token. To work together, choose a group that is nobody's name."));
    if (std::ssize(guest.groups) >= guest.share.groups && !guest.groups.contains(group))
        return errorResponse(507, concat(guest.info.label(), " has used ", counted(guest.share.groups, "group"),
                                         ", which is the limit. Go on with one of those."));
    guest.groups.insert(group);
    return std::nullopt;
}

Refusal Guests::mayAddMember(const Guest& guest, std::int64_t onKafkaPort) const
{
    const auto isOwn = [&](const auto& it) { return it.second.guest == guest.info.id; };
    if (std::ranges::count_if(m_members, isOwn) + onKafkaPort < guest.share.members)
        return std::nullopt;
    return errorResponse(429, concat(guest.info.label(), " has ", counted(guest.share.members, "member"),
                                     " in groups, which is the limit. Let one leave first."));
}

Refusal Guests::mayActAs(const Guest& guest, const std::string& member) const
{
    if (const auto found = m_members.find(member); found != m_members.end() && found->second.guest == guest.info.id)
        return std::nullopt;
    return errorResponse(403, concat("The member ", shortened(member, 60),
                                     " is somebody else's. Send the token or the code that it joined with."));
}

void Guests::noteHeartbeat(const Guest& guest, const std::string& member, Milliseconds timeout)
{
    if (mayActAs(guest, member))
        return;
    Member* silent = &m_members.at(member);
    silent->sessionTimeout
        = m_clock.after(timeout, [this, silent] { removeMembers([&](const Member& it) { return &it == silent; }); });
}

void Guests::removeMembers(const std::function<bool(const Member&)>& isToGo)
{
    std::map<std::string, std::string> going; // Collect them first, because removing a member changes m_members.
    for (const auto& [name, member] : m_members) {
        if (isToGo(member))
            going[name] = member.topic;
    }
    for (const auto& [name, topic] : going)
        m_removeMember(name, topic);
}

void Guests::observe(const Event& event, int copies)
{
    const std::string& topic = event.where.topic;
    using News = event::MemberNews;
    if (const auto* news = event.as<News>();
        news && (news->kind == News::Kind::Unhosted || news->kind == News::Kind::Expired))
        m_members.erase(news->member);
    if (event.as<event::TopicDeleted>()) {
        m_sharedTopics->erase(topic);
        m_topics.erase(topic);
        m_usedBytes -= takeOut(m_bytesByTopic, topic);
        for (const auto& [key, guest] : m_guests) {
            guest->topics.erase(topic);
            guest->info.bytes -= takeOut(guest->bytesByTopic, topic);
        }
    }
    if (!m_served || !isOutside(event.origin))
        return;
    if (event.as<event::TopicCreated>()) {
        m_topics.insert(topic);
        m_served->topics.insert(topic);
    } else if (const auto* appended = event.as<event::Appended>()) {
        noteBytes(*m_served, topic, appended->bytes * copies);
    }
}

void Guests::chargeInAdvance(Guest& guest, const std::string& topic, std::int64_t bytes)
{
    noteBytes(guest, topic, bytes);
    m_served = nullptr; // So that observe() does not charge for the same records again.
}

void Guests::noteBytes(Guest& guest, const std::string& topic, std::int64_t bytes)
{
    for (std::int64_t* sum : {&m_usedBytes, &m_bytesByTopic[topic], &guest.info.bytes, &guest.bytesByTopic[topic]})
        *sum += bytes;
}

void Guests::forgetUsage()
{
    m_usedBytes = 0;
    m_bytesByTopic.clear();
    m_topics.clear();
    m_members.clear();
    for (const auto& [key, guest] : m_guests) {
        guest->info.bytes = 0;
        guest->bytesByTopic.clear();
        guest->topics.clear();
        guest->groups.clear();
    }
}

} // namespace minikafka::http
