#include "core/adapters/http/hosted_members.h"

namespace minikafka {

using News = event::MemberNews::Kind;

class HostedMembers::Member : public std::enable_shared_from_this<Member> {
public:
    Member(HostedMembers& host, const JoinRequest& request)
        : consumer(host.m_context.cluster, host.m_context.events, request.group, request.config)
        , m_host(host)
    {
        consumer.subscribe({request.name, request.topics, true}, [this] { rebalance(); });
    }

    void heartbeat()
    {
        const auto alive = shared_from_this();
        m_heartbeatTimer = atNextHeartbeat(m_host.m_groupClock, [this] { heartbeat(); });
        membership().heartbeat();
        rebalance();
    }

    void poll(std::int64_t maxRecords, std::optional<std::int64_t> id, const WaitRequest& wait, Reply<Status> reply)
    {
        finishPoll();
        const bool isRetry = id && id == m_lastPollId;
        m_lastPollId = id;
        for (const auto& [where, offsets] : std::exchange(m_lastRead, {})) {
            if (isRetry && consumer.position(where) == offsets.end) // A rebalance may have moved the position.
                consumer.seek(where, offsets.first);
        }
        m_poll = {maxRecords, wait.isAbandoned, std::move(reply), {}};
        tryPoll();
        if (m_poll && wait.maxWait > Milliseconds(0))
            m_poll->deadline = m_host.m_context.clock.after(*wait.maxWait, [this] { finishPoll(); });
        else
            finishPoll();
    }

    void finishPoll(std::vector<Polled> polled = {})
    {
        consumer.stopWaiting();
        const auto waiting = std::exchange(m_poll, std::nullopt);
        if (!waiting)
            return;
        if (polled.empty())
            consumer.report(Origin::Http, News::PolledNothing);
        for (const auto& [where, fetched] : polled)
            m_lastRead[where] = {fetched.startOffset, fetched.nextOffset};
        Status answer = status();
        answer.polled = std::move(polled);
        waiting->reply(std::move(answer));
    }

    [[nodiscard]] Membership& membership() { return consumer.membership(); }
    [[nodiscard]] Status status() const
    {
        const Membership& it = consumer.membership();
        return {it.clientId(), it.groupName(), it.phase() != Membership::Phase::Stable,
                std::max(it.identity().generation, 0), it.owned()};
    }

    Consumer consumer;
    Timer expiry;
    bool hasLeft = false;

private:
    struct WaitingPoll {
        std::int64_t maxRecords;
        std::function<bool()> isAbandoned;
        Reply<Status> reply;
        Timer deadline;
    };

    void rebalance()
    {
        const auto alive = shared_from_this();
        while (!hasLeft && membership().hasStep())
            consumer.rebalanceStep();
        tryPoll();
    }

    void tryPoll()
    {
        const auto alive = shared_from_this();
        if (m_poll && m_poll->isAbandoned && m_poll->isAbandoned())
            m_poll.reset(); // The client has disconnected, so the records would reach nobody.
        if (!m_poll || membership().owned().empty())
            return;
        auto polled = consumer.poll(Origin::Http, m_poll->maxRecords);
        if (polled.empty())
            consumer.waitForRecords([this] { tryPoll(); });
        else
            finishPoll(std::move(polled));
    }

