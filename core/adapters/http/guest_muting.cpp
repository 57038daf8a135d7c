// A muted guest can read but not write. A student knows the join code, so muting only one token would be easy to avoid.
// A mute therefore also covers the plain code and new names from the same address. It does not cover tokens that were
// given out earlier, because classmates may share an address.
#include "core/adapters/http/guests.h"

namespace minikafka::http {

Result<GuestInfo> Guests::setMuted(std::string_view who, bool isMuted)
{
    auto found = std::ranges::find_if(m_guests, [&](const auto& it) { return concat(it.second->info.id) == who; });
    const auto hasLabel = [&](const auto& it) { return equalsIgnoringCase(it.second->info.label(), who); };
    if (found == m_guests.end())
        found = std::ranges::find_if(m_guests, hasLabel);
    if (found == m_guests.end()) {
        std::vector<std::string> labels;
        for (const GuestInfo& guest : list())
            labels.push_back(guest.label());
        return fail(ErrorCode::NotFound, "There is no guest \"", shortened(who, 60), "\".", didYouMean(who, labels));
    }

    const GuestPtr guest = found->second;
    if (isMuted) {
        guest->mutedWith.insert(guest->info.id);
    } else {
        guest->mutedWith.clear();
        for (const auto& [key, other] : m_guests)
            other->mutedWith.erase(guest->info.id);
    }
    spreadMute(*guest, isMuted ? guest->addresses : std::set<std::string>());
    return guest->info;
}

/// Lets the mutes of `guest` cover those who send only the code from `addresses`, and puts all mutes into effect.
/// Also removes muted guests' group members. They cannot commit, so they would only hold partitions and block a reset.
void Guests::spreadMute(const Guest& guest, const std::set<std::string>& addresses)
{
    for (const std::string& address : addresses) {
        if (const auto there = guestAt(address); there && there->get() != &guest)
            (*there)->mutedWith.insert(guest.mutedWith.begin(), guest.mutedWith.end());
    }
    std::set<int> muted;
    for (const auto& [key, other] : m_guests) {
        other->info.isMuted = !other->mutedWith.empty();
        if (other->info.isMuted)
            muted.insert(other->info.id);
    }
    removeMembers([&](const Member& it) { return muted.contains(it.guest); });
    std::ranges::for_each(muted, removeKafkaMembers);
}

} // namespace minikafka::http
