#include "core/adapters/http/hosted_members.h"

#include "core/base/text/text.h"

namespace minikafka {

using News = event::MemberNews::Kind;

class HostedMembers::Member : public std::enable_shared_from_this<Member> {
public:
    Member(HostedMembers& host, const Joining& request)
        : membership(host.m_cluster, request.group, request.name, request.topics, true, [this] { takeSteps(); })
        , positions(host.m_cluster, host.m_events, request.group, Origin::Http)
        , m_host(host)
        , m_settings(request.settings)
    {
    }

    void beat()
    {
        constexpr Milliseconds second{1'000};
        const auto alive = shared_from_this();
        Clock& clock = m_host.m_groupClock;
        m_beatTimer = clock.routinely(second - (clock.uptime() % second), [this] { beat(); });
        membership.heartbeat();
        takeSteps();
    }

    void poll(std::int64_t maxRecords, std::optional<std::int64_t> id, const WaitRequest& wait, Reply<Standing> reply)
    {
        finishPoll();
        if (id && id == m_lastPollId)
            takeBackLastPoll();
        m_lastPollId = id;
        m_lastReads.clear();
        m_poll = {maxRecords, wait.isAbandoned, std::move(reply), {}};
        if (!tryPoll() && wait.maxWait > Milliseconds(0))
            m_poll->deadline = m_host.m_clock.after(*wait.maxWait, [this] { finishPoll(); });
        else
            finishPoll();
    }

    void finishPoll(std::vector<Polled> polled = {})
    {
        positions.stopWaiting();
        const auto waiting = std::exchange(m_poll, std::nullopt);
        if (!waiting)
            return;
        if (polled.empty())
            tell(News::PolledNothing);
        for (const auto& [where, fetched] : polled)
            m_lastReads.push_back({where, fetched.startOffset, fetched.nextOffset});
        Standing answer = standing();
        answer.polled = std::move(polled);
        waiting->reply(std::move(answer));
    }

    [[nodiscard]] Standing standing() const
    {
        return {membership.clientId(), membership.groupName(), membership.phase() != Membership::Phase::Settled,
                std::max(membership.identity().generation, 0), membership.owned()};
    }

    void tell(News kind) const
    {
        const auto& topics = membership.topics();
        m_host.m_events({kind == News::Expired ? Origin::Paced : Origin::Http,
                         {topics.empty() ? "" : topics.front()},
                         membership.groupName(),
                         event::MemberNews{kind, membership.clientId()}});
    }

    Membership membership;
    Positions positions;
    Timer expiry;
    bool hasLeft = false;

private:
    struct WaitingPoll {
        std::int64_t maxRecords;
        std::function<bool()> isAbandoned;
        Reply<Standing> reply;
        Timer deadline;
    };

    struct Read {
        TopicPartition where;
        Offset start;
        Offset next;
    };

    /// A position that has moved since, as in a rebalance, stays where it is.
    void takeBackLastPoll()
    {
        for (const Read& read : m_lastReads) {
            const auto place = positions.places().find(read.where);
            if (place != positions.places().end() && place->second.next == read.next)
                positions.moveTo(read.where, read.start);
        }
    }

    void takeSteps()
    {
        const auto alive = shared_from_this();
        while (!hasLeft && !membership.topics().empty() && membership.hasStep())
            membership.step(m_settings, [this](const Membership::Step& step) { follow(step); });
        tryPoll();
    }

    /// Its user may be half-way through typing a commit. So it keeps a position for as long as nobody else can have
    /// had that partition, where a Java consumer would forget it at once.
    void follow(const Membership::Step& step)
    {
        using Kind = Membership::Step::Kind;
        const int generation = membership.identity().generation;
        if (step.kind == Kind::TookOver || step.kind == Kind::Revoked) {
            positions.keepOnly(membership.owned());
            m_positionsSince = generation;
        } else if (step.kind == Kind::Lost || (step.kind == Kind::Rejoined && generation != m_positionsSince)) {
            positions.keepOnly(membership.owned());
        }
    }

    /// Returns whether it has answered.
    bool tryPoll()
    {
        const auto alive = shared_from_this();
        if (m_poll && m_poll->isAbandoned && m_poll->isAbandoned())
            m_poll.reset(); // Records that were polled for it would reach nobody.
        if (!m_poll || membership.owned().empty())
            return !m_poll;
        auto polled = positions.poll(m_poll->maxRecords, m_settings.reset);
        if (polled.empty())
            positions.wait([this] { tryPoll(); });
        else
            finishPoll(std::move(polled));
        return !m_poll;
    }

    HostedMembers& m_host;
    MemberSettings m_settings;
    int m_positionsSince = -1;
    std::optional<WaitingPoll> m_poll;
    std::optional<std::int64_t> m_lastPollId;
    std::vector<Read> m_lastReads;
    Timer m_beatTimer;
};

HostedMembers::HostedMembers(Cluster& cluster, Clock& clock, Clock& groupClock, const EventSink& events)
    : m_cluster(cluster)
    , m_clock(clock)
    , m_groupClock(groupClock)
    , m_events(events)
{
}

HostedMembers::~HostedMembers() = default;

Result<HostedMembers::Standing> HostedMembers::join(Joining request)
{
    if (m_members.size() >= maxMembers)
        return fail(ErrorCode::LimitReached, concat("The limit is ", counted(maxMembers, "member"), " over HTTP."));
    for (const std::string& topic : request.topics) {
        if (m_cluster.partitionCount(topic) == 0)
            return fail(ErrorCode::NotFound, concat("There is no topic \"", shortened(topic, 260), "\"."));
    }
    auto valid = request.name.empty() ? Result<void>{} : checkMemberName(request.name);
    if (valid = valid ? checkGroupName(request.group) : valid; !valid)
        return fail(valid.error());
    const auto others = m_cluster.describeGroup(request.group).members;
    const auto isTaken = [&](const std::string& name) {
        return m_members.contains(name)
               || std::any_of(others.begin(), others.end(), [&](const auto& it) { return it.clientId == name; });
    };
    if (isTaken(request.name))
        return fail(ErrorCode::Conflict, concat("There is a member called ", request.name, " already."));
    int number = m_lastNumber;
    while (request.name.empty() || isTaken(request.name))
        request.name = concat("http-", ++number);

    const auto member = std::make_shared<Member>(*this, request);
    member->beat();
    if (member->membership.phase() == Membership::Phase::Refused)
        return fail(ErrorCode::Conflict,
                    concat("The coordinator refused the member: ", nameOf(member->membership.error()), "."));
    m_lastNumber = number;
    m_members[request.name] = member;
    member->tell(News::Hosted);
    keepAlive(*member);
    prod(request.group);
    return member->standing();
}

void HostedMembers::poll(const Address& address, std::int64_t maxRecords, std::optional<std::int64_t> pollId,
                         const WaitRequest& wait, Reply<Standing> reply)
{
    const auto member = find(address);
    if (!member)
        return reply(fail(member.error()));
    (*member)->beat();
    (*member)->poll(maxRecords, pollId, wait, std::move(reply));
}

void HostedMembers::commit(const Address& address, std::optional<std::pair<TopicPartition, Offset>> offset,
                           Reply<Standing> reply)
{
    const auto found = find(address);
    if (!found)
        return reply(fail(found.error()));
    const std::shared_ptr<Member>& member = *found;
    const Positions::Places& places = member->positions.places();
    if (offset && offset->first.partition == anyPartition) {
        if (const int count = m_cluster.partitionCount(offset->first.topic); count > 1)
            return reply(needsPartition(offset->first.topic, count));
        offset->first.partition = 0;
    }
    if (offset && !places.contains(offset->first)) {
        const std::string owned = group::partitionsText(member->membership.owned(), address.topic);
        return reply(fail(ErrorCode::Conflict,
                          concat(address.name, " does not own partition ", offset->first.partition, " in generation ",
                                 member->standing().generation, ". It owns ", owned.empty() ? "none" : owned, ".")));
    }

    Standing answer = member->standing();
    for (const auto& [where, place] : places) {
        if (offset ? where == offset->first : place.next && place.next != place.committed)
            answer.committed[where] = offset ? offset->second : place.next.value_or(0);
    }
    if (answer.committed.empty())
        member->tell(News::CommittedNothing);
    const auto done = [answer, reply = std::move(reply)](const Result<void>& stored) {
        reply(stored ? Result<Standing>(answer) : fail(stored.error()));
    };
    if (offset)
        member->positions.commit(member->membership.identity(), offset->first, offset->second, done);
    else
        member->positions.commit(member->membership.identity(), done);
}

Result<HostedMembers::Standing> HostedMembers::leave(const Address& address)
{
    const auto member = find(address);
    if (!member)
        return fail(member.error());
    Standing last = (*member)->standing();
    remove(address.name, News::Unhosted);
    return last;
}

Result<std::shared_ptr<HostedMembers::Member>> HostedMembers::find(const Address& address)
{
    const auto found = m_members.find(address.name);
    if (found == m_members.end() || (!address.group.empty() && found->second->membership.groupName() != address.group))
        return fail(ErrorCode::NotFound,
                    concat("There is no member \"", shortened(address.name, 60), "\"",
                           address.group.empty() ? "" : " in " + shortened(address.group, 60),
                           " (UNKNOWN_MEMBER_ID). One expires 5 minutes after its last request. Join again."));
    keepAlive(*found->second);
    return found->second;
}

void HostedMembers::keepAlive(Member& member)
{
    member.expiry
        = m_clock.after(lifetime, [this, name = member.membership.clientId()] { remove(name, News::Expired); });
}

void HostedMembers::remove(const std::string& name, News why)
{
    const std::shared_ptr<Member> member = std::move(m_members.extract(name).mapped());
    member->hasLeft = true;
    member->finishPoll();
    member->tell(why);
    member->membership.leave();
    prod(member->membership.groupName());
}

void HostedMembers::prod(const std::string& group)
{
    constexpr int mostRebalances = 3; // A cooperative one leads to a second.
    for (int round = 0; round < mostRebalances; ++round) {
        for (const auto& [name, member] : std::map(m_members)) {
            if (member->membership.groupName() == group)
                member->beat();
        }
    }
}

const Positions* HostedMembers::positionsOf(const std::string& group, const std::string& name) const
{
    const auto found = m_members.find(name);
    return found != m_members.end() && found->second->membership.groupName() == group ? &found->second->positions
                                                                                      : nullptr;
}

void HostedMembers::finishWaiting()
{
    for (const auto& [name, member] : std::map(m_members))
        member->finishPoll();
}

/// A member goes with any of its topics, since its positions would point into the next log of that name.
void HostedMembers::observe(const Event& event)
{
    if (const auto end = m_cuts.newEndIn(event)) {
        for (const auto& [name, member] : m_members) {
            if (const auto& places = member->positions.places();
                places.contains(event.where) && places.at(event.where).next > end)
                member->positions.moveTo(event.where, *end);
        }
    }
    for (auto it = m_members.begin(); event.as<event::TopicDeleted>() && it != m_members.end(); ++it) {
        Member& member = *it->second;
        const auto& topics = member.membership.topics();
        if (std::find(topics.begin(), topics.end(), event.where.topic) == topics.end())
            continue;
        member.hasLeft = true;
        member.positions.keepOnly({});
        member.expiry = m_clock.after(Milliseconds(0), [this, name = it->first] { remove(name, News::Unhosted); });
    }
}

} // namespace minikafka