    HostedMembers& m_host;
    std::optional<WaitingPoll> m_poll;
    std::optional<std::int64_t> m_lastPollId;
    std::map<TopicPartition, OffsetRange> m_lastRead;
    Timer m_heartbeatTimer;
};

Result<HostedMembers::Status> HostedMembers::join(JoinRequest request)
{
    if (m_members.size() >= maxMembers)
        return fail(ErrorCode::LimitReached, "The limit is ", counted(maxMembers, "member"), " over HTTP.");
    for (const std::string& topic : request.topics) {
        if (m_context.cluster.partitionCount(topic) == 0)
            return noSuchTopic(topic);
    }
    auto valid = request.name.empty() ? Result<void>{} : checkMemberName(request.name);
    if (valid = valid ? checkGroupName(request.group) : valid; !valid)
        return fail(valid.error());
    const auto others = m_context.cluster.describeGroup(request.group).members;
    const auto isTaken = [&](const std::string& name) {
        return has(name) || std::ranges::count(others, name, &MemberDescription::clientId) > 0;
    };
    if (isTaken(request.name))
        return fail(ErrorCode::Conflict, "There is a member called ", request.name, " already.");
    int number = m_lastNumber;
    while (request.name.empty() || isTaken(request.name))
        request.name = concat("http-", ++number);

    const auto member = std::make_shared<Member>(*this, request);
    member->heartbeat();
    if (member->membership().phase() == Membership::Phase::Refused)
        return fail(ErrorCode::Conflict, "The coordinator refused the member: ", nameOf(member->membership().error()),
                    ".");
    m_lastNumber = number;
    m_members[request.name] = member;
    member->consumer.report(Origin::Http, News::Hosted);
    keepAlive(*member);
    rebalanceNow(request.group);
    return member->status();
}

void HostedMembers::poll(const Address& address, std::int64_t maxRecords, std::optional<std::int64_t> pollId,
                         const WaitRequest& wait, Reply<Status> reply)
{
    const auto member = find(address);
    if (!member)
        return reply(fail(member.error()));
    (*member)->heartbeat();
    (*member)->poll(maxRecords, pollId, wait, std::move(reply));
}

void HostedMembers::commit(const Address& address, std::optional<std::pair<TopicPartition, Offset>> offset,
                           Reply<Status> reply)
{
    const auto found = find(address);
    if (!found)
        return reply(fail(found.error()));
    const std::shared_ptr<Member>& member = *found;
    Consumer& consumer = member->consumer;
    Status answer = member->status();
    if (offset && offset->first.partition == anyPartition) {
        if (const int count = m_context.cluster.partitionCount(offset->first.topic); count > 1)
            return reply(needsPartition(offset->first.topic, count));
        offset->first.partition = 0;
    }
    if (offset && !consumer.isAssigned(offset->first)) {
        const std::string owned = group::partitionsText(answer.owned, address.topic);
        return reply(fail(ErrorCode::Conflict, address.name, " does not own partition ", offset->first.partition,
                          " in generation ", answer.generation, ". It owns ", owned.empty() ? "none" : owned, "."));
    }

    answer.committed = offset ? Consumer::Offsets{*offset} : consumer.uncommitted();
    if (answer.committed.empty())
        consumer.report(Origin::Http, News::CommittedNothing);
    consumer.commit(Origin::Http, answer.committed, [answer, reply = std::move(reply)](const Result<void>& stored) {
        reply(stored ? Result<Status>(answer) : fail(stored.error()));
    });
}

Result<HostedMembers::Status> HostedMembers::leave(const Address& address)
{
    const auto member = find(address);
    if (!member)
        return fail(member.error());
    Status last = (*member)->status();
    remove(address.name, News::Unhosted);
    return last;
}

Result<std::shared_ptr<HostedMembers::Member>> HostedMembers::find(const Address& address)
{
    const auto found = m_members.find(address.name);
    if (found == m_members.end()
        || (!address.group.empty() && found->second->membership().groupName() != address.group))
        return fail(ErrorCode::NotFound, "There is no member \"", shortened(address.name, 60), "\"",
                    address.group.empty() ? "" : " in " + shortened(address.group, 60),
                    " (UNKNOWN_MEMBER_ID). One expires 5 minutes after its last request. Join again.");
    keepAlive(*found->second);
    return found->second;
}

void HostedMembers::keepAlive(Member& member)
{
    member.expiry = m_context.clock.after(
        lifetime, [this, name = member.membership().clientId()] { remove(name, News::Expired); });
}

void HostedMembers::remove(const std::string& name, News why)
{
    const std::shared_ptr<Member> member = std::move(m_members.extract(name).mapped());
    member->hasLeft = true;
    member->finishPoll();
    member->consumer.report(why == News::Expired ? Origin::Paced : Origin::Http, why);
    member->membership().leave();
    rebalanceNow(member->membership().groupName());
}

void HostedMembers::rebalanceNow(const std::string& group)
{
    constexpr int mostRebalances = 3; // One cooperative rebalance leads to another.
    for (int round = 0; round < mostRebalances; ++round) {
        for (const auto& [name, member] : std::map(m_members)) {
            if (member->membership().groupName() == group)
                member->heartbeat();
        }
    }
}

const Consumer* HostedMembers::consumerOf(const std::string& group, const std::string& name) const
{
    Member* member = has(name) ? m_members.at(name).get() : nullptr;
    return member && member->membership().groupName() == group ? &member->consumer : nullptr;
}

void HostedMembers::finishWaiting()
{
    for (const auto& [name, member] : std::map(m_members))
        member->finishPoll();
}

void HostedMembers::observe(const Event& event)
{
    const auto end = m_truncations.newEndIn(event);
    const bool isDeletion = event.as<event::TopicDeleted>() != nullptr;
    if (!end && !isDeletion)
        return;
    for (const auto& [name, member] : m_members) {
        if (end && member->consumer.position(event.where) > end)
            member->consumer.seek(event.where, *end);
        // Remove the member with its topic. Its positions would be wrong for a new topic of the same name.
        if (isDeletion && member->membership().hasTopic(event.where.topic)) {
            member->hasLeft = true;
            member->consumer.assign({});
            member->expiry
                = m_context.clock.after(Milliseconds(0), [this, gone = name] { remove(gone, News::Unhosted); });
        }
    }
}

} // namespace minikafka
