// The guests of a class: who they are, how fast each may send requests, and what each has used.
//
// A request from the network goes to receive(), which identifies its guest or refuses it. The routes then call the
// may…() functions (see guest_rules.cpp). A Kafka client comes in through logIn(), and is then held to the same rules.
// Nothing here is saved to disk, so a restart forgets all guests.
#pragma once

#include "core/adapters/http/guest.h"
#include "core/adapters/http/join_code.h"
#include "core/adapters/http/router.h"
#include "core/base/text/text.h"

#include <list>

namespace minikafka::http {

struct Guest {
    GuestInfo info;
    GuestShare share;
    std::string credential; ///< What the guest sends with each request: its token, or the join code.
    TokenBucket pace;
    Milliseconds lastSeen;
    int waiting = 0;
    std::optional<Milliseconds> lastSlowed = {};
    std::set<std::string> topics = {}; ///< The topics that this guest has created.
    std::set<std::string> groups = {};
    std::map<std::string, std::int64_t> bytesByTopic = {};
    std::set<std::string> addresses = {}; ///< Every address that this guest has used.
    /// The ids of the muted guests whose mute covers this guest, which may include its own id. Empty if not muted.
    std::set<int> mutedWith = {};
    std::string askedName = {};     ///< The name that it joined with, before any number was added.
    bool hasUnclaimedToken = false; ///< It came in through logIn(), so nobody has its token yet.
    int connections = 0;            ///< To the Kafka port.
    int students = 0;               ///< How many students it has handed in work for.
};

using GuestPtr = std::shared_ptr<Guest>;
/// A guest, or the response that turns it away.
using Admission = tl::expected<GuestPtr, Response>;

class Guests {
public:
    static constexpr std::size_t tokenLength = 16;
    static constexpr std::size_t maxNameLength = 40;
    /// receive() delays a refusal this long. That slows down a client that retries in a loop, and protects the others.
    static constexpr Milliseconds refusalDelay{250};

    static constexpr std::string_view onlyForTeacher = "Only the teacher's machine may do that. A guest can produce, "
                                                       "consume, commit, join a group and create a few topics.";

    /// Removes a guest's member from its consumer group.
    using RemoveMember = std::function<void(const std::string& member, const std::string& topic)>;

    Guests(Clock& clock, RandomSource random, RemoveMember removeMember, GuestLimits limits = {})
        : m_clock(clock)
        , m_random(std::move(random))
        , m_removeMember(std::move(removeMember))
        , m_limits(limits)
    {
    }
    Guests(const Guests&) = delete;
    Guests& operator=(const Guests&) = delete;

    /// Identifies the guest and checks its rate limit. Then calls `serve` with `request.guest` set, or refuses.
    void receive(Request request, Respond respond, const std::function<void(const Request&, Respond)>& serve);
    /// Creates a guest with its own name and token. If `asking` is muted, the new guest is muted too.
    Admission join(std::string_view name, const Guest& asking);

    // For the Kafka port.
    /// The password is a token or the join code. With the code, a name that has been used from this address before
    /// stands for the same guest again, because a Kafka client logs in on each of its connections.
    Admission logIn(std::string_view name, std::string_view password, const std::string& address);
    /// How long the guest's next request must wait for its rate limit. If it need not wait, this calls `serve`.
    [[nodiscard]] Milliseconds serveWhenDue(Guest& guest, std::size_t requestBytes, const std::function<void()>& serve);
    static void chargeResponse(Guest& guest, std::size_t bytes);
    /// Called with the id of a guest whose Kafka clients must leave their groups.
    std::function<void(int guest)> removeKafkaMembers = [](int) {};

