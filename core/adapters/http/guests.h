// The class's guests: who they are, how fast each may ask, and what each has used.
//
// A request from the network passes receive(), which finds its guest or turns it away. The routes then ask the may…()
// questions (guest_rules.h). Nothing here is stored: sharing ends with the process, and so do the guests.
#pragma once

#include "core/adapters/http/guest.h"
#include "core/adapters/http/join_code.h"
#include "core/adapters/http/message.h"
#include "core/kafka/api/cluster.h"

#include <list>
#include <memory>

namespace minikafka::http {

struct Guest {
    GuestInfo info;
    GuestShare share;
    std::string credential; ///< What gets it in again: its token, or the code.
    TokenBucket pace;
    Milliseconds lastSeen;
    int waiting = 0;
    std::optional<Milliseconds> lastSlowed = {};
    std::set<std::string> topics = {}; ///< Those that it has created.
    std::set<std::string> groups = {};
    std::map<std::string, std::int64_t> bytesByTopic = {};
    std::set<std::string> addresses = {}; ///< All that it has come from.
    /// The ids of the muted guests whose mute covers this one, perhaps its own. `info.isMuted` says if there are any.
    std::set<int> mutedWith = {};
};

/// Nothing, if the guest may.
using Refusal = std::optional<Response>;

class Guests {
public:
    static constexpr std::size_t tokenLength = 16;
    static constexpr std::size_t maxNameLength = 40;
    /// A refusal at the door is held this long, which slows a loop down to where it costs the others nothing.
    static constexpr Milliseconds refusalDelay{250};

    /// Takes a guest's member out of its group.
    using RemoveMember = std::function<void(const std::string& member, const std::string& topic)>;

    Guests(Clock& clock, RandomSource random, RemoveMember removeMember, GuestLimits limits = {});
    Guests(const Guests&) = delete;
    Guests& operator=(const Guests&) = delete;

    /// Hands the request on to `serve`, with its guest filled in, unless it is refused.
    void receive(Request request, Respond respond, const std::function<void(const Request&, Respond)>& serve);
    /// A guest with a name and a token of its own. If `asking` is muted, so is the new one.
    tl::expected<const Guest*, Response> join(std::string_view name, const Guest& asking);

    [[nodiscard]] Refusal mayWrite(const Guest& guest) const;
    [[nodiscard]] Refusal mayStore(const Guest& guest) const;
    [[nodiscard]] Refusal mayCreateTopic(const Guest& guest) const;
    /// If it may, the group counts as one of its own from now on.
    [[nodiscard]] static Refusal takeGroup(Guest& guest, const std::string& group);
    /// Whether it may commit in that group, or join it. One that has a guest's name belongs to that guest.
    [[nodiscard]] Refusal mayChangeGroup(const Guest& guest, const std::string& group) const;
    [[nodiscard]] Refusal mayAddMember(const Guest& guest) const;
    [[nodiscard]] Refusal mayActAs(const Guest& guest, const std::string& member) const;
    void noteMember(const Guest& guest, const std::string& member, const std::string& topic);
    /// If the member is the guest's own, it is removed unless the next heartbeat comes within `timeout`.
    void noteHeartbeat(const Guest& guest, const std::string& member, Milliseconds timeout);
    void noteBytes(Guest& guest, const std::string& topic, std::int64_t bytes);
    /// Charges what is appended or created to the guest whose request is in hand, and gives back what is deleted.
    void observe(const Event& event, int copies);
    /// For when another data folder opens.
    void forgetUsage();

    // The teacher's side.
    [[nodiscard]] std::string code() const { return m_code.text(); }
    [[nodiscard]] std::vector<GuestInfo> list() const;
    /// By number, name or address.
    Result<GuestInfo> setMuted(std::string_view who, bool isMuted);
    void setFrozen(bool isFrozen) { m_isFrozen = isFrozen; }
    [[nodiscard]] bool isFrozen() const { return m_isFrozen; }
    [[nodiscard]] std::int64_t usedBytes() const { return m_usedBytes; }
    [[nodiscard]] const GuestLimits& limits() const { return m_limits; }
    void removeAllMembers();
    /// Lets guests use a topic of a real cluster, or takes it back. Deleting the topic takes it back too.
    Result<void> setShared(const Cluster& cluster, const std::string& topic, bool isShared);
    [[nodiscard]] std::shared_ptr<const std::set<std::string>> sharedTopics() const { return m_sharedTopics; }

private:
    using GuestPtr = std::shared_ptr<Guest>;
    struct Member {
        int guest;
        std::string topic;
        Timer sessionTimeout = {};
    };

    tl::expected<GuestPtr, Response> identify(const Request& request);
    /// The one for all at that address who give only the code.
    tl::expected<GuestPtr, Response> guestAt(const std::string& address);
    tl::expected<GuestPtr, Response> add(const std::string& key, GuestInfo info, std::string credential);
    void noteAddress(Guest& guest, const std::string& address);
    void muteAddressesOf(const Guest& guest, const std::set<std::string>& addresses);
    void applyMutes();
    void removeMembers(const std::function<bool(const Member&)>& isToGo);
    [[nodiscard]] Refusal mayAsk(Guest& guest) const;
    void refuseLater(Response refusal, Respond respond);

    Clock& m_clock;
    RandomSource m_random;
    RemoveMember m_removeMember;
    GuestLimits m_limits;
    JoinCode m_code;
    std::map<std::string, GuestPtr> m_guests;   ///< By token, or by address.
    std::map<std::string, TokenBucket> m_joins; ///< By address.
    std::map<std::string, Member> m_members;
    std::set<std::string> m_topics; ///< Those that guests have created.
    std::shared_ptr<std::set<std::string>> m_sharedTopics = std::make_shared<std::set<std::string>>();
    std::map<std::string, std::int64_t> m_bytesByTopic;
    std::int64_t m_usedBytes = 0;
    Guest* m_served = nullptr;
    int m_lastId = 0;
    bool m_isFrozen = false;
    std::list<Timer> m_heldRefusals;
};

} // namespace minikafka::http
