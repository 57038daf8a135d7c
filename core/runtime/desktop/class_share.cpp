#include "core/runtime/desktop/class_share.h"

#include "core/base/text/encoding.h"

#include <QRandomGenerator>

namespace minikafka {
namespace {

std::string listingOf(const ShareState& state)
{
    std::string text = concat(counted(std::ssize(state.guests), "guest"), ", with ", byteSize(state.usedBytes), " of ",
                              byteSize(state.quotaBytes), state.isFrozen ? ". Writes are frozen" : "");
    for (const http::GuestInfo& it : state.guests)
        append(text, "\n  ", it.id, "  ", it.name.empty() ? "" : it.name + " at ", it.address, ": ",
               counted(it.requests, "request"), ", ", byteSize(it.bytes),
               it.slowed > 0 ? concat(", ", withCommas(it.slowed), " too fast") : "", it.isMuted ? ", muted" : "",
               it.isConnected() ? "" : ", away");
    return text;
}

std::string muteText(const http::GuestInfo& guest)
{
    const std::string who = guest.name.empty() ? "Those at " + guest.address + " who give just the code" : guest.name;
    return guest.isMuted ? concat(who, " can only read, and so can whoever joins from that address")
                         : who + " can write again";
}

std::string sharedTopicsText(const std::map<std::string, bool>& topics)
{
    std::string names;
    for (const auto& [name, isShared] : topics) {
        if (isShared)
            append(names, names.empty() ? "" : ", ", name);
    }
    return names.empty() ? "guests can use no topic until you share one: share-topic NAME in the console, "
                           "--share-topic NAME with serve, or POST /topics/NAME/share"
                         : "guests can use " + names;
}

} // namespace

std::string invitationOf(const ShareState& state)
{
    std::string text;
    for (const std::string& address : state.addresses)
        append(text, text.empty() ? "shared at http://" : "       or http://", address, "\n");
    return concat(text.empty() ? "shared, but this computer is on no network at the moment\n" : text, "join code ",
                  state.code, state.topics ? "\n" + sharedTopicsText(*state.topics) : "");
}

Result<std::string> ClassShare::perform(const command::Share& request)
{
    using Act = command::Share::Act;
    if (request.act == Act::Start) {
        const auto started = start(request.subject);
        return started ? Result<std::string>(invitationOf(*m_state)) : fail(started.error());
    }
    if (request.act == Act::Stop) {
        const bool wasOn = m_guests != nullptr;
        stop();
        return wasOn ? "Sharing is off, and the guests are gone" : "Sharing was off already";
    }
    if (!m_guests)
        return fail(ErrorCode::Conflict, "Sharing is off, so there are no guests. \"share\" starts it.");

    Result<std::string> answer;
    if (request.act == Act::Mute || request.act == Act::Unmute) {
        const auto guest = m_guests->setMuted(request.subject, request.act == Act::Mute);
        answer = guest ? Result<std::string>(muteText(*guest)) : fail(guest.error());
    } else if (request.act == Act::ShareTopic || request.act == Act::UnshareTopic) {
        const bool isShared = request.act == Act::ShareTopic;
        Session* session = m_workspace.session();
        const auto done = session ? m_guests->setShared(session->httpTarget(), request.subject, isShared)
                                  : fail(ErrorCode::Unavailable, "No cluster is connected.");
        const char* verdict = isShared ? "Guests can use " : "Guests cannot use ";
        answer = done ? Result<std::string>(verdict + request.subject) : fail(done.error());
    } else if (request.act != Act::List) {
        m_guests->setFrozen(request.act == Act::Freeze);
        answer = m_guests->isFrozen() ? "Guests can only read" : "Guests can write again";
    }
    publish();
    return request.act == Act::List ? listingOf(*m_state) : answer;
}

Result<void> ClassShare::start(const std::string& host)
{
    if (!m_server)
        return fail(ErrorCode::Unavailable, "HTTP is off, so there is nothing to share.");
    const std::string wanted = !host.empty() ? host : m_guests ? m_host : m_options.host;
    if (auto valid = checkHost(wanted); !valid)
        return valid;
    if (meansOnlyThisComputer(wanted))
        return refuse("No other computer can reach ", wanted, ".");

    const std::string before = std::exchange(m_host, wanted);
    auto listening = listen();
    if (listening && m_addresses.empty())
        listening = fail(ErrorCode::Unavailable,
                         "This computer is on no network. Join the class's Wi-Fi, or make a hotspot, and try again.");
    if (!listening) {
        m_host = before;
        followServer();
        return listening;
    }
    if (!m_guests)
        m_guests = std::make_shared<http::Guests>(
            m_workspace.clock(), [] { return QRandomGenerator::system()->generate(); },
            std::bind_front(&ClassShare::removeMember, this), m_options.limits);
    tick();
    return {};
}

void ClassShare::stop()
{
    m_tickTimer = {};
    m_addresses.clear();
    if (m_server)
        std::ignore = m_server->welcomeGuestsAt({});
    if (const auto guests = std::move(m_guests)) {
        guests->removeAllMembers();
        m_workspace.votes().clear(); // Who joins again is a new guest, and could vote twice.
    }
    publish();
}

/// Sends an HTTP request, so that the removal is recorded and a saved script repeats it.
void ClassShare::removeMember(const std::string& member, const std::string& topic) const
{
    const auto target = concat("/topics/", percentEncoded(topic), "/members/", percentEncoded(member));
    if (Session* session = m_workspace.session())
        session->serve({"DELETE", target}, [](const http::Response&) {});
}

void ClassShare::followServer()
{
    if (!m_guests || !m_server)
        return stop();
    std::ignore = listen(); // The state shows which addresses are left.
    publish();
}

Result<void> ClassShare::listen()
{
    const auto welcomed = m_server->welcomeGuestsAt(addressesFor(m_host));
    m_addresses = welcomed.value_or(std::vector<std::string>{});
    return welcomed ? Result<void>{} : fail(welcomed.error());
}

/// A laptop's address changes when it moves to another network, so the addresses are checked every few seconds.
void ClassShare::tick()
{
    constexpr int ticksBetweenChecks = 6;
    if (++m_ticks % ticksBetweenChecks == 0)
        followServer();
    else
        publish();
    m_tickTimer = m_workspace.clock().after(Milliseconds(500), [this] { tick(); });
}

void ClassShare::publish()
{
    m_workspace.ports()->kafka->welcomeGuests(m_guests, m_addresses);
    ShareState state;
    if (m_guests) {
        state = {m_guests->code(), {}, m_guests->list(), m_guests->isFrozen(), m_guests->usedBytes()};
        state.quotaBytes = m_options.limits.totalBytes;
        for (const std::string& address : m_addresses)
            state.addresses.push_back(withPort(address, m_server->port()));
        if (Session* session = m_workspace.session(); session && session->sharesTopicsOneByOne()) {
            session->lastKnown().listTopics(
                [&, &topics = state.topics.emplace()](const Result<std::vector<TopicInfo>>& all) {
                    for (const TopicInfo& it : all.value())
                        topics[it.name] = m_guests->sharedTopics()->contains(it.name);
                });
        }
    }
    if (state == *m_state)
        return;
    m_state = std::make_shared<const ShareState>(std::move(state));
    m_workspace.hooks().changed();
}

} // namespace minikafka
