// Identifies guests and limits their request rate. guest_usage.cpp has the limits on disk space, topics and groups.
#include "core/adapters/http/guests.h"

#include "core/base/text/encoding.h"

namespace minikafka::http {
namespace {

double costOf(std::size_t bytes)
{
    return static_cast<double>(bytes) / 4096;
}

tl::unexpected<Response> refuse(int status, std::string_view why)
{
    return tl::make_unexpected(errorResponse(status, why));
}

} // namespace

void Guests::receive(Request request, Respond respond, const std::function<void(const Request&, Respond)>& serve)
{
    const std::string address(request.guestAddress);
    const auto found = identify(request.credential, address);
    if (auto refusal = found ? mayAsk(**found) : found.error())
        return refuseLater(std::move(*refusal), std::move(respond));

    const GuestPtr& guest = *found;
    noteAddress(*guest, address);
    ++guest->info.requests;
    ++guest->waiting;
    guest->pace.spend(1 + costOf(request.body.size()));
    request.guest = m_served = guest.get();
    serve(request, [guest, respond = std::move(respond)](Response response) {
        --guest->waiting;
        chargeResponse(*guest, response.body.size());
        respond(std::move(response));
    });
    m_served = nullptr;
}

void Guests::noteAddress(Guest& guest, const std::string& address)
{
    if (guest.addresses.insert(address).second && guest.info.isMuted)
        spreadMute(guest, {address});
}

Admission Guests::logIn(std::string_view name, std::string_view password, const std::string& address)
{
    auto guest = plainLetters(password).empty()
                     ? refuse(401, "The password is the join code from the teacher's screen.")
                     : identify(password, address);
    if (guest && (*guest)->info.name.empty()) {
        const GuestPtr known = guestNamed(name, address);
        guest = known ? known : join(name, **guest);
        if (guest && !known)
            (*guest)->hasUnclaimedToken = true;
    }
    if (guest)
        noteAddress(**guest, address);
    return guest;
}

GuestPtr Guests::guestNamed(std::string_view name, const std::string& address) const
{
    GuestPtr found;
    for (const auto& [key, guest] : m_guests) {
        if (guest->info.name.empty() || !guest->addresses.contains(address))
            continue;
        if (equalsIgnoringCase(guest->info.name, trimmed(name)))
            return guest;
        if (equalsIgnoringCase(guest->askedName, trimmed(name)) && (!found || guest->info.id < found->info.id))
            found = guest;
    }
    return found;
}

Milliseconds Guests::serveWhenDue(Guest& guest, std::size_t requestBytes, const std::function<void()>& serve)
{
    guest.lastSeen = m_clock.uptime();
    if (const Milliseconds wait = guest.pace.timeUntilToken(guest.lastSeen); wait > Milliseconds(0)) {
        ++guest.info.slowed;
        guest.lastSlowed = guest.lastSeen;
        return wait;
    }
    ++guest.info.requests;
    guest.pace.spend(1 + costOf(requestBytes));
    m_served = &guest;
    serve();
    m_served = nullptr;
    return Milliseconds(0);
}

void Guests::chargeResponse(Guest& guest, std::size_t bytes)
{
    guest.pace.spend(costOf(bytes));
}

Admission Guests::identify(std::string_view credential, const std::string& address)
{
    const std::string letters = plainLetters(credential);
    if (letters.empty())
        return refuse(401, "This broker needs the join code from the teacher's screen. Add ?code=CODE to the address "
                           "(&code=CODE if it has a ? already), or send the header Authorization: Bearer CODE.");
    if (letters.size() == tokenLength) {
        if (const auto known = m_guests.find(letters); known != m_guests.end())
            return known->second;
        return refuse(401, "That token is not known: sharing has begun anew since it was given out. Join again.");
    }

    if (auto refusal = m_code.check(letters, address, m_clock.uptime()))
        return tl::make_unexpected(std::move(*refusal));
    return guestAt(address);
}

Admission Guests::guestAt(const std::string& address)
{
    if (const auto known = m_guests.find(address); known != m_guests.end())
        return known->second;
    return add(address, {.name = {}, .address = address}, code());
}

Refusal Guests::mayAsk(Guest& guest) const
{
    guest.lastSeen = m_clock.uptime();
    const bool isTooFast = !guest.pace.hasToken(guest.lastSeen);
    if (!isTooFast && guest.waiting < guest.share.waiting)
        return std::nullopt;
    ++guest.info.slowed;
    guest.lastSlowed = guest.lastSeen;
    return errorResponse(429, isTooFast ? concat(guest.info.label(), " is asking too fast. The limit is ",
                                                 counted(guest.share.requestsPerSecond, "request"),
                                                 " a second, and each 4 KiB counts as one. Is a loop still running?")
                                        : concat(guest.info.label(), " has ", counted(guest.waiting, "request"),
                                                 " waiting already, which is the limit."));
}

void Guests::refuseLater(Response refusal, Respond respond)
{
    while (!m_heldRefusals.empty() && !m_heldRefusals.front().isPending())
        m_heldRefusals.pop_front();
    constexpr std::size_t mostHeld = 4'096; // A limit, because clients that disconnect at once could add any number.
    if (m_heldRefusals.size() >= mostHeld)
        return respond(std::move(refusal));
    m_heldRefusals.push_back(m_clock.after(
        refusalDelay, [refusal = std::move(refusal), respond = std::move(respond)] { respond(refusal); }));
}

Admission Guests::join(std::string_view name, const Guest& asking)
{
    const std::string& address = asking.info.address;
    constexpr int joinsAtOnce = 400; // Enough for a lecture hall that shares one address.
    if (name = trimmed(name); !isOneLine(name, maxNameLength))
        return refuse(400, concat("A name is one line of text, of 1 to ", maxNameLength, " letters."));
    if (GuestPtr known = guestNamed(name, address); known && std::exchange(known->hasUnclaimedToken, false))
        return known; // The student has used a Kafka client first, and opens the page now.

    const Milliseconds now = m_clock.uptime();
    std::erase_if(m_joins, [&](const auto& it) { return it.second.isFull(now); }); // A new bucket is the same.
    if (!m_joins.try_emplace(address, joinsAtOnce, Milliseconds(1'000)).first->second.take(now))
        return refuse(429, "Too many have joined from this address. Wait a second, and keep the token that you get.");

    // Make the name unique, so that the teacher can tell which of two students with the same name to mute. A guest also
    // owns the group with its name, so the name must not be a group that somebody else uses.
    const auto isGroupOfOthers = [&](const std::string& group) {
        return std::ranges::any_of(
            m_guests, [&](const auto& it) { return it.second.get() != &asking && it.second->groups.contains(group); });
    };
    std::string unique(name);
    for (int number = 2; m_names.contains(lowerCased(unique)) || isGroupOfOthers(unique); ++number)
        unique = concat(name, " ", number);

    const std::string token = randomLetters(tokenLength, m_random);
    auto joined = add(token, {.name = unique, .address = address, .isMuted = asking.info.isMuted}, token);
    if (joined) {
        (*joined)->mutedWith = asking.mutedWith;
        (*joined)->askedName = name;
    }
    return joined;
}

Admission Guests::add(const std::string& key, GuestInfo info, std::string credential)
{
    constexpr Milliseconds longGone{600'000};
    const Milliseconds now = m_clock.uptime();
    if (std::ssize(m_guests) >= m_limits.totalGuests) {
        std::erase_if(m_guests, [&](const auto& it) {
            const Guest& old = *it.second;
            const bool isGone
                = !old.info.isMuted && now - old.lastSeen > (old.info.requests == 0 ? longGone / 100 : longGone);
            if (isGone)
                m_names.erase(lowerCased(old.info.name));
            return isGone;
        });
    }
    if (std::ssize(m_guests) >= m_limits.totalGuests)
        return refuse(429, concat("The limit is ", counted(m_limits.totalGuests, "guest"), "."));

    info.id = ++m_lastId;
    if (!info.name.empty())
        m_names[lowerCased(info.name)] = info.name;
    const GuestShare& share = info.name.empty() ? m_limits.byAddress : m_limits.named;
    const TokenBucket pace(2 * share.requestsPerSecond, TokenBucket::Duration(1'000) / share.requestsPerSecond);
    const auto guest = std::make_shared<Guest>(Guest{std::move(info), share, std::move(credential), pace, now});
    guest->addresses.insert(guest->info.address);
    return m_guests[key] = guest;
}

std::vector<GuestInfo> Guests::list() const
{
    std::vector<GuestInfo> all;
    for (const auto& [key, guest] : m_guests) {
        if (guest->info.name.empty() && guest->info.requests + guest->info.slowed == 0
            && !guest->mutedWith.contains(guest->info.id))
            continue; // This address has only been used to get a token.
        all.push_back(guest->info);
        all.back().idleMs = guest->waiting > 0 ? 0 : (m_clock.uptime() - guest->lastSeen).count();
        all.back().isTooFast = guest->lastSlowed > m_clock.uptime() - Milliseconds(3'000);
    }
    std::ranges::sort(all, {}, &GuestInfo::id);
    return all;
}

Result<void> Guests::setShared(const Target& target, const std::string& topic, bool isShared)
{
    if (!target.sharesTopicsOneByOne)
        return fail(ErrorCode::Conflict,
                    "Topics are picked only on a real cluster. Guests can use every topic of a data folder.");
    if (auto valid = checkTopicName(topic); !valid) // This refuses __consumer_offsets, which reveals every group.
        return valid;
    if (target.cluster.partitionCount(topic) == 0)
        return fail(ErrorCode::NotFound, "The cluster has no topic \"", topic, "\".");
    if (isShared)
        m_sharedTopics->insert(topic);
    else
        m_sharedTopics->erase(topic);
    return {};
}

} // namespace minikafka::http
