#include "core/teaching/sandbox/sandbox.h"

#include "core/teaching/commands/command_text.h"

#include <QScopedValueRollback>

namespace minikafka {
namespace {

/// Every sandbox begins at 09:00 UTC on 1 January 2026, so that a replay stamps the same times.
constexpr TimestampMs firstMoment = 1'767'258'000'000;
/// The date moves on by this much with each action, so that records have different times to rewind to.
constexpr TimestampMs actionMs = 1'000;
/// When the timeline plays by itself, an action stays on screen for this long.
constexpr Milliseconds actionPause{1'100};

/// Starting a segment takes as long as appending this many records.
constexpr std::int64_t recordsPerFileMade = 100;

tl::unexpected<Error> noFolder()
{
    return fail(ErrorCode::Unavailable, "The sandbox has no folder to work in.");
}

} // namespace

Sandbox::Sandbox(std::unique_ptr<ScratchDisk> disk, Clock& wall, bool isWatched)
    : m_isWatched(isWatched)
    , m_disk(std::move(disk))
    , m_playback(
          wall, [this] { return nextIn(); },
          [this] {
              if (const auto stepped = stepForward(); !stepped) {
                  m_playback.setPaused(true);
                  m_session->announce(
                      {Origin::Paced, {}, {}, event::Refused{"let time pass", stepped.error().message}});
              }
          })
{
}

Sandbox::~Sandbox()
{
    m_listener = {};
    m_session.reset();
}

Result<void> Sandbox::begin(Script start)
{
    m_start = std::move(start);
    m_timeline.clear();
    m_point = 0;
    m_playback.setPaused(false);
    auto begun = replayTo(0);
    pauseAfterMove();
    return begun;
}

void Sandbox::perform(const Command& command, bool isTyped, Reply<std::string> reply)
{
    if (!m_session)
        return reply(noFolder());
    if (const auto* time = command.as<command::Time>())
        return reply(moveInTime(*time));
    if (const auto* wait = command.as<command::Wait>()) {
        const auto passed = letTimePass(wait->duration);
        return reply(passed ? Result<std::string>(durationText(wait->duration.count()) + " passed")
                            : fail(passed.error()));
    }
    if (const auto room = command.isAction() ? checkRoom(command) : Result<void>{}; !room) {
        if (!isTyped)
            m_session->announce({Origin::Window, {command.topic}, {}, refusalOf(command, room.error())});
        return reply(fail(room.error()));
    }

    // If the sandbox paused only because the user moved in time, the user's next action ends that pause.
    const bool resumes = m_isPausedByMove && !hasRunningClients() && command.isAction();
    const auto finish = [this, resumes, reply = std::move(reply)](const Result<std::string>& outcome) {
        if (resumes && m_point == m_timeline.size())
            resume();
        reply(outcome);
    };
    m_session->perform(command, isTyped, finish);
    m_playback.reschedule();
}

Result<void> Sandbox::play(const Script& script)
{
    for (const auto& [number, command] : script) {
        const auto outcome = std::make_shared<Result<std::string>>(); // A long poll answers after we have gone on.
        perform(command, false, [outcome](const Result<std::string>& answer) { *outcome = answer; });
        if (!*outcome)
            return fail(outcome->error().code, "Line ", number, ": ", outcome->error().message);
    }
    return {};
}

void Sandbox::serve(const http::Request& request, http::Respond respond)
{
    if (const auto room = m_session ? checkRoom({}) : noFolder(); !room)
        return respond(http::errorResponse(room.error()));
    m_session->serve(request, std::move(respond));
    m_playback.reschedule();
}

Result<void> Sandbox::goTo(std::size_t point)
{
    point = std::min(point, m_timeline.size());
    Result<void> moved = point < m_point ? replayTo(point) : Result<void>{};
    while (moved && m_point < point)
        moved = stepForward();
    pauseAfterMove();
    return moved;
}

void Sandbox::resume()
{
    m_isPausedByMove = false;
    m_playback.setPaused(false);
    m_listener.changed();
}

/// Pauses after a move in time, unless nothing more is due.
void Sandbox::pauseAfterMove()
{
    if (!m_playback.isPaused())
        m_isPausedByMove = true;
    if (m_isPausedByMove)
        m_playback.setPaused(nextIn().has_value());
    m_listener.changed();
}

Result<std::string> Sandbox::moveInTime(const command::Time& time)
{
    using Move = command::Time::Move;
    m_isPausedByMove = m_isPausedByMove && time.move != Move::Pause && time.move != Move::Resume;
    m_listener.changed();
    if (auto told = m_playback.apply(time))
        return *told;

    const auto amount = static_cast<std::size_t>(std::max<std::int64_t>(time.amount, 0));
    if (time.move == Move::Step && !nextIn())
        return refuse("This is the end of the timeline, and no client is running.");
    if (time.move == Move::GoTo && amount > m_timeline.size())
        return refuse("The timeline ends at point ", m_timeline.size(), ".");

    Result<void> moved;
    if (time.move == Move::Step) {
        for (std::size_t step = 0; step < amount && moved && nextIn(); ++step) {
            const Milliseconds until = m_clock->uptime() + longestQuietStep;
            do
                moved = stepForward();
            while (moved && m_isQuiet && nextIn() && m_clock->uptime() < until);
        }
    } else {
        moved = goTo(time.move == Move::GoTo ? amount : m_point - std::min(amount + (m_isQuiet ? 1 : 0), m_point));
    }
    pauseAfterMove();
    if (!moved)
        return fail(moved.error());
    return concat("At point ", m_point, " of ", m_timeline.size());
}

Result<void> Sandbox::replayTo(std::size_t point)
{
    m_session.reset(); // First, because it uses the clock and the files.
    m_clock = std::make_unique<VirtualClock>();
    m_clock->startTime = firstMoment;
    m_load = {};
    m_point = 0;
    m_isQuiet = false;
    ++m_replays;

    const auto folder = m_disk->clear();
    if (!folder)
        return fail(folder.error());
    auto session = Session::open(
        {*m_clock, m_isWatched, [this](const Event& event) { countLoad(event); }},
        dataFolderBackend(m_disk->files(),
                          {.folder = *folder, .isSandbox = true, .settings = {BrokerSettings::watchablePace}}));
    if (!session)
        return fail(session.error());
    m_session = std::move(*session);
    m_session->setRecorder([this](const Command& done) {
        finishStep(done);
        return true;
    });

    Result<void> begun;
    for (auto line = m_start.begin(); line != m_start.end(); ++line) {
        const auto room = checkRoom(line->command);
        if (const auto done = room ? replay(line->command) : room; !done) {
            begun = failAtLine(line->number, done.error().message);
            m_start.erase(line, m_start.end());
            break;
        }
    }
    m_session->beginStory();
    while (m_point < point)
        std::ignore = replay(m_timeline[m_point++]); // It worked before. If the disk is full now, Activity says so.
    m_listener.moved();
    return begun;
}

Result<void> Sandbox::replay(const Command& command)
{
    const QScopedValueRollback replaying(m_isReplaying, true);
    const auto outcome = std::make_shared<Result<void>>();
    if (const auto* wait = command.as<command::Wait>())
        advance(wait->duration);
    else
        m_session->run(command, Origin::Window, [outcome](const Result<void>& done) { *outcome = done; });
    return *outcome;
}

Result<void> Sandbox::stepForward()
{
    if (m_point == m_timeline.size())
        return letTimePass(m_clock->timeToNext().value_or(Milliseconds(0)));
    std::ignore = replay(m_timeline[m_point++]);
    m_listener.moved();
    m_listener.changed();
    return {};
}

/// Each tick of a client is a step of its own, so that the user can stop between any two ticks.
Result<void> Sandbox::letTimePass(Milliseconds duration)
{
    // A timer may be due at once. That happens if the last step's append woke a member after the step had ended.
    for (bool isDue = m_clock->timeToNext() == Milliseconds(0);
         std::exchange(isDue, false) || duration > Milliseconds(0);) {
        const Milliseconds tick = std::min(duration, m_clock->timeToNext().value_or(duration));
        const Command wait{command::Wait{tick}, {}};
        if (auto room = checkRoom(wait); !room)
            return room;
        const bool isRoutine = m_clock->isNextRoutine() || (m_isQuiet && m_clock->timeToNext() != tick);
        auto* quiet = m_isQuiet ? std::get_if<command::Wait>(&m_timeline.back().action) : nullptr;
        if (quiet && quiet->duration + tick <= command::longestWait)
            quiet->duration += tick;
        else
            addStep(wait); // First, since the tick may wake a long poll, which is the step after it.
        const auto before = std::pair(m_events, m_point);
        advance(tick);
        m_isQuiet = isRoutine && before == std::pair(m_events, m_point);
        m_listener.changed();
        m_listener.moved();
        duration -= tick;
    }
    m_playback.reschedule();
    return {};
}

/// Moves the clock, and stops at each whole second of the last minute or so, to take a sample of the metrics.
void Sandbox::advance(Milliseconds duration)
{
    constexpr Milliseconds second{1'000};
    const Milliseconds end = m_clock->uptime() + duration;
    const Milliseconds from = std::max(m_clock->uptime(), end - MetricsHistory::shownTime - MetricsHistory::rateTime);
    for (Milliseconds next = (from / second + 1) * second; m_isWatched && next <= end; next += second) {
        m_clock->advance(next - m_clock->uptime());
        m_session->sampleMetrics();
    }
    m_clock->advance(end - m_clock->uptime());
}

/// Called after each action that had an effect, whether it is new or replayed.
void Sandbox::finishStep(const Command& done)
{
    const bool isNew = !m_isReplaying;
    if (isNew)
        addStep(done);
    m_clock->advance(Milliseconds(0)); // A client that has just started does its first work as part of that step.
    m_clock->startTime += actionMs;
    if (isNew)
        m_listener.moved();
}

void Sandbox::addStep(const Command& command)
{
    m_listener.branched(m_point);
    m_timeline.resize(m_point);
    m_timeline.push_back(command);
    m_isQuiet = false;
    ++m_point;
    m_listener.changed();
}

void Sandbox::countLoad(const Event& event)
{
    ++m_events;
    if (const auto* created = event.as<event::TopicCreated>()) {
        m_load.records += ((created->options.partitions.value_or(1) * created->options.replicas.value_or(1)) - 1)
                          * recordsPerFileMade;
    } else if (const auto* change = event.as<event::Replicated>();
               change && change->kind == event::Replicated::Kind::Copied) {
        m_load.bytes += (change->offsets.end - change->offsets.first) * m_load.largestRecord;
    } else if (const auto* added = event.as<event::PartitionsAdded>()) {
        m_load.records += (added->count - added->before) * recordsPerFileMade;
    } else if (const auto* appended = event.as<event::Appended>()) {
        const std::int64_t count = appended->offsets.end - appended->offsets.first;
        const std::int64_t bytes = std::max(appended->bytes, appended->batches.uncompressedBytes);
        m_load.records += count - appended->batches.copiedRecords + (appended->batches.rolls * recordsPerFileMade);
        m_load.bytes += bytes;
        m_load.largestRecord = std::max(m_load.largestRecord, bytes / count);
        m_load.appended += count;
    } else if (event.as<event::Compacted>() || event.as<event::Converted>() || event.as<event::Reassigned>()
               || event.as<event::Corrupted>()) {
        m_load.records += recordsPerFileMade + (m_load.appended / 4); // Each of these reads a whole log.
    } else if (const auto* fetched = event.as<event::Fetched>()) {
        m_load.records += fetched->count;
        m_load.bytes += std::min(fetched->count * m_load.largestRecord, limits::maxFetchBytes);
    }
    m_listener.changed();
}

Result<void> Sandbox::checkRoom(const Command& next) const
{
    const auto* produce = next.as<command::Produce>();
    if (m_point < maxSteps && m_load.records + (produce ? produce->count : 0) <= maxRecordsMoved
        && m_load.bytes <= maxBytesMoved)
        return m_listener.mayGoOn();
    return fail(ErrorCode::LimitReached, "A sandbox is limited to ", counted(maxSteps, "step"), ", and to ",
                counted(maxRecordsMoved, "record"), " or ", byteSize(maxBytesMoved),
                " written and read. Step back, or restart.");
}

std::optional<Milliseconds> Sandbox::nextIn() const
{
    if (!m_session)
        return std::nullopt;
    if (m_point == m_timeline.size())
        return m_clock->timeToNext();
    const auto* wait = m_timeline[m_point].as<command::Wait>();
    constexpr Milliseconds longestPause{10'000};
    return wait ? std::min(wait->duration, longestPause) : actionPause;
}

Script Sandbox::steps(std::size_t count) const
{
    Script joined;
    for (const Command& command : std::span(m_timeline).first(std::min(count, m_timeline.size()))) {
        const auto* wait = command.as<command::Wait>();
        auto* last = joined.empty() ? nullptr : std::get_if<command::Wait>(&joined.back().command.action);
        if (wait && last && last->duration + wait->duration <= command::longestWait)
            last->duration += wait->duration;
        else
            joined.push_back({0, command});
    }
    return joined;
}

std::string Sandbox::script() const
{
    std::string text;
    for (const ScriptLine& line : m_start)
        append(text, toText(line.command), "\n");
    for (const ScriptLine& line : steps(m_point))
        append(text, toText(line.command), "\n");
    return text;
}

SandboxState Sandbox::state() const
{
    constexpr std::size_t longestLine = 200;
    SandboxState state{m_point, m_timeline.size(), m_replays, m_clock->now()};
    if (m_point < m_timeline.size())
        state.nextLine = shortened(toText(m_timeline[m_point]), longestLine);
    state.endOfWait = m_point;
    while (state.endOfWait < m_timeline.size() && m_timeline[state.endOfWait].as<command::Wait>())
        ++state.endOfWait;
    return state;
}

} // namespace minikafka