    [[nodiscard]] static Refusal mayAnswer(const Guest& guest);
    [[nodiscard]] Refusal mayWrite(const Guest& guest) const;
    [[nodiscard]] Refusal mayStore(const Guest& guest) const;
    [[nodiscard]] Refusal mayCreateTopic(const Guest& guest) const;
    [[nodiscard]] Refusal mayChoose(const TopicOptions& options) const;
    /// Counts `group` among the groups that the guest uses, up to its limit. `changes` means a commit or a join, which
    /// is refused in a group that has another guest's name.
    [[nodiscard]] Refusal useGroup(Guest& guest, const std::string& group, bool changes) const;
    /// The guest has `onKafkaPort` members there, beside those that it has over HTTP.
    [[nodiscard]] Refusal mayAddMember(const Guest& guest, std::int64_t onKafkaPort = 0) const;
    [[nodiscard]] Refusal mayActAs(const Guest& guest, const std::string& member) const;
    void noteMember(const Guest& guest, const std::string& member, const std::string& topic)
    {
        m_members[member] = {guest.info.id, topic};
    }
    /// If the member belongs to this guest, it will be removed unless its next heartbeat comes within `timeout`.
    void noteHeartbeat(const Guest& guest, const std::string& member, Milliseconds timeout);
    /// For a cluster that appends later, when observe() can no longer know which guest asked.
    void chargeInAdvance(Guest& guest, const std::string& topic, std::int64_t bytes);
    /// Charges new records and topics to the guest whose request is being served. Deleting a topic frees its usage.
    void observe(const Event& event, int copies);
    /// Call this when another data folder is opened.
    void forgetUsage();

    // The functions for the teacher.
    [[nodiscard]] std::string code() const { return m_code.text(); }
    [[nodiscard]] std::vector<GuestInfo> list() const;
    /// `who` is a guest's id or name, or the address of a guest that has no name.
    Result<GuestInfo> setMuted(std::string_view who, bool isMuted);
    void setFrozen(bool isFrozen) { m_isFrozen = isFrozen; }
    [[nodiscard]] bool isFrozen() const { return m_isFrozen; }
    [[nodiscard]] std::int64_t usedBytes() const { return m_usedBytes; }
    [[nodiscard]] const GuestLimits& limits() const { return m_limits; }
    void removeAllMembers()
    {
        removeMembers([](const Member&) { return true; });
        for (const auto& [key, guest] : m_guests)
            removeKafkaMembers(guest->info.id);
    }
    /// Allows or forbids guests to use a topic of a real cluster. A deleted topic is no longer shared.
    Result<void> setShared(const Target& target, const std::string& topic, bool isShared);
    [[nodiscard]] std::shared_ptr<const std::set<std::string>> sharedTopics() const { return m_sharedTopics; }

private:
    struct Member {
        int guest;
        std::string topic;
        Timer sessionTimeout = {};
    };

    Admission identify(std::string_view credential, const std::string& address);
    void noteAddress(Guest& guest, const std::string& address);
    /// The guest that has used this name from this address. Null if there is none.
    [[nodiscard]] GuestPtr guestNamed(std::string_view name, const std::string& address) const;
    /// Returns the guest that stands for everybody at `address` who sends only the code. Creates it if needed.
    Admission guestAt(const std::string& address);
    Admission add(const std::string& key, GuestInfo info, std::string credential);
    void noteBytes(Guest& guest, const std::string& topic, std::int64_t bytes);
    void spreadMute(const Guest& guest, const std::set<std::string>& addresses);
    void removeMembers(const std::function<bool(const Member&)>& isToGo);
    [[nodiscard]] Refusal mayAsk(Guest& guest) const;
    void refuseLater(Response refusal, Respond respond);

    Clock& m_clock;
    RandomSource m_random;
    RemoveMember m_removeMember;
    GuestLimits m_limits;
    JoinCode m_code{m_random};
    std::map<std::string, GuestPtr> m_guests;   ///< The key is the token, or the address.
    std::map<std::string, std::string> m_names; ///< The names of the guests. The key is the name in lower case.
    std::map<std::string, TokenBucket> m_joins; ///< For each address, the rate limit on joining.
    std::map<std::string, Member> m_members;
    std::set<std::string> m_topics; ///< The topics that guests have created.
    std::shared_ptr<std::set<std::string>> m_sharedTopics = std::make_shared<std::set<std::string>>();
    std::map<std::string, std::int64_t> m_bytesByTopic;
    std::int64_t m_usedBytes = 0;
    Guest* m_served = nullptr;
    int m_lastId = 0;
    bool m_isFrozen = false;
    std::list<Timer> m_heldRefusals;
};

} // namespace minikafka::http
