#include "core/adapters/librdkafka/kafka_cluster.h"

namespace minikafka::remote {
namespace {

using Phase = RemoteState::Phase;

/// Returns the pause before the next survey: twice as long as this survey took, but from `least` to 2 s.
Milliseconds restAfter(Instant began, Milliseconds least)
{
    return std::clamp(2 * std::chrono::duration_cast<Milliseconds>(instantNow() - began), least, Milliseconds(2'000));
}

/// Returns an event for each broker that has left the cluster or joined it.
std::vector<event::Reached> movesBetween(const RemoteState& before, const Layout& now)
{
    std::vector<event::Reached> moves;
    for (const auto& [id, address] : before.brokers) {
        if (!now.brokers.contains(id))
            moves.push_back({.problem = {}, .broker = id, .hasLeft = true});
    }
    for (const auto& [id, address] : now.brokers) {
        if (!before.brokers.contains(id))
            moves.push_back({.problem = {}, .broker = id});
    }
    return moves;
}

} // namespace

bool RemoteCluster::isAvailable()
{
    return true;
}

Result<std::unique_ptr<RemoteCluster>> RemoteCluster::connect(Clock& clock, const RemoteOptions& options,
                                                              bool isWatched, EventSink events)
{
    auto context = Context::of(options.settings);
    const Properties more{{"isolation.level", "read_uncommitted"}, {"statistics.interval.ms", "1000"}};
    auto handle = context ? Handle::open(**context, more) : fail(context.error());
    auto stableHandle
        = handle ? Handle::open(**context, {{"isolation.level", "read_committed"}}) : fail(handle.error());
    if (!stableHandle)
        return fail(stableHandle.error());
    auto cluster = std::make_unique<KafkaCluster>(clock, std::move(*context), std::move(*handle),
                                                  std::move(*stableHandle), isWatched, std::move(events));
    cluster->allowWrites(options.allowsWrites);
    return cluster;
}

KafkaCluster::KafkaCluster(Clock& clock, std::unique_ptr<Context> context, std::unique_ptr<Handle> handle,
                           std::unique_ptr<Handle> stableHandle, bool isWatched, EventSink events)
    : m_clock(clock)
    , m_isWatched(isWatched)
    , m_events(std::move(events))
    , m_context(std::move(context))
    , m_admin(*m_context, std::move(handle))
    , m_stableAdmin(*m_context, std::move(stableHandle))
{
    keepFresh();
}

void KafkaCluster::allowWrites(bool allows)
{
    m_state.allowsWrites = allows;
    if (allows && m_state.phase == Phase::Live)
        std::ignore = writerFor(limits::maxMessageBytes).warmUp(); // If this fails, the first write reports why.
}

Result<void> KafkaCluster::checkWritable() const
{
    if (!m_state.allowsWrites)
        return fail(ErrorCode::ReadOnly, "This connection to a real cluster is read-only. ",
                    m_isWatched ? "Choose File > Allow writes in the window." : "Start it with --allow-writes.");
    if (const auto connected = checkConnected(); !connected)
        return fail(connected.error().code, connected.error().message + " Nothing was changed.");
    return {};
}

Result<void> KafkaCluster::checkConnected() const
{
    if (m_state.phase != Phase::Disconnected && !m_context->isClosing)
        return {};
    return fail(ErrorCode::Unavailable, m_context->isClosing ? "The connection is closing." : m_state.problem);
}

void KafkaCluster::finishWaitingRequests()
{
    for (auto& [batchBytes, writer] : m_writers)
        writer.finish();
    m_context->isClosing = true;
    for (const LongPoll& poll : std::exchange(m_longPolls, {}))
        poll.answer();
    for (Workers* workers : {&m_workers, &m_surveyWorker, &m_groupWorker, &m_settingsWorker})
        workers->failAll(checkConnected().error());
}

void KafkaCluster::survey(const SurveyPlan& plan, Reply<void> reply)
{
    m_nextPlan.hasAllEnds = m_nextPlan.hasAllEnds || plan.hasAllEnds;
    m_nextPlan.topics.insert(plan.topics.begin(), plan.topics.end());
    m_nextPlan.settings.insert(plan.settings.begin(), plan.settings.end());
    m_surveys.next.push_back(std::move(reply));
    startSurvey();
}

void KafkaCluster::afterSurvey(const SurveyPlan& plan, const OnError& failed, std::function<void()> next)
{
    if (const auto connected = checkConnected(); !connected)
        return failed(fail(connected.error()));
    survey(plan, either(failed, std::move(next)));
}

void KafkaCluster::startSurvey()
{
    if (m_surveys.next.empty() || std::exchange(m_surveys.isOut, true))
        return;
    const auto job = [this, plan = std::exchange(m_nextPlan, {})](Reader&) { return m_surveyor.survey(plan); };
    m_surveyWorker.run(job, [this, replies = std::exchange(m_surveys.next, {})](const Result<Survey>& survey) {
        if (!m_context->isClosing)
            noteSurvey(survey);
        for (const Reply<void>& reply : replies)
            reply(survey ? Result<void>{} : fail(survey.error()));
        m_surveys.isOut = false;
        startSurvey();
    });
}

void KafkaCluster::noteSurvey(const Result<Survey>& survey)
{
    const std::string problem = !survey                       ? survey.error().message
                                : survey->unreachable.empty() ? ""
                                                              : survey->unreachable.begin()->second;
    const bool wasLive = std::exchange(m_state.phase, survey ? Phase::Live : Phase::Disconnected) == Phase::Live;
    const auto moves
        = survey && m_state.lastHeard ? movesBetween(m_state, survey->layout) : std::vector<event::Reached>{};
    const bool hasOtherProblem = std::exchange(m_state.problem, problem) != problem && m_state.lastHeard;
    // Report a changed problem. But if it ended because the unreachable broker left, do not report "in touch again".
    if (hasOtherProblem && (moves.empty() || !wasLive || !problem.empty()))
        m_events({Origin::Broker, {}, {}, event::Reached{problem}});
    for (const event::Reached& move : moves)
        m_events({Origin::Broker, {}, {}, move});
    if (survey) {
        m_state.lastHeard = m_clock.now();
        m_state.brokers = survey->layout.brokers;
        m_mirror.take(*survey);
    }
    if (survey && !wasLive) {
        allowWrites(m_state.allowsWrites);
        keepGroupsFresh();
    } else if (!survey) {
        m_workers.failAll({ErrorCode::Unavailable, problem});
    }
    m_stableAdmin.handle().forgetTrouble(); // Drop this client's errors. The survey reports the same ones.
    noteChange();
}

void KafkaCluster::keepFresh()
{
    // Refresh the topic on screen in every round. Refresh the others, which only the list shows, in every fourth.
    constexpr int roundsBetweenAll = 4;
    const bool isForAll = m_isWatched && (m_rounds++ % roundsBetweenAll == 0 || m_state.phase != Phase::Live);
    SurveyPlan plan{isForAll, {m_mirror.watched()}};
    if (isForAll)
        plan.settings = plan.topics;
    survey(plan, [this, began = instantNow()](const Result<void>& outcome) {
        const Milliseconds rest
            = outcome ? restAfter(began, Milliseconds(m_isWatched ? 400 : 1'000)) : Milliseconds(200);
        m_surveyTimer = m_clock.routinely(rest, [this] { keepFresh(); });
    });
}

void KafkaCluster::surveyGroups(Reply<void> reply)
{
    m_groupSurveys.next.push_back(std::move(reply));
    startGroupSurvey();
}

void KafkaCluster::startGroupSurvey()
{
    if (m_groupSurveys.next.empty() || std::exchange(m_groupSurveys.isOut, true))
        return;
    m_groupWorker.run(
        [this](Reader&) { return m_admin.describeGroups(); },
        [this, asked = instantNow(), replies = std::exchange(m_groupSurveys.next, {})](const Result<GroupList>& list) {
            if (list) {
                m_mirror.take(*list, asked);
                noteChange();
            }
            for (const Reply<void>& reply : replies)
                reply(list ? Result<void>{} : fail(list.error()));
            m_groupSurveys.isOut = false;
            startGroupSurvey();
        });
}

void KafkaCluster::keepGroupsFresh()
{
    if (!m_isWatched || !checkConnected())
        return;
    surveyGroups([this, began = instantNow()](const Result<void>&) {
        m_groupTimer = m_clock.routinely(restAfter(began, Milliseconds(500)), [this] { keepGroupsFresh(); });
    });
}

void KafkaCluster::refresh(const std::string& topic, Reply<void> reply)
{
    afterSurvey(SurveyPlan::of(topic), reply, [=, this] { m_mirror.find(topic) ? surveyGroups(reply) : reply({}); });
}

BrokersResponse KafkaCluster::describeBrokers() const
{
    BrokersResponse response{{}};
    for (const auto& [id, address] : m_state.brokers)
        response.brokers.push_back({id});
    return response;
}

ClusterOverview KafkaCluster::overview()
{
    ClusterOverview cluster;
    std::set<int> ids;
    for (TopicInfo& topic : m_mirror.inspect({}).topics) {
        for (const PartitionInfo& it : topic.partitions)
            ids.insert(it.assignment->replicas.begin(), it.assignment->replicas.end());
        if (auto groups = m_mirror.groupsOn(topic.name); !topic.isInternal)
            cluster.topics.push_back({std::move(topic), std::move(groups)});
    }
    for (const auto& [id, address] : m_state.brokers)
        ids.insert(id);
    for (const int id : ids)
        cluster.brokers.push_back({id, !m_state.brokers.contains(id)});
    return cluster;
}

ClusterSnapshot KafkaCluster::inspect(std::span<const View> views)
{
    if (views.empty())
        return m_mirror.inspect(views);
    const View& view = views.front();
    if (view.topic != m_mirror.watched() && m_mirror.find(view.topic)) {
        m_mirror.watch(view.topic);
        survey(SurveyPlan::of(view.topic), [](const Result<void>&) {});
    }
    ClusterSnapshot snapshot = m_mirror.inspect(views);
    if (auto& first = snapshot.views.front()) {
        first->waitingFetches = waitingFetchesOn({view.topic, first->partition});
        m_strips.fill(*first, view, m_mirror.incarnation(), m_state.phase == Phase::Live);
    }
    return snapshot;
}

} // namespace minikafka::remote
